#pragma once

#include "core/report/tables.h"
#include "core/run/daily_cap.h"

namespace bw {

/// The scenario as watching runs it: tiny prompts, and no policy that would hide a failed probe.
Scenario forWatching(Scenario scenario);

/// The most that a day's probes can cost. Unknown if a price is.
std::optional<double> dailyCostOfWatching(const Scenario& scenario);
/// "2 models every 60s: at most $0.12 a day."
QString watchForecast(const Scenario& scenario);

/// Up, limited or down, by its latest attempt.
Finding stateOf(const ModelTotals& model);
/// Each model's state, uptime, latency, remaining quota and spend.
TextTable statusTable(const Snapshot& snapshot);

/// Probes each model on a schedule, without end.
class WatchDriver final : public Driver {
public:
    explicit WatchDriver(RunContext context);

    void start() override;
    void stop() override;
    UnderWay underWay() override { return m_client.underWay(); }

private:
    void beat();

    RunContext m_context;
    DailyCap m_cap;
    Client m_client;
    RequestId m_lastId = 0;
    Instant m_lastBeat{};
    Instant m_nextProbe{};
    Timer m_beat;
};

} // namespace bw
