#include "core/load/load_test.h"
#include "tests/support/served_gateway.h"

using namespace bw;
using namespace bw::test;

namespace {

struct Result {
    double success = 0;
    double amplification = 0;
};

/// The mean of a few seeds, more of them where a run has few requests.
Result resultOf(const QString& preset, double rate, int seconds, const QString& trouble)
{
    const Plan plan = Plan::simulated(scenarioOf(QString("load={rate=%1, duration='%2s'}\npolicy.preset='%3'\n%4")
                                                     .arg(rate)
                                                     .arg(seconds)
                                                     .arg(preset, trouble)));
    const int seeds = rate < 1 ? 8 : rate < 100 ? 2 : 1;
    Result mean;
    for (int seed = 0; seed < seeds; ++seed) {
        const Totals totals = simulateLoad(plan.reseeded(seed))->totals;
        mean.success += *totals.successRate() / seeds;
        mean.amplification += *totals.amplification() / seeds;
    }
    return mean;
}

QString incidents(const char* fields, int from, int every = 1000)
{
    QStringList all;
    for (int at = from; at < 600; at += every)
        all << QString("{at='%1s', model='a', %2}").arg(at).arg(fields);
    return "mock.incident=[" + all.join(", ") + "]\n";
}

const QString kOne = "model=[{name='a'}]\n";
const QString kTwo = "model=[{name='a'}, {name='b'}]\n";

} // namespace

class DefaultPolicyTest : public QObject {
    Q_OBJECT

private slots:
    void hedgesAddLittleToAnOutage()
    {
        const QString outage = "mock.incident=[{at='5s', duration='8s'}]\n";
        const auto hedged = resultOf("recommended", 15, 30, outage + "policy.hedge.after='1.6s'");
        QVERIFY_NEAR(hedged.amplification, resultOf("recommended", 15, 30, outage).amplification, 0.01);
    }

    void anAnswerSentBeforeAnOutageDoesNotCloseTheBreaker()
    {
        // A quiet second, and then a crowd: the breaker opens while the last good answers are still arriving.
        Breaker breaker{BreakerPolicy()};
        const Breaker::Permit early = breaker.admit(Instant{10s});
        for (Instant at{10100ms}; breaker.state() == BreakerState::Closed; at += 10ms)
            breaker.settle(breaker.admit(at), Health::Bad, at, Alternative::None);
        breaker.addWaiter();
        breaker.settle(early, Health::Good, Instant{10500ms}, Alternative::None);
        QVERIFY(breaker.state() == BreakerState::Open);
    }

    void itAnswersAsManyAsNoPolicyOrTheSdk_data()
    {
        QTest::addColumn<double>("rate");
        QTest::addColumn<QString>("trouble");
        QTest::addColumn<bool>("matchesSdk");
        for (const double rate : {0.2, 10.0, 200.0}) {
            const auto row = [&](const char* name, const QString& trouble, bool matchesSdk = true) {
                QTest::addRow("%s at %g", name, rate) << rate << kOne + trouble << matchesSdk;
            };
            row("a blip", incidents("duration='2s'", 10));
            row("bursts", incidents("duration='1s'", 5, 5));
            row("an outage", incidents("duration='20s'", 10));
            row("an outage that names its end", incidents("duration='20s', retry_after='20s'", 10));
            row("resets", incidents("duration='5s', fault='reset'", 10));
            row("a hang", incidents("duration='20s', fault='hang'", 10));
            row("cut streams", incidents("duration='10s', fault='cut_stream'", 10));
            row("bursts of 429s", incidents("duration='1s', fault=429", 5, 5));
            row("429s that name a wait", incidents("duration='20s', fault=429, retry_after='10s'", 10));
            row("half the quota", QString("mock.rpm=%1").arg(rate * 30));
            row("a long partial failure", incidents("share=0.6", 10), false);
            row("nine in ten failing", incidents("share=0.9", 10), false);
            QTest::addRow("a blip with two models at %g", rate)
                << rate << kTwo + incidents("duration='2s'", 10) << true;
            for (const char* fault : {"400", "401"}) {
                QTest::addRow("a fallback that answers %s at %g", fault, rate)
                    << rate
                    << kTwo + QString("mock.incident=[{model='a', share=0.6}, {model='b', fault=%1}]").arg(fault)
                    << false;
            }
            QTest::addRow("a blip of both at %g", rate)
                << rate << kTwo + "mock.incident=[{at='10s', duration='2s'}]" << true;
        }
    }
    void itAnswersAsManyAsNoPolicyOrTheSdk()
    {
        QFETCH(double, rate);
        QFETCH(QString, trouble);
        QFETCH(bool, matchesSdk);
        const int seconds = rate < 1 ? 600 : 45;
        const double ours = resultOf("recommended", rate, seconds, trouble).success;
        const double none = resultOf("none", rate, seconds, trouble).success;
        QVERIFY2(ours >= none, qPrintable(QString("%1 against %2").arg(ours).arg(none)));
        const double sdk = matchesSdk ? resultOf("openai-sdk", rate, seconds, trouble).success : 0;
        QVERIFY2(ours >= sdk - 0.01, qPrintable(QString("%1 against %2").arg(ours).arg(sdk)));
    }

    void aLongOutageGetsUnderHalfAnAttemptForEachRequest()
    {
        for (const char* fault : {"fault=503", "fault='reset'", "fault=429"}) {
            for (const double rate : {0.2, 1.0, 10.0, 200.0}) {
                const double sent =
                    resultOf("recommended", rate, rate < 10 ? 600 : 60, kOne + incidents(fault, 0)).amplification;
                QVERIFY2(sent < 0.5, qPrintable(QString("%1 at %2: %3").arg(fault).arg(rate).arg(sent)));
            }
        }
    }

    void aLongPartialFailureMakesNoRetryStorm()
    {
        for (const char* share : {"share=0.3", "share=0.6", "share=0.9"})
            QVERIFY2(resultOf("recommended", 200, 60, kOne + incidents(share, 0)).amplification < 1.3, share);
    }

    void failingFastIsASettingAndOtherPresetsKeepIt()
    {
        const QString outage = kOne + "load.duration='30s'\n" + incidents("duration='20s'", 5);
        for (const char* policy : {"policy.breaker.wait='0s'", "policy.preset='exponential-breaker'"}) {
            const Ran ran = simulated(outage + policy);
            QVERIFY2(ran.records.count(Outcome::Rejected) > 150, policy);
            QCOMPARE(std::ranges::max(ran.records.requests, {}, &RequestRecord::queue).queue / 1ms, 0);
        }
        QCOMPARE(
            simulated(outage + "policy.preset='exponential-breaker'").records.count(EventKind::BreakerHalfOpen), 0);
    }

    void aLongAnswerWithoutAStreamIsBoughtOnceAndHoldsNobodyBack()
    {
        const QString slow =
            kOne +
            "load={rate=1, duration='30s'}\nprompt={stream=false, output_tokens=8000}\nmock.token_gap='40ms'\n";
        const Totals healthy = simulated(slow).snapshot->totals;
        QCOMPARE(healthy.successRate(), 1);
        QCOMPARE(healthy.amplification(), 1);
        const Ran afterOutage = simulated(slow + incidents("duration='8s'", 0));
        QVERIFY(afterOutage.records.count(EventKind::BreakerOpen) > 0);
        QVERIFY(std::ranges::max(afterOutage.records.requests, {}, &RequestRecord::queue).queue < 30s);
        QCOMPARE(afterOutage.records.requests.back().outcome, Outcome::Ok);
    }

    void badRequestsOnAQuietGatewayDoNotShutOutGoodOnes()
    {
        const ScriptedServer provider([](QTcpSocket& socket, const Received& request) {
            socket.write(request.body.contains("poison") ? httpAnswer(500, "no") : goodStream());
        });
        Served gateway(at(provider));
        const QByteArray poison = QByteArray(kAsk).replace("private", "poison");
        gateway.ask(poison);
        const auto stillTrying = gateway.call(poison);
        QTRY_VERIFY(gateway.last->totals.models[0].breakerOpens > 0);
        QVERIFY_HAS(gateway.ask(kAsk), "HTTP/1.1 200");
    }
};

BREAKWATER_TEST_MAIN(QCoreApplication, DefaultPolicyTest)
#include "tst_default_policy.moc"
