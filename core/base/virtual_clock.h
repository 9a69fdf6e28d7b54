#pragma once

#include "core/base/clock.h"

namespace bw {

/// Time that jumps from one deadline to the next.
class VirtualClock final : public Clock {
public:
    [[nodiscard]] Instant now() const override { return m_now; }

    [[nodiscard]] Instant next() const { return nextDeadline(); }

    /// Fires the next timer. False if there is none.
    bool step()
    {
        if (nextDeadline() == kNever)
            return false;
        m_now = std::max(m_now, nextDeadline());
        fireNext();
        return true;
    }

    void runUntil(Instant end)
    {
        while (nextDeadline() <= end && step()) {
        }
        m_now = std::max(m_now, end);
    }
    void runFor(Duration span) { runUntil(m_now + span); }

    /// Time passes with no timer firing, as when a machine sleeps.
    void jump(Duration span) { m_now += span; }

private:
    Instant m_now{};
};

} // namespace bw
