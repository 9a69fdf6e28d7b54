#pragma once

#include "core/policy/settings.h"
#include "core/policy/window_sum.h"

namespace bw {

/// An allowance of something for each minute: requests, or tokens.
class Quota {
public:
    /// A token bucket holds `burst`, or the amount at hand if that is larger.
    Quota(LimitAlgorithm algorithm, double perMinute, double burst);

    /// When `amount` may be taken, if `ahead` is taken before it. With something ahead it is an estimate.
    Instant readyAt(Instant now, double amount, double ahead = 0);
    /// `readySince` is when the taker could have gone, so that a timer that fires late does not lower the rate.
    void take(Instant now, double amount, Instant readySince);
    /// Corrects what was taken at `then`.
    void amend(Instant then, double change);
    /// What could be taken now.
    double left(Instant now);
    void setPerMinute(double perMinute) { m_perMinute = perMinute; }

private:
    [[nodiscard]] Duration timeToEarn(double amount) const { return fromSeconds(amount * 60 / m_perMinute); }

    LimitAlgorithm m_algorithm;
    double m_perMinute;
    double m_burst;
    Instant m_emptyAt{-kForever}; // the bucket holds what it has earned since then
    WindowSum m_lastMinute{1min};
};

} // namespace bw
