#include "core/policy/backoff.h"

#include <cmath>

namespace bw {

JitterRange rangeOf(Jitter jitter)
{
    switch (jitter) {
    case Jitter::None:
        return {1, 0};
    case Jitter::Proportional:
        return {0.75, 0.5};
    case Jitter::Equal:
        return {0.5, 0.5};
    case Jitter::Downward:
        return {0.75, 0.25};
    case Jitter::Full:
    case Jitter::Decorrelated:
        break;
    }
    return {0, 1};
}

Duration backoffCurve(const RetryPolicy& policy, int retry)
{
    double growth = 1;
    if (policy.backoff == Backoff::Linear)
        growth = retry;
    else if (policy.backoff == Backoff::Exponential)
        growth = std::min(std::pow(policy.factor, retry - 1), 1e30);
    return std::min(scaled(policy.base, growth), policy.cap);
}

Duration backoffWait(const RetryPolicy& policy, int retry, Duration previous, double draw)
{
    if (policy.jitter == Jitter::Decorrelated)
        return std::min(policy.cap, policy.base + scaled(3 * std::max(previous, policy.base) - policy.base, draw));
    const auto [least, width] = rangeOf(policy.jitter);
    return scaled(backoffCurve(policy, retry), least + width * draw);
}

Duration withFloor(const RetryPolicy& policy, Duration backoff, Duration floor, double draw)
{
    return std::max(backoff, policy.jitter == Jitter::None ? floor : floor + scaled(floor, draw / 4));
}

} // namespace bw
