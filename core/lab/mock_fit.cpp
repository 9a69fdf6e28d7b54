#include "core/lab/mock_fit.h"

#include "core/lab/episodes.h"
#include "core/lab/error_fit.h"
#include "core/lab/pace_fit.h"
#include "core/lab/quota_fit.h"
#include "core/lab/start_fit.h"
#include "core/lab/statistics.h"
#include "core/policy/window_sum.h"

#include <climits>
#include <numeric>
#include <queue>

namespace bw {

namespace {

constexpr double kMaxFittedTokens = 10'000'000;
/// A smaller difference is rounding.
constexpr double kWorthASetting = 0.02;
/// The shortest that the large providers document.
constexpr Duration kUsualCacheLifetime = 5min;

double sumOverAnswers(Observations all, int Observation::* tokens)
{
    const std::vector<double> values = valuesOf(all, &Observation::isAnswer, tokens);
    return std::reduce(values.begin(), values.end());
}

/// The lengths at which answers end by themselves, given that the limit cut the longest short.
TokenSize naturalLength(Observations all)
{
    constexpr int kRounds = 8;
    constexpr int kDraws = 2000;
    const std::vector<double> lengths = valuesOf(all, &Observation::isAnswer, &Observation::outputTokens);
    const std::vector<double> limits = valuesOf(all, &Observation::isAnswer, &Observation::outputLimit);
    TokenSize size = sizeOf(lengths);
    size.max = size.mean ? static_cast<int>(std::min(4.0 * size.max, kMaxFittedTokens)) : size.max;
    for (int round = 0; size.mean && round < kRounds; ++round) {
        double sum = 0;
        for (int draw = 0; draw < kDraws; ++draw) {
            const double limit = limits[draw % limits.size()];
            sum += std::min<double>(size.drawn(Random(0, Purpose::AnswerSize, draw)),
                                    limit > 0 ? limit : kMaxFittedTokens);
        }
        size.mean = std::clamp<double>(tidy(*size.mean * meanOf(lengths) / (sum / kDraws)), 1, size.max);
    }
    return size;
}

void fitTokens(Observations all, MockModel& mock)
{
    constexpr double kOtherLength = 0.1;
    const double asked = sumOverAnswers(all, &Observation::askedInput);
    if (const double ratio = sumOverAnswers(all, &Observation::inputTokens) / std::max(asked, 1.0);
        asked > 0 && std::abs(ratio - 1) > kWorthASetting / 4)
        mock.tokenRatio = std::clamp(tidy(ratio), 0.01, 1000.0);
    const auto differs = [](const Observation& each) {
        return each.askedOutput > 0 &&
               std::abs(each.outputTokens - each.askedOutput) > kOtherLength * each.askedOutput;
    };
    if (meanOf(valuesOf(all, &Observation::isAnswer, differs)) > kOtherLength)
        mock.answerTokens = naturalLength(all);
}

bool foundItsPrefix(const Observation& each, double usualHit)
{
    constexpr double kMostOfTheHistory = 0.8;
    return each.cachedTokens >= (each.sentBefore > 0 ? kMostOfTheHistory * each.sentBefore : usualHit / 2);
}

/// No longer than the shortest silence after which the prefix was lost, nor shorter than one that it outlasted.
Duration cacheLifetime(Observations all, double usualHit)
{
    constexpr Duration kShortestLifetime = 5s;
    Duration outlasted{};
    std::vector<Duration> lostAfter;
    std::optional<Duration> before;
    for (const Observation& each : all) {
        if (!each.isAnswer())
            continue;
        if (before && foundItsPrefix(each, usualHit))
            outlasted = std::max(outlasted, each.at - *before);
        else if (before)
            lostAfter.push_back(each.at - *before);
        before = each.at;
    }
    // A run with a prefix of its own starts cold too, so one loss is not enough.
    std::erase_if(lostAfter, [&](Duration silence) { return silence <= std::max(outlasted, kShortestLifetime); });
    const Duration lifetime = lostAfter.size() < 2 ? std::max(outlasted + 1s, kUsualCacheLifetime)
                                                   : (outlasted + std::ranges::min(lostAfter)) / 2;
    return std::chrono::ceil<std::chrono::seconds>(lifetime);
}

void fitCache(const FitInput& evidence, MockModel& mock)
{
    // A repeat finds its own first attempt in the cache.
    std::vector<Observation> all = evidence.rows;
    std::erase_if(all, std::mem_fn(&Observation::isRepeat));
    const double share = sumOverAnswers(all, &Observation::cachedTokens) /
                         std::max(sumOverAnswers(all, &Observation::inputTokens), 1.0);
    if (share < kWorthASetting)
        return;
    if (!evidence.knowsPrompts || !evidence.sharesAPrefix) {
        mock.cachedShare = std::min(tidy(share), 1.0);
        return;
    }
    const auto isHit = [](const Observation& each) { return each.isAnswer() && each.cachedTokens > 0; };
    const std::vector<double> hits = valuesOf(all, isHit, &Observation::cachedTokens);
    while (std::ranges::any_of(hits, [&](double tokens) { return std::fmod(tokens, mock.cacheBlock) != 0; }))
        mock.cacheBlock /= 2;
    const double usualHit = median(hits);
    // In sessions, only the later turns say what there was to find.
    if (std::ranges::any_of(all, &Observation::sentBefore))
        std::erase_if(all, [](const Observation& each) { return each.sentBefore == 0; });
    mock.cacheTtl = cacheLifetime(all, usualHit);
    // Of those that found the prefix still alive.
    std::vector<double> found;
    std::optional<Duration> before;
    for (const Observation& each : all) {
        if (each.isAnswer() && before && each.at - *before < *mock.cacheTtl)
            found.push_back(foundItsPrefix(each, usualHit) ? 1 : 0);
        before = each.isAnswer() ? each.at : before;
    }
    if (const double rate = meanOf(found); !found.empty() && rate < 1 - kWorthASetting)
        mock.cacheHitRate = tidy(rate);
}

/// What is left to explain as errors: not the quota's refusals, nor timeouts in the queue for a slot.
std::vector<Observation> outcomesOf(Observations all, const MockModel& mock)
{
    std::vector<Observation> outcomes;
    std::priority_queue<Duration, std::vector<Duration>, std::greater<>> ends;
    for (const Observation& each : all) {
        while (!ends.empty() && ends.top() <= each.at)
            ends.pop();
        const bool timedOutInQueue =
            each.is(FaultKind::Hang) && std::ssize(ends) >= mock.maxActive.value_or(INT_MAX);
        const bool metTheQuota = each.isRateLimit() && (mock.rpm || mock.tpm);
        if (!each.wasCancelled && !timedOutInQueue && !metTheQuota)
            outcomes.push_back(each);
        ends.push(each.ended());
    }
    return outcomes;
}

std::vector<Observations> byRun(Observations all, const std::vector<Duration>& runStarts)
{
    std::vector<Observations> runs;
    for (std::size_t run = 1; run < runStarts.size(); ++run) {
        runs.push_back(
            all.first(std::ranges::lower_bound(all, runStarts[run], {}, &Observation::at) - all.begin()));
        all = all.subspan(runs.back().size());
    }
    runs.push_back(all);
    return runs;
}

TokenSize fitTokenRange(const std::vector<double>& tokens)
{
    const auto at = [&](double share) {
        return static_cast<int>(std::clamp(quantile(tokens, share), 1.0, kMaxFittedTokens));
    };
    return {at(0.01), at(0.99)};
}

Measured measuredIn(const FitInput& evidence)
{
    constexpr Duration kWindow = 30s;
    const Observations all = evidence.rows;
    double busiest = 0;
    for (const Observations run : byRun(all, evidence.runStarts)) {
        const Duration window =
            run.empty() ? kWindow : std::clamp<Duration>(run.back().at - run.front().at, 1s, kWindow);
        WindowSum sent(window);
        for (const Observation& each : run) {
            sent.add(Instant{each.at}, each.isRepeat ? 0 : 1);
            busiest = std::max(busiest, sent.sum(Instant{each.at}) / toSeconds(window));
        }
    }
    const auto isStreamed = [](const Observation& each) { return each.ttft.has_value(); };
    Measured measured{.answers = std::ranges::count_if(all, &Observation::isAnswer),
                      .rate = tidy(busiest),
                      .users = evidence.users,
                      .input = fitTokenRange(valuesOf(all, &Observation::isAnswer, &Observation::inputTokens)),
                      .output = fitTokenRange(valuesOf(all, &Observation::isAnswer, &Observation::outputTokens)),
                      .stream = meanOf(valuesOf(all, &Observation::isAnswer, isStreamed)) > 0.25,
                      .sharedPrefix = evidence.sharesAPrefix,
                      .errorShare = tidy(faultShare(all))};
    const auto hasPace = [](const Observation& each) {
        return each.isAnswer() && each.ttft && each.laterTokens() > 0;
    };
    const auto starts = valuesOf(all, hasPace, [](const Observation& each) { return toSeconds(*each.ttft); });
    const auto gaps = valuesOf(all, hasPace, [](const Observation& each) {
        return toSeconds(*each.latency - *each.ttft) / each.laterTokens();
    });
    if (!starts.empty())
        measured.medianTtft = fromSeconds(tidy(median(starts)));
    if (meanOf(gaps) > 0)
        measured.tokensPerSecond = tidy(1 / meanOf(gaps));
    return measured;
}

} // namespace

TokenSize sizeOf(const std::vector<double>& tokens)
{
    const double most = std::clamp(std::ranges::max(tokens), 1.0, kMaxFittedTokens);
    const double exactMean = meanOf(tokens);
    std::vector<double> squares = tokens;
    for (double& each : squares)
        each = std::pow(each - exactMean, 2);
    const double mean = std::clamp(std::round(exactMean), 1.0, most);
    const double deviation = std::round(std::sqrt(meanOf(squares)));
    if (deviation < 1)
        return {static_cast<int>(mean), static_cast<int>(mean)};
    return {1, static_cast<int>(most), mean, deviation};
}

MockFit fitMock(const FitInput& evidence)
{
    const Observations all = evidence.rows;
    MockFit fit;
    MockModel& mock = fit.settings;
    fitTokens(all, mock);
    fitCache(evidence, mock);
    fit.assumesPace = !fitTokenGap(all, mock);
    // Without streams, a queue for slots would pass for answers that slow each other down.
    if (!areStreams(all))
        fit.incidents = fitStart(all, evidence.spells, mock);
    if (!mock.maxActive) {
        fitBatching(all, mock);
        fit.incidents = fitStart(all, evidence.spells, mock);
    }
    fitQuota(all, mock);
    const std::vector<Observation> outcomes = outcomesOf(all, mock);
    std::ranges::copy(fitErrors(byRun(outcomes, evidence.runStarts), evidence.spells, mock),
                      std::back_inserter(fit.incidents));
    std::ranges::stable_sort(fit.incidents, {}, &Incident::at);
    mock.measured = measuredIn(evidence);
    return fit;
}

} // namespace bw
