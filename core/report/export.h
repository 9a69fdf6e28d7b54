#pragma once

#include "core/store/run_reader.h"

namespace bw {

/// Makes the folder and checks that it can be written. Throws Failure.
void prepareFolder(const QString& folder);

/// Writes the CSV files, summary.json, scenario.toml and report.html of a stored run. Throws Failure or Cancelled.
/// `measured` is the run as it ended. If the file could not take all of it, the summaries come from that.
SnapshotPtr exportRun(const QString& runFile, const QString& folder, const ProgressFn& progress = {},
                      const SnapshotPtr& measured = {});

} // namespace bw
