#pragma once

#include "app/cli/options.h"
#include "core/report/summary.h"
#include "core/scenario/scenario_file.h"

/// Each command throws BadInput or Failure for what it cannot do.
namespace bw::cli {

/// The scenario that the options name, with their overrides. Throws BadInput.
ScenarioFile scenarioFrom(const Options& options, const ScenarioFile& ifNone);

ExitCode run(const Options& options, const ScenarioFile& file);
ExitCode serve(const Options& options, const ScenarioFile& file);
ExitCode watch(const Options& options, const ScenarioFile& file);
ExitCode mock(const Options& options, const ScenarioFile& file);
ExitCode drill(const Options& options);
ExitCode doctor(const Options& options, const ScenarioFile& file);

ExitCode compare(const Options& options, const ScenarioFile& file);
ExitCode sweep(const Options& options, const ScenarioFile& file);
ExitCode tune(const Options& options, const ScenarioFile& file);
ExitCode policy(const Options& options, const ScenarioFile& file);
ExitCode calibrate(const Options& options);

ExitCode history(const Options& options);
ExitCode exportStored(const Options& options);
ExitCode importStored(const Options& options);
ExitCode merge(const Options& options);

} // namespace bw::cli
