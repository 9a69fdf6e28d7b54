#include "core/load/forecast.h"
#include "core/metrics/figures.h"
#include "core/report/export.h"
#include "core/report/findings.h"
#include "core/store/run_reader.h"
#include "tests/support/scripted_server.h"
#include "tests/support/support.h"

#include <QJsonArray>
#include <QJsonDocument>

using namespace bw;
using namespace bw::test;

// The slots are defined apart, since moc cannot read raw strings.
class SessionsTest : public QObject {
    Q_OBJECT

private slots:
    void aRateCountsSessionsAndEachIsPlayedToItsEnd();
    void theNumberOfRequestsIsNeverPassed();
    void oneFailedTurnLosesItsSession();
    void failoverLosesWhatTheTurnBeforeHadCached();
    void theHistoryCarriesTheModelsOwnCalls();
    void aRecordedSessionGivesItsResultsToTheRealCalls();
    void anthropicIsToldWhatToCache();
    void theLiveMockCallsToolsAndCachesInEveryApi();
    void whatCannotBeASessionIsRefused();
};

namespace {

const QString kSteady = "mock={ttft='100ms', token_gap='0s', spread=0, cache_ttl='5m', "
                        "cache_block=1}\nprompt={input_tokens=100, output_tokens=10}\n"
                        "session={turns=4, tool_tokens=1000, result_tokens=200, think='1s'}\n";

QByteArray callAnswer()
{
    return httpAnswer(
        200,
        R"({"choices":[{"message":{"content":null,"tool_calls":[{"id":"real","type":"function","function":{"name":"find","arguments":"{\"q\":1}"}}]},)"
        R"("finish_reason":"tool_calls"}],"usage":{"prompt_tokens":10,"completion_tokens":2}})");
}

QJsonDocument bodyOf(const ScriptedServer& server, int index)
{
    return QJsonDocument::fromJson(server.received.value(index).body);
}

} // namespace

void SessionsTest::aRateCountsSessionsAndEachIsPlayedToItsEnd()
{
    const QString toml = kSteady + "load={rate=2, duration='5s', arrivals='constant'}";
    const Ran ran = simulated(toml);
    const SessionTotals& sessions = ran.snapshot->totals.sessions;
    QCOMPARE(sessions.ok, 10);
    QCOMPARE(ran.records.requests.size(), 40);
    QCOMPARE(Forecast::of(Plan::simulated(scenarioOf(toml))).requests, 40);
    QVERIFY_NEAR(toSeconds(*sessions.time.mean()), 4 * 0.1 + 3, 0.01);
    for (int turn = 1; turn < 4; ++turn) {
        QCOMPARE(sessions.turns[turn].inputTokens, 10 * (1100 + 210 * turn));
        QCOMPARE(sessions.turns[turn].cachedTokens, sessions.turns[turn - 1].inputTokens);
    }
}

void SessionsTest::theNumberOfRequestsIsNeverPassed()
{
    for (const char* load : {"load={rate=5, requests=10}", "load={users=3, requests=10}"}) {
        const Ran ran = simulated(kSteady + load);
        QCOMPARE(ran.records.requests.size(), 10);
        QCOMPARE(ran.snapshot->totals.sessions.ok, 3);
    }
}

void SessionsTest::oneFailedTurnLosesItsSession()
{
    const Ran ran =
        simulated("load={rate=10, duration='200s'}\nsession.turns=10\nmock.error_rate=0.05\npolicy.preset='none'");
    QVERIFY_NEAR(*ran.snapshot->totals.sessions.okShare(), std::pow(0.95, 10), 0.03);
    QCOMPARE(ran.snapshot->totals.sessions.failed, ran.records.count(Outcome::Failed));
    QVERIFY_HAS(headline(*ran.snapshot).text, "sessions finished");
}

void SessionsTest::failoverLosesWhatTheTurnBeforeHadCached()
{
    // The third turn alone goes to the fallback, which has nothing; the fourth comes back to the second's
    // cache.
    const Ran ran = simulated(
        "model=[{name='a', price={input=10, output=0, cached_input=1}}, {name='b', "
        "price=0}]\nload={users=1, requests=4}\n"
        "policy={retry.max_retries=0, breaker.enabled=false}\n" +
        QString(kSteady).replace("cache_block=1", "cache_block=1, incident=[{at='2s', duration='1s', model='a'}]"));
    const SessionTotals& sessions = ran.snapshot->totals.sessions;
    QCOMPARE(sessions.moved.turns, 2);
    QCOMPARE(sessions.lostCacheTokens(), 1310 + 210);
    QVERIFY_NEAR(*sessions.lostCacheCost(*ran.snapshot->scenario), 1520 * 9e-6, 1e-12);

    QCOMPARE(figuresJson(*RunReader(ran.file).snapshot())["sessions"], figuresJson(*ran.snapshot)["sessions"]);
    exportRun(ran.file, scratch("failover"));
    QCOMPARE(readCsv(scratch("failover/requests.csv")).last()["turn"], "4");
    QCOMPARE(readCsv(scratch("failover/turns.csv"))[2]["by_fallback"], "1");
    QVERIFY_HAS(readFile(scratch("failover/report.html")), "Cache hits by turn");
}

void SessionsTest::theHistoryCarriesTheModelsOwnCalls()
{
    ScriptedServer server(answering(callAnswer()));
    live("endpoint.url='" + server.url() +
         "'\nmodel=[{name='m', price=0}]\nload={users=1, requests=3}\nsession.turns=3");
    const QJsonArray last = bodyOf(server, 2)["messages"].toArray();
    QCOMPARE(last.size(), 5);
    QCOMPARE(last[1]["tool_calls"][0]["function"]["arguments"], R"({"q":1})");
    QCOMPARE(last[2]["tool_call_id"], "real");
    QCOMPARE(last[0], bodyOf(server, 0)["messages"][0]);
    QCOMPARE(bodyOf(server, 2)["tools"], bodyOf(server, 0)["tools"]);
}

void SessionsTest::aRecordedSessionGivesItsResultsToTheRealCalls()
{
    ScriptedServer server(answering(callAnswer()));
    const QString file = fileWith(
        "agent.jsonl",
        R"({"model":"x","tools":[{"type":"function","function":{"name":"find"}}],"max_tokens":9,"messages":[{"role":"user","content":"Go"},)"
        R"({"role":"assistant","tool_calls":[{"id":"old","type":"function","function":{"name":"find","arguments":"{}"}}]},{"role":"tool","tool_call_id":"old","content":"Lyon"}]})");
    const Ran ran =
        live("endpoint.url='" + server.url() +
             "'\nmodel=[{name='m', price=0}]\nload={users=1, requests=2}\nprompt.file='" + file + "'\n[session]");
    QCOMPARE(ran.snapshot->totals.sessions.ok, 1);
    QCOMPARE(bodyOf(server, 0)["messages"].toArray().size(), 1);
    QCOMPARE(bodyOf(server, 1)["messages"][2],
             (QJsonObject{{"role", "tool"}, {"tool_call_id", "real"}, {"content", "Lyon"}}));
    QCOMPARE(bodyOf(server, 1)["max_tokens"], 9);
}

void SessionsTest::anthropicIsToldWhatToCache()
{
    ScriptedServer server(answering(httpAnswer(
        200,
        R"({"type":"message","content":[{"type":"tool_use","id":"t1","name":"lookup_1","input":{}}],"stop_reason":"tool_use"})")));
    live("endpoint={url='" + server.url() +
         "', api='anthropic'}\nmodel=[{name='m', price=0}]\nload={users=1, requests=6}\nsession.turns=6");
    QCOMPARE(server.received.size(), 6);
    const QJsonArray messages = bodyOf(server, 5)["messages"].toArray();
    QCOMPARE(messages.last()["content"][0]["tool_use_id"], "t1");
    QCOMPARE(messages.last()["content"][0]["cache_control"]["type"], "ephemeral");
    QVERIFY(server.received.last().body.count("cache_control") <= 4);
}

void SessionsTest::theLiveMockCallsToolsAndCachesInEveryApi()
{
    for (const char* api : {"openai", "anthropic", "responses"}) {
        for (const char* stream : {"true", "false"}) {
            const Ran ran =
                live(QString("endpoint.api='%1'\nprompt.stream=%2\nload={users=1, "
                             "requests=3}\nsession.turns=3\nmock={ttft='0s', token_gap='0s', cache_ttl='1m'}")
                         .arg(api, stream));
            QCOMPARE(ran.snapshot->totals.sessions.ok, 1);
            QVERIFY(ran.records.requests[2].cachedTokens > ran.records.requests[1].inputTokens * 0.9);
            QVERIFY(ran.records.attempts[0].finishReason != "stop");
        }
    }
}

void SessionsTest::whatCannotBeASessionIsRefused()
{
    const auto refusal = [](const QString& toml) { return failureOf([&] { Plan::simulated(scenarioOf(toml)); }); };
    QVERIFY_HAS(refusal("session.turns=5000"), "at most 1000 turns");
    QVERIFY_HAS(refusal("session.think='5s..1s'"), "a range such as");
    QVERIFY_HAS(refusal("session.turns=2\nendpoint.api='embeddings'"), "cannot hold a conversation");
    QVERIFY_HAS(refusal("session.turns=2\nendpoint.api='completions'"), "has no tools");
    QVERIFY_HAS(refusal("model=[{name='a'}, {name='b', api='embeddings'}]"), "cannot stand in");
}

BREAKWATER_TEST_MAIN(QCoreApplication, SessionsTest)
#include "tst_sessions.moc"
