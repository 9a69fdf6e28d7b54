#include "core/input/log_columns.h"

#include "core/input/record_files.h"

#include <QByteArray>

#include <algorithm>

namespace bw {

namespace {

constexpr int kDeepestField = 5;

/// A last key that ends in * gives the sum of the members that contain it.
std::string valueIn(const Json& json, std::span<const std::string> path)
{
    if (path.empty())
        return json.spelled();
    if (!path.front().ends_with('*'))
        return valueIn(json[path.front()], path.subspan(1));
    std::optional<std::int64_t> sum;
    json.forEachMember([&](std::string_view key, const Json& value) {
        if (key.contains(std::string_view(path.front()).substr(0, path.front().size() - 1)))
            sum = sum.value_or(0) + value.count().value_or(0);
    });
    return sum ? std::to_string(*sum) : "";
}

void flatten(const Json& value, const std::string& prefix, int depth, FlatRecord& into)
{
    if (value.isObject() && depth < kDeepestField) {
        value.forEachMember([&](std::string_view key, const Json& member) {
            flatten(member, prefix + std::string(key), depth + 1, into);
        });
    } else if (value.first()["key"] && value.first()["value"].isObject()) {
        // OpenTelemetry's attributes, whose value is inside an object that names its type.
        value.forEachItem([&](const Json& attribute) {
            attribute["value"].forEachMember([&](std::string_view /*type*/, const Json& typed) {
                flatten(typed, prefix + std::string(attribute["key"].text()), kDeepestField, into);
            });
        });
    } else {
        std::ranges::remove_copy(prefix, std::back_inserter(into.keys), '\n');
        into.keys += '\n';
        into.values.push_back(value);
    }
}

} // namespace

bool isBlankCell(std::string_view cell)
{
    constexpr std::array kWords{"", "-", "n/a", "na", "nan", "null", "none"};
    const QLatin1StringView text(cell.data(), std::ssize(cell));
    return cell.size() <= 4 && (cell.empty() || cell.front() < '0' || cell.front() > '9') &&
           std::ranges::any_of(kWords, [&](const char* word) {
               return text.compare(QLatin1StringView(word), Qt::CaseInsensitive) == 0;
           });
}

LogColumns::LogColumns(const std::vector<std::string>& headings, const TraceColumns& named, const LogLayout* layout)
    : m_hasLayout(layout != nullptr)
{
    const PerEnum<LogColumn, QString> given{{named.time,
                                             named.input,
                                             named.output,
                                             named.id,
                                             named.status,
                                             named.latency,
                                             named.ttft,
                                             named.cached,
                                             named.model,
                                             {},
                                             named.end}};
    for (const LogColumn column : allOf<LogColumn>()) {
        m_isNamed[column] = !given[column].isEmpty();
        QStringList fields = layout ? layout->fields[column] : QStringList();
        // A layout with a word for the outcome, or with moments, has other things under the usual headings.
        const bool isRuledOut =
            layout && isOneOf(column, LogColumn::Status, LogColumn::Latency, LogColumn::Ttft, LogColumn::End);
        if (m_isNamed[column])
            fields = {given[column]};
        for (const QString& field : std::as_const(fields))
            addPlaces(column, field, headings);
        m_units[column] = layout && !m_isNamed[column] ? layout->units[column] : std::nullopt;
        if (has(column) || m_isNamed[column] || isRuledOut ||
            (layout && !fields.isEmpty() && column != LogColumn::Model))
            continue;
        std::vector<std::string> usual = usualHeadings(column);
        if (column == LogColumn::Id &&
            (heading(LogColumn::Time) == "duems" || heading(LogColumn::Time) == "sentms"))
            usual.emplace_back("request");
        if (const auto found = std::ranges::find_first_of(usual, headings); found != usual.end())
            addPlaces(column, QString::fromStdString(*found), headings);
    }
    if (m_isNamed[LogColumn::End] && !m_isNamed[LogColumn::Latency])
        m_places[LogColumn::Latency].clear();
    if (m_isNamed[LogColumn::Status])
        m_places[LogColumn::Outcome].clear();
}

void LogColumns::addPlaces(LogColumn column, const QString& field, const std::vector<std::string>& headings)
{
    Place whole{plainHeading(field.toStdString()), {}};
    const bool isSum = field.endsWith('*');
    const std::string outer = plainHeading(field.section('.', 0, -2).toStdString());
    const std::string word = whole.heading.substr(std::min(outer.size(), whole.heading.size()));
    for (std::size_t index = 0; index < headings.size(); ++index) {
        if (isSum ? headings[index].starts_with(outer) && headings[index].contains(word)
                  : headings[index] == whole.heading && whole.indexes.empty())
            whole.indexes.push_back(index);
    }
    if (!whole.indexes.empty())
        m_places[column].push_back(whole);
    const QStringList path = field.split('.');
    const auto holder = std::ranges::find(headings, plainHeading(path.first().toStdString()));
    if (path.size() == 1 || holder == headings.end())
        return;
    Place inner{whole.heading, {static_cast<std::size_t>(holder - headings.begin())}};
    for (const QString& key : path.mid(1))
        inner.path.push_back(key.toStdString());
    m_places[column].push_back(inner);
}

std::string_view LogColumns::heading(LogColumn column) const
{
    return has(column) ? m_places[column].front().heading : std::string_view();
}

std::string LogColumns::valueAt(const Place& place, const Fields& fields)
{
    std::string text = fields(place.indexes.front());
    if (!place.path.empty()) {
        const JsonDocument document(text);
        return valueIn(document.root(), place.path);
    }
    if (place.indexes.size() == 1)
        return text;
    std::int64_t sum = 0;
    for (const std::size_t index : place.indexes)
        sum += QByteArray::fromStdString(fields(index)).toInt();
    return std::to_string(sum);
}

std::string LogColumns::cell(LogColumn column, const Fields& fields) const
{
    for (const Place& place : m_places[column]) {
        if (std::string text = valueAt(place, fields); !isBlankCell(text))
            return text;
    }
    return {};
}

std::optional<LogColumn> LogColumns::missing(bool needsOutcomes) const
{
    using enum LogColumn;
    for (const LogColumn column : allOf<LogColumn>()) {
        const bool isNeeded =
            isOneOf(column, Time, Input, Output) || m_isNamed[column] ||
            (needsOutcomes && ((column == Status && !m_hasLayout) || (column == Latency && !has(End))));
        if (isNeeded && !has(column))
            return column;
    }
    return std::nullopt;
}

std::size_t LogColumns::leastWidth() const
{
    std::size_t width = 0;
    for (const LogColumn column : {LogColumn::Time, LogColumn::Input, LogColumn::Output})
        width = std::max(width, has(column) ? m_places[column].front().indexes.front() + 1 : 0);
    return width;
}

void FlatRecord::assign(const Json& record)
{
    keys.clear();
    values.clear();
    flatten(record, {}, 0, *this);
}

std::vector<std::string> FlatRecord::headings() const
{
    std::vector<std::string> plain;
    for (const QByteArray& key : QByteArray::fromStdString(keys).split('\n').first(std::ssize(values)))
        plain.push_back(plainHeading(key.toStdString()));
    return plain;
}

} // namespace bw
