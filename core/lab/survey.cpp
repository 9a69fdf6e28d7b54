#include "core/lab/survey.h"

#include "core/load/forecast.h"
#include "core/load/load_test.h"
#include "core/run/run_to_end.h"

namespace bw {

namespace {

/// A server may count several times as many tokens as we do.
constexpr double kCapOverForecast = 4;

Scenario testOf(ScenarioFile file, int model, double rate)
{
    const Scenario all = file.read();
    // A reasoning model needs room to think before it says anything.
    const int times = all.models[model].reasoning ? 8 : 1;
    file.document.set({"name"}, all.name + " · " + all.models[model].label);
    file.document.set({"policy", "preset"}, "none");
    file.chooseLoad("rate", rate);
    file.document.set({"load", "requests"}, Survey::kRequests);
    // Sizes that vary show how the time depends on them.
    file.document.set({"prompt", "input_tokens"}, "50..600");
    file.document.set({"prompt", "resize"}, false);
    file.document.set({"prompt", "output_tokens"}, QString("%1..%2").arg(32 * times).arg(160 * times));
    Scenario test = file.read();
    test.keepOnly(model);
    test.incidents.clear();
    if (!test.endpoint.isMock()) {
        test.providers[all.name] = {test.endpoint, all.currency};
        test.models.front().provider = all.name;
    }
    return test;
}

} // namespace

Survey::Survey(ProviderFile provider, const std::vector<int>& models, double rate)
    : m_provider(std::move(provider)), m_rate(rate)
{
    m_tests.reserve(models.size());
    for (const int model : models)
        m_tests.push_back(testOf(m_provider, model, rate));
    const std::optional<double> cost = mostCost();
    for (Scenario& test : m_tests) {
        test.load.maxSpendIsSet = cost > 0;
        if (cost > 0)
            test.load.maxSpend = *cost * kCapOverForecast;
    }
}

std::optional<double> Survey::mostCost() const
{
    CostSum sum;
    for (const Scenario& test : m_tests)
        sum.add(Forecast::of(Plan::draft(test)).mostCost);
    return sum.total();
}

std::optional<double> Survey::cap() const
{
    return m_tests.empty() ? std::nullopt : Plan::draft(m_tests.front()).spendCap();
}

Survey::Result Survey::run(const PastedKeys& keys, const ProgressFn& progress) const
{
    Result result{m_provider, {}};
    const auto cap = std::make_shared<RunCap>(this->cap());
    double done = 0;
    for (const Scenario& test : m_tests) {
        const ProgressFn goesOn = [&](double share) {
            return !progress || progress((done + share) / static_cast<double>(m_tests.size()));
        };
        const Storage storage = Storage::inHistory();
        const Plan plan = Plan::live(test, {{}, {{0, keys.endpoint}}});
        const SnapshotPtr run = runToEnd({{plan, {RunKind::Load, loadSpendingFrom(cap), storage}}}, goesOn).front();
        if (!goesOn(1))
            throw Cancelled();
        ++done;
        const QString& label = test.models.front().label;
        const auto say = [&](const Finding& finding) {
            result.findings.push_back({finding.severity, finding.text.startsWith(label)
                                                             ? finding.text
                                                             : Tr::tr("%1: %2").arg(label, finding.text)});
        };
        if (run->totals.outcomes[Outcome::Ok] > 0)
            say(headline(*run));
        try {
            // So short a test cannot tell an incident from the provider's usual state.
            const Calibration calibration = Calibration::ofRuns({storage.file}, Spells::TakenForChance);
            result.provider = {calibration.attachedTo(result.provider)};
            ++result.fits;
            say(calibration.findings.front());
        } catch (const Failure& failure) {
            const std::vector<Finding> why = findings(*run);
            say(why.empty() ? Finding{Severity::Bad, failure.message()} : why.front());
        }
    }
    return result;
}

} // namespace bw
