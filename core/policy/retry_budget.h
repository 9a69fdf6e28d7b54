#pragma once

#include "core/policy/settings.h"
#include "core/policy/window_sum.h"

namespace bw {

/// Keeps a model's retries to a share of its recent first attempts.
/// A retry is reserved when it is decided, so that a request never backs off only to be refused.
class RetryBudget {
public:
    /// With no share there is no limit.
    RetryBudget(std::optional<double> share, int floor) : m_share(share), m_floor(floor) {}

    bool hasRoom(Instant now)
    {
        return !m_share ||
               m_retries.sum(now) + m_reserved + 1 <= *m_share * m_firstAttempts.sum(now) + m_floor + 1e-9;
    }
    void reserve() { ++m_reserved; }
    void release() { --m_reserved; }

    void noteSent(Instant now, bool isRetry)
    {
        WindowSum& sent = isRetry ? m_retries : m_firstAttempts;
        if (m_share)
            sent.add(now);
    }

private:
    static constexpr Duration kWindow = 10s;

    std::optional<double> m_share;
    int m_floor;
    int m_reserved = 0;
    WindowSum m_firstAttempts{kWindow};
    WindowSum m_retries{kWindow};
};

} // namespace bw
