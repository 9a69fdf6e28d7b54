#pragma once

#include "core/metrics/snapshot.h"

namespace bw {

/// A time in which a model had an incident under way, or a breaker that was not closed.
struct Outage {
    Instant from{};
    Instant to{};
    std::optional<Instant> firstOpened{};
    std::optional<Instant> incidentEnded{};
    bool beganWithIncident = false;
    bool endedByClosing = false;
};

std::vector<Outage> outagesOf(const Snapshot& snapshot, int model);
/// The times in which any model had an incident under way.
std::vector<Outage> incidentSpans(const Snapshot& snapshot);

} // namespace bw
