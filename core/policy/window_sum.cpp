#include "core/policy/window_sum.h"

namespace bw {

void WindowSum::add(Instant now, double amount)
{
    expire(now);
    m_sum += amount;
    // Entries of one millisecond merge, and leave with the latest: memory is bounded and nothing leaves early.
    if (!m_entries.empty() && m_entries.back().at.time_since_epoch() / 1ms == now.time_since_epoch() / 1ms)
        m_entries.back() = {now, m_entries.back().amount + amount};
    else
        m_entries.push_back({now, amount});
}

void WindowSum::amend(Instant then, double change)
{
    const auto entry = std::ranges::lower_bound(m_entries, then, {}, &Entry::at);
    if (entry == m_entries.end() || entry->at - then >= 1ms)
        return;
    entry->amount += change;
    m_sum += change;
}

void WindowSum::clear()
{
    m_entries.clear();
    m_sum = 0;
}

double WindowSum::sum(Instant now)
{
    expire(now);
    return m_sum;
}

Instant WindowSum::fallsTo(Instant now, double level)
{
    double left = sum(now);
    Instant at = now;
    for (auto entry = m_entries.begin(); left > level && entry != m_entries.end(); ++entry) {
        left -= entry->amount;
        at = entry->at + m_window;
    }
    return at;
}

void WindowSum::expire(Instant now)
{
    while (!m_entries.empty() && m_entries.front().at + m_window <= now) {
        m_sum -= m_entries.front().amount;
        m_entries.pop_front();
    }
}

} // namespace bw
