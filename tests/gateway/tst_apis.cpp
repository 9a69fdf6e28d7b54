#include "core/base/random.h"
#include "core/protocol/json.h"
#include "core/protocol/json_slices.h"
#include "core/report/caller_report.h"
#include "core/scenario/scenario_file.h"
#include "core/scenario/writer.h"
#include "tests/support/served_gateway.h"
#include "tests/support/support.h"

#include <QSet>

using namespace bw;
using namespace bw::test;

// The slots are defined apart, since moc cannot read raw strings.
class ApisTest : public QObject {
    Q_OBJECT

private slots:
    void anErrorAfterTheOpeningEventFailsOver();
    void errorsHaveTheShapeOfTheCallersApi();
    void anthropicsHeadersAndTokenCountsPass();
    void embeddingsComeFromOneModelOrNotAtAll();
    void theMockSpeaksEveryApiThroughTheGateway();
    void storedStateStaysWithItsHolder();
    void aCompactionIsPassedOnAndBilled();
    void maskedEscapesChangeNeitherValidityNorStructure();
    void aRouteNeverLeavesItsModels();
    void aConversationKeepsItsModelAndKey();
    void aRefusedKeyRestsWhileTheOtherCarriesOn();
    void weightsAndPoolsHoldInASimulation();
    void listsAndRoutesAreCheckedAndWrittenBack();
    void routesFollowAModelThatIsRenamedOrRemoved();
    void refusalsAreLoggedAndTheCapSaysWhatIsLeft();
    void callersAreNamedByTokenOrHeader();
    void anyMemberCanBeSkippedWhenSlicing();
};

namespace {

const QByteArray kHost = "Host: localhost\r\n";
const QByteArray kMessages =
    R"({"model":"a","stream":true,"max_tokens":9,"messages":[{"role":"user","content":"hi"}]})";
const QByteArray kResponses = R"({"model":"a","stream":true,"input":"hi"})";
const char* const kTwo = "[{name='a'}, {name='b'}]";
const QString kAllApis = "endpoint.api=['openai','responses','anthropic','embeddings','completions']\n";

QByteArray named(const QByteArray& type, const QByteArray& members = {})
{
    return "event: " + type + "\ndata: {\"type\":\"" + type + '"' + members + "}\n\n";
}

QByteArray opening(bool isAnthropic, const QByteArray& id)
{
    return isAnthropic ? named("message_start", R"(,"message":{"id":")" + id + R"(","usage":{"input_tokens":3}})")
                       : named("response.created", R"(,"response":{"id":")" + id + "\"}");
}

QByteArray output(bool isAnthropic)
{
    return isAnthropic ? named("content_block_delta", R"(,"index":0,"delta":{"type":"text_delta","text":"Hello"})")
                       : named("response.output_text.delta", R"(,"delta":"Hello")");
}

QByteArray ending(bool isAnthropic)
{
    return isAnthropic
               ? named("message_delta", R"(,"delta":{"stop_reason":"end_turn"},"usage":{"output_tokens":2})") +
                     named("message_stop")
               : named("response.completed", R"(,"response":{"status":"completed","output":[]})");
}

QString modelOf(const QString& answer)
{
    return answer.section("x-breakwater-model: ", 1).section('\r', 0, 0);
}

QByteArray turnOf(int conversation, int turn)
{
    QByteArray messages = R"({"role":"user","content":"question )" + QByteArray::number(conversation) + "\"}";
    for (int earlier = 1; earlier < turn; ++earlier)
        messages += R"(,{"role":"assistant","content":"answer"},{"role":"user","content":"more"})";
    return R"({"model":"big","messages":[)" + messages + "]}";
}

QString poolOf(const ScriptedServer& provider, const char* models)
{
    qputenv("POOL_2", "second-key");
    return at(provider, models) + "endpoint.key_env=['POOL_1','POOL_2']\n";
}

} // namespace

void ApisTest::anErrorAfterTheOpeningEventFailsOver()
{
    for (const bool isAnthropic : {true, false}) {
        const QByteArray whole = opening(isAnthropic, "kept") + output(isAnthropic) + ending(isAnthropic);
        const ScriptedServer provider([&](QTcpSocket& socket, const Received& request) {
            const QByteArray lost =
                opening(isAnthropic, "lost") + named("error", R"(,"error":{"type":"overloaded_error"})");
            socket.write(streamHead() + chunk(request.body.contains("\"a\"") ? lost : whole) + "0\r\n\r\n");
        });
        Served gateway(at(provider, kTwo) + kAllApis);
        const QString answer = gateway.ask(isAnthropic ? kMessages : kResponses, kHost,
                                           isAnthropic ? "POST /v1/messages" : "POST /v1/responses");
        QCOMPARE(modelOf(answer), "b");
        QVERIFY_HAS(answer, whole);
        QVERIFY(!answer.contains("lost") && !answer.contains("[DONE]"));
        QCOMPARE(provider.received.first().body, isAnthropic ? kMessages : kResponses);
    }
}

void ApisTest::errorsHaveTheShapeOfTheCallersApi()
{
    const ScriptedServer limited(
        answering(httpAnswer(429, R"({"error":{"message":"slow"}})", "x-should-retry: false\r\n")));
    Served gateway(at(limited) + kAllApis);
    QVERIFY(gateway.ask(kMessages, kHost, "POST /v1/messages")
                .endsWith(R"({"type":"error","error":{"type":"rate_limit_error","message":"slow"}})"));
    QVERIFY_HAS(gateway.ask(QByteArray(kMessages).replace("\"a\"", "\"z\""), kHost, "POST /v1/messages"),
                R"("type":"not_found_error")");
    for (const bool isAnthropic : {true, false}) {
        const ScriptedServer cut(
            answering(streamHead() + chunk(opening(isAnthropic, "x") + output(isAnthropic)), true));
        const QString answer = Served(at(cut) + kAllApis)
                                   .ask(isAnthropic ? kMessages : kResponses, kHost,
                                        isAnthropic ? "POST /v1/messages" : "POST /v1/responses");
        QVERIFY_HAS(answer, "event: error\ndata: {\"type\":\"error\"");
        QVERIFY(!answer.endsWith("0\r\n\r\n"));
    }
}

void ApisTest::anthropicsHeadersAndTokenCountsPass()
{
    const ScriptedServer provider([](QTcpSocket& socket, const Received& request) {
        socket.write(request.body.contains("\"a\"") ? httpAnswer(503, "{}")
                                                    : httpAnswer(200, R"({"input_tokens":7})"));
    });
    Served gateway(at(provider, kTwo) + kAllApis + "endpoint.headers={anthropic-beta='own'}");
    const QByteArray fields = kHost + "Anthropic-Version: 2024-01-01\r\nanthropic-beta: x\r\nanthropic-beta: "
                                      "y\r\nCookie: c\r\nx-api-key: callers\r\n";
    QVERIFY(gateway.ask(kMessages, fields, "POST /v1/v1/messages/count_tokens?beta=true")
                .endsWith(R"({"input_tokens":7})"));
    QVERIFY(provider.received.last().head.startsWith("POST /v1/messages/count_tokens "));
    gateway.ask(kMessages, fields, "POST /v1/messages");
    for (const Received& request : provider.received) {
        QCOMPARE(request.header("anthropic-version"), "2024-01-01");
        QCOMPARE(request.header("anthropic-beta"), "own,x,y");
        QCOMPARE(request.header("x-api-key"), "provider-key");
        QCOMPARE(request.header("cookie"), "");
    }
}

void ApisTest::embeddingsComeFromOneModelOrNotAtAll()
{
    const ScriptedServer provider(answering(httpAnswer(401, "{}")));
    Served gateway(at(provider, "[{name='a'}, {name='b'}, {name='a', label='again'}]") + kAllApis +
                   "policy.fallback.answer='Sorry'");
    QVERIFY_HAS(gateway.ask(R"({"model":"a","input":"x"})", kHost, "POST /v1/embeddings"), "HTTP/1.1 401");
    QCOMPARE(provider.received.size(), 2);
    QCOMPARE(provider.received.last().body, R"({"model":"a","input":"x"})");
}

void ApisTest::theMockSpeaksEveryApiThroughTheGateway()
{
    Served gateway("model=[{name='x/a', label='a'}, {name='y', label='r/y'}]\nmock={ttft='0s', token_gap='0s'}");
    QVERIFY_HAS(gateway.ask(kResponses, kHost, "POST /v1/responses"), "event: response.completed");
    QVERIFY_HAS(gateway.ask(R"({"model":"a","input":"x"})", kHost, "POST /v1/responses/compact"), R"("output":[)");
    QVERIFY_HAS(gateway.ask(kMessages, kHost, "POST /v1/messages"), "event: message_stop");
    QVERIFY_HAS(gateway.ask(R"({"model":"a","input":"x"})", kHost, "POST /v1/embeddings"), R"("embedding":[)");
    QVERIFY_HAS(gateway.ask(R"({"model":"a","prompt":"x","stream":true})", kHost, "POST /v1/completions"),
                "data: [DONE]");
    QVERIFY_HAS(gateway.ask("", kHost, "GET /v1/models/r%2Fy"), R"({"id":"r/y","object":"model")");
    QVERIFY_HAS(gateway.ask("", kHost, "GET /v1/models/z"), "404");
}

void ApisTest::storedStateStaysWithItsHolder()
{
    bool firstIsUp = false;
    bool secondIsUp = true;
    const ScriptedServer provider([&](QTcpSocket& socket, const Received& request) {
        const QByteArray stored =
            R"({"id":"resp_1","status":"completed","output":[{"id":"msg_1","content":[{"text":"Hi"}]}]})";
        const bool isUp = request.body.contains("\"a\"") ? firstIsUp : secondIsUp;
        socket.write(isUp ? httpAnswer(200, stored) : httpAnswer(500, "{}", "x-should-retry: false\r\n"));
    });
    Served gateway(poolOf(provider, kTwo) + kAllApis);
    const auto ask = [&](const QByteArray& members) {
        return gateway.ask(R"({"model":"a",)" + members + '}', kHost, "POST /v1/responses");
    };
    QCOMPARE(modelOf(ask(R"("input":"x")")), "b");
    const QByteArray key = provider.received.last().header("authorization");
    firstIsUp = true;
    for (const char* naming :
         {R"("previous_response_id":"resp_1")", R"("input":[{"type":"item_reference","id":"msg_1"}])"}) {
        QCOMPARE(modelOf(ask(naming)), "b");
        QCOMPARE(provider.received.last().header("authorization"), key);
    }
    QVERIFY_HAS(ask(R"("background":true)"), "does not take background requests");
    secondIsUp = false;
    QVERIFY_HAS(ask(R"("previous_response_id":"resp_1")"), "HTTP/1.1 502");
}

void ApisTest::aCompactionIsPassedOnAndBilled()
{
    const QByteArray compacted =
        R"({"id":"resp_2","object":"response.compaction","output":[{"type":"compaction",)"
        R"("encrypted_content":"gAAA"}],"usage":{"input_tokens":900,"output_tokens":100}})";
    bool isUp = true;
    const ScriptedServer provider([&](QTcpSocket& socket, const Received& /*request*/) {
        socket.write(isUp ? httpAnswer(200, compacted) : httpAnswer(404, "{}"));
    });
    Served gateway(at(provider) + kAllApis + "policy.fallback.answer='Sorry'\npolicy.context.keep_last=1");
    const QByteArray body =
        R"({"model":"a","input":[{"role":"user","content":"x"},{"role":"assistant","content":"y"},{"role":"user","content":"z"}]})";
    QVERIFY(gateway.ask(body, kHost, "POST /v1/responses/compact").endsWith(compacted));
    QVERIFY(provider.received.last().head.startsWith("POST /v1/responses/compact "));
    QCOMPARE(provider.received.last().body, body);
    QTRY_COMPARE(gateway.last->totals.bill.all().known, 0.001);
    isUp = false;
    QVERIFY_HAS(gateway.ask(body, kHost, "POST /v1/responses/compact"), "HTTP/1.1 404");
    QVERIFY_HAS(gateway.ask(body, kHost, "POST /v1/responses"), "Sorry");
    QVERIFY(provider.received.last().head.startsWith("POST /v1/responses "));
}

void ApisTest::maskedEscapesChangeNeitherValidityNorStructure()
{
    const std::array pieces{"\\", "\\\\", "\\n",     "\\\"",       "\"",
                            "n",  "t",    "\\u0041", R"(","b":")", "                     "};
    int valid = 0;
    for (int seed = 0; seed < 20'000; ++seed) {
        Random random(seed, Purpose::Jitter, 0);
        std::string text = seed % 2 == 0 ? "{\"content\":\"" : "{\"tools\":[\"";
        for (int count = seed % 24; count > 0; --count)
            text += pieces[static_cast<std::size_t>(random.uniform() * pieces.size())];
        text += seed % 2 == 0 ? "\",\"n\":7}" : "\"],\"n\":7}";
        const JsonDocument plain(text);
        const JsonDocument masked(text, JsonDocument::Escapes::Masked);
        QVERIFY2(masked.root().isObject() == plain.root().isObject(), text.c_str());
        QVERIFY2(masked.root()["b"].isString() == plain.root()["b"].isString(), text.c_str());
        QCOMPARE(masked.root()["n"].count(), plain.root()["n"].count());
        QCOMPARE(estimateTokensIn(masked.root()), estimateTokensIn(plain.root()));
        valid += plain.root().isObject() ? 1 : 0;
    }
    QVERIFY(valid > 2000);
}

void ApisTest::aRouteNeverLeavesItsModels()
{
    const ScriptedServer provider(answering(httpAnswer(401, "{}")));
    Served gateway(at(provider, "[{name='a'}, {name='dear'}, {name='m', api='anthropic'}]") +
                   "routes={small=['m','a'], big=['dear']}");
    for (const char* name : {"\"small\"", "\"a\""})
        QCOMPARE(modelOf(gateway.ask(QByteArray(kAsk).replace("\"a\"", name))), "a");
    QCOMPARE(provider.received.size(), 2);
    QVERIFY_HAS(gateway.ask(R"({"model":"big","input":"x"})", kHost, "POST /v1/responses"),
                "No provider of this model speaks this API");
    QCOMPARE(RouteTable(*gateway.last->scenario).description(*gateway.last->scenario).first(3),
             QStringList({"big (openai): dear", "small (openai): a", "small (anthropic): m"}));
}

void ApisTest::aConversationKeepsItsModelAndKey()
{
    const ScriptedServer provider(answering(goodAnswer()));
    Served gateway(poolOf(provider, kTwo) + "routes.big=[['a','b']]");
    QMap<int, QString> places;
    for (int turn = 1; turn <= 3; ++turn) {
        for (int conversation = 0; conversation < 15; ++conversation) {
            const QString model = modelOf(gateway.ask(turnOf(conversation, turn)));
            const QString place = model + provider.received.last().header("authorization");
            QCOMPARE(place, places.value(conversation, place));
            places[conversation] = place;
        }
    }
    QCOMPARE(QSet(places.begin(), places.end()).size(), 4);
}

void ApisTest::aRefusedKeyRestsWhileTheOtherCarriesOn()
{
    for (const int status : {401, 429}) {
        const ScriptedServer provider([&](QTcpSocket& socket, const Received& request) {
            const bool isBad = request.header("authorization").endsWith("provider-key");
            socket.write(isBad
                             ? httpAnswer(status, R"({"error":{"message":"no second-key"}})", "Retry-After: 60\r\n")
                             : goodStream());
        });
        Served gateway(poolOf(provider, kTwo) + "policy.retry.max_retries=0");
        for (int request = 0; request < 5; ++request)
            QCOMPARE(modelOf(gateway.ask(kAsk)), "a");
        QCOMPARE(provider.received.size(), 6);
        gateway.run.stop();
        QTRY_VERIFY(gateway.last->info.stopReason);
        QCOMPARE(gateway.last->totals.events, status == 401 ? 1 : 0);
        QVERIFY(!readDatabaseFiles(gateway.storage.file).contains("second-key"));
    }
}

void ApisTest::weightsAndPoolsHoldInASimulation()
{
    const QString shared = "model=[{name='a', weight=3}, {name='unused'}, {name='b'}]\nroutes.r=[['a','b']]\n";
    const Ran ran = simulated(shared + "load={rate=100, requests=4000}");
    QVERIFY_NEAR(ran.snapshot->totals.answerShare(0).value_or(0), 0.75, 0.03);
    QCOMPARE(ran.snapshot->totals.models[1].attempts, 0);
    QCOMPARE(ran.snapshot->totals.okByFallback, 0);

    QMap<std::int64_t, int> models;
    for (const RequestRecord& request :
         simulated(shared + "session.turns=4\nload={rate=2, requests=200}").records.requests) {
        QCOMPARE(request.model, models.value(request.turn.session, request.model));
        models[request.turn.session] = request.model;
    }
    const QString squeezed =
        "mock.rpm=60\nload={rate=2.5, arrivals='constant', duration='5m'}\npolicy.preset='none'\n";
    QVERIFY_NEAR(simulated(squeezed).snapshot->totals.successRate().value_or(0), 0.4, 0.02);
    QCOMPARE(simulated(squeezed + "endpoint.key_env=['A','B','C']").snapshot->totals.successRate(), 1);
}

void ApisTest::listsAndRoutesAreCheckedAndWrittenBack()
{
    const Scenario scenario = scenarioOf(
        "endpoint={url='http://h/v1', api=['responses','openai'], key_env='A, B'}\n"
        "model=[{name='a.1', weight=2}, {name='b'}]\nroutes={'x.1'=[['a.1','b']], y='b'}\ngateway.tokens={t='T'}");
    QCOMPARE(writeScenario(scenarioOf(writeScenario(scenario))), writeScenario(scenario));
    QCOMPARE(scenario.models[1].endpoint.moreKeyEnvs, QStringList{"B"});
    const QMap<QString, QString> refusals{{"routes.r=['gpt-4.2']", "No model has the label"},
                                          {"routes.r=[]", "Expected a list"},
                                          {"routes.r=['gpt-4.1','gpt-4.1']", "given twice"},
                                          {"routes.gpt-4.1=['gpt-4.1']", "needs quotes"},
                                          {"endpoint.key_env=['A','sk-abc']", "not the key itself"},
                                          {"gateway.tokens.t='sk-abc'", "not the key itself"},
                                          {"endpoint.api=['openai','azure']", "must be the first"}};
    for (const QString& toml : refusals.keys())
        QVERIFY_HAS(failureOf([&] { scenarioOf(toml); }), refusals[toml]);
}

void ApisTest::routesFollowAModelThatIsRenamedOrRemoved()
{
    ScenarioFile file{TomlDocument("[[model]]\nname='a'\n[[model]]\nname='b'\n[[model]]\nname='c'\n[routes]\nbig=[["
                                   "'a', 'b'], 'c']\nsmall=['c']\n")};
    file.assign("model.1.name=z");
    QCOMPARE(file.read().routes["big"], (RouteLabels{{"a", "z"}, {"c"}}));
    for (const char* typed : {"", "c", "cc", "a", "z"})
        file.renameModel(1, typed);
    QCOMPARE(file.read().routes["big"], (RouteLabels{{"a", "z"}, {"c"}}));
    file.removeModel(2);
    QCOMPARE(file.read().routes, (QMap<QString, RouteLabels>{{"big", RouteLabels{QStringList{"a", "z"}}}}));
}

void ApisTest::refusalsAreLoggedAndTheCapSaysWhatIsLeft()
{
    QStringList log;
    Served gateway(
        "name='refusals'\nmodel=[{name='a', max_output=1000000, price={input=0, output=2}}]\nload.max_spend=1",
        [&](const QString& line) { QMetaObject::invokeMethod(this, [&log, line] { log << line; }); });
    gateway.ask(R"({"model":"z","input":"private words"})", kHost, "POST /v1/responses?key=secret");
    QTRY_COMPARE(log, QStringList{R"(request_refused status=404 code=model_not_found path="/v1/responses" )"
                                  R"(message="The gateway has no such model. It serves: a.")"});
    const QString answer = gateway.ask(kResponses, kHost, "POST /v1/responses");
    QVERIFY_HAS(answer, "could cost 2 USD, and the day's spend cap (load.max_spend) has 1 left");
    QVERIFY(!answer.contains("Retry-After"));
    QTRY_COMPARE(log.size(), 2);
    gateway.ask(kResponses, kHost, "POST /tok-123456/v1/responses");
    QTRY_VERIFY(log.last().contains("path=\"/*/v1/responses\""));
}

void ApisTest::callersAreNamedByTokenOrHeader()
{
    qputenv("TEAM_TOKEN", "team-token");
    qputenv("SEARCH_TOKEN", "search-token");
    const ScriptedServer provider(answering(goodStream()));
    Served gateway(at(provider) + "gateway.token_env='TEAM_TOKEN'\ngateway.tokens.search='SEARCH_TOKEN'");
    const QByteArray claim = "x-breakwater-caller: batch\r\n";
    gateway.ask(kAsk, "x-api-key: search-token\r\n" + claim);
    gateway.ask(kAsk, "Authorization: Bearer team-token\r\n" + claim);
    gateway.ask(kAsk, "Authorization: Bearer team-token\r\n" + claim);
    QVERIFY_HAS(gateway.ask(kAsk, claim), "HTTP/1.1 401");
    QVERIFY_HAS(gateway.ask("", "", "GET /health"), "200 OK");
    gateway.run.stop();
    QTRY_VERIFY(gateway.last->info.stopReason);
    writeCallers(scratch("callers.csv"), *gateway.last);
    const QList<CsvRow> rows = readCsv(scratch("callers.csv"));
    QCOMPARE(rows.size(), 2);
    QCOMPARE(rows[0]["caller"] + ' ' + rows[0]["requests"] + ' ' + rows[1]["caller"], "batch 2 search");
    QVERIFY_NEAR(rows[0]["cost"].toDouble(), 24e-6, 1e-12);
}

void ApisTest::anyMemberCanBeSkippedWhenSlicing()
{
    const std::array values{R"("\\")", R"("\\\",}")", R"([{"a":",]"},[1,2]])", " 1 ", R"("")", R"({"\"":{}})"};
    for (std::uint64_t seed = 0; seed < 200; ++seed) {
        Random random(seed, Purpose::Search, 0);
        const std::size_t count = 1 + random() % 5;
        std::string object = " {";
        for (std::size_t member = 0; member < count; ++member)
            object.append(R"( "k,\"":)")
                .append(values[random() % values.size()])
                .append(member + 1 < count ? "," : "}\n");
        const std::size_t skipped = random() % count;
        QVERIFY2(std::ranges::equal(membersAround(object, skipped, count - skipped - 1), membersOf(object), {},
                                    &MemberSlice::whole, &MemberSlice::whole),
                 object.c_str());
    }
}

BREAKWATER_TEST_MAIN(QCoreApplication, ApisTest)
#include "tst_apis.moc"
