#include "core/scenario/notices.h"
#include "core/scenario/provider_file.h"
#include "core/scenario/writer.h"
#include "tests/support/support.h"

using namespace bw;
using namespace bw::test;

namespace {

constexpr auto kTwoRelays =
    "usd_rate=8\nprovider.a={url='https://a.example/v1', key_env='KEY_A'}\nprovider.b={url='https://b.example/v1', "
    "currency='CNY'}\n"
    "model=[{name='gpt-4.1', provider='a'}, {name='gpt-4.1', provider='b', price={input=10, output=40}}]\n";

} // namespace

class ProvidersTest : public QObject {
    Q_OBJECT

private slots:
    void aModelTakesItsProvidersEndpointAndCurrency()
    {
        const Scenario given = scenarioOf(kTwoRelays);
        for (const Scenario& scenario : {given, scenarioOf(writeScenario(given))}) {
            QCOMPARE(scenario.labels(), (QStringList{"a/gpt-4.1", "b/gpt-4.1"}));
            QCOMPARE(scenario.models[0].endpoint.keyEnv, "KEY_A");
            QCOMPARE(scenario.models[1].endpoint.keyEnv, "");
            QCOMPARE(scenario.models[0].price->rates.output, 8);
            QCOMPARE(scenario.models[1].price->rates.output, 5);
            QCOMPARE(scenario.providers["b"].currency, "CNY");
        }
    }

    void theEndpointsKeyNeverGoesToAProvider()
    {
        const Scenario scenario =
            scenarioOf("endpoint.url='a.example'\nprovider.a.url='a.example'\nmodel=[{name='m', provider='a'}]");
        QCOMPARE(resolveTarget(scenario, 0, {"hush", {}}).key, "");
        QVERIFY_HAS(noticesAbout(scenario, Use::Load).join(' '), "Not used: endpoint");
    }

    void faultsAreNamed_data()
    {
        QTest::addColumn<QString>("toml");
        QTest::addColumn<QString>("message");
        QTest::newRow("unknown") << "provider.relay.url='a.example'\nmodel=[{name='m', provider='relai'}]"
                                 << "No provider is called";
        QTest::newRow("no URL") << "provider.relay.api='openai'" << "provider.relay.url: This is required";
        QTest::newRow("both") << "provider.a.url='a.example'\nmodel=[{name='m', provider='a', url='b.example'}]"
                              << "not both";
        QTest::newRow("an implicit mock")
            << "provider.a.url='a.example'\nmodel=[{name='m', provider='a'}, {name='n'}]"
            << "n has no provider or URL";
        QTest::newRow("an inherited mock") << "endpoint.url='mock'\nmodel=[{name='m', url='a.example'}, {name='n'}]"
                                           << "n has no provider or URL";
        QTest::newRow("a key") << "provider.a={url='a.example', key='x'}" << "provider.a.key: Unknown key";
        QTest::newRow("no rate") << QString(kTwoRelays).remove("usd_rate=8") << "Say how many CNY";
        QTest::newRow("two rates") << QString(kTwoRelays)
                                          .replace("key_env='KEY_A'", "currency='EUR'")
                                          .replace("provider='a'", "provider='a', price={input=1, output=1}")
                                   << "both EUR and CNY";
        QTest::newRow("a share in seconds") << "thresholds.success_rate='> 5s'" << ">= 99%";
        QTest::newRow("a time in percent") << "thresholds.'latency_ms.p99'='< 5%'" << "< 5s";
    }
    void faultsAreNamed()
    {
        QFETCH(const QString, toml);
        QFETCH(const QString, message);
        QVERIFY_HAS(failureOf([&] { scenarioOf(toml); }), message);
    }

    void anExplicitMockMayBeMixedWithRealModels()
    {
        for (const char* toml :
             {"model=[{name='m', url='a.example'}, {name='n', url='mock'}]",
              "provider.p.url='mock'\nmodel=[{name='m', url='a.example'}, {name='n', provider='p'}]"}) {
            // History and the window write a scenario out and read it again.
            QVERIFY(scenarioOf(writeScenario(scenarioOf(toml))).models[1].endpoint.isMock());
        }
    }

    void thresholdsTakeUnits()
    {
        const auto limitOf = [](const QString& rule) {
            return scenarioOf("[thresholds]\n" + rule).thresholds.front().limit;
        };
        QCOMPARE(limitOf("'latency_ms.p99'='< 5s'"), 5000);
        QCOMPARE(limitOf("'latency_ms.p99'='< 5'"), 5);
        QCOMPARE(limitOf("recovery_s='<= 1500ms'"), 1.5);
        QVERIFY(limitOf("success_rate='>= 99.9%'") == 0.999);
    }

    void aSavedProviderIsCopiedInAndFollowed()
    {
        ScenarioFile scenario{TomlDocument(QString(kTwoRelays) + "mock.incident=[{model='b/gpt-4.1'}] # mine\n")};
        ProviderFile provider = ProviderFile::takenFrom(scenario, "b");
        QCOMPARE(provider.read().models.front().price->rates.output, 40);
        provider.document.set({"name"}, "c");
        provider.document.set({"model", "0", "price", "output"}, 80);
        provider.document.set({"mock", "models", "gpt-4.1", "ttft"}, "2s");
        provider.refreshIn(scenario, "b");
        const Scenario read = scenario.read();
        QCOMPARE(read.providers.keys(), (QStringList{"a", "c"}));
        QCOMPARE(read.models[1].price->rates.output, 10);
        QCOMPARE(read.models[1].mock.ttft, 2s);
        QCOMPARE(read.incidents.front().model, "c/gpt-4.1");
        QVERIFY_HAS(scenario.document.text(), "# mine");
    }

    void theRateFollowsTheOnlyProviderThatNeedsIt()
    {
        ScenarioFile scenario{TomlDocument(kTwoRelays)};
        ProviderFile provider = ProviderFile::takenFrom(scenario, "b");
        provider.document.set({"currency"}, "EUR");
        provider.document.set({"usd_rate"}, 0.8);
        provider.refreshIn(scenario, "b");
        QCOMPARE(scenario.read().models[1].price->rates.output, 50);
    }

    void anEndpointStaysWhileAModelInheritsFromIt()
    {
        ScenarioFile scenario{TomlDocument(
            "endpoint={url='a.example', proxy='none'}\nmodel=[{name='m'}, {name='n', url='b.example'}]")};
        ProviderFile provider = ProviderFile::takenFrom(scenario, {});
        provider.document.set({"name"}, "a");
        provider.refreshIn(scenario, {});
        QCOMPARE(scenario.read().labels(), (QStringList{"a/m", "n"}));
        QCOMPARE(scenario.read().models[1].endpoint.proxy, "none");
    }

    void aCopyThatNobodyAskedForHoldsNoSecret()
    {
        const ScenarioFile file{TomlDocument(
            "notify.webhook='https://h.example/hush'\nprompt.extra.api_key='hush'\nendpoint={url='https://"
            "u:hush@a.example', key_env='sk-hush'}\n"
            "provider.a={url='a.example/v1?key=hush-hush', headers.X='hush', "
            "proxy='http://u:hush@p:1'}\nmodel=[{name='m', url='sk-hush-0123456789'}]")};
        QVERIFY2(!file.withSecretsMasked().document.text().contains("hush"),
                 qPrintable(file.withSecretsMasked().document.text()));
        QCOMPARE(ScenarioFile{TomlDocument(kTwoRelays)}.withSecretsMasked().document.text(), kTwoRelays);
    }
};

BREAKWATER_TEST_MAIN(QCoreApplication, ProvidersTest)
#include "tst_providers.moc"
