#include "core/store/merge.h"

#include "core/base/failure.h"
#include "core/scenario/writer.h"
#include "core/store/run_reader.h"
#include "core/store/run_writer.h"
#include "core/store/schema.h"

#include <QFileInfo>

#include <fmt/format.h>

namespace bw {
namespace {

/// Machines keep the same files in different places.
QString withoutPaths(Scenario scenario)
{
    for (QString* path : {&scenario.load.trace.path, &scenario.prompt.file, &scenario.endpoint.caFile})
        *path = QFileInfo(*path).fileName();
    for (Model& model : scenario.models)
        model.endpoint.caFile.clear();
    return writeScenario(scenario);
}

void absorb(RunInfo& whole, const RunInfo& shard)
{
    whole.startedAt = std::min(whole.startedAt, shard.startedAt);
    whole.elapsed = std::max(whole.elapsed, shard.elapsed);
    whole.arrivalsEnded = std::max(whole.arrivalsEnded, shard.arrivalsEnded);
    whole.lag = {std::max(whole.lag.p50, shard.lag.p50), std::max(whole.lag.p99, shard.lag.p99),
                 std::max(whole.lag.longest, shard.lag.longest), std::max(whole.lag.busyShare, shard.lag.busyShare),
                 std::max(whole.lag.stackP95, shard.lag.stackP95)};
    if (whole.stopReason == StopReason::Completed || shard.stopReason == StopReason::Interrupted)
        whole.stopReason = shard.stopReason;
}

/// Shards that ran one after another never put their joint load on the server.
void requireInStep(const RunInfo& whole, const QDateTime& lastStart)
{
    const Duration apart = std::chrono::milliseconds(whole.startedAt.msecsTo(lastStart));
    if (!whole.simulated && apart > std::max<Duration>(1s, whole.elapsed / 10))
        throw BadInput(Tr::tr("The shards started %1 apart in a run of %2, so together they were not the load that "
                              "a joint report would show. Start them with --start-at, on clocks that agree.")
                           .arg(spellDuration(std::chrono::round<std::chrono::milliseconds>(apart)),
                                spellDuration(std::chrono::round<std::chrono::milliseconds>(whole.elapsed))));
}

} // namespace

QString mergeShards(const QStringList& folders, const History& history)
{
    QMap<QString, QString> files; // by "K/N"
    RunInfo whole;
    QDateTime lastStart;
    std::shared_ptr<const Scenario> scenario;
    for (const QString& folder : folders) {
        const QString file = folder + '/' + kShardFile;
        if (!QFileInfo::exists(file))
            throw BadInput(
                Tr::tr("%1 has no %2. Give the --out folders of runs made with --shard.").arg(folder, kShardFile));
        const RunReader shard(file);
        if (!scenario)
            std::tie(scenario, whole) = std::pair(shard.scenario(), shard.info());
        if (withoutPaths(*shard.scenario()) != withoutPaths(*scenario) ||
            shard.info().simulated != whole.simulated ||
            shard.info().shard.section('/', 1) != whole.shard.section('/', 1))
            throw BadInput(Tr::tr("%1 and %2 are not shards of the same test.").arg(folders.first(), folder));
        if (files.contains(shard.info().shard))
            throw BadInput(Tr::tr("Shard %1 is given twice.").arg(shard.info().shard));
        files.insert(shard.info().shard, file);
        absorb(whole, shard.info());
        lastStart = std::max(lastStart, shard.info().startedAt);
    }
    const int count = whole.shard.section('/', 1).toInt();
    for (int number = 1; number <= count; ++number) {
        if (const QString name = QString("%1/%2").arg(number).arg(count); !files.contains(name))
            throw BadInput(Tr::tr("Shard %1 is missing.").arg(name));
    }

    requireInStep(whole, lastStart);

    whole.id = History::newId();
    whole.shard = kMergedShards;
    const QString path = history.pathOf(whole.id);
    RunWriter(path, *scenario, whole).finish(whole, Totals());
    auto discard = qScopeGuard([&] { QFile::remove(path); });
    Database database(path, Database::Mode::Existing);
    for (const QString& file : std::as_const(files)) {
        const std::string name = file.toStdString();
        Statement(database, "ATTACH ? AS shard").bind(name).step();
        Database shard(file, Database::Mode::Read);
        const std::string columns = schema::attemptColumns(shard);
        const std::string requestColumns = schema::requestColumns(shard);
        const std::string eventColumns = schema::eventColumns(shard);
        if (schema::keepsUnfinished(shard))
            database.execute(fmt::format("INSERT INTO open_requests SELECT {} FROM shard.open_requests;"
                                         "INSERT INTO open_attempts SELECT {} FROM shard.open_attempts",
                                         requestColumns, columns));
        // Every shard reads the same server.
        if (schema::keepsRequestIds(shard) && file == files.first())
            database.execute("INSERT INTO server_samples SELECT * FROM shard.server_samples");
        // Every shard announces the same incidents.
        database.execute(
            fmt::format("BEGIN;"
                        "INSERT INTO requests SELECT {} FROM shard.requests;"
                        "INSERT INTO attempts SELECT {} FROM shard.attempts;"
                        "INSERT INTO events SELECT {} FROM shard.events WHERE (at_ns, event, model, detail) NOT IN "
                        "(SELECT at_ns, event, model, detail FROM main.events WHERE alert_rule < 0);"
                        "COMMIT; DETACH shard",
                        requestColumns, columns, eventColumns));
    }
    schema::writeInfo(database, whole, schema::Brief::of(RunReader(path).snapshot()->totals, scenario->currency));
    discard.dismiss();
    return path;
}

} // namespace bw
