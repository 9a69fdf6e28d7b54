#include "app/cli/commands.h"
#include "app/cli/run_output.h"
#include "app/cli/terminal.h"
#include "core/base/platform.h"
#include "core/load/forecast.h"
#include "core/load/load_test.h"
#include "core/probe/doctor.h"
#include "core/report/baseline_report.h"
#include "core/report/display.h"
#include "core/report/text_report.h"
#include "core/run/live_run.h"
#include "core/scenario/notices.h"
#include "core/watch/watch.h"

#include <QEventLoop>
#include <QJsonArray>
#include <QRegularExpression>

namespace bw::cli {
namespace {

Shard shardFrom(const std::string& text)
{
    const auto match = QRegularExpression(R"(^(\d{1,4})/(\d{1,4})$)").match(QString::fromStdString(text));
    const Shard shard{match.captured(1).toInt() - 1, match.captured(2).toInt(), true};
    if (shard.index < 0 || shard.index >= shard.count)
        throw BadInput("--shard takes K/N, with K from 1 to N.");
    return shard;
}

QDateTime startFrom(const std::string& text)
{
    const QString given = QString::fromStdString(text);
    bool isEpoch = false;
    const double seconds = given.toDouble(&isEpoch);
    const QDateTime start = isEpoch && std::abs(seconds) < 1e11
                                ? QDateTime::fromMSecsSinceEpoch(std::llround(seconds * 1000))
                                : QDateTime::fromString(given, Qt::ISODateWithMs);
    const QDateTime now = QDateTime::currentDateTimeUtc();
    if (!start.isValid() || now.daysTo(start) > 7)
        throw BadInput("--start-at takes a time within a week, as epoch seconds or as 2027-01-31T12:00:00Z.");
    if (start < now)
        throw BadInput("--start-at has already passed, so this shard could not keep in step with the others.");
    return start;
}

/// Runs until it ends, or is interrupted, or `limit` passes.
SnapshotPtr runLive(const Plan& plan, RunOptions how, const Options& options, const LiveRun::Listener& onSnapshot,
                    std::optional<Duration> limit = {})
{
    how.metricsPort = options.metricsPort;
    QEventLoop loop;
    SnapshotPtr last;
    std::optional<LiveRun> run;
    platform::onInterrupt(&loop, [&] { run->stop(); });
    run.emplace(plan, how, [&](const SnapshotPtr& snapshot) {
        if (!last && !snapshot->info.metricsAddress.isEmpty())
            tell("Metrics are at " + snapshot->info.metricsAddress);
        if (last)
            tellOfStorage(*last, *snapshot);
        if (onSnapshot)
            onSnapshot(snapshot);
        last = snapshot;
        showProgress(progressLine(*snapshot));
        if (snapshot->info.stopReason)
            loop.quit();
        else if (limit && snapshot->info.elapsed >= *limit)
            run->stop();
    });
    loop.exec();
    return last;
}

} // namespace

ExitCode run(const Options& options, const ScenarioFile& file)
{
    const Scenario scenario = file.read();
    Plan plan = options.simulate ? Plan::simulated(scenario) : Plan::live(scenario);
    if (options.shard)
        plan = plan.sharded(shardFrom(*options.shard));
    const auto relative = std::ranges::find_if(scenario.thresholds, &Threshold::isRelative);
    if (!options.baseline && relative != scenario.thresholds.end())
        throw BadInput({"thresholds", relative->path},
                       QString("\"%1\" is a change from an earlier run. Name that run with --baseline, or record "
                               "the first with --baseline none.")
                           .arg(relative->rule()));
    if (options.baseline && options.baseline != "none")
        plan.baseline = readBaseline(QString::fromStdString(*options.baseline), scenario, options.simulate);
    tellEach(noticesAbout(scenario, options.simulate ? Use::Simulation : Use::Load, !plan.baseline.isEmpty()) +
             plan.workloadNotices());
    const Storage storage = options.simulate && options.out.empty() ? Storage() : Storage::inHistory();
    SnapshotPtr ended;
    if (options.simulate) {
        runInterruptibly("Simulating",
                         [&](const ProgressFn& progress) { ended = simulateLoad(plan, {storage, progress}); });
    } else {
        if (platform::errorStreamIsTerminal()) {
            const Forecast forecast = Forecast::of(plan);
            tell((QStringList{forecast.loadText() + ": " + forecast.costText(scenario.currency) +
                              (scenario.usesOnlyMock() ? ", on the mock." : ".")} +
                  forecast.warnings)
                     .join('\n'));
        }
        ended = runLive(plan,
                        {.driver = loadTest(),
                         .storage = storage,
                         .startAt = options.startAt ? std::optional(startFrom(*options.startAt)) : std::nullopt},
                        options, {});
    }
    return conclude(*ended, storage, options, exitCodeOf(*ended));
}

ExitCode watch(const Options& options, const ScenarioFile& file)
{
    const Scenario scenario = file.read();
    const Plan plan = Plan::live(forWatching(scenario));
    makeOutputAsynchronous();
    tellNotices(scenario, Use::Watch, options);
    print(watchForecast(*plan.scenario) + '\n');
    const RunOptions how{RunKind::Watch, driverOf<WatchDriver>(), Storage::inHistory()};
    EventLog log;
    QStringList shownStates;
    const auto show = [&](const SnapshotPtr& snapshot) {
        log.show(*snapshot);
        const TextTable board = statusTable(*snapshot);
        QStringList states;
        for (const QStringList& row : board.rows)
            states << row[1];
        const bool roundIsOver = snapshot->totals.ended > 0 && snapshot->totals.ended == snapshot->totals.arrivals;
        if (snapshot->info.stopReason || (roundIsOver && std::exchange(shownStates, states) != states))
            print(QDateTime::currentDateTimeUtc().toString(Qt::ISODate) + '\n' + textOf(board) + '\n');
    };
    const SnapshotPtr ended = runLive(plan, how, options, show, limitFrom(options, scenario));
    return conclude(*ended, how.storage, options, exitCodeOf(*ended));
}

ExitCode doctor(const Options& options, const ScenarioFile& file)
{
    const Scenario scenario = file.read();
    for (int model = 0; model < std::ssize(scenario.models); ++model)
        resolveTarget(scenario, model); // bad input must show before anything is sent
    bool allPassed = true;
    QJsonArray checkups;
    for (int model = 0; model < std::ssize(scenario.models); ++model) {
        const Checkup checkup = Checkup::of(scenario, model);
        checkups.append(checkup.json());
        if (!options.json)
            print((model > 0 ? "\n" : "") + checkup.title + '\n' + textOf(checkup.table()));
        allPassed = allPassed && checkup.passed();
    }
    if (options.json)
        printJson(QJsonDocument(checkups));
    return allPassed ? ExitCode::Success : ExitCode::CouldNot;
}

} // namespace bw::cli
