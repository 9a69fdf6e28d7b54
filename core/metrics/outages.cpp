#include "core/metrics/outages.h"

namespace bw {

namespace {

template <class Counts>
std::vector<Outage> outagesIn(const Snapshot& snapshot, Counts counts)
{
    std::vector<Outage> outages;
    int incidents = 0;
    bool isOpen = false;
    for (const EventRecord& event : snapshot.events) {
        const bool begins = event.kind == EventKind::IncidentStart || event.kind == EventKind::BreakerOpen;
        const bool ends = event.kind == EventKind::IncidentEnd || event.kind == EventKind::BreakerClosed;
        const bool isUnderWay = incidents > 0 || isOpen;
        if (!counts(event) || !(begins || (ends && isUnderWay)))
            continue;
        // One incident that follows another at once is the same outage.
        if (!isUnderWay && (outages.empty() || outages.back().to < event.at))
            outages.push_back({.from = event.at, .beganWithIncident = event.kind == EventKind::IncidentStart});
        Outage& outage = outages.back();
        if (event.kind == EventKind::IncidentStart) {
            ++incidents;
        } else if (event.kind == EventKind::IncidentEnd) {
            --incidents;
            outage.incidentEnded = event.at;
        } else {
            isOpen = begins;
            outage.firstOpened = outage.firstOpened.value_or(event.at);
        }
        const bool goesOn = incidents > 0 || isOpen;
        outage.to = goesOn ? Instant{snapshot.info.elapsed} : event.at;
        outage.endedByClosing = !goesOn && event.kind == EventKind::BreakerClosed;
    }
    return outages;
}

} // namespace

std::vector<Outage> outagesOf(const Snapshot& snapshot, int model)
{
    return outagesIn(snapshot,
                     [model](const EventRecord& event) { return event.model == model || event.model == kNoModel; });
}

std::vector<Outage> incidentSpans(const Snapshot& snapshot)
{
    return outagesIn(snapshot, [](const EventRecord& event) { return !isBreakerChange(event.kind); });
}

} // namespace bw
