#include "core/base/clock.h"

namespace bw {

Instant Clock::nextDeadline() const
{
    return m_heap.empty() ? kNever : m_heap.front().at;
}

void Clock::fireNext()
{
    Timer& timer = *m_heap.front().timer;
    cancel(timer);
    const auto action = timer.m_action; // a copy, since it may destroy its timer
    action();
}

void Clock::schedule(Timer& timer, Instant at)
{
    const bool earliest = at < nextDeadline();
    const Entry entry{at, m_nextOrder++, &timer};
    if (!timer.isRunning()) {
        timer.m_slot = m_heap.size();
        m_heap.push_back(entry);
    }
    settle(timer.m_slot, entry);
    if (earliest)
        deadlineMovedUp();
}

void Clock::cancel(Timer& timer)
{
    const std::size_t hole = std::exchange(timer.m_slot, Timer::kIdle);
    const Entry last = m_heap.back();
    m_heap.pop_back();
    if (hole < m_heap.size())
        settle(hole, last);
}

void Clock::settle(std::size_t hole, Entry entry)
{
    const auto moveIntoHole = [&](std::size_t from) {
        m_heap[hole] = m_heap[from];
        m_heap[hole].timer->m_slot = hole;
        hole = from;
    };
    while (hole > 0 && entry.before(m_heap[(hole - 1) / 2]))
        moveIntoHole((hole - 1) / 2);
    for (std::size_t child = 2 * hole + 1; child < m_heap.size(); child = 2 * hole + 1) {
        if (child + 1 < m_heap.size() && m_heap[child + 1].before(m_heap[child]))
            ++child;
        if (!m_heap[child].before(entry))
            break;
        moveIntoHole(child);
    }
    m_heap[hole] = entry;
    entry.timer->m_slot = hole;
}

} // namespace bw
