#pragma once

#include "core/metrics/run_info.h"
#include "core/metrics/timeline.h"
#include "core/metrics/totals.h"

#include <memory>

namespace bw {

struct TimeRange {
    Instant from{};
    Instant to = kNever;

    [[nodiscard]] bool contains(Instant at) const { return at >= from && at < to; }
    [[nodiscard]] bool isWhole() const { return *this == TimeRange(); }
    bool operator==(const TimeRange&) const = default;
};

enum class LagCause { OutOfDescriptors, Overrun, Stall, LateEvents, LateQtThreads, BusyThread };

/// Everything that a view or a report needs of a run at one moment. It never changes.
struct Snapshot {
    std::shared_ptr<const Scenario> scenario;
    RunInfo info;
    Totals totals;
    Timeline timeline;
    QList<EventRecord> events;
    TimeRange range{}; // the part of the run that the totals and the timeline cover

    /// Requests a second while they were arriving, after the warm-up. Users offer only as fast as they are
    /// answered, so theirs is taken over the whole run.
    [[nodiscard]] std::optional<double> offeredRate() const;
    /// The rate that was set, if it counts requests; otherwise the one that was offered.
    [[nodiscard]] std::optional<double> requestRate() const;
    /// Requests a second that ended other than by being cut, over the whole run.
    [[nodiscard]] std::optional<double> achievedRate() const;
    [[nodiscard]] std::optional<double> okRate() const;
    [[nodiscard]] std::optional<double> outputTokenRate() const;
    /// From 0 to 1, if the load has a known end.
    [[nodiscard]] std::optional<double> progress() const;

    /// Why the client's own lag could have distorted the figures. Nothing if it kept up.
    [[nodiscard]] std::optional<LagCause> lagCause() const;
    [[nodiscard]] bool keptUp() const { return !lagCause(); }
    [[nodiscard]] QString labelOf(int model) const
    {
        return model == kNoModel ? QString() : scenario->models[model].label;
    }

private:
    [[nodiscard]] double measuredSeconds(Duration end) const;
};

using SnapshotPtr = std::shared_ptr<const Snapshot>;

} // namespace bw
