#include "core/lab/policy_export.h"
#include "core/lab/tune.h"
#include "core/load/load_test.h"
#include "core/report/summary.h"
#include "tests/support/search_budget.h"
#include "tests/support/support.h"

using namespace bw;
using namespace bw::test;

namespace {

// The plain build checks the default budget. The sanitizers make a search over ten times slower.
#ifdef __SANITIZE_ADDRESS__
constexpr SearchBudget kSearchBudget = kReducedSearchBudget;
#else
constexpr SearchBudget kSearchBudget;
#endif

Tuning tuned(const QString& toml, std::optional<Library> library = {})
{
    return Tuning::search({TomlDocument(toml)}, library, {}, kSearchBudget);
}

/// The kinds of trouble in which a choice is clearly worse than the present policy.
QStringList harmsIn(const Tuning& tuning)
{
    QStringList found;
    for (const Tuning::Choice& choice : tuning.choices) {
        for (const Trouble trouble : allOf<Trouble>()) {
            if (harmOf(*choice.trial.inTrouble[trouble], *tuning.present.inTrouble[trouble]) != Harm::None)
                found << textOf(trouble);
        }
    }
    return found;
}

} // namespace

class TuneTest : public QObject {
    Q_OBJECT

private slots:
    void tuningMeetsTheThresholdsOnUnseenSeeds()
    {
        const Tuning tuning = tuned("load.duration='30s'\npolicy.preset='none'\nmock.error_rate=0.2\n"
                                    "thresholds={success_rate='>= 0.99', 'latency_ms.p99'='< 4500'}");
        QVERIFY(!tuning.present.meetsThresholds());
        QVERIFY(tuning.choices.front().trial.meetsThresholds());
        QCOMPARE(harmsIn(tuning), QStringList());
        tuning.exportTo(scratch("tuned"));
        const Plan plan = Plan::simulated(ScenarioFile::open(scratch("tuned/tuned.toml")).read());
        QVERIFY(exitCodeOf(*simulateLoad(plan.reseeded(777))) == ExitCode::Success);
        QVERIFY_HAS(readFile(scratch("tuned/decision.html")), "Half fail, for an hour");
    }

    void tuningNeverWinsByDroppingTraffic()
    {
        const Tuning tuning = tuned(
            "load.duration='20s'\nmock.error_rate=0.2\nthresholds={success_rate='>= 0.5', amplification='< 1.01'}");
        QVERIFY_HAS(tuning.verdict().text, "No policy met");
        for (const Tuning::Choice& choice : tuning.choices)
            QCOMPARE_GE(choice.trial.own.success(), tuning.present.own.success() - 0.001);
        QVERIFY_HAS(tuned("load.duration='5s'").verdict().text, "Keep the present policy");
    }

    void aPolicyThatLosesRequestsGainsRetries()
    {
        for (const auto library : {std::optional<Library>(), std::optional(Library::OpenAiSdk)}) {
            const Tuning tuning =
                tuned("load={rate=5, duration='30s'}\nmock.error_rate=0.2\npolicy.preset='fixed'\n"
                      "model=[{name='gpt-4.1', policy.retry.max_retries=1}]",
                      library);
            QCOMPARE_GT(tuning.choices.front().trial.own.success(), 0.985);
        }
    }

    void tuningSaysWhenItsSampleIsTooSmall()
    {
        const Tuning tuning = tuned("load={rate=0.02, duration='60s'}\nthresholds.success_rate='>= 0.9999'");
        QVERIFY(tuning.present.meetsThresholds());
        QVERIFY_HAS(tuning.caveats().join(' '), "too few to show that success_rate >= 0.9999 holds");
    }

    void theDemoKeepsItsBreakerAndBudget()
    {
        const Tuning tuning = Tuning::search(ScenarioFile::demo(), {}, {}, kSearchBudget);
        QCOMPARE(harmsIn(tuning), QStringList());
        for (const Tuning::Choice& choice : tuning.choices) {
            const ModelPolicy policy = choice.file.read().policy.eachModel;
            QVERIFY(policy.breaker.enabled);
            QCOMPARE_LE(policy.retry.budget.value(), 0.2);
        }
    }

    void aHedgeComesWithABudget()
    {
        const Tuning tuning =
            tuned("load={rate=5, duration='60s'}\nmock.incident=[{fault='slow', slowdown=20, share=0.03}]");
        const Policy policy = tuning.choices.back().file.read().policy;
        QVERIFY(policy.hedgeAfter);
        QCOMPARE(policy.hedgeBudget, 0.15);
    }

    void aTimeoutThatOnlySuitsShortAnswersIsNotOffered()
    {
        const QString healthy = "load={rate=5, duration='60s'}\nprompt={stream=false, output_tokens=%1}\n";
        const Tuning tuning = tuned(
            healthy.arg(100) + "thresholds.'latency_ms.p99'='< 8000'\nmock.incident=[{fault='hang', share=0.05}]");
        for (const Tuning::Choice& choice : tuning.choices) {
            Scenario longer = choice.file.read();
            longer.prompt.output = {300, 300};
            longer.incidents.clear();
            QCOMPARE(simulateLoad(Plan::simulated(longer))->totals.successRate(), 1);
        }
        QCOMPARE_LT(tuning.choices.back().trial.own.p99Ms(), tuning.present.own.p99Ms());
    }

    void theCheapestMayAskAnotherModelFirst()
    {
        const Tuning tuning =
            tuned("load={rate=3, duration='30s'}\n[[model]]\nname='gpt-4.1'\n[[model]]\nname='gpt-4.1-mini'\n");
        QCOMPARE(tuning.choices.front().file.labelOf(0), "gpt-4.1");
        QCOMPARE(tuning.choices.back().goals, std::vector{Goal::Cheapest});
        QCOMPARE(tuning.choices.back().file.labelOf(0), "gpt-4.1-mini");
        QVERIFY_HAS(tuning.sentenceOn(tuning.choices.back()), "may not be as good");
    }

    void tuningForALibraryPromisesWhatItsExportGives()
    {
        const Tuning tuning =
            tuned("load={rate=5, duration='60s'}\nmock.incident=[{fault='hang', share=0.05}]", Library::Tenacity);
        for (const Tuning::Choice& choice : tuning.choices) {
            for (const PolicyChange& change : choice.changes)
                QVERIFY2(canExpress(Library::Tenacity, change.key.mid(1).join('.')),
                         qPrintable(spellKey(change.key)));
            const Totals exported =
                simulateLoad(Plan::simulated(asRunBy(Library::Tenacity, choice.file.read())))->totals;
            QVERIFY_NEAR(toMillis(*exported.latency.percentile(99)) / *choice.trial.own.p99Ms(), 1, 0.2);
        }
    }

    void anExportSaysWhatToExpect()
    {
        const QString text = policyWithForecast(Library::OpenAiSdk, ScenarioFile::demo().read(), 1);
        QVERIFY_HAS(text, "OpenAI SDK with these settings: 8");
        QVERIFY_HAS(text, "whole policy: 100% success");
        QVERIFY_HAS(text, "That is clearly worse");
    }

    void exportsReachAzureAndTryEachFallbackOnce()
    {
        const Scenario azure = scenarioOf(
            "model=[{name='m'}]\nendpoint.url='x.openai.azure.com/openai/deployments/d?api-version=2024-10-21'");
        QVERIFY_HAS(policyFor(Library::OpenAiSdk, azure, 1), "api_version=\"2024-10-21\"");
        QVERIFY_HAS(policyFor(Library::LiteLlm, azure, 1), "model: \"azure/d\"");
        QVERIFY(!policyFor(Library::Tenacity, azure, 1).contains("import httpx"));
        const QString chain =
            policyFor(Library::LiteLlm, scenarioOf("model=[{name='a'}, {name='b'}, {name='c'}]"), 1);
        QCOMPARE(chain.count("\"c\"]"), 1);
        QVERIFY_HAS(chain, "disable_cooldowns: true");
    }

    void anExportedPolicyListsWhatIsLost()
    {
        const Scenario scenario = scenarioOf(
            "model=[{name='a'}, {name='b'}]\npolicy={limit.rpm=1000, hedge.after='2s', retry.max_retries=4}");
        for (const auto& [library, setting] : {std::pair{Library::OpenAiSdk, "max_retries=4"},
                                               {Library::Tenacity, "stop_after_attempt(5)"},
                                               {Library::LiteLlm, "rpm: 333"},
                                               {Library::Resilience4j, "limitRefreshPeriod: 180000us"}}) {
            QVERIFY_HAS(policyFor(library, scenario, 3), setting);
            QVERIFY_HAS(policyFor(library, scenario, 3), "# - hedging");
        }
    }
};

BREAKWATER_TEST_MAIN(QCoreApplication, TuneTest)
#include "tst_tune.moc"
