#pragma once

#include "core/base/clock.h"
#include "core/base/histogram.h"
#include "core/client/records.h"
#include "core/metrics/run_info.h"
#include "core/scenario/scenario.h"

#include <deque>

namespace bw {

/// Judges a scenario's alert rules over moving windows. An alert fires once, and resolves once all has been well
/// for its `resolveAfter`, so a figure that hovers at its limit cannot make it flap.
class Alerts final : public RecordSink {
public:
    /// Events go to `sink`.
    Alerts(const Scenario& scenario, RunKind kind, Clock& clock, RecordSink& sink);

    /// Those that were firing, under the same rules and models, do not fire again and can resolve.
    void carryOn(const std::vector<AlertState>& states);
    void start();
    void stop();

    void add(const AttemptRecord& attempt) override;
    void add(const RequestRecord& request) override;
    void add(const EventRecord& event) override;

    /// As last judged.
    [[nodiscard]] std::vector<AlertState> states() const;

    std::function<void(const EventRecord&)> onChange;

private:
    struct Slice {
        Instant start{};
        std::int64_t requests = 0;
        std::int64_t ok = 0;
        std::int64_t retries = 0;
        double cost = 0;
        Histogram latency{};
    };
    struct Watch {
        AlertRule rule;
        AlertState state;
        bool countsAttempts = false; // in place of requests, since a fallback hides a model's failures from those
        std::deque<Slice> slices{};
        std::optional<Instant> wellSince{};
    };

    static void count(Watch& watch, Instant end, std::optional<Duration> latencyIfOk);
    static Slice& sliceAt(Watch& watch, Instant at);
    /// Unknown when there is too little to go by, which changes nothing.
    std::optional<double> valueOf(Watch& watch, Instant now) const;
    /// The timer runs only while a result can change, so that a simulation with a hung request runs out of timers.
    void scheduleEvaluation();
    void judge();

    Clock& m_clock;
    RecordSink& m_sink;
    RunKind m_kind;
    std::vector<Watch> m_watches;
    std::vector<bool> m_breakerIsOpen;
    bool m_isStarted = false;
    Timer m_timer;
};

} // namespace bw
