#pragma once

#include "core/lab/observation.h"

namespace bw {

/// Sets the time to first token and the slots, given the pace. Returns the slow spells, and a slow tail as an
/// incident that never ends.
std::vector<Incident> fitStart(Observations all, Spells sought, MockModel& mock);

} // namespace bw
