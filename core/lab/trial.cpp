#include "core/lab/trial.h"

#include "core/metrics/thresholds.h"

namespace bw {

namespace {

constexpr std::int64_t kFirstConfirmingSeed = 1000;
/// A long run has little luck in it.
constexpr std::int64_t kRequestsOfALongRun = 20'000;
/// Enough for a search that has no threshold to keep under every seed.
constexpr std::int64_t kRequestsOfAFairRun = 1000;
/// A search aims this far inside each threshold, so that other seeds do not land outside it.
constexpr double kRoomToSeek = 0.15;
constexpr double kRoomOfAnUnknown = -100;

/// Positive on the side where the threshold holds.
double roomOf(const Threshold& threshold, double value)
{
    const bool isShare = threshold.path == "success_rate" || threshold.path == "goodput";
    const double scale = std::max(std::abs(isShare ? 1 - threshold.limit : threshold.limit), 1e-3);
    return (threshold.holdsFor(value) ? 1 : -1) * std::max(std::abs(value - threshold.limit) / scale, 1e-9);
}

/// It must hold under every seed, and across the whole confidence interval of the mean.
double leastRoomOf(const Threshold& threshold, const Samples& values)
{
    const Estimate estimate = Estimate::of(values);
    if (!estimate.mean)
        return kRoomOfAnUnknown;
    const double margin = estimate.margin.value_or(0);
    const auto [least, most] = std::ranges::minmax(values);
    double room = HUGE_VAL;
    for (const double value : {*least, *most, *estimate.mean - margin, *estimate.mean + margin})
        room = std::min(room, roomOf(threshold, value));
    return room;
}

} // namespace

Trial Trial::of(const Plan& plan, TroubleSuite::Depth depth, const SearchBudget& budget, const ProgressFn& progress)
{
    const bool isFull = depth == TroubleSuite::Depth::Full;
    Trial trial;
    trial.scenario = *plan.scenario;
    std::vector<Threshold> thresholds = trial.scenario.thresholds;
    std::erase_if(thresholds, std::mem_fn(&Threshold::isRelative));
    std::vector<Samples> values(thresholds.size());
    std::int64_t seeds = isFull ? budget.confirmationSeedCount : budget.searchSeedCount;
    for (std::int64_t seed = 0; seed < seeds; ++seed) {
        const SnapshotPtr run = trial.own.add(plan.reseeded(seed + (isFull ? kFirstConfirmingSeed : 0)), progress);
        if (seed == 0 && run->totals.ended > kRequestsOfALongRun)
            seeds /= 4;
        else if (seed == 0 && !isFull && thresholds.empty() && run->totals.ended > kRequestsOfAFairRun)
            seeds /= 3;
        if (run->totals.requests() == 0)
            continue;
        std::size_t index = 0;
        for (const ThresholdResult& result : checkThresholds(*run))
            values[index++].push_back(result.value);
    }
    for (std::size_t index = 0; index < thresholds.size(); ++index) {
        const double room = leastRoomOf(thresholds[index], values[index]);
        trial.shortfall += std::max((isFull ? 0 : kRoomToSeek) - room, 0.0);
        if (room < 0)
            trial.missed.push_back(thresholds[index]);
    }
    return trial;
}

} // namespace bw
