#pragma once

#include "core/base/clock.h"
#include "core/base/histogram.h"
#include "core/base/platform.h"
#include "core/metrics/run_info.h"

namespace bw {

/// Measures the lateness of the loop that times everything else, by a steady beat. A stall counts once for each
/// beat that it swallowed, so the percentiles are of time, not of turns.
class LagMonitor {
public:
    explicit LagMonitor(Clock& clock) : m_clock(clock), m_beat(clock, [this] { beat(); }) {}

    void start()
    {
        m_cpuAtStart = platform::threadCpuTime();
        m_due = Instant(); // a late start is lag too
        m_beat.startAt(m_due);
    }

    void stop() { m_beat.stop(); }

    /// Call it on the clock's thread.
    [[nodiscard]] ClientLag lag() const
    {
        const Duration none{};
        return {
            m_lateness.percentile(50).value_or(none), m_lateness.percentile(99).value_or(none),
            m_lateness.max().value_or(none),
            std::min(toSeconds(platform::threadCpuTime() - m_cpuAtStart) / std::max(toSeconds(m_clock.now()), 1.0),
                     1.0)};
    }

private:
    void beat()
    {
        m_lateness.add(m_clock.now() - m_due);
        m_beat.startAt(m_due += 5ms);
    }

    Clock& m_clock;
    Histogram m_lateness;
    Duration m_cpuAtStart{};
    Instant m_due{};
    Timer m_beat;
};

} // namespace bw
