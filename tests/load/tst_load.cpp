#include "core/load/forecast.h"
#include "core/load/load_driver.h"
#include "core/load/load_test.h"
#include "core/protocol/message_body.h"
#include "core/store/merge.h"
#include "core/store/run_reader.h"
#include "tests/support/support.h"

using namespace bw;
using namespace bw::test;

namespace {

/// The gaps' standard deviation over their mean.
double variationOf(const std::vector<RequestRecord>& requests)
{
    const double mean =
        toSeconds(requests.back().due - requests.front().due) / static_cast<double>(requests.size() - 1);
    double squares = 0;
    for (std::size_t index = 1; index < requests.size(); ++index)
        squares += std::pow(toSeconds(requests[index].due - requests[index - 1].due) - mean, 2);
    return std::sqrt(squares / static_cast<double>(requests.size() - 1)) / mean;
}

QString textOf(const ChatRequest& request)
{
    std::string all;
    for (const Message& message : dynamic_cast<const MessageBody&>(*request.body).messages())
        appendWords(all, message.passages);
    return QString::fromStdString(all);
}

} // namespace

class LoadTest : public QObject {
    Q_OBJECT

private slots:
    void constantArrivalsNeverDrift()
    {
        ArrivalSchedule schedule(scenarioOf("load={rate=3000, arrivals='constant'}").load, 1);
        for (int count = 0; count < 1'800'000; ++count)
            schedule.advance();
        QVERIFY(schedule.due() == Instant{10min});
        QCOMPARE(simulated("load={rate=3, duration='10s', arrivals='constant'}").records.requests.size(), 30U);
    }

    void randomArrivalsHaveTheirRateAndBurstiness()
    {
        for (const auto& [arrivals, variation] : {std::pair{"'poisson'", 1}, {"'gamma', burstiness=0.25", 2}}) {
            const auto requests =
                simulated(QString("load={rate=100, duration='100s', arrivals=%1}").arg(arrivals)).records.requests;
            QVERIFY_NEAR(std::ssize(requests), 10'000, 600);
            QVERIFY_NEAR(variationOf(requests), variation, 0.15);
        }
    }

    void rampsAreStraightAndDurationCutsThem()
    {
        const QString ramps = "[load]\narrivals='constant'\nstages=[{duration='10s', rate=20}, {duration='10s', "
                              "rate=20}, {duration='10s', rate=0}]\n";
        QCOMPARE(simulated(ramps).records.requests.size(), 400U);
        QCOMPARE(simulated(ramps + "duration='5s'").records.requests.size(), 25U);
        QCOMPARE(Forecast::of(Plan::simulated(scenarioOf(ramps + "duration='5s'"))).requests, 25);
    }

    void usersThinkAndNeverSpin()
    {
        const QString users =
            "mock={ttft='1s', token_gap='0s', spread=0}\nload={users=3, duration='10s', think='%1'}\n";
        QCOMPARE(simulated(users.arg("1s")).records.requests.size(), 15U);
        QVERIFY(simulated("mock.error_rate=1\nload={users=3, duration='10s'}").records.requests.size() < 60);
    }

    void theLoadCanChangeDuringARun()
    {
        for (const auto& [load, expected] :
             {std::pair{"rate=2, arrivals='constant'", 20 + 100}, {"users=2", 20 + 100}}) {
            std::optional<Timer> change;
            const DriverFactory changing = [&](const RunContext& context) {
                auto driver = std::make_unique<LoadDriver>(context);
                change.emplace(context.clock, [load = driver.get()] { load->setPace(10); }).startAt(Instant{10s});
                return driver;
            };
            const Scenario scenario = scenarioOf(
                QString("mock={ttft='1s', token_gap='0s', spread=0}\nload={duration='20s', %1}").arg(load));
            QVERIFY_NEAR(simulate(Plan::simulated(scenario), changing)->totals.requests(), expected, 1);
        }
    }

    void warmUpCountsInTheBillOnly()
    {
        const Totals totals = simulated("load={arrivals='constant', duration='10s', warmup='4s'}").snapshot->totals;
        QCOMPARE(totals.requests(), 60);
        QCOMPARE(totals.attempts(), 60);
        QCOMPARE(totals.latency.count(), 60);
        QCOMPARE(totals.bill.tokens.input, 100 * 200);
        QVERIFY_NEAR(*totals.costPerOk(), (200 * 2 + 128 * 8) / 1e6, 1e-12);
    }

    void theSpendCapIsNeverPassed()
    {
        const Ran ran = simulated("load={rate=100, max_spend=0.5}");
        QCOMPARE(ran.snapshot->info.stopReason, StopReason::SpendCap);
        QCOMPARE(ran.records.count(Outcome::Cut), 1);
        const double cost = ran.snapshot->totals.bill.all().known;
        // Nearly all are in flight at once, each with up to 290 input tokens reserved for the 200 that it costs.
        QCOMPARE_LE(cost, 0.5);
        QCOMPARE_GT(cost, 0.5 * (200 * 2 + 128 * 8) / (290 * 2 + 128 * 8));
        const double gentle = simulated("load={rate=10, max_spend=0.5}").snapshot->totals.bill.all().known;
        QCOMPARE_LE(gentle, 0.5);
        QCOMPARE_GT(gentle, 0.49);
    }

    void theCapAllowsForWhatIsBilledUnseen()
    {
        // Each abandoned answer may be billed in full: 200 in and 4,000 out is $0.0324.
        QCOMPARE(simulated("load={users=1, max_spend=0.1}\npolicy={preset='none', "
                           "timeout.attempt='1s'}\nprompt={stream=false, output_tokens=4000}")
                     .records.attempts.size(),
                 3U);
        const Ran withTools =
            simulated("load={rate=100, max_spend=0.2}\nprompt.extra.tools=['" + QString(40'000, 't') + "']");
        QCOMPARE_GT(withTools.snapshot->totals.bill.tokens.input, 10'000);
        QCOMPARE_LE(withTools.snapshot->totals.bill.all().known, 0.2);
    }

    void theDefaultCapGuardsRealEndpointsOnly()
    {
        QVERIFY(!Plan::live(scenarioOf("")).spendCap());
        const Scenario unpriced =
            scenarioOf("currency='CNY'\nusd_rate=7\nmodel=[{name='m'}]\nendpoint.url='127.0.0.1:1'");
        QCOMPARE(Plan::live(unpriced).spendCap(), 35);
        QVERIFY(!Plan::simulated(unpriced).spendCap());
        RunCap cap;
        QCOMPARE(Plan::live(unpriced).spendingFrom(cap).prices[0].rates.output, 0);
        QCOMPARE(Plan::live(unpriced, {"key", {}}).spendingFrom(cap).prices[0].rates.output, 175);
    }

    void theForecastMatchesTheRunAndWarnsOfQuotas()
    {
        const QString toml = "load.arrivals='constant'\nprompt={input_tokens={mean=500, stddev=200}, "
                             "output_tokens='50..150'}\npolicy.limit.tpm=300000";
        const Forecast forecast = Forecast::of(Plan::simulated(scenarioOf(toml)));
        QVERIFY_NEAR(*forecast.leastCost, simulated(toml).snapshot->totals.bill.all().known, 0.04);
        QVERIFY_NEAR(forecast.tokensPerMinute, 360'000, 12'000);
        QVERIFY_HAS(forecast.warnings.join(' '), "over the quota of 300,000");
    }

    void theForecastFollowsTheRoute()
    {
        const auto forecastAt = [](int rate) {
            return Forecast::of(Plan::simulated(
                scenarioOf("model=[{name='a', price=0}, {name='unpriced'}, {name='c', price=0, weight=3}]\n"
                           "routes.big=[['a', 'c']]\npolicy.limit.rpm=500\nload.rate=" +
                           QString::number(rate))));
        };
        QCOMPARE(forecastAt(10).mostCost, 0);
        QCOMPARE(forecastAt(10).warnings, QStringList());
        QCOMPARE(forecastAt(20).warnings, QStringList{"900 requests a minute is over the quota of 500 for c."});
    }

    void promptsShareTheirPrefixAndThenDiffer()
    {
        const Scenario scenario = scenarioOf("prompt={shared_prefix=100, system='Be brief.'}");
        const Workload none;
        const ChatRequest one = PromptMaker(scenario, none, 1).open(0, 1).chat;
        for (const ChatRequest& other :
             {PromptMaker(scenario, none, 1).open(1, 2).chat, PromptMaker(scenario, none, 2).open(0, 1).chat}) {
            QCOMPARE(textOf(one).left(401), textOf(other).left(401));
            QVERIFY(textOf(one).left(413) != textOf(other).left(413));
            QVERIFY(one.fingerprint() == other.fingerprint());
        }
    }

    void tracedPrefixesAreShared()
    {
        const QString trace =
            fileWith("blocks.jsonl", R"({"timestamp":0,"input_length":1100,"output_length":1,"hash_ids":[0,1,2]})"
                                     "\n"
                                     R"({"timestamp":5,"input_length":1030,"output_length":1,"hash_ids":[0,7,8]})");
        const Plan plan = Plan::simulated(scenarioOf("load.trace='" + trace + "'"));
        const PromptMaker prompts(*plan.scenario, *plan.workload, 1);
        const ChatRequest one = prompts.replay(plan.workload->trace.rows[0], 1).chat;
        const QString other = textOf(prompts.replay(plan.workload->trace.rows[1], 2).chat);
        QCOMPARE(one.inputTokens, 1100);
        QCOMPARE(textOf(one).left(2049), other.left(2049));
        QVERIFY(textOf(one).mid(2049, 12) != other.mid(2049, 12));
    }

    void conversationsGrowAndAreTrimmed()
    {
        const QString toml = "load={users=1, requests=4}\nprompt={unique=false, output_tokens=100, file='" +
                             fileWith("turns.jsonl", R"({"turns":["aaaa","bbbb","cccc"]})") + "'}\n";
        const auto inputs = [](const Ran& ran) {
            QList<std::int64_t> all;
            for (const RequestRecord& request : ran.records.requests)
                all << request.inputTokens;
            return all;
        };
        QCOMPARE(inputs(simulated(toml)), (QList<std::int64_t>{1, 102, 203, 1}));
        QCOMPARE(inputs(simulated(toml + "policy.context.keep_last=2")), (QList<std::int64_t>{1, 102, 102, 1}));
    }

    void shardsAddUpToTheWholeRun()
    {
        const Plan plan = Plan::simulated(scenarioOf("load={rate=50, duration='20s', "
                                                     "max_spend=30}\npolicy.limit.rpm=90000\npolicy.limit.burst="
                                                     "30\nmock.incident=[{at='5s', duration='1s', fault='slow'}]"));
        QStringList folders;
        for (int index = 0; index < 3; ++index) {
            const Plan shard = plan.sharded({index, 3, true});
            QVERIFY(shard.shareOfScenario().models[0].policy.limit.rpm == 30'000);
            QCOMPARE(shard.newRunCap()->reserve(10.01, SpendCap::Need::Required), SpendCap::Verdict::EndsRun);
            QCOMPARE(shard.newRunCap()->reserve(10, SpendCap::Need::Required), SpendCap::Verdict::Reserved);
            folders << scratch("shard" + QString::number(index));
            simulateLoad(shard, {{"id", folders.last() + '/' + kShardFile}});
        }
        const SnapshotPtr merged = RunReader(mergeShards(folders, History())).snapshot();
        const SnapshotPtr whole = simulateLoad(plan);
        QCOMPARE(merged->totals.requests(), whole->totals.requests());
        QVERIFY(merged->totals.latency.percentile(99) == whole->totals.latency.percentile(99));
        QCOMPARE(merged->events.size(), 2);
        QVERIFY_HAS(failureOf([&] { mergeShards(folders.mid(1), History()); }), "1/3 is missing");
    }
};

BREAKWATER_TEST_MAIN(QCoreApplication, LoadTest)
#include "tst_load.moc"
