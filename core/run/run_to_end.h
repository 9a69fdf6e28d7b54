#pragma once

#include "core/base/parallel.h"
#include "core/base/progress.h"
#include "core/run/live_run.h"

namespace bw {

struct LiveJob {
    Plan plan;
    RunOptions options;
};

/// Runs the jobs at the same time, and returns their last snapshots. For a thread that may block.
/// When `progress` returns false they are stopped.
std::vector<SnapshotPtr> runToEnd(const std::vector<LiveJob>& jobs, const ProgressFn& progress);

} // namespace bw
