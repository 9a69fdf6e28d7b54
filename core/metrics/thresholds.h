#pragma once

#include "core/metrics/baseline.h"
#include "core/metrics/snapshot.h"

namespace bw {

struct ThresholdResult {
    Threshold threshold;
    std::optional<double> value;
    bool held = false;
    std::optional<Change> change{}; // for a relative one
    bool isUndecided = false;       // the 95% interval contains the limit, and `held` is of the measured value

    [[nodiscard]] bool hasFailed() const { return !held && !isUndecided; }
};

/// One on an unknown figure fails, and all do if the client did not keep up. A relative one is left out
/// without a baseline, and fails only by more than the noise. One shard of several is not judged.
std::vector<ThresholdResult> checkThresholds(const Snapshot& snapshot);
bool allHeld(const std::vector<ThresholdResult>& results);

/// The paths that a threshold may name.
QStringList figurePaths(const Scenario& scenario);
/// Throws BadInput.
void checkThresholdPaths(const Scenario& scenario);

} // namespace bw
