#include "core/input/trace.h"

#include "core/base/failure.h"
#include "core/input/request_log.h"

#include <bit>
#include <cmath>

namespace bw {
namespace {

struct IdOfRow {
    std::size_t hash;
    std::size_t row;

    auto operator<=>(const IdOfRow&) const = default;
};

int resized(int tokens, double scale, std::optional<int> most)
{
    constexpr int kMostTokens = 10'000'000;
    return static_cast<int>(std::min<double>(std::round(tokens * scale), most.value_or(kMostTokens)));
}

/// A request that failed was as large as any other, so one without tokens takes those of the one before.
std::int64_t fillSizes(std::deque<Trace::Row>& rows)
{
    const auto isSized = [](const Trace::Row& row) { return row.inputTokens + row.outputTokens > 0; };
    auto sized = std::ranges::find_if(rows, isSized);
    std::int64_t filled = 0;
    for (auto row = rows.begin(); row != rows.end() && sized != rows.end(); ++row) {
        if (isSized(*row)) {
            sized = row;
            continue;
        }
        row->inputTokens = sized->inputTokens;
        row->outputTokens = sized->outputTokens;
        ++filled;
    }
    return filled;
}

/// From the row with the most blocks. Its last block may be partial, or may have no id.
int inferBlockTokens(int inputTokens, std::size_t blockCount, int defaultTokens)
{
    if (blockCount == 0 || inputTokens == 0)
        return defaultTokens;
    const auto meanTokens = static_cast<std::uint32_t>((inputTokens + blockCount - 1) / blockCount);
    for (const std::int64_t candidate :
         {static_cast<std::uint32_t>(defaultTokens), std::bit_ceil(meanTokens), std::bit_floor(meanTokens)}) {
        if (std::abs(inputTokens - candidate * static_cast<std::int64_t>(blockCount)) < candidate)
            return static_cast<int>(candidate);
    }
    return static_cast<int>(meanTokens);
}

/// Rows that share an id are one request's attempts: it arrived with the first, and asked for the most of any.
void mergeAttempts(std::deque<Trace::Row>& rows, std::deque<IdOfRow>& ids)
{
    std::ranges::sort(ids);
    for (std::size_t index = 1, first = 0; index < ids.size(); ++index) {
        if (ids[index].hash != ids[first].hash) {
            first = index;
            continue;
        }
        Trace::Row& kept = rows[ids[first].row];
        Trace::Row& repeat = rows[ids[index].row];
        kept.at = std::min(kept.at, repeat.at);
        kept.inputTokens = std::max(kept.inputTokens, std::exchange(repeat.inputTokens, -1));
        kept.outputTokens = std::max(kept.outputTokens, repeat.outputTokens);
    }
    std::erase_if(rows, [](const Trace::Row& row) { return row.inputTokens < 0; });
}

} // namespace

Trace Trace::load(const TraceSource& source)
{
    Trace trace;
    std::deque<IdOfRow> ids;
    std::size_t maxBlockCount = 0;
    int tokensAtMaxBlockCount = 0;
    trace.notices = readRequestLog(source, LogOutcomes::Skipped, [&](const LogRow& row) {
        if (trace.rows.size() == kMostRows)
            throw BadInput(Tr::tr("%1 has more than the limit of %2 rows.").arg(source.path).arg(kMostRows));
        if (!row.id.empty() && row.id != "-")
            ids.push_back({std::hash<std::string_view>()(row.id), trace.rows.size()});
        if (row.blocks.size() > maxBlockCount)
            std::tie(maxBlockCount, tokensAtMaxBlockCount) = std::pair(row.blocks.size(), row.inputTokens);
        const auto firstRun = static_cast<std::uint32_t>(trace.blockRuns.size());
        for (const std::uint32_t block : row.blocks) {
            if (trace.blockRuns.size() > firstRun &&
                trace.blockRuns.back().first + trace.blockRuns.back().count == block)
                ++trace.blockRuns.back().count;
            else
                trace.blockRuns.push_back({block, 1});
        }
        trace.rows.push_back({row.time, row.inputTokens, row.outputTokens, firstRun,
                              static_cast<std::uint32_t>(trace.blockRuns.size()) - firstRun});
    });
    if (trace.rows.empty())
        throw BadInput(Tr::tr("%1 has no rows.").arg(source.path));
    mergeAttempts(trace.rows, ids);
    if (!std::ranges::is_sorted(trace.rows, {}, &Row::at))
        std::ranges::stable_sort(trace.rows, {}, &Row::at);

    const Duration span = trace.rows.back().at - trace.rows.front().at;
    keepWindow(trace.rows, source);
    if (trace.rows.empty())
        throw BadInput(Tr::tr("No row of %1 lies between from and to. The trace spans %2.")
                           .arg(source.path, spellDuration(span)));
    constexpr Duration kLongestLog = 24h * 365 * 10;
    if (trace.rows.back().at - trace.rows.front().at > kLongestLog)
        throw BadInput(Tr::tr("The rows of %1 span over ten years. Look for one whose time is 0, or in 1970.")
                           .arg(source.path));
    toReplayTime(trace.rows, source);
    trace.unsizedRows = fillSizes(trace.rows);
    trace.blockTokens =
        resized(inferBlockTokens(tokensAtMaxBlockCount, maxBlockCount, trace.blockTokens), source.inputScale, {});
    for (Row& row : trace.rows) {
        row.inputTokens = resized(row.inputTokens, source.inputScale, source.mostInput);
        row.outputTokens = resized(row.outputTokens, source.outputScale, source.mostOutput);
    }
    return trace;
}

} // namespace bw
