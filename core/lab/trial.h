#pragma once

#include "core/lab/estimate.h"
#include "core/lab/trouble.h"

namespace bw {

/// One policy's results in the user's scenario, and in each kind of trouble that it has been through so far.
struct Trial {
    Scenario scenario;
    Score own;
    /// How far the worst seed is from meeting all the thresholds, as a share of their limits; 0 if it meets them
    /// with room.
    double shortfall = 0;
    std::vector<Threshold> missed;
    PerEnum<Trouble, std::optional<Score>> inTrouble;

    /// Runs the user's scenario. Throws Cancelled.
    static Trial of(const Plan& plan, TroubleSuite::Depth depth, const SearchBudget& budget,
                    const ProgressFn& progress);

    [[nodiscard]] bool meetsThresholds() const { return missed.empty(); }
};

} // namespace bw
