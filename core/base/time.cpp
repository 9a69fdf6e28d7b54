#include "core/base/time.h"

#include <QLocale>
#include <QRegularExpression>

#include <array>

namespace bw {
namespace {

struct Unit {
    const char* name;
    Duration size;
};

constexpr std::array kUnits{Unit{"d", 24h},  Unit{"h", 1h},   Unit{"m", 1min}, Unit{"s", 1s},
                            Unit{"ms", 1ms}, Unit{"us", 1us}, Unit{"ns", 1ns}};

} // namespace

std::optional<Duration> parseDuration(const QString& text)
{
    static const QRegularExpression part(R"(\G\s*(\d+\.?\d*|\.\d+)\s*(ms|us|ns|d|h|m|s)\s*)",
                                         QRegularExpression::CaseInsensitiveOption);
    double seconds = 0;
    qsizetype end = 0;
    for (const auto& match : part.globalMatch(text)) {
        const QString name = match.captured(2).toLower();
        const auto unit = std::ranges::find_if(kUnits, [&](const Unit& each) { return name == each.name; });
        seconds += match.captured(1).toDouble() * toSeconds(unit->size);
        end = match.capturedEnd();
    }
    if (end == 0 || end != text.size())
        return std::nullopt;
    return fromSeconds(seconds);
}

QString spellDuration(Duration span)
{
    if (span >= 1h && span % 1h == 0s)
        return QString::number(span / 1h) + "h";
    if (span > 10min && span % 1min == 0s)
        return QString::number(span / 1min) + "m";
    if (span >= 1s || span == 0s)
        return QString::number(toSeconds(span), 'f', QLocale::FloatingPointShortest) + "s";
    return QString::number(toMillis(span), 'f', QLocale::FloatingPointShortest) + "ms";
}

} // namespace bw
