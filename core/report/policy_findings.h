#pragma once

#include "core/report/findings.h"

namespace bw {

/// Neither under way nor a zoom into part of it.
bool isWholeAndFinished(const Snapshot& snapshot);

/// What a whole, finished run says of its policy: bursts, timeouts that are too tight, requests that the policy
/// itself lost, what failover cost, and what quota the load needs.
std::vector<Finding> policyFindings(const Snapshot& snapshot);

/// How soon the model's breaker first opened, and closed again. Empty unless the run is whole and finished.
QString breakerTiming(const Snapshot& snapshot, int model);

} // namespace bw
