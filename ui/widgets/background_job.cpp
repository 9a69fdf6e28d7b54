#include "ui/widgets/background_job.h"

namespace bw {

BackgroundJob::BackgroundJob(QObject* parent) : QObject(parent)
{
    m_refresh.setInterval(100ms);
    m_refresh.callOnTimeout(this, &BackgroundJob::changed);
}

BackgroundJob::~BackgroundJob()
{
    cancel();
    for (QThread* thread : findChildren<QThread*>())
        thread->wait();
}

void BackgroundJob::cancel()
{
    if (m_current)
        m_current->isCancelled = true;
}

void BackgroundJob::abandon()
{
    cancel();
    m_refresh.stop();
    if (std::exchange(m_current, nullptr))
        emit changed();
}

void BackgroundJob::launch(std::function<std::function<void()>(const ProgressFn&)> work)
{
    cancel();
    const auto shared = m_current = std::make_shared<Shared>();
    QThread* thread = QThread::create([this, shared, work = std::move(work)] {
        try {
            shared->deliver = work([&](double share) {
                shared->progress = share;
                return !shared->isCancelled;
            });
        } catch (const BadInput& fault) {
            shared->deliver = [this, fault] { emit failed(fault); };
        } catch (const Failure& failure) {
            shared->deliver = [this, failure] { emit failed(failure); };
        } catch (const Cancelled&) {
            shared->deliver = [] {};
        }
    });
    thread->setParent(this);
    connect(thread, &QThread::finished, this, [this, thread, shared] {
        thread->wait();
        thread->deleteLater();
        if (shared != m_current)
            return;
        m_current.reset();
        m_refresh.stop();
        shared->deliver();
        emit changed();
    });
    thread->start();
    m_refresh.start();
    emit changed();
}

} // namespace bw
