#pragma once

#include "core/metrics/recovery_meter.h"
#include "core/metrics/snapshot.h"

#include <deque>
#include <map>

namespace bw {

/// Turns records into figures, the same way for a live run and a stored one. Its memory does not grow with them.
class Ledger final : public RecordSink {
public:
    static constexpr qsizetype kMostEvents = 20'000;

    /// Only what ends within `range` is counted.
    explicit Ledger(std::shared_ptr<const Scenario> scenario, TimeRange range = {});

    void arrived(Instant due) override;
    void sent(const AttemptRecord& attempt) override;
    void add(const AttemptRecord& attempt) override;
    void add(const RequestRecord& request) override;
    void add(const EventRecord& event) override;
    void sampled(const ServerSample& sample) override;

    /// Nothing that ends before this will be added any more, so the seconds before it are complete.
    void advanceTo(Instant at);
    /// Completes every second up to and including the one that holds `end`.
    void finish(Instant end);

    [[nodiscard]] const Totals& totals() const { return m_totals; }
    [[nodiscard]] SnapshotPtr snapshot(const RunInfo& info) const;

    /// Gets each second as it is completed, but for those after the first minute of a silence.
    std::function<void(const Interval&)> onSecond;

private:
    struct Times {
        Histogram latency;
        Histogram ttft;
    };
    struct OpenSecond {
        Interval counts;
        Times times;
    };

    OpenSecond& secondAt(Instant at);
    void completeUntil(std::int64_t second);
    void completeSecond();

    std::shared_ptr<const Scenario> m_scenario;
    std::vector<std::string> m_modelNames;
    TimeRange m_range;
    TimeRange m_withLeadIn; // the percentiles of the last seconds reach back before the range
    Totals m_totals;
    Timeline m_timeline;
    QList<EventRecord> m_events;
    std::map<std::int64_t, OpenSecond> m_open;
    std::int64_t m_nextSecond;
    std::int64_t m_silentSeconds = 0; // in a row, up to the last completed
    std::int64_t m_inFlight = 0;
    std::deque<Times> m_recent;
    RecoveryMeter m_recovery;
    SessionTracker m_sessions;
};

} // namespace bw
