#include "core/base/virtual_clock.h"
#include "core/load/load_driver.h"
#include "core/mock/sim_transport.h"
#include "tests/support/support.h"

using namespace bw;
using namespace bw::test;

namespace {

/// Exact times: 100 ms to the first token, 900 ms more to the last, and no jitter.
const QString kExact =
    "mock.ttft='100ms'\nmock.token_gap='100ms'\nmock.spread=0\nprompt.output_tokens=10\nload.arrivals='constant'\n";
const QString kOne = "model=[{name='a', price={input=1, output=2}}]\n";
const QString kTwo = "model=[{name='a', price={input=1, output=2}}, {name='b', price={input=3, output=4}}]\n";

Ran exactly(const QString& toml)
{
    return simulated(kExact + (toml.contains("jitter") ? "" : "policy.retry.jitter='none'\n") + toml);
}

qsizetype sentTo(const Records& records, int model, Duration from, Duration to)
{
    return std::ranges::count_if(records.attempts, [&](const AttemptRecord& attempt) {
        return attempt.model == model && attempt.sent >= Instant{from} && attempt.sent < Instant{to};
    });
}

} // namespace

class ClientTest : public QObject {
    Q_OBJECT

private slots:
    void oneRequest_data()
    {
        QTest::addColumn<QString>("toml");
        QTest::addColumn<QString>("log");
        QTest::addColumn<QString>("ending");
        const auto row = [](const char* name, const QString& toml, const char* log, const char* ending) {
            QTest::newRow(name) << toml << log << ending;
        };
        const auto fault = [](const char* fields) {
            return QString("mock.incident=[{model='a', %1}]\n").arg(fields);
        };
        row("retries back off, and none sleeps after the last", kOne + fault("fault=500"),
            "0 a first server; 1000 a retry server; 3000 a retry server; 7000 a retry server",
            "failed server 7000");
        row("a reset is retried", kOne + fault("fault='reset', duration='1s'"),
            "0 a first disconnected; 1000 a retry ok", "ok  2000");
        row("the next model needs no wait", kTwo + fault("fault=503") + "policy.retry.max_retries=1",
            "0 a first overloaded; 1000 a retry overloaded; 1000 b fallback ok", "ok  2000");
        row("a bad request is not retried", kOne + fault("fault=400"), "0 a first bad_request",
            "failed bad_request 0");
        row("an unknown 4xx tries the next model", kTwo + fault("fault=418"),
            "0 a first bad_request; 0 b fallback ok", "ok  1000");
        row("but only once, and the first refusal stands",
            "model=[{name='a'}, {name='b'}, {name='c'}]\nmock.incident=[{model='a', fault=400}, {model='b', "
            "fault=503}]",
            "0 a first bad_request; 0 b fallback overloaded", "failed bad_request 0");
        row("a wrong key moves on", kTwo + fault("fault=401"), "0 a first auth; 0 b fallback ok", "ok  1000");
        row("no credit is not retried", kOne + fault("fault='quota'"), "0 a first quota", "failed quota 0");
        row("a 429 moves on at once", kTwo + fault("fault=429"), "0 a first rate_limit; 0 b fallback ok",
            "ok  1000");
        row("unless told not to", kTwo + fault("fault=429, duration='1s'") + "policy.fallback.on_rate_limit=false",
            "0 a first rate_limit; 1000 a retry ok", "ok  2000");
        row("Retry-After is a floor, on 503 too", kOne + fault("fault=503, duration='1s', retry_after='7s'"),
            "0 a first overloaded; 7000 a retry ok", "ok  8000");
        row("a 429 that names no wait",
            kOne + fault("fault=429, duration='1s'") + "policy.retry.rate_limit_wait='5s'",
            "0 a first rate_limit; 5000 a retry ok", "ok  6000");
        row("a wait past the deadline is not taken", kOne + fault("fault=429, retry_after='10m'"),
            "0 a first rate_limit", "failed rate_limit 0");
        row("it returns to the first with retries left",
            kTwo + "mock.incident=[{model='a', fault=429, duration='1s'}, {model='b', fault=404}]",
            "0 a first rate_limit; 0 b fallback not_found; 1000 a retry ok", "ok  2000");
        row("a hung model fails over by default", kTwo + fault("fault='hang'"),
            "0 a first timeout_first_token; 60000 b fallback ok", "ok  61000");
        row("also without streaming", kTwo + fault("fault='hang'") + "prompt.stream=false",
            "0 a first timeout_attempt; 120000 b fallback ok", "ok  121000");
        row("the deadline covers everything", kOne + fault("fault='hang'") + "policy.deadline='90s'",
            "0 a first timeout_first_token; 61000 a retry cancelled", "failed deadline 90000");
        row("but not an answer that has begun", kOne + "policy.deadline='200ms'", "0 a first ok", "ok  1000");
        row("silence in a stream", kOne + "policy.timeout.idle='50ms'", "0 a first timeout_idle",
            "partial timeout_idle 150");
        row("a steady stream is not idle", kOne + "policy.timeout.idle='150ms'", "0 a first ok", "ok  1000");
        row("a broken stream is final", kTwo + fault("fault='cut_stream'"), "0 a first disconnected",
            "partial disconnected 500");
        row("or starts again", kOne + fault("fault='stream_error', duration='1s'") + "policy.retry.mid_stream=true",
            "0 a first overloaded; 1500 a retry ok", "ok  2500");
        row("and keeps its text if the deadline then passes",
            kOne + "mock.incident=[{fault='cut_stream', duration='1s'}, {fault='hang', "
                   "at='1s'}]\npolicy.deadline='5s'\npolicy.retry.mid_stream=true",
            "0 a first disconnected; 1500 a retry cancelled", "partial deadline 5000");
        row("attempts are limited over all models",
            kTwo + "mock.error_rate=1\npolicy.max_attempts=3\npolicy.retry.max_retries=1",
            "0 a first overloaded; 1000 a retry overloaded; 1000 b fallback overloaded", "failed overloaded 1000");
        row("a fixed answer is degraded", kOne + fault("fault=401") + "policy.fallback.answer='Busy'",
            "0 a first auth", "degraded auth 0");
        row("preset none", kTwo + fault("fault=503") + "policy.preset='none'", "0 a first overloaded",
            "failed overloaded 0");
        row("preset fixed", kTwo + fault("fault=503, duration='3s'") + "policy.preset='fixed'",
            "0 a first overloaded; 2000 a retry overloaded; 4000 a retry ok", "ok  5000");
        row("the SDK retries an empty account", kOne + fault("fault='quota'") + "policy.preset='openai-sdk'",
            "0 a first quota; 500 a retry quota; 1500 a retry quota", "failed quota 1500");
        row("the SDK sleeps a hint exactly",
            kOne + fault("fault=429, duration='50ms', retry_after='100ms'") + "policy.preset='openai-sdk' # jitter",
            "0 a first rate_limit; 100 a retry ok", "ok  1100");
        row("and gives up on a long one",
            kOne + fault("fault=429, retry_after='121s'") + "policy.preset='openai-sdk'", "0 a first rate_limit",
            "failed rate_limit 0");
        row("a hedge wins", kOne + fault("fault='hang', duration='1ms'") + "policy.hedge.after='2s'",
            "0 a first cancelled; 2000 a hedge ok", "ok  3000");
        row("a hedge loses", kOne + "policy.hedge.after='50ms'", "0 a first ok; 50 a hedge cancelled", "ok  1000");
        row("after a failure the hedge goes now",
            kOne + fault("fault=500") + "policy.hedge.after='9s'\npolicy.retry.max_retries=0",
            "0 a first server; 0 a hedge server", "failed server 0");
        row("a hedge with no budget hangs nothing", kOne + "policy.hedge.after='50ms'\npolicy.retry.budget_floor=0",
            "0 a first ok", "ok  1000");
    }
    void oneRequest()
    {
        QFETCH(QString, toml);
        const Ran ran = exactly("load.requests=1\n" + toml);
        QTEST(ran.records.log(*ran.snapshot->scenario), "log");
        const RequestRecord& request = ran.records.requests.at(0);
        QTEST(textOf(request.outcome) + ' ' + textOf(request.error) + ' ' + QString::number(request.latency / 1ms),
              "ending");
    }

    void figuresCountFromWhenARequestWasDue()
    {
        const Ran ran = exactly(kOne + "load.requests=2\nload.rate=10\npolicy.limit.max_concurrent=1");
        const RequestRecord& second = ran.records.requests.at(1);
        QCOMPARE(second.queue / 1ms, 900);
        QCOMPARE(*second.ttft / 1ms, 1000);
        QCOMPARE(second.latency / 1ms, 1900);
        QCOMPARE(second.tpot, 100ms);
        QVERIFY(*ran.records.attempts.at(1).ttft / 1ms == 100);
    }

    void brokenAndLosingAttemptsAreBilledAsWaste()
    {
        const Ran cut = exactly(kOne + "load.requests=1\nmock.incident=[{fault='cut_stream'}]");
        QVERIFY(cut.records.attempts[0].usage == UsageSource::Estimated);
        QVERIFY_NEAR(*cut.snapshot->totals.bill.wasted.total(), (200 + 5 * 2) / 1e6, 1e-15);
        const Ran hedged = exactly(kOne + "load.requests=1\npolicy.hedge.after='50ms'");
        QVERIFY_NEAR(*hedged.snapshot->totals.bill.wasted.total(), 200 / 1e6, 1e-15);
        const Ran moved = exactly(kTwo + "load.requests=1\nmock.incident=[{model='a', fault=401}]");
        QVERIFY(moved.snapshot->totals.bill.wasted.total() == 0);
        QVERIFY_NEAR(*moved.snapshot->totals.failoverExtra.total(), (200 * 2 + 10 * 2) / 1e6, 1e-15);
    }

    void theDefaultBreakerTellsNoiseFromAnOutage()
    {
        for (const int rate : {10, 100, 1000}) {
            const QString load =
                QString("load.rate=%1\nload.duration='%2s'\nseed=%1\n").arg(rate).arg(rate == 1000 ? 20 : 200);
            QCOMPARE(simulated(load + "mock.error_rate=0.05").records.count(EventKind::BreakerOpen), 0);
            const Ran outage = simulated(load + "mock.incident=[{at='10s'}]");
            const auto opened =
                std::ranges::find(outage.records.events, EventKind::BreakerOpen, &EventRecord::kind);
            QVERIFY(opened != outage.records.events.end());
            QCOMPARE_LT(opened->at, Instant{13s});
        }
    }

    void anOpenBreakerLetsNothingOutAndTrafficComesBack()
    {
        const Ran ran = exactly(kTwo + "load.rate=50\nload.duration='30s'\npolicy.limit.rpm=2900\nmock.incident=[{"
                                       "model='a', at='2s', duration='9s'}]");
        std::vector<EventRecord> events = ran.records.events;
        std::erase_if(events, [](const EventRecord& event) { return !isBreakerChange(event.kind); });
        for (auto event = events.begin(); event != events.end(); ++event) {
            if (event->kind == EventKind::BreakerOpen)
                QCOMPARE(
                    sentTo(ran.records, 0, event->at.time_since_epoch() + 1ns, (event + 1)->at.time_since_epoch()),
                    0);
        }
        QStringList openTimes;
        for (auto event = events.begin(); event != events.end(); ++event) {
            if (event->kind == EventKind::BreakerHalfOpen)
                openTimes << spellDuration(event->at - (event - 1)->at);
        }
        QCOMPARE(openTimes.join(' '), "500ms 1s 2s 4s 5s");
        QCOMPARE(ran.records.count(EventKind::BreakerClosed), 1);
        QCOMPARE(ran.records.count(Outcome::Ok), 1500);
        // The outage ends at 11 s. Then come at most one open time and the probes' answers.
        const Duration closedAt = events.back().at.time_since_epoch();
        QVERIFY(closedAt < 11s + 5s + 3s);
        for (const RequestRecord& request : ran.records.requests)
            QVERIFY(request.due <= Instant{closedAt} || request.model == 0);
    }

    void requestsInBackoffLeaveAsTheBreakerOpens()
    {
        const Ran ran = exactly(kTwo + "load.requests=5\npolicy.retry.base='20s'\nmock.incident=[{model='a'}]");
        QCOMPARE(sentTo(ran.records, 1, 400ms, 401ms), 5);
    }

    void aHangUntilTheDeadlineOpensTheBreaker()
    {
        const Ran ran = exactly(
            kOne +
            "load.duration='10s'\npolicy.deadline='2s'\npolicy.breaker.wait='0s'\nmock.incident=[{fault='hang'}]");
        QCOMPARE_GT(ran.records.count(EventKind::BreakerOpen), 0);
        QCOMPARE_GT(ran.records.count(Outcome::Rejected), 0);
    }

    void theBudgetHoldsInAnOutageAndRefills()
    {
        const Ran ran = exactly(kOne + "load.rate=100\nload.duration='60s'\npolicy.breaker.enabled=false\n"
                                       "mock.incident=[{duration='30s'}, {at='50s', duration='100ms'}]");
        const qsizetype retries = sentTo(ran.records, 0, 15s, 25s) - 1000;
        QVERIFY2(retries > 180 && retries <= 230, qPrintable(QString::number(retries)));
        QCOMPARE(sentTo(ran.records, 0, 50s, 60s), 1010);
    }

    void aNamedWaitHoldsTheModelOnlyWhileAnotherCanServe()
    {
        const QString limited =
            "load.duration='10s'\nmock.incident=[{model='a', fault=429, duration='50ms', retry_after='5s'}]";
        const Ran two = exactly(kTwo + limited);
        QCOMPARE(sentTo(two.records, 0, 1ms, 5s), 0);
        QCOMPARE(sentTo(two.records, 0, 5001ms, 10s), 49);
        QCOMPARE(sentTo(exactly(kOne + limited).records, 0, 1ms, 5s), 49);
    }

    void everyAttemptPaysTheLimiterAndNoneHoldsASlotInBackoff()
    {
        const Ran paced = exactly(kOne + "load.requests=2\npolicy.limit.rpm=30\nmock.incident=[{duration='1ms'}]");
        QCOMPARE(paced.records.log(*paced.snapshot->scenario),
                 "0 a first overloaded; 2000 a first ok; 4000 a retry ok");
        const Ran narrow =
            exactly(kOne + "load.requests=2\npolicy.limit.max_concurrent=1\nmock.incident=[{duration='1ms'}]");
        QCOMPARE(narrow.records.log(*narrow.snapshot->scenario),
                 "0 a first overloaded; 100 a first ok; 1100 a retry ok");
    }

    void theQueueIsBoundedAndSpills()
    {
        const Ran alone = exactly(kOne + "load.requests=10\npolicy.limit={rpm=6, queue=3, queue_timeout='15s'}");
        const auto& errors = alone.snapshot->totals.requestErrors;
        QCOMPARE(alone.records.count(Outcome::Ok), 2);
        QCOMPARE(errors[ErrorClass::QueueFull], 6);
        QCOMPARE(errors[ErrorClass::QueueTimeout], 2);
        for (const char* limit : {"rpm=6", "max_concurrent=1"}) {
            const Ran spilled =
                exactly(QString("load.requests=10\nmodel=[{name='a', policy.limit.%1}, {name='b'}]").arg(limit));
            QCOMPARE(spilled.records.count(Outcome::Ok), 10);
            QVERIFY(std::ranges::max(spilled.records.requests, {}, &RequestRecord::queue).queue <= 1s);
        }
    }

    void theAdaptiveLimiterCutsThe429s()
    {
        const QString squeezed = kOne + "load.users=30\nload.duration='10m'\nmock.rpm=600\n";
        const Ran plain = exactly(squeezed);
        const Ran adaptive = exactly(squeezed + "policy.limit.adaptive=true");
        QVERIFY(adaptive.records.count(ErrorClass::RateLimit) * 3 < plain.records.count(ErrorClass::RateLimit));
        QVERIFY(adaptive.records.count(Outcome::Ok) > 4500);
    }

    void identicalRequestsShareOneCallAndItsAnswer()
    {
        const Ran ran =
            exactly(kOne + "load.duration='10s'\nprompt.text='same'\npolicy.dedup={enabled=true, ttl='5s'}");
        QCOMPARE(ran.records.count(Outcome::Ok), 100);
        QCOMPARE(ran.records.attempts.size(), 2U);
        QCOMPARE(ran.records.requests[1].cost, 0);
        QCOMPARE(ran.records.requests[1].latency / 1ms, 900);
    }

    void aRequestThatSharesACallKeepsItsOwnDeadline()
    {
        const Ran ran =
            exactly(kOne + "load.rate=1\nload.requests=2\nprompt.text='same'\nprompt.stream=false\n"
                           "policy.deadline='1800ms'\npolicy.dedup.enabled=true\nmock.incident=[{duration='1ms'}]");
        QCOMPARE(textOf(ran.records.requests.at(0).error), "deadline");
        QCOMPARE(ran.records.requests.at(0).latency / 1ms, 1800);
        QCOMPARE(textOf(ran.records.requests.at(1).outcome), "ok");
        QCOMPARE(ran.records.requests.at(1).latency / 1ms, 1000);
    }

    void aFallbackGetsALimitThatItAccepts()
    {
        const auto limitsWith = [](const char* fallback) {
            const Ran ran = exactly(
                QString(
                    "load.requests=1\nmodel=[{name='a'}, {name='b', %1}]\nmock.incident=[{model='a', fault=401}]")
                    .arg(fallback));
            return QList{ran.records.attempts.at(0).outputLimit, ran.records.attempts.at(1).outputLimit};
        };
        QCOMPARE(limitsWith("max_output=4"), (QList{10, 4}));
        QCOMPARE(limitsWith("api='responses'"), (QList{10, 16}));
    }

    void theLastGoodAnswerStandsInAndIsNoSuccess()
    {
        const Ran ran = exactly(
            kOne +
            "load.rate=1\nload.requests=4\npolicy.fallback.cache=true\nmock.incident=[{at='2s', fault=401}]");
        QCOMPARE(ran.records.count(Outcome::Degraded), 2);
        QCOMPARE(ran.snapshot->totals.successRate(), 0.5);
    }

    void aHedgeAtAPercentileTrimsTheTailCheaply()
    {
        const QString tail = "load.rate=50\nmock.incident=[{fault='slow', slowdown=20, share=0.03}]\n";
        const Totals hedged = simulated(tail + "policy.hedge.after='p95'").snapshot->totals;
        QVERIFY(*hedged.ttft.percentile(99) * 4 < *simulated(tail).snapshot->totals.ttft.percentile(99));
        QVERIFY_NEAR(*hedged.amplification(), 1.05, 0.025);
    }

    void aHedgeBudgetSparesAServerThatIsSlowForAll()
    {
        const QString slow = "load.rate=50\nmock.ttft='3s'\npolicy={retry.budget=false, hedge={after='1s'%1}}";
        QVERIFY_NEAR(*simulated(slow.arg("")).snapshot->totals.amplification(), 2, 0.01);
        QVERIFY_NEAR(*simulated(slow.arg(", budget=0.1")).snapshot->totals.amplification(), 1.11, 0.02);
    }

    void routingKeepsProbingSoARecoveredModelReturns()
    {
        QCOMPARE(
            sentTo(exactly("model=[{name='gpt-4.1'}, {name='gpt-4.1-nano'}]\npolicy.fallback.routing='cheapest'")
                       .records,
                   0, 0s, 1h),
            0);
        for (const auto& [routing, fault] :
             {std::pair{"success_rate", "fault=500, share=0.7"}, {"fastest", "fault='slow', slowdown=30"}}) {
            const Ran ran = exactly(
                kTwo +
                QString(
                    "load.rate=20\nload.duration='120s'\npolicy.fallback.routing='%1'\nmock.models.b.ttft='500ms'\n"
                    "mock.incident=[{model='a', at='10s', duration='40s', %2}]")
                    .arg(routing, fault));
            QVERIFY2(sentTo(ran.records, 1, 30s, 50s) > 300, routing);
            QVERIFY2(sentTo(ran.records, 0, 100s, 120s) > 350, routing);
        }
    }

    void stopAtAnyMomentLeavesTheLedgerWhole()
    {
        QVERIFY(rc::check([] {
            QString toml = kTwo +
                           "load.duration='20s'\nmock.error_rate=0.2\nmock.slots=20\npolicy.timeout.first_token='"
                           "2s'\npolicy.deadline='6s'\n"
                           "mock.incident=[{fault='hang', share=0.1}, {fault='cut_stream', share=0.1}, {fault=429, "
                           "share=0.1, retry_after='1s'}, {model='a', at='5s', duration='4s'}]\n";
            for (const char* option : {"load.users=30", "policy.hedge.after='300ms'", "policy.limit.rpm=400",
                                       "policy.limit.max_concurrent=8", "policy.limit.queue=5",
                                       "policy.retry.mid_stream=true", "policy.dedup={enabled=true, ttl='1s'}",
                                       "policy.fallback.cache=true", "load.max_spend=0.02", "prompt.stream=false"})
                toml += *rc::gen::arbitrary<bool>() ? option + QString("\n") : "";
            const Plan plan =
                Plan::simulated(scenarioOf(toml + "seed=" + QString::number(*rc::gen::inRange(0, 1000))));
            VirtualClock clock;
            SimTransport transport(*plan.scenario, clock);
            Records records;
            RunInfo info;
            int finishes = 0;
            LoadDriver driver({plan, clock, transport, records, info, [&](StopReason) { ++finishes; }, {}});
            driver.start();
            clock.runFor(std::chrono::milliseconds(*rc::gen::resize(100, rc::gen::inRange(0, 30'000))));
            driver.stop();
            const std::size_t attempts = records.attempts.size();
            clock.runFor(1h);
            RC_ASSERT(finishes == 1 && records.attempts.size() == attempts);
            std::ranges::sort(records.requests, {}, &RequestRecord::request);
            double cost = 0;
            for (std::size_t index = 0; index < records.requests.size(); ++index) {
                const RequestRecord& request = records.requests[index];
                RC_ASSERT(std::cmp_equal(request.request, index + 1));
                RC_ASSERT(request.attempts ==
                          std::ranges::count(records.attempts, request.request, &AttemptRecord::request));
                cost += *request.cost;
            }
            RC_ASSERT(cost <= plan.spendCap().value_or(1e9));
        }));
    }
};

BREAKWATER_TEST_MAIN(QCoreApplication, ClientTest)
#include "tst_client.moc"
