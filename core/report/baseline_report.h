#pragma once

#include "core/metrics/thresholds.h"
#include "core/report/tables.h"

#include <QJsonObject>

namespace bw {

/// The summary of a stored run, or of the report in a folder, for a run of this scenario to be compared with.
/// Throws BadInput or Failure.
QJsonObject readBaseline(const QString& source, const Scenario& scenario, bool isSimulated);

/// The main figures, and those that relative thresholds name, beside the baseline's. Empty without one.
TextTable baselineTable(const Snapshot& snapshot);
Finding findingOnChange(const ThresholdResult& result);
/// Says if the baseline had another load.
std::vector<Finding> baselineFindings(const Snapshot& snapshot);

} // namespace bw
