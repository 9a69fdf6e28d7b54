#pragma once

#include "core/base/worker_thread.h"
#include "core/run/driver.h"
#include "core/run/run_recorder.h"

#include <QPointer>

namespace bw {

struct RunOptions {
    RunKind kind = RunKind::Load;
    DriverFactory driver;
    Storage storage{};
    std::optional<QDateTime> startAt{};
    std::optional<quint16> metricsPort{};
    std::vector<AlertState> alerts{}; // of the run that this one carries on
};

/// A run in real time, on a thread of its own. Its owner only sends commands and gets snapshots, so it cannot
/// disturb the measurement. Destroying it stops the run.
class LiveRun {
public:
    /// Gets a snapshot four times a second, on the thread that made the run. The last has a stop reason.
    using Listener = std::function<void(const SnapshotPtr&)>;

    /// Returns once the run is set to start. Throws Failure, and then nothing has been sent.
    LiveRun(Plan plan, const RunOptions& options, Listener listener);
    ~LiveRun();
    Q_DISABLE_COPY_MOVE(LiveRun)

    void stop();
    void setPace(double pace);
    /// Strikes from now on, whether the model is the mock or real.
    void inject(const Incident& incident);
    /// Runs on the run's thread, unless the run has ended.
    void withDriver(std::function<void(Driver&)> work);

private:
    class Engine;

    QObject m_home; // snapshots are posted to it, and die with it
    Listener m_listener;
    std::unique_ptr<Engine> m_engine;
    WorkerThread m_thread{"run"};
};

} // namespace bw
