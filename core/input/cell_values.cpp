#include "core/input/cell_values.h"

#include <QRegularExpression>
#include <QVarLengthArray>

#include <charconv>
#include <cmath>
#include <span>

namespace bw {
namespace {

bool isDigit(char byte)
{
    return byte >= '0' && byte <= '9';
}

template <class Number>
std::optional<Number> whole(std::string_view text)
{
    Number number{};
    const auto [end, error] = std::from_chars(text.data(), text.data() + text.size(), number);
    return error == std::errc() && end == text.data() + text.size() ? std::optional(number) : std::nullopt;
}

std::optional<CellNumber> plainNumber(std::string_view text)
{
    if (const auto integer = whole<std::int64_t>(text))
        return CellNumber{static_cast<double>(*integer), integer};
    const auto real = whole<double>(text);
    return real && std::isfinite(*real) ? std::optional(CellNumber{*real}) : std::nullopt;
}

QString withoutDecoration(std::string_view cell)
{
    static const QRegularExpression decoration(R"re(^\s*(="|['+])?|"?\s*$|(?<=\d)[\s'’](?=\d{3}(\D|$)))re",
                                               QRegularExpression::UseUnicodePropertiesOption);
    return QString::fromUtf8(cell.substr(0, 100)).normalized(QString::NormalizationForm_KC).remove(decoration);
}

/// The runs of digits in a date, each with what stands before it.
struct Field {
    std::string_view before;
    std::string_view digits;

    [[nodiscard]] int value() const { return whole<int>(digits).value_or(-1); }
};

bool mentions(std::string_view text, std::string_view word)
{
    return !std::ranges::search(text, word, [](char byte, char lower) {
                return byte == lower || (byte | 0x20) == lower;
            }).empty();
}

int monthNamedIn(std::string_view text)
{
    constexpr std::string_view kMonths = "janfebmaraprmayjunjulaugsepoctnovdec";
    for (int month = 0; month < 12; ++month) {
        if (mentions(text, kMonths.substr(month * 3, 3)))
            return month + 1;
    }
    return 0;
}

bool readDate(std::span<const Field> fields, std::string_view cell, Timestamp& stamp)
{
    if (fields.size() == 1 && fields[0].digits.size() == 8) {
        const int packed = fields[0].value();
        stamp = {packed / 10'000, packed / 100 % 100, packed % 100};
    } else if (fields.size() == 2) {
        const bool yearFirst = fields[0].digits.size() == 4;
        stamp = {fields[yearFirst ? 0 : 1].value(), monthNamedIn(cell), fields[yearFirst ? 1 : 0].value()};
    } else if (fields.size() == 3 && fields[0].digits.size() == 4) {
        stamp = {fields[0].value(), fields[1].value(), fields[2].value()};
    } else if (fields.size() == 3 && fields[1].before == ".") {
        stamp = {fields[2].value(), fields[1].value(), fields[0].value()};
    } else if (fields.size() == 3) {
        stamp = {fields[2].value(), fields[0].value(), fields[1].value(), true};
    } else {
        return fields.empty();
    }
    stamp.year += stamp.year < 100 ? 2000 : 0;
    return stamp.year >= 1900 && stamp.year <= 2200;
}

std::optional<Duration> readTime(std::span<const Field> fields, std::string_view cell, bool needsSeconds)
{
    int hour = fields[0].value();
    const int minute = fields[1].value();
    Duration time = std::chrono::minutes(minute);
    std::size_t next = 2;
    if (next < fields.size() && fields[next].before == ":") {
        const int second = fields[next++].value();
        if (second < 0 || second > 60)
            return std::nullopt;
        time += std::chrono::seconds(second);
        if (next < fields.size() && (fields[next].before == "." || fields[next].before == ",")) {
            const std::string_view digits = fields[next++].digits.substr(0, 9);
            time += Duration(*whole<std::int64_t>(digits) * std::llround(std::pow(10, 9 - std::ssize(digits))));
        }
    } else if (needsSeconds) {
        return std::nullopt;
    }
    if (hour < 0 || hour > 23 || minute < 0 || minute > 59)
        return std::nullopt;
    if (cell.find_first_of("mM\xE5") != std::string_view::npos) {
        if (mentions(cell, "pm") || mentions(cell, "下午"))
            hour = hour % 12 + 12;
        else if (mentions(cell, "am") || mentions(cell, "上午"))
            hour %= 12;
    }
    if (next < fields.size() && (fields[next].before.ends_with('+') || fields[next].before.ends_with('-'))) {
        const Field& zone = fields[next++];
        int minutes = zone.digits.size() == 4 ? zone.value() / 100 * 60 + zone.value() % 100
                                              : std::min(zone.value(), 99) * 60;
        if (next < fields.size() && fields[next].before == ":")
            minutes += std::min(fields[next++].value(), 99);
        time -= std::chrono::minutes(zone.before.ends_with('+') ? minutes : -minutes);
    }
    return next == fields.size() ? std::optional(time + std::chrono::hours(hour)) : std::nullopt;
}

} // namespace

std::optional<CellNumber> readNumber(std::string_view cell, CommaMeans comma)
{
    static const QRegularExpression grouped(R"(^[1-9]\d{0,2}([,.])\d{3}(\1\d{3})*((?!\1)[,.]\d+)?$)");
    if (const auto number = plainNumber(cell))
        return number;
    if (cell.find(':') != std::string_view::npos)
        return std::nullopt;
    QString text = withoutDecoration(cell);
    if (const auto match = grouped.match(text); match.hasMatch()) {
        const bool hasOneMark = match.captured(2).isEmpty() && match.captured(3).isEmpty();
        if (hasOneMark && text.contains(',') && comma == CommaMeans::Unknown)
            return std::nullopt;
        if (!hasOneMark || (text.contains(',') && comma == CommaMeans::Thousands))
            text.remove(match.captured(1));
    }
    return plainNumber(text.replace(',', '.').toStdString());
}

std::optional<std::int64_t> readCount(std::string_view cell, CommaMeans comma)
{
    static const QRegularExpression oneMark(R"(^[1-9]\d{0,2}([,.])\d{3}$)");
    if (const auto count = whole<std::int64_t>(cell))
        return *count >= 0 ? count : std::nullopt;
    QString text = withoutDecoration(cell);
    if (const auto match = oneMark.match(text); match.hasMatch()) {
        // "4.000" is four or four thousand; only a mark that is surely not the decimal one settles it.
        const bool surelyGroups = comma == CommaMeans::Thousands && match.captured(1) == ",";
        if (text.endsWith("000") && !surelyGroups)
            return std::nullopt;
        return text.remove(match.captured(1)).toLongLong();
    }
    const auto number = readNumber(cell, comma);
    if (!number || number->value < 0 || number->value > 1e15 || number->value != std::floor(number->value))
        return std::nullopt;
    return static_cast<std::int64_t>(number->value);
}

std::optional<Duration> Timestamp::sinceEpoch(DateOrder order) const
{
    const bool dayFirst = orderIsOpen && order == DateOrder::DayFirst;
    if (std::min(first, second) < 1 || std::max(first, second) > 31)
        return std::nullopt;
    const auto date = std::chrono::year(year) / (dayFirst ? second : first) / (dayFirst ? first : second);
    return date.ok() ? std::optional(std::chrono::sys_days(date).time_since_epoch() + timeOfDay) : std::nullopt;
}

std::optional<Timestamp> readTimestamp(std::string_view cell)
{
    QVarLengthArray<Field, 12> fields;
    for (const char* at = cell.begin(); at != cell.end() && fields.size() < 12;) {
        const char* begin = std::find_if(at, cell.end(), isDigit);
        const char* end = std::find_if_not(begin, cell.end(), isDigit);
        if (begin != end)
            fields.append({{at, begin}, {begin, end}});
        at = end;
    }
    // The time begins at the last field before a run of colons; web servers' logs put a colon before it too.
    qsizetype hour = 0;
    while (hour + 1 < fields.size() && (fields[hour + 1].before != ":" || fields[hour].digits.size() > 2))
        ++hour;
    const std::span<const Field> all(fields.data(), fields.size());
    Timestamp stamp;
    if (hour + 1 >= fields.size() || !readDate(all.first(hour), cell, stamp))
        return std::nullopt;
    const auto time = readTime(all.subspan(hour), cell, hour == 0);
    if (!time)
        return std::nullopt;
    stamp.timeOfDay = *time;
    return stamp;
}

} // namespace bw
