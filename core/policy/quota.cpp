#include "core/policy/quota.h"

#include <cmath>

namespace bw {
namespace {

/// Lateness beyond this is not made up for, which bounds the burst after a stall.
constexpr Duration kLatenessRepaid = 5ms;

} // namespace

Quota::Quota(LimitAlgorithm algorithm, double perMinute, double burst)
    : m_algorithm(algorithm), m_perMinute(perMinute), m_burst(burst)
{
}

Instant Quota::readyAt(Instant now, double amount, double ahead)
{
    if (m_algorithm == LimitAlgorithm::TokenBucket)
        return m_emptyAt + timeToEarn(ahead + amount);
    // Something larger than the whole allowance goes alone, once the window is empty.
    const double needed = ahead + std::min(amount, m_perMinute);
    const double wholeMinutes = std::max(std::ceil(needed / m_perMinute) - 1, 0.0);
    const double room = m_perMinute * (wholeMinutes + 1) - needed;
    return m_lastMinute.fallsTo(now, room) + fromSeconds(wholeMinutes * 60);
}

void Quota::take(Instant now, double amount, Instant readySince)
{
    if (m_algorithm == LimitAlgorithm::SlidingWindow) {
        m_lastMinute.add(now, amount);
        return;
    }
    const Instant takenAt = std::clamp(readySince, now - kLatenessRepaid, now);
    m_emptyAt = std::max(m_emptyAt, takenAt - timeToEarn(std::max(m_burst, amount))) + timeToEarn(amount);
}

double Quota::left(Instant now)
{
    if (m_algorithm == LimitAlgorithm::SlidingWindow)
        return m_perMinute - m_lastMinute.sum(now);
    return std::min(toSeconds(now - m_emptyAt) * m_perMinute / 60, m_burst);
}

void Quota::amend(Instant then, double change)
{
    if (m_algorithm == LimitAlgorithm::SlidingWindow)
        m_lastMinute.amend(then, change);
    else
        m_emptyAt += change < 0 ? -timeToEarn(-change) : timeToEarn(change);
}

} // namespace bw
