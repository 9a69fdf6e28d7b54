#pragma once

#include "core/base/random.h"
#include "core/scenario/mock_settings.h"

namespace bw {

/// Good and bad spells of random length, in turn. They depend on the seed alone, so every policy meets the same
/// ones.
class Bursts {
public:
    Bursts(const MockModel& settings, Random random)
        : m_length(settings.burstLength.value_or(0s)), m_gap(settings.burstGap), m_random(random)
    {
        // A run may as well begin during a burst as at any other moment. The first look turns this over.
        m_isBad = m_random.uniform() >= toSeconds(m_length) / toSeconds(m_length + m_gap);
    }

    /// `now` never goes back.
    bool isBadAt(Instant now)
    {
        if (m_length == 0s)
            return false;
        while (m_until <= now) {
            m_isBad = !m_isBad;
            m_until += scaled(m_isBad ? m_length : m_gap, m_random.gamma(1));
        }
        return m_isBad;
    }

private:
    Duration m_length;
    Duration m_gap;
    Random m_random;
    bool m_isBad = false;
    Instant m_until{};
};

} // namespace bw
