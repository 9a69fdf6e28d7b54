#pragma once

#include "core/base/clock.h"

#include <QTimer>

namespace bw {

using SteadyTime = std::chrono::steady_clock::time_point;

/// Real time, behind one precise timer on the creating thread's event loop.
class LiveClock final : public Clock {
public:
    explicit LiveClock(SteadyTime start = std::chrono::steady_clock::now());

    [[nodiscard]] Instant now() const override { return Instant{std::chrono::steady_clock::now() - m_start}; }
    [[nodiscard]] SteadyTime start() const { return m_start; }

    /// Moves instant zero, so that setting up is not counted as part of a run.
    void restartAt(SteadyTime start);

private:
    void deadlineMovedUp() override;
    void fireDue();
    void arm();

    SteadyTime m_start;
    QTimer m_wakeUp;
    Instant m_armedFor = kNever;
    bool m_firing = false;
};

} // namespace bw
