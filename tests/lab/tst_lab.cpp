#include "core/lab/compare.h"
#include "core/load/load_test.h"
#include "core/metrics/sample_size.h"
#include "core/report/findings.h"
#include "core/report/summary.h"
#include "core/report/text_report.h"
#include "tests/support/scripted_server.h"
#include "tests/support/support.h"

using namespace bw;
using namespace bw::test;

namespace {

ScenarioFile fileOf(const QString& toml)
{
    return {TomlDocument(toml)};
}

} // namespace

class LabTest : public QObject {
    Q_OBJECT

private slots:
    void simulationMatchesTheory()
    {
        const Ran retried = simulated("load={rate=100, duration='100s'}\nmock.error_rate=0.5\n"
                                      "policy={preset='none', retry.max_retries=2}");
        QVERIFY_NEAR(*retried.snapshot->totals.successRate(), 1 - 0.5 * 0.5 * 0.5, 0.01);
        // An M/D/1 queue at half its capacity waits half a service time.
        const Ran queued = simulated("load={rate=5, duration='4000s'}\nprompt.output_tokens=1\n"
                                     "mock={slots=1, ttft='100ms', spread=0}");
        QVERIFY_NEAR(toMillis(*queued.snapshot->totals.latency.mean()) - 100, 50, 2.5);
    }

    void intervalsFollowStudent()
    {
        const Estimate estimate = Estimate::of({1, 2, 3, 4, 5});
        QVERIFY(estimate.mean == 3);
        QVERIFY_NEAR(*estimate.margin, 1.963, 0.001);
        QVERIFY(!Estimate::of({1, std::nullopt}).mean);
    }

    void policiesMeetTheSameFaultsAndNoiseIsATie()
    {
        const auto contenders = policyContenders(fileOf("mock.error_rate=0.1\nvariants.same.retry.cap='29s'"),
                                                 {"current", "same", "none"});
        const Contest contest = Contest::run(Contest::Of::Policies, contenders, {true, {}, scratch("contest")});
        QCOMPARE(contest.rank(0, Measure::Success), Contest::Rank::Tie);
        QCOMPARE(contest.rank(1, Measure::Success), Contest::Rank::Tie);
        QCOMPARE(contest.rank(2, Measure::Success), Contest::Rank::Worse);
        QCOMPARE(contest.rank(2, Measure::Amplification), Contest::Rank::Unranked);
        QCOMPARE(contest.rank(2, Measure::Mean), Contest::Rank::Unranked);
        QVERIFY_HAS(contest.verdict().text, "no winner");
        contest.exportTo(scratch("compared"));
        QVERIFY_NEAR(readCsv(scratch("compared/compare.csv")).last()["success_rate"].toDouble(), 0.9, 0.02);
        const auto firstTries = [](const char* policy) {
            QStringList all;
            for (const CsvRow& row : readCsv(scratch("compared/") + policy + "/attempts.csv")) {
                if (row["attempt"] == "1")
                    all << row["sent_ms"] + row["error"] + row["ttft_ms"];
            }
            return all;
        };
        QVERIFY(firstTries("none").size() > 500);
        QCOMPARE(firstTries("current"), firstTries("none"));
    }

    void oneCapCoversALiveComparison()
    {
        const ScenarioFile file =
            fileOf("load={rate=200, requests=20, max_spend=0.045}\nmock={ttft='1ms', token_gap='0s'}");
        const Contest contest =
            Contest::run(Contest::Of::Policies, policyContenders(file, {"current", "none", "fixed"}), {});
        QCOMPARE(contest.exitCode(), ExitCode::SpendCap);
        QVERIFY(!contest.entries[2].snapshot);
        QVERIFY(contest.entries[0].snapshot->totals.bill.all().known +
                    contest.entries[1].snapshot->totals.bill.all().known <=
                0.045);
    }

    void modelsAreAskedAloneAndTogether()
    {
        const Scenario scenario =
            scenarioOf("model=[{name='m', label='a'}, {name='m', label='b'}]\nload={rate=100, requests=30}\n"
                       "mock={ttft='1ms', token_gap='0s', models.b.error_rate=0.5}");
        const Contest contest = Contest::run(Contest::Of::Models, modelContenders(scenario, {"a", "b"}), {});
        const Snapshot& flaky = *contest.entries[1].snapshot;
        QCOMPARE(contest.entries[0].snapshot->totals.successRate(), 1);
        QCOMPARE_LT(flaky.totals.successRate(), 0.8);
        QCOMPARE(flaky.totals.attempts(), 30);
    }

    void aRunTeachesOnlyWhatItsRecordsShow()
    {
        const auto taught = [](const QString& toml) {
            QString all;
            for (const Finding& finding : findings(*simulated(toml).snapshot))
                all += finding.text;
            return all;
        };
        const QString steady =
            "load={rate=10, duration='200s', arrivals='constant'}\n"
            "prompt={input_tokens=900, output_tokens=100}\n"
            "model=[{name='a', price={input=1, output=1}}, {name='b', price={input=2, output=2}}]\n"
            "endpoint.url='api.openai.com'\n";
        // A thousand tokens cost $0.001 more on b, and an hour brings 36,000 requests.
        const QString outage =
            taught(steady + "mock.incident=[{at='20s', duration='100s', model='a', fault='503'}]");
        QVERIFY_HAS(outage, "into an incident. It closed");
        QVERIFY_NEAR(outage.section("adds $", 1).section(' ', 0, 0).toDouble(), 36, 1);
        QVERIFY_HAS(outage, "above 600 requests and 600,000 tokens");
        QVERIFY_HAS(taught(steady +
                           "mock.incident=[{at='20s', duration='30s', model='a', fault='slow', slowdown=2}, "
                           "{at='50s', duration='30s', model='a', fault='503'}]"),
                    "first opened 3");
        QVERIFY_HAS(taught(steady + "policy.preset='none'\nmock.incident=[{fault='cut_stream', share=0.5}]"),
                    "600,000 tokens");
        QVERIFY_HAS(
            taught(QString(steady).replace("output_tokens=100", "output_tokens=100, max_tokens=4100")),
            "3,000,000 tokens a minute, its average before retries. That counts the output limit, as OpenAI does; "
            "the tokens really used are 600,000.");
        QVERIFY_HAS(taught(QString(steady).replace("input_tokens=900", "text='same'") +
                           "policy.dedup={enabled=true, ttl='1h'}"),
                    "above 1 requests");
        QVERIFY_HAS(taught(steady + "policy={breaker.enabled=false, retry.budget=false, fallback.enabled=false}\n"
                                    "mock={error_rate=0.4, incident=[{fault='400', share=0.1}]}"),
                    "Mostly bad_request");
        QVERIFY(!taught(steady + "policy.retry.max_retries=0\nmock.error_rate=0.05").contains("each hour"));

        const QString timed = steady + "policy.timeout.attempt='2s'\n[mock]\ntoken_gap='0s'\n";
        QVERIFY_HAS(taught(timed + "ttft='1.5s'\nspread=0.3"), "about to be answered");
        QVERIFY(
            !taught(timed + "ttft='0.2s'\nincident=[{at='9s', duration='5s', fault='hang'}]").contains("about to"));
    }

    void aRoundedFigureNeverSeemsToCrossItsThreshold()
    {
        const auto verdict = [](const QString& rule) {
            const Ran ran = simulated("load={requests=3, rate=1}\nprompt.output_tokens=1\n"
                                      "mock={ttft='1999.96ms', spread=0}\nthresholds.'latency_ms.max'='" +
                                      rule + "'");
            const auto all = findings(*ran.snapshot);
            return std::ranges::find_if(all, [](const Finding& each) { return each.text.startsWith("Threshold"); })
                ->text;
        };
        QVERIFY_HAS(verdict("< 6000"), "held: latency_ms.max < 6000 (it was 2000)");
        QVERIFY_HAS(verdict("<= 2000"), "failed: latency_ms.max <= 2000 (it was 2000.");
    }

    void findingsNameBurstsOwnLossesAndLostCache()
    {
        const auto found = [](const QString& toml) {
            return textOf(findings(*simulated("load={rate=10, duration='300s'}\n" + toml).snapshot));
        };
        const QString bursts = "mock={burst_length='3s', burst_gap='25s'}\n";
        QVERIFY_HAS(found(bursts + "policy.preset='none'"), "came in bursts");
        QVERIFY_HAS(found(bursts + "policy.preset='exponential-breaker'"), "Your own policy lost more");
        const QString steady = found("mock.error_rate=0.1\npolicy.preset='none'");
        for (const char* part : {"bursts", "own policy", "cache hits", "needs a quota"})
            QVERIFY2(!steady.contains(part), part);
        QVERIFY_HAS(found("model=[{name='a', price=0}, {name='b', price={input=2, cached_input=1, "
                          "output=0}}]\nprompt.shared_prefix=2048\n"
                          "mock={models.a.cache_ttl='5m', incident=[{at='100s', duration='50s', model='a'}]}"),
                    "Failover lost cache hits");
    }

    void aSmallSampleSaysWhatItCannotShow()
    {
        QCOMPARE(samplesToShow(0.99), 299); // 0.99^299 is the first power under 5%
        QCOMPARE(samplesToShow(0.999), 2995);
        const auto report = [](int requests) {
            return textReport(
                *simulated(QString("load={rate=50, requests=%1}\nthresholds.success_rate='>= 0.999'").arg(requests))
                     .snapshot);
        };
        QVERIFY_HAS(report(20),
                    "20 requests are too few to show that it holds in general. That would take about 2,995.");
        QVERIFY_HAS(report(20), "p95 needs 59, p99 needs 299");
        QVERIFY(!report(3000).contains("too few"));
    }

    void aContenderDoesNotWinByFailingFast()
    {
        const auto contenders = policyContenders(fileOf("mock.error_rate=0.45"), {"none", "exponential"});
        const Contest contest = Contest::run(Contest::Of::Policies, contenders, {true, {}, scratch("failing")});
        QVERIFY_HAS(contest.verdict().text, "exponential is best: it answers 9");
        for (const Measure which : allOf<Measure>())
            QVERIFY2(contest.rank(0, which) != Contest::Rank::Best, qPrintable(textOf(which)));
        contest.exportTo(scratch("failing-out"), 1e6);
        const QString page = readFile(scratch("failing-out/decision.html"));
        QVERIFY_HAS(page, "exponential is best");
        // 200 tokens in at $2 and 128 out at $8, for the 99% that are answered.
        QVERIFY_NEAR(page.section("Cost for a month</span><b>$", 1).section('<', 0, 0).remove(',').toDouble(),
                     1424 * 0.99, 8);
    }

    void identicalProvidersSeldomHaveAWinner_data()
    {
        QTest::addColumn<QString>("mock");
        QTest::newRow("steady") << "error_rate=0.05";
        QTest::newRow("bursts") << "burst_length='2s', burst_gap='15s'";
        QTest::newRow("queue") << "slots=18";
    }

    /// Each is one run with luck of its own, judged as a live comparison is.
    void identicalProvidersSeldomHaveAWinner()
    {
        QFETCH(QString, mock);
        const int comparisons =
            qEnvironmentVariableIsSet("BREAKWATER_SEEDS") ? qEnvironmentVariableIntValue("BREAKWATER_SEEDS") : 40;
        const Plan plan =
            Plan::simulated(scenarioOf("load={rate=5, duration='60s'}\npolicy.preset='none'\nmock={" + mock + '}'));
        int winners = 0;
        for (int comparison = 0; comparison < comparisons; ++comparison) {
            Contest contest{Contest::Of::Models, {}};
            for (const int side : {0, 1}) {
                const Storage storage = Storage::in(scratch("twins"));
                const SnapshotPtr run = simulateLoad(plan.reseeded(2 * comparison + side), {.storage = storage});
                contest.entries.push_back(ContestEntry::ofOneRun(QString::number(side), run, storage.file));
            }
            winners += contest.winner() ? 1 : 0;
        }
        qInfo("%d winners in %d comparisons", winners, comparisons);
        QCOMPARE_LE(winners, comparisons / 20);
    }

    void oneRunEachCanShowAClearDifference()
    {
        Contest contest{Contest::Of::Models, {}};
        for (const QString mock : {"error_rate=0.2", "ttft='900ms'", "ttft='200ms'"}) {
            const Ran ran = simulated("load={rate=5, duration='60s'}\npolicy.preset='none'\nmock." + mock);
            contest.entries.push_back(ContestEntry::ofOneRun(mock, ran.snapshot, ran.file));
        }
        QCOMPARE(contest.winner(), &contest.entries[2]);
        QVERIFY_HAS(contest.table().rows[1][1], "±");
    }

    void defaultsNameNoWinnerAmongRealProviders()
    {
        const Scenario scenario =
            scenarioOf("endpoint.url='relay.example.com'\nmodel=[{name='gpt-4.1'}, {name='gpt-4.1-mini'}]");
        const Contest contest = Contest::run(Contest::Of::Models, modelContenders(scenario, scenario.labels()),
                                             {true, {}, scratch("unknown-runs")});
        QVERIFY(!contest.winner());
        QVERIFY_HAS(contest.verdict().text, "have not been measured");
        contest.exportTo(scratch("unknown"));
        QVERIFY(!readFile(scratch("unknown/decision.html")).contains("Ask first"));
    }

    void aRehearsedOutageDoesNotCountAgainstARealProvider()
    {
        const QString rest = "model=[{name='gpt-4.1'}]\nmock.incident=[{model='gpt-4.1'}, {measured=true}]";
        const auto incidentsOf = [](const QString& toml) {
            return modelContenders(scenarioOf(toml), {"gpt-4.1"}).front().scenario.incidents.size();
        };
        QCOMPARE(incidentsOf("endpoint.url='relay.example.com'\n" + rest), 1U);
        QCOMPARE(incidentsOf(rest), 2U);
    }

    void livePoliciesRestBetweenRuns()
    {
        const ScriptedServer server(answering(goodStream()));
        const ScenarioFile file =
            fileOf("endpoint.url='" + server.url() + "'\nmodel=[{name='m', price=0}]\nload={rate=100, requests=2}");
        QCOMPARE(LabSetup().rest, 1min);
        const Contest contest =
            Contest::run(Contest::Of::Policies, policyContenders(file, {"current", "none"}), {.rest = 700ms});
        QCOMPARE_GE(
            contest.entries[0].snapshot->info.startedAt.msecsTo(contest.entries[1].snapshot->info.startedAt), 700);
        QVERIFY(!contest.winner());
    }
};

BREAKWATER_TEST_MAIN(QCoreApplication, LabTest)
#include "tst_lab.moc"
