#pragma once

#include "core/base/progress.h"
#include "core/metrics/snapshot.h"
#include "core/run/plan.h"

namespace bw {

/// How a policy did in one scenario, over several seeds together.
struct Score {
    std::int64_t requests = 0; // all that were offered: a run that the spend cap cuts short has dropped the rest
    std::int64_t attempts = 0;
    Histogram latency; // of ok requests
    CostSum cost;
    QMap<QString, std::int64_t> answersByModel;
    QString failingModel;       // in trouble that drives requests to the others, whose price then sets the cost
    bool boundsRetries = false; // by a budget or a breaker
    SnapshotPtr firstRun;

    /// Simulates the plan. Throws Cancelled.
    SnapshotPtr add(const Plan& plan, const ProgressFn& progress);

    [[nodiscard]] double success() const { return ratio(latency.count(), requests).value_or(0); }
    [[nodiscard]] double amplification() const { return ratio(attempts, requests).value_or(0); }
    [[nodiscard]] std::optional<double> meanMs() const { return toMillis(latency.mean()); }
    [[nodiscard]] std::optional<double> p99Ms() const { return toMillis(latency.percentile(99)); }
    [[nodiscard]] std::optional<double> costPerOk() const
    {
        return cost.complete ? ratio(cost.known, latency.count()) : std::nullopt;
    }
};

/// In what a policy is clearly worse than another, the gravest first.
enum class Harm { None, FewerAnswers, Slower, MoreLoad, Dearer };

/// Time and cost count only if it answers no more requests. A `leeway` below 1 is stricter.
Harm harmOf(const Score& score, const Score& other, double leeway = 1);

} // namespace bw
