#include "core/load/load_test.h"
#include "core/report/findings.h"
#include "tests/support/scripted_server.h"
#include "tests/support/support.h"

using namespace bw;
using namespace bw::test;

namespace {

using Received = ScriptedServer::Received;

const QString kOnce = "load.requests=1\npolicy.preset='none'\n";

/// A live run of one model, on the transport under test.
Ran against(const QString& url, const QString& toml, const QString& key = {})
{
    QFETCH_GLOBAL(QString, transport);
    return live(QString("endpoint.url='%1'\nendpoint.transport='%2'\nmodel=[{name='m', price={input=1, "
                        "output=1}}]\nload.arrivals='constant'\n")
                        .arg(url, transport) +
                    toml,
                {key, {}});
}

void writeInPieces(QTcpSocket& socket, const QByteArray& bytes, Random random)
{
    const auto size = static_cast<qsizetype>(1 + random() % 90);
    socket.write(bytes.left(size));
    if (size < bytes.size())
        QTimer::singleShot(1ms, &socket,
                           [&socket, rest = bytes.mid(size), random] { writeInPieces(socket, rest, random); });
}

QString resultOf(const AttemptRecord& attempt)
{
    if (attempt.error != ErrorClass::None)
        return textOf(attempt.error);
    return attempt.usage == UsageSource::Reported
               ? QString("%1/%2/%3").arg(attempt.tokens.input).arg(attempt.tokens.cached).arg(attempt.tokens.output)
               : "no usage";
}

} // namespace

class WireTest : public QObject {
    Q_OBJECT

private slots:
    void initTestCase_data()
    {
        QTest::addColumn<QString>("transport");
        QTest::newRow("auto") << "auto";
        QTest::newRow("qt") << "qt";
    }

    void everyEndingIsClassified_data()
    {
        QTest::addColumn<QByteArray>("bytes");
        QTest::addColumn<bool>("closes");
        QTest::addColumn<QString>("result");
        const auto row = [](const char* name, const QByteArray& bytes, bool closes, const char* result) {
            QTest::newRow(name) << bytes << closes << result;
        };
        row("a stream", goodStream(), false, "10/0/2");
        row("a complete answer", goodAnswer(), false, "10/0/2");
        row("100 Continue first", "HTTP/1.1 100 Continue\r\n\r\n" + goodAnswer(), false, "10/0/2");
        row("ended by the close", "HTTP/1.0 200 OK\r\n\r\n" + textEvent("Hi") + closingEvents(), true, "10/0/2");
        row("held open after its end marker", streamHead() + chunk(textEvent("Hi") + closingEvents()), false,
            "10/0/2");
        row("closed at once", {}, true, "disconnected");
        row("a cut body", goodAnswer().chopped(9), true, "disconnected");
        row("a cut stream", streamHead() + chunk(textEvent("Hi")), true, "disconnected");
        row("silence", {}, false, "timeout_first_token");
        row("only comments", streamHead() + chunk(": keep-alive\n\n"), false, "timeout_first_token");
        row("silence in a stream", streamHead() + chunk(textEvent("Hi")), false, "timeout_idle");
        row("not HTTP", "SSH-2.0-OpenSSH\r\n\r\n", true, "bad_response");
        row("an HTML 502", httpAnswer(502, "<html>"), false, "server");
        row("a 401 with a challenge", httpAnswer(401, "{}", "WWW-Authenticate: Basic realm=\"x\"\r\n"), false,
            "auth");
        row("a redirect", httpAnswer(307, {}, "Location: /v1/elsewhere\r\n"), false, "redirect");
        row("an empty answer", streamHead() + chunk(closingEvents()) + chunk({}), false, "empty_answer");
        row("too large", httpAnswer(200, '{' + QByteArray(65 << 20, ' ')), false, "bad_response");
    }
    void everyEndingIsClassified()
    {
        QFETCH(QByteArray, bytes);
        QFETCH(bool, closes);
        QFETCH(QString, result);
        QFETCH_GLOBAL(QString, transport);
        if (transport == "qt" && bytes.startsWith("SSH"))
            result = "disconnected"; // Qt's stack reports a broken status line as it does a closed connection
        ScriptedServer server(answering(bytes, closes));
        const Ran ran =
            against(server.url(), kOnce + (result == "timeout_idle"          ? "policy.timeout.idle='200ms'"
                                           : result == "timeout_first_token" ? "policy.timeout.first_token='700ms'"
                                                                             : ""));
        QCOMPARE(resultOf(ran.records.attempts.at(0)), result);
        QCOMPARE(server.received.size(), 1);
    }

    void noRedirectIsFollowed()
    {
        const ScriptedServer elsewhere(answering(goodStream()));
        for (const int status : {301, 302, 303, 307, 308}) {
            const ScriptedServer server(
                answering(httpAnswer(status, {}, "Location: " + elsewhere.url().toUtf8() + "\r\n")));
            const Ran ran = against(server.url(), kOnce, "provider-key");
            QCOMPARE(elsewhere.connections, 0);
            QCOMPARE(resultOf(ran.records.attempts.at(0)), "redirect");
        }
    }

    void aFinishedStreamLeftOpenIsTimedAtItsLastEvent()
    {
        const ScriptedServer server(
            answering(streamHead() + chunk(textEvent("Hi") + closingEvents().replace("data: [DONE]\n\n", ""))));
        const RequestRecord request = against(server.url(), kOnce).records.requests.at(0);
        QCOMPARE(request.outcome, Outcome::Ok);
        QCOMPARE_LT(request.latency - *request.ttft, 500ms);
    }

    void whatNeverConnectedCostsNothing()
    {
        QString url;
        {
            const ScriptedServer gone({});
            url = gone.url();
        }
        const AttemptRecord refused = against(url, kOnce).records.attempts.at(0);
        QCOMPARE(refused.error, ErrorClass::Connect);
        QCOMPARE(refused.cost, 0);
        const ScriptedServer mute({});
        const AttemptRecord stalled =
            against(mute.url().replace("http", "https"), kOnce + "policy.timeout.connect='200ms'")
                .records.attempts.at(0);
        QCOMPARE(stalled.error, ErrorClass::TimeoutConnect);
        QCOMPARE(stalled.cost, 0);
    }

    void theServerSeesExactlyTheAttemptsEvenWhenItDropsConnections()
    {
        Random luck(1, Purpose::Fault, 0);
        ScriptedServer server([&](QTcpSocket& socket, const Received&) {
            const auto draw = luck() % 10;
            if (draw == 0)
                platform::resetOnClose(socket.socketDescriptor());
            if (draw < 2)
                socket.abort();
            else
                socket.write(draw == 2 ? httpAnswer(500, {}) : goodStream());
        });
        const Ran ran = against(
            server.url(),
            "load.requests=400\nload.rate=300\npolicy={breaker.enabled=false, retry={base='5ms', budget=false}}");
        QMap<QByteArray, QList<QByteArray>> bodies;
        for (const Received& request : std::as_const(server.received))
            bodies[request.header("idempotency-key")] << request.body;
        QCOMPARE(server.received.size(), std::ssize(ran.records.attempts));
        QVERIFY(ran.records.count(ErrorClass::Disconnected) > 50);
        QCOMPARE(bodies.size(), 400);
        for (const auto& ofOneRequest : std::as_const(bodies))
            QCOMPARE(ofOneRequest.count(ofOneRequest.first()), ofOneRequest.size());
    }

    void threeHundredSlowRequestsAreOpenAtOnce()
    {
        QList<QTcpSocket*> held;
        const ScriptedServer server([&](QTcpSocket& socket, const Received&) {
            held << &socket;
            for (qsizetype index = 0; held.size() == 300 && index < 300; ++index)
                held[index]->write(goodStream());
        });
        QCOMPARE(against(server.url(), "load.users=300\nload.requests=300\npolicy.preset='none'")
                     .records.count(Outcome::Ok),
                 300);
    }

    void connectionsAreReused()
    {
        // Qt's stack drops a connection whose answer overtakes its own bookkeeping of the upload.
        const ScriptedServer server([](QTcpSocket& socket, const Received&) {
            QTimer::singleShot(30ms, &socket, [&socket] { socket.write(goodStream()); });
        });
        QCOMPARE(
            against(server.url(), "load.requests=30\nload.users=1\nload.think='80ms'").records.count(Outcome::Ok),
            30);
        QVERIFY2(server.connections <= 5, qPrintable(QString::number(server.connections)));
    }

    void aServerThatClosesAfterEachStreamCostsNoRequest()
    {
        const ScriptedServer server([](QTcpSocket& socket, const Received&) {
            socket.disconnect(SIGNAL(readyRead()));
            socket.write(goodStream());
            QTimer::singleShot(2ms, &socket, &QTcpSocket::disconnectFromHost);
        });
        QCOMPARE(against(server.url(), "load.requests=200\nload.users=4\npolicy.preset='none'")
                     .records.count(Outcome::Ok),
                 200);
    }

    void waitsAndLimitsShowAtTheServer()
    {
        ScriptedServer busy([&](QTcpSocket& socket, const Received&) {
            socket.write(busy.received.size() == 1 ? httpAnswer(429, {}, "Retry-After: 0.4\r\n") : goodStream());
        });
        against(busy.url(), "load.requests=1\npolicy.retry.base='1ms'");
        QVERIFY(busy.received.at(1).atMs - busy.received.at(0).atMs >= 399);

        int open = 0;
        int mostOpen = 0;
        const ScriptedServer slow([&](QTcpSocket& socket, const Received&) {
            mostOpen = std::max(mostOpen, ++open);
            QTimer::singleShot(250ms, &socket, [&] {
                --open;
                socket.write(goodStream());
            });
        });
        against(slow.url(), "load.requests=12\nload.rate=1000\npolicy.limit={max_concurrent=3, rpm=1200}");
        QCOMPARE(mostOpen, 3);
        QVERIFY(slow.received.last().atMs >= 11 * 50);
    }

    void aFloodIsNotReadFarPastTheLimit()
    {
        QTcpServer listener;
        QVERIFY(listener.listen(QHostAddress::LocalHost));
        const QString url = QString("http://127.0.0.1:%1").arg(listener.serverPort());
        qint64 megabytes = 0;
        // On a thread of its own, so that it writes as fast as it is read.
        const std::unique_ptr<QThread> flood(QThread::create([&, home = thread()] {
            listener.waitForNewConnection(30'000);
            const std::unique_ptr<QTcpSocket> socket(listener.nextPendingConnection());
            socket->waitForReadyRead();
            socket->write(streamHead());
            const QByteArray megabyte = chunk(textEvent(QByteArray(1 << 16, 'a'))).repeated(16);
            for (; megabytes < 500 && socket->state() == QAbstractSocket::ConnectedState; ++megabytes) {
                socket->write(megabyte);
                while (socket->bytesToWrite() > 0 && socket->waitForBytesWritten()) {
                }
            }
            listener.moveToThread(home);
        }));
        listener.moveToThread(flood.get());
        flood->start();
        const Ran ran = against(url, kOnce);
        flood->wait();
        QCOMPARE(resultOf(ran.records.attempts.at(0)), "bad_response");
        QVERIFY2(megabytes < 80, qPrintable(QString::number(megabytes)));
    }

    void aHalfOpenBreakerSendsOnlyItsProbes()
    {
        ScriptedServer server([&](QTcpSocket& socket, const Received& request) {
            if (request.atMs < server.received.first().atMs + 500)
                socket.write(httpAnswer(503, {}));
        });
        const Ran ran = against(server.url(),
                                "load.rate=50\nload.duration='2s'\npolicy={retry.max_retries=0, "
                                "breaker={open_for='1s', first_probe=false, wait='0s'}, timeout.first_token='2s'}");
        QCOMPARE(server.received.size() - ran.records.count(ErrorClass::Overloaded), 3);
    }

    void aStreamSplitAtAnyBytesReadsTheSame()
    {
        ScriptedServer server([&](QTcpSocket& socket, const Received&) {
            writeInPieces(socket, goodStream(), Random(server.received.size(), Purpose::Fault, 0));
        });
        const Ran ran = against(server.url(), "load.requests=120\nload.users=8\npolicy.preset='none'");
        QCOMPARE(ran.records.count(Outcome::Ok), 120);
        QCOMPARE(ran.snapshot->totals.bill.tokens.output, 240);
    }

    void aCleanEndingOnABrokenStreamIsCaught()
    {
        ScriptedServer server([&](QTcpSocket& socket, const Received&) {
            socket.write(server.received.size() == 1
                             ? goodStream()
                             : streamHead() + chunk(textEvent("Hi") + "data: [DONE]\n\n") + chunk({}));
        });
        QCOMPARE(against(server.url(), "load.requests=2\nload.users=1").records.count(Outcome::Partial), 1);
    }

    void aRefusedRunStopsAndKeepsNoSecret()
    {
        const ScriptedServer server([](QTcpSocket& socket, const Received& request) {
            socket.write(httpAnswer(401, "Wrong: " + request.header("authorization") + request.header("x-team") +
                                             "\x1b[2J"));
        });
        const Ran ran = against(server.url(), "load.rate=50\nendpoint.headers={X-Team='hush-team'}", " hush-key\n");
        QCOMPARE(server.received.first().header("authorization"), "Bearer hush-key");
        QVERIFY(ran.snapshot->info.stopReason == StopReason::Refused);
        QVERIFY_HAS(findings(*ran.snapshot).at(0).text + findings(*ran.snapshot).back().text,
                    "The key was refused");
        QVERIFY(!readDatabaseFiles(ran.file).contains("hush"));
        QVERIFY(!readDatabaseFiles(ran.file).contains("\x1b[2J"));
    }

    void aServerThatIgnoresTheLimitCannotRunFarPastTheCap()
    {
        const ScriptedServer server(answering(httpAnswer(
            200,
            R"({"model":"other","choices":[{"message":{"content":"x"}}],"usage":{"prompt_tokens":10,"completion_tokens":99990,"cost":0.11}})")));
        const Ran ran = against(server.url(), "load.users=1\nload.max_spend=0.35");
        QVERIFY(ran.snapshot->info.stopReason == StopReason::SpendCap);
        QVERIFY_NEAR(ran.snapshot->totals.bill.all().known, 0.3, 1e-9);
        QString all;
        for (const Finding& finding : findings(*ran.snapshot))
            all += finding.text;
        for (const char* doubt :
             {"ignored the output limit", "named other as the model", "reports a cost of $0.33"})
            QVERIFY_HAS(all, doubt);
    }

    void theMockSpeaksEveryApiAndMeetsTheSimulatedFaults()
    {
        QFETCH_GLOBAL(QString, transport);
        for (const char* stream : {"true", "false"}) {
            const QString toml =
                QString(
                    "endpoint.transport='%1'\nprompt={stream=%2, output_tokens=8}\nload={rate=200, requests=120}\n")
                    .arg(transport, stream) +
                "model=[{name='a', api='anthropic'}, {name='b', api='responses'}, {name='c', api='azure'}, "
                "{name='d'}]\n"
                "policy={breaker.enabled=false, "
                "retry.max_retries=0}\n[mock]\nttft='5ms'\ntoken_gap='1ms'\nerror_rate=0.3\n"
                "incident=[{fault='reset', share=0.1}, {fault='garbage', share=0.1}, {fault='cut_stream', "
                "share=0.05}, {fault='stream_error', share=0.05}, {fault='quota', share=0.05}]";
            const auto story = [](const Ran& ran) {
                QStringList lines;
                for (const AttemptRecord& attempt : ran.records.attempts)
                    lines << QString("%1 %2 %3").arg(attempt.request).arg(attempt.model).arg(resultOf(attempt));
                return lines;
            };
            QCOMPARE(story(live(toml)), story(simulated(toml)));
        }
    }

    void stopLandsSafelyAtAnyMoment()
    {
        QFETCH_GLOBAL(QString, transport);
        const Plan plan =
            Plan::live(scenarioOf("endpoint.transport='" + transport +
                                  "'\nmodel=[{name='a'}, {name='b'}]\nload.rate=300\nprompt.output_tokens=5\n"
                                  "policy={hedge.after='10ms', retry.base='5ms', limit.max_concurrent=10}\n"
                                  "mock={ttft='10ms', token_gap='5ms', slots=12, error_rate=0.2, "
                                  "incident=[{fault='reset', share=0.1}]}"));
        Random luck(1, Purpose::Fault, 0);
        for (int round = 0; round < 15; ++round) {
            SnapshotPtr last;
            LiveRun run(plan, {.driver = loadTest()}, [&](const SnapshotPtr& snapshot) { last = snapshot; });
            QTest::qWait(static_cast<int>(luck() % 150));
            run.stop();
            QTRY_VERIFY(last && last->info.stopReason == StopReason::Interrupted);
            QCOMPARE(last->totals.ended, last->totals.arrivals);
        }
    }

    void realServersCaptures()
    {
        NEED_SHARED(folder, "real-servers/captures");
        const QMap<QString, QString> expected{{"llama-chat", "16/0/8"},
                                              {"litellm-chat", "16/15/8"},
                                              {"llama-stream", "no usage"},
                                              {"litellm-stream", "no usage"},
                                              {"llama-stream-usage", "16/15/8"},
                                              {"litellm-stream-usage", "16/15/8"},
                                              {"llama-messages-stream", "16/15/8"},
                                              {"litellm-messages-stream", "16/0/8"},
                                              {"llama-responses-stream", "16/15/8"},
                                              {"litellm-responses-stream", "16/15/8"},
                                              {"llama-wrong-key", "auth"},
                                              {"litellm-wrong-key", "auth"},
                                              {"litellm-no-key", "auth"},
                                              {"llama-unknown-model", "16/15/8"},
                                              {"litellm-unknown-model", "not_found"},
                                              {"llama-context-too-long", "context_length"},
                                              {"litellm-context-too-long", "context_length"},
                                              {"llama-bad-json", "server"},
                                              {"litellm-429", "rate_limit"},
                                              {"litellm-upstream-down", "server"},
                                              {"litellm-upstream-dies-midstream", "no usage"}};
        for (const QString& name : expected.keys()) {
            const ScriptedServer server(answering(readFile(folder + '/' + name + ".http")));
            const char* api = name.contains("messages")    ? "anthropic"
                              : name.contains("responses") ? "responses"
                                                           : "openai";
            QCOMPARE(
                name + ' ' +
                    resultOf(against(server.url(), kOnce + "endpoint.api='" + api + "'").records.attempts.at(0)),
                name + ' ' + expected[name]);
        }
    }
};

BREAKWATER_TEST_MAIN(QCoreApplication, WireTest)
#include "tst_wire.moc"
