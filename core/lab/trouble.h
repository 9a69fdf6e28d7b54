#pragma once

#include "core/lab/score.h"
#include "core/lab/search_budget.h"

namespace bw {

/// What a policy is tried in, besides the user's own scenario.
enum class Trouble {
    LongerPrompts,
    LongerAnswers,
    MoreLoad,
    SlowerProvider,
    Blip,
    Bursts,
    SlowErrors,
    Hang,
    QuotaSqueeze,
    Outage,
    PartialOutage
};
constexpr auto namesOf(Trouble /*tag*/)
{
    return names("longer_prompts", "longer_answers", "more_load", "slower_provider", "blip", "bursts",
                 "slow_errors", "hang", "quota_squeeze", "outage", "partial_outage");
}

QString titleOf(Trouble trouble);

/// Puts a scenario's models and policy through each kind of trouble, at the load of its own run.
class TroubleSuite {
public:
    /// A search takes a short look at many policies, and a long one at those that it ends with.
    enum class Depth { Glance, Full };

    TroubleSuite(const Snapshot& ownRun, const SearchBudget& budget);

    [[nodiscard]] const SearchBudget& budget() const { return m_budget; }

    /// The trouble strikes the first model. Throws Cancelled.
    [[nodiscard]] Score run(Scenario scenario, Trouble trouble, Depth depth, const ProgressFn& progress) const;

private:
    void makeHealthy(Scenario& scenario) const;

    SearchBudget m_budget;
    double m_rate;
    TokenSize m_input;
    TokenSize m_output;
};

} // namespace bw
