#pragma once

#include "core/report/chart.h"
#include "core/report/tables.h"

namespace bw {

/// These are empty for a run without sessions.
TextTable sessionsTable(const Snapshot& snapshot);
TextTable turnsTable(const Snapshot& snapshot);
Chart cacheByTurnChart(const Snapshot& snapshot);
std::vector<Finding> sessionFindings(const Snapshot& snapshot);

} // namespace bw
