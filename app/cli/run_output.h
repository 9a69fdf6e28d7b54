#pragma once

#include "app/cli/options.h"
#include "core/report/summary.h"
#include "core/run/run_recorder.h"
#include "core/scenario/notices.h"

namespace bw::cli {

/// Prints a run's result, and writes its reports if the options ask for them.
ExitCode conclude(const Snapshot& snapshot, const Storage& storage, const Options& options, ExitCode code);

/// For a run that has no end of its own, whose length only --duration sets.
void tellNotices(Scenario scenario, Use use, const Options& options);
std::optional<Duration> limitFrom(const Options& options, const Scenario& scenario);

/// Says when records cannot be stored, and when they can again.
void tellOfStorage(const Snapshot& before, const Snapshot& now);

/// Prints events as they happen, for a run that is left to itself.
class EventLog {
public:
    void show(const Snapshot& snapshot);

private:
    std::int64_t m_shown = 0;
};

} // namespace bw::cli
