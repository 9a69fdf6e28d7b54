#pragma once

#include "core/scenario/scenario.h"

#include <deque>

namespace bw {

/// A request log made ready to replay: one row for each arrival, in order, at the chosen speed and window.
struct Trace {

    static constexpr std::size_t kMostRows = 50'000'000;

    struct Row {
        Duration at;
        std::int32_t inputTokens;
        std::int32_t outputTokens;
        std::uint32_t firstRun; // into `blockRuns`
        std::uint32_t runCount;
    };
    /// Block ids mostly count upward, so they are kept as runs.
    struct BlockRun {
        std::uint32_t first;
        std::uint32_t count;
    };

    std::deque<Row> rows;
    std::deque<BlockRun> blockRuns;
    int blockTokens = 512;
    std::int64_t unsizedRows = 0; // failures that the log gives no tokens for
    QStringList notices;

    /// Throws BadInput.
    static Trace load(const TraceSource& source);
};

/// Keeps the rows between the source's `from` and `to`. Rows have a time `at`, and are in its order.
template <class Rows>
void keepWindow(Rows& rows, const TraceSource& source)
{
    const Duration first = rows.empty() ? 0s : rows.front().at;
    std::erase_if(rows, [&](const auto& row) {
        return row.at - first < source.from || (source.to && row.at - first >= *source.to);
    });
}

/// Makes the times count from the first row, at the source's speed.
template <class Rows>
void toReplayTime(Rows& rows, const TraceSource& source)
{
    const Duration start = rows.empty() ? 0s : rows.front().at;
    for (auto& row : rows)
        row.at = scaled(row.at - start, 1 / source.speed);
}

} // namespace bw
