#pragma once

#include "core/metrics/snapshot.h"
#include "core/report/chart.h"

namespace bw {

Ink inkOf(Outcome outcome);

/// The time axis that all charts of a run share.
Axis timeAxisOf(const Snapshot& snapshot);
QList<Band> incidentBands(const Snapshot& snapshot);
/// One model's breaker states, end to end.
QList<Band> breakerBands(const Snapshot& snapshot, int model);

Chart requestsChart(const Snapshot& snapshot);
Chart tokensChart(const Snapshot& snapshot);
/// The share of each model's attempts that failed, whatever became of their requests.
Chart errorsChart(const Snapshot& snapshot);
Chart retriesChart(const Snapshot& snapshot);
Chart latencyChart(const Snapshot& snapshot);
Chart ttftChart(const Snapshot& snapshot);
Chart costChart(const Snapshot& snapshot);
/// Each model's slowest answer in each interval, joined across the time between probes.
Chart trendChart(const Snapshot& snapshot);

Chart latencyHistogram(const Snapshot& snapshot);
Chart percentileCurve(const Snapshot& snapshot);

struct NamedRun {
    QString name;
    SnapshotPtr snapshot;
};

/// Success, p99, attempts and cost over time, a line for each run.
QList<Chart> overlaidCharts(const QList<NamedRun>& runs);

} // namespace bw
