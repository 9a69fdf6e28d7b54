#include "core/report/display.h"

#include <QLocale>

#include <cmath>

namespace bw::display {
namespace {

const QString kUnknown = QStringLiteral("–");

const QLocale& grouping()
{
    static const QLocale locale(QLocale::English);
    return locale;
}

} // namespace

QString count(std::int64_t value)
{
    return grouping().toString(static_cast<qlonglong>(value));
}

QString number(std::optional<double> value, int decimals)
{
    return value ? grouping().toString(*value, 'f', decimals) : kUnknown;
}

QString millis(std::optional<double> value)
{
    if (!value)
        return kUnknown;
    if (*value < 999.5)
        return number(value, *value < 9.95 ? 1 : 0) + " ms";
    return number(*value / 1000, *value < 9995 ? 2 : 1) + " s";
}

QString span(std::optional<Duration> value)
{
    return value ? millis(toMillis(*value)) : kUnknown;
}

QString percent(std::optional<double> share)
{
    if (!share)
        return kUnknown;
    const double value = *share * 100;
    if (*share == 0 || *share == 1)
        return number(value, 0) + '%';
    const double fromEdge = std::min(std::abs(value), std::abs(100 - value));
    return number(value, std::clamp(static_cast<int>(std::ceil(-std::log10(fromEdge) - 1e-6)), 1, 7)) + '%';
}

QString money(std::optional<double> amount, const QString& currency)
{
    if (!amount)
        return kUnknown;
    const double size = std::abs(*amount);
    const int decimals =
        size == 0 || size >= 1 ? 2 : std::min(2 - static_cast<int>(std::floor(std::log10(size))), 9);
    const QString digits =
        (*amount < 0 ? "−" : "") + QString(currency == "USD" ? "$" : "") + number(size, decimals);
    return currency == "USD" ? digits : digits + ' ' + currency;
}

QString bytes(qint64 size)
{
    return size < 1000 ? count(size) + " B" : grouping().formattedDataSize(size, 1, QLocale::DataSizeSIFormat);
}

QString clockTime(double seconds)
{
    const auto whole = static_cast<qint64>(std::max(seconds, 0.0));
    const auto twoDigits = [](qint64 value) { return QString::number(value).rightJustified(2, '0'); };
    if (whole < 3600)
        return QString::number(whole / 60) + ':' + twoDigits(whole % 60);
    return QString::number(whole / 3600) + ':' + twoDigits(whole / 60 % 60) + ':' + twoDigits(whole % 60);
}

QString sentences(const QStringList& each)
{
    QString text;
    for (const QString& sentence : each) {
        const bool needsSpace = !text.isEmpty() && !sentence.isEmpty() && !text.endsWith(u'。');
        text += needsSpace ? ' ' + sentence : sentence;
    }
    return text;
}

} // namespace bw::display
