#include "core/lab/sweep.h"
#include "tests/support/support.h"

using namespace bw;
using namespace bw::test;

class SweepTest : public QObject {
    Q_OBJECT

private slots:
    void aSweepFindsTheCapacity()
    {
        // 20 slots and a second for each answer make 20 a second.
        const Sweep sweep =
            Sweep::run(scenarioOf("load={rate=4, arrivals='constant'}\nmock={slots=20, ttft='1s', token_gap='0s', "
                                  "spread=0}\nthresholds.'latency_ms.p99'='< 1500'"),
                       {}, {true});
        QVERIFY_NEAR(*sweep.highestHeld(), 19, 1.2);
        QVERIFY_HAS(sweep.verdict(), "this broke: latency_ms.p99 < 1500");
        QVERIFY_HAS(sweep.verdict(), "not of an endpoint");
        QVERIFY_HAS(sweep.caveats().join(' '), "These values of the mock are defaults");
    }

    void aSweepSeesOverloadThatTheThresholdsDoNotName()
    {
        const QString steady = "load={rate=4, arrivals='constant'}\npolicy.preset='none'\n";
        const Sweep queueing =
            Sweep::run(scenarioOf(steady + "mock={slots=20, ttft='1s', token_gap='0s', spread=0}\n"
                                           "thresholds.success_rate='>= 0.9'"),
                       {}, {true});
        QVERIFY_NEAR(*queueing.highestHeld(), 19, 1.8);
        const Sweep refusing =
            Sweep::run(scenarioOf(steady + "mock.rpm=1200\nthresholds.'latency_ms.p99'='< 9000'"), {}, {true});
        QVERIFY_NEAR(*refusing.highestHeld(), 19, 1.8);
    }

    void aGrowingQueueIsNoCapacity_data()
    {
        QTest::addColumn<double>("from");
        QTest::addColumn<QString>("more");
        QTest::newRow("from below") << 2.0 << "";
        QTest::newRow("from above") << 40.0 << "";
        QTest::newRow("background errors") << 2.0 << "mock.error_rate=0.005";
        QTest::newRow("many background errors") << 2.0 << "mock.error_rate=0.05";
        QTest::newRow("a lax threshold") << 2.0 << "thresholds.'latency_ms.p99'='< 60000'";
    }

    void aGrowingQueueIsNoCapacity()
    {
        QFETCH(double, from);
        QFETCH(QString, more);
        for (int seed = 1; seed <= 10; ++seed) {
            // 30 slots and 3 s for each answer make 10 a second.
            const Scenario scenario =
                scenarioOf(QString("seed=%1\nload.duration='30s'\npolicy.preset='none'\nprompt.output_tokens=101\n"
                                   "mock.slots=30\nmock.token_gap='27ms'\n%2")
                               .arg(seed)
                               .arg(more));
            const auto capacity = Sweep::run(scenario, {from}, {true}).capacity();
            QVERIFY_NEAR(capacity.value_or(0), 9, 2);
        }
    }

    void withoutALimitNoCapacityIsNamed()
    {
        for (const char* mock : {"", "mock={gap_per_stream='1ms', measured={answers=500, rate=2}}"}) {
            const Sweep sweep =
                Sweep::run(scenarioOf(QString("load={rate=1, duration='30s'}\n") + mock), {.to = 30}, {true});
            QVERIFY(!sweep.capacity());
            QVERIFY_HAS(sweep.verdict(), "cannot name a capacity");
        }
    }
};

BREAKWATER_TEST_MAIN(QCoreApplication, SweepTest)
#include "tst_sweep.moc"
