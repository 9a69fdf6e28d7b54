#pragma once

#include "core/policy/quota.h"

namespace bw {

/// What an attempt asks of a limiter, or all of those ahead of it.
struct Demand {
    double requests = 0;
    double tokens = 0;
};

/// One model's limits on requests, tokens and concurrency. It decides; the caller queues and waits.
class Limiter {
public:
    explicit Limiter(const LimitPolicy& policy);

    /// What an attempt is charged when it is sent.
    [[nodiscard]] double tokensFor(int input, int outputLimit, int expectedOutput) const;

    [[nodiscard]] bool hasFreeSlot() const
    {
        return !m_policy.maxConcurrent || m_inFlight < *m_policy.maxConcurrent;
    }
    /// When the rates allow one more attempt. It may be in the past.
    Instant readyAt(Instant now, double tokens, Demand ahead = {});
    void take(Instant now, double tokens, Instant readySince);
    /// Frees the slot, and settles the tokens if the policy counts those used.
    void release(Instant takenAt, double tokensTaken, double tokensUsed);

    /// For the adaptive limit: the provider answered an attempt sent at `sentAt` with a 429.
    void noteThrottled(Instant now, Instant sentAt);
    /// For the adaptive limit: an answer, and the rate that its headers say can be kept up, if they do.
    void noteAccepted(Instant now, std::optional<double> sustainablePerMinute);

private:
    void adaptTo(double perMinute);

    LimitPolicy m_policy;
    std::optional<Quota> m_requests;
    std::optional<Quota> m_tokens;
    int m_inFlight = 0;

    std::optional<Quota> m_adaptive; // absent until the provider first pushes back
    double m_adaptivePerMinute = 0;
    double m_throttledPerMinute = 0;
    Instant m_lastSlowdown{-kForever};
    Instant m_lastAdapted{};
    WindowSum m_recentlySent;
};

} // namespace bw
