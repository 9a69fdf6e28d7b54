#include "core/metrics/ledger.h"
#include "core/report/export.h"
#include "core/report/findings.h"
#include "core/report/request_story.h"
#include "core/report/summary.h"
#include "core/store/database.h"
#include "core/store/history.h"
#include "core/store/run_writer.h"
#include "tests/support/support.h"

#include <QXmlStreamReader>

using namespace bw;
using namespace bw::test;

namespace {

const QString kEventful =
    "model=[{name='gpt-4.1'}, {name='deepseek-chat'}]\nload={rate=20, duration='12s'}\npolicy.hedge.after='500ms'\n"
    "mock={error_rate=0.1, incident=[{model='gpt-4.1', at='3s', duration='3s'}, {fault='cut_stream', "
    "share=0.1}]}\n";

} // namespace

namespace {

/// The file of a run as that format stored it.
QString sampleOfFormat(int format)
{
    const QString path = scratch(QString("format-%1.sqlite").arg(format));
    const QString dump = QString(BREAKWATER_SOURCE "/tests/report/format-%1.sql").arg(format);
    Database(path, Database::Mode::Create).execute(readFile(dump).toStdString());
    return path;
}

} // namespace

class ReportsTest : public QObject {
    Q_OBJECT

private slots:
    void everyFileAddsUpToTheSameTotals()
    {
        for (int seed = 0; seed < 12; ++seed) {
            const Ran ran = simulated(kEventful + QString("seed=%1\nprompt={input_tokens='1..5000', stream=%2}")
                                                      .arg(seed)
                                                      .arg(seed % 3 == 0 ? "false" : "true"));
            exportRun(ran.file, scratch("out"));
            const QJsonValue summary = readJson(scratch("out/summary.json"));
            QCOMPARE(summary, summaryJson(*ran.snapshot));
            for (const char* file : {"requests", "attempts", "timeline", "models"})
                QVERIFY_NEAR(sumOf(readCsv(scratch("out/") + file + ".csv"), "cost"),
                             summary["cost"]["total"].toDouble(), 1e-9);
            QVERIFY_NEAR(summary["cost"]["useful"].toDouble() + summary["cost"]["wasted"].toDouble(),
                         summary["cost"]["total"].toDouble(), 1e-9);
            const auto requests = readCsv(scratch("out/requests.csv"));
            const auto timeline = readCsv(scratch("out/timeline.csv"));
            QCOMPARE(requests.size(), summary["requests"]["total"].toInt());
            QCOMPARE(sumOf(requests, "attempts"), readCsv(scratch("out/attempts.csv")).size());
            QCOMPARE(sumOf(timeline, "started"), requests.size());
            QCOMPARE(sumOf(timeline, "ok"), summary["requests"]["ok"].toInt());
            QCOMPARE(timeline.last()["in_flight"], "0");
        }
    }

    void aRunOfManyBatchesOpensAsItEnded()
    {
        for (const int requests : {4096, 9000}) {
            const Ran ran = simulated(QString("load={rate=500, requests=%1}").arg(requests));
            QCOMPARE(summaryJson(*RunReader(ran.file).snapshot()), summaryJson(*ran.snapshot));
        }
    }

    void theSameSeedGivesTheSameLedger()
    {
        const auto attempts = [](const QString& toml) {
            exportRun(simulated(toml).file, scratch("seeded"));
            return readFile(scratch("seeded/attempts.csv"));
        };
        const QByteArray first = attempts(kEventful);
        QCOMPARE(attempts(readFile(scratch("seeded/scenario.toml"))), first);
        QVERIFY(attempts(kEventful + "seed=2") != first);
    }

    void textStaysTextAndUnknownIsBlank()
    {
        const Ran ran = simulated("name='<script>x</"
                                  "script>'\nmodel=[{name='=cmd(),\"<b>中文'}]\nload.requests=3\nprompt.stream="
                                  "false\nthresholds={'cost.total'='< 1'}");
        exportRun(ran.file, scratch("text"));
        QVERIFY(readFile(scratch("text/requests.csv")).startsWith("\xEF\xBB\xBFrequest,due_ms,"));
        const CsvRow row = readCsv(scratch("text/requests.csv")).first();
        QCOMPARE(row["model"], "'=cmd(),\"<b>中文");
        QVERIFY(row["cost"].isEmpty());
        QVERIFY(row["ttft_ms"].isEmpty());
        const QJsonValue summary = readJson(scratch("text/summary.json"));
        QVERIFY(summary["cost"]["total"].isNull());
        QCOMPARE(summary["cost"]["known"], 0);
        QVERIFY(exitCodeOf(*ran.snapshot) == ExitCode::ThresholdFailed);
        const QString page = readFile(scratch("text/report.html"));
        QVERIFY(!page.contains("<script"));
        QVERIFY(!page.contains("<b>中文"));
        QVERIFY(page.contains("&lt;b&gt;中文"));
        for (const auto& match : QRegularExpression("<svg.*?</svg>").globalMatch(page)) {
            QXmlStreamReader svg(match.captured());
            while (!svg.atEnd())
                svg.readNext();
            QVERIFY(!svg.hasError());
        }
    }

    void theUsersOwnScenarioIsNeverOverwritten()
    {
        prepareFolder(scratch("theirs"));
        const QString theirs = fileWith("theirs/scenario.toml", "# mine\n");
        exportRun(simulated("load.requests=1").file, scratch("theirs"));
        QCOMPARE(readFile(theirs), "# mine\n");
    }

    void lagFailsEveryThreshold()
    {
        Snapshot snapshot = *simulated("load.requests=20\nthresholds.success_rate='>= 0'").snapshot;
        QVERIFY(exitCodeOf(snapshot) == ExitCode::Success);
        snapshot.info.lag.p99 = 100ms;
        QCOMPARE(exitCodeOf(snapshot), ExitCode::ThresholdFailed);
        QCOMPARE(summaryJson(snapshot)["client"].toObject()["kept_up"], false);
    }

    void goodputIsOverAllThatWasOffered()
    {
        const Ran ran = simulated("policy.preset='none'\nmock.error_rate=0.2\ngoodput.ttft='300ms'");
        const auto good = std::ranges::count_if(ran.records.requests, [](const auto& request) {
            return request.outcome == Outcome::Ok && request.ttft <= 300ms;
        });
        QCOMPARE(ran.snapshot->totals.goodput(), ratio(good, ran.records.requests.size()));
    }

    void aZoomAndAFilterAgreeWithTheRecords()
    {
        const Ran ran = simulated(kEventful);
        const TimeRange range{Instant{4s}, Instant{8s}};
        RunReader run(ran.file);
        const auto within = std::ranges::count_if(
            ran.records.requests, [&](const auto& request) { return range.contains(request.ended()); });
        QCOMPARE(run.replay({.range = range})->totals.requests(), within);
        QCOMPARE(std::ssize(run.findRequests({.range = range})), within);
        QCOMPARE(run.findRequests({.order = RequestOrder::Latency, .descending = true}).front(),
                 std::ranges::max(ran.records.requests, {}, &RequestRecord::latency).request);
        QCOMPARE(std::ssize(run.findRequests({.outcome = Outcome::Partial})), ran.records.count(Outcome::Partial));
        for (const RequestId id : run.findRequests({.model = 1, .error = ErrorClass::Overloaded}))
            QVERIFY(std::ranges::any_of(run.attemptsOf(id), [](const auto& attempt) {
                return attempt.model == 1 && attempt.status == 503;
            }));
    }

    void aZoomChangesNoFigureThatIsNotAboutItsTime()
    {
        const Ran ran =
            simulated("load={rate=10, duration='30s', arrivals='constant'}\nthresholds.'requests.total'='>= 300'\n"
                      "mock.incident=[{at='8s', duration='6s', fault='slow'}]");
        const SnapshotPtr part = RunReader(ran.file).replay({.range = {Instant{11s}, Instant{18s}}});
        QCOMPARE(part->offeredRate(), 10.0);
        QVERIFY(!headline(*part).text.contains("threshold"));
        QCOMPARE(part->timeline.intervals().first().second, 11);
        for (const Interval& second : part->timeline.intervals())
            QVERIFY(second.recentLatency == ran.snapshot->timeline.intervals()[second.second].recentLatency);
    }

    void recoveryDoesNotDependOnTheLengthOfTheRun()
    {
        const auto recovery = [](const QString& length) {
            return simulated("load={rate=2, duration='" + length +
                             "'}\npolicy.breaker={open_for='47s', first_probe=false, wait='0s'}\n"
                             "mock.incident=[{at='20s', duration='15s', fault='503'}]")
                .snapshot->totals.recoveryTime;
        };
        QVERIFY(recovery("5m") > 20s);
        QVERIFY(recovery("5h") == recovery("5m"));
    }

    void aStoryGivesTheReasonThatHeld()
    {
        RunReader run(simulated(readFile(BREAKWATER_SOURCE "/resources/examples/primary-outage.toml")).file);
        int overtaken = 0;
        int passedOver = 0;
        for (const RequestId id : run.findRequests({})) {
            const RequestStory story = RequestStory::read(run, *run.request(id));
            const auto steps = story.steps(*run.scenario());
            for (std::size_t step = 0; step + 1 < story.attempts.size(); ++step) {
                QCOMPARE(steps[step].reason.contains("the same model was tried again"),
                         story.attempts[step + 1].model == story.attempts[step].model);
                overtaken += steps[step].reason.contains("breaker opened during the wait") ? 1 : 0;
            }
            QCOMPARE(steps.front().reason.contains("its breaker was not closed"),
                     story.attempts.front().model == 1);
            passedOver += story.attempts.front().model;
        }
        QCOMPARE_GT(overtaken, 0);
        QCOMPARE_GT(passedOver, 0);
    }

    void aCredentialInTheQueryIsNotStored()
    {
        const Ran ran = simulated(
            "endpoint.url='http://127.0.0.1:9/v1?api-version=1&code=hush'\nmodel=[{name='m'}]\nload.requests=1");
        QVERIFY(!readDatabaseFiles(ran.file).contains("hush"));
        QVERIFY_HAS(RunReader(ran.file).scenarioText(), "api-version=1&code=REMOVED");
    }

    void onlyALiveWriterHoldsARun()
    {
        const QString path = scratch("held.sqlite");
        const auto age = [&] {
            QFile lock(RunWriter::lockPathOf(path));
            QVERIFY(lock.open(QIODevice::Append));
            QVERIFY(lock.setFileTime(QDateTime::currentDateTime().addSecs(-60), QFile::FileModificationTime));
        };
        {
            const RunWriter writer(path, scenarioOf(""), {});
            age();
            QVERIFY(isBeingWritten(path));
        }
        fileWith("held.sqlite.lock", "1\nbreakwater\nanother-host\nanother-machine\nanother-boot\n");
        age();
        QVERIFY(RunReader(path).info().stopReason == StopReason::Interrupted);
    }

    void aLongTimelineStaysSmallAndKeepsItsSums()
    {
        const SnapshotPtr run = simulated("load={rate=0.2, duration='5h'}").snapshot;
        QVERIFY(run->timeline.intervals().size() <= Timeline::kMostIntervals);
        std::int64_t ok = 0;
        for (const Interval& interval : run->timeline.intervals())
            ok += interval.outcomes[Outcome::Ok];
        QCOMPARE(ok, run->totals.requests());
    }

    void aDamagedRunHarmsNoOther()
    {
        const History history(scratch("store"));
        prepareFolder(history.folder());
        const QByteArray whole = readFile(simulated(kEventful).file);
        const auto store = [](const char* id, const QByteArray& content) {
            return fileWith(QString("store/runs/%1.sqlite").arg(id), content);
        };
        store("1", whole);
        QVERIFY_HAS(
            failureOf([&] { RunReader(store("2", "not a database, but long enough to be looked at")).snapshot(); }),
            "damaged");
        QVERIFY_HAS(failureOf([&] { RunReader(store("3", whole.left(whole.size() / 2))).snapshot(); }), "damaged");
        Database(store("4", whole), Database::Mode::Existing).execute("PRAGMA user_version = 99");
        QVERIFY_HAS(failureOf([&] { RunReader(history.find("last")).snapshot(); }), "later version");
        History::rename(history.find("1"), "renamed");
        const auto runs = history.list();
        QCOMPARE(std::ranges::count_if(runs, &QString::isEmpty, &StoredRun::problem), 1);
        QCOMPARE(runs.back().info.name, "renamed");
        History::remove(runs.front().path);
        QCOMPARE(history.list().size(), 3U);
    }

    void formatThreeOpensWhole()
    {
        const QString path = sampleOfFormat(3);
        const SnapshotPtr run = exportRun(path, scratch("format-3"));
        QCOMPARE(run->info.name, "Format 3");
        QCOMPARE(run->totals.outcomes[Outcome::Ok], 2);
        QVERIFY_NEAR(*run->totals.bill.all().total(), 2 * (200 * 2 + 128 * 8) / 1e6, 1e-12);
        QVERIFY_HAS(readFile(scratch("format-3") + "/attempts.csv"), ",length");
    }

    void formatTwoOpensWhole()
    {
        const QString path = sampleOfFormat(2);
        const SnapshotPtr run = exportRun(path, scratch("format-2"));
        QCOMPARE(run->info.name, "Format 2");
        QCOMPARE(run->info.stopReason, StopReason::Interrupted);
        QCOMPARE(run->totals.outcomes[Outcome::Ok], 1);
        QCOMPARE(run->totals.outcomes[Outcome::Cut], 2);
        QVERIFY_NEAR(*run->totals.bill.all().total(), (3 * 200 * 2 + 128 * 8) / 1e6, 1e-12);
    }

    void formatOneOpensWhole()
    {
        const QString path = sampleOfFormat(1);
        const SnapshotPtr run = exportRun(path, scratch("format-1"));
        QCOMPARE(run->info.name, "Format 1");
        QCOMPARE(run->totals.requests(), 3);
        QCOMPARE(run->totals.attempts(), 5);
        QCOMPARE(run->events.size(), 2);
        QVERIFY_NEAR(*run->totals.bill.all().total(), 3 * (200 * 2 + 128 * 8) / 1e6, 1e-12);

        // As a killed program left it.
        Database(path, Database::Mode::Existing)
            .execute("DELETE FROM requests WHERE request = 2;"
                     "UPDATE meta SET value = json_set(value, '$.stop_reason', '') WHERE key = 'info'");
        RunReader killed(path);
        QCOMPARE(killed.findRequests({.outcome = Outcome::Cut}), std::vector<RequestId>{2});
        QVERIFY_NEAR(*killed.snapshot()->totals.bill.all().total(), *run->totals.bill.all().total(), 1e-12);
    }
};

BREAKWATER_TEST_MAIN(QCoreApplication, ReportsTest)
#include "tst_reports.moc"
