#pragma once

#include "core/metrics/snapshot.h"
#include "core/report/chart.h"
#include "core/report/tables.h"

namespace bw {

/// What the servers said of themselves: their queues, and their cache use if they give it. Empty if none was asked.
QList<Chart> serverCharts(const Snapshot& snapshot);
/// Their counters and peaks, beside our own counts.
TextTable serversTable(const Snapshot& snapshot);
std::vector<Finding> serverFindings(const Snapshot& snapshot);

} // namespace bw
