#include "core/base/parallel.h"
#include "core/load/load_test.h"
#include "core/report/export.h"
#include "core/report/summary.h"
#include "core/store/database.h"
#include "tests/support/gateway_process.h"
#include "tests/support/served_gateway.h"

#include <QDir>

#include <sys/resource.h>

using namespace bw;
using namespace bw::test;

namespace {

/// A shell command in which "$0" is the command line. Gives its exit code and all that it said.
std::pair<int, QString> shell(const QString& command)
{
    QProcess process;
    process.setProcessChannelMode(QProcess::MergedChannels);
    process.start("sh", {"-c", command, QCoreApplication::applicationDirPath() + "/breakwater-cli"});
    process.waitForFinished(120'000);
    return {process.exitStatus() == QProcess::NormalExit ? process.exitCode() : -1, process.readAll()};
}

QString traceOf(const QByteArrayList& times)
{
    return "load.trace='" +
           fileWith("trace.csv", "TIMESTAMP,ContextTokens,GeneratedTokens\n" + times.join(",1,1\n") + ",1,1\n") +
           "'";
}

} // namespace

/// Runs end, memory has a bound, and a failure is said at once and shows in the exit code.
class EndingsTest : public QObject {
    Q_OBJECT

private slots:
    void aLoadThatPilesUpIsStopped()
    {
        const SnapshotPtr run = simulateLoad(Plan::simulated(scenarioOf("load.rate=1000000")));
        QCOMPARE(run->info.stopReason, StopReason::Overrun);
        QCOMPARE(run->totals.arrivals, 250'000);
        QCOMPARE(exitCodeOf(*run), ExitCode::CouldNot);
    }

    void aLoadOfYearsIsRefused()
    {
        const auto refusalOf = [](const QString& toml) {
            return failureOf([&] { Plan::simulated(scenarioOf(toml)); });
        };
        QVERIFY_HAS(refusalOf("load={rate=0.000001, requests=1000}"), "limit of a year");
        QVERIFY_HAS(refusalOf("load={users=1, think='100h', requests=1000}"), "limit of a year");
        QVERIFY_HAS(refusalOf(traceOf({"1970-01-01 00:00:00", "2025-01-01 00:00:00"})), "in 1970");
    }

    void aSimulationWithAnAlertAndNoTimeoutsEnds()
    {
        const Ran ran = simulated(
            "load.requests=3\nalert=[{on='success_rate', limit=0.9}]\nmock.incident=[{fault='hang', count=1}]\n"
            "policy={preset='none', deadline=false, timeout={connect=false, first_token=false, idle=false, "
            "attempt=false}}");
        QCOMPARE(ran.records.count(Outcome::Ok), 2);
        QCOMPARE(ran.records.count(Outcome::Cut), 1);
    }

    void aLongSilenceTakesNoRows()
    {
        const Ran ran = simulated(traceOf({"2025-01-01 00:00:00", "2025-12-01 00:00:00"}));
        exportRun(ran.file, scratch("sparse"));
        const QList<CsvRow> rows = readCsv(scratch("sparse/timeline.csv"));
        QCOMPARE(sumOf(rows, "ok"), 2);
        QVERIFY(rows.size() < 70);
        QCOMPARE(rows.last()["second"].toLongLong(), 334 * 86'400);
    }

    void aLockedRunFileIsSaidAtOnceAndNothingIsLost()
    {
        const ScriptedServer provider(answering(goodStream()));
        const QString data = scratch("hiccup");
        GatewayProcess gateway(fileWith("hiccup.toml", at(provider).toUtf8()), data);
        const QString file = QDir(data + "/runs").entryInfoList({"*.sqlite"}).first().filePath();
        {
            Database run(file, Database::Mode::Existing);
            const Transaction lock(run);
            Served::answerOn(gateway.call(kAsk));
            QTRY_VERIFY_WITH_TIMEOUT(gateway.said().contains("cannot be stored just now"), 20'000);
        }
        QTRY_VERIFY(gateway.said().contains("being stored again"));
        Served::answerOn(gateway.call(kAsk));
        QCOMPARE(gateway.stop(), 0);
        QCOMPARE(RunReader(file).snapshot()->totals.outcomes[Outcome::Ok], 2);
    }

    void aGatewayJudgesItsThresholds()
    {
        const ScriptedServer provider(answering(httpAnswer(400, "no")));
        GatewayProcess gateway(fileWith("gate.toml", (at(provider) + "thresholds.success_rate='>= 0.5'").toUtf8()),
                               scratch("gate"));
        Served::answerOn(gateway.call(kAsk));
        QCOMPARE(gateway.stop(), 99);
    }

    void outputThatCannotBeWrittenIsAFailure() { QCOMPARE(shell("\"$0\" keys > /dev/full").first, 1); }

    void runningOutOfMemoryIsAnErrorAndNoCrash()
    {
#ifdef __SANITIZE_ADDRESS__
        QSKIP("AddressSanitizer cannot run under a limit on address space");
#endif
        const auto [code, said] = shell("ulimit -v 400000; exec \"$0\" run --simulate --rate 1000000");
        QVERIFY_HAS(said, "out of memory");
        QCOMPARE(code, 1);
    }

    void escapesInAFileDoNotReachTheTerminal()
    {
        const QString said =
            shell("\"$0\" run --simulate " + fileWith("escape.toml", "name=\"a\\u001b[2Jb\"\nload.requests=1"))
                .second;
        QVERIFY_HAS(said, "a�[2Jb");
    }

    void aPipeOfPromptsIsRefusedRatherThanReadInPart()
    {
        const auto [code, said] = shell("echo hi | \"$0\" run --simulate --set prompt.file=/dev/stdin");
        QVERIFY_HAS(said, "is a pipe");
        QCOMPARE(code, 2);
    }

    void shardsThatRanOneAfterAnotherAreNotMerged()
    {
        const QString file = fileWith("shards.toml", "load={rate=20, duration='1200ms'}\nprompt.output_tokens=1");
        const auto [code, said] =
            shell(QString("for k in 1 2; do \"$0\" run %1 --shard $k/2 --out %2$k; done; \"$0\" merge %2[12]")
                      .arg(file, scratch("shard")));
        QVERIFY_HAS(said, "--start-at");
        QCOMPARE(code, 2);
    }

    void simulationsGiveWayToALiveRun()
    {
        int niceness = 0;
        simulateLoad(Plan::simulated(scenarioOf("load.rate=100")), {.progress = [&](double) {
                         niceness = getpriority(PRIO_PROCESS, 0);
                         return true;
                     }});
        QCOMPARE(niceness, 19);
        inParallel(1, [&](std::size_t) { niceness = -getpriority(PRIO_PROCESS, 0); });
        QCOMPARE(niceness, -19);
    }
};

BREAKWATER_TEST_MAIN(QCoreApplication, EndingsTest)
#include "tst_endings.moc"
