#pragma once

#include "core/lab/estimate.h"
#include "core/lab/measure.h"

namespace bw {

/// One contender's results: under several seeds, or in one run.
struct ContestEntry {
    QString name;
    SnapshotPtr snapshot{}; // under the scenario's own seed; null if the contest ended before its turn
    QString runFile{};
    PerEnum<Measure, Samples> samples{}; // for each seed, or for each part of the one run
    std::vector<int> held{};             // for each seed, 1 if all thresholds held

    /// Failures and slow answers come in clumps, so the noise is judged from consecutive parts of the stored run.
    static ContestEntry ofOneRun(const QString& name, const SnapshotPtr& snapshot, const QString& runFile);

    [[nodiscard]] bool isOneRun() const { return held.size() == 1; }
    [[nodiscard]] Estimate estimate(Measure which, double confidence = kUsualConfidence) const;
    /// By more than noise, and by enough to matter.
    [[nodiscard]] bool isClearlyWorseThan(const ContestEntry& other, Measure which, double confidence) const;
};

/// So that less is always better.
inline double signOf(Measure which)
{
    return isOneOf(which, Measure::Success, Measure::SessionsOk, Measure::Pace) ? -1 : 1;
}

} // namespace bw
