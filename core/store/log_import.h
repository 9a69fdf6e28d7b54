#pragma once

#include "core/base/failure.h"
#include "core/base/progress.h"
#include "core/scenario/scenario_file.h"
#include "core/store/history.h"

namespace bw {

struct ImportedLog {
    QString file;        // of the stored run
    QStringList notices; // of what in the log was left out
};

/// Stores a request log as a run. `base` has the log as its trace. Its first model names the rows that name none,
/// and its models give their prices to those of the same name. Throws Failure or Cancelled.
ImportedLog importLog(const ScenarioFile& base, const QString& provider, const History& history,
                      const ProgressFn& progress = {});

} // namespace bw
