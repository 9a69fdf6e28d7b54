#include "core/metrics/minute_counter.h"

namespace bw {

bool countsAsDown(ErrorClass error, RunKind kind)
{
    if (isOneOf(error, ErrorClass::None, ErrorClass::Cancelled, ErrorClass::ClientLimit))
        return false;
    return kind == RunKind::Watch || isRetryable(error) || isRefusal(error) || error == ErrorClass::EmptyAnswer;
}

MinuteCounter::MinuteCounter(const Scenario& scenario, const RunInfo& info)
    : m_injected(scenario), m_kind(info.kind)
{
    noteStart(info);
}

void MinuteCounter::noteStart(const RunInfo& info)
{
    if (info.hasWallClock())
        m_intoFirstMinute = std::chrono::milliseconds(info.startedAt.toMSecsSinceEpoch()) % 1min;
}

void MinuteCounter::add(const AttemptRecord& attempt)
{
    const std::int64_t minute = (attempt.sent.time_since_epoch() + m_intoFirstMinute) / 1min;
    ModelMinute& sums = m_minutes[{minute, attempt.model}];
    sums.minute = minute;
    sums.model = attempt.model;
    sums.cost = sums.cost && attempt.cost ? std::optional(*sums.cost + *attempt.cost) : std::nullopt;
    if (attempt.quotaLeft)
        sums.quotaLeft = attempt.quotaLeft;
    if (m_injected.mayHaveStruck(attempt))
        return;
    sums.failures += countsAsDown(attempt.error, m_kind) ? 1 : 0;
    if (attempt.error == ErrorClass::None) {
        ++sums.answers;
        sums.wait += attempt.ttft.value_or(attempt.duration);
    }
}

std::vector<ModelMinute> MinuteCounter::take()
{
    std::vector<ModelMinute> all;
    all.reserve(m_minutes.size());
    for (const auto& [key, sums] : std::exchange(m_minutes, {}))
        all.push_back(sums);
    return all;
}

} // namespace bw
