#pragma once

#include "core/lab/observation.h"

namespace bw {

/// Sets the usual time between tokens. Returns false if the observations could not tell that time from the time to
/// first token, so that it is an assumption.
bool fitTokenGap(Observations all, MockModel& mock);

/// Divides that time into a step's own, and what other answers and their prompts add, if they clearly add any.
void fitBatching(Observations all, MockModel& mock);

bool areStreams(Observations all);

} // namespace bw
