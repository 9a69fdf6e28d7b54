#pragma once

#include "core/base/progress.h"
#include "core/scenario/targets.h"

namespace bw {

/// How a lab job runs its scenarios.
struct LabSetup {
    bool simulated = false;
    PastedKeys keys{};
    /// Where simulated runs are kept, if anywhere. Live ones always go to the history.
    QString simulatedRunsFolder{};
    ProgressFn progress{};
    /// Between live runs on a real endpoint, so that one does not find the quota or the queue as another left it.
    Duration rest = 1min;

    [[nodiscard]] LabSetup reportingTo(const ProgressFn& listener) const
    {
        return {simulated, keys, simulatedRunsFolder, listener, rest};
    }

    /// Waits for that long. False if it was cancelled.
    [[nodiscard]] bool takeARest(double progressSoFar) const;
};

} // namespace bw
