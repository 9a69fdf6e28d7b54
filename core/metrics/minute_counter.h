#pragma once

#include "core/metrics/injected_faults.h"
#include "core/metrics/run_info.h"

#include <map>

namespace bw {

/// What one model did in one minute of a run.
struct ModelMinute {
    std::int64_t minute = 0; // by the wall clock, from the one in which the run started
    int model = 0;
    std::int64_t answers = 0;
    std::int64_t failures = 0;
    Duration wait{}; // until each answer's first output, summed
    std::optional<double> cost = 0;
    std::optional<double> quotaLeft; // the latest
};

/// Whether an attempt that ended so shows that the model cannot be used. What callers send is not its fault, but a
/// probe is known to be sound.
bool countsAsDown(ErrorClass error, RunKind kind);

/// Sums attempts by the minute, so that a week of monitoring can be shown without reading its records.
class MinuteCounter final : public RecordSink {
public:
    MinuteCounter(const Scenario& scenario, const RunInfo& info);

    /// For a run that started later than it was made.
    void noteStart(const RunInfo& info);

    void add(const AttemptRecord& attempt) override;
    void add(const RequestRecord& /*request*/) override {}
    void add(const EventRecord& event) override { m_injected.add(event); }
    /// What has been added since the last call.
    std::vector<ModelMinute> take();

private:
    InjectedFaults m_injected;
    RunKind m_kind;
    Duration m_intoFirstMinute{};
    std::map<std::pair<std::int64_t, int>, ModelMinute> m_minutes;
};

} // namespace bw
