#include "core/lab/trouble.h"

#include "core/base/failure.h"

namespace bw {

namespace {

constexpr int kMaxScaledTokens = 2'000'000;
constexpr double kMinRate = 0.05;
constexpr Duration kStart = 10s;
/// Seeds that a search on the scenario's own seed and its neighbours never meets.
constexpr std::int64_t kFreshSeeds = 2000;

TokenSize longer(TokenSize size, double times)
{
    const auto scale = [&](double tokens) { return std::min<double>(tokens * times, kMaxScaledTokens); };
    return {static_cast<int>(scale(size.min)), static_cast<int>(scale(size.max)),
            size.mean ? std::optional(scale(*size.mean)) : std::nullopt, scale(size.deviation)};
}

TokenSize sizeAround(double mean)
{
    const double tokens = std::clamp<double>(mean, 1, kMaxScaledTokens / 4.0);
    return {1, static_cast<int>(4 * tokens), tokens, tokens / 2};
}

void lengthenPrompts(Scenario& scenario)
{
    constexpr double kLongPrompt = 8000;
    constexpr Duration kUsualPer1k = 100ms;
    TokenSize& input = scenario.prompt.input;
    const double usual = input.mean.value_or((input.min + input.max) / 2.0);
    input = longer(input, usual < kLongPrompt ? 10 : 3);
    for (Model& model : scenario.models) {
        // A provider that was only seen with one size of prompt still takes longer over a longer one.
        if (model.mock.ttftPer1k + model.mock.prefillPer1k == 0s)
            model.mock.ttftPer1k = kUsualPer1k;
    }
}

void lengthenAnswers(Scenario& scenario)
{
    constexpr int kTimes = 4;
    Prompt& prompt = scenario.prompt;
    prompt.output = longer(prompt.output, kTimes);
    if (prompt.maxTokens)
        prompt.maxTokens = std::min(*prompt.maxTokens * kTimes, kMaxScaledTokens);
    for (Model& model : scenario.models) {
        if (model.mock.answerTokens)
            model.mock.answerTokens = longer(*model.mock.answerTokens, kTimes);
    }
}

/// The load already has its usual length.
void strike(Scenario& scenario, Trouble trouble, TroubleSuite::Depth depth, const SearchBudget& budget)
{
    Model& first = scenario.models.front();
    MockModel& mock = first.mock;
    Load& load = scenario.load;
    const auto incident = [&](Duration length, Fault fault, double share) {
        scenario.incidents.push_back({kStart, length, first.label, fault, share});
    };
    switch (trouble) {
    case Trouble::LongerPrompts:
        lengthenPrompts(scenario);
        break;
    case Trouble::LongerAnswers:
        lengthenAnswers(scenario);
        break;
    case Trouble::MoreLoad:
        *load.rate *= 2;
        break;
    case Trouble::SlowerProvider:
        mock.ttft *= 3;
        mock.tokenGap *= 2;
        break;
    case Trouble::Blip:
        incident(2s, {}, 1);
        break;
    case Trouble::Bursts:
        // Of many lengths, so that no timing of retries or probes happens to suit them all.
        load.duration = 0s;
        for (const int tenths : {10, 42, 22, 6, 34, 50, 14, 30, 46, 18, 38, 26}) {
            scenario.incidents.push_back({*load.duration + kStart, tenths * 100ms, first.label});
            *load.duration += 2 * kStart;
        }
        break;
    case Trouble::SlowErrors:
        scenario.incidents.push_back(
            {.model = first.label, .fault = {FaultKind::Status, 504}, .share = 0.1, .delay = 8s});
        break;
    case Trouble::Hang:
        incident(20s, {FaultKind::Hang}, 1);
        break;
    case Trouble::QuotaSqueeze:
        mock.rpm = std::max(std::min(*load.rate * 60 * 0.7, mock.rpm.value_or(HUGE_VAL)), 1.0);
        mock.quota = LimitAlgorithm::TokenBucket;
        mock.bucket = 10s;
        break;
    case Trouble::Outage:
        incident(kForever, {}, 1);
        break;
    case Trouble::PartialOutage:
        load.duration =
            depth == TroubleSuite::Depth::Full ? kStart + budget.partialOutageDuration : 2 * *load.duration;
        incident(kForever, {}, 0.5);
        break;
    }
}

} // namespace

QString titleOf(Trouble trouble)
{
    static constexpr PerEnum<Trouble, const char*> kTitles{
        {Tr::later("Healthy, with longer prompts"), Tr::later("Healthy, with answers four times as long"),
         Tr::later("Healthy, at twice the load"), Tr::later("Healthy, but two to three times as slow"),
         Tr::later("Down for 2 s"), Tr::later("Bursts of errors"), Tr::later("One in ten is a 504 after 8 s"),
         Tr::later("No answer for 20 s"), Tr::later("A quota of 70% of the load"), Tr::later("Down for good"),
         Tr::later("Half fail, for an hour")}};
    return Tr::tr(kTitles[trouble]);
}

TroubleSuite::TroubleSuite(const Snapshot& ownRun, const SearchBudget& budget)
    : m_budget(budget), m_rate(std::max(ownRun.requestRate().value_or(1), kMinRate)),
      m_input(ownRun.scenario->prompt.input), m_output(ownRun.scenario->prompt.output)
{
    const Scenario& scenario = *ownRun.scenario;
    const Totals& totals = ownRun.totals;
    const std::int64_t answers = totals.attemptErrors[ErrorClass::None];
    const bool hasTrace = !scenario.load.trace.path.isEmpty();
    if (answers > 0 && (hasTrace || scenario.hasSessions() || !scenario.prompt.isGenerated()))
        m_input = sizeAround(*ratio(totals.answerInputTokens, answers) / scenario.models.front().mock.tokenRatio -
                             scenario.prompt.sharedPrefix);
    if (answers > 0 && hasTrace)
        m_output = sizeAround(*ratio(totals.answerTokens, answers));
}

void TroubleSuite::makeHealthy(Scenario& scenario) const
{
    scenario.load = {};
    scenario.load.rate = m_rate;
    scenario.load.duration = 1min;
    scenario.prompt.input = m_input;
    scenario.prompt.output = m_output;
    scenario.prompt.text.clear();
    scenario.prompt.file.clear();
    scenario.sessions = {};
    scenario.incidents.clear();
    scenario.thresholds.clear();
    scenario.monitoring = {};
    scenario.policy.dedup.enabled = false; // generated prompts are all alike
    for (Model& model : scenario.models) {
        model.mock.errorRate = 0;
        model.mock.burstLength.reset();
    }
}

Score TroubleSuite::run(Scenario scenario, Trouble trouble, Depth depth, const ProgressFn& progress) const
{
    constexpr int kMostSeeds = 32;
    const bool isFull = depth == Depth::Full;
    const std::int64_t enoughRequests = isFull ? m_budget.confirmationRequestCount : m_budget.searchRequestCount;
    makeHealthy(scenario);
    strike(scenario, trouble, depth, m_budget);
    Plan plan = Plan::simulated(scenario);
    plan.shard.count = static_cast<int>(std::ceil(m_rate / m_budget.maxShardRate));
    Score score;
    for (int seed = 0; seed < kMostSeeds && score.requests < enoughRequests; ++seed)
        score.add(plan.reseeded(seed + (isFull ? kFreshSeeds : 0)), progress);
    score.firstRun.reset();
    if (!scenario.incidents.empty() || trouble == Trouble::QuotaSqueeze)
        score.failingModel = scenario.models.front().label;
    return score;
}

} // namespace bw
