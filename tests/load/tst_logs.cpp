#include "core/input/request_log.h"
#include "core/input/trace.h"
#include "tests/support/support.h"

using namespace bw;
using namespace bw::test;

// The slots are defined apart, since moc cannot read raw strings.
class LogsTest : public QObject {
    Q_OBJECT

private slots:
    void logs_data();
    void logs();
    void aFailureWithoutTokensIsReplayedAtAUsualSize();
    void theBlockSizeFollowsTheInputSizes();
};

namespace {

/// "start input cached output status latency ttft" for each row, with times in ms from 2026-11-03 09:00 UTC.
QString rowsOf(const QByteArray& content, const QString& keys)
{
    constexpr Duration kStart = 1'793'696'400s;
    QStringList rows;
    const TraceSource source =
        scenarioOf("[load]\ntrace='" + fileWith("log.txt", content) + "'\n" + keys).load.trace;
    const QString failure = failureOf([&] {
        readRequestLog(source, LogOutcomes::Required, [&](const LogRow& row) {
            rows << QString("%1 %2 %3 %4 %5 %6 %7")
                        .arg((row.time - kStart) / 1ms)
                        .arg(row.inputTokens)
                        .arg(row.cachedTokens)
                        .arg(row.outputTokens)
                        .arg(*row.status)
                        .arg(row.latency.value_or(-1ms) / 1ms)
                        .arg(row.ttft.value_or(-1ms) / 1ms);
        });
    });
    return failure + rows.join("; ");
}

} // namespace

void LogsTest::logs_data()
{
    QTest::addColumn<QByteArray>("content");
    QTest::addColumn<QString>("keys");
    QTest::addColumn<QString>("result");
    const auto row = [](const char* name, const QByteArray& content,
                        const char* result = "0 100 40 20 200 2000 300; 5000 0 0 0 429 1000 -1",
                        const char* keys = "") { QTest::newRow(name) << content << keys << result; };
    row("Anthropic's usage",
        R"({"timestamp":"2026-11-03T09:00:00Z","status":200,"latency_ms":2000,"usage":{"input_tokens":50,"cache_read_input_tokens":40,"cache_creation_input_tokens":10,"output_tokens":20}})",
        "0 100 40 20 200 2000 -1");
    row("more cached tokens than input",
        "timestamp,status,latency_ms,input_tokens,cached_tokens,output_tokens\n2026-11-03T09:00:00Z,200,2000,3,"
        "8000,20",
        "0 8003 8000 20 200 2000 -1");
    row("Envoy without a model",
        R"({"start_time":"2026-11-03T09:00:00Z","response_code":200,"duration":900,"gen_ai.usage.input_tokens":100,"gen_ai.usage.output_tokens":20})",
        "0 100 0 20 200 900 -1");
    row("LiteLLM",
        "request_id,call_type,prompt_tokens,completion_tokens,startTime,endTime,completionStartTime,metadata,"
        "status\n"
        R"(a,acompletion,100,20,2026-11-03 09:00:00,2026-11-03 09:00:02,2026-11-03 09:00:00.3,"{""usage_object"":{""prompt_tokens_details"":{""cached_tokens"":40}}}",success)"
        "\n"
        "b,aimage_generation,0,0,2026-11-03 09:00:01,2026-11-03 09:00:02,,{},success\n"
        R"(c,,0,0,2026-11-03 09:00:05,2026-11-03 09:00:06,2026-11-03 09:00:06,"{""error_information"":{""error_code"":""429""}}",failure)");
    row("new-api",
        R"({"success":true,"data":{"page":1,"items":[{"created_at":1793696402,"type":2,"prompt_tokens":100,"completion_tokens":20,"use_time":2,"other":"{\"frt\":300,\"cache_tokens\":40}"},)"
        R"({"created_at":1793696403,"type":1,"prompt_tokens":0,"completion_tokens":0,"use_time":0,"other":""},)"
        R"({"created_at":1793696406,"type":5,"prompt_tokens":0,"completion_tokens":0,"use_time":1,"other":"{\"frt\":-1000,\"status_code\":429}"}]}})");
    row("OpenRouter",
        "generation_id,created_at,tokens_prompt,tokens_completion,tokens_cached,generation_time_ms,time_to_"
        "first_token_ms,finish_reason_normalized\n"
        "g1,2026-11-03 09:00:00.000,100,20,40,2000,300,stop\ng2,2026-11-03 09:00:05.000,,,,1000,,error\n",
        "0 100 40 20 200 2000 300; 5000 0 0 0 500 1000 -1");
    row("Langfuse",
        R"({"data":[{"traceId":"t","type":"SPAN","level":"DEFAULT","startTime":"2026-11-03T09:00:00Z","endTime":null},)"
        R"({"traceId":"t","type":"GENERATION","level":"DEFAULT","startTime":"2026-11-03T09:00:00Z","endTime":"2026-11-03T09:00:02Z","completionStartTime":"2026-11-03T09:00:00.3Z","usageDetails":{"input":60,"input_cached_tokens":40,"output":20,"total":120}},)"
        R"({"traceId":"t","type":"GENERATION","level":"ERROR","statusMessage":"Request timed out.","startTime":"2026-11-03T09:00:05Z","endTime":"2026-11-03T09:00:06Z","usageDetails":{}}],"meta":{"page":1}})",
        "0 100 40 20 200 2000 300; 5000 0 0 0 0 1000 -1");
    row("Helicone",
        R"({"data":[{"request_created_at":"2026-11-03 09:00:00","response_status":200,"delay_ms":2000,"time_to_first_token":300,"prompt_tokens":"100","completion_tokens":"20","prompt_cache_read_tokens":40},)"
        R"({"request_created_at":"2026-11-03 09:00:05","response_status":429,"delay_ms":1000,"time_to_first_token":0,"prompt_tokens":null,"completion_tokens":null}],"error":null})");
    row("Envoy",
        R"({"start_time":"2026-11-03T09:00:00.000Z","duration":1,"response_code":200,"gen_ai.request.model":null,"gen_ai.usage.input_tokens":null,"gen_ai.usage.output_tokens":null})"
        "\n"
        R"({"start_time":"2026-11-03T09:00:00.000Z","duration":2000,"response_code":200,"gen_ai.request.model":"m","gen_ai.usage.input_tokens":100,"gen_ai.usage.output_tokens":20})",
        "0 100 0 20 200 2000 -1");
    row("OpenTelemetry",
        R"({"resourceSpans":[{"scopeSpans":[{"spans":[{"startTimeUnixNano":"1793696400000000000","endTimeUnixNano":"1793696409000000000","attributes":[{"key":"gen_ai.operation.name","value":{"stringValue":"invoke_agent"}}]},)"
        R"({"startTimeUnixNano":"1793696400000000000","endTimeUnixNano":"1793696402000000000","status":{},"attributes":[{"key":"gen_ai.operation.name","value":{"stringValue":"chat"}},)"
        R"({"key":"gen_ai.usage.input_tokens","value":{"intValue":"100"}},{"key":"gen_ai.usage.output_tokens","value":{"intValue":20}}]},)"
        R"({"startTimeUnixNano":"1793696405000000000","endTimeUnixNano":"1793696406000000000","status":{"code":2},"attributes":[{"key":"gen_ai.request.model","value":{"stringValue":"m"}},{"key":"error.type","value":{"stringValue":"429"}}]}]}]}]})",
        "0 100 0 20 200 2000 -1; 5000 0 0 0 429 1000 -1");
    row("Claude on new-api",
        R"({"created_at":1793696402,"type":2.0,"prompt_tokens":10,"completion_tokens":20,"use_time":2,"other":"{\"claude\":true,\"cache_tokens\":5,\"cache_creation_tokens\":100}"})",
        "0 115 5 20 200 2000 -1");
    row("Claude on Langfuse",
        R"({"traceId":"t","type":"GENERATION","level":"DEFAULT","startTime":1793696400,"endTime":1793696402,"usageDetails":{"input":10,"cache_read_input_tokens":500,"output":20}})",
        "0 510 500 20 200 2000 -1");
    row("Envoy, broken off",
        "start_time,duration,response_code,response_flags,gen_ai.usage.input_tokens,gen_ai.usage.output_"
        "tokens\n1793696400,2000,200,UC,-,-\n1793696401,1,429,-,-,-",
        "0 0 0 0 500 2000 -1; 1000 0 0 0 429 1 -1");
    const QByteArray own =
        R"({"calls":[{"at":1793696400,"done":1793696402,"took":2,"code":200,"use":{"a":100,"b":20}},{"at":1793696405,"done":1793696406,"took":1,"code":429}]})";
    row("named, with an end", own, "0 100 0 20 200 2000 -1; 5000 0 0 0 429 1000 -1",
        "columns={time='at', end='done', status='code', input_tokens='use.a', output_tokens='use.b'}");
    row("named, with a unit", own, "0 100 0 20 200 2000 -1; 5000 0 0 0 429 1000 -1",
        "latency_unit='s'\ncolumns={time='at', latency='took', status='code', input_tokens='use.a', "
        "output_tokens='use.b'}");
    row("no unit", own, "Set load.latency_unit",
        "columns={time='at', latency='took', status='code', input_tokens='use.a', output_tokens='use.b'}");
    row("a name that no record has", own, "load.columns.input_tokens",
        "columns={time='at', end='done', status='code', input_tokens='use.x', output_tokens='use.b'}");
}

void LogsTest::logs()
{
    QFETCH(QByteArray, content);
    QFETCH(QString, keys);
    QFETCH(QString, result);
    if (result.startsWith('0'))
        QCOMPARE(rowsOf(content, keys), result);
    else
        QVERIFY_HAS(rowsOf(content, keys), result);
}

void LogsTest::aFailureWithoutTokensIsReplayedAtAUsualSize()
{
    const Trace trace = Trace::load(
        scenarioOf("load.trace='" +
                   fileWith("failed.csv",
                            "time_ms,input_tokens,output_tokens,status\n0,,,500\n1,70,7,200\n2,null,null,429\n") +
                   "'")
            .load.trace);
    QCOMPARE(trace.unsizedRows, 2);
    QVERIFY(std::ranges::all_of(trace.rows, [](const Trace::Row& row) { return row.inputTokens == 70; }));
}

void LogsTest::theBlockSizeFollowsTheInputSizes()
{
    for (const auto& [inputTokens, expected] :
         {std::pair{1100, 512}, {1600, 512}, {40, 16}, {50, 16}, {192, 64}, {3000, 1024}}) {
        const QString record =
            QString(R"({"timestamp":0,"input_length":%1,"output_length":1,"hash_ids":[1,2,3]})").arg(inputTokens);
        QCOMPARE(
            Trace::load(scenarioOf("load.trace='" + fileWith("blocks.jsonl", record.toUtf8()) + "'").load.trace)
                .blockTokens,
            expected);
    }
}

BREAKWATER_TEST_MAIN(QCoreApplication, LogsTest)
#include "tst_logs.moc"
