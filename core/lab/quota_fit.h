#pragma once

#include "core/lab/observation.h"

namespace bw {

/// Sets the quota that explains the 429s, if one does: of requests or tokens, as a window or a bucket.
void fitQuota(Observations all, MockModel& mock);

} // namespace bw
