#pragma once

#include "core/base/live_clock.h"
#include "core/metrics/alerts.h"
#include "core/metrics/ledger.h"
#include "core/run/plan.h"
#include "core/store/run_writer.h"

namespace bw {

/// Where a run is kept.
struct Storage {
    QString id{};
    QString file{}; // empty: nowhere

    /// Makes room first, if the history has limits.
    static Storage inHistory();
    static Storage in(const QString& folder);
};

/// Everything that takes a run's records, live or simulated: the ledger, the file and the alerts.
/// It also records the mock's incidents as they begin and end.
class RunRecorder {
public:
    /// Throws Failure if the run cannot be stored.
    RunRecorder(const Plan& plan, RunKind kind, const Storage& storage, Clock& clock);

    RecordSink& sink() { return m_sinks; }
    RunInfo& info() { return m_info; }
    Alerts& alerts() { return m_alerts; }

    /// At instant zero.
    void open();
    void announce(const Incident& incident);
    /// Brings the figures up to the present, and hands what is new to the file.
    void update(const std::function<UnderWay()>& underWay = {});
    [[nodiscard]] SnapshotPtr snapshot() const { return m_ledger.snapshot(m_info); }
    SnapshotPtr close(StopReason reason, Instant now);

private:
    const Plan& m_plan;
    Clock& m_clock;
    RunInfo m_info;
    Ledger m_ledger;
    std::optional<RunWriter> m_writer;
    RecordFanOut m_sinks;
    Alerts m_alerts;
    std::deque<Timer> m_announcements;
    SteadyTime m_lastFlush{};
};

} // namespace bw
