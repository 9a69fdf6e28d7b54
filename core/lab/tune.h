#pragma once

#include "core/lab/knobs.h"
#include "core/lab/trial.h"
#include "core/report/chart.h"
#include "core/report/tables.h"

namespace bw {

enum class Goal { MostReliable, Fastest, Cheapest };
constexpr auto namesOf(Goal /*tag*/)
{
    return names("most-reliable", "fastest", "cheapest");
}

/// The result of a search, in simulated time, for better policies. None of its choices is clearly worse than the
/// present policy, in the user's scenario or in any kind of trouble.
struct Tuning {
    struct Choice {
        std::vector<Goal> goals; // that it is the best for
        ScenarioFile file;       // the user's, with the changes
        std::vector<PolicyChange> changes;
        Trial trial; // like `present`, on seeds that the search never saw
    };
    struct Dot {
        std::optional<double> costPerOk;
        std::optional<double> p99Ms;
        double success;
        bool isRuledOut;
    };

    std::optional<Library> library;
    Trial present;
    std::optional<Trial> recommended; // the default policy, unless it is the present one or a library is named
    std::vector<Choice> choices;      // the most reliable first
    std::vector<Dot> tried;

    /// Uses all cores. Throws BadInput or Cancelled.
    static Tuning search(const ScenarioFile& file, std::optional<Library> library = {},
                         const ProgressFn& progress = {}, const SearchBudget& budget = {});

    [[nodiscard]] QStringList caveats() const;
    [[nodiscard]] Finding verdict() const;
    [[nodiscard]] QString method() const;
    [[nodiscard]] static QString titleOf(const Choice& choice);
    /// What it changes, and what that gains and costs.
    [[nodiscard]] QString describe(const Choice& choice) const;
    /// The same, after its title.
    [[nodiscard]] QString sentenceOn(const Choice& choice) const;
    /// These have a column for the present policy, and one for each choice that changes it.
    [[nodiscard]] TextTable changesTable() const;
    [[nodiscard]] TextTable figuresTable() const;
    [[nodiscard]] TextTable troubleTable() const;
    /// p99 against cost, and success against cost, a dot for each policy tried.
    [[nodiscard]] QList<Chart> charts() const;
    /// tuned.toml for the first choice, a file for each goal, decision.html and the charts. Throws Failure.
    void exportTo(const QString& folder, std::optional<double> monthlyRequests = {}) const;
};

} // namespace bw
