#include "core/base/live_clock.h"

namespace bw {
namespace {

/// Sockets get their turn at least this often, however many timers are due. Any less, and under a heavy load new
/// requests would never catch up with the reading of old ones.
constexpr Duration kLongestTurn = 20ms;

} // namespace

LiveClock::LiveClock(SteadyTime start) : m_start(start)
{
    m_wakeUp.setSingleShot(true);
    m_wakeUp.setTimerType(Qt::PreciseTimer);
    m_wakeUp.callOnTimeout([this] { fireDue(); });
}

void LiveClock::restartAt(SteadyTime start)
{
    m_start = start;
    arm();
}

void LiveClock::deadlineMovedUp()
{
    if (!m_firing && nextDeadline() < m_armedFor)
        arm();
}

void LiveClock::fireDue()
{
    m_firing = true;
    const Instant turnStart = now();
    while (nextDeadline() <= turnStart && now() - turnStart < kLongestTurn)
        fireNext();
    m_firing = false;
    arm();
}

void LiveClock::arm()
{
    m_armedFor = nextDeadline();
    const Duration wait = std::clamp<Duration>(m_armedFor - now(), 0s, 1h);
    m_wakeUp.start(std::chrono::ceil<std::chrono::milliseconds>(wait));
}

} // namespace bw
