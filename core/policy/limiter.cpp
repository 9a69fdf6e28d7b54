#include "core/policy/limiter.h"

namespace bw {
namespace {

constexpr Duration kRateWindow = 5s;
constexpr double kSlowdown = 0.7;
constexpr Duration kSlowdownPause = 1s;
constexpr double kCreepPerSecond = 0.02; // of the rate at which the provider pushed back
constexpr double kLeastPerMinute = 6;

} // namespace

Limiter::Limiter(const LimitPolicy& policy) : m_policy(policy), m_recentlySent(kRateWindow)
{
    if (policy.rpm)
        m_requests.emplace(policy.algorithm, *policy.rpm, policy.burst);
    if (policy.tpm)
        m_tokens.emplace(policy.algorithm, *policy.tpm, *policy.tpm / 60);
}

double Limiter::tokensFor(int input, int outputLimit, int expectedOutput) const
{
    return static_cast<double>(input) +
           (m_policy.tpmCounts == TokenCounting::Reserved ? outputLimit : expectedOutput);
}

Instant Limiter::readyAt(Instant now, double tokens, Demand ahead)
{
    Instant ready{-kForever};
    for (auto* quota : {&m_requests, &m_adaptive}) {
        if (*quota)
            ready = std::max(ready, (*quota)->readyAt(now, 1, ahead.requests));
    }
    return m_tokens ? std::max(ready, m_tokens->readyAt(now, tokens, ahead.tokens)) : ready;
}

void Limiter::take(Instant now, double tokens, Instant readySince)
{
    ++m_inFlight;
    for (auto* quota : {&m_requests, &m_adaptive}) {
        if (*quota)
            (*quota)->take(now, 1, readySince);
    }
    if (m_tokens)
        m_tokens->take(now, tokens, readySince);
    if (m_policy.adaptive)
        m_recentlySent.add(now);
}

void Limiter::release(Instant takenAt, double tokensTaken, double tokensUsed)
{
    --m_inFlight;
    if (m_tokens && m_policy.tpmCounts == TokenCounting::Used)
        m_tokens->amend(takenAt, tokensUsed - tokensTaken);
}

void Limiter::noteThrottled(Instant now, Instant sentAt)
{
    // One slowdown answers all the 429s of the attempts that were sent before it could take effect.
    if (!m_policy.adaptive || sentAt < m_lastSlowdown + kSlowdownPause)
        return;
    const double measuredOver = toSeconds(std::clamp<Duration>(now.time_since_epoch(), 1s, kRateWindow));
    const double sentPerMinute = m_recentlySent.sum(now) * 60 / measuredOver;
    const double current = m_adaptive ? std::min(sentPerMinute, m_adaptivePerMinute) : sentPerMinute;
    // A run of slowdowns is one push-back: creep back toward the rate before the first of them.
    if (now - m_lastSlowdown > 1min || current > m_throttledPerMinute)
        m_throttledPerMinute = std::max(current, kLeastPerMinute);
    m_lastSlowdown = m_lastAdapted = now;
    adaptTo(current * kSlowdown);
}

void Limiter::noteAccepted(Instant now, std::optional<double> sustainablePerMinute)
{
    if (!m_policy.adaptive)
        return;
    if (sustainablePerMinute) {
        m_throttledPerMinute = std::max(*sustainablePerMinute, kLeastPerMinute);
        adaptTo(*sustainablePerMinute);
    } else if (m_adaptive) {
        const double elapsed = toSeconds(std::min(now - m_lastAdapted, kRateWindow));
        adaptTo(m_adaptivePerMinute + m_throttledPerMinute * kCreepPerSecond * elapsed);
    }
    m_lastAdapted = now;
}

void Limiter::adaptTo(double perMinute)
{
    m_adaptivePerMinute = std::max(perMinute, kLeastPerMinute);
    if (!m_adaptive)
        m_adaptive.emplace(LimitAlgorithm::TokenBucket, m_adaptivePerMinute, m_policy.burst);
    m_adaptive->setPerMinute(m_adaptivePerMinute);
}

} // namespace bw
