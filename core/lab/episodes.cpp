#include "core/lab/episodes.h"

#include "core/lab/statistics.h"
#include "core/metrics/sample_size.h"

#include <boost/math/tools/minima.hpp>

namespace bw {

namespace {

constexpr double kLeastShare = 0.002;
constexpr double kTotal = 0.99;
constexpr double kBeyondChance = 1e-5;
constexpr std::array kRaisedShares{0.05, 0.15, 0.3, 0.55, 0.8, kTotal};
constexpr std::size_t kMostLevels = kRaisedShares.size() + 1;
using Level = std::uint8_t;

/// In nats. Chance alone then makes a change in about one of every √rows series.
double changeCostIn(Observations all)
{
    return std::max(5.5, 0.8 * std::log(static_cast<double>(all.size())));
}

/// The likeliest share of failures at each row, as an index into `shares`, if a change of share is rare (Viterbi).
std::vector<Level> likeliestLevels(Observations all, const std::vector<double>& shares)
{
    const double changeCost = changeCostIn(all);
    std::vector<double> costs(shares.size(), changeCost);
    costs.front() = 0;
    std::vector<std::array<Level, kMostLevels>> cameFrom(all.size());
    for (std::size_t row = 0; row < all.size(); ++row) {
        const auto cheapest = std::ranges::min_element(costs);
        const auto cheapestLevel = static_cast<Level>(cheapest - costs.begin());
        const double afterChange = *cheapest + changeCost;
        for (std::size_t level = 0; level < shares.size(); ++level) {
            cameFrom[row][level] = costs[level] <= afterChange ? static_cast<Level>(level) : cheapestLevel;
            costs[level] =
                std::min(costs[level], afterChange) - std::log(all[row].fault ? shares[level] : 1 - shares[level]);
        }
    }
    costs.front() -= changeCost; // an episode at the end is no cheaper than one in the middle
    std::vector<Level> levels(all.size());
    auto level = static_cast<Level>(std::ranges::min_element(costs) - costs.begin());
    for (std::size_t row = all.size(); row-- > 0; level = cameFrom[row][level])
        levels[row] = level;
    return levels;
}

/// The share at the lowest level that a fair part of the rows have.
double usualShare(Observations all, const std::vector<Level>& levels)
{
    std::array<double, kMostLevels> rows{};
    std::array<double, kMostLevels> failures{};
    for (std::size_t row = 0; row < all.size(); ++row) {
        ++rows[levels[row]];
        failures[levels[row]] += all[row].fault ? 1 : 0;
    }
    // A breaker keeps attempts from an outage, but a log can be mostly outage.
    const double enough = std::min(static_cast<double>(all.size()) / 20, 200.0);
    const auto level = std::ranges::find_if(rows, [&](double count) { return count > enough; }) - rows.begin();
    return failures[level] / rows[level];
}

std::vector<double> sharesAbove(double usual)
{
    std::vector<double> shares{std::clamp(usual, kLeastShare, kTotal)};
    std::ranges::copy_if(kRaisedShares, std::back_inserter(shares),
                         [&](double share) { return share > 1.5 * usual + 0.03; });
    return shares;
}

double costOf(Observations all, const std::vector<double>& shares)
{
    const std::vector<Level> levels = likeliestLevels(all, shares);
    double cost = 0;
    for (std::size_t row = 0; row < all.size(); ++row) {
        cost -= std::log(all[row].fault ? shares[levels[row]] : 1 - shares[levels[row]]);
        cost += levels[row] == (row == 0 ? 0 : levels[row - 1]) ? 0 : changeCostIn(all);
    }
    return cost;
}

/// A lucky stretch is not the provider's usual state, unless one steady share explains the rest far worse.
std::vector<double> steadiestShares(Observations all, const std::vector<double>& shares)
{
    const std::vector<Level> levels = likeliestLevels(all, shares);
    std::vector<double> failed;
    for (std::size_t row = 0; row < all.size(); ++row) {
        if (shares[levels[row]] < kTotal)
            failed.push_back(all[row].fault ? 1 : 0);
    }
    const std::vector<double> pooled = sharesAbove(meanOf(failed));
    return costOf(all, pooled) < costOf(all, shares) + changeCostIn(all) ? pooled : shares;
}

/// A stretch of short bursts can pass for a partial outage. It is divided again, into bursts and the rest.
void separateBursts(Observations all, const std::vector<double>& shares, std::vector<Level>& levels)
{
    for (std::size_t first = 0, end = 0; first < all.size(); first = end) {
        while (end < all.size() && levels[end] == levels[first])
            ++end;
        const Observations rows = all.subspan(first, end - first);
        if (levels[first] == 0 || shares[levels[first]] == kTotal)
            continue;
        const auto at = levels.begin() + static_cast<std::ptrdiff_t>(first);
        const std::int64_t failures = std::llround(faultShare(rows) * static_cast<double>(rows.size()));
        // Between two bursts a raised level costs nothing, so it has to be shown on its own.
        if (isClumped(rows) || chanceOfMisses(failures, std::ssize(rows), shares.front()) > kBeyondChance)
            std::ranges::copy(likeliestLevels(rows, {shares.front(), kTotal}), at);
    }
}

bool isTotal(const Episode& episode)
{
    return faultShare(episode.rows) > 0.95;
}

/// Whether the later one is only more of the earlier.
bool goesOn(const Episode& earlier, const Episode& later)
{
    const Duration gap = later.from - earlier.to;
    const Duration shorter = std::min(earlier.length(), later.length());
    const Duration longer = std::max(earlier.length(), later.length());
    if (gap == 0s)
        return isTotal(earlier) == isTotal(later) || shorter < longer / 5;
    return longer > 1min && gap < std::min(longer / 5, 2 * shorter);
}

double costOf(const std::vector<Observations>& stretches, const BurstModel& model)
{
    const double badShare = model.burstSeconds / (model.burstSeconds + model.gapSeconds);
    const double changeRate = 1 / model.burstSeconds + 1 / model.gapSeconds;
    double cost = 0;
    for (const Observations stretch : stretches) {
        double isBad = badShare;
        Duration before = stretch.empty() ? 0s : stretch.front().at;
        for (const Observation& each : stretch) {
            isBad = std::lerp(badShare, isBad,
                              std::exp(-changeRate * toSeconds(each.at - std::exchange(before, each.at))));
            const double ifBad = isBad * (each.fault ? model.burstShare : 1 - model.burstShare);
            const double ifGood = (1 - isBad) * (each.fault ? model.steadyShare : 1 - model.steadyShare);
            isBad = ifBad / (ifBad + ifGood);
            cost -= std::log(ifBad + ifGood);
        }
    }
    return cost;
}

} // namespace

bool isClumped(Observations rows)
{
    constexpr double kClearCorrelation = 0.3;
    const std::vector<double> failed = valuesOf(
        rows, [](const Observation&) { return true; },
        [](const Observation& each) { return each.fault.has_value(); });
    const double alike =
        failed.size() < 2 ? 0 : correlation({failed.begin(), failed.end() - 1}, {failed.begin() + 1, failed.end()});
    return alike > std::max(kClearCorrelation, 3 / std::sqrt(static_cast<double>(failed.size())));
}

double faultShare(Observations all)
{
    const auto faults = std::ranges::count_if(all, [](const Observation& each) { return each.fault.has_value(); });
    return all.empty() ? 0 : static_cast<double>(faults) / static_cast<double>(all.size());
}

std::vector<Episode> episodesIn(Observations all)
{
    constexpr int kRounds = 3;
    if (all.empty())
        return {};
    std::vector<double> shares = sharesAbove(0);
    for (int round = 0; round < kRounds; ++round)
        shares = sharesAbove(usualShare(all, likeliestLevels(all, shares)));
    shares = steadiestShares(all, shares);
    std::vector<Level> levels = likeliestLevels(all, shares);
    separateBursts(all, shares, levels);

    // A change came at some time between two attempts.
    const auto timeBefore = [&](std::size_t row) {
        if (row == 0 || row == all.size())
            return row == 0 ? all.front().at : all.back().at + 1s;
        return (all[row - 1].at + all[row].at) / 2;
    };
    std::vector<Episode> episodes;
    for (std::size_t first = 0, end = 0; first < all.size(); first = end) {
        while (end < all.size() && levels[end] == levels[first])
            ++end;
        if (levels[first] == 0)
            continue;
        Episode episode{timeBefore(first), timeBefore(end), all.subspan(first, end - first)};
        for (; !episodes.empty() && goesOn(episodes.back(), episode); episodes.pop_back())
            episode = {episodes.back().from, episode.to, {episodes.back().rows.data(), all.data() + end}};
        episodes.push_back(episode);
    }
    return episodes;
}

BurstModel likeliestBursts(const std::vector<Observations>& stretches, BurstModel guess)
{
    constexpr int kRounds = 4;
    constexpr int kBitsOfPrecision = 9;
    constexpr double kRarest = 1e-5;
    const auto improve = [&](double BurstModel::* parameter, double least, double most) {
        const auto costAt = [&](double logarithm) {
            guess.*parameter = std::exp(logarithm);
            return costOf(stretches, guess);
        };
        guess.*parameter = std::exp(
            boost::math::tools::brent_find_minima(costAt, std::log(least), std::log(most), kBitsOfPrecision).first);
    };
    guess.steadyShare = std::max(guess.steadyShare, kRarest);
    guess.burstShare = std::min(guess.burstShare, kTotal);
    for (int round = 0; round < kRounds; ++round) {
        improve(&BurstModel::steadyShare, kRarest, guess.burstShare);
        improve(&BurstModel::burstSeconds, guess.burstSeconds / 4, guess.burstSeconds * 4);
        improve(&BurstModel::gapSeconds, guess.gapSeconds / 4, guess.gapSeconds * 4);
        improve(&BurstModel::burstShare, guess.steadyShare, 1 - kRarest);
    }
    return guess;
}

} // namespace bw
