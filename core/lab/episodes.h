#pragma once

#include "core/lab/observation.h"

namespace bw {

/// A time in which far more attempts failed than usual.
struct Episode {
    Duration from;
    Duration to;
    Observations rows;

    [[nodiscard]] Duration length() const { return to - from; }
};

double faultShare(Observations all);

/// Failures follow failures far more than chance would have it.
bool isClumped(Observations rows);

/// In order. A total outage that follows a partial one is an episode of its own, but a share that only drifts is
/// not.
std::vector<Episode> episodesIn(Observations all);

/// Good and bad spells of random length, in turn.
struct BurstModel {
    double steadyShare = 0;
    double burstShare = 1;
    double burstSeconds = 1;
    double gapSeconds = 1;
};

/// The most likely one, for failures that were seen in these stretches of time.
BurstModel likeliestBursts(const std::vector<Observations>& stretches, BurstModel guess);

} // namespace bw
