#include "core/report/request_story.h"
#include "core/store/history.h"
#include "core/store/run_reader.h"
#include "tests/support/scripted_server.h"
#include "tests/support/support.h"

#include <QJsonDocument>
#include <QProcess>

#include <csignal>

using namespace bw;
using namespace bw::test;

namespace {

const QString kQuick = " --set mock.ttft=1ms --set mock.token_gap=0s";

class Cli : public QProcess {
public:
    /// `limits` are arguments of the shell's ulimit.
    explicit Cli(const QString& arguments, const QString& limits = {})
    {
        const QString binary = QCoreApplication::applicationDirPath() + "/breakwater-cli";
        setWorkingDirectory(scratch());
        start("sh",
              QStringList{"-c", (limits.isEmpty() ? "" : "trap '' XFSZ; ulimit " + limits + "; ") + "exec \"$@\"",
                          "sh", binary} +
                  splitCommand(arguments));
        waitForStarted();
    }

    int result()
    {
        std::ignore = QTest::qWaitFor([this] { return state() == NotRunning; }, 120'000);
        out = readAllStandardOutput();
        err = readAllStandardError();
        return exitStatus() == NormalExit ? exitCode() : -1;
    }
    void send(int signal) const { ::kill(static_cast<pid_t>(processId()), signal); }

    QString out;
    QString err;
};

bool newestRunHasRequests()
{
    const auto runs = History().list();
    return !runs.empty() && !runs.front().info.stopReason && runs.front().requests > 0;
}

} // namespace

class CliTest : public QObject {
    Q_OBJECT

private slots:
    void aRunIsCalibratedIntoAScenarioAndTuned()
    {
        fileWith("own.toml", "# Mine.\r\n[load]\r\nrate = 20\r\nduration = '1s'\r\n");
        QCOMPARE(Cli("run own.toml --out measured" + kQuick).result(), 0);
        Cli calibrate("calibrate measured --into own.toml");
        QCOMPARE(calibrate.result(), 0);
        QVERIFY_HAS(calibrate.out, "# Mine.\n");
        QVERIFY(scenarioOf(calibrate.out).models[0].mock.isMeasured());
        fileWith("fitted.toml", calibrate.out.toUtf8());
        QCOMPARE(Cli("tune fitted.toml --for openai --out choices --monthly-requests 5000").result(), 0);
        QVERIFY_HAS(readFile(scratch("choices/decision.html")), "5,000 requests a month");
        QVERIFY_HAS(readFile(scratch("choices/tuned-fastest.py")), "openai.OpenAI(");
    }

    void scriptsGetJsonAndAGateThatCompares()
    {
        const auto json = [](const QString& arguments, int code = 0) {
            Cli cli(arguments + " --json");
            return cli.result() == code ? QJsonDocument::fromJson(cli.out.toUtf8()) : QJsonDocument();
        };
        fileWith("gate.toml", "prompt.output_tokens=1\n[thresholds]\n'latency_ms.p50' = '<= +10%'\n");
        QCOMPARE(json("run gate.toml --simulate --baseline none --out before")["success_rate"], 1);
        QCOMPARE(json("run gate.toml --simulate --baseline before --set mock.ttft=1s", 99)["thresholds"][0]["held"],
                 false);
        QCOMPARE(json("sweep gate.toml --simulate --users 1,2")["steps"][1]["users"], 2);
        QCOMPARE(json("compare gate.toml --simulate")["entries"][1]["name"], "none");
        QCOMPARE(json("doctor gate.toml")[0]["passed"], true);
        QCOMPARE(json("history")[0]["kind"], "load");

        Cli wrong("run gate.toml --set prompt.stream=7");
        QCOMPARE(wrong.result(), 2);
        QCOMPARE(wrong.err, "--set prompt.stream: Expected true or false, without quotes.\n");
    }

    void exitCodes_data()
    {
        QTest::addColumn<QString>("arguments");
        QTest::addColumn<int>("code");
        QTest::addColumn<QString>("says");
        const auto row = [](const QString& arguments, int code, const char* says) {
            QTest::newRow(qPrintable(arguments)) << arguments << code << says;
        };
        row("run --simulate", 0, "Fallback models gave");
        row("run ci-gate --simulate --set mock.error_rate=0.2", 99, "Threshold failed: success_rate");
        row("run ci-gate --simulate --set thresholds.latency_ms.p50=<=+10%", 2, "--baseline");
        row("run ci-gate --simulate --shard 1/4 --set thresholds.ok_per_s=>=4", 0, "Merge them");
        row("run --simulate --set load.max_spend=0.01", 3, "spend cap");
        row("run --url 127.0.0.1:1 --model m --requests 1 --set policy.preset=none", 1,
            "m answered nothing. Nothing accepted the connection");
        row("run --url 127.0.0.1:1", 2, "--model: Name the model");
        row("run --simulate --set model.1.name=gpt-4o", 0, "gpt-4o");
        row("run missing.toml", 2, "Cannot read missing.toml");
        row("run --rat 1", 2, "not expected");
        row("run --shard 3/2", 2, "K from 1 to N");
        row("compare retry-storm --simulate --policies current,nope", 2, "not a preset or a variant");
        row("compare slow-tail --simulate --seeds 3", 0, "hedged");
        row("export no-such-run", 2, "does not name one stored run");
        row("doctor", 0, "Completion");
        row("watch --duration 1s --url mock" + kQuick, 0, "costs at most");
        row("serve --port 0 --duration 1s", 0, "The gateway is at http://127.0.0.1:");
    }
    void exitCodes()
    {
        QFETCH(QString, arguments);
        QFETCH(QString, says);
        Cli cli(arguments);
        QTEST(cli.result(), "code");
        QVERIFY_HAS(cli.out + cli.err, says);
    }

    void nothingIsSentBeforeTheTimeToStart()
    {
        QDateTime firstSent;
        const ScriptedServer server([&](QTcpSocket& socket, const ScriptedServer::Received&) {
            firstSent = QDateTime::currentDateTimeUtc();
            socket.write(goodStream());
        });
        const QString run = "run --model m --requests 1 --rate 1000 --url " + server.url() + " --start-at ";
        const QDateTime start = QDateTime::currentDateTimeUtc().addSecs(3);
        QCOMPARE(Cli(run + start.toString(Qt::ISODateWithMs)).result(), 0);
        QCOMPARE_GE(firstSent, start);
        for (const char* unusable : {"1700000000", "noon"})
            QCOMPARE(Cli(run + unusable).result(), 2);
        QCOMPARE(server.received.size(), 1);
    }

    void aLoadTestServesItsMetrics()
    {
        QString said;
        Cli cli("run --duration 60s --metrics-port 0");
        connect(&cli, &QProcess::readyReadStandardError, [&] { said += cli.readAllStandardError(); });
        QTRY_VERIFY_WITH_TIMEOUT(said.contains("/metrics"), 60'000);
        QTcpSocket scraper;
        scraper.connectToHost(QHostAddress::LocalHost, QUrl(said.section("Metrics are at ", 1).trimmed()).port());
        scraper.write("GET /metrics HTTP/1.0\r\n\r\n");
        QTRY_COMPARE(scraper.state(), QAbstractSocket::UnconnectedState);
        QVERIFY_HAS(scraper.readAll(), "# TYPE breakwater_requests_total counter");
        cli.send(SIGINT);
        QCOMPARE(cli.result(), 130);
    }

    void aUrlAloneKeepsNothingOfTheDemo()
    {
        const ScriptedServer server(answering(goodStream()));
        QCOMPARE(Cli("run --model m --rate 100 --url " + server.url()).result(), 0);
        QCOMPARE(server.received.size(), 20);
        QVERIFY(server.received.first().header("authorization").isEmpty());
    }

    void aSimulationSendsAndStoresNothing()
    {
        const ScriptedServer server({});
        const std::size_t stored = History().list().size();
        QCOMPARE(Cli("run --simulate --model m --url " + server.url()).result(), 0);
        QCOMPARE(server.connections, 0);
        QCOMPARE(History().list().size(), stored);
    }

    void anUnwritableFolderLosesNoRun()
    {
        Cli cli("run --url mock --requests 5 --rate 100 --out " + fileWith("a-file", "") + "/reports" + kQuick);
        QCOMPARE(cli.result(), 1);
        QVERIFY_HAS(cli.err, "Cannot make the folder");
        QCOMPARE(Cli("export last --out rescued").result(), 0);
        QCOMPARE(readCsv(scratch("rescued/requests.csv")).size(), 5);
    }

    void anInterruptedRunIsStillReported()
    {
        Cli cli("run --url mock --rate 50 --duration 1m --out stopped --set prompt.output_tokens=20");
        QTRY_VERIFY_WITH_TIMEOUT(newestRunHasRequests(), 30'000);
        cli.send(SIGINT);
        QCOMPARE(cli.result(), 130);
        const QJsonValue summary = readJson(scratch("stopped/summary.json"));
        QCOMPARE(summary["stop_reason"], "interrupted");
        QCOMPARE_GT(summary["requests"]["cut"].toInt(), 0);
        QCOMPARE(summary["success_rate"], 1);
    }

    void aStalledClientSaysSo()
    {
        Cli cli("run --url mock --rate 50 --duration 3s --set \"thresholds.success_rate=> 0\"" + kQuick);
        QTRY_VERIFY_WITH_TIMEOUT(newestRunHasRequests(), 30'000);
        cli.send(SIGSTOP);
        QTest::qWait(600);
        cli.send(SIGCONT);
        QCOMPARE(cli.result(), 99);
        QVERIFY_HAS(cli.out, "The client stalled");
    }

    void runningOutOfDescriptorsIsNotTheServersFault()
    {
        const ScriptedServer server([](QTcpSocket& socket, const auto&) {
            QTimer::singleShot(500ms, &socket, [&socket] { socket.write(goodStream()); });
        });
        for (const char* transport : {"auto", "qt"}) {
            Cli cli("run --model m --rate 1000 --requests 300 --out starved --set endpoint.transport=" +
                        QString(transport) + " --url " + server.url(),
                    "-n 128");
            QCOMPARE(cli.result(), 0);
            const QJsonValue summary = readJson(scratch("starved/summary.json"));
            QCOMPARE(summary["client"]["kept_up"], false);
            QCOMPARE_GT(summary["errors"]["client_limit"].toInt(), 0);
            QCOMPARE(summary["errors"]["connect"], 0);
            QCOMPARE(summary["models"]["m"]["breaker_opens"], 0);
        }
    }

    void aFullDiskIsToldAndHarmsNoOtherRun()
    {
        Cli cli("run --url mock --users 8 --requests 8000 --set prompt.stream=false" + kQuick, "-f 600");
        QCOMPARE(cli.result(), 1);
        QVERIFY_HAS(cli.out, "100% of 8,000 requests");
        QVERIFY_HAS(cli.out, "the disk is full");
        for (const StoredRun& run : History().list())
            QCOMPARE(failureOf([&] { RunReader(run.path).snapshot(); }), "");
    }

    void killedAtAnyMomentTheStoreOpensWhole()
    {
        Random luck(1, Purpose::Fault, 0);
        for (int round = 0; round < 10; ++round) {
            const QString arguments =
                "run --url mock --rate 200 --duration 1m --set mock.error_rate=0.2 --set name=killed" + kQuick;
            std::array<Cli, 2> together{Cli(arguments), Cli(arguments)};
            for (Cli& cli : together) {
                QTest::qWait(static_cast<int>(luck() % 900));
                cli.kill();
                cli.result();
            }
        }
        std::int64_t requests = 0;
        for (const StoredRun& run : History().list()) {
            QCOMPARE(run.problem, "");
            if (run.info.name != "killed")
                continue;
            Records records;
            const SnapshotPtr opened = RunReader(run.path).replay({.sink = &records});
            QVERIFY(opened->info.stopReason == StopReason::Interrupted);
            int attempts = 0;
            for (const RequestRecord& request : records.requests)
                attempts += request.attempts;
            QCOMPARE(attempts, opened->totals.attempts());
            requests += opened->totals.requests();
        }
        QVERIFY(requests > 0);
    }

    void aKilledRunKeepsWhatWasInFlight()
    {
        Cli cli("run --url mock --rate 20 --duration 1m --set load.arrivals=constant --set mock.incident.at=1s "
                "--set mock.incident.fault=hang" +
                kQuick);
        QTRY_VERIFY_WITH_TIMEOUT(newestRunHasRequests() && History().list().front().info.elapsed > 4s, 30'000);
        cli.kill();
        cli.result();
        RunReader run(History().find("last"));
        const SnapshotPtr opened = run.snapshot();
        const Totals& totals = opened->totals;
        QVERIFY_NEAR(totals.requests(), 20 * (toSeconds(opened->info.elapsed) - 1), 3);
        QCOMPARE(totals.attempts(), totals.requests());
        QVERIFY_NEAR(totals.bill.wasted.known, totals.outcomes[Outcome::Cut] * 200 * 2e-6, 1e-3);
        const auto cut = run.findRequests({.outcome = Outcome::Cut});
        QCOMPARE(std::ssize(cut), totals.outcomes[Outcome::Cut]);
        QVERIFY_HAS(RequestStory::read(run, *run.request(cut.front())).text(*run.scenario()),
                    "with this attempt in flight");
    }

    void onAFullDiskTheSummaryIsWholeAndEarlierRunsOpen()
    {
        // A limit on the size of files stands in for the disk.
        const auto limited = [](int blocks, const QString& arguments) {
            QProcess shell;
            shell.setWorkingDirectory(scratch(""));
            shell.start("sh",
                        {"-c", QString("trap '' XFSZ; ulimit -f %1; exec \"$0\" %2").arg(blocks).arg(arguments),
                         QCoreApplication::applicationDirPath() + "/breakwater-cli"});
            shell.waitForFinished(60'000);
            return std::pair(shell.exitCode(), QString(shell.readAllStandardOutput()));
        };
        QCOMPARE(Cli("run --url mock --requests 5 --rate 100 --set name=earlier" + kQuick).result(), 0);
        const QStringList earlier = limited(0, "history").second.split('\n').filter("earlier");
        QCOMPARE(earlier.size(), 1);
        QVERIFY(earlier.first().contains("completed"));

        QCOMPARE(limited(600, "run --url mock --requests 160 --rate 40 --out full" + kQuick).first, 1);
        const QJsonValue summary = readJson(scratch("full/summary.json"));
        QCOMPARE(summary["requests"]["total"].toInt(), 160);
        QVERIFY_HAS(summary["store_problem"].toString(), "the disk is full");
        QVERIFY_HAS(readFile(scratch("full/report.html")), "Not all of it could be stored");
    }

    void theMockServesAnyClientUntilASignal()
    {
        Cli mock("mock --port 0" + kQuick);
        QVERIFY(mock.waitForReadyRead());
        const QString url = QString(mock.readLine()).section(' ', -1).trimmed();
        QCOMPARE(Cli("run --model anything --rate 100 --url " + url).result(), 0);
        mock.terminate();
        QCOMPARE(mock.result(), 0);
    }
};

BREAKWATER_TEST_MAIN(QCoreApplication, CliTest)
#include "tst_cli.moc"
