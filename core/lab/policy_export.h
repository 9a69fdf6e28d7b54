#pragma once

#include "core/base/progress.h"
#include "core/lab/library.h"
#include "core/scenario/scenario.h"

namespace bw {

/// The scenario's policy as another library's settings, ending in a comment on what that library cannot express.
/// Limits are divided among `replicas` copies of the user's program.
QString policyFor(Library library, const Scenario& scenario, int replicas);

/// Whether the policy was tuned for this very library.
enum class Tuned { No, Yes };

/// The same, after a comment on what those settings give in a simulation of the scenario. Throws Cancelled.
QString policyWithForecast(Library library, const Scenario& scenario, int replicas, const ProgressFn& progress = {},
                           Tuned tuned = Tuned::No);

} // namespace bw
