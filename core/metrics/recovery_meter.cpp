#include "core/metrics/recovery_meter.h"

#include "core/metrics/totals.h"

#include <numeric>

namespace bw {
namespace {

constexpr std::size_t kSecondsJudged = 5;
constexpr double kRecoveredShare = 0.95;

} // namespace

void RecoveryMeter::add(const EventRecord& event)
{
    if (event.kind == EventKind::IncidentStart && !m_firstBegan) {
        m_firstBegan = event.at;
    } else if (event.kind == EventKind::IncidentEnd) {
        m_lastEnded = event.at;
        m_waiting.clear();
        m_time.reset();
    }
}

void RecoveryMeter::add(const Interval& second)
{
    const Successes these{Instant{std::chrono::seconds(second.second)}, second.outcomes[Outcome::Ok],
                          second.outcomes.judged()};
    if (these.from < m_firstBegan.value_or(kNever)) {
        m_before.ok += these.ok;
        m_before.all += these.all;
    }
    if (m_time || !m_lastEnded || these.from + 1s <= *m_lastEnded)
        return;
    m_waiting.push_back(these);
    if (m_waiting.size() == kSecondsJudged) {
        m_time = timeIfWellFrom(0);
        m_waiting.pop_front();
    }
}

std::optional<Duration> RecoveryMeter::time() const
{
    std::optional<Duration> found = m_time;
    for (std::size_t first = 0; !found && first < m_waiting.size(); ++first)
        found = timeIfWellFrom(first);
    return found;
}

std::optional<Duration> RecoveryMeter::timeIfWellFrom(std::size_t first) const
{
    Successes after;
    for (std::size_t index = first; index < m_waiting.size(); ++index) {
        after.ok += m_waiting[index].ok;
        after.all += m_waiting[index].all;
    }
    if (after.ok == 0 ||
        ratio(after.ok, after.all) < kRecoveredShare * ratio(m_before.ok, m_before.all).value_or(1))
        return std::nullopt;
    return std::max(m_waiting[first].from, *m_lastEnded) - *m_lastEnded;
}

} // namespace bw
