#pragma once

#include "core/base/failure.h"
#include "core/store/run_reader.h"

#include <QPointer>
#include <QThread>
#include <QTimer>

#include <atomic>

namespace bw {

/// Does slow work off the window's thread. Starting again supersedes the last piece, whose result is dropped.
class BackgroundJob : public QObject {
    Q_OBJECT

public:
    explicit BackgroundJob(QObject* parent);
    ~BackgroundJob() override;

    /// `work` takes a ProgressFn, and must own all that it uses. `done` gets its result on this thread.
    template <class Work, class Done>
    void start(Work work, Done done)
    {
        launch(
            [work = std::move(work), done = std::move(done)](const ProgressFn& progress) -> std::function<void()> {
                return [done, result = work(progress)]() mutable { done(std::move(result)); };
            });
    }
    /// The work's ProgressFn returns false from now on. It may still give a result.
    void cancel();
    /// Cancels, and drops any result.
    void abandon();

    [[nodiscard]] bool isRunning() const { return m_current != nullptr; }
    [[nodiscard]] double progress() const { return m_current ? m_current->progress.load() : 0; }

signals:
    /// It started, got further or ended.
    void changed();
    void failed(const bw::Failure& failure);

private:
    struct Shared {
        std::atomic<double> progress = 0;
        std::atomic_bool isCancelled = false;
        std::function<void()> deliver;
    };

    void launch(std::function<std::function<void()>(const ProgressFn&)> work);

    std::shared_ptr<Shared> m_current;
    QTimer m_refresh;
};

} // namespace bw
