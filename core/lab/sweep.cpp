#include "core/lab/sweep.h"

#include "core/input/token_fit.h"
#include "core/lab/queue_trend.h"
#include "core/lab/statistics.h"
#include "core/load/load_test.h"
#include "core/metrics/sample_size.h"
#include "core/run/run_to_end.h"

#include <QRegularExpression>

namespace bw {

namespace {

using Steps = std::vector<Sweep::Step>;

constexpr int kSweepRefinementCount = 2;
constexpr double kDefaultSlowdown = 3;
constexpr double kDefaultFailureShare = 0.01;
constexpr double kMaxSweepRate = 1e6;
/// By default the search goes this many times above the first rate, and it never goes further below.
constexpr double kReach = 100;
constexpr double kFewestRequestsInAStep = 10;

bool hasRuleOn(const Scenario& scenario, const char* paths)
{
    const QRegularExpression pattern(paths);
    return std::ranges::any_of(scenario.thresholds,
                               [&](const Threshold& rule) { return rule.path.contains(pattern); });
}

std::int64_t failuresIn(const Totals& totals)
{
    return totals.outcomes.judged() - totals.outcomes[Outcome::Ok];
}

/// The share of requests that fail whatever the load, going by the two lowest steps.
double backgroundFailures(const Steps& steps)
{
    constexpr double kMostBackground = 0.2;
    if (steps.size() < 2)
        return 0;
    const Totals& lowest = steps[0].snapshot->totals;
    const Totals& next = steps[1].snapshot->totals;
    const double share =
        ratio(failuresIn(lowest) + failuresIn(next), lowest.outcomes.judged() + next.outcomes.judged()).value_or(0);
    const bool growsWithLoad =
        chanceOfMisses(failuresIn(next), next.outcomes.judged(), share) < 0.05 || failuresIn(lowest) == 0;
    return growsWithLoad || share > kMostBackground || next.attemptErrors[ErrorClass::RateLimit] > 0 ? 0 : share;
}

/// An overloaded server either refuses or queues, and a sweep that is blind to one would find no end.
std::vector<Threshold> rulesFor(const Scenario& scenario, const Steps& steps)
{
    std::vector<Threshold> rules = scenario.thresholds;
    if (!hasRuleOn(scenario, R"(^(success_rate|goodput)$|^requests\.(failed|rejected)$)"))
        rules.push_back({"success_rate", Comparison::AtLeast,
                         tidy(1 - std::max(kDefaultFailureShare, 2 * backgroundFailures(steps)))});
    const auto usual = steps.empty() ? std::nullopt : steps.front().snapshot->totals.latency.percentile(95);
    if (usual && !hasRuleOn(scenario, R"(^goodput$|^(latency|ttft|first_answer)_ms\.|^models\..*_ms$)"))
        rules.push_back({"latency_ms.p95", Comparison::Below, std::ceil(kDefaultSlowdown * toMillis(*usual))});
    return rules;
}

bool mayBeChance(const Threshold& rule, const Totals& totals)
{
    constexpr double kChance = 0.01;
    return rule.path == "success_rate" && totals.outcomes[Outcome::Ok] > 0 &&
           totals.requestErrors[ErrorClass::RateLimit] == 0 &&
           chanceOfMisses(failuresIn(totals), totals.outcomes.judged(), 1 - rule.limit) > kChance;
}

/// The most that the server managed while it had more to do.
std::optional<double> overloadedRate(const Steps& steps)
{
    constexpr double kFewFailures = 0.9;
    std::optional<double> most;
    for (const Sweep::Step& step : steps) {
        if (step.hadGrowingQueue && step.snapshot->totals.successRate() > kFewFailures)
            most = std::max(most.value_or(0), step.answerRate);
    }
    return most;
}

/// A later step can change what is known of an earlier one.
void evaluateSweep(Sweep& sweep, Scenario scenario)
{
    std::ranges::sort(sweep.steps, {}, &Sweep::Step::load);
    sweep.thresholds = scenario.thresholds = rulesFor(scenario, sweep.steps);
    const auto withRules = std::make_shared<const Scenario>(std::move(scenario));
    const auto most = overloadedRate(sweep.steps);
    for (Sweep::Step& step : sweep.steps) {
        Snapshot run = *step.snapshot;
        run.scenario = withRules;
        step.broken.clear();
        for (const ThresholdResult& result : checkThresholds(run)) {
            if (!result.held && !mayBeChance(result.threshold, run.totals))
                step.broken.push_back(result.threshold);
        }
        step.isOverCapacity = most && step.load > *most;
    }
}

class Search {
public:
    Search(double from, double to, double factor, Duration stepLength)
        : m_to(to), m_factor(factor),
          m_lowest(std::max(from / kReach, kFewestRequestsInAStep / toSeconds(stepLength)))
    {
    }

    std::optional<double> nextRate(const Sweep& sweep)
    {
        const auto held = sweep.highestHeld();
        const auto broken = std::ranges::find_if_not(sweep.steps, &Sweep::Step::held);
        if (broken == sweep.steps.end())
            return *held < m_to ? std::optional(std::min(tidy(*held * m_factor), m_to)) : std::nullopt;
        const double tooHigh = std::min(broken->load, overloadedRate(sweep.steps).value_or(HUGE_VAL));
        if (held && m_refinements++ >= kSweepRefinementCount)
            return std::nullopt;
        const double rate =
            tidy(held ? (*held + tooHigh) / 2 : std::max(tooHigh / std::max(m_factor, 2.0), m_lowest));
        // Where nothing at all is answered, the rate is not the cause.
        const bool isWorthTrying = rate > held.value_or(0) && rate < broken->load &&
                                   (held || broken->snapshot->totals.outcomes[Outcome::Ok] > 0);
        return isWorthTrying ? std::optional(rate) : std::nullopt;
    }

private:
    double m_to;
    double m_factor;
    double m_lowest;
    int m_refinements = 0;
};

/// What it used of a quota would count against the next step.
bool metAQuota(const Snapshot& step)
{
    return !step.scenario->usesOnlyMock() && step.totals.attemptErrors[ErrorClass::RateLimit] > 0;
}

void prepare(Scenario& scenario)
{
    Load& load = scenario.load;
    if (!load.trace.path.isEmpty())
        throw BadInput({"load", "trace"}, Tr::tr("A sweep sets the rate itself, so it cannot replay a trace."));
    load.stages.clear();
    load.requests.reset();
    load.duration = load.duration.value_or(load.warmup + 60s);
    std::erase_if(scenario.thresholds, std::mem_fn(&Threshold::isRelative));
    std::erase_if(scenario.incidents,
                  [](const Incident& each) { return each.isMeasured != true || each.duration < kForever; });
}

SnapshotPtr runStep(const Plan& plan, const DriverFactory& driver, const ProgressFn& progress)
{
    if (plan.isSimulated())
        return simulate(plan, driver, {.progress = progress});
    return runToEnd({{plan, {.driver = driver, .storage = Storage::inHistory()}}}, progress).front();
}

Scenario atLoad(Scenario scenario, double load, bool isUsers)
{
    scenario.load.users = isUsers ? std::optional(static_cast<int>(load)) : std::nullopt;
    scenario.load.rate = isUsers ? std::nullopt : std::optional(load);
    const QString suffix = isUsers ? Tr::tr("%1 users") : QStringLiteral("%1/s");
    scenario.name += " · " + suffix.arg(load);
    return scenario;
}

} // namespace

std::vector<int> parseUsers(const QString& text)
{
    constexpr std::size_t kMostSteps = 100;
    std::vector<int> users;
    for (const QString& each : text.split(QRegularExpression("[,，、\\s]+"), Qt::SkipEmptyParts))
        users.push_back(each.toInt());
    std::ranges::sort(users);
    if (users.empty() || users.front() < 1 || users.back() > kMostUsers || users.size() > kMostSteps ||
        std::ranges::adjacent_find(users) != users.end())
        throw BadInput(Tr::tr("Give up to %1 different numbers of users from 1 to %2, such as 1,2,4,8.")
                           .arg(kMostSteps)
                           .arg(kMostUsers));
    return users;
}

Sweep Sweep::run(Scenario scenario, Range range, const LabSetup& setup)
{
    Sweep sweep;
    sweep.isOfUsers = !range.users.empty();
    const double from = sweep.isOfUsers ? range.users.front() : range.from.value_or(scenario.load.rate.value_or(1));
    const double to = range.to.value_or(std::min(from * kReach, kMaxSweepRate));
    if (!(from > 0 && to >= from && to <= kMaxSweepRate && range.factor >= 1.05))
        throw BadInput(Tr::tr("A sweep needs 0 < from ≤ to ≤ 1,000,000, and a factor of at least 1.05."));
    prepare(scenario);
    const Scenario first = atLoad(scenario, from, sweep.isOfUsers);
    Plan plan = setup.simulated ? Plan::simulated(first) : Plan::live(first, setup.keys);
    const auto cap = std::make_shared<RunCap>(plan.spendCap());
    const auto fit = std::make_shared<TokenFit>();
    const double mostSteps =
        sweep.isOfUsers ? static_cast<double>(range.users.size())
                        : std::ceil(std::log(to / from) / std::log(range.factor)) + 1 + kSweepRefinementCount;

    evaluateSweep(sweep, first);
    Search search(from, to, range.factor, *scenario.load.duration - scenario.load.warmup);
    const auto nextLoad = [&]() -> std::optional<double> {
        if (!sweep.isOfUsers)
            return search.nextRate(sweep);
        return sweep.steps.size() < range.users.size() ? std::optional(range.users[sweep.steps.size()])
                                                       : std::nullopt;
    };
    const auto progressAt = [&](double share) {
        return std::min((static_cast<double>(sweep.steps.size()) + share) / mostSteps, 1.0);
    };
    const ProgressFn progress = [&](double share) { return !setup.progress || setup.progress(progressAt(share)); };
    bool needsRest = false;
    for (std::optional load = from; load; load = nextLoad()) {
        if (needsRest && !setup.takeARest(progressAt(0))) {
            sweep.cutShort = StopReason::Interrupted;
            break;
        }
        plan.scenario = std::make_shared<const Scenario>(atLoad(scenario, *load, sweep.isOfUsers));
        QueueTrend trend(*load * toSeconds(*scenario.load.duration));
        const DriverFactory driver = loadObservedBy(trend, cap, fit);
        const SnapshotPtr ended = runStep(plan, driver, progress);
        // A step that overran the client is a step that broke.
        if (ended->info.stopReason != StopReason::Completed && ended->info.stopReason != StopReason::Overrun) {
            sweep.cutShort = ended->info.stopReason;
            break;
        }
        // Users cannot build a queue without end, and later turns take longer with no queue at all.
        sweep.steps.push_back(
            {*load, ended, !plan.scenario->isClosedLoop() && trend.isGrowing(), trend.answerRate()});
        needsRest = !setup.simulated && metAQuota(*ended);
        evaluateSweep(sweep, first);
    }
    return sweep;
}

std::optional<double> Sweep::highestHeld() const
{
    const auto broken = std::ranges::find_if_not(steps, &Step::held);
    return broken == steps.begin() ? std::nullopt : std::optional(std::prev(broken)->load);
}

std::optional<double> Sweep::capacity() const
{
    const auto held = highestHeld();
    if (!held || !steps.front().snapshot->info.simulated)
        return held;
    const Scenario& scenario = *steps.front().snapshot->scenario;
    const double rate = std::ranges::find(steps, *held, &Step::load)->snapshot->requestRate().value_or(0);
    const auto hasKnownLimit = [&](const Model& model) {
        const LimitPolicy& limit = model.policy.limit;
        // A slowdown that was measured at a light load does not say where the slots or a quota end it.
        const bool slowsWithinRange = model.mock.batches() && rate <= model.mock.measured.rate.value_or(HUGE_VAL);
        return model.mock.hasHardLimit() || slowsWithinRange || limit.rpm || limit.tpm || limit.maxConcurrent;
    };
    return std::ranges::all_of(scenario.reachableModels(), hasKnownLimit) ? held : std::nullopt;
}

} // namespace bw
