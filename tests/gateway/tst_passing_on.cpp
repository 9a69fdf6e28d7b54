#include "tests/support/served_gateway.h"

#include <QJsonDocument>

using namespace bw;
using namespace bw::test;

namespace {

constexpr const char* kTwo = "[{name='a', price={input=1, output=1}}, {name='b', price={input=1, output=1}}]";
const QByteArray kAskWhole = QByteArray(kAsk).replace("true", "false");

/// Bodies here use ' for ", which keeps them readable.
QByteArray json(QByteArray text)
{
    return text.replace('\'', '"');
}

QByteArray eventsOf(const QByteArrayList& all)
{
    QByteArray events;
    for (const QByteArray& data : all)
        events += "data: " + json(data) + "\n\n";
    return chunk(events);
}

QByteArray streamOf(const QByteArrayList& all)
{
    return streamHead() + eventsOf(all) + chunk({});
}

QJsonObject bodyOf(const QString& answer)
{
    return QJsonDocument::fromJson(answer.section("\r\n\r\n", 1).toUtf8()).object();
}

QString spelled(const QJsonValue& value)
{
    return QString(QJsonDocument(value.toObject()).toJson(QJsonDocument::Compact)).replace('"', '\'');
}

} // namespace

/// What the gateway sends to a provider, and what it gives its caller.
class PassingOnTest : public QObject {
    Q_OBJECT

private slots:
    void aFallbacksRefusalDoesNotHideTheRealTrouble()
    {
        const ScriptedServer provider([](QTcpSocket& socket, const Received& request) {
            socket.write(request.body.contains("\"a\"") ? httpAnswer(503, "Down.") : httpAnswer(400, "No tools."));
        });
        Served gateway(at(provider, kTwo) + "policy.breaker.enabled=false");
        QVERIFY_HAS(gateway.ask(kAskWhole), "HTTP/1.1 503");
    }

    void usageIsGivenUpForAServerThatRefusesItWithoutSayingSo()
    {
        const ScriptedServer provider([](QTcpSocket& socket, const Received& request) {
            socket.write(request.body.contains("stream_options") ? httpAnswer(400, "Invalid.") : goodStream());
        });
        Served gateway(at(provider));
        QVERIFY_HAS(gateway.ask(kAsk), "HTTP/1.1 200");
        QVERIFY_HAS(gateway.ask(kAsk), "HTTP/1.1 200");
        QCOMPARE(provider.received.size(), 3);
    }

    void aChunkWithMoreThanUsageIsNotHidden()
    {
        const ScriptedServer provider(
            answering(streamOf({"{'choices':[{'delta':{'content':'a'},'finish_reason':'stop'}]}",
                                "{'choices':[{'delta':{'annotations':[1]}}],'usage':{}}", "[DONE]"})));
        QVERIFY_HAS(Served(at(provider)).ask(kAsk), "annotations");
    }

    void deepSeekGetsTheLimitInTheFieldThatItObeys()
    {
        const ScriptedServer provider(answering(goodStream()));
        Served(at(provider, "[{name='deepseek-flash', label='a'}]"))
            .ask(QByteArray(kAsk).replace("max_tokens", "max_completion_tokens"));
        QVERIFY_HAS(provider.received.first().body, "\"max_tokens\":50");
    }

    void aFinishedAnswerPassesAndIsBoughtOnce_data()
    {
        QTest::addColumn<QByteArray>("message");
        QTest::addColumn<QByteArray>("reason");
        const auto row = [](const char* name, const char* message, const char* reason) {
            QTest::newRow(name) << QByteArray(message) << QByteArray(reason);
        };
        row("audio", "{'audio':{'id':'x','data':'AAAA'}}", "stop");
        row("an image", "{'images':[{'type':'image_url','image_url':{'url':'data:image/png;base64,AA'}}]}", "stop");
        row("filtered", "{'content':null}", "content_filter");
        row("spent on reasoning", "{'content':''}", "length");
        row("of a kind unknown to us", "{'hologram':[1]}", "stop");
    }
    void aFinishedAnswerPassesAndIsBoughtOnce()
    {
        QFETCH(QByteArray, message);
        QFETCH(QByteArray, reason);
        const QByteArray ending = "'finish_reason':'" + reason + "'}]}";
        const ScriptedServer provider([&](QTcpSocket& socket, const Received& request) {
            socket.write(
                request.body.contains("\"stream\":true")
                    ? streamOf({"{'choices':[{'delta':" + message + "}]}", "{'choices':[{" + ending, "[DONE]"})
                    : httpAnswer(200, json("{'choices':[{'message':" + message + ',' + ending)));
        });
        Served gateway(at(provider, kTwo));
        for (const QByteArray& ask : {kAsk, kAskWhole}) {
            const QString answer = gateway.ask(ask);
            QVERIFY_HAS(answer, "HTTP/1.1 200");
            QVERIFY_HAS(answer, json(message));
            QVERIFY_HAS(answer, json(ending));
        }
        QCOMPARE(provider.received.size(), 2);
        QTRY_COMPARE(gateway.last->totals.models[0].finishes[finishKindOf(reason.toStdString())], 2);
    }

    void usageIsAskedForAndShownOnlyToACallerWhoAsked()
    {
        const ScriptedServer provider(answering(goodStream()));
        Served gateway(at(provider));
        const auto with = [](const char* options) {
            return json("{'stream_options':") + json(options) + ',' + kAsk.mid(1);
        };
        QVERIFY(!gateway.ask(kAsk).contains("usage"));
        QVERIFY(!gateway.ask(with("{'include_usage':false,'other':'x'}")).contains("usage"));
        QVERIFY_HAS(gateway.ask(with("{'include_usage':true}")), "\"usage\"");
        QStringList sent;
        for (const Received& request : provider.received) {
            QCOMPARE(request.body.count("stream_options"), 1);
            sent << spelled(QJsonDocument::fromJson(request.body)["stream_options"]);
        }
        QCOMPARE(sent.join(' '),
                 "{'include_usage':true} {'include_usage':true,'other':'x'} {'include_usage':true}");
        QTRY_COMPARE(gateway.last->totals.models[0].withReportedUsage, 3);
    }

    void aServerThatRefusesStreamOptionsIsAskedAgainWithoutThem()
    {
        const ScriptedServer provider([](QTcpSocket& socket, const Received& request) {
            socket.write(request.body.contains("stream_options")
                             ? httpAnswer(422, json("{'detail':[{'loc':['body','stream_options'],'msg':'Extra'}]}"))
                             : goodStream());
        });
        Served gateway(at(provider) + "policy.preset='none'");
        QVERIFY_HAS(gateway.ask(kAsk), "x-breakwater-attempts: 2");
        QVERIFY_HAS(gateway.ask(kAsk), "HTTP/1.1 200");
        QCOMPARE(provider.received.size(), 3);
    }

    void aFallbackGetsItsOwnLimitFieldAndCeiling()
    {
        const ScriptedServer provider([](QTcpSocket& socket, const Received& request) {
            if (request.body.contains("\"a\""))
                socket.write(httpAnswer(401, "no"));
            else if (request.body.contains("max_tokens"))
                socket.write(httpAnswer(400, json("{'error':{'message':'Use max_completion_tokens instead.'}}")));
            else
                socket.write(goodAnswer());
        });
        for (const char* field : {"auto", "max_completion_tokens"}) {
            const QByteArray models =
                QByteArray("[{name='a'}, {name='b', max_output=20, cap_field='") + field + "'}]";
            QVERIFY_HAS(Served(at(provider, models)).ask(kAskWhole), "HTTP/1.1 200");
            QVERIFY_HAS(provider.received.last().body, "\"max_completion_tokens\":20");
        }
        QVERIFY_HAS(provider.received.first().body, "\"max_tokens\":50");
        QCOMPARE(provider.received.size(), 3 + 2);
    }

    void aContentFilterNeverFallsBackAndKeepsTheProvidersWords()
    {
        const QByteArray error = "{'code':'content_filter','message':'No.','param':'prompt','type':'own'}";
        const ScriptedServer provider(
            answering(httpAnswer(400, json("{'error':" + error + '}'),
                                 "X-Request-Id: r1\r\nx-ratelimit-remaining-tokens: 7\r\nSet-Cookie: a=b\r\n")));
        const QString answer = Served(at(provider, kTwo) + "policy.fallback.answer='Busy'").ask(kAsk);
        QVERIFY_HAS(answer, "HTTP/1.1 400");
        QCOMPARE(spelled(bodyOf(answer)["error"]), error);
        QVERIFY_HAS(answer, "x-request-id: r1\r\nx-ratelimit-remaining-tokens: 7\r\n");
        QVERIFY(!answer.contains("a=b"));
        QCOMPARE(provider.received.size(), 1);
    }

    void everyChoiceMustFinish_data()
    {
        QTest::addColumn<QByteArray>("stream");
        QTest::addColumn<bool>("isWhole");
        const QByteArray first = "{'choices':[{'index':0,'delta':{'content':'a'},'finish_reason':'stop'}]}";
        const QByteArray begun = "{'choices':[{'index':1,'delta':{'content':'b'}}]}";
        const QByteArray ended = "{'choices':[{'index':1,'finish_reason':'stop'}]}";
        QTest::newRow("both") << streamOf({begun, first, ended, "[DONE]"}) << true;
        QTest::newRow("a server that ignores n") << streamOf({first, "[DONE]"}) << true;
        QTest::newRow("a clean ending on a cut choice") << streamOf({begun, first, "[DONE]"}) << false;
        QTest::newRow("cut before the second began") << streamHead() + eventsOf({first}) << false;
    }
    void everyChoiceMustFinish()
    {
        QFETCH(QByteArray, stream);
        const ScriptedServer provider(answering(stream, true));
        QTEST(Served(at(provider)).ask("{\"n\":2," + kAsk.mid(1)).contains("[DONE]"), "isWhole");
    }

    void aCallerWhoLeavesAtTheFinishReasonHadItsAnswer()
    {
        QPointer<QTcpSocket> upstream;
        const ScriptedServer provider([&](QTcpSocket& socket, const Received&) {
            (upstream = &socket)
                ->write(streamHead() +
                        eventsOf({"{'choices':[{'delta':{'content':'a'},'finish_reason':'stop'}]}"}));
        });
        Served gateway(at(provider));
        auto caller = gateway.call(kAsk);
        QTRY_VERIFY(caller->peek(4096).contains("stop"));
        caller.reset();
        gateway.waitForPendingEvents();
        QVERIFY(upstream);
        upstream->write(eventsOf({"{'usage':{'prompt_tokens':5,'completion_tokens':40}}", "[DONE]"}) + chunk({}));
        QTRY_COMPARE(gateway.last->totals.outcomes[Outcome::Ok], 1);
        QCOMPARE(gateway.last->totals.bill.tokens.output, 40);
    }

    void aStreamReachesACallerWhoWantedNoneAsOneAnswer()
    {
        const auto call = [](const QByteArray& fields) {
            return "{'choices':[{'delta':{'tool_calls':[{'index':0," + fields + "}]}}]}";
        };
        const ScriptedServer provider(answering(streamOf(
            {"{'choices':[{'index':0,'delta':{'content':'He'}}]}",
             "{'choices':[{'index':0,'delta':{'content':'y'}}]}",
             call("'id':'c','function':{'name':'f','arguments':'[1'}"), call("'function':{'arguments':']'}"),
             "{'choices':[{'index':0,'delta':{},'finish_reason':'tool_calls'}],'usage':{'prompt_tokens':1}}",
             "[DONE]"})));
        const QString answer = Served(at(provider)).ask(kAskWhole);
        QVERIFY_HAS(answer, "Content-Type: application/json");
        QCOMPARE(
            spelled(bodyOf(answer)),
            "{'choices':[{'finish_reason':'tool_calls','index':0,'message':{'content':'Hey','role':'assistant',"
            "'tool_calls':[{'function':{'arguments':'[1]','name':'f'},'id':'c','index':0}]}}],"
            "'object':'chat.completion','usage':{'prompt_tokens':1}}");
    }

    void whatRealClientsSendIsAccepted()
    {
        const ScriptedServer provider(answering(goodStream()));
        Served gateway(at(provider));
        const QByteArray odd =
            R"("x":[-9223372036854776000,123456789012345678901234567890,1e999,NaN,"\ud83d \\udc00 \udc00"])";
        QVERIFY_HAS(gateway.ask("\xEF\xBB\xBF{" + odd + ',' + kAsk.mid(1)), "HTTP/1.1 200");
        QVERIFY_HAS(provider.received.last().body, odd);
        QVERIFY_HAS(gateway.ask(kAsk, "Host: localhost\r\n", "POST /v1//chat/completions/?x=1"), "HTTP/1.1 200");
        QVERIFY_HAS(gateway.ask(kAsk, "Host: localhost\r\nContent-Encoding: gzip\r\n"), "HTTP/1.1 415");
        QVERIFY(gateway.ask("", "Host: localhost\r\n", "HEAD /v1/models").endsWith("\r\n\r\n"));

        auto old = std::make_unique<QTcpSocket>();
        old->connectToHost(QHostAddress::LocalHost, QUrl(gateway.last->info.address).port());
        old->write("POST /v1/chat/completions HTTP/1.0\r\nHost: localhost\r\nContent-Length: " +
                   QByteArray::number(kAsk.size()) + "\r\n\r\n" + kAsk);
        const QString answer = Served::answerOn(old);
        QVERIFY(!answer.contains("chunked"));
        QVERIFY(answer.endsWith("data: [DONE]\n\n"));
    }
};

BREAKWATER_TEST_MAIN(QCoreApplication, PassingOnTest)
#include "tst_passing_on.moc"
