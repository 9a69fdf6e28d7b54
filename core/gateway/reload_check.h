#pragma once

#include "core/scenario/scenario.h"

namespace bw {

/// Throws BadInput if `next` omits a protection that `current` has, as an empty or truncated file would.
void checkReload(const Scenario& current, const Scenario& next);

} // namespace bw
