#include "core/report/uptime_strip.h"
#include "core/run/simulation.h"
#include "core/run/webhook.h"
#include "core/store/database.h"
#include "core/store/run_reader.h"
#include "core/watch/watch.h"
#include "tests/support/support.h"

using namespace bw;
using namespace bw::test;

namespace {

const QDateTime kNow = QDateTime::fromString("2026-03-01T12:00:30Z", Qt::ISODate);

/// Stores a watch of two models that began so long before kNow.
QString watched(const History& history, const QString& toml, std::chrono::minutes ago, Duration length)
{
    const Storage storage = Storage::in(history.folder());
    const Plan plan =
        Plan::simulated(forWatching(scenarioOf("model=[{name='gpt-4.1'}, {name='gpt-4o'}]\n" + toml)));
    simulate(plan, driverOf<WatchDriver>(),
             {.storage = storage, .kind = RunKind::Watch, .stopAfter = length - 40s});
    const std::string start = kNow.addSecs(-60 * ago.count()).toString(Qt::ISODateWithMs).toStdString();
    Database(storage.file, Database::Mode::Existing)
        .execute("UPDATE meta SET value = json_set(value, '$.started_at', '" + start + "') WHERE key = 'info'");
    return storage.file;
}

QString stripOf(const Uptime& uptime, int model, int minutesInABar)
{
    QString letters;
    for (const UptimeBar& bar : uptimeBars(uptime.models[model], uptime.from, minutesInABar))
        letters += ".USD"[static_cast<int>(bar.state)];
    return letters;
}

} // namespace

class UptimeTest : public QObject {
    Q_OBJECT

private slots:
    void uptimeGoesByTheWallClockAcrossRestarts()
    {
        const History history(scratch("restarts"));
        watched(history, "mock.incident=[{model='gpt-4o', at='10m', duration='1m'}]", 50min, 20min);
        watched(history, "watch.every='5m'", 10min, 11min);
        const Uptime hour = Uptime::read(history, 1h, kNow);
        QCOMPARE(stripOf(hour, 0, 1), QString(9, '.') + QString(20, 'U') + QString(20, '.') + QString(11, 'U'));
        QCOMPARE(stripOf(hour, 1, 1).mid(18, 3), "UDU");
        QVERIFY_NEAR(*hour.models[1].uptime(), 30.0 / 31, 1e-6);
        QCOMPARE(hour.models[1].runFiles.size(), 2);
        QVERIFY(hour.models[0].costs["USD"].total() > 0);
        // One bad minute in two hours still shows.
        QVERIFY(stripOf(Uptime::read(history, 7 * 24h, kNow), 1, 120).endsWith(".D"));
        QCOMPARE(Uptime::read(history, 15min, kNow).models[1].failures, 0);
    }

    void aMinuteThatWasBarelyWatchedCountsForLittle()
    {
        const History history(scratch("brief"));
        watched(history, "watch.every='5s'", 30min, 99s);
        watched(history, "watch.every='5s'\nmock.incident=[{}]", 10min, 54s);
        QVERIFY_NEAR(*Uptime::read(history, 1h, kNow).models[0].uptime(), 12.0 / 15, 0.02);
    }

    void minutesAreThoseOfTheClock()
    {
        RunInfo info;
        info.startedAt = kNow;
        const Scenario scenario = scenarioOf("");
        MinuteCounter counter(scenario, info);
        for (const Duration sent : {29s, 30s, 89s}) {
            AttemptRecord attempt;
            attempt.model = 0;
            attempt.sent = Instant{sent};
            counter.add(attempt);
        }
        const std::vector<ModelMinute> minutes = counter.take();
        QCOMPARE(minutes.size(), 2U);
        QCOMPARE(minutes[0].answers, 1);
        QCOMPARE(minutes[1].answers, 2);
    }

    void anEarlierFormatGivesTheSameMinutes()
    {
        const History history(scratch("earlier"));
        const QString file = watched(history, "mock.error_rate=0.3", 30min, 30min);
        const Uptime now = Uptime::read(history, 1h, kNow);
        Database(file, Database::Mode::Existing)
            .execute("DROP TABLE minutes; ALTER TABLE attempts DROP COLUMN quota_headers;"
                     "ALTER TABLE attempts DROP COLUMN provider_request_id; PRAGMA user_version = 3");
        QVERIFY(stripOf(now, 0, 1).contains('D'));
        QCOMPARE(stripOf(Uptime::read(history, 1h, kNow), 0, 1), stripOf(now, 0, 1));
        QCOMPARE(RunReader(file).findRequests({.text = "overloaded"}).size(),
                 now.models[0].failures + now.models[1].failures);
    }

    void anAlertNamesTheModelThatFallbackHides()
    {
        const Ran ran = simulated(
            "model=[{name='gpt-4.1'}, {name='gpt-4o'}]\nload.duration='30s'\nmock.incident=[{model='gpt-4.1'}]\n"
            "alert=[{on='success_rate', limit=0.95}]");
        QCOMPARE(ran.snapshot->totals.successRate(), 1);
        QCOMPARE(ran.records.count(EventKind::Alert), 1);
        const EventRecord alert = *std::ranges::find(ran.records.events, EventKind::Alert, &EventRecord::kind);
        QCOMPARE(alert.model, 0);
        QVERIFY_HAS(webhookBody(*ran.snapshot->scenario, alert, RunKind::Load), "[load test]");
        QVERIFY(!webhookBody(*ran.snapshot->scenario, alert, RunKind::Gateway).contains("load test"));
    }

    void aSlowWatchStillAlerts()
    {
        const Plan plan = Plan::simulated(forWatching(
            scenarioOf("watch.every='10m'\nmock.incident=[{}]\nalert=[{on='success_rate', limit=0.9}]")));
        const SnapshotPtr run = simulate(plan, driverOf<WatchDriver>(), {.kind = RunKind::Watch, .stopAfter = 1h});
        QCOMPARE(std::ranges::count(run->events, EventKind::Alert, &EventRecord::kind), 1);
    }

    void nothingIsDeletedUnlessALimitIsSetAndNeverTheLastDay()
    {
        const History history(scratch("limits"));
        QStringList files;
        for (const int days : {40, 10, 2, 0}) {
            QFile file(files.emplace_back(watched(history, {}, 1h, 1min)));
            QVERIFY(file.open(QIODevice::ReadWrite) &&
                    file.setFileTime(QDateTime::currentDateTime().addDays(-days), QFile::FileModificationTime));
        }
        history.prune();
        QCOMPARE(history.list().size(), 4U);
        QCOMPARE(history.runsBeyond({.age = std::chrono::days(30)}), files.first(1));
        QCOMPARE(history.runsBeyond({.bytes = history.list().front().bytes * 5 / 2}),
                 (QStringList{files[1], files[0]}));
        history.setRetention({.bytes = 1});
        history.prune();
        QCOMPARE(history.list().size(), 1U);
        QVERIFY(QFile::exists(files.last()));
    }
};

BREAKWATER_TEST_MAIN(QCoreApplication, UptimeTest)
#include "tst_uptime.moc"
