#pragma once

#include "core/lab/compare.h"
#include "core/scenario/notices.h"

namespace bw {

/// Finds capacity: the rate steps up until a threshold breaks or a queue grows, or down until nothing does, and
/// then closes in on the edge. Or it takes a step for each of some numbers of users.
struct Sweep {
    struct Range {
        std::optional<double> from{}; // the scenario's rate, or 1
        std::optional<double> to{};   // a hundred times that
        double factor = 1.5;
        std::vector<int> users{}; // in place of all the above

        [[nodiscard]] Use use(bool isSimulated) const
        {
            if (users.empty())
                return isSimulated ? Use::SimulatedSweep : Use::Sweep;
            return isSimulated ? Use::SimulatedUsersSweep : Use::UsersSweep;
        }
    };
    struct Step {
        double load = 0; // a rate, or users

        SnapshotPtr snapshot;
        bool hadGrowingQueue = false;
        double answerRate = 0;
        std::vector<Threshold> broken{};
        bool isOverCapacity = false; // of what the server managed in a step that overloaded it

        [[nodiscard]] bool held() const
        {
            return broken.empty() && !hadGrowingQueue && !isOverCapacity && snapshot->keptUp();
        }
    };

    std::vector<Step> steps; // by rate
    std::vector<Threshold> thresholds;
    std::optional<StopReason> cutShort;
    bool isOfUsers = false;

    /// Each step is a run of the scenario's duration, without its incidents. One spend cap covers them all.
    /// Without thresholds, a step holds at 99% success and under three times the lowest step's p95. Throws Failure.
    static Sweep run(Scenario scenario, Range range, const LabSetup& setup);

    [[nodiscard]] std::optional<double> highestHeld() const;
    /// The highest rate that held, unless a simulation had no evidence of a limit to find.
    [[nodiscard]] std::optional<double> capacity() const;
    [[nodiscard]] QStringList caveats() const;
    [[nodiscard]] QString verdict() const;
    [[nodiscard]] TextTable table() const;
    /// The main one first.
    [[nodiscard]] QList<Chart> charts() const;
    [[nodiscard]] QJsonObject json() const;
    [[nodiscard]] ExitCode exitCode() const;
    /// The ids of the stored runs that an exported live sweep names. Throws BadInput.
    static QStringList runsIn(const QString& folder);
    /// sweep.csv, sweep.svg and sweep.html. Throws Failure.
    void exportTo(const QString& folder) const;
};

/// From "1,2,4,8". Throws BadInput.
std::vector<int> parseUsers(const QString& text);

} // namespace bw
