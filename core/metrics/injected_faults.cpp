#include "core/metrics/injected_faults.h"

#include <algorithm>

namespace bw {

InjectedFaults::InjectedFaults(const Scenario& scenario)
{
    for (const Model& model : scenario.models)
        m_isReal.push_back(!model.endpoint.isMock());
    for (const Incident& incident : scenario.incidents) {
        m_scriptedStarts.emplace_back(incident.at);
        m_scriptedEnds.emplace_back(incident.at + incident.duration);
    }
}

void InjectedFaults::add(const EventRecord& event)
{
    if (event.kind == EventKind::IncidentStart && std::ranges::count(m_scriptedStarts, event.at) == 0)
        m_spans.push_back({event.model, event.at, kNever});
    if (event.kind != EventKind::IncidentEnd || std::ranges::count(m_scriptedEnds, event.at) > 0)
        return;
    const auto open = std::ranges::find_if(
        m_spans, [&](const Span& span) { return span.model == event.model && span.to == kNever; });
    if (open != m_spans.end())
        open->to = event.at;
}

bool InjectedFaults::mayHaveStruck(const AttemptRecord& attempt) const
{
    return m_isReal[attempt.model] && std::ranges::any_of(m_spans, [&](const Span& span) {
               return (span.model == kNoModel || span.model == attempt.model) && attempt.sent >= span.from &&
                      attempt.sent < span.to;
           });
}

} // namespace bw
