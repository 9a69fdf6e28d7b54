#include "core/client/meter.h"
#include "core/protocol/answer_reader.h"
#include "core/protocol/json.h"
#include "tests/support/scripted_server.h"
#include "tests/support/support.h"

using namespace bw;
using namespace bw::test;

namespace {

Answer readAnswer(Api api, int status, const QByteArray& body, const Headers& headers = {})
{
    AnswerReader reader(Dialect::of(api), {});
    reader.begin(status, headers, 100);
    reader.feed(body.toStdString(), {});
    reader.finish({}, {});
    return reader.answer();
}

/// Bodies here use ' for ", which keeps them readable.
QByteArray json(const char* text)
{
    return QByteArray(text).replace('\'', '"');
}

QByteArray events(std::initializer_list<const char*> all)
{
    QByteArray stream;
    for (const char* data : all)
        stream += "data: " + json(data) + "\n\n";
    return stream;
}

/// "error text input/cached/cache-write output/reasoning usage"
QString billed(const Answer& answer)
{
    AttemptRecord record;
    ChatRequest request = ChatRequest::ofMessages({}, 0);
    request.inputTokens = 7;
    record.outputLimit = 1000;
    Meter({}, {}).bill(request, answer, record);
    const Tokens& tokens = record.tokens;
    return QString("%1 %2 %3/%4/%5 %6/%7 %8")
        .arg(textOf(answer.problem.error), QString::fromStdString(answer.text + answer.toolCalls))
        .arg(tokens.input)
        .arg(tokens.cached)
        .arg(tokens.cacheWrite)
        .arg(tokens.output)
        .arg(tokens.reasoning)
        .arg(textOf(record.usage))
        .trimmed();
}

QString bodyFor(const QString& model, const QString& more = {})
{
    const Scenario scenario = scenarioOf("model=[{" + model + "}]\n" + more);
    const ChatRequest request = ChatRequest::ofMessages({{Role::System, {{"s"}}}, {Role::User, {{"\"é\"\n"}}}}, 9);
    std::string body;
    Dialect::of(scenario.models[0].endpoint.api)
        .writeBody(body, BodyShape(scenario.models[0].name, scenario.models[0].endpoint, scenario.prompt.extra),
                   request);
    return QString::fromStdString(body).replace('"', '\'');
}

} // namespace

class ProtocolTest : public QObject {
    Q_OBJECT

private slots:
    void answers_data()
    {
        QTest::addColumn<int>("api");
        QTest::addColumn<QByteArray>("body");
        QTest::addColumn<QString>("result");
        const auto row = [](const char* name, const QByteArray& body, const char* result, Api api = Api::OpenAi) {
            QTest::newRow(name) << static_cast<int>(api) << body << result;
        };
        const QByteArray hi = textEvent("Hi");
        const auto usage = [&](const char* fields) {
            return hi + "data: " + json("{'choices':[{'finish_reason':'stop'}],'usage':{") + json(fields) +
                   "}}\n\n";
        };
        row("plain", hi + closingEvents(), "Hi 10/0/0 2/0 reported");
        row("CR endings, a mark and comments",
            "\xEF\xBB\xBF: hello\r" + QByteArray(hi + closingEvents()).replace('\n', '\r'),
            "Hi 10/0/0 2/0 reported");
        row("data over two lines",
            json("data:{'choices':\ndata:[{'delta':{'content':'Hi'},'finish_reason':'stop'}]}"),
            "Hi 7/0/0 1/0 estimated");
        row("only the end marker", hi + "data: [DONE]\n\n", "Hi 7/0/0 1/0 estimated");
        row("neither ending", hi, "disconnected Hi 7/0/0 1/0 estimated");
        row("cut inside an event", hi + "data: {\"cho", "disconnected Hi 7/0/0 1/0 estimated");
        row("an end marker with no output", "data: [DONE]\n\n", "disconnected  7/0/0 0/0 estimated");
        row("Azure's filter chunks", events({"{'choices':[]}", "{'choices':[{'index':0}]}"}) + hi + closingEvents(),
            "Hi 10/0/0 2/0 reported");
        row("running usage is not summed",
            usage("'prompt_tokens':5,'completion_tokens':1") +
                events({"{'usage':{'prompt_tokens':null,'completion_tokens':3}}"}),
            "Hi 5/0/0 3/0 reported");
        row("Moonshot's usage in the choice",
            hi + events(
                     {"{'choices':[{'finish_reason':'stop','usage':{'prompt_tokens':5,'completion_tokens':1}}]}"}),
            "Hi 5/0/0 1/0 reported");
        row("DeepSeek's hits count once",
            usage("'prompt_tokens':50,'completion_tokens':1,'prompt_cache_hit_tokens':40,'prompt_tokens_details':{'"
                  "cached_tokens':40}"),
            "Hi 50/40/0 1/0 reported");
        row("xAI's reasoning is only in the total",
            usage("'prompt_tokens':5,'completion_tokens':1,'total_tokens':36,'completion_tokens_details':{'"
                  "reasoning_tokens':30}"),
            "Hi 5/0/0 31/30 reported");
        row("a relay's zeros", usage("'prompt_tokens':0,'completion_tokens':0"), "Hi 7/0/0 1/0 estimated");
        row("a tool call",
            events({"{'choices':[{'delta':{'tool_calls':[{'function':{'name':'f','arguments':'{}'}}]}}]}"}) +
                closingEvents(),
            "f{} 10/0/0 2/0 reported");
        row("an error chunk, then a clean end", hi + events({"{'error':{'code':502,'message':'m'}}", "[DONE]"}),
            "server Hi 7/0/0 1/0 estimated");
        row("an error in a 200", json("{'error':{'type':'rate_limit_error','message':'m'}}"),
            "rate_limit  0/0/0 0/0 none");
        row("an empty error is none", json("\n\n{'error':null,'choices':[{'message':{'content':'Hi'}}]}"),
            "Hi 7/0/0 1/0 estimated");
        row("DeepSeek starved",
            hi + events({"{'choices':[{'finish_reason':'insufficient_system_resource'}]}", "[DONE]"}),
            "overloaded Hi 7/0/0 1/0 estimated");
        row("a web page", "<html><title>One API</title>", "bad_response  7/0/0 0/0 estimated");
        row("deep nesting", "{\"a\":" + QByteArray(500, '[') + QByteArray(500, ']') + '}',
            "bad_response  7/0/0 0/0 estimated");
        row("an endless event", "data: " + QByteArray(65 << 20, 'x'), "bad_response  7/0/0 0/0 estimated");
        const char* start = "{'type':'message_start','message':{'usage':{'input_tokens':3,'cache_read_input_tokens'"
                            ":20,'cache_creation_input_tokens':5,'output_tokens':1}}}";
        const char* delta = "{'type':'content_block_delta','delta':{'type':'text_delta','text':'Hello there'}}";
        row("Anthropic adds its cache",
            events({start, delta,
                    "{'type':'message_delta','delta':{'stop_reason':'end_turn'},'usage':{'input_tokens':null,'"
                    "output_tokens':4}}"}),
            "Hello there 28/20/5 4/0 reported", Api::Anthropic);
        row("Anthropic overloaded mid-stream",
            events({start, delta}) + "event: error\n" +
                events({"{'type':'error','error':{'type':'overloaded_error'}}"}),
            "overloaded Hello there 28/20/5 3/0 estimated", Api::Anthropic);
        row("Responses failed",
            events({"{'type':'response.failed','response':{'error':{'code':'server_error','message':'m'}}}"}),
            "server  7/0/0 0/0 estimated", Api::Responses);
        row("Responses at its limit",
            events({"{'type':'response.output_text.delta','delta':'Hi'}",
                    "{'type':'response.incomplete','response':{'usage':{'input_tokens':9,'output_tokens':8,'output_"
                    "tokens_details':{'reasoning_tokens':6}}}}"}),
            "Hi 9/0/0 8/6 reported", Api::Responses);
    }
    void answers()
    {
        QFETCH(int, api);
        QFETCH(QByteArray, body);
        QTEST(billed(readAnswer(static_cast<Api>(api), 200, body)), "result");
    }

    void errorBodies()
    {
        const std::initializer_list<std::tuple<int, const char*, const char*>> cases{
            {429, "{'error':{'code':'rate_limit_exceeded'}}", "rate_limit"},
            {429, "{'error':{'type':'insufficient_quota','code':null}}", "quota"},
            {429, "{'error':{'code':'project_spend_limit_exceeded'}}", "quota"},
            {429, "{'error':{'type':'rate_limit_error','details':{'error_code':'enforced_spend_limit_reached'}}}",
             "quota"},
            {429,
             "[{'error':{'message':'check your plan and "
             "billing','details':[{'violations':[{'quotaId':'RequestsPerMinute'}]}]}}]",
             "rate_limit"},
            {429, "[{'error':{'details':[{'violations':[{'quotaId':'GenerateRequestsPerDayPerProject'}]}]}}]",
             "quota"},
            {429, "{'error':{'message':'当前分组上游负载已饱和'}}", "rate_limit"},
            {400, "{'type':'error','error':{'message':'Your credit balance is too low'}}", "quota"},
            {403, "{'error':{'message':'用户额度不足'}}", "quota"},
            {401, "{'error':{'message':'该令牌额度已用尽'}}", "quota"},
            {503, "{'error':{'message':'对于模型 x 无可用渠道'}}", "not_found"},
            {400, "{'object':'error','message':{'detail':'maximum context length is 4'}}", "context_length"},
            {400, "{'error':{'message':'prompt is too long'}}", "context_length"},
            {402, "", "quota"},
            {422, "x", "bad_request"},
            {409, "", "server"},
            {529, "", "overloaded"},
            {524, "<html>", "server"},
            {307, "", "redirect"}};
        for (const auto& [status, body, error] : cases)
            QCOMPARE(textOf(readAnswer(Api::OpenAi, status, json(body)).problem.error) + ' ' + body,
                     error + QString(" ") + body);
        QVERIFY(readAnswer(Api::OpenAi, 402, {}, {{"Retry-After", "1"}}).problem.error == ErrorClass::RateLimit);
        QVERIFY(readAnswer(Api::OpenAi, 429,
                           json("{'error':{'message':'Request too large: Limit 30000, Requested 40000.'}}"))
                    .problem.shouldRetry == false);
    }

    void theFirstUsableWaitWins()
    {
        const auto wait = [](const Headers& headers, const char* body = "") {
            return toSeconds(readAnswer(Api::OpenAi, 429, json(body), headers).problem.wait().value_or(-1s));
        };
        QCOMPARE(wait({{"Retry-After", "9"}, {"retry-after-ms", "250"}}), 0.25);
        QCOMPARE(wait({{"retry-after-ms", "junk"}, {"Retry-After", "1.5"}}), 1.5);
        for (const char* date :
             {"Sun, 06 Nov 2022 08:49:37 GMT", "Sunday, 06-Nov-22 08:49:37 GMT", "Sun Nov  6 08:49:37 2022"})
            QCOMPARE(wait({{"Date", "Sun, 06 Nov 2022 08:49:30 GMT"}, {"Retry-After", date}}), 7);
        QCOMPARE(wait({{"Retry-After", "-4"}, {"llm_provider-retry-after", "60"}}), 60);
        QCOMPARE(wait({{"X-RateLimit-Reset", "3"}}, "[{'error':{'details':[{'retryDelay':'38.5s'}]}}]"), 38.5);
        QVERIFY_NEAR(wait({{"X-RateLimit-Reset", QByteArray::number(QDateTime::currentSecsSinceEpoch() + 100)}}),
                     100, 10);
        QVERIFY_NEAR(wait({}, "{'error':{'metadata':{'headers':{'X-RateLimit-Reset':'" +
                                  QByteArray::number(QDateTime::currentMSecsSinceEpoch() + 100'000) + "'}}}}"),
                     100, 10);
        QCOMPARE(wait({{"x-ratelimit-reset-requests", "6m0s"}}), -1);
        QVERIFY(readAnswer(
                    Api::OpenAi, 200, {},
                    {{"anthropic-ratelimit-tokens-limit", "6000"}, {"anthropic-ratelimit-tokens-remaining", "600"}})
                    .sustainablePerMinute == 60);
    }

    void theFirstTokenIsNeverARoleChunk()
    {
        AnswerReader reader(chatDialect(), {});
        reader.begin(200, {}, 0);
        reader.feed(events({"{'choices':[{'delta':{'role':'assistant','content':''}}]}"}).toStdString() +
                        ": keep-alive\n\n",
                    Instant{1s});
        reader.feed(events({"{'choices':[{'delta':{'reasoning_content':'hm'}}]}"}).toStdString(), Instant{2s});
        reader.feed(textEvent("Hi").toStdString(), Instant{5s});
        reader.feed(closingEvents().toStdString(), Instant{9s});
        const Progress& progress = reader.answer().progress;
        QCOMPARE(progress.firstOutput, Instant{2s});
        QCOMPARE(progress.firstAnswer, Instant{5s});
        QCOMPARE(progress.lastOutput, Instant{5s});
        QCOMPARE(progress.longestGap, 3s);
    }

    void aStreamSplitAnywhereReadsTheSame()
    {
        const std::string stream = ("\xEF\xBB\xBF" + textEvent("你好\\ud83d\\ude42").replace('\n', "\r\n") +
                                    ": c\r" + textEvent("é") + closingEvents())
                                       .toStdString();
        QVERIFY(rc::check([&] {
            AnswerReader reader(chatDialect(), {});
            reader.begin(200, {}, 0);
            for (std::size_t at = 0, size = 0; at < stream.size(); at += size)
                reader.feed(stream.substr(at, size = *rc::gen::inRange(1, 40)), {});
            reader.finish({}, {});
            RC_ASSERT(billed(reader.answer()).toStdString() == "你好🙂é 10/0/0 2/0 reported");
        }));
    }

    void eachApiGetsItsOwnBody()
    {
        QCOMPARE(
            bodyFor("name='m'", "prompt.extra={temperature=0.5}"),
            R"({'model':'m','temperature':0.5,'stream':true,'stream_options':{'include_usage':true},'max_tokens':9,'messages':[{'role':'system','content':'s'},{'role':'user','content':'\'é\'\n'}]})");
        QCOMPARE(
            bodyFor("name='m', api='anthropic'"),
            R"({'model':'m','stream':true,'max_tokens':9,'system':'s','messages':[{'role':'user','content':'\'é\'\n'}]})");
        QVERIFY_HAS(bodyFor("name='m', api='responses'"), "'max_output_tokens':16,'input':[");
        for (const char* model : {"name='m', url='api.openai.com'", "name='o3'", "name='m', api='azure'",
                                  "name='m', cap_field='max_completion_tokens'"})
            QVERIFY_HAS(bodyFor(model), "'max_completion_tokens':9");
        QVERIFY_HAS(bodyFor("name='m', url='api.deepseek.com', stream_options=false"),
                    "'stream':true,'max_tokens':9");
        QCOMPARE(azureDialect().headers("k").first().first, "api-key");
    }

    void estimatesAllowForChineseAndLearn()
    {
        QCOMPARE(estimateTokens("你好世界你好世界你好"), 8);
        Meter meter({}, {});
        ChatRequest request = ChatRequest::ofMessages({}, 0);
        request.inputTokens = 5;
        AttemptRecord record;
        meter.bill(request, readAnswer(Api::OpenAi, 200, textEvent("Hi") + closingEvents()), record);
        QCOMPARE(meter.inputOf(request), 10);
        request.inputTokens = 100;
        QCOMPARE(meter.inputOf(request), 100); // a short prompt's overhead is no ratio
        meter.bill(request, readAnswer(Api::OpenAi, 200, textEvent("Hi") + closingEvents().replace(":10", ":150")),
                   record);
        request.inputTokens = 1000;
        QCOMPARE(meter.inputOf(request), 1500);
    }

    void trimmingKeepsSystemMessagesAndTheLastTurn()
    {
        using enum Role;
        const std::vector<MessageSize> chat{{System, 10}, {User, 100},     {Assistant, 100},
                                            {User, 20},   {Assistant, 20}, {User, 50}};
        const auto kept = [&](const ContextPolicy& policy) {
            QString indexes;
            forEachKeptMessage(chat, policy, [&](std::size_t index) { indexes += QString::number(index); });
            return indexes;
        };
        QCOMPARE(kept({1000, {}}), "012345");
        QCOMPARE(kept({100, {}}), "0345");
        QCOMPARE(kept({5, {}}), "05");
        QCOMPARE(kept({{}, 2}), "0345");
    }

    void parsingAgainLeavesAnEarlierDocumentIntact()
    {
        const JsonDocument outer(R"({"a":"first"})");
        const JsonDocument inner(R"({"a":"other"})");
        QCOMPARE(inner.root()["a"].text(), std::string_view("other"));
        QCOMPARE(outer.root()["a"].text(), std::string_view("first"));
    }
};

BREAKWATER_TEST_MAIN(QCoreApplication, ProtocolTest)
#include "tst_protocol.moc"
