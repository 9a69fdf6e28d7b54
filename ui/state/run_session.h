#pragma once

#include "core/load/transcript.h"
#include "core/run/live_run.h"
#include "ui/state/run_alerts.h"
#include "ui/widgets/background_job.h"

#include <QTemporaryDir>

namespace bw {

/// The run on show: under way, just ended, or opened from the history; and the part of it that is zoomed to.
class RunSession : public QObject {
    Q_OBJECT

public:
    RunSession();

    /// Live or simulated, as the plan is. Throws Failure.
    void start(const Plan& plan, std::optional<quint16> metricsPort = {});
    void stop();
    void setPace(double pace);
    void inject(const Incident& incident);
    void open(const QString& file);
    /// Shows a run that something else is making.
    void show(const QString& file, const SnapshotPtr& snapshot);
    /// A later snapshot of such a run, which is ignored unless that is on show.
    void follow(const SnapshotPtr& snapshot);
    /// Forgets the run, if it is this file's.
    void close(const QString& file);

    void zoomTo(TimeRange range);
    void zoomBack();
    void exportTo(const QString& folder);
    /// Puts a simulated run in the history.
    void keep();

    [[nodiscard]] bool isRunning() const { return m_live || m_simulation.isRunning(); }
    [[nodiscard]] bool isLive() const { return m_live != nullptr; }
    [[nodiscard]] bool isUnkept() const { return m_scratch.isValid() && m_file.startsWith(m_scratch.path() + '/'); }
    /// Null before the first run.
    [[nodiscard]] const SnapshotPtr& whole() const { return m_whole; }
    [[nodiscard]] const SnapshotPtr& shown() const { return m_zooms.isEmpty() ? m_whole : m_zooms.last(); }
    [[nodiscard]] const QString& file() const { return m_file; }
    /// Null unless the run on show is a live test that this program made.
    [[nodiscard]] const std::shared_ptr<Transcript>& transcript() const { return m_transcript; }
    [[nodiscard]] bool servesMetrics() const { return m_live && m_servesMetrics; }
    /// For simulated runs. Throws Failure if there is none.
    [[nodiscard]] QString scratchFolder() const;
    /// What is being done in the background, and how far it has got.
    [[nodiscard]] std::optional<std::pair<QString, double>> activity() const;

signals:
    /// What is shown has changed.
    void updated();
    /// isRunning() or activity() may have.
    void stateChanged();
    void ended();
    /// Another run is on show, or none.
    void replaced();
    void alerted(const bw::AlertMessage& alert);
    void exported(const QString& folder);
    void failed(const bw::Failure& failure);

private:
    void onSnapshot(const SnapshotPtr& snapshot);

    QTemporaryDir m_scratch;
    QString m_file;
    SnapshotPtr m_whole;
    QList<SnapshotPtr> m_zooms;
    std::shared_ptr<Transcript> m_transcript;
    bool m_servesMetrics = false;
    std::unique_ptr<LiveRun> m_live;
    BackgroundJob m_simulation{this};
    BackgroundJob m_reading{this};
    BackgroundJob m_exporting{this};
};

} // namespace bw
