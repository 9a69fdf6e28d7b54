#pragma once

#include "core/base/progress.h"
#include "core/report/tables.h"
#include "core/scenario/targets.h"

namespace bw {

/// Why an endpoint does or does not answer, step by step.
struct Checkup {
    enum class Result { Passed, Doubtful, Failed, Skipped };
    struct Step {
        QString name;
        Result result = Result::Passed;
        std::optional<Duration> took;
        QString detail;
    };

    QString title;
    std::vector<Step> steps; // they end at the first that fails

    /// Blocks, and sends one tiny completion. Throws BadInput.
    static Checkup of(const Scenario& scenario, int model, const PastedKeys& keys = {},
                      const ProgressFn& progress = {});

    [[nodiscard]] bool passed() const { return steps.back().result != Result::Failed; }
    [[nodiscard]] TextTable table() const;
    [[nodiscard]] QJsonObject json() const;
};

struct ModelListing {
    Problem problem;
    QStringList names; // sorted
};

/// Asks the endpoint's /models, and blocks until it answers.
ModelListing listModels(const Target& target, Duration patience = 10s);

} // namespace bw
