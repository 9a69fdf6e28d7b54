#include "core/report/findings.h"
#include "core/store/database.h"
#include "tests/money/billing_provider.h"
#include "tests/support/findings_text.h"
#include "tests/support/gateway_process.h"
#include "tests/support/served_gateway.h"

using namespace bw;
using namespace bw::test;

namespace {

QByteArray answerWith(const QByteArray& usage, const QByteArray& more = {})
{
    return httpAnswer(200, R"({"choices":[{"message":{"content":"a"},"finish_reason":"stop"}],)" + more +
                               R"("usage":{)" + usage + "}}");
}

} // namespace

class SpendingTest : public QObject {
    Q_OBJECT

private slots:
    void trueSpendNeverPassesTheDaysCap_data()
    {
        QTest::addColumn<int>("seed");
        for (int seed = 1; seed <= qMax(qEnvironmentVariableIntValue("BREAKWATER_SEEDS"), 6); ++seed)
            QTest::addRow("seed %d", seed) << seed;
    }
    void trueSpendNeverPassesTheDaysCap()
    {
        constexpr double kCap = 1.5;
        QFETCH(int, seed);
        QRandomGenerator random(seed);
        BillingProvider provider(random);
        const QString models =
            QString("[{name='m', reasoning=true, max_input=65000, max_output=%1, price={input=%2, output=%3}}]")
                .arg(kLongestAnswer)
                .arg(kInputPrice)
                .arg(kOutputPrice);
        const QString file = fileWith("capped.toml", QString(at(provider.server, models.toUtf8()) +
                                                             "policy.breaker.enabled=false\nload.max_spend=%1")
                                                         .arg(kCap)
                                                         .toUtf8());
        const QString data = scratch(QString("day%1").arg(seed));
        std::array<std::optional<GatewayProcess>, 2> gateways;
        std::vector<std::unique_ptr<QTcpSocket>> callers;
        for (int step = 0; step < 150; ++step) {
            auto& gateway = gateways[random.bounded(2)];
            if (!gateway)
                gateway.emplace(file, data);
            const int action = random.bounded(30);
            if (action == 0)
                gateway->stop();
            if (action <= 1) {
                gateway.reset();
            } else if (action <= 6 && !callers.empty()) {
                callers.erase(callers.begin() + random.bounded(static_cast<int>(callers.size())));
            } else {
                provider.asks << randomAsk(random, static_cast<int>(provider.asks.size()));
                callers.push_back(gateway->call(provider.asks.last().body));
            }
            QTest::qWait(4); // the arrival interval: actions must overlap requests in flight
        }
        QVERIFY(waitUntilStable([&] { return provider.server.received.size(); }));
        QVERIFY2(provider.billed <= kCap, qPrintable(QString::number(provider.billed)));
        // The cap was what held it back, and it did not lock everyone out.
        QVERIFY2(provider.billed > kCap / 4, qPrintable(QString::number(provider.billed)));
        QVERIFY(provider.server.received.size() < provider.asks.size() / 2);
    }

    void shortStreamsOfAReasoningModelCostWhatTheyCost()
    {
        const ScriptedServer provider([](QTcpSocket& socket, const Received& request) {
            socket.write(request.body.contains("include_usage") ? goodStream()
                                                                : httpAnswer(500, "Usage was not asked for."));
        });
        Served gateway(at(provider, "[{name='gpt-5', label='a'}]") + "name='short'\nload.max_spend=2");
        for (int call = 0; call < 5; ++call)
            QVERIFY_HAS(gateway.ask(QByteArray(kAsk).replace("max_tokens", "no_limit")), "HTTP/1.1 200");
    }

    void aProxyThatFailsAtOnceUsesUpNothing()
    {
        QByteArray answer;
        const ScriptedServer provider([&](QTcpSocket& socket, const Received&) { socket.write(answer); });
        Served gateway(at(provider, "[{name='gpt-5', label='a'}]") +
                       "name='proxy'\nload.max_spend=2\npolicy.breaker.enabled=false");
        const QByteArray ask = QByteArray(kAsk).replace("max_tokens", "no_limit");
        for (const QByteArray& failure : {httpAnswer(504, "No upstream."), httpAnswer(200, "<p>Back soon.</p>")}) {
            answer = failure;
            QVERIFY_HAS(gateway.ask(ask), "x-breakwater-attempts: 4");
        }
        answer = goodStream();
        QVERIFY_HAS(gateway.ask(ask), "HTTP/1.1 200");
    }

    void aProxyThatTimesOutKeepsTheWorstCase()
    {
        const ScriptedServer provider([](QTcpSocket& socket, const Received&) {
            QTimer::singleShot(5500ms, &socket, [&socket] { socket.write(httpAnswer(504, "Timed out.")); });
        });
        const Ran ran = live(at(provider) + "load={users=1, requests=2, max_spend=0.005}\npolicy.preset='none'\n"
                                            "prompt.output_tokens=4000");
        QCOMPARE(ran.snapshot->info.stopReason, StopReason::SpendCap);
        QCOMPARE(ran.records.attempts.size(), 1U);
    }

    void aCallerThatHangsUpKeepsTheWorstCase()
    {
        const ScriptedServer provider([&](QTcpSocket& socket, const Received&) {
            if (provider.received.size() > 1)
                socket.write(goodStream());
        });
        Served gateway(at(provider) + "name='hung up'\nload.max_spend=0.15");
        // One worst case fits under the cap, and two do not.
        const QByteArray ask = QByteArray(kAsk).replace("50", "100000");
        auto caller = gateway.call(ask);
        QTRY_COMPARE(provider.received.size(), 1);
        caller.reset();
        QTRY_COMPARE(gateway.last->totals.outcomes[Outcome::Cut], 1);
        QVERIFY_HAS(gateway.ask(ask), "insufficient_quota");
        QCOMPARE(provider.received.size(), 1);
    }

    void aBrokenConnectionKeepsTheWorstCase()
    {
        const ScriptedServer provider(answering(streamHead() + chunk(textEvent("Hi")), true));
        const Ran ran = live(at(provider) + "load={users=1, requests=2, max_spend=0.005}\npolicy.preset='none'\n"
                                            "prompt.output_tokens=4000");
        QCOMPARE(ran.snapshot->info.stopReason, StopReason::SpendCap);
        QCOMPARE(ran.records.attempts.size(), 1U);
    }

    void anImageTeachesNothingAboutText()
    {
        const ScriptedServer provider([](QTcpSocket& socket, const Received& request) {
            socket.write(answerWith(
                request.body.contains("image_url") ? R"("prompt_tokens":90,"completion_tokens":1)" : ""));
        });
        Served gateway(at(provider));
        gateway.ask(R"({"model":"a","messages":[{"content":[{"type":"image_url","image_url":{"url":"x"}}]}]})");
        gateway.ask(R"({"model":"a","messages":[{"content":)" + ('"' + QByteArray("the ").repeated(1000) + '"') +
                    "}]}");
        QTRY_COMPARE(gateway.last->totals.bill.tokens.input, 90 + 1000);
    }

    void aLockedFileOfSpendingIsWaitedForAndThenNothingIsSent()
    {
        const ScriptedServer provider(answering(goodStream()));
        const QString data = scratch("locked");
        GatewayProcess gateway(fileWith("locked.toml", (at(provider) + "load.max_spend=1").toUtf8()), data);
        Database spending(data + "/spending.sqlite", Database::Mode::Existing);
        spending.execute("BEGIN IMMEDIATE");
        QVERIFY_HAS(Served::answerOn(gateway.call(kAsk)), "spending_not_recorded");
        QCOMPARE(provider.received.size(), 0);
        QTRY_VERIFY(gateway.said().contains("could not be recorded"));
        spending.execute("COMMIT");
        QTRY_VERIFY(Served::answerOn(gateway.call(kAsk)).contains("HTTP/1.1 200"));
        QCOMPARE(gateway.stop(), 1);
    }

    void aReportedCostCountsAndPricesAnUnknownModel()
    {
        const ScriptedServer provider(
            answering(answerWith(R"("prompt_tokens":10,"completion_tokens":1,"cost":2)")));
        for (const char* models : {"[{name='a'}]", "[{name='a', price={input=1, output=1}}]"}) {
            const Ran ran = live(at(provider, models) + "load={users=1, requests=8}");
            QCOMPARE(ran.snapshot->info.stopReason, StopReason::SpendCap);
            QCOMPARE(ran.records.attempts.size(), 2U);
        }
        QCOMPARE(live(at(provider, "[{name='a'}]") + "load.requests=1").snapshot->totals.bill.all().total(), 2);
    }

    void aLoadTestReservesForDenseText()
    {
        const ScriptedServer provider([](QTcpSocket& socket, const Received&) {
            QTimer::singleShot(200ms, &socket, [&socket] {
                socket.write(answerWith(R"("prompt_tokens":4000,"completion_tokens":1)"));
            });
        });
        const Ran ran = live(at(provider) + "load={users=20, requests=20, max_spend=0.03}\nprompt.text='" +
                             QString("731,").repeated(1000) + "'");
        QCOMPARE(ran.records.attempts.size(), 7U);
    }

    void serviceTiersAndAudioArePricedOrPointedOut()
    {
        const ScriptedServer provider(answering(answerWith(
            R"("prompt_tokens":1000,"completion_tokens":100,"prompt_tokens_details":{"audio_tokens":400},"completion_tokens_details":{"audio_tokens":50})",
            R"("service_tier":"priority",)")));
        const Ran priced =
            live(at(provider, "[{name='a', price={input=1, output=10, audio_input=20, audio_output=40, "
                              "service_tiers=[{name='priority', input=2, output=20}]}}]") +
                 "load.requests=1");
        QVERIFY_NEAR(*priced.records.attempts.at(0).cost, 2 * (600 * 1 + 400 * 20 + 50 * 10 + 50 * 40) / 1e6,
                     1e-12);
        QVERIFY(!findingsOf(priced).contains("no price"));
        const QString said = findingsOf(live(at(provider) + "load.requests=1"));
        QVERIFY_HAS(said, "no price for the service tier \"priority\"");
        QVERIFY_HAS(said, "no price for audio");
    }

    void aPriceStaysInTheCurrencyThatItWasTypedIn()
    {
        ScenarioFile file{TomlDocument("[[model]]\nname = 'm'\nprice = { input = 1, output = 2 }\n")};
        for (const char* typed : {"C", "CN", "CNY"})
            file.changeCurrency(typed);
        QVERIFY_HAS(failureOf([&] { std::ignore = file.read(); }), "how many CNY one USD buys");
        file.assign("usd_rate=7");
        QCOMPARE(file.read().models[0].price->rates.output, 14);
        file.changeCurrency(QJsonValue::Undefined);
        QCOMPARE(file.read().models[0].price->rates.output, 2);
    }
};

BREAKWATER_TEST_MAIN(QCoreApplication, SpendingTest)
#include "tst_spending.moc"
