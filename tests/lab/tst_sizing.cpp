#include "core/input/token_fit.h"
#include "core/lab/sweep.h"
#include "core/metrics/metrics_page.h"
#include "core/report/export.h"
#include "core/report/findings.h"
#include "tests/support/findings_text.h"
#include "tests/support/scripted_server.h"
#include "tests/support/support.h"

#include <QJsonDocument>
#include <QTcpSocket>

using namespace bw;
using namespace bw::test;

class SizingTest : public QObject {
    Q_OBJECT

private slots:
    void promptsReachTheirSizeByTheServersCount()
    {
        for (const auto& [perWord, overhead] : {std::pair{2.35, 30}, {1.0, 12}, {0.8, 0}, {1.2, 100}}) {
            for (const bool varies : {false, true}) {
                TokenFit fit;
                Random random(1, Purpose::InputSize, 0);
                for (int answer = 0; answer < 40; ++answer) {
                    const int asked = varies ? 200 + static_cast<int>(random() % 2000) : 256;
                    const int words = fit.wordsFor(asked);
                    const auto counted = std::llround(words * perWord + overhead);
                    if (answer >= 3)
                        QVERIFY_NEAR(static_cast<double>(counted), asked, 0.02 * asked);
                    fit.learn({words, 0}, counted);
                }
            }
        }
    }

    void aServerThatUndercountsCannotMultiplyTheBill()
    {
        const Ran ran = simulated("load={users=1, requests=50}\nprompt.input_tokens=1000\nmock.token_ratio=0.1");
        QCOMPARE(ran.records.requests.back().inputTokens, 150);
        QVERIFY_HAS(findingsOf(ran), "counted the prompts at 15% of the size asked for");
    }

    void resizingCanBeTurnedOff()
    {
        const QString toml = "load={users=1, requests=10}\nprompt.input_tokens=256\nmock.token_ratio=2.35\n";
        QVERIFY_NEAR(static_cast<double>(simulated(toml).records.requests.back().inputTokens), 256, 3);
        const Ran fixed = simulated(toml + "prompt.resize=false");
        QCOMPARE(fixed.records.requests.back().inputTokens, 602);
        QVERIFY_HAS(findingsOf(fixed), "at 235% of the size");
    }

    void aFixedOutputIsAskedForAndChecked()
    {
        ScriptedServer server(answering(goodStream()));
        const Ran ran =
            live("endpoint.url='" + server.url() +
                 "'\nmodel=[{name='m', price=0}]\nload={users=1, requests=1}\nprompt.fixed_output=true");
        QCOMPARE(QJsonDocument::fromJson(server.received.first().body)["ignore_eos"], true);
        QVERIFY_HAS(findingsOf(ran), "did not keep to the fixed output length");
        QVERIFY_HAS(
            failureOf([] {
                scenarioOf(
                    "endpoint.url='https://api.openai.com/v1'\nmodel=[{name='m'}]\nprompt.fixed_output=true");
            }),
            "cannot be told");
    }

    void aTraceIsScaledAndClipped()
    {
        const Ran ran =
            simulated("[load]\ninput_scale=0.1\nmax_input_tokens=300\nmax_output_tokens=5\ntrace='" +
                      fileWith("big.csv", "time_ms,input_tokens,output_tokens\n0,1000,3\n5000,9000,70\n") + "'");
        QCOMPARE(ran.snapshot->totals.bill.tokens.input, 100 + 300);
        QCOMPARE(ran.snapshot->totals.bill.tokens.output, 3 + 5);
    }

    void metricsPagesAreRead()
    {
        using enum ServerMetric;
        const ServerSample vllm = readMetricsPage(
            "# HELP vllm:num_requests_waiting 9\nvllm:num_requests_waiting{engine=\"0\",model_name=\"a} b\"} 2.0\n"
            "vllm:num_requests_waiting{engine=\"1\"} 3.0\nvllm:num_requests_waiting_by_reason{reason=\"x\"} 5.0\n"
            "vllm:kv_cache_usage_perc{engine=\"0\"} 0.25\nvllm:kv_cache_usage_perc{engine=\"1\"} "
            "0.75\nvllm:generation_tokens_total 1.5e+06 1700000000\n",
            {});
        QCOMPARE(vllm.values[Waiting], 5);
        QCOMPARE(vllm.values[CacheUse], 0.5);
        QCOMPARE(vllm.values[OutputTokens], 1'500'000);
        QVERIFY(!vllm.values[Running]);
        QCOMPARE(readMetricsPage("sglang:num_running_reqs{dp_rank=\"0\",tp_rank=\"0\"} "
                                 "4\nsglang:num_running_reqs{dp_rank=\"0\",tp_rank=\"1\"} 4\n"
                                 "sglang:num_running_reqs{dp_rank=\"1\",tp_rank=\"0\"} 1\n",
                                 {})
                     .values[Running],
                 5);
        QCOMPARE(readMetricsPage("tgi_queue_size 7\n", {{"waiting", "tgi_queue_size"}}).values[Waiting], 7);
        QVERIFY_HAS(QString::fromStdString(readMetricsPage("tgi_queue_size 7\n", {}).problem), "metric_names");
    }

    void aRunReadsItsServersMetricsAndKeepsItsKeyThere()
    {
        int answers = 0;
        const auto script = [&](QTcpSocket& socket, const ScriptedServer::Received& request) {
            const bool isPage = request.head.startsWith("GET /metrics ");
            answers += isPage ? 0 : 1;
            socket.write(isPage ? httpAnswer(200, "llamacpp:requests_deferred 3\nllamacpp:tokens_predicted_total " +
                                                      QByteArray::number(100 + 2 * answers) + '\n')
                                : goodStream());
        };
        ScriptedServer server(script);
        ScriptedServer other(script);
        for (const ScriptedServer* pageAt : {&server, &other}) {
            const Ran ran = live(
                QString(
                    "endpoint={url='%1', metrics='%2'}\nmodel=[{name='m', price=0}]\nload={users=1, requests=5}")
                    .arg(server.url(), pageAt->url().replace("/v1", "/metrics")),
                {"sk-own", {}});
            QCOMPARE(ran.snapshot->totals.models[0].server.summary(ServerMetric::OutputTokens), 10);
            QCOMPARE(pageAt->received.first().head.contains("sk-own"), pageAt == &server);
            exportRun(ran.file, scratch("metrics"));
            QCOMPARE(readCsv(scratch("metrics/server_metrics.csv")).last()["waiting"], "3");
            QVERIFY_HAS(readFile(scratch("metrics/report.html")), "At the server");
        }
    }

    void aPageThatFailsIsPointedOut()
    {
        ScriptedServer server(answering(httpAnswer(404, "")));
        const Ran ran =
            live("endpoint.metrics='" + server.url() + "'\nload={users=1, requests=1}\nprompt.output_tokens=1");
        QVERIFY_HAS(findingsOf(ran), "The server answered 404.");
    }

    void aSweepOfUsersShowsWhatEachGets()
    {
        const Sweep sweep =
            Sweep::run(scenarioOf("load.duration='10m'\nprompt.output_tokens=101\nmock={slots=4, ttft='0s', "
                                  "token_gap='10ms'}\nthresholds={'ttft_ms.p95'='< 500'}"),
                       {.users = parseUsers("8, 1,2，4")}, {.simulated = true});
        QCOMPARE(sweep.capacity(), 4);
        sweep.exportTo(scratch("users"));
        const QList<CsvRow> rows = readCsv(scratch("users/sweep.csv"));
        QCOMPARE(rows.size(), 4);
        for (const CsvRow& row : rows) {
            QVERIFY_NEAR(row["tokens_per_s_per_user"].toDouble(), 100, 0.5);
            QVERIFY_NEAR(row["output_tokens_per_s"].toDouble(), 101 * std::min(row["users"].toInt(), 4), 2);
        }
        QVERIFY_HAS(readFile(scratch("users/sweep.html")), "The most users that held is 4");
        for (const char* bad : {"", "0,1", "1,x", "2,2"})
            QVERIFY_HAS(failureOf([&] { parseUsers(bad); }), "such as 1,2,4,8");
    }

    void gapsBetweenChunksAreMeasuredAndStored()
    {
        const Ran ran =
            live("load={users=1, requests=2}\nprompt.output_tokens=21\nmock={ttft='0s', token_gap='1ms'}");
        QCOMPARE(ran.snapshot->totals.chunkGap.count(), 40);
        QCOMPARE(exportRun(ran.file, scratch("gaps"))->totals.chunkGap.percentile(50),
                 ran.snapshot->totals.chunkGap.percentile(50));
        QCOMPARE(sumOf(readCsv(scratch("gaps/timeline.csv")), "output_tokens"), 42);
        QVERIFY_NEAR(toMillis(*simulated("load.requests=5").snapshot->totals.chunkGap.percentile(99)), 20, 0.3);
    }
};

BREAKWATER_TEST_MAIN(QCoreApplication, SizingTest)
#include "tst_sizing.moc"
