#pragma once

#include "core/base/time.h"

#include <limits>

namespace bw {

/// Bounds the tuner's work. It counts simulated work, not wall time, so a search has the same result on any
/// machine.
struct SearchBudget {
    std::int64_t maxAttemptsPerDescent = 10'000'000;
    int maxRoundsPerDescent = 16;
    /// A round tries candidates that change one parameter, in the parameters' order, then ones that change several.
    std::size_t maxSingleChangesPerRound = std::numeric_limits<std::size_t>::max();
    int mutationsPerRound = 30;

    /// The number of seeds of the user's scenario, for each candidate and for each finalist.
    int searchSeedCount = 6;
    int confirmationSeedCount = 12;
    /// The minimum number of requests in each fault scenario, for each candidate and for each finalist.
    std::int64_t searchRequestCount = 500;
    std::int64_t confirmationRequestCount = 6000;
    /// A fault scenario with more requests a second than maxShardRate is simulated as one of several equal shards,
    /// with its fraction of each limit.
    double maxShardRate = 40;
    /// Only finalists run through a partial outage of this duration.
    Duration partialOutageDuration = 1h;
};

} // namespace bw
