#include "core/base/worker_thread.h"

#include "core/base/platform.h"

namespace bw {

WorkerThread::WorkerThread(const char* name) : m_inbox(new QObject)
{
    m_thread.setObjectName(name);
    if (QAbstractEventDispatcher* dispatcher = platform::newSocketDispatcher())
        m_thread.setEventDispatcher(dispatcher);
    m_inbox->moveToThread(&m_thread);
    QObject::connect(&m_thread, &QThread::finished, m_inbox, &QObject::deleteLater);
    m_thread.start();
}

WorkerThread::~WorkerThread()
{
    post([this] { m_thread.quit(); });
    m_thread.wait();
}

void WorkerThread::post(std::function<void()> work)
{
    QMetaObject::invokeMethod(m_inbox, std::move(work), Qt::QueuedConnection);
}

void WorkerThread::call(const std::function<void()>& work)
{
    std::exception_ptr thrown;
    const auto guarded = [&] {
        try {
            work();
        } catch (...) {
            thrown = std::current_exception();
        }
    };
    QMetaObject::invokeMethod(m_inbox, guarded, Qt::BlockingQueuedConnection);
    if (thrown)
        std::rethrow_exception(thrown);
}

} // namespace bw
