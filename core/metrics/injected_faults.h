#pragma once

#include "core/client/records.h"
#include "core/scenario/scenario.h"

namespace bw {

/// Knows when faults were injected into attempts on a real provider, which is not to blame for those attempts.
class InjectedFaults {
public:
    explicit InjectedFaults(const Scenario& scenario);

    /// In the order of their times, and before the attempts that they bear on.
    void add(const EventRecord& event);
    [[nodiscard]] bool mayHaveStruck(const AttemptRecord& attempt) const;

private:
    struct Span {
        int model;
        Instant from;
        Instant to;
    };

    std::vector<bool> m_isReal;
    std::vector<Instant> m_scriptedStarts; // of the scenario's own incidents, which strike only the mock
    std::vector<Instant> m_scriptedEnds;
    std::vector<Span> m_spans;
};

} // namespace bw
