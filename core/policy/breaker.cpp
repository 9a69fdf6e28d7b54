#include "core/policy/breaker.h"

namespace bw {
namespace {

constexpr Duration kStreakWindow = 2s;
/// In a long outage, a probe is earned by this many requests or open times. That keeps a quiet client, too, well
/// under half an attempt for each request.
constexpr int kCreditForAProbe = 6;
constexpr int kSuccessesToRecover = 10;
/// A model that answers some requests is better than none, so a last resort must fail this many times longer.
constexpr int kLastResortStreaks = 4;

Duration windowOf(const BreakerPolicy& policy)
{
    return policy.failureRate ? policy.window : kStreakWindow;
}

} // namespace

Breaker::Breaker(const BreakerPolicy& policy)
    : m_policy(policy), m_calls(windowOf(policy)), m_failures(windowOf(policy))
{
}

bool Breaker::wouldAdmit() const
{
    if (m_state != BreakerState::HalfOpen)
        return m_state == BreakerState::Closed;
    return m_probesInRound < m_policy.probes && (!rationsProbes() || m_probeCredit >= kCreditForAProbe);
}

Breaker::Permit Breaker::admit(Instant now)
{
    const bool isProbe = m_state == BreakerState::HalfOpen;
    if (isProbe) {
        ++m_probesInRound;
        m_probes.push_back(now);
        m_probeCredit -= rationsProbes() ? kCreditForAProbe : 0;
    } else if (m_policy.enabled && !m_policy.failureRate) {
        m_calls.add(now);
    }
    return {m_generation, now, isProbe};
}

bool Breaker::settle(Permit permit, Health health, Instant now, Alternative alternative)
{
    if (!m_policy.enabled)
        return false;
    const BreakerState before = m_state;
    if (health == Health::Bad)
        m_slowestFailure = std::max(m_slowestFailure, now - permit.sentAt);
    if (permit.isProbe && m_state != BreakerState::Closed && permit.generation >= m_firstGeneration)
        settleProbe(permit, health, now);
    else if (permit.generation == m_generation && health != Health::Unknown)
        settleWhileClosed(health, now, alternative);
    else if (health == Health::Good && m_waiters > 0 && m_state != BreakerState::Closed &&
             permit.sentAt > std::max(m_openedAt - kStreakWindow / 4, m_failuresBeganAt))
        close(now); // it was sent among the failures, so the model still answers some
    return m_state != before;
}

void Breaker::settleProbe(Permit permit, Health health, Instant now)
{
    m_probes.erase(std::ranges::find(m_probes, permit.sentAt));
    const bool isOfThisRound = permit.generation == m_generation;
    m_probesInRound -= isOfThisRound ? 1 : 0;
    if (health == Health::Bad) {
        m_lastFailedProbe = std::max(m_lastFailedProbe, permit.sentAt);
        if (isOfThisRound)
            open(now);
        return;
    }
    m_probeCredit = std::max(m_probeCredit, kCreditForAProbe); // only a failed probe is paid for
    if (health == Health::Good && (m_waiters > 0 || (isOfThisRound && ++m_successStreak >= m_policy.successes)))
        close(now);
}

void Breaker::settleWhileClosed(Health health, Instant now, Alternative alternative)
{
    if (m_policy.failureRate)
        m_calls.add(now);
    if (health == Health::Bad) {
        if (now - std::exchange(m_lastFailure, now) > kStreakWindow)
            m_failuresBeganAt = now;
        ++m_failureStreak;
        m_successStreak = 0;
        m_failures.add(now);
        if (shouldOpen(now, alternative))
            open(now);
        return;
    }
    m_failureStreak = 0;
    m_successStreak = std::min(m_successStreak + 1, kSuccessesToRecover);
    m_lastHealthy = now;
    if (m_successStreak == kSuccessesToRecover) {
        m_isRecovering = false;
        m_slowestFailure = {};
    }
}

bool Breaker::shouldOpen(Instant now, Alternative alternative)
{
    const double calls = m_calls.sum(now);
    const double failures = m_failures.sum(now);
    if (m_policy.failureRate)
        return calls >= m_policy.minCalls && failures / calls >= *m_policy.failureRate;
    // Errors return sooner than answers, so at a high rate a streak alone proves nothing.
    if (m_failureStreak < m_policy.failures || 2 * failures < calls)
        return false;
    if (!m_isRecovering || alternative == Alternative::Exists || m_policy.wait == 0s)
        return true;
    return m_failureStreak >= kLastResortStreaks * m_policy.failures && now - m_lastHealthy >= m_policy.openFor;
}

bool Breaker::rationsProbes() const
{
    return m_policy.firstProbe && m_openFor == m_policy.openFor;
}

void Breaker::earnProbe()
{
    m_probeCredit = std::min(m_probeCredit + 1, m_policy.probes * kCreditForAProbe);
}

void Breaker::noteDemand()
{
    if (m_state != BreakerState::Closed)
        earnProbe();
}

/// A long answer must not keep others waiting: a probe that has far outlasted the failures is not one of them.
Instant Breaker::probePassesAt() const
{
    return m_waiters > 0 && !m_probes.empty() ? m_probes.front() + 2 * m_slowestFailure + 1s : kNever;
}

Instant Breaker::wakeAt() const
{
    const bool isAtRest = m_state == BreakerState::HalfOpen && m_waiters == 0 &&
                          (!rationsProbes() || m_probeCredit >= kCreditForAProbe);
    return std::min(isAtRest ? kNever : m_nextRound, probePassesAt());
}

bool Breaker::wake(Instant now)
{
    const BreakerState before = m_state;
    if (now >= probePassesAt()) {
        close(now);
    } else if (now >= m_nextRound) {
        // Probes that hang must not keep waiting requests from finding out that the model is back.
        if (m_state == BreakerState::Open || (m_waiters > 0 && m_probesInRound == m_policy.probes))
            enter(BreakerState::HalfOpen);
        earnProbe();
        m_nextRound = now + m_policy.openFor;
    }
    return m_state != before;
}

void Breaker::open(Instant now)
{
    if (m_state == BreakerState::Closed) {
        m_firstGeneration = m_generation + 1;
        m_openedAt = now;
        m_openFor = m_policy.firstProbe.value_or(m_policy.openFor);
        m_probeCredit = kCreditForAProbe;
    } else {
        m_openFor *= 2;
    }
    m_openFor = std::min(m_openFor, m_policy.openFor);
    m_nextRound = now + m_openFor;
    enter(BreakerState::Open);
}

void Breaker::close(Instant now)
{
    m_isRecovering = true;
    m_lastHealthy = now;
    m_nextRound = kNever;
    m_probes.clear();
    enter(BreakerState::Closed);
}

void Breaker::enter(BreakerState state)
{
    m_state = state;
    ++m_generation;
    m_failureStreak = 0;
    m_successStreak = 0;
    m_probesInRound = 0;
    m_calls.clear();
    m_failures.clear();
}

} // namespace bw
