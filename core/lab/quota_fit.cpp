#include "core/lab/quota_fit.h"

#include "core/lab/statistics.h"
#include "core/policy/window_sum.h"

namespace bw {

namespace {

constexpr std::size_t kFewestRefusals = 3;
/// Of the mistakes that a guess with no quota makes, the share that a quota may still make.
constexpr double kMostMistakes = 0.4;
/// A simpler quota is kept unless another is clearly better.
constexpr double kClearlyBetter = 0.7;

/// An attempt that the quota let through or refused.
struct Draw {
    Duration at;
    double amount;
    bool isRefused;
};
using Draws = std::vector<Draw>;

/// The level above which attempts were refused.
struct Limit {
    double level = 0;
    std::size_t mistakes = SIZE_MAX;
};

/// `levels` are what each draw would have brought the quota's use to.
Limit limitOf(const Draws& draws, const std::vector<double>& levels)
{
    std::vector<std::pair<double, bool>> sorted;
    std::size_t mistakes = 0;
    for (std::size_t index = 0; index < draws.size(); ++index) {
        sorted.emplace_back(levels[index], draws[index].isRefused);
        mistakes += draws[index].isRefused ? 0 : 1;
    }
    std::ranges::sort(sorted);
    Limit best;
    for (std::size_t index = 0; index < sorted.size(); ++index) {
        const auto [level, isRefused] = sorted[index];
        mistakes = isRefused ? mistakes + 1 : mistakes - 1;
        const bool isLastAtLevel = index + 1 == sorted.size() || sorted[index + 1].first > level;
        if (isLastAtLevel && mistakes < best.mistakes)
            best = {level, mistakes};
    }
    return best;
}

Limit windowLimit(const Draws& draws)
{
    WindowSum used(1min);
    std::vector<double> levels;
    for (const Draw& draw : draws) {
        levels.push_back(used.sum(Instant{draw.at}) + draw.amount);
        if (!draw.isRefused)
            used.add(Instant{draw.at}, draw.amount);
    }
    return limitOf(draws, levels);
}

Limit bucketLimit(const Draws& draws, double perSecond)
{
    std::vector<double> levels;
    double missing = 0;
    Duration before = draws.front().at;
    for (const Draw& draw : draws) {
        missing = std::max(missing - toSeconds(draw.at - std::exchange(before, draw.at)) * perSecond, 0.0);
        levels.push_back(missing + draw.amount);
        missing += draw.isRefused ? 0 : draw.amount;
    }
    return limitOf(draws, levels);
}

/// A bucket is empty at every refusal, so what passed between two was refilled between them.
double leastRefill(const Draws& draws)
{
    constexpr Duration kTimingNoise = 50ms;
    std::vector<Draw> refusals; // with the sum that had passed before each
    double passed = 0;
    double largest = 0;
    for (const Draw& draw : draws) {
        if (draw.isRefused)
            refusals.push_back({draw.at, passed, true});
        passed += draw.isRefused ? 0 : draw.amount;
        largest = std::max(largest, draw.amount);
    }
    double refill = 0;
    for (std::size_t lag = 1; lag < refusals.size(); lag += lag / 2 + 1) {
        std::vector<double> rates;
        for (std::size_t index = lag; index < refusals.size(); ++index) {
            const Draw& earlier = refusals[index - lag];
            rates.push_back((refusals[index].amount - earlier.amount - largest) /
                            toSeconds(refusals[index].at - earlier.at + kTimingNoise));
        }
        refill = std::max(refill, quantile(rates, 0.9));
    }
    return refill;
}

struct Bucket {
    double perSecond = 0;
    Limit limit;
};

Bucket bucketOf(const Draws& draws)
{
    constexpr int kTriesEachWay = 10;
    Bucket best{leastRefill(draws), {}};
    if (best.perSecond <= 0)
        return best;
    for (const double step : {0.01, 0.001, 0.0001}) {
        const double middle = best.perSecond;
        for (int offset = -kTriesEachWay; offset <= kTriesEachWay; ++offset) {
            const double perSecond = middle * (1 + offset * step);
            if (const Limit limit = bucketLimit(draws, perSecond); limit.mistakes < best.limit.mistakes)
                best = {perSecond, limit};
        }
    }
    return best;
}

Draws drawsOf(Observations all, const std::function<double(const Observation&)>& amountOf)
{
    constexpr std::size_t kMostDraws = 50'000;
    const auto firstRefusal = std::ranges::find_if(all, &Observation::isRateLimit);
    Draws draws;
    for (const Observation& each : all) {
        if (draws.size() >= kMostDraws && each.at > firstRefusal->at + 5min)
            break;
        const bool hasPassed = !each.fault || each.ttft;
        if (each.at > firstRefusal->at - 10min && (hasPassed || each.isRateLimit()))
            draws.push_back({each.at, amountOf(each), !hasPassed});
    }
    return draws;
}

} // namespace

void fitQuota(Observations all, MockModel& mock)
{
    if (std::cmp_less(std::ranges::count_if(all, &Observation::isRateLimit), kFewestRefusals))
        return;
    // A refusal reports no tokens.
    const double usualInput = meanOf(valuesOf(all, &Observation::isAnswer, &Observation::inputTokens));
    const double usualOutput = meanOf(valuesOf(all, &Observation::isAnswer, &Observation::outputTokens));
    const auto tokensOf = [&](TokenCounting counting) {
        return [=, ratio = mock.tokenRatio](const Observation& each) {
            const double asked = each.askedInput > 0 ? each.askedInput * ratio : usualInput;
            const double used = each.isAnswer() ? each.outputTokens : usualOutput;
            return (each.inputTokens > 0 ? each.inputTokens : asked) +
                   (counting == TokenCounting::Reserved && each.outputLimit > 0 ? each.outputLimit : used);
        };
    };
    std::optional<double> toBeat;
    const MockModel without = mock;
    const auto consider = [&](const Draws& draws, std::optional<double> MockModel::* perMinute,
                              TokenCounting counting) {
        const auto refused = std::ranges::count(draws, true, &Draw::isRefused);
        const auto isBest = [&](const Limit& limit) {
            const double allowed = toBeat.value_or(
                kMostMistakes * static_cast<double>(std::min(refused, std::ssize(draws) - refused)));
            if (static_cast<double>(limit.mistakes) >= allowed)
                return false;
            toBeat = kClearlyBetter * static_cast<double>(limit.mistakes);
            mock = without;
            mock.tpmCounts = counting;
            return true;
        };
        if (const Limit window = windowLimit(draws); isBest(window))
            mock.*perMinute = std::max(std::round(window.level), 1.0);
        if (const Bucket bucket = bucketOf(draws); isBest(bucket.limit)) {
            mock.quota = LimitAlgorithm::TokenBucket;
            mock.*perMinute = std::max(tidy(bucket.perSecond * 60), 1.0);
            mock.bucket = std::max<Duration>(fromSeconds(tidy(bucket.limit.level / bucket.perSecond)), 1ms);
        }
    };
    consider(drawsOf(all, [](const Observation&) { return 1; }), &MockModel::rpm, TokenCounting::Reserved);
    for (const TokenCounting counting : allOf<TokenCounting>())
        consider(drawsOf(all, tokensOf(counting)), &MockModel::tpm, counting);
}

} // namespace bw
