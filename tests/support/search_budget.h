#pragma once

#include "core/lab/search_budget.h"

namespace bw::test {

/// For tst_tune under the sanitizers. Runs every stage of the tuner, with few rounds and small samples.
inline constexpr SearchBudget kReducedSearchBudget{.maxRoundsPerDescent = 1,
                                                   .mutationsPerRound = 2,
                                                   .searchSeedCount = 3,
                                                   .confirmationSeedCount = 4,
                                                   .searchRequestCount = 1,
                                                   .confirmationRequestCount = 1,
                                                   .maxShardRate = 4,
                                                   .partialOutageDuration = 1min};

/// For the window's tests. Tries little more than the presets and retry counts, which is enough to fill the views.
inline constexpr SearchBudget kMinimalSearchBudget{.maxRoundsPerDescent = 1,
                                                   .maxSingleChangesPerRound = 10,
                                                   .mutationsPerRound = 0,
                                                   .searchSeedCount = 1,
                                                   .confirmationSeedCount = 2,
                                                   .searchRequestCount = 1,
                                                   .confirmationRequestCount = 1,
                                                   .maxShardRate = 1,
                                                   .partialOutageDuration = 1min};

} // namespace bw::test
