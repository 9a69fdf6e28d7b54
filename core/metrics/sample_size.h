#pragma once

#include "core/metrics/thresholds.h"

namespace bw {

/// How many requests it takes to show, with 95% confidence, that at least `share` of all are good, if `missRate` of
/// those that are seen are not. It is kTooManySamples if no run would do.
std::int64_t samplesToShow(double share, double missRate = 0);
inline constexpr std::int64_t kTooManySamples = 100'000'000;

/// The chance of so many misses or more, if each request misses with this probability.
double chanceOfMisses(std::int64_t misses, std::int64_t requests, double probability);

struct ThinSample {
    std::int64_t seen;
    std::int64_t needed;
};

/// For a threshold on a share or a percentile that held, but on too few requests to show that it holds in general.
std::optional<ThinSample> thinSampleOf(const Snapshot& snapshot, const ThresholdResult& result);

} // namespace bw
