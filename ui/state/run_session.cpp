#include "ui/state/run_session.h"

#include "core/load/load_test.h"
#include "core/report/export.h"
#include "core/store/history.h"

namespace bw {
namespace {

QString copyToHistory(const QString& file)
{
    RunReader run(file);
    const History history;
    prepareFolder(history.folder());
    run.copyTo(history.pathOf(run.info().id));
    return history.pathOf(run.info().id);
}

} // namespace

RunSession::RunSession()
{
    for (const BackgroundJob* job : {&m_simulation, &m_reading, &m_exporting}) {
        connect(job, &BackgroundJob::changed, this, &RunSession::stateChanged);
        connect(job, &BackgroundJob::failed, this, &RunSession::failed);
    }
}

QString RunSession::scratchFolder() const
{
    if (!m_scratch.isValid())
        throw Failure(
            Tr::tr("A simulation needs a temporary folder, and none could be made in %1.").arg(QDir::tempPath()));
    return m_scratch.path();
}

void RunSession::show(const QString& file, const SnapshotPtr& snapshot)
{
    if (isUnkept() && !m_exporting.isRunning() && file != m_file)
        QFile::remove(m_file);
    m_reading.abandon();
    m_zooms.clear();
    if (std::exchange(m_file, file) != file)
        m_transcript.reset();
    m_whole = snapshot;
    emit replaced();
    emit updated();
    emit stateChanged();
}

void RunSession::start(const Plan& plan, std::optional<quint16> metricsPort)
{
    if (plan.isSimulated()) {
        const Storage storage = Storage::in(scratchFolder());
        m_simulation.start(
            [plan, storage](const ProgressFn& progress) { return simulateLoad(plan, {storage, progress}); },
            [this, storage](const SnapshotPtr& snapshot) {
                show(storage.file, snapshot);
                emit ended();
            });
        return;
    }
    const auto transcript = std::make_shared<Transcript>();
    const RunOptions options{
        .driver = loadKeepingTextsIn(transcript), .storage = Storage::inHistory(), .metricsPort = metricsPort};
    m_servesMetrics = metricsPort.has_value();
    m_live =
        std::make_unique<LiveRun>(plan, options, [this](const SnapshotPtr& snapshot) { onSnapshot(snapshot); });
    show(options.storage.file, nullptr);
    m_transcript = transcript;
}

void RunSession::follow(const SnapshotPtr& snapshot)
{
    if (!m_whole || m_whole->info.id != snapshot->info.id)
        return;
    m_whole = snapshot;
    if (m_zooms.isEmpty())
        emit updated();
    emit stateChanged();
}

void RunSession::onSnapshot(const SnapshotPtr& snapshot)
{
    for (const AlertMessage& alert : alertsSince(m_whole, *snapshot))
        emit alerted(alert);
    m_whole = snapshot;
    if (snapshot->info.stopReason)
        m_live.reset();
    if (m_zooms.isEmpty())
        emit updated();
    emit stateChanged();
    if (!m_live)
        emit ended();
}

void RunSession::stop()
{
    m_simulation.cancel();
    if (m_live)
        m_live->stop();
}

void RunSession::setPace(double pace)
{
    if (m_live)
        m_live->setPace(pace);
}

void RunSession::inject(const Incident& incident)
{
    if (m_live)
        m_live->inject(incident);
}

void RunSession::open(const QString& file)
{
    m_reading.start([file](const ProgressFn& progress) { return RunReader(file).replay({.progress = progress}); },
                    [this, file](const SnapshotPtr& snapshot) { show(file, snapshot); });
}

void RunSession::close(const QString& file)
{
    if (file == m_file && !isRunning())
        show({}, nullptr);
}

void RunSession::zoomTo(TimeRange range)
{
    if (!m_whole || range.from >= Instant{m_whole->info.elapsed})
        return;
    m_reading.start(
        [file = m_file, range](const ProgressFn& progress) {
            return RunReader(file).replay({.range = range, .progress = progress});
        },
        [this](const SnapshotPtr& part) {
            m_zooms.append(part);
            emit updated();
        });
}

void RunSession::zoomBack()
{
    m_reading.abandon();
    if (m_zooms.isEmpty())
        return;
    m_zooms.removeLast();
    emit updated();
}

void RunSession::exportTo(const QString& folder)
{
    const auto write = [file = m_file, folder, keeps = isUnkept(), measured = m_whole](const ProgressFn& progress) {
        if (!folder.isEmpty())
            exportRun(file, folder, progress, measured);
        return keeps ? copyToHistory(file) : file;
    };
    m_exporting.start(write, [this, folder, file = m_file](const QString& stored) {
        if (m_file == file)
            m_file = stored;
        emit exported(folder);
    });
}

void RunSession::keep()
{
    exportTo({});
}

std::optional<std::pair<QString, double>> RunSession::activity() const
{
    for (const auto& [job, text] : {std::pair{&m_exporting, Tr::tr("Writing")},
                                    {&m_simulation, Tr::tr("Simulating")},
                                    {&m_reading, Tr::tr("Reading")}}) {
        if (job->isRunning())
            return std::pair(text, job->progress());
    }
    return std::nullopt;
}

} // namespace bw
