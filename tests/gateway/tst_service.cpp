#include "core/gateway/reload_check.h"
#include "core/gateway/service.h"
#include "core/report/period.h"
#include "core/store/database.h"
#include "core/store/run_reader.h"
#include "tests/support/gateway_process.h"
#include "tests/support/served_gateway.h"
#include "tests/support/support.h"

#include <QDir>

#include <fcntl.h>
#include <sys/resource.h>
#include <sys/stat.h>
#include <unistd.h>

#include <csignal>

using namespace bw;
using namespace bw::test;

namespace {

QByteArray scenarioFor(const QByteArray& name, const QByteArray& label, const QByteArray& ttft = "20ms")
{
    return "name='" + name + "'\ngateway.port=0\nmodel=[{name='a', label='" + label + "'}]\nmock={ttft='" + ttft +
           "', spread=0, token_gap='0s'}";
}

Plan planOf(const QByteArray& toml)
{
    return Plan::live(forGateway(scenarioOf(toml)));
}

/// Asks again and again on one connection, and never reconnects.
class Caller {
public:
    explicit Caller(quint16 port)
    {
        QObject::connect(&socket, &QTcpSocket::readyRead, [this] {
            m_answer += socket.readAll();
            if (!m_answer.endsWith("data: [DONE]\n\n\r\n0\r\n\r\n"))
                return;
            ++answered;
            last = std::exchange(m_answer, {});
            if (!last.contains("Connection: close"))
                ask();
        });
        socket.connectToHost(QHostAddress::LocalHost, port);
        ask();
    }

    QTcpSocket socket;
    QByteArray last;
    int asked = 0;
    int answered = 0;

private:
    void ask()
    {
        ++asked;
        socket.write("POST /v1/chat/completions HTTP/1.1\r\nHost: localhost\r\nContent-Length: " +
                     QByteArray::number(kAsk.size()) + "\r\n\r\n" + kAsk);
    }

    QByteArray m_answer;
};

} // namespace

class ServiceTest : public QObject {
    Q_OBJECT

private slots:
    void reloadsANewDayAndADrainLoseNoRequest()
    {
        QDate today = QDate::currentDate();
        SnapshotPtr last;
        QStringList files;
        bool hasEnded = false;
        const auto note = [&](const SnapshotPtr& snapshot, const Storage& storage) {
            last = snapshot;
            if (snapshot->info.stopReason)
                files << storage.file;
        };
        GatewayService service(
            planOf(scenarioFor("weeks", "v0")),
            {note, [](const QString& /*line*/) {}, [&] { hasEnded = true; }, [&] { return today; }});
        QTRY_VERIFY(last);
        std::deque<Caller> callers;
        const auto allHave = [&](const QByteArray& text) {
            return std::ranges::all_of(callers, [&](const Caller& caller) { return caller.last.contains(text); });
        };
        for (const QByteArray label : {"v1", "v2", "v3"}) {
            for (int more = 0; more < 10; ++more)
                callers.emplace_back(QUrl(last->info.address).port());
            service.reload(planOf(scenarioFor("weeks", label)));
            QTRY_VERIFY_WITH_TIMEOUT(allHave("x-breakwater-model: " + label), 30'000);
        }
        today = today.addDays(1);
        QTRY_COMPARE_WITH_TIMEOUT(files.size(), 4, 30'000);
        service.drain();
        QTRY_VERIFY_WITH_TIMEOUT(hasEnded && allHave("Connection: close"), 30'000);
        int asked = 0;
        for (const Caller& caller : callers) {
            QCOMPARE(caller.answered, caller.asked);
            asked += caller.asked;
        }

        const QStringList runs = runsLike(files.first(), History());
        QCOMPARE(runs.size(), 5);
        const QDateTime middle = RunReader(runs[2]).info().startedAt.addMSecs(10);
        const auto okIn = [&](const Period& period, const char* name) {
            joinRuns(runs, period, scratch(name));
            return RunReader(scratch(name)).snapshot()->totals.outcomes[Outcome::Ok];
        };
        QCOMPARE(okIn({}, "all.sqlite"), asked);
        QCOMPARE(RunReader(scratch("all.sqlite")).scenario()->labels(), QStringList({"v3", "v2", "v1", "v0"}));
        QCOMPARE(okIn({{}, middle}, "before.sqlite") + okIn({middle, {}}, "after.sqlite"), asked);
        QVERIFY_HAS(failureOf([&] { okIn({middle.addDays(1), {}}, "none.sqlite"); }), "No run named \"weeks\"");

        const QString corruptId = History::newId();
        fileWith("data/runs/" + corruptId + ".sqlite", "not a database");
        QVERIFY_HAS(failureOf([&] { runsLike(files.first(), History()); }), corruptId);
        QCOMPARE(runsLike(files.first(), History(), {{}, middle.addSecs(-60)}), runs);
        QCOMPARE(runsLike(files.first(), History(), {middle.addDays(1), {}}), runs);
    }

    void anAlertFiresOnceAndResolvesAcrossAReload()
    {
        const QString toml = "gateway.port=0\nmodel=[{name='a'}]\npolicy.preset='none'\n"
                             "alert=[{on='success_rate', limit=0.9, min_requests=1, "
                             "resolve_after='0s'}]\nmock.ttft='0s'\nmock.token_gap='0s'\n";
        const auto planWith = [&](const char* errorRate) {
            return Plan::live(forGateway(scenarioOf(toml + "mock.error_rate=" + errorRate)));
        };
        GatewayService service(planWith("1"), {[](auto&&...) {}, [](auto&&...) {}, [] {}});
        const auto has = [&](EventKind kind) {
            return std::ranges::contains(service.newest()->events, kind, &EventRecord::kind);
        };
        QTRY_VERIFY(service.newest());
        const quint16 port = QUrl(service.newest()->info.address).port();
        Caller failing(port);
        QTRY_VERIFY_WITH_TIMEOUT(has(EventKind::Alert), 20'000);
        service.reload(planWith("0"));
        QTRY_VERIFY(service.newest()->info.id == service.storage().id);
        Caller answered(port);
        QTRY_VERIFY_WITH_TIMEOUT(has(EventKind::AlertResolved), 20'000);
        QVERIFY(!has(EventKind::Alert));
    }

    void aReloadRemovesNoProtectionByOmission()
    {
        const auto findError = [](const char* current, const char* next) {
            return failureOf([&] { checkReload(scenarioOf(current), scenarioOf(next)); });
        };
        const char* real = "model=[{name='m', url='a.example'}]";
        QVERIFY_HAS(findError(real, ""), "has no provider or URL");
        QCOMPARE(findError(real, "endpoint.url='mock'"), "");
        QVERIFY_HAS(findError("gateway.token_env='A'", ""), "last access token");
        QVERIFY_HAS(findError("gateway.tokens={a='A'}", ""), "last access token");
        QCOMPARE(findError("gateway.token_env='A'", "gateway.tokens={b='B'}"), "");
        QVERIFY_HAS(findError("load.max_spend=5", ""), "spend cap");
        QCOMPARE(findError("load.max_spend=5", "load.max_spend=false"), "");
        QCOMPARE(findError("", ""), "");
    }

    void recordsThatAReloadLosesAreReported()
    {
        const QString dataDirectory = scratch("lost");
        GatewayProcess gateway(fileWith("lost.toml", scenarioFor("lost", "a")), dataDirectory);
        Database run(QDir(dataDirectory + "/runs").entryInfoList({"*.sqlite"}).first().filePath(),
                     Database::Mode::Existing);
        run.execute("DROP TABLE requests");
        Served::answerOn(gateway.call(kAsk));
        kill(static_cast<pid_t>(gateway.process.processId()), SIGHUP);
        QTRY_VERIFY_WITH_TIMEOUT(gateway.said().contains("run_incomplete"), 60'000);
        QVERIFY(!gateway.said().contains("run_stored"));
        QCOMPARE(gateway.stop(), 1);
    }

    void aReloadWithoutDescriptorsKeepsTheGatewayRunning()
    {
        GatewayProcess gateway(fileWith("descriptors.toml", scenarioFor("descriptors", "a")),
                               scratch("descriptors"));
        const auto processId = static_cast<pid_t>(gateway.process.processId());
        const auto openCount =
            static_cast<rlim_t>(QDir(QString("/proc/%1/fd").arg(processId))
                                    .entryList(QDir::AllEntries | QDir::System | QDir::NoDotAndDotDot)
                                    .size());
        const rlimit limit{openCount + 4, openCount + 4};
        QCOMPARE(prlimit(processId, RLIMIT_NOFILE, &limit, nullptr), 0);
        kill(processId, SIGHUP);
        QTRY_VERIFY_WITH_TIMEOUT(gateway.said().contains("Too few file descriptors"), 30'000);
        QCOMPARE(gateway.process.state(), QProcess::Running);
    }

    void aLogReaderCannotStopTheGateway_data()
    {
        QTest::addColumn<bool>("readerExits");
        QTest::newRow("the reader exits") << true;
        QTest::newRow("the reader stalls") << false;
    }

    void aLogReaderCannotStopTheGateway()
    {
        QFETCH(const bool, readerExits);
        const QString pipePath = scratch(QTest::currentDataTag());
        QCOMPARE(mkfifo(qPrintable(pipePath), 0600), 0);
        QFile reader;
        QVERIFY(reader.open(open(qPrintable(pipePath), O_RDONLY | O_NONBLOCK | O_CLOEXEC), QIODevice::ReadOnly,
                            QFile::AutoCloseHandle));
        QVERIFY(fcntl(reader.handle(), F_SETPIPE_SZ, 4096) > 0);
        const quint16 port = findFreePort();
        QProcess gateway;
        gateway.setStandardOutputFile(pipePath);
        gateway.setChildProcessModifier([] { std::signal(SIGPIPE, SIG_DFL); });
        gateway.start(QCoreApplication::applicationDirPath() + "/breakwater-cli",
                      {"serve", "--port", QString::number(port)});
        QTRY_VERIFY_WITH_TIMEOUT(!reader.peek(1).isEmpty(), 30'000);
        if (readerExits)
            reader.close();
        // Each refusal logs a line of over 200 bytes.
        for (int index = 0; index < 100; ++index) {
            auto caller = std::make_unique<QTcpSocket>();
            caller->connectToHost(QHostAddress::LocalHost, port);
            caller->write("GET /unknown HTTP/1.1\r\nHost: localhost\r\nConnection: close\r\n\r\n");
            QVERIFY_HAS(Served::answerOn(caller), "HTTP/1.1 404");
        }
        gateway.terminate();
        QVERIFY(gateway.waitForFinished(60'000));
        QCOMPARE(gateway.exitStatus(), QProcess::NormalExit);
        QCOMPARE(gateway.exitCode(), 1);
        QVERIFY_HAS(gateway.readAllStandardError(), "The output could not be written.");
    }

    void signalsReloadAndDrain()
    {
        const QString file = fileWith("service.toml", scenarioFor("signals", "old", "1s") + "\n");
        GatewayProcess gateway(file, scratch("signals"));
        const auto reloadWith = [&](const QByteArray& toml) {
            fileWith("service.toml", toml);
            kill(static_cast<pid_t>(gateway.process.processId()), SIGHUP);
        };
        reloadWith("nmae='x'");
        QTRY_VERIFY(gateway.said().contains("reload_failed"));
        QVERIFY_HAS(gateway.said(), "nmae");
        QVERIFY_HAS(Served::answerOn(gateway.call(kAsk)), "x-breakwater-model: old");

        reloadWith("gateway.port=0\nmodel=[{name='a', label='new'}]\nmock={ttft='1s', spread=0, "
                   "incident=[{fault=500, count=1}]}");
        QTRY_VERIFY(gateway.said().contains("new (openai, responses, anthropic, completions, embeddings): new"));
        const auto underWay = gateway.call(kAsk);
        QTRY_VERIFY(
            gateway.said().contains("attempt_failed request=1 attempt=1 model=\"new\" status=500 error=server"));
        gateway.process.terminate();
        QVERIFY_HAS(Served::answerOn(underWay), "data: [DONE]");
        QTRY_COMPARE(gateway.process.state(), QProcess::NotRunning);
        QCOMPARE(gateway.process.exitCode(), 0);
    }
};

BREAKWATER_TEST_MAIN(QCoreApplication, ServiceTest)
#include "tst_service.moc"
