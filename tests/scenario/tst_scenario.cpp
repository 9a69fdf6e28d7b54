#include "core/protocol/providers.h"
#include "core/scenario/catalogue.h"
#include "core/scenario/keys.h"
#include "core/scenario/reader.h"
#include "core/scenario/writer.h"
#include "tests/support/support.h"

using namespace bw;
using namespace bw::test;

namespace {

const QString kCommented = "# About this file\nname = \"中文 😀\" # trailing\n\n# The first\n[[model]]\nname = "
                           "\"a\"\nprice = { input = 1, output = 2 } # cheap\n\n"
                           "# The second\n[[model]]\nname = \"b\"\n[model.policy.limit]\nrpm = "
                           "5\n\n[policy]\nretry.base = \"2s\" # patient\n\n"
                           "[load]\nstages = [\n  { duration = \"1s\", rate = 1 }, # gentle\n]\n";

} // namespace

class ScenarioTest : public QObject {
    Q_OBJECT

private slots:
    /// Newer Qt holds any value that is not a table equal to an empty one.
    void aPriceOfZeroIsNotAMissingPrice()
    {
        const auto outputRate = [](const QString& price) {
            return ScenarioFile{TomlDocument("model=[{name='gpt-4.1', price=" + price + "}]")}
                .read()
                .models[0]
                .price->rates.output;
        };
        QCOMPARE(outputRate("0"), 0);
        QCOMPARE(outputRate("{}"), 8);
    }
    void defaultsDependOnStreamingAndReasoning()
    {
        const auto attemptOf = [](const char* toml) {
            const Scenario scenario = scenarioOf(toml);
            return attemptTimeout(scenario.models[0].policy.timeout, scenario.trafficOf(scenario.models[0])) / 1s;
        };
        QCOMPARE(attemptOf(""), 600);
        QCOMPARE(attemptOf("prompt.stream = false"), 120);
        QCOMPARE(attemptOf("prompt = {stream=false, max_tokens=4000}"), 460);
        QCOMPARE(attemptOf("prompt = {stream=false, max_tokens=4000}\npolicy.timeout.attempt='9s'"), 9);
        const Scenario mixed = scenarioOf("model = [{name='gpt-4.1'}, {name='o3'}]\npolicy.timeout.idle = '5s'");
        QVERIFY(mixed.models[0].policy.timeout.firstToken == 60s);
        QVERIFY(mixed.models[1].policy.timeout.firstToken == 240s);
        QVERIFY(mixed.models[1].policy.timeout.idle == 5s);
        QCOMPARE(deadlineOf(mixed.policy, mixed.models[0].policy.timeout, mixed.trafficOf(mixed.models[0])) / 1s,
                 300);
        QCOMPARE(deadlineOf(mixed.policy, mixed.models[1].policy.timeout, mixed.trafficOf(mixed.models[1])) / 1s,
                 600);
        QVERIFY(!scenarioOf("load.requests = 5").load.duration);
    }

    void badInputNamesItsCause_data()
    {
        QTest::addColumn<QString>("toml");
        QTest::addColumn<QString>("says");
        const auto row = [](const char* toml, const char* says) { QTest::newRow(says) << toml << says; };
        row("[gateway]\nmax_spend = 1", "Unknown key. Did you mean \"load.max_spend\"?");
        row("\n[load]\nrat = 1", "line 3: load.rat: Unknown key. Did you mean \"rate\"?");
        row("[policy]\nmax_retries = 1", "Did you mean \"retry.max_retries\"?");
        row("load.duration = 30", "with its unit");
        row("a = 1\nb = = 2", "line 2");
        row("load = { rate = 1, users = 2 }", "only one of");
        row("[[model]]\nname='gpt-4.1'\n[mock.models.gpt-4.1]\nttft='1s'", "needs quotes");
        row("model = [{name='a'}, {name='a'}]", "Two models");
        row("[model]\nname = 'a'", "double brackets");
        row("model = [{name='a'}]\nload.max_spend = 1", "needs a price for a");
        row("currency = 'CNY'", "usd_rate");
        row("thresholds = { 'latency.p99' = '< 1' }", "Did you mean \"latency_ms.p99\"?");
        row("model = [{name='a', price={input=1}}]", "both input and output");
        row("endpoint.url = 'https://u:p@host/v1'", "secret in the URL");
        row("endpoint.key_env = 'sk-abcdef'", "not the key itself");
        row("endpoint.key_env = 'gsk_abcdef0123456789abcdef0123456789'", "key_env: Expected the name");
        row("model = [{name='a', url='127.0.0.1:1', key_env='BW_UNSET'}]", "BW_UNSET is not set");
        row("prompt.extra = { n = 4 }", "sets this field itself");
        row("load.rate = nan", "inf or nan");
    }
    void badInputNamesItsCause()
    {
        QFETCH(QString, toml);
        QFETCH(QString, says);
        ScenarioFile file;
        QString message;
        try {
            file = ScenarioFile::open(fileWith("bad.toml", toml.toUtf8()));
            Plan::live(file.read());
        } catch (const BadInput& error) {
            message = file.explain(error);
        }
        QVERIFY_HAS(message, says);
        QVERIFY_HAS(message, "bad.toml");
        QVERIFY(!message.contains("abcdef"));
    }

    void urlsAreUnderstoodAsPasted()
    {
        QCOMPARE(baseUrlOf("relay.example.com").toString(), "https://relay.example.com/v1");
        QCOMPARE(baseUrlOf("localhost:8000").toString(), "http://localhost:8000/v1");
        QCOMPARE(baseUrlOf("https://a.example/api/v3/chat/completions/").toString(), "https://a.example/api/v3");
        QCOMPARE(baseUrlOf("https://a.example/chat/completions").toString(), "https://a.example");
        QCOMPARE(
            baseUrlOf("https://r.openai.azure.com/openai/deployments/d/chat/completions?api-version=1").toString(),
            "https://r.openai.azure.com/openai/deployments/d?api-version=1");
        QVERIFY(scenarioOf("model = [{name='a', url='api.anthropic.com'}]").models[0].endpoint.api ==
                Api::Anthropic);
    }

    void anotherOriginInheritsNoSecret()
    {
        const Scenario scenario =
            scenarioOf("endpoint = {url='https://a.example', headers={X='secret'}}\n"
                       "model = [{name='a', url='https://a.example/other'}, {name='b', url='https://b.example'}]");
        const Plan plan = Plan::live(scenario, {"pasted", {}});
        QCOMPARE(plan.targets[0].key, "pasted");
        QCOMPARE(plan.targets[0].headers.size(), 1);
        QVERIFY(plan.targets[1].key.isEmpty());
        QVERIFY(plan.targets[1].headers.isEmpty());
    }

    void theResolvedScenarioRunsAgainWithoutSecrets()
    {
        QList<Scenario> all{
            scenarioOf(kCommented),
            scenarioOf("currency='CNY'\nusd_rate=7\nendpoint={url='https://a.example', proxy='http://u:hush@p:1', "
                       "headers={X='hush', Y='Bearer ${T}'}}\n"
                       "notify.webhook='https://hook/"
                       "hush'\nalert=[{on='breaker_open'}]\nload.max_spend=false\npolicy.preset='openai-sdk'"
                       "\npolicy.limit.rpm=5\n"
                       "model=[{name='claude-sonnet-4-5', policy.limit.rpm=false}, {name='b', url='mock'}]")};
        for (const QString& name : ScenarioFile::exampleNames())
            all << ScenarioFile::example(name).read();
        for (const Scenario& scenario : std::as_const(all)) {
            const QString text = writeScenario(scenario);
            QCOMPARE(writeScenario(scenarioOf(text)), text);
            QVERIFY(!text.contains("hush"));
        }
        const Scenario again = scenarioOf(writeScenario(all[1]));
        QVERIFY(!again.models[0].policy.limit.rpm);
        QCOMPARE(again.models[1].policy.limit.rpm, 5);
        QCOMPARE(again.models[0].price->tiers.at(0).rates.input, 42);
        QCOMPARE(again.endpoint.headers["Y"], "Bearer ${T}");
    }

    void editsKeepCommentsAndOrder()
    {
        TomlDocument document(QString(kCommented).replace('\n', "\r\n"));
        document.set({"name"}, "new");
        document.set({"model", "0", "price", "input"}, 3);
        document.set({"policy", "retry", "cap"}, "9s");
        QCOMPARE(document.text().remove('\r'), QString(kCommented)
                                                   .replace("中文 😀", "new")
                                                   .replace("input = 1", "input = 3")
                                                   .replace("# patient\n", "# patient\nretry.cap = \"9s\"\n"));
        document.swapWithNext({"model"}, 0);
        QVERIFY(document.text().indexOf("# The second") < document.text().indexOf("# The first"));
        QCOMPARE(valueAt(document.tree(), {"model", "0", "policy", "limit", "rpm"}), 5);
    }

    void anyEditsGiveTheTreeThatWasMeant()
    {
        const std::vector<std::string> paths{"seed",
                                             "name",
                                             "load.rate",
                                             "load.stages.0.rate",
                                             "model.0.price.input",
                                             "model.1.price.output",
                                             "model.1.policy.limit.tpm",
                                             "model.1.policy.retry.cap",
                                             "model.0.policy.limit.rpm",
                                             "model.1.label",
                                             "policy.retry.base",
                                             "policy.breaker.probes",
                                             "policy.deadline",
                                             "mock.models.a.ttft",
                                             "mock.ttft",
                                             "mock.incident.0.at"};
        QVERIFY(rc::check([&] {
            TomlDocument document(kCommented);
            QJsonObject meant = document.tree();
            for (const std::string& path :
                 *rc::gen::container<std::vector<std::string>>(rc::gen::elementOf(paths))) {
                const std::array<QJsonValue, 4> values{QJsonValue::Undefined, 1.5, "\"q\"\n\\ 😀 # [x]", true};
                const QJsonValue& value = values[*rc::gen::inRange(0, 4)];
                document.set(QString::fromStdString(path).split('.'), value);
                setValueAt(meant, QString::fromStdString(path).split('.'), value);
            }
            for (const std::string& path : paths)
                RC_ASSERT(valueAt(document.tree(), QString::fromStdString(path).split('.')) ==
                          valueAt(meant, QString::fromStdString(path).split('.')));
            for (const char* comment : {"# About this file", "# The first", "# The second"})
                RC_ASSERT(document.text().contains(comment));
        }));
    }

    void assignmentsTakeTomlOrText()
    {
        ScenarioFile file = ScenarioFile::demo();
        for (const char* assignment :
             {"load.users=3", "model.1.policy.retry.base=250ms", "thresholds.ttft_ms.p99=< 9",
              "prompt.text=a # b, c", "mock.models.\"gpt-4.1\".rpm=7"})
            file.assign(assignment);
        const Scenario scenario = file.read();
        QCOMPARE(scenario.load.users, 3);
        QVERIFY(!scenario.load.rate);
        QCOMPARE(scenario.models[1].policy.retry.base, 250ms);
        QCOMPARE(scenario.models[0].mock.rpm, 7);
        QCOMPARE(scenario.prompt.text, "a # b, c");
        QCOMPARE(scenario.thresholds.back().path, "ttft_ms.p99");
        QVERIFY_HAS(failureOf([&] { file.assign("model.name=x"); }), "which item");
    }

    void aPresetStandsAloneAndAVariantLiesOver()
    {
        const QJsonObject tree =
            TomlDocument(
                "policy.retry.base='9s'\nvariants.v.retry.max_retries=8\nmodel=[{name='a', policy.limit.rpm=1}]")
                .tree();
        const ModelPolicy preset = readScenario(withPolicyNamed(tree, "exponential")).models[0].policy;
        QCOMPARE(preset.retry.base, 1s);
        QCOMPARE(preset.retry.maxRetries, 5);
        QVERIFY(!preset.limit.rpm);
        QVERIFY(!preset.breaker.enabled);
        const ModelPolicy variant = readScenario(withPolicyNamed(tree, "v")).models[0].policy;
        QCOMPARE(variant.retry.base, 9s);
        QCOMPARE(variant.retry.maxRetries, 8);
        QVERIFY(variant.limit.rpm);
    }

    void pricesFollowCacheAndContextLength()
    {
        const Price sonnet = *Catalogue::builtIn().find("claude-sonnet-4-5", "anthropic")->price;
        QVERIFY_NEAR(sonnet.costOf({1000, 600, 300, 100, 10, 0}),
                     (100 * 3 + 600 * 0.3 + 200 * 3.75 + 100 * 6 + 10 * 15) / 1e6, 1e-15);
        QVERIFY_NEAR(sonnet.costOf({.input = 200'000}), 0.6, 1e-12);
        QVERIFY_NEAR(sonnet.costOf({.input = 200'001}), 1.200006, 1e-12);
        QVERIFY(!sonnet.source.contains("assumed"));
        QVERIFY_HAS(Catalogue::builtIn().find("gpt-4o", "holysheep")->price->source, "assumed");
        QVERIFY(!Catalogue::builtIn().find("gpt-4.1-2099", "openai"));
    }

    void liteLlmPricesAreImported()
    {
        NEED_SHARED(path, "data/litellm_prices_sample.json");
        const Catalogue imported = Catalogue::fromLiteLlm(path);
        QVERIFY(!imported.find("sample_spec", {}));
        QVERIFY(!imported.find("whisper-1", {}));
        QVERIFY(imported.find("deepseek-r1", "deepseek")->price->rates.cachedInput == 0.14);
        QVERIFY(!imported.find("dashscope/qwen-flash", {})->price->tiers.empty());
        for (const char* name :
             {"gpt-4.1", "gpt-4o", "claude-sonnet-4-5", "gemini-2.5-flash", "deepseek-chat", "gpt-5.4"}) {
            const Tokens tokens{300'000, 1000, 0, 0, 500, 100};
            QVERIFY_NEAR(imported.find(name, "gemini")->price->costOf(tokens),
                         Catalogue::builtIn().find(name, {})->price->costOf(tokens), 1e-12);
        }
    }

    void theKeyReferenceIsCurrent()
    {
        QCOMPARE(QString::fromUtf8(readFile(BREAKWATER_SOURCE "/docs/keys.md")), keyReference());
    }
};

BREAKWATER_TEST_MAIN(QCoreApplication, ScenarioTest)
#include "tst_scenario.moc"
