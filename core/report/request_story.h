#pragma once

#include "core/report/chart.h"
#include "core/report/tables.h"

namespace bw {

class RunReader;

/// One request with its attempts: where its time went, and why.
struct RequestStory {
    struct Step {
        QString title;     // "2 · retry · gpt-4.1"
        QString result;    // status, error and message
        QString reason;    // what was decided next
        QString facts;     // its time by the clock, tokens, finish reason, request id and quota headers
        QList<Band> bands; // in milliseconds from when the request was due

        [[nodiscard]] QString phases() const;
    };

    RequestRecord request;
    std::vector<AttemptRecord> attempts;
    std::vector<EventRecord> breakerChanges{}; // in order, from each model's last before the request was due
    QDateTime runStart{};                      // if the run has a time by the wall clock

    static RequestStory read(RunReader& run, const RequestRecord& request);

    /// Its outcome, time, attempts and cost.
    [[nodiscard]] QString result(const Scenario& scenario) const;
    /// Which request of the run it is, and its result.
    [[nodiscard]] QString headline(const Scenario& scenario) const;
    /// What took the largest part of its time, in a sentence.
    [[nodiscard]] QString mainCause() const;
    [[nodiscard]] std::vector<Step> steps(const Scenario& scenario) const;
    /// All of it as plain text, to paste into a message.
    [[nodiscard]] QString text(const Scenario& scenario) const;

private:
    [[nodiscard]] bool breakerHeldBack(int model, Instant at) const;
    [[nodiscard]] QString factsOf(const AttemptRecord& attempt, const Scenario& scenario) const;
    [[nodiscard]] QString reasonOf(std::size_t attempt, const Scenario& scenario) const;
};

} // namespace bw
