#pragma once

#include "core/metrics/run_info.h"

namespace bw {

/// Spells the moments of a run in UTC, as ISO 8601.
class WallClock {
public:
    explicit WallClock(const RunInfo& info)
        : m_startMs(info.startedAt.toMSecsSinceEpoch()), m_isKnown(info.hasWallClock())
    {
    }

    [[nodiscard]] qint64 epochMsOf(Instant at) const { return m_startMs + at.time_since_epoch() / 1ms; }
    /// Empty for a run that did not happen at a known time. It lasts until the next call.
    std::string_view isoOf(Instant at);

private:
    qint64 m_startMs;
    bool m_isKnown;
    qint64 m_second = -1;
    std::string m_text; // of that second
};

} // namespace bw
