#pragma once

#include "core/base/failure.h"

#include <QThread>

#include <functional>

namespace bw {

/// A thread with an event loop, which does what it is handed in order.
class WorkerThread {
public:
    explicit WorkerThread(const char* name);
    /// Waits for all that was posted.
    ~WorkerThread();
    Q_DISABLE_COPY_MOVE(WorkerThread)

    void post(std::function<void()> work);
    /// Waits for the work, and throws here what it throws there.
    void call(const std::function<void()>& work);

private:
    QThread m_thread;
    QObject* m_inbox;
};

} // namespace bw
