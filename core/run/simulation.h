#pragma once

#include "core/base/progress.h"
#include "core/run/driver.h"
#include "core/run/run_recorder.h"

namespace bw {

struct SimulationOptions {
    Storage storage{};
    /// Asked now and then; false interrupts the run, whose figures then cover what ran.
    ProgressFn progress{};
    RunKind kind = RunKind::Load;
    std::optional<Duration> stopAfter{};
};

/// The same client against the same mock behaviour, in virtual time. It blocks, and sends nothing.
SnapshotPtr simulate(const Plan& plan, const DriverFactory& makeDriver, const SimulationOptions& options = {});

} // namespace bw
