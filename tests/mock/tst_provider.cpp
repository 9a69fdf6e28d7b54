#include "core/base/random.h"
#include "core/base/virtual_clock.h"
#include "core/mock/generation.h"
#include "tests/support/support.h"

using namespace bw;
using namespace bw::test;

namespace {

struct Job {
    Duration at;
    GenerationJob work;
};

/// When each job gets its last token, taking one step at a time.
std::vector<Duration> stepByStep(const MockModel& mock, std::vector<Job> jobs)
{
    std::vector<Duration> ends(jobs.size());
    std::vector<std::size_t> running;
    Duration now{};
    for (std::size_t next = 0; next < jobs.size() || !running.empty();) {
        now = running.empty() ? std::max(now, jobs[next].at) : now;
        while (next < jobs.size() && jobs[next].at <= now && std::ssize(running) < *mock.maxActive &&
               (running.empty() || jobs[next].at < now))
            running.push_back(next++);
        int prefilled = 0;
        for (const std::size_t job : running) {
            const int taken = std::min(jobs[job].work.uncachedTokens, mock.prefillChunk - prefilled);
            jobs[job].work.uncachedTokens -= taken;
            prefilled += taken;
        }
        now +=
            mock.tokenGap + mock.gapPerStream * std::ssize(running) + timeForTokens(mock.prefillPer1k, prefilled);
        for (const std::size_t job : running) {
            jobs[job].work.tokens -= jobs[job].work.uncachedTokens == 0 ? 1 : 0;
            ends[job] = now;
        }
        std::erase_if(running, [&](std::size_t job) { return jobs[job].work.tokens == 0; });
    }
    return ends;
}

std::vector<Duration> inEngine(const MockModel& mock, const std::vector<Job>& jobs)
{
    VirtualClock clock;
    const auto engine = makeBatchEngine(mock, clock);
    std::vector<Duration> ends(jobs.size());
    std::deque<Timer> timers;
    std::vector<std::unique_ptr<Generation>> answers;
    for (std::size_t index = 0; index < jobs.size(); ++index) {
        Timer& timer = timers.emplace_back(clock, [&, index] { ends[index] = clock.now().time_since_epoch(); });
        GenerationJob work = jobs[index].work;
        work.ttft = jobs[index].at;
        answers.emplace_back(engine->generate(work, timer))->wakeAtToken(work.tokens);
    }
    while (clock.next() != kNever)
        clock.step();
    return ends;
}

} // namespace

class ProviderTest : public QObject {
    Q_OBJECT

private slots:
    void theBatchEngineAgreesWithTakingEveryStep()
    {
        for (int seed = 0; seed < 30; ++seed) {
            Random random(seed, Purpose::Search, 0);
            const MockModel mock{.tokenGap = 10ms,
                                 .gapPerStream = 700us,
                                 .prefillPer1k = 60ms,
                                 .prefillChunk = 512,
                                 .maxActive = 1 + seed % 9};
            std::vector<Job> jobs;
            for (Duration at{}; jobs.size() < 40; at += fromSeconds(random.uniform()))
                jobs.push_back({at, {{}, static_cast<int>(random() % 2000), static_cast<int>(1 + random() % 80)}});
            QCOMPARE(inEngine(mock, jobs), stepByStep(mock, jobs));
        }
    }

    void theLiveMockAndTheSimulationAgree()
    {
        const QString toml =
            "load={rate=40, requests=40}\npolicy.preset='none'\nprompt={shared_prefix=1000, output_tokens=10, "
            "resize=false}\n"
            "mock={ttft='10ms', token_gap='2ms', gap_per_stream='1ms', prefill_per_1k='20ms', slots=2, "
            "cache_ttl='1m', "
            "token_ratio=2, error_rate=0.2, error_status=504, error_delay='150ms'}\nendpoint.api='%1'";
        for (const char* api : {"openai", "anthropic", "responses"}) {
            const Ran real = live(toml.arg(api));
            const Totals expected = simulated(toml.arg(api)).snapshot->totals;
            QCOMPARE(real.snapshot->totals.successRate(), expected.successRate());
            QCOMPARE(real.snapshot->totals.bill.tokens.cached, expected.bill.tokens.cached);
            QCOMPARE(expected.bill.tokens.cached, (expected.outcomes[Outcome::Ok] - 1) * 1920);
            for (const AttemptRecord& attempt : real.records.attempts)
                QCOMPARE_GE(attempt.duration, attempt.status == 504 ? 150ms : 30ms);
        }
    }

    void aPrefixIsForgottenAfterItsLifetime()
    {
        const QString toml =
            "load={rate=0.1, requests=5, arrivals='constant'}\nprompt.shared_prefix=256\nmock.cache_ttl='%1'";
        QCOMPARE(simulated(toml.arg("11s")).snapshot->totals.bill.tokens.cached, 4 * 256);
        QCOMPARE(simulated(toml.arg("9s")).snapshot->totals.bill.tokens.cached, 0);
    }

    void burstsTakeTheirShareOfTheTime()
    {
        const Ran ran = simulated(
            "load={rate=1, duration='5h'}\npolicy.preset='none'\nmock={burst_length='2s', burst_gap='8s'}");
        QVERIFY_NEAR(*ran.snapshot->totals.successRate(), 0.8, 0.02);
    }

    void aBucketGivesItsSizeAndThenItsRefill()
    {
        const Ran ran =
            simulated("load={rate=20, duration='30s', arrivals='constant'}\npolicy.preset='none'\nmock={rpm=120, "
                      "quota='token_bucket', bucket='10s'}");
        QVERIFY_NEAR(ran.records.count(Outcome::Ok), 20 + 2 * 30, 1);
    }

    void aFullQueueRefuses()
    {
        const Ran ran = simulated(
            "load={rate=100, requests=10, arrivals='constant'}\npolicy.preset='none'\nmock={slots=2, queue=3}");
        QCOMPARE(ran.records.count(Outcome::Ok), 5);
        QCOMPARE(ran.records.count(ErrorClass::Overloaded), 5);
    }
};

BREAKWATER_TEST_MAIN(QCoreApplication, ProviderTest)
#include "tst_provider.moc"
