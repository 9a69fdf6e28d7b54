#include "core/base/parallel.h"

#include "core/base/platform.h"

#include <QScopeGuard>
#include <QThread>

#include <atomic>
#include <future>

namespace bw {
namespace {

thread_local bool isLowPriority = false;

/// On a new thread, since a priority cannot be raised again.
std::future<void> startAtLowPriority(const std::function<void()>& work)
{
    return std::async(std::launch::async, [&work] {
        platform::lowerThreadPriority();
        isLowPriority = true;
        work();
    });
}

} // namespace

void inParallel(std::size_t count, const std::function<void(std::size_t)>& work)
{
    std::atomic_size_t next = 0;
    const std::function<void()> takeTurns = [&] {
        const auto stopOthers = qScopeGuard([&] { next = count; });
        for (std::size_t index = next++; index < count; index = next++)
            work(index);
    };
    std::vector<std::future<void>> workers(std::min<std::size_t>(QThread::idealThreadCount(), count));
    for (auto& worker : workers)
        worker = startAtLowPriority(takeTurns);
    for (auto& worker : workers)
        worker.get();
}

void atLowPriority(const std::function<void()>& work)
{
    if (isLowPriority)
        work();
    else
        startAtLowPriority(work).get();
}

} // namespace bw
