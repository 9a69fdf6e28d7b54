#include "core/run/run_to_end.h"

#include <QEventLoop>

namespace bw {

std::vector<SnapshotPtr> runToEnd(const std::vector<LiveJob>& jobs, const ProgressFn& progress)
{
    QEventLoop loop;
    std::vector<SnapshotPtr> ended(jobs.size());
    std::deque<LiveRun> runs;
    for (const LiveJob& job : jobs) {
        runs.emplace_back(job.plan, job.options, [&, index = runs.size()](const SnapshotPtr& snapshot) {
            if (snapshot->info.stopReason)
                ended[index] = snapshot;
            else if (progress && !progress(snapshot->progress().value_or(0)))
                runs[index].stop();
            if (std::ranges::count(ended, SnapshotPtr()) == 0)
                loop.quit();
        });
    }
    loop.exec();
    return ended;
}

} // namespace bw
