#pragma once

#include "core/base/time.h"

#include <cstdint>
#include <functional>
#include <vector>

namespace bw {

class Timer;

/// Tells the time and keeps every deadline in one heap. Subclasses decide how time passes.
class Clock {
public:
    Clock() = default;
    virtual ~Clock() = default;
    Q_DISABLE_COPY_MOVE(Clock)

    [[nodiscard]] virtual Instant now() const = 0;

protected:
    /// kNever when no timer is running.
    [[nodiscard]] Instant nextDeadline() const;
    void fireNext();
    virtual void deadlineMovedUp() {}

private:
    friend class Timer;

    struct Entry {
        Instant at;
        std::uint64_t order; // ties fire in the order they were set, which keeps simulations repeatable
        Timer* timer;

        [[nodiscard]] bool before(const Entry& other) const
        {
            return at != other.at ? at < other.at : order < other.order;
        }
    };

    void schedule(Timer& timer, Instant at);
    void cancel(Timer& timer);
    void settle(std::size_t hole, Entry entry);

    std::vector<Entry> m_heap;
    std::uint64_t m_nextOrder = 0;
};

/// A one-shot deadline. Its action may destroy the timer.
class Timer {
public:
    Timer(Clock& clock, std::function<void()> action) : m_clock(clock), m_action(std::move(action)) {}
    ~Timer() { stop(); }
    Q_DISABLE_COPY_MOVE(Timer)

    void startAt(Instant at) { m_clock.schedule(*this, at); }
    void startIn(Duration delay) { startAt(m_clock.now() + delay); }
    void stop()
    {
        if (isRunning())
            m_clock.cancel(*this);
    }
    [[nodiscard]] bool isRunning() const { return m_slot != kIdle; }

private:
    friend class Clock;
    static constexpr std::size_t kIdle = SIZE_MAX;

    Clock& m_clock;
    std::function<void()> m_action;
    std::size_t m_slot = kIdle;
};

} // namespace bw
