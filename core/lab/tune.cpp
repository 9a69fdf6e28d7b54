#include "core/lab/tune.h"

#include "core/base/parallel.h"
#include "core/base/random.h"

#include <atomic>
#include <map>

namespace bw {

namespace {

using Setting = Knobs::Setting;
using Depth = TroubleSuite::Depth;

constexpr int kRoundsWithoutGain = 3;
/// Candidates that are judged at once. It is fixed, since the best so far cuts the later ones short.
constexpr std::size_t kBatch = 4;
constexpr std::size_t kMostFinalists = 4;
/// The search is stricter than the final check, so that its winners pass that.
constexpr double kSearchLeeway = 0.7;
/// A small loss to the default policy must not outweigh thresholds that the present one misses.
constexpr double kLeewayForThresholds = 2;
constexpr double kSuccessTie = 0.001;
constexpr double kTimeTie = 0.05;
constexpr double kCostTie = 0.02;
constexpr double kHarmTie = 0.005;

/// How much harm there is, in shares of the requests; time and cost count as a point each.
double weightOf(const Score& score, const Score& other, double leeway)
{
    constexpr double kPoint = 0.01;
    const Harm harm = harmOf(score, other, leeway);
    if (harm == Harm::None)
        return 0;
    return kPoint + (harm == Harm::FewerAnswers ? other.success() - score.success() : 0);
}

/// Below 0 if `one` is clearly the lower, above if `other` is.
int compared(std::optional<double> one, std::optional<double> other, double tie)
{
    const double left = one.value_or(HUGE_VAL);
    const double right = other.value_or(HUGE_VAL);
    if (left == right || std::abs(left - right) < tie * std::min(left, right))
        return 0;
    return left < right ? -1 : 1;
}

int comparedFor(Goal goal, const Trial& one, const Trial& other)
{
    if (const int order = compared(one.shortfall, other.shortfall, kTimeTie))
        return order;
    if (goal == Goal::MostReliable) {
        const double gain = one.own.success() - other.own.success();
        return std::abs(gain) <= kSuccessTie ? 0 : compared(other.own.success(), one.own.success(), 0);
    }
    if (goal == Goal::Cheapest)
        return compared(one.own.costPerOk(), other.own.costPerOk(), kCostTie);
    const int ofTail = compared(one.own.p99Ms(), other.own.p99Ms(), 2 * kTimeTie);
    return ofTail != 0 ? ofTail : compared(one.own.meanMs(), other.own.meanMs(), kTimeTie);
}

auto countChanges(const Setting& setting)
{
    return std::ranges::count_if(setting, [](int value) { return value != Knobs::kUntouched; });
}

/// What counts against a policy. The first rules it out; the second outweighs any gain.
struct Harms {
    double toPresent = 0;
    double toRecommended = 0;

    [[nodiscard]] int comparedWith(const Harms& other) const
    {
        for (const auto harm : {&Harms::toPresent, &Harms::toRecommended}) {
            if (std::abs(this->*harm - other.*harm) > kHarmTie)
                return this->*harm < other.*harm ? -1 : 1;
        }
        return 0;
    }
};

/// Runs and remembers trials at one depth.
class Judge {
public:
    Judge(const Knobs& knobs, const TroubleSuite& suite, Plan plan, Depth depth, const ProgressFn& progress)
        : m_knobs(knobs), m_suite(suite), m_plan(std::move(plan)), m_depth(depth), m_progress(progress)
    {
        std::vector<Setting> references{knobs.untouched()};
        if (const auto recommended = knobs.recommended())
            references.push_back(*recommended);
        runOwn(references);
        const auto troubles = allOf<Trouble>();
        inParallel(references.size() * troubles.size(), [&](std::size_t index) {
            inTrouble(m_trials.at(references[index / troubles.size()]), troubles[index % troubles.size()]);
        });
        m_present = &m_trials.at(references.front());
        m_recommended = &m_trials.at(references.back());
    }

    [[nodiscard]] const std::map<Setting, Trial>& trials() const { return m_trials; }
    [[nodiscard]] std::int64_t attemptsSimulated() const { return m_attempts; }
    [[nodiscard]] const SearchBudget& budget() const { return m_suite.budget(); }

    /// The best of these and `best`, for the goal.
    Setting bestOf(std::vector<Setting> settings, Setting best, Goal goal)
    {
        std::ranges::sort(settings);
        settings.erase(std::unique(settings.begin(), settings.end()), settings.end());
        std::erase(settings, best);
        runOwn({best});
        runOwn(settings);
        Harms bestHarms = harmsOf(m_trials.at(best), {HUGE_VAL, HUGE_VAL});
        const auto gains = [&](const Setting& setting) {
            const int order = comparedFor(goal, m_trials.at(setting), m_trials.at(best));
            return order < 0 || (order == 0 && countChanges(setting) < countChanges(best));
        };
        for (std::size_t first = 0; first < settings.size(); first += kBatch) {
            const auto batch = std::span(settings).subspan(first, std::min(kBatch, settings.size() - first));
            std::vector<Harms> harms(batch.size(), {HUGE_VAL, HUGE_VAL});
            // Trouble takes the longest, so it is only for those that could win.
            inParallel(batch.size(), [&](std::size_t index) {
                if (bestHarms.comparedWith({}) > 0 || gains(batch[index]))
                    harms[index] = harmsOf(m_trials.at(batch[index]), bestHarms);
            });
            for (std::size_t index = 0; index < batch.size(); ++index) {
                if (const int order = harms[index].comparedWith(bestHarms);
                    order < 0 || (order == 0 && gains(batch[index]))) {
                    best = batch[index];
                    bestHarms = harms[index];
                }
            }
        }
        return best;
    }

    /// As far as it has been tried.
    [[nodiscard]] bool isRuledOut(const Trial& trial) const { return knownHarmsOf(trial).toPresent > 0; }

private:
    void runOwn(std::vector<Setting> settings)
    {
        std::erase_if(settings, [this](const Setting& setting) { return !m_trials.try_emplace(setting).second; });
        inParallel(settings.size(), [&](std::size_t index) {
            Plan plan = m_plan;
            plan.scenario = std::make_shared<const Scenario>(m_knobs.scenarioFor(settings[index]));
            Trial& trial = m_trials.at(settings[index]) = Trial::of(plan, m_depth, m_suite.budget(), m_progress);
            m_attempts += trial.own.attempts;
            if (m_depth == Depth::Glance)
                trial.own.firstRun.reset();
        });
    }

    void inTrouble(Trial& trial, Trouble trouble)
    {
        if (trial.inTrouble[trouble])
            return;
        trial.inTrouble[trouble] = m_suite.run(trial.scenario, trouble, m_depth, m_progress);
        m_attempts += trial.inTrouble[trouble]->attempts;
    }

    [[nodiscard]] Harms knownHarmsOf(const Trial& trial) const
    {
        const double leeway = m_depth == Depth::Glance ? kSearchLeeway : 1;
        const double toRecommended = m_present->meetsThresholds() ? leeway : kLeewayForThresholds;
        Harms harms{weightOf(trial.own, m_present->own, leeway),
                    weightOf(trial.own, m_recommended->own, toRecommended)};
        const double lost = m_present->own.success() - trial.own.success();
        if (lost > kSuccessTie || (m_present->meetsThresholds() && !trial.meetsThresholds()))
            harms.toPresent += 2 * kHarmTie + std::max(lost, 0.0);
        for (const Trouble trouble : allOf<Trouble>()) {
            if (const auto& score = trial.inTrouble[trouble]) {
                harms.toPresent += weightOf(*score, *m_present->inTrouble[trouble], leeway);
                harms.toRecommended += weightOf(*score, *m_recommended->inTrouble[trouble], toRecommended);
            }
        }
        return harms;
    }

    /// It stops once they are worse than `toBeat`.
    Harms harmsOf(Trial& trial, const Harms& toBeat)
    {
        const auto hasLost = [&] {
            const Harms harms = knownHarmsOf(trial);
            return harms.toPresent > toBeat.toPresent + kHarmTie ||
                   (toBeat.toPresent == 0 && harms.comparedWith(toBeat) > 0);
        };
        // Those that are quick and most often decide come first.
        using enum Trouble;
        for (const Trouble trouble : {Outage, Bursts, Hang, SlowErrors, QuotaSqueeze, Blip, SlowerProvider,
                                      LongerAnswers, LongerPrompts, MoreLoad, PartialOutage}) {
            if (hasLost())
                break;
            inTrouble(trial, trouble);
        }
        return knownHarmsOf(trial);
    }

    const Knobs& m_knobs;
    const TroubleSuite& m_suite;
    Plan m_plan;
    Depth m_depth;
    const ProgressFn& m_progress;
    std::map<Setting, Trial> m_trials;
    const Trial* m_present = nullptr;
    const Trial* m_recommended = nullptr;
    std::atomic<std::int64_t> m_attempts = 0;
};

/// Every turn of one knob, and some turns of several, since settings work together.
std::vector<Setting> neighboursOf(const Setting& setting, const Knobs& knobs, const SearchBudget& budget,
                                  Random& random)
{
    std::vector<Setting> neighbours;
    for (std::size_t knob = 0; knob < setting.size(); ++knob) {
        for (int value = Knobs::kUntouched; value < knobs.all()[knob].values.size(); ++value)
            neighbours.emplace_back(setting)[knob] = value;
    }
    neighbours.resize(std::min(neighbours.size(), budget.maxSingleChangesPerRound));
    for (int mutation = 0; mutation < budget.mutationsPerRound; ++mutation) {
        Setting& mutant = neighbours.emplace_back(setting);
        for (auto turns = 2 + random() % 3; turns > 0; --turns) {
            const std::size_t knob = random() % setting.size();
            mutant[knob] = static_cast<int>(random() % knobs.all()[knob].values.size());
        }
    }
    return neighbours;
}

/// Each setting that was the best for a while, in order.
std::vector<Setting> descend(Judge& judge, const Knobs& knobs, const Setting& start, Goal goal)
{
    const SearchBudget& budget = judge.budget();
    Random random(0, Purpose::Search, static_cast<std::uint64_t>(goal));
    const std::int64_t stopAt = judge.attemptsSimulated() + budget.maxAttemptsPerDescent;
    std::vector<Setting> path{start};
    int idle = 0;
    for (int round = 0;
         round < budget.maxRoundsPerDescent && idle < kRoundsWithoutGain && judge.attemptsSimulated() < stopAt;
         ++round) {
        const Setting best = judge.bestOf(neighboursOf(path.back(), knobs, budget, random), path.back(), goal);
        idle = std::ranges::count(path, best) > 0 ? idle + 1 : 0;
        if (idle == 0)
            path.push_back(best);
    }
    // Without the changes that gain nothing.
    for (std::size_t knob = 0; knob < start.size(); ++knob) {
        Setting simpler = path.back();
        if (std::exchange(simpler[knob], Knobs::kUntouched) != Knobs::kUntouched &&
            judge.bestOf({simpler}, path.back(), goal) == simpler)
            path.push_back(simpler);
    }
    return path;
}

/// Those that gain most in the user's own scenario, whatever they did in trouble.
std::vector<Setting> bestSingleChanges(const Judge& judge, Goal goal)
{
    const auto& trials = judge.trials();
    std::vector<Setting> best;
    while (best.size() < kMostFinalists) {
        auto leader = trials.begin(); // the untouched setting sorts first
        for (auto each = trials.begin(); each != trials.end(); ++each) {
            if (countChanges(each->first) == 1 && std::ranges::count(best, each->first) == 0 &&
                comparedFor(goal, each->second, leader->second) < 0)
                leader = each;
        }
        if (leader == trials.begin())
            break;
        best.push_back(leader->first);
    }
    return best;
}

} // namespace

Tuning Tuning::search(const ScenarioFile& file, std::optional<Library> library, const ProgressFn& progress,
                      const SearchBudget& budget)
{
    std::atomic<double> done = 0;
    const ProgressFn goesOn = [&](double /*withinRun*/) { return !progress || progress(done); };
    const Scenario scenario = file.read();
    const Plan plan = Plan::simulated(scenario);
    Score first;
    first.add(Plan::simulated(library ? asRunBy(*library, scenario) : scenario, plan.workload), goesOn);
    const Knobs knobs(file, *first.firstRun, library);
    const TroubleSuite suite(*first.firstRun, budget);
    Judge searcher(knobs, suite, plan, Depth::Glance, goesOn);
    Judge confirmer(knobs, suite, plan, Depth::Full, goesOn);

    std::vector<Goal> goals{Goal::MostReliable, Goal::Fastest};
    if (std::ranges::all_of(scenario.models, [](const Model& model) { return model.price.has_value(); }))
        goals.push_back(Goal::Cheapest);
    const double step = 1.0 / static_cast<double>(2 * goals.size() + 1);
    std::vector<Setting> safePath = descend(searcher, knobs, knobs.untouched(), Goal::MostReliable);
    const auto recommended = knobs.recommended();
    const bool isRecommended = recommended && knobs.changesOf(*recommended).empty();
    if (recommended && !isRecommended) {
        // The default policy may be several changes away, none of which helps alone. So may a policy with both its
        // protections and the present one's persistence.
        const Setting start = searcher.bestOf({knobs.persistent(*recommended)}, *recommended, Goal::MostReliable);
        const Setting other = descend(searcher, knobs, start, Goal::MostReliable).back();
        if (searcher.bestOf({other}, safePath.back(), Goal::MostReliable) == other)
            safePath.push_back(other);
    }

    Tuning tuning{library, confirmer.trials().at(knobs.untouched()), {}, {}, {}};
    if (recommended && !isRecommended)
        tuning.recommended = confirmer.trials().at(*recommended);
    std::vector<Setting> finalists;
    for (const Goal goal : goals) {
        done = done + step;
        const std::vector<Setting> path =
            goal == Goal::MostReliable ? safePath : descend(searcher, knobs, safePath.back(), goal);
        finalists.insert(finalists.end(),
                         path.end() - static_cast<std::ptrdiff_t>(std::min(kMostFinalists, path.size())),
                         path.end());
        // A glance at trouble is noisy, and can rule out a plain gain by bad luck.
        std::ranges::move(bestSingleChanges(searcher, goal), std::back_inserter(finalists));
    }
    if (safePath.back() != knobs.untouched() &&
        confirmer.bestOf(finalists, knobs.untouched(), Goal::MostReliable) == knobs.untouched()) {
        // All that the search ended with failed the long look, but a smaller change may pass it.
        for (const auto& [setting, trial] : searcher.trials()) {
            if (countChanges(setting) == 1 && !searcher.isRuledOut(trial))
                finalists.push_back(setting);
        }
    }
    std::vector<Setting> chosen;
    for (const Goal goal : goals) {
        done = done + step;
        const Setting best = confirmer.bestOf(finalists, knobs.untouched(), goal);
        const std::size_t index = std::ranges::find(chosen, best) - chosen.begin();
        if (index == chosen.size()) {
            chosen.push_back(best);
            tuning.choices.push_back({{}, knobs.fileFor(best), knobs.changesOf(best), confirmer.trials().at(best)});
        }
        tuning.choices[index].goals.push_back(goal);
    }
    for (const auto& [setting, trial] : searcher.trials())
        tuning.tried.push_back(
            {trial.own.costPerOk(), trial.own.p99Ms(), trial.own.success(), searcher.isRuledOut(trial)});
    return tuning;
}

} // namespace bw
