#include "core/lab/compare.h"

#include "core/load/load_test.h"
#include "core/report/simulation_caveats.h"
#include "core/run/run_to_end.h"
#include "core/scenario/reader.h"

#include <atomic>

namespace bw {
namespace {

void refuseRepeats(QStringList names)
{
    if (names.removeDuplicates() > 0 || names.isEmpty())
        throw BadInput(Tr::tr("Name each policy or model once."));
}

void note(Contest::Entry& entry, std::size_t seed, const SnapshotPtr& snapshot)
{
    for (const Measure which : allOf<Measure>())
        entry.samples[which][seed] = figureOf(which).value(*snapshot);
    entry.held[seed] = allHeld(checkThresholds(*snapshot)) ? 1 : 0;
    if (seed == 0)
        entry.snapshot = snapshot;
}

void runSimulated(Contest& contest, const std::vector<Plan>& plans, const LabSetup& setup, std::size_t seeds)
{
    std::atomic_size_t done = 0;
    const std::size_t total = plans.size() * seeds;
    const auto goesOn = [&](double /*withinRun*/) {
        return !setup.progress || setup.progress(static_cast<double>(done) / static_cast<double>(total));
    };
    inParallel(total, [&](std::size_t index) {
        const std::size_t seed = index % seeds;
        Contest::Entry& entry = contest.entries[index / seeds];
        SimulationOptions options{.progress = goesOn};
        if (seed == 0 && !setup.simulatedRunsFolder.isEmpty()) {
            options.storage = Storage::in(setup.simulatedRunsFolder);
            entry.runFile = options.storage.file;
        }
        note(entry, seed, simulateLoad(plans[index / seeds].reseeded(static_cast<std::int64_t>(seed)), options));
        ++done;
        if (!goesOn(0))
            throw Cancelled();
    });
}

void runLive(Contest& contest, const std::vector<Plan>& plans, const LabSetup& setup)
{
    std::optional<double> allowance;
    for (const Plan& plan : plans)
        allowance = std::max(allowance, plan.spendCap());
    const auto cap = std::make_shared<RunCap>(allowance);
    const std::size_t atOnce = contest.of == Contest::Of::Models ? plans.size() : 1;
    for (std::size_t first = 0; first < plans.size() && !cap->reached(); first += atOnce) {
        const bool needsRest = first > 0 && !plans[first].scenario->usesOnlyMock();
        if (needsRest && !setup.takeARest(static_cast<double>(first) / static_cast<double>(plans.size())))
            throw Cancelled();
        const QDateTime start =
            QDateTime::currentDateTimeUtc().addMSecs(atOnce > 1 ? 200 + 50 * std::ssize(plans) : 0);
        std::vector<LiveJob> jobs;
        for (std::size_t index = first; index < first + atOnce; ++index) {
            jobs.push_back({plans[index], {.driver = loadSpendingFrom(cap), .storage = Storage::inHistory()}});
            if (atOnce > 1)
                jobs.back().options.startAt = start;
            contest.entries[index].runFile = jobs.back().options.storage.file;
        }
        const auto ended = runToEnd(jobs, [&](double share) {
            return !setup.progress ||
                   setup.progress((static_cast<double>(first) + share * static_cast<double>(atOnce)) /
                                  static_cast<double>(plans.size()));
        });
        for (std::size_t index = 0; index < atOnce; ++index) {
            Contest::Entry& entry = contest.entries[first + index];
            entry = Contest::Entry::ofOneRun(entry.name, ended[index], entry.runFile);
        }
        if (ended.front()->info.stopReason == StopReason::Interrupted)
            return;
    }
}

const ContestEntry* bestOf(const std::vector<const ContestEntry*>& entries, Measure which)
{
    return std::ranges::min(entries, {}, [&](const ContestEntry* each) {
        const auto mean = each->estimate(which).mean;
        return mean ? signOf(which) * *mean : HUGE_VAL;
    });
}

/// The data need not prove it: a point less is enough to doubt a win on time or cost.
bool mayAnswerFewer(const ContestEntry& one, const ContestEntry& other)
{
    constexpr double kPoint = 0.01;
    const auto successOf = [](const ContestEntry& entry) {
        return entry.estimate(Measure::Success).mean.value_or(0);
    };
    return successOf(one) < successOf(other) - kPoint ||
           one.isClearlyWorseThan(other, Measure::Success, kUsualConfidence);
}

} // namespace

std::vector<Contender> policyContenders(const ScenarioFile& file, const QStringList& policies,
                                        const PastedKeys& keys)
{
    refuseRepeats(policies);
    std::ignore = file.read(); // a fault in the file's own policy is one, even if only presets are compared
    std::vector<Contender> contenders;
    for (const QString& name : policies) {
        contenders.push_back({name, readScenario(withPolicyNamed(file.document.tree(), name), file.path), keys});
        contenders.back().scenario.name += " · " + name;
    }
    return contenders;
}

std::vector<Contender> modelContenders(const Scenario& scenario, const QStringList& labels, const PastedKeys& keys)
{
    refuseRepeats(labels);
    if (scenario.load.users)
        throw BadInput(
            {"load", "users"},
            Tr::tr(
                "Users wait for their answers, so the models would not be asked at the same moments. Use a rate."));
    std::vector<Contender> contenders;
    for (const QString& label : labels) {
        const auto index = static_cast<int>(scenario.labels().indexOf(label));
        if (index < 0)
            throw BadInput(Tr::tr("No model has the label \"%1\".").arg(label) +
                           suggestion(label, scenario.labels()));
        Scenario alone = scenario;
        alone.name = (scenario.name.isEmpty() ? Tr::tr("Models") : scenario.name) + " · " + label;
        alone.keepOnly(index);
        alone.showEveryFailure();
        alone.prompt.resize = false; // so that each is asked the same

        alone.policy.eachModel.breaker.enabled = alone.models.front().policy.breaker.enabled = false;
        std::erase_if(alone.incidents, [&](const Incident& incident) {
            // An outage that was only made up for a rehearsal says nothing about a real provider.
            const bool isMadeUp = incident.isMeasured != true && !alone.usesOnlyMock();
            return isMadeUp || (!incident.model.isEmpty() && incident.model != label);
        });
        std::erase_if(alone.thresholds,
                      [](const Threshold& threshold) { return threshold.path.startsWith("models."); });
        contenders.push_back({label, alone, {keys.endpoint, {{0, keys.models.value(index)}}}});
    }
    return contenders;
}

Contest Contest::run(Of of, const std::vector<Contender>& contenders, const LabSetup& setup, int seeds)
{
    seeds = setup.simulated ? seeds : 1;
    Contest contest{of, {}};
    const auto workload = Workload::load(contenders.front().scenario);
    std::vector<Plan> plans;
    for (const Contender& contender : contenders) {
        plans.push_back(setup.simulated ? Plan::simulated(contender.scenario, workload)
                                        : Plan::live(contender.scenario, contender.keys, workload));
        contest.entries.push_back({contender.name});
        contest.entries.back().samples.values.fill(Samples(seeds));
        contest.entries.back().held.resize(seeds);
    }
    if (setup.simulated)
        runSimulated(contest, plans, setup, seeds);
    else
        runLive(contest, plans, setup);
    return contest;
}

Contest::Leaders Contest::leaders() const
{
    // Four figures get a say, so each is held to a higher standard than one alone would be.
    constexpr double kConfidence = 0.99;
    Leaders leaders;
    for (const Entry& entry : entries) {
        if (entry.snapshot)
            leaders.entries.push_back(&entry);
    }
    for (const Measure which : {Measure::Success, Measure::Mean, Measure::P99, Measure::CostPerOk}) {
        const Entry* best = bestOf(leaders.entries, which);
        std::vector<const Entry*> beaten;
        std::erase_if(leaders.entries, [&](const Entry* each) {
            // One that may well be dropping requests does not win by it.
            const bool isBeaten =
                each->isClearlyWorseThan(*best, which, kConfidence) && !mayAnswerFewer(*best, *each);
            if (isBeaten)
                beaten.push_back(each);
            return isBeaten;
        });
        if (!beaten.empty()) {
            leaders.decidedBy = which;
            leaders.runnerUp = bestOf(beaten, which);
        }
    }
    std::ranges::stable_sort(leaders.entries, std::greater(),
                             [](const Entry* each) { return each->estimate(Measure::Success).mean; });
    return leaders;
}

bool Contest::comparesDefaults() const
{
    return of == Of::Models && std::ranges::any_of(entries, [](const Entry& entry) {
               const Model* model = entry.snapshot && entry.snapshot->info.simulated
                                        ? &entry.snapshot->scenario->models.front()
                                        : nullptr;
               return model && !model->endpoint.isMock() && restsOnDefaults(*model);
           });
}

const Contest::Entry* Contest::winner() const
{
    const auto isWhole = [](const Entry& entry) {
        return entry.snapshot && entry.snapshot->info.stopReason != StopReason::Interrupted &&
               entry.snapshot->info.stopReason != StopReason::SpendCap && entry.snapshot->keptUp();
    };
    const Leaders best = leaders();
    const bool isDecided = best.entries.size() == 1 && best.decidedBy;
    return isDecided && std::ranges::all_of(entries, isWhole) && !comparesDefaults() ? best.entries.front()
                                                                                     : nullptr;
}

Contest::Rank Contest::rank(std::size_t entry, Measure which) const
{
    const Entry& own = entries[entry];
    if (which == Measure::FallbackShare || entries.size() < 2 || !own.estimate(which).margin || comparesDefaults())
        return Rank::Unranked;
    std::vector<const Entry*> rivals;
    std::ranges::transform(entries, std::back_inserter(rivals), [](const Entry& each) { return &each; });
    const Entry* mostReliable = bestOf(rivals, Measure::Success);
    if (which != Measure::Success)
        std::erase_if(rivals, [&](const Entry* each) {
            return !each->estimate(which).mean || mayAnswerFewer(*each, *mostReliable);
        });
    if (rivals.size() < 2 || std::ranges::count(rivals, &own) == 0)
        return Rank::Unranked;
    const Entry* best = bestOf(rivals, which);
    const auto tiesWithBest = [&](const Entry* each) {
        return !each->isClearlyWorseThan(*best, which, kUsualConfidence);
    };
    if (!tiesWithBest(&own))
        return Rank::Worse;
    return std::ranges::count_if(rivals, tiesWithBest) > 1 ? Rank::Tie : Rank::Best;
}

QList<NamedRun> Contest::runs() const
{
    QList<NamedRun> all;
    for (const Entry& entry : entries) {
        if (entry.snapshot)
            all.append({titleOf(entry), entry.snapshot});
    }
    return all;
}

ExitCode Contest::exitCode() const
{
    QList<ExitCode> codes;
    for (const NamedRun& run : runs())
        codes << exitCodeOf(*run.snapshot);
    // Some contenders are there to lose, so one that holds its thresholds is enough.
    for (const ExitCode code :
         {ExitCode::Interrupted, ExitCode::SpendCap, ExitCode::Success, ExitCode::ThresholdFailed}) {
        if (codes.contains(code))
            return code;
    }
    return ExitCode::CouldNot;
}

} // namespace bw
