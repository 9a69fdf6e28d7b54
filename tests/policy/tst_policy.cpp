#include "core/base/virtual_clock.h"
#include "core/policy/backoff.h"
#include "core/policy/breaker.h"
#include "core/policy/limiter.h"
#include "tests/support/support.h"

using namespace bw;

namespace {

struct Contention {
    int writes = 0;
    Instant lastReply{};
};

/// The contention model of AWS's "Exponential Backoff And Jitter": 100 clients each need one write to succeed.
Contention contend(const RetryPolicy& policy, std::uint64_t seed)
{
    struct Writer {
        int step = 0;
        int seen = 0;
        int failures = 0;
        Duration wait{};
        std::optional<Timer> timer;
    };
    VirtualClock clock;
    Random random(seed, Purpose::Jitter, 0);
    const auto hop = [&] { return fromSeconds(std::abs(10 + 2 * random.normal()) / 1000); };
    std::array<Writer, 100> writers;
    int version = 0;
    Contention result;
    for (Writer& writer : writers) {
        writer.timer
            .emplace(clock,
                     [&, &self = writer] {
                         if (self.step++ % 2 == 0) {
                             self.seen = version;
                             self.timer->startIn(hop() + hop());
                             return;
                         }
                         ++result.writes;
                         if (self.seen == version) {
                             ++version;
                             result.lastReply = std::max(result.lastReply, clock.now() + hop());
                             return;
                         }
                         self.wait = backoffWait(policy, ++self.failures, self.wait, random.uniform());
                         self.timer->startIn(hop() + self.wait + hop());
                     })
            .startIn(hop());
    }
    clock.runFor(1h);
    return result;
}

void fail(Breaker& breaker, int times, Instant at = {})
{
    for (int time = 0; time < times; ++time)
        breaker.settle(breaker.admit(at), Health::Bad, at);
}

} // namespace

class PolicyTest : public QObject {
    Q_OBJECT

private slots:
    void curvesGrowAndSaturate()
    {
        RetryPolicy policy;
        QCOMPARE(backoffCurve(policy, 1), 1s);
        QCOMPARE(backoffCurve(policy, 4), 8s);
        QVERIFY(backoffCurve(policy, 5000) == 30s);
        policy.backoff = Backoff::Linear;
        QVERIFY(backoffCurve(policy, 4) == 4s);
        policy.backoff = Backoff::Fixed;
        QVERIFY(backoffCurve(policy, 4) == 1s);
    }

    void eachJitterSpansItsRange()
    {
        const std::map<Jitter, std::pair<Duration, Duration>> ranges{
            {Jitter::None, {4s, 4s}}, {Jitter::Proportional, {3s, 5s}}, {Jitter::Equal, {2s, 4s}},
            {Jitter::Full, {0s, 4s}}, {Jitter::Downward, {3s, 4s}},     {Jitter::Decorrelated, {1s, 6s}}};
        for (const auto& [jitter, range] : ranges) {
            RetryPolicy policy;
            policy.jitter = jitter;
            QVERIFY(std::pair(backoffWait(policy, 3, 2s, 0), backoffWait(policy, 3, 2s, 1)) == range);
            QCOMPARE(withFloor(policy, 1s, 8s, 0), 8s);
            QCOMPARE(withFloor(policy, 1s, 8s, 1), (jitter == Jitter::None ? 8s : 10s));
        }
    }

    void jitterReproducesThePublishedModel()
    {
        for (const auto& [jitter, calls, millis] : {std::tuple{Jitter::None, 1855, 63'451},
                                                    {Jitter::Equal, 812, 6617},
                                                    {Jitter::Full, 796, 4906},
                                                    {Jitter::Decorrelated, 1002, 4587}}) {
            RetryPolicy policy;
            policy.base = jitter == Jitter::Decorrelated ? 5ms : 10ms;
            policy.cap = 2s;
            policy.jitter = jitter;
            double meanCalls = 0;
            double meanMillis = 0;
            for (int seed = 0; seed < 100; ++seed) {
                const Contention result = contend(policy, seed);
                meanCalls += result.writes / 100.0;
                meanMillis += toSeconds(result.lastReply) * 1000 / 100;
            }
            QVERIFY_NEAR(meanCalls, calls, calls * 0.02);
            QVERIFY_NEAR(meanMillis, millis, millis * 0.05);
        }
    }

    void aSuccessZeroesTheStreakAndAnIgnoredErrorDoesNot()
    {
        Breaker breaker({});
        fail(breaker, 4);
        breaker.settle(breaker.admit({}), Health::Good, {});
        fail(breaker, 4);
        breaker.settle(breaker.admit({}), Health::Unknown, {});
        QVERIFY(breaker.state() == BreakerState::Closed);
        fail(breaker, 1);
        QCOMPARE(breaker.state(), BreakerState::Open);
        QVERIFY(!breaker.wouldAdmit());
    }

    void probesAreBoundedAndEveryEndingReturnsOne()
    {
        Breaker breaker({});
        const auto late = breaker.admit({});
        fail(breaker, 5);
        QVERIFY(!breaker.settle(late, Health::Bad, {}));
        breaker.wake(breaker.wakeAt());
        const std::array probes{breaker.admit({}), breaker.admit({}), breaker.admit({})};
        QVERIFY(!breaker.wouldAdmit());
        QVERIFY(!breaker.settle(late, Health::Bad, {}));
        QVERIFY(!breaker.wouldAdmit());
        breaker.settle(probes[0], Health::Unknown, {});
        QVERIFY(breaker.wouldAdmit());
        breaker.settle(probes[1], Health::Good, {});
        QVERIFY(breaker.settle(probes[2], Health::Bad, {}));
        QCOMPARE(breaker.state(), BreakerState::Open);
        breaker.wake(breaker.wakeAt());
        QVERIFY(!breaker.settle(breaker.admit({}), Health::Good, {})); // the earlier success is forgotten
        QVERIFY(breaker.settle(breaker.admit({}), Health::Good, {}));
        QCOMPARE(breaker.state(), BreakerState::Closed);
    }

    void aFailureRateNeedsEnoughCallsInItsWindow()
    {
        Breaker breaker({.failureRate = 0.5, .minCalls = 10});
        fail(breaker, 9);
        fail(breaker, 9, Instant{11s});
        QVERIFY(breaker.state() == BreakerState::Closed);
        fail(breaker, 1, Instant{12s});
        QVERIFY(breaker.state() == BreakerState::Open);
    }

    void noMinuteSeesMoreThanTheLimit()
    {
        QVERIFY(rc::check([](bool slides) {
            const int perMinute = *rc::gen::inRange(1, 200);
            const int burst = *rc::gen::inRange(1, 5);
            Quota quota(slides ? LimitAlgorithm::SlidingWindow : LimitAlgorithm::TokenBucket, perMinute, burst);
            std::vector<Instant> sent;
            for (Instant now{}; now < Instant{5min}; sent.push_back(now)) {
                now = std::max(now, quota.readyAt(now, 1));
                quota.take(now, 1, now);
            }
            const std::size_t most = perMinute + (slides ? 0 : burst);
            for (std::size_t index = most; index < sent.size(); ++index)
                RC_ASSERT(sent[index] - sent[index - most] >= 1min);
            RC_ASSERT(std::ssize(sent) >= 5 * perMinute);
        }));
    }

    void aLateTimerDoesNotLowerTheRate()
    {
        Quota quota(LimitAlgorithm::TokenBucket, 60'000, 1);
        Instant now{};
        for (int sent = 0; sent < 1000; ++sent) {
            const Instant ready = std::max(quota.readyAt(now, 1), Instant());
            now = std::max(now, ready + 700us);
            quota.take(now, 1, ready);
        }
        QVERIFY_NEAR(toSeconds(now), 1, 0.002);
    }

    void usedTokensAreSettledAndReservedOnesAreNot()
    {
        for (const TokenCounting counting : allOf<TokenCounting>()) {
            LimitPolicy policy;
            policy.tpm = 6000;
            policy.tpmCounts = counting;
            Limiter limiter(policy);
            QVERIFY(limiter.readyAt({}, 1000) <= Instant()); // larger than the bucket, yet it may go
            limiter.take({}, 1000, {});
            limiter.release({}, 1000, 400);
            QVERIFY(limiter.readyAt({}, 1000) == Instant{counting == TokenCounting::Used ? 4s : 10s});
        }
    }
};

BREAKWATER_TEST_MAIN(QCoreApplication, PolicyTest)
#include "tst_policy.moc"
