#pragma once

#include "core/metrics/timeline.h"

#include <deque>

namespace bw {

/// Times how long after the last incident requests succeed as they did before the first. It goes by true seconds,
/// which a long run's timeline no longer has.
class RecoveryMeter {
public:
    /// An event must come before the second that holds it.
    void add(const EventRecord& event);
    void add(const Interval& second);
    [[nodiscard]] std::optional<Duration> time() const;

private:
    struct Successes {
        Instant from{};
        std::int64_t ok = 0;
        std::int64_t all = 0;
    };

    /// If all is well over the waiting seconds from this one on.
    [[nodiscard]] std::optional<Duration> timeIfWellFrom(std::size_t first) const;

    std::optional<Instant> m_firstBegan;
    std::optional<Instant> m_lastEnded;
    Successes m_before;
    std::deque<Successes> m_waiting; // the latest seconds since the last incident ended
    std::optional<Duration> m_time;
};

} // namespace bw
