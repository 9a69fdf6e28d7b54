#include "core/input/request_log.h"

#include "core/base/failure.h"
#include "core/input/cell_values.h"
#include "core/input/log_columns.h"
#include "core/input/record_files.h"
#include "core/protocol/json.h"

#include <cmath>
#include <unordered_map>

namespace bw {
namespace {

constexpr std::int64_t kMostTokens = 10'000'000;

constexpr PerEnum<TimeUnit, Duration> kUnits{{0s, 1s, 1ms, 1us, 1ns}};

using Column = LogColumn;
using Cells = PerEnum<Column, std::string>;
using Headings = std::vector<std::string>;

/// In lower case. A spreadsheet may have made 2 into 2.0.
QString wordIn(std::string_view cell)
{
    const QString word = QString::fromUtf8(cell.substr(0, 60)).trimmed().toLower();
    return word.endsWith(".0") ? word.chopped(2) : word;
}

bool isSet(std::string_view cell)
{
    return !cell.empty() && (wordIn(cell) == "true" || wordIn(cell) == "1");
}

std::optional<Duration> unitInHeading(std::string_view heading)
{
    if (heading.ends_with("ms") || heading.ends_with("millis") || heading.ends_with("milliseconds"))
        return 1ms;
    const bool inSeconds =
        heading.ends_with("seconds") || heading.ends_with("sec") || heading == "latencys" || heading == "ttfts";
    return inSeconds ? std::optional<Duration>(1s) : std::nullopt;
}

std::optional<Duration> unitOfEpochTime(double value)
{
    if (value < 1e9)
        return std::nullopt;
    if (value < 1e14)
        return value < 1e11 ? Duration(1s) : Duration(1ms);
    return value < 1e17 ? Duration(1us) : Duration(1ns);
}

class LogReader {
public:
    LogReader(const TraceSource& source, LogOutcomes outcomes)
        : m_source(source), m_wantsOutcomes(outcomes == LogOutcomes::Required),
          m_isJson(looksLikeJson(source.path, source.encoding)), m_dateOrder(source.dateOrder)
    {
    }

    std::int64_t read(const std::function<void(const LogRow&)>& visit)
    {
        forEachRecord([&](const Cells& cells) {
            LogRow row;
            row.time = timeIn(cells[Column::Time]);
            row.inputTokens = tokensIn(cells, Column::Input);
            row.cachedTokens = cells[Column::Cached].empty() ? 0 : tokensIn(cells, Column::Cached);
            if (inputExcludesCache(cells, row))
                row.inputTokens += row.cachedTokens +
                                   (cells[Column::CacheWrite].empty() ? 0 : tokensIn(cells, Column::CacheWrite));
            row.outputTokens = tokensIn(cells, Column::Output);
            row.id = cells[Column::Id];
            row.model = cells[Column::Model];
            row.blocks = m_blocks;
            if (m_wantsOutcomes)
                readOutcome(cells, row);
            if (m_layout && m_layout->timeIsEnd && m_source.columns.time.isEmpty())
                row.time -= spanIn(cells, Column::Latency).value_or(0s);
            visit(row);
        });
        return m_leftOut;
    }

private:
    [[noreturn]] void refuse(const QString& problem) const
    {
        throw BadInput(Tr::tr("%1, line %2: %3").arg(m_source.path, QString::number(m_line), problem));
    }

    static QString quoted(std::string_view cell) { return QString::fromUtf8(cell.substr(0, 60)); }

    /// Anthropic's and Bedrock's input tokens exclude cache reads and writes. OpenTelemetry's include them.
    [[nodiscard]] bool inputExcludesCache(const Cells& cells, const LogRow& row) const
    {
        const std::string_view input = m_columns->heading(Column::Input);
        const bool hasAnthropicHeadings = input.ends_with("inputtokens") && !input.contains("genai") &&
                                          m_columns->heading(Column::Cached).ends_with("cachereadinputtokens");
        // In requests.csv the cached tokens are a sum over attempts, so they can exceed the asked size.
        return isSet(cells[Column::InputOmitsCache]) || (hasAnthropicHeadings && !m_layout) ||
               (row.cachedTokens > row.inputTokens && input != "askedinputtokens");
    }

    void readOutcome(const Cells& cells, LogRow& row)
    {
        const auto sinceStart = [&](Column column) {
            return cells[column].empty() ? std::nullopt : std::optional(timeIn(cells[column]) - row.time);
        };

        row.message = cells[Column::Message];
        row.status = m_columns->has(Column::Outcome) || (m_layout && !m_columns->has(Column::Status))
                         ? statusOfOutcome(cells)
                         : statusIn(cells[Column::Status]);
        row.latency = m_columns->has(Column::Latency) ? spanIn(cells, Column::Latency) : sinceStart(Column::End);
        if (row.latency < 0s && row.latency)
            refuse(Tr::tr("This request ends before it begins."));
        // Tools write 0, a negative time or the end for an answer that was not streamed.
        if (!cells[Column::Ttft].starts_with('-'))
            row.ttft = m_columns->has(Column::Ttft) ? spanIn(cells, Column::Ttft) : sinceStart(Column::FirstOutput);
        if (row.ttft <= 0s || (row.ttft >= row.latency && !m_columns->has(Column::Ttft)))
            row.ttft.reset();
        if (row.ttft && row.latency && m_layout)
            row.latency = std::max(row.latency, row.ttft);
    }

    [[nodiscard]] int statusOfOutcome(const Cells& cells) const
    {
        if (const auto code = readCount(cells[Column::Status], m_comma); code == 0 || (code >= 300 && code < 600))
            return static_cast<int>(*code);
        if (!m_layout->failed.contains(wordIn(cells[Column::Outcome]).section(',', 0, 0)))
            return 200;
        return QString::fromStdString(cells[Column::Message]).contains(QRegularExpression("(?i)timeout|timed out"))
                   ? 0
                   : 500;
    }

    [[nodiscard]] bool isRequest(const Cells& cells) const
    {
        if (isSet(cells[Column::Skip]))
            return false;
        if (!m_layout || m_layout->fields[Column::Kind].isEmpty())
            return true;
        // A JSON span that has tokens and no kind may only sum those of its children.
        if (!m_columns->has(Column::Kind) && m_columns->has(Column::Input) &&
            (!m_isJson || m_layout->kinds.isEmpty()))
            return true;
        const QString kind = wordIn(cells[Column::Kind]);
        if (m_layout->kinds.isEmpty())
            return !kind.isEmpty();
        // Some instruments name no kind.
        return m_layout->kinds.contains(kind) || (kind.isEmpty() && !cells[Column::Model].empty());
    }

    void visitFields(const LogColumns::Fields& fields, const std::function<void(const Cells&)>& visit)
    {
        Cells cells;
        for (const Column column : allOf<Column>()) {
            if (m_columns->has(column))
                cells[column] = m_columns->cell(column, fields);
        }
        const std::string& time = cells[Column::Time];
        const bool isHeaderAgain =
            time.find_first_of("0123456789") == std::string::npos &&
            plainHeading(time) == m_columns->heading(Column::Time); // where two files were joined
        if (isHeaderAgain)
            return;
        if (isRequest(cells))
            visit(cells);
        else
            ++m_leftOut;
    }

    [[noreturn]] void refuseMissing(Column column) const
    {
        refuse(Tr::tr("No column for %1 was found. Name its heading with load.columns.%1.").arg(textOf(column)));
    }

    void forEachRecord(const std::function<void(const Cells&)>& visit)
    {
        TextFile file(m_source.path, m_source.encoding);
        if (m_isJson) {
            forEachJsonRecord(file, [&](const Json& record, RecordPlace place) {
                m_line = place.line;
                visitJson(record, visit);
            });
            if (m_missing && !m_hasWholeRecord)
                refuseMissing(*m_missing);
            return;
        }
        Column furthest = Column::Time;
        const auto layout = findCsvHeader(m_source.path, m_source.encoding, [&](const Headings& headings) {
            const auto missing =
                LogColumns(headings, m_source.columns, LogLayout::of(headings)).missing(m_wantsOutcomes);
            furthest = std::max(furthest, missing.value_or(furthest));
            return !missing;
        });
        if (!layout)
            refuseMissing(furthest);
        m_layout = LogLayout::of(layout->headings);
        m_columns = &m_known.try_emplace("", layout->headings, m_source.columns, m_layout).first->second;
        m_namesBlocks = std::ranges::contains(layout->headings, "hashids");
        m_comma = layout->separator == ','   ? CommaMeans::Thousands
                  : layout->separator == ';' ? CommaMeans::Decimals
                                             : CommaMeans::Unknown;
        const std::size_t width = layout->headings.size();
        forEachCsvRow(file, *layout, [&](std::span<const std::string> row, std::int64_t line) {
            m_line = line;
            if (row.size() < m_columns->leastWidth() ||
                (row.size() > width && !std::ranges::all_of(row.subspan(width), &std::string::empty)))
                refuse(Tr::tr("This row has %1 cells, but the header has %2.").arg(row.size()).arg(width));
            visitFields([&](std::size_t index) { return index < row.size() ? row[index] : ""; }, visit);
        });
    }

    /// What holds the records, if this is a wrapper: a member with a known name, or else its only list of objects.
    static Json wrappedIn(const Json& record)
    {
        Json named;
        Json list;
        int lists = 0;
        record.forEachMember([&](std::string_view key, const Json& value) {
            if ((value.isArray() || value.isObject()) && LogLayout::isWrapper(key))
                named = value;
            if (value.first().isObject() && lists++ == 0)
                list = value;
        });
        return named || lists != 1 ? named : list;
    }

    /// Fields are matched by heading only once for each list of keys.
    void findColumns()
    {
        constexpr std::size_t kMostKnown = 1000;
        auto found = m_known.find(m_record.keys);
        if (found == m_known.end()) {
            if (m_known.size() == kMostKnown)
                m_known.clear();
            const Headings headings = m_record.headings();
            m_layout = m_layout ? m_layout : LogLayout::of(headings);
            found = m_known.try_emplace(m_record.keys, headings, m_source.columns, m_layout).first;
        }
        m_columns = &found->second;
    }

    void visitJson(const Json& record, const std::function<void(const Cells&)>& visit)
    {
        m_record.assign(record);
        findColumns();
        const auto missing = m_columns->missing(m_wantsOutcomes);
        if (const Json wrapped = missing && !m_columns->has(Column::Input) ? wrappedIn(record) : Json();
            wrapped && (!m_layout || missing == Column::Time)) {
            if (wrapped.isObject())
                visitJson(wrapped, visit);
            wrapped.forEachItem([&](const Json& item) { visitJson(item, visit); });
            return;
        }
        // A failed request often has no usage at all, so a column is missing only if no record has it.
        if (missing == Column::Time)
            refuseMissing(*missing);
        if (!missing)
            m_hasWholeRecord = true;
        else if (!m_missing)
            m_missing = missing;
        m_blocks.clear();
        m_namesBlocks = m_namesBlocks || record["hash_ids"].isArray();
        record["hash_ids"].forEachItem([&](const Json& id) {
            m_blocks.push_back(id.count().value_or(std::hash<std::string>()(id.count() ? "" : id.spelled())));
        });
        if (missing && !m_layout && !m_hasWholeRecord && !m_columns->has(Column::Status))
            refuseMissing(*missing);
        visitFields([this](std::size_t index) { return m_record.values[index].spelled(); }, visit);
    }

    Duration timeIn(std::string_view cell)
    {
        if (const auto number = readNumber(cell, m_comma))
            return spanOf(*number, timeUnit(number->value, cell), cell);
        const auto stamp = readTimestamp(cell);
        if (stamp && stamp->orderIsOpen && m_dateOrder == DateOrder::Auto)
            m_dateOrder = LogReader(m_source, LogOutcomes::Skipped).findDateOrder();
        const auto time = stamp ? stamp->sinceEpoch(m_dateOrder) : std::nullopt;
        if (!time)
            refuse(Tr::tr("\"%1\" is not a time, or could mean two. Write it as 2025-01-31 18:17:03.979, or as a "
                          "plain number.")
                       .arg(quoted(cell)));
        return *time;
    }

    Duration timeUnit(double time, std::string_view cell)
    {
        if (!m_timeUnit && m_source.timeUnit != TimeUnit::Auto)
            m_timeUnit = kUnits[m_source.timeUnit];
        if (!m_timeUnit)
            m_timeUnit = unitInHeading(m_columns->heading(Column::Time));
        if (!m_timeUnit)
            m_timeUnit = unitOfEpochTime(time);
        if (!m_timeUnit && m_columns->heading(Column::Input) == "requesttokens")
            m_timeUnit = 1s; // BurstGPT
        if (m_timeUnit && !m_seemsMooncake)
            return *m_timeUnit;
        // Mooncake counts whole milliseconds. GuideLLM has the same headings, and counts seconds.
        m_seemsMooncake = m_columns->heading(Column::Input) == "inputlength" && m_namesBlocks;
        if (!m_seemsMooncake || cell.find('.') != std::string_view::npos)
            refuse(
                Tr::tr("The times are plain numbers of an unknown unit. Set load.time_unit to \"s\" or \"ms\"."));
        m_timeUnit = 1ms;
        return *m_timeUnit;
    }

    [[nodiscard]] Duration spanOf(const CellNumber& number, Duration unit, std::string_view cell) const
    {
        constexpr double kMostTicks = 4e18; // so that the difference of two fits
        const auto ticksInAUnit = static_cast<double>(unit.count());
        if (std::abs(number.value * ticksInAUnit) > kMostTicks)
            refuse(Tr::tr("\"%1\" is out of range. Check the unit.").arg(quoted(cell)));
        if (number.whole)
            return *number.whole * unit;
        const double units = std::trunc(number.value);
        return static_cast<std::int64_t>(units) * unit +
               Duration(std::llround((number.value - units) * ticksInAUnit));
    }

    DateOrder findDateOrder()
    {
        std::optional<DateOrder> found;
        std::optional<std::array<int, 3>> firstDate;
        QString doubtful;
        std::int64_t doubtfulLine = 0;
        forEachRecord([&](const Cells& cells) {
            const auto stamp = found ? std::nullopt : readTimestamp(cells[Column::Time]);
            if (!stamp || !stamp->orderIsOpen)
                return;
            if (std::max(stamp->first, stamp->second) > 12)
                found = stamp->first > 12 ? DateOrder::DayFirst : DateOrder::MonthFirst;
            const std::array date{stamp->year, stamp->first, stamp->second};
            firstDate = firstDate.value_or(date);
            if (date != *firstDate && doubtful.isEmpty())
                std::tie(doubtful, doubtfulLine) = std::pair(quoted(cells[Column::Time]), m_line);
        });
        m_line = doubtfulLine;
        if (!found && !doubtful.isEmpty())
            refuse(Tr::tr("\"%1\" could be day first or month first. Set load.date_order to \"dmy\" or \"mdy\".")
                       .arg(doubtful));
        return found.value_or(DateOrder::DayFirst); // within one day the order changes nothing
    }

    [[nodiscard]] int tokensIn(const Cells& cells, Column column) const
    {
        // A log that has outcomes leaves the counts of a failed request empty.
        if (cells[column].empty() && (m_layout || m_columns->has(Column::Status)))
            return 0;
        const auto count = readCount(cells[column], m_comma);
        if (!count || *count > kMostTokens)
            refuse(Tr::tr("\"%1\" is not a number of tokens, or could mean two. Write a plain whole number up to "
                          "10000000.")
                       .arg(quoted(cells[column])));
        return static_cast<int>(*count);
    }

    [[nodiscard]] int statusIn(std::string_view cell) const
    {
        static const QStringList fine{"ok", "success", "succeeded", "completed", "true", "成功"};
        if (const auto code = readCount(cell.substr(0, cell.find(' ')), m_comma); code && *code < 600)
            return static_cast<int>(*code);
        const QString word = quoted(cell).trimmed().toLower();
        if (fine.contains(word))
            return 200;
        return word.isEmpty() || word.startsWith('-') || word.contains("timeout") ? 0 : 500;
    }

    [[nodiscard]] std::optional<Duration> spanIn(const Cells& cells, Column column) const
    {
        const std::string_view cell = cells[column];
        if (cell.empty())
            return std::nullopt;
        const auto number = readNumber(cell, m_comma);
        auto unit = unitInHeading(m_columns->heading(column));
        if (!unit)
            unit = m_source.latencyUnit == TimeUnit::Auto ? m_columns->unit(column) : kUnits[m_source.latencyUnit];
        const auto span = number && unit ? spanOf(*number, *unit, cell) : parseDuration(quoted(cell));
        if (span && *span >= 0s)
            return span;
        if (unit || !number)
            refuse(Tr::tr("\"%1\" is not a length of time.").arg(quoted(cell)));
        refuse(Tr::tr("\"%1\" is not a latency with a known unit. Set load.latency_unit to \"s\" or \"ms\".")
                   .arg(quoted(cell)));
    }

    const TraceSource& m_source;
    bool m_wantsOutcomes;
    bool m_isJson;
    DateOrder m_dateOrder;
    CommaMeans m_comma = CommaMeans::Unknown;
    std::optional<Duration> m_timeUnit;
    bool m_namesBlocks = false;
    bool m_seemsMooncake = false;
    const LogLayout* m_layout = nullptr;
    std::unordered_map<std::string, LogColumns> m_known; // by a record's keys
    const LogColumns* m_columns = nullptr;
    std::optional<Column> m_missing;
    bool m_hasWholeRecord = false;
    std::int64_t m_leftOut = 0;
    std::int64_t m_line = 1;
    FlatRecord m_record;
    std::vector<std::uint32_t> m_blocks;
};

} // namespace

QStringList readRequestLog(const TraceSource& source, LogOutcomes outcomes,
                           const std::function<void(const LogRow&)>& visit)
{
    refusePipe(source.path);
    const std::int64_t leftOut = LogReader(source, outcomes).read(visit);
    if (leftOut == 0)
        return {};
    return {
        Tr::tr(
            "Rows of the log that are left out, since they are not requests that a model was left to answer: %1.")
            .arg(leftOut)};
}

} // namespace bw
