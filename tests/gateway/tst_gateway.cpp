#include "core/store/run_reader.h"
#include "tests/support/served_gateway.h"

#include <mutex>

using namespace bw;
using namespace bw::test;

class GatewayTest : public QObject {
    Q_OBJECT

private slots:
    void theRequestPassesUnchangedButForModelAndKey()
    {
        const ScriptedServer provider(answering(goodAnswer()));
        Served gateway(at(provider, "[{name='real', label='a'}]"));
        const QByteArray rest =
            " \"tools\":[{\"model\":\"}\\\",]\"}], "
            "\"x\":1.50,\"messages\":[{\"role\":\"user\",\"content\":[{\"image_url\":{\"url\":\"private\"}}]}]";
        const QString answer =
            gateway.ask(R"({"model":"a",)" + rest + '}', "Host: 127.0.0.1\r\nAuthorization: Bearer callers\r\n");
        QCOMPARE(provider.received.at(0).body, R"({"model":"real",)" + rest + '}');
        QCOMPARE(provider.received.at(0).header("authorization"), "Bearer provider-key");
        QVERIFY(answer.endsWith(goodAnswer().split('\n').last()));
        QVERIFY_HAS(answer, "x-breakwater-model: a\r\nx-breakwater-attempts: 1\r\nx-breakwater-degraded: false");
        gateway.run.stop();
        QTRY_VERIFY(gateway.last->info.stopReason);
        QVERIFY(!readDatabaseFiles(gateway.storage.file).contains("private"));
        QVERIFY(!readDatabaseFiles(gateway.storage.file).contains("Hello"));
    }

    void contextIsTrimmedOnlyIfAsked()
    {
        const ScriptedServer provider(answering(goodAnswer()));
        Served(at(provider) + "policy.context.keep_last=1")
            .ask(
                R"({"model":"a","messages":[{"role":"system"},{"role":"user"},{"role":"assistant"},{"role":"user","n":2},{"role":"tool"}]})");
        QCOMPARE(provider.received.at(0).body,
                 R"({"model":"a","messages":[{"role":"system"},{"role":"user","n":2},{"role":"tool"}]})");
    }

    void trimmingRecordsWhatWasAskedAndTouchesOnlyLists()
    {
        const ScriptedServer provider(answering(goodAnswer()));
        Served gateway(at(provider) + "policy.context.keep_last=1");
        gateway.ask(
            R"({"model":"a","messages":[{"role":"user","content":"12345678"},{"role":"user"}],"messages":"[]"})");
        QCOMPARE(provider.received.at(0).body, R"({"model":"a","messages":[{"role":"user"}],"messages":"[]"})");
        gateway.run.stop();
        QTRY_VERIFY(gateway.last->info.stopReason);
        QCOMPARE(RunReader(gateway.storage.file).request(1)->askedInput, 3);
    }

    void aRequestFallsBackFromTheModelThatItNames()
    {
        const ScriptedServer provider([](QTcpSocket& socket, const Received& request) {
            socket.write(request.body.contains("\"a\"") ? streamHead() + chunk(R"(data: {"id":"lost","choices":[]})"
                                                                               "\n\n"
                                                                               R"(data: {"error":{"code":429}})"
                                                                               "\n\n")
                                                        : goodStream());
        });
        Served gateway(
            at(provider, "[{name='before'}, {name='a'}, {name='other', api='anthropic'}, {name='after'}]"));
        const QString answer = gateway.ask(kAsk);
        QVERIFY_HAS(answer, "x-breakwater-model: after\r\nx-breakwater-attempts: 2");
        QVERIFY(!answer.contains("lost"));
        QVERIFY(answer.endsWith("data: [DONE]\n\n\r\n0\r\n\r\n"));
        QVERIFY_HAS(gateway.ask(QByteArray(kAsk).replace("\"a\"", "\"other\"")), "It serves: before, a, after.");
        QVERIFY_HAS(gateway.ask("", "Host: localhost\r\n", "GET /v1/models"), R"("id":"after")");
    }

    void answersPassAsTheyArriveAndABreakIsAnError()
    {
        QTcpSocket* upstream = nullptr;
        const ScriptedServer provider([&](QTcpSocket& socket, const Received&) {
            (upstream = &socket)->write(streamHead() + chunk(textEvent("early")));
        });
        Served gateway(at(provider) + "policy.retry.mid_stream=true");
        const auto caller = gateway.call(kAsk);
        QTRY_VERIFY(caller->peek(4096).contains("early"));
        upstream->disconnectFromHost();
        const QString answer = Served::answerOn(caller);
        QVERIFY_HAS(answer, R"(data: {"error":)");
        QVERIFY(!answer.contains("[DONE]"));
        QVERIFY(!answer.endsWith("0\r\n\r\n"));
        QCOMPARE(provider.received.size(), 1);
    }

    void whenAllFailsTheErrorFits()
    {
        const ScriptedServer limited(answering(httpAnswer(429, "slow down, provider-key", "Retry-After: 900\r\n")));
        const QString answer = Served(at(limited)).ask(kAsk);
        QVERIFY(answer.startsWith("HTTP/1.1 429"));
        QVERIFY(answer.contains("Retry-After: 900"));
        QVERIFY(answer.contains("slow down, ***"));
        const ScriptedServer closing(answering({}, true));
        QVERIFY_HAS(Served(at(closing)).ask(kAsk), "HTTP/1.1 502");
        const QString degraded = Served(at(closing) + "policy.fallback.answer='Try \"later\"'").ask(kAsk);
        QVERIFY(degraded.contains("x-breakwater-degraded: true"));
        QVERIFY(degraded.contains("Try \\\"later\\\""));
    }

    void aWholeAnswerReachesAStreamingCallerAsAStream()
    {
        const ScriptedServer provider(answering(goodAnswer()));
        Served gateway(at(provider, "[{name='first'}, {name='a'}]"));
        QVERIFY_HAS(gateway.ask(kAsk), "\"delta\":{\"content\":\"Hello\"}");
        QTRY_VERIFY(gateway.last->totals.fallbackShare() == 0); // it was asked for by name
    }

    void moneyThatIsOnlyReservedIsWaitedFor()
    {
        QTcpSocket* held = nullptr;
        const ScriptedServer provider([&](QTcpSocket& socket, const Received&) {
            if (std::exchange(held, &socket))
                socket.write(goodStream());
        });
        Served gateway(at(provider) + "name='reserved'\nload.max_spend=0.0002");
        // One worst case fits under the cap, and two do not.
        const auto first = gateway.call(kAsk);
        QTRY_COMPARE(provider.received.size(), 1);
        const auto second = gateway.call(kAsk);
        QTRY_COMPARE(gateway.last->totals.arrivals, 2);
        // The second request polls the cap every 100 ms of the gateway's clock.
        const Duration arrivalTime = gateway.last->info.elapsed;
        QTRY_VERIFY(gateway.last->info.elapsed > arrivalTime + 200ms);
        QCOMPARE(provider.received.size(), 1);
        held->write(goodStream());
        QVERIFY_HAS(Served::answerOn(first), "HTTP/1.1 200");
        QVERIFY_HAS(Served::answerOn(second), "HTTP/1.1 200");
        const Records records = gateway.stopAndReadRecords();
        QCOMPARE(records.attempts.back().backoff, 0ns);
        QVERIFY(records.attempts.back().queue >= 100ms);
    }

    void stalledUploadsWithoutATokenBlockNoOtherCaller()
    {
        qputenv("BW_UPLOAD_TOKEN", "upload-token");
        const ScriptedServer provider(answering(goodStream()));
        Served gateway(at(provider) + "gateway.token_env='BW_UPLOAD_TOKEN'");
        std::array<QTcpSocket, 9> uploads;
        for (QTcpSocket& upload : uploads) {
            upload.connectToHost(QHostAddress::LocalHost, QUrl(gateway.last->info.address).port());
            upload.write("POST /v1/chat/completions HTTP/1.1\r\nContent-Length: 33554432\r\n\r\n{");
            QTRY_VERIFY(upload.peek(20).contains("401"));
        }
        const QByteArray largeBody = QByteArray(kAsk).replace("private words", QByteArray(1 << 20, 'x'));
        QVERIFY_HAS(gateway.ask(largeBody, "Authorization: Bearer upload-token\r\n"), "HTTP/1.1 200");
    }

    void aPromptThatAnErrorQuotesIsNotStoredOrLogged()
    {
        const ScriptedServer provider(
            answering(httpAnswer(400, "Invalid role user in {'content': 'private words'}")));
        std::mutex mutex;
        QString log;
        Served gateway(at(provider), [&](const QString& line) {
            const std::scoped_lock lock(mutex);
            log += line;
        });
        QVERIFY_HAS(gateway.ask(kAsk), "private words");
        QCOMPARE(gateway.stopAndReadRecords().attempts.front().message, "Invalid role user in {'content': '***'}");
        QVERIFY(!readDatabaseFiles(gateway.storage.file).contains("private words"));
        const std::scoped_lock lock(mutex);
        QVERIFY_HAS(log, "'***'");
    }

    void aModelNameMayContainAQuotationMark()
    {
        const ScriptedServer provider(answering(goodStream()));
        Served gateway(at(provider, "[{name='a\"b'}]"));
        QVERIFY_HAS(gateway.ask(QByteArray(kAsk).replace("\"a\"", "\"a\\\"b\"")), "HTTP/1.1 200");
    }

    void anOversizedResponseIsRequestedOnce()
    {
        const ScriptedServer provider(answering(httpAnswer(200, '{' + QByteArray(65 << 20, ' '))));
        Served gateway(at(provider, "[{name='a'}, {name='b'}]"));
        QVERIFY_HAS(gateway.ask(kAsk), "larger than the limit");
        QCOMPARE(provider.received.size(), 1);
    }

    void everyKeyOfALargePoolIsTried()
    {
        QStringList variables;
        for (int index = 1; index <= 15; ++index) {
            variables << "BW_POOL_" + QString::number(index);
            qputenv(qPrintable(variables.last()), "pool-key-" + QByteArray::number(index));
        }
        const ScriptedServer provider([&](QTcpSocket& socket, const Received&) {
            socket.write(provider.received.size() < variables.size() ? httpAnswer(401, "{}") : goodStream());
        });
        Served gateway(at(provider) + "endpoint.key_env='" + variables.join(',') + "'");
        QVERIFY_HAS(gateway.ask(kAsk), "x-breakwater-attempts: 15");
    }

    void aCallerThatHangsUpCancelsItsAttempt()
    {
        QPointer<QTcpSocket> upstream;
        const ScriptedServer provider([&](QTcpSocket& socket, const Received&) { upstream = &socket; });
        Served gateway(at(provider));
        auto caller = gateway.call(kAsk);
        QTRY_VERIFY(upstream);
        caller.reset();
        QTRY_VERIFY(!upstream && gateway.last->totals.outcomes[Outcome::Cut] == 1);
    }

    void aSlowCallerHoldsTheProviderBackAndLosesNothing()
    {
        const QByteArray event = "data: {\"pad\":\"" + QByteArray(60'000, 'p') + "\"}\n\n";
        QPointer<QTcpSocket> upstream;
        const ScriptedServer provider([&](QTcpSocket& socket, const Received&) {
            (upstream = &socket)->write(streamHead() + chunk(textEvent("Hi")));
        });
        for (const char* transport : {"auto", "qt"}) {
            Served gateway(at(provider) + "policy.timeout.idle='20s'\nendpoint.transport='" + transport + "'");
            const auto caller = gateway.call(kAsk);
            caller->setReadBufferSize(1024);
            QTRY_VERIFY(caller->bytesAvailable() > 0);
            // Only now, since Qt's stack takes a limit on reading ahead only once the head has been seen.
            upstream->write(chunk(event).repeated(700) + chunk(closingEvents()) + chunk({}));
            QVERIFY(waitUntilStable([&] { return upstream ? upstream->bytesToWrite() : 0; }, 700ms));
            QVERIFY2(upstream && upstream->bytesToWrite() > (10 << 20), transport);
            caller->setReadBufferSize(0);
            QByteArray answer = caller->readAll();
            answer += Served::answerOn(caller).toUtf8();
            QVERIFY2(answer.count("\"pad\"") == 700 && answer.contains("[DONE]"), transport);
        }
    }

    void identicalRequestsShareACallEvenIfTheFirstLeaves()
    {
        QTcpSocket* upstream = nullptr;
        const ScriptedServer provider([&](QTcpSocket& socket, const Received&) {
            (upstream = &socket)->write(streamHead() + chunk(textEvent("one")));
        });
        Served gateway(at(provider) + "policy.dedup.enabled=true");
        auto first = gateway.call(kAsk);
        QTRY_VERIFY(first->bytesAvailable() > 0);
        const auto second = gateway.call(kAsk);
        QTRY_COMPARE(gateway.last->totals.arrivals, 2);
        first.reset();
        gateway.waitForPendingEvents();
        upstream->write(chunk(textEvent("two") + closingEvents()) + chunk({}));
        for (const QString& answer : {Served::answerOn(second), gateway.ask(kAsk)})
            QVERIFY2(answer.count("\"one\"") == 1 && answer.count("\"two\"") == 1 && answer.contains("[DONE]"),
                     qPrintable(answer));
        QCOMPARE(provider.received.size(), 1);
    }

    void faultsCanBeInjectedIntoRealTraffic()
    {
        const ScriptedServer provider(answering(goodStream()));
        Served gateway(at(provider, "[{name='a'}, {name='b'}]"));
        gateway.run.inject({.model = "a", .fault = {FaultKind::Status, 429}});
        QVERIFY_HAS(gateway.ask(kAsk), "x-breakwater-model: b");
        QCOMPARE(provider.received.size(), 1);
        gateway.run.inject({.fault = {FaultKind::CutStream}});
        QVERIFY_HAS(gateway.ask(kAsk), "Injected fault: cut_stream");
    }

    void theKeyIsGuarded()
    {
        const ScriptedServer provider(answering(goodStream()));
        Served open(at(provider));
        QVERIFY_HAS(open.ask(kAsk, "Host: localhost\r\nOrigin: http://localhost:3000\r\n"), "HTTP/1.1 403");
        for (const char* host : {"Host: page.example\r\n", "Host: 127.0.0.1.page.example\r\n", ""})
            QVERIFY_HAS(open.ask(kAsk, host), "HTTP/1.1 403");
        QVERIFY_HAS(open.ask("{"), "HTTP/1.1 400");
        QVERIFY_HAS(open.ask("", "Host: localhost\r\nContent-Length: 99999999\r\n\r\n"), "limit of 32 MB");
        QVERIFY(provider.received.isEmpty());
        QVERIFY_HAS(failureOf([] { forGateway(scenarioOf("gateway.listen='0.0.0.0'")); }), "needs an access token");
        qputenv("BW_TOKEN", "open-sesame");
        Served locked(at(provider) + "gateway.token_env='BW_TOKEN'");
        QVERIFY_HAS(locked.ask(kAsk), "HTTP/1.1 401");
        QVERIFY_HAS(locked.ask(kAsk, "Host: any\r\nAuthorization: Bearer open-sesame\r\n"), "HTTP/1.1 200");
    }

    void aWrongTokenIsRefusedInEveryHeader()
    {
        const ScriptedServer provider(answering(goodStream()));
        qputenv("BW_TOKEN", "open-sesame");
        Served gateway(at(provider) + "gateway.token_env='BW_TOKEN'");
        for (const QByteArray field : {"Authorization: Bearer ", "api-key: ", "x-api-key: "}) {
            const QByteArray fields = "Host: localhost\r\n" + field;
            QVERIFY_HAS(gateway.ask(kAsk, fields + "open-barley\r\n"), "HTTP/1.1 401");
            QVERIFY_HAS(gateway.ask(kAsk, fields + "open\r\n"), "HTTP/1.1 401");
            QVERIFY_HAS(gateway.ask(kAsk, fields + "open-sesame\r\n"), "HTTP/1.1 200");
        }
        QCOMPARE(provider.received.size(), 3);
    }

    void aPageThatSendsNoOriginIsRefusedToo()
    {
        const ScriptedServer provider(answering(goodStream()));
        Served gateway(at(provider));
        const auto listFrom = [&](const QByteArray& site) {
            return gateway.ask("", "Host: localhost\r\nSec-Fetch-Site: " + site + "\r\n", "GET /v1/models");
        };
        QVERIFY_HAS(listFrom("cross-site"), "web_page_refused");
        QVERIFY_HAS(listFrom("same-site"), "web_page_refused");
        QVERIFY_HAS(listFrom("none"), "HTTP/1.1 200"); // typed into the address bar
    }

    void slowSendersAndTooManyConnectionsAreTurnedAway()
    {
        LiveClock clock;
        HttpServer server(clock, [](const HttpRequest&, HttpConnection&) {},
                          {.mostConnections = 1, .patience = 300ms});
        const quint16 port = server.listen(QHostAddress::LocalHost, 0);
        std::array<QTcpSocket, 2> callers;
        for (QTcpSocket& caller : callers) {
            caller.connectToHost(QHostAddress::LocalHost, port);
            QVERIFY(caller.waitForConnected());
        }
        callers[0].write("POST / HT");
        QTRY_VERIFY(callers[1].peek(20).contains("503"));
        QTRY_COMPARE(callers[0].state(), QAbstractSocket::UnconnectedState);
    }

    void bodiesShareABoundAndGiveItBack()
    {
        LiveClock clock;
        QList<HttpConnection*> waiting;
        HttpServer server(clock, [&](const HttpRequest&, HttpConnection& connection) { waiting << &connection; },
                          {.largestBody = 1 << 20, .mostBodyBytes = 1 << 20});
        const quint16 port = server.listen(QHostAddress::LocalHost, 0);
        std::array<QTcpSocket, 4> callers;
        const auto post = [&](QTcpSocket& caller, int bytes) {
            caller.connectToHost(QHostAddress::LocalHost, port);
            caller.write("POST / HTTP/1.1\r\nContent-Length: " + QByteArray::number(bytes) + "\r\n\r\n" +
                         QByteArray(bytes, 'x'));
        };
        post(callers[0], 600'000);
        QTRY_COMPARE(waiting.size(), 1);
        post(callers[1], 600'000);
        QTRY_VERIFY(callers[1].peek(20).contains("503"));
        // All of a refused body is taken, or its sender would see a reset in place of the refusal.
        post(callers[2], 20 << 20);
        QTRY_COMPARE(callers[2].bytesToWrite(), 0);
        QVERIFY_HAS(callers[2].readAll(), "413");
        waiting.first()->respond(200, "text/plain", "");
        post(callers[3], 600'000);
        QTRY_COMPARE(waiting.size(), 2);
    }

    void aCallerThatReadsNoAnswersIsNotReadEither()
    {
        LiveClock clock;
        int answered = 0;
        const std::string page(100'000, 'x');
        HttpServer server(clock, [&](const HttpRequest&, HttpConnection& connection) {
            ++answered;
            connection.respond(200, "text/plain", page);
        });
        QTcpSocket caller;
        caller.setReadBufferSize(1024);
        caller.connectToHost(QHostAddress::LocalHost, server.listen(QHostAddress::LocalHost, 0));
        caller.write(QByteArray("GET / HTTP/1.1\r\n\r\n").repeated(500));
        QTRY_VERIFY(answered > 0);
        QVERIFY(waitUntilStable([&] { return answered; }));
        QVERIFY2(answered < 200, qPrintable(QString::number(answered)));
        caller.setReadBufferSize(0);
        QTRY_COMPARE(answered, 500);
    }

    void theDaysCapHoldsAcrossRestarts()
    {
        const ScriptedServer provider(answering(goodStream()));
        const QString capped = at(provider) + "name='capped'\nload.max_spend=0.00022\n";
        {
            Served gateway(capped);
            QVERIFY_HAS(gateway.ask(QByteArray(kAsk).replace("max_tokens", "no_limit")), "insufficient_quota");
            for (int call = 0; call < 4; ++call)
                QVERIFY_HAS(gateway.ask(kAsk), "HTTP/1.1 200");
            QVERIFY_HAS(gateway.ask(kAsk), "insufficient_quota");
            const QString metrics = gateway.ask("", "Host: localhost\r\n", "GET /metrics");
            QVERIFY_HAS(metrics, R"(breakwater_requests_total{model="a",outcome="ok"} 4)");
            QVERIFY_HAS(metrics, R"(breakwater_tokens_total{model="a",kind="input"} 40)");
        }
        QVERIFY_HAS(Served(capped).ask(kAsk), "insufficient_quota");
    }
};

BREAKWATER_TEST_MAIN(QCoreApplication, GatewayTest)
#include "tst_gateway.moc"
