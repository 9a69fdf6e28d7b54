#include "core/lab/score.h"

#include "core/load/load_test.h"

namespace bw {

namespace {

constexpr double kFewerAnswers = 0.005;
constexpr double kMore = 0.25; // of time, cost or attempts
constexpr Duration kUnnoticed = 100ms;
/// A point more of success is worth this many more attempts for each hundred requests.
constexpr double kAttemptsForAnAnswer = 10;
/// A policy with nothing else to bound its retries may always gain as many as the default policy has.
constexpr double kUsualAttempts = 4;

/// By when this share of all requests had its answer, so that dropping the slow ones gains nothing.
Duration timeToAnswer(const Score& score, double share)
{
    return *score.latency.percentile(100 * share / score.success());
}

} // namespace

SnapshotPtr Score::add(const Plan& plan, const ProgressFn& progress)
{
    SnapshotPtr run = simulateLoad(plan, {.progress = progress});
    if (progress && !progress(1))
        throw Cancelled();
    const Totals& totals = run->totals;
    requests += totals.requests();
    attempts += totals.attempts();
    latency.merge(totals.latency);
    cost.add(totals.costAfterWarmup);
    for (int model = 0; model < std::ssize(totals.models); ++model)
        answersByModel[run->labelOf(model)] += totals.models[model].outcomes[Outcome::Ok];
    const ModelPolicy& policy = plan.scenario->models.front().policy;
    boundsRetries = policy.retry.maxRetries > 0 && (policy.retry.budget || policy.breaker.enabled);
    firstRun = firstRun ? firstRun : run;
    return run;
}

Harm harmOf(const Score& score, const Score& other, double leeway)
{
    const double gain = score.success() - other.success();
    const double luck = std::sqrt(other.success() * (1 - other.success()) /
                                  static_cast<double>(std::max<std::int64_t>(other.requests, 1)));
    if (gain < -leeway * (kFewerAnswers + luck))
        return Harm::FewerAnswers;
    const double allowed = 1 + leeway * kMore;
    const bool answersMore = gain > kFewerAnswers;
    const double common = std::min(score.success(), other.success());
    for (const double share : {0.5, 0.9, 0.99}) {
        if (!answersMore && common > 0 &&
            timeToAnswer(score, share * common) > scaled(timeToAnswer(other, share * common), allowed) + kUnnoticed)
            return Harm::Slower;
    }
    const double mostAttempts =
        std::max(other.amplification(), 1.0) * allowed + kAttemptsForAnAnswer * std::max(gain, 0.0);
    if (score.amplification() > std::max(mostAttempts, other.boundsRetries ? 0 : kUsualAttempts))
        return Harm::MoreLoad;
    const bool isDearer = score.failingModel == other.failingModel && other.costPerOk() &&
                          score.costPerOk() > *other.costPerOk() * allowed;
    return isDearer && !answersMore ? Harm::Dearer : Harm::None;
}

} // namespace bw
