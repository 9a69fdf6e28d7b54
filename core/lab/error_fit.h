#pragma once

#include "core/lab/observation.h"

namespace bw {

/// Sets the steady errors and the bursts. Returns the outages, and other kinds of steady error as incidents that
/// never end. Each series is one run or log.
std::vector<Incident> fitErrors(const std::vector<Observations>& series, Spells spells, MockModel& mock);

} // namespace bw
