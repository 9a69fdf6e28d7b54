#pragma once

#include "core/lab/observation.h"
#include "core/report/findings.h"
#include "core/report/tables.h"
#include "core/scenario/scenario_file.h"

namespace bw {

/// A scenario whose mock behaves as something real did, and the evidence for judging the fit.
struct Calibration {
    Scenario scenario;
    std::vector<Endpoint> endpoints; // where each model was measured; a log has no URL
    TextTable fit;                   // measured and simulated figures side by side
    std::vector<Finding> findings;   // the verdict on the fit, then what was and was not found

    /// The first run gives the load and the outages; the others add to what is known of its models. These throw
    /// Failure.
    static Calibration ofRuns(const QStringList& runFiles, Spells spells = Spells::Sought);
    /// `base` has the log as its trace, and gives the model's name and price.
    static Calibration ofLog(Scenario base);

    /// The file with the fitted behaviour for each of its models that was measured. Throws BadInput if none was.
    [[nodiscard]] ScenarioFile attachedTo(ScenarioFile file) const;
    /// The findings and the table.
    [[nodiscard]] QString report() const;
    /// TOML, with that report in a comment at the top.
    [[nodiscard]] QString text() const;
};

} // namespace bw
