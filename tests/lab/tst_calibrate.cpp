#include "core/base/random.h"
#include "core/lab/calibrate.h"
#include "core/load/load_test.h"
#include "core/report/findings.h"
#include "core/report/simulation_caveats.h"
#include "tests/support/support.h"

using namespace bw;
using namespace bw::test;

namespace {

const QString kBare = "policy.preset='none'\n";

Calibration calibrated(const QString& toml)
{
    return Calibration::ofRuns({simulated(kBare + toml).file});
}

MockModel fitted(const QString& toml)
{
    return scenarioOf(calibrated(toml).text()).models[0].mock;
}

/// Ten rows a second of the model "a".
Calibration ofLog(const std::function<bool(int, Random&)>& fails, int rows = 1000, int seed = 0)
{
    QByteArray log = "timestamp,prompt_tokens,completion_tokens,status,latency_ms\n";
    Random random(seed, Purpose::Fault, 0);
    for (int row = 0; row < rows; ++row)
        log += QString("%1,100,20,%2,500\n")
                   .arg(1'700'000'000'000 + row * 100L)
                   .arg(fails(row, random) ? 503 : 200)
                   .toUtf8();
    return Calibration::ofLog(ScenarioFile::ofLog(fileWith("rows.csv", log), "a").read());
}

} // namespace

class CalibrateTest : public QObject {
    Q_OBJECT

private slots:
    void aShortTestKeepsItsFailuresAsASteadyShare()
    {
        const Ran ran = simulated(kBare + "load={rate=2, requests=40, arrivals='constant'}\nmock.spread=0\n"
                                          "mock.incident=[{at='5s', duration='1s'}]");
        const Scenario fit = scenarioOf(Calibration::ofRuns({ran.file}, Spells::TakenForChance).text());
        QVERIFY(fit.incidents.empty());
        const MockModel& mock = fit.models.front().mock;
        QCOMPARE(mock.errorRate, 0.05);
        QCOMPARE(*mock.measured.errorShare, 0.05);
        QCOMPARE(*mock.measured.medianTtft, Duration(300ms));
        QCOMPARE(*mock.measured.tokensPerSecond, 50.0);
    }

    void calibratingARunFindsItsMockAgain()
    {
        const Ran ran = simulated("load={rate=20, duration='200s'}\npolicy.preset='none'\n"
                                  "mock={ttft='800ms', spread=0.5, token_gap='7ms', error_rate=0.04, rpm=900, "
                                  "incident=[{fault='reset', share=0.03}]}");
        const Scenario fitted = scenarioOf(Calibration::ofRuns({ran.file}).text());
        const MockModel& mock = fitted.models[0].mock;
        QVERIFY_NEAR(toMillis(mock.ttft), 800, 40);
        QVERIFY_NEAR(mock.spread, 0.5, 0.05);
        QVERIFY_NEAR(mock.errorRate, 0.04, 0.012);
        QCOMPARE(mock.tokenGap, 7ms);
        QCOMPARE(mock.rpm, 900);
        QCOMPARE(fitted.incidents.back().fault.kind, FaultKind::Reset);
    }

    void aLatencyMayBeMissingButNotNonsense()
    {
        const auto fit = [](const QByteArray& cell) {
            QByteArray log = "timestamp,prompt_tokens,completion_tokens,status,latency_ms\n";
            for (int row = 0; row < 100; ++row)
                log += QByteArray::number(1'700'000'000 + row) + (row == 7 ? ",9,0,503," + cell : ",9,1,200,500") +
                       '\n';
            return Calibration::ofLog(ScenarioFile::ofLog(fileWith("gaps.csv", log), "a").read()).text();
        };
        for (const char* missing : {"NaN", "n/a", "NULL"})
            QCOMPARE(fit(missing), fit(""));
        QVERIFY_HAS(failureOf([&] { fit("soon"); }), "line 9: \"soon\" is not a length of time");
    }

    void calibratingALogFollowsItsOutage()
    {
        QByteArray log = "timestamp,prompt_tokens,completion_tokens,status,latency_ms\n";
        Random random(1, Purpose::Fault, 0);
        for (int row = 0; row < 6000; ++row) {
            const int second = row / 10;
            const auto tokens = static_cast<int>(20 + random() % 200);
            const double ttft = 400 * std::exp(0.2 * random.normal()) * (second >= 400 && second < 460 ? 6 : 1);
            log += QString("%1,100,%2,%3,%4\n")
                       .arg(1'700'000'000'000 + row * 100)
                       .arg(tokens)
                       .arg(second >= 100 && second < 160 ? 503 : 200)
                       .arg(ttft + 10 * tokens)
                       .toUtf8();
        }
        const Scenario fitted =
            Calibration::ofLog(ScenarioFile::ofLog(fileWith("log.csv", log), "gpt-4.1").read()).scenario;
        QVERIFY_NEAR(toMillis(fitted.mock.tokenGap), 10, 0.5);
        QVERIFY_NEAR(toMillis(fitted.mock.ttft), 400, 50);
        QCOMPARE(fitted.incidents.size(), 2U);
        QVERIFY_NEAR(toSeconds(fitted.incidents[0].at), 100, 3);
        QVERIFY_NEAR(toSeconds(fitted.incidents[0].duration), 60, 5);
        QVERIFY_NEAR(fitted.incidents[1].slowdown, 6, 0.8);
    }

    void batchingIsFoundAtALightLoad()
    {
        const MockModel mock = fitted(
            "load={rate=3, duration='120s'}\nprompt.input_tokens=400\n"
            "mock={ttft='200ms', token_gap='15ms', gap_per_stream='0.5ms', prefill_per_1k='50ms', slots=48}");
        QVERIFY_NEAR(toMillis(mock.tokenGap), 15, 0.3);
        QVERIFY_NEAR(toMillis(mock.gapPerStream), 0.5, 0.03);
        QVERIFY_NEAR(toMillis(mock.prefillPer1k), 50, 5);
        QVERIFY_NEAR(toMillis(mock.ttft), 200, 15);
        QVERIFY(!mock.hasHardLimit());
    }

    void slotsAreFoundOnceRequestsHaveQueued()
    {
        for (const QString more : {"", ", gap_per_stream='1ms'"})
            QCOMPARE(fitted("load={rate=2, duration='300s'}\nmock={slots=8" + more + '}').maxActive, 8);
        QCOMPARE(fitted("load={rate=2, duration='200s'}\nprompt.stream=false\nmock.slots=4").maxActive, 4);
    }

    void nothingIsInventedForAProviderWithoutLimits()
    {
        for (int seed = 1; seed <= 12; ++seed) {
            const QString slow = seed % 2 == 0 ? ", incident=[{at='30s', duration='20s', fault='slow'}]" : "";
            const Calibration calibration = calibrated(
                QString("seed=%1\nload={rate=%1, duration='120s'}\nprompt={output_tokens='20..200', stream=%2}\n"
                        "mock={error_rate=0.03%3}")
                    .arg(seed)
                    .arg(seed % 3 == 0 ? "false" : "true", slow));
            const MockModel& mock = calibration.scenario.models[0].mock;
            QVERIFY2(!mock.hasHardLimit(), qPrintable(calibration.text()));
            QVERIFY2(!mock.batches(), qPrintable(calibration.text()));
            QVERIFY2(!mock.burstLength, qPrintable(calibration.text()));
        }
    }

    void burstsAndSlowErrorsAreFound()
    {
        const MockModel mock = fitted(
            "load={rate=5, duration='1h'}\n"
            "mock={burst_length='2s', burst_gap='20s', error_rate=0.01, error_status=504, error_delay='8s'}");
        QVERIFY_NEAR(toSeconds(mock.burstLength.value()), 2, 0.4);
        QVERIFY_NEAR(toSeconds(mock.burstGap), 20, 4);
        QVERIFY_NEAR(mock.errorRate, 0.01, 0.003);
        QCOMPARE(mock.errorStatus, 504);
        QCOMPARE(mock.errorDelay, 8s);
    }

    void burstsAreNotTakenForOutages()
    {
        for (int seed = 1; seed <= 4; ++seed) {
            const Calibration calibration =
                calibrated(QString("seed=%1\nload={rate=5, duration='20m'}\n"
                                   "mock={burst_length='2s', burst_gap='20s', error_rate=0.01}")
                               .arg(seed));
            QVERIFY2(calibration.scenario.incidents.empty(), qPrintable(calibration.text()));
        }
    }

    void oneLongOutageIsOneIncident()
    {
        const Scenario scenario =
            calibrated("load={rate=2, duration='3h'}\nmock={error_rate=0.01, incident=[{at='30m', duration='20m', "
                       "share=0.4}, "
                       "{at='50m', duration='40m', share=0.7}, {at='30m', duration='1h', fault='500', share=0.1}]}")
                .scenario;
        QCOMPARE(scenario.incidents.size(), 1U);
        QVERIFY_NEAR(toSeconds(scenario.incidents[0].at), 1800, 20);
        QVERIFY_NEAR(toSeconds(scenario.incidents[0].duration), 3600, 30);
        QVERIFY_NEAR(scenario.mock.errorRate, 0.01, 0.004);
    }

    void aBucketIsToldFromAWindowAndTokensFromRequests()
    {
        const QString load = "load={rate=10, duration='200s'}\nprompt.input_tokens='100..3000'\n";
        const MockModel bucket = fitted(load + "mock={rpm=400, quota='token_bucket', bucket='10s'}");
        QCOMPARE(bucket.quota, LimitAlgorithm::TokenBucket);
        QVERIFY_NEAR(bucket.rpm.value(), 400, 4);
        QVERIFY_NEAR(toSeconds(bucket.bucket), 10, 1);
        const MockModel tokens = fitted(load + "mock.tpm=600000");
        QCOMPARE(tokens.quota, LimitAlgorithm::SlidingWindow);
        QVERIFY_NEAR(tokens.tpm.value(), 600'000, 6000);
        QVERIFY(!fitted(load + "mock={error_rate=0.2, error_status=429}").hasHardLimit());
    }

    void theCacheAndTheProvidersOwnCountsGiveTheCost()
    {
        const Calibration calibration = calibrated(
            "load={rate=5, duration='100s'}\nprompt={shared_prefix=2000, output_tokens=300, resize=false}\n"
            "mock={cache_ttl='5m', cache_hit_rate=0.8, token_ratio=1.5, answer_tokens={mean=200, stddev=100}}");
        const MockModel& mock = calibration.scenario.mock;
        QCOMPARE(mock.tokenRatio, 1.5);
        QVERIFY_NEAR(mock.cacheHitRate, 0.8, 0.05);
        QVERIFY_NEAR(mock.answerTokens.value().mean.value(), 200, 20);
        QVERIFY_HAS(calibration.report(), "The fit is good");
        QVERIFY_HAS(calibration.report(), "Cost per 1,000 successes");
    }

    void aSessionsNewTokensAreNoCacheMisses()
    {
        const QString sessions =
            "load={rate=3, duration='100s'}\nsession.turns=6\nmock={cache_ttl='5m', cache_hit_rate=%1}";
        QCOMPARE(calibrated(sessions.arg(1)).scenario.mock.cacheHitRate, 1);
        QVERIFY_NEAR(calibrated(sessions.arg(0.8)).scenario.mock.cacheHitRate, 0.8, 0.04);
    }

    void aPoorFitSaysSo()
    {
        // The provider changed between the runs.
        const Calibration calibration =
            Calibration::ofRuns({simulated("mock.token_gap='10ms'").file, simulated("mock.token_gap='40ms'").file});
        QVERIFY_HAS(calibration.findings.front().text, "The fit is poor");
        QVERIFY_HAS(headline(*simulateLoad(Plan::simulated(calibration.scenario))).text, "poor fit");
    }

    void severalRunsWidenTheRangeAndResultsOutsideItSaySo()
    {
        const QString mock = "mock={ttft='100ms', ttft_per_1k='200ms'}\n";
        const Ran brief = simulated(mock + "load={rate=2, duration='100s'}\nprompt.input_tokens=200");
        const Ran lengthy = simulated(mock + "load={rate=4, duration='100s'}\nprompt.input_tokens=4000");
        Scenario scenario = Calibration::ofRuns({brief.file, lengthy.file}).scenario;
        QVERIFY_NEAR(toMillis(scenario.mock.ttftPer1k), 200, 10);
        const auto caveats = [&] { return caveatsOf(*simulateLoad(Plan::simulated(scenario))).details.join(' '); };
        QCOMPARE(caveats(), "");
        scenario.load.rate = 12;
        scenario.prompt.input = {9000, 9000};
        scenario.prompt.stream = false;
        for (const char* part : {"requests/s", "prompts of more than 4,000 tokens", "not streamed"})
            QVERIFY_HAS(caveats(), part);
    }

    void aFitJoinsTheUsersOwnScenarioOnce()
    {
        const QString own =
            "# Mine.\nendpoint={url='relay.example.com', key_env='RELAY'}\nmodel=[{name='a'}, {name='b'}]\n";
        const Calibration calibration = ofLog([](int row, Random&) { return row >= 200 && row < 300; });
        const ScenarioFile file =
            calibration.attachedTo(calibration.attachedTo({TomlDocument(own + "[[mock.incident]]\nat='5s'\n")}));
        const Scenario scenario = file.read();
        QVERIFY_HAS(file.document.text(), "# Mine.");
        QCOMPARE(scenario.models[0].endpoint.keyEnv, "RELAY");
        QVERIFY(scenario.models[0].mock.isMeasured());
        QVERIFY(!scenario.models[1].mock.isMeasured());
        QCOMPARE(scenario.incidents.size(), 2U);
        QVERIFY_HAS(caveatsOf(*simulateLoad(Plan::simulated(scenario)), Considered::Reachable).details.join(' '),
                    "b has not been measured");
        QVERIFY_HAS(failureOf([&] { std::ignore = calibrated(own).attachedTo({TomlDocument(own)}); }),
                    "a on the built-in mock");
    }

    void aLuckyStretchDoesNotMakeSteadyErrorsAnOutage()
    {
        for (int seed = 0; seed < 30; ++seed) {
            const Scenario scenario =
                ofLog([](int /*row*/, Random& random) { return random.uniform() < 0.15; }, 200, seed).scenario;
            QCOMPARE(scenario.incidents.size(), 0U);
            QVERIFY_NEAR(scenario.mock.errorRate, 0.15, 0.08);
        }
    }

    void usersThatFillEverySlotShowThemButNoOtherLoad()
    {
        Scenario scenario =
            calibrated(
                "load={users=30, duration='30s'}\nmock={ttft='200ms', token_gap='15ms', gap_per_stream='0.5ms', "
                "prefill_per_1k='50ms', slots=12}")
                .scenario;
        QVERIFY_NEAR(scenario.mock.maxActive.value(), 12, 1);
        QCOMPARE_LT(scenario.mock.ttft, 500ms);
        scenario.load.users.reset();
        scenario.load.rate = 2;
        QVERIFY_HAS(caveatsOf(*simulateLoad(Plan::simulated(scenario))).details.join(' '), "any load but 30 users");
    }

    void retriesAndHedgesAreNotTheProvidersLoadOrCache()
    {
        const MockModel mock =
            fitted("load={rate=10, duration='60s'}\npolicy.retry.max_retries=3\npolicy.hedge.after='300ms'\n"
                   "prompt.input_tokens=2000\nmock={error_rate=0.3, cache_ttl='5m'}");
        QCOMPARE_LT(mock.measured.rate, 12);
        QCOMPARE(mock.cachedShare, 0);
    }
};

BREAKWATER_TEST_MAIN(QCoreApplication, CalibrateTest)
#include "tst_calibrate.moc"
