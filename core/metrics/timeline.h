#pragma once

#include "core/client/records.h"
#include "core/metrics/outcome_counts.h"

#include <QList>

namespace bw {

/// p50, p95 and p99 in milliseconds.
using Spread = std::optional<std::array<float, 3>>;
inline constexpr std::array<double, 3> kSpreadPercents{50, 95, 99};

/// What happened in one second, or in several that have been merged.
struct Interval {
    struct OfModel {
        double useful = 0;
        double wasted = 0;
        std::int64_t answers = 0;
        std::int64_t failures = 0;
        float slowestMs = 0; // of its answers
    };

    std::int64_t second = 0; // the first
    int width = 1;
    std::int64_t started = 0; // by due time; attempts and retries go by when they were sent, the rest by end time
    OutcomeCounts outcomes;
    PerEnum<AttemptKind, std::int64_t> attempts;
    PerEnum<ErrorClass, std::int32_t> retriesByCause;
    std::int64_t outputTokens = 0; // of the attempts that ended
    std::int64_t inFlight = 0;     // at its end
    Spread latency;
    Spread recentLatency; // these two cover the last five seconds
    Spread recentTtft;
    CostSum cost;
    std::vector<OfModel> models; // empty if no attempt ended

    /// Counts add up. Percentiles cannot: medians are averaged by their answers, and the tails keep their peaks.
    void absorb(const Interval& next);
};

/// The intervals of a run for charts. They widen as it goes on, so that a week takes no more room than an hour.
class Timeline {
public:
    static constexpr qsizetype kMostIntervals = 1024;

    void append(const Interval& second);
    /// Seconds in which nothing happened, however many.
    void appendSilence(Interval silence);
    [[nodiscard]] const QList<Interval>& intervals() const { return m_intervals; }

private:
    /// How many more seconds the last interval takes, or else a new one.
    int makeRoom();

    QList<Interval> m_intervals;
    int m_width = 1;
};

} // namespace bw
