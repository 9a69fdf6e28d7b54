#pragma once

#include "core/base/random.h"
#include "core/policy/settings.h"

namespace bw {

/// A jittered wait is between `least` and `least + width` times the wait without jitter.
struct JitterRange {
    double least;
    double width;
};

/// Decorrelated jitter has no such range, and gets that of full jitter.
JitterRange rangeOf(Jitter jitter);

/// The wait before retry number `retry` (from 1), capped but not yet jittered.
Duration backoffCurve(const RetryPolicy& policy, int retry);

/// `previous` is the last wait of the same request, which only decorrelated jitter uses; `draw` is in [0, 1].
Duration backoffWait(const RetryPolicy& policy, int retry, Duration previous, double draw);

/// The server's wait as a floor under the backoff, spread upward so that clients do not return together.
Duration withFloor(const RetryPolicy& policy, Duration backoff, Duration floor, double draw);

} // namespace bw
