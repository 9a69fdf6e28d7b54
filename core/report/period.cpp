#include "core/report/period.h"

#include "core/base/failure.h"
#include "core/metrics/totals.h"
#include "core/report/event_detail.h"
#include "core/store/run_reader.h"
#include "core/store/run_writer.h"

#include <ranges>

namespace bw {

namespace {

Duration between(const QDateTime& from, const QDateTime& to)
{
    return std::chrono::milliseconds(from.msecsTo(to));
}

QDateTime computeEndTime(const RunInfo& info)
{
    return info.startedAt.addMSecs(info.elapsed / 1ms + 1);
}

/// The model's place in the joint scenario, to which it is added if it is new.
int placeOf(Model model, Scenario& joint)
{
    const QString label = model.label;
    for (int copy = 2;; ++copy) {
        const auto index = static_cast<int>(joint.labels().indexOf(model.label));
        if (index < 0)
            break;
        if (joint.models[index].name == model.name && joint.models[index].endpoint.url == model.endpoint.url)
            return index;
        model.label = QString("%1 (%2)").arg(label).arg(copy);
    }
    if (joint.providers.value(model.provider).url != model.endpoint.url)
        model.provider.clear();
    joint.models.push_back(model);
    return static_cast<int>(joint.models.size()) - 1;
}

/// Copies one run's records into the joint run's time, models and numbers.
class Copier final : public RecordSink {
public:
    struct Joint {
        RunWriter& writer;
        const RunInfo& info;
        RequestId lastId = 0;
    };

    Copier(const RunReader& run, std::vector<int> places, Joint& joint)
        : m_run(run), m_places(std::move(places)), m_joint(joint),
          m_shift(between(joint.info.startedAt, run.info().startedAt))
    {
    }

    void add(const AttemptRecord& attempt) override { m_attempts.push_back(attempt); }

    void add(const RequestRecord& original) override
    {
        constexpr RequestId kBatch = 10'000;
        std::vector<AttemptRecord> attempts = std::exchange(m_attempts, {});
        RequestRecord request = original;
        if (!moveIntoPeriod(request.due))
            return;
        request.request = ++m_joint.lastId;
        request.model = placeOf(request.model);
        request.preferred = placeOf(request.preferred);
        for (AttemptRecord& attempt : attempts) {
            attempt.request = request.request;
            attempt.sent += m_shift;
            attempt.model = placeOf(attempt.model);
            attempt.preferred = placeOf(attempt.preferred);
            m_joint.writer.add(attempt);
        }
        m_joint.writer.add(request);
        if (request.request % kBatch == 0)
            m_joint.writer.flush(m_joint.info, Totals());
    }

    void add(const EventRecord& original) override
    {
        EventRecord event{original.at, original.kind, placeOf(original.model),
                          plainDetail(*m_run.scenario(), original).toStdString()};
        if (moveIntoPeriod(event.at))
            m_joint.writer.add(event);
    }

private:
    [[nodiscard]] int placeOf(int model) const { return model == kNoModel ? kNoModel : m_places[model]; }

    bool moveIntoPeriod(Instant& at) const
    {
        at += m_shift;
        return at >= Instant() && at.time_since_epoch() < m_joint.info.elapsed;
    }

    const RunReader& m_run;
    std::vector<int> m_places;
    Joint& m_joint;
    Duration m_shift;
    std::vector<AttemptRecord> m_attempts; // of the request that follows
};

} // namespace

QStringList runsLike(const QString& runFile, const History& history, const Period& period)
{
    const RunInfo info = RunReader(runFile).info();
    if (!info.isMonitoring())
        return {runFile};
    for (const StoredRun& run : history.list(period.from)) {
        if (!run.problem.isEmpty() &&
            !(period.to.isValid() && History::parseCreationTime(run.info.id) >= period.to))
            throw Failure(
                Tr::tr("Run %1 may hold requests of this period, and cannot be read. Restore or delete it. %2")
                    .arg(run.info.id, run.problem));
    }
    std::vector<StoredRun> runs = history.list();
    std::ranges::sort(runs, {}, [](const StoredRun& run) { return run.info.startedAt; });
    QStringList files;
    for (const StoredRun& run : runs) {
        if (run.problem.isEmpty() && run.info.kind == info.kind && run.info.name == info.name)
            files << run.path;
    }
    return files.isEmpty() ? QStringList{runFile} : files;
}

void joinRuns(const QStringList& runFiles, const Period& period, const QString& path, const ProgressFn& progress)
{
    QList<std::pair<QString, std::vector<int>>> parts;
    Scenario joint;
    RunInfo info;
    QDateTime end;
    for (const QString& file : runFiles | std::views::reverse) {
        const RunReader run(file);
        if (!run.info().hasWallClock())
            throw BadInput(Tr::tr("This run has no clock times, so no period can be taken from it."));
        if ((period.to.isValid() && run.info().startedAt >= period.to) ||
            (period.from.isValid() && computeEndTime(run.info()) <= period.from))
            continue;
        if (parts.isEmpty())
            std::tie(joint, info) = std::pair(*run.scenario(), run.info());
        if (run.scenario()->currency != joint.currency)
            throw BadInput(Tr::tr("The runs of this period are in both %1 and %2. Choose a shorter one.")
                               .arg(joint.currency, run.scenario()->currency));
        info.startedAt = std::min(info.startedAt, run.info().startedAt);
        end = std::max(end, computeEndTime(run.info()));
        parts.prepend({file, {}});
        for (const Model& model : run.scenario()->models)
            parts.first().second.push_back(placeOf(model, joint));
    }
    if (parts.isEmpty())
        throw BadInput(
            Tr::tr("No run named \"%1\" was stored in that period.").arg(RunReader(runFiles.last()).info().name));
    joint.load.maxSpend.reset();
    info.startedAt = std::max(info.startedAt, period.from);
    info.elapsed = between(info.startedAt, period.to.isValid() ? std::min(end, period.to) : end);
    info.arrivalsEnded.reset();
    info.stopReason = StopReason::Completed;
    RunInfo asImport = info; // so that the writer waits for the disk
    asImport.kind = RunKind::Log;
    RunWriter writer(path, joint, asImport);
    Copier::Joint into{writer, info};
    for (const auto& [file, places] : std::as_const(parts)) {
        RunReader run(file);
        Copier copier(run, places, into);
        run.replay({.sink = &copier, .progress = progress});
    }
    writer.finish(info, Totals());
    if (!writer.problem().isEmpty())
        throw Failure(writer.problem());
}

} // namespace bw
