#pragma once

#include "core/lab/contest_entry.h"
#include "core/lab/lab_setup.h"
#include "core/lab/measure.h"
#include "core/report/run_charts.h"
#include "core/report/summary.h"
#include "core/report/tables.h"
#include "core/report/terms.h"
#include "core/run/plan.h"
#include "core/scenario/scenario_file.h"
#include "core/store/run_reader.h"

namespace bw {

struct Contender {
    QString name;
    Scenario scenario;
    PastedKeys keys{};
};

/// These throw BadInput. A policy is a preset, a variant, or "current".
std::vector<Contender> policyContenders(const ScenarioFile& file, const QStringList& policies,
                                        const PastedKeys& keys = {});
std::vector<Contender> modelContenders(const Scenario& scenario, const QStringList& labels,
                                       const PastedKeys& keys = {});

/// The same arrivals and the same faults under each contender.
struct Contest {
    static constexpr int kDefaultSeeds = 8;
    enum class Of { Policies, Models };
    enum class Rank { Unranked, Best, Tie, Worse };

    using Entry = ContestEntry;

    /// Those that nothing clearly beats, the most successful first, and the figure that ruled out the last of the
    /// others.
    struct Leaders {
        std::vector<const Entry*> entries;
        std::optional<Measure> decidedBy;
        const Entry* runnerUp = nullptr;
    };

    Of of = Of::Policies;
    std::vector<Entry> entries;

    /// Live, policies run one after another with a rest between, and models all at once, under one spend cap.
    /// Throws Failure or Cancelled.
    static Contest run(Of of, const std::vector<Contender>& contenders, const LabSetup& setup,
                       int seeds = kDefaultSeeds);

    /// By success first, and only among equals in that by time and then by cost.
    [[nodiscard]] Leaders leaders() const;
    /// Null unless the data names one.
    [[nodiscard]] const Entry* winner() const;
    /// One that answers clearly fewer requests is ranked in nothing else, since failing is fast and cheap.
    [[nodiscard]] Rank rank(std::size_t entry, Measure which) const;
    [[nodiscard]] QString titleOf(const Entry& entry) const
    {
        return of == Of::Policies ? termOf(entry.name) : entry.name;
    }
    [[nodiscard]] QStringList caveats() const;
    [[nodiscard]] Finding verdict() const;
    /// A row for each measure and a column for each entry.
    [[nodiscard]] TextTable table() const;
    [[nodiscard]] QString note() const;
    [[nodiscard]] QJsonObject json() const;
    [[nodiscard]] QList<NamedRun> runs() const;
    [[nodiscard]] ExitCode exitCode() const;
    /// compare.csv, decision.html, and each entry's own reports in a folder of its name. Throws Failure.
    void exportTo(const QString& folder, std::optional<double> monthlyRequests = {}) const;
    /// The same, without the reports of each contender.
    void exportSummaryTo(const QString& folder, std::optional<double> monthlyRequests = {}) const;

    /// Real providers cannot be told apart by a simulation of default values.
    [[nodiscard]] bool comparesDefaults() const;
};

/// Two runs side by side: their figures, and the settings in which they differ.
TextTable figureDifferences(const NamedRun& one, const NamedRun& other);
TextTable settingDifferences(const NamedRun& one, const NamedRun& other);

} // namespace bw
