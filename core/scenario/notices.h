#pragma once

#include "core/scenario/scenario.h"

namespace bw {

/// What a scenario is about to be used for.
enum class Use { Load, Simulation, Sweep, SimulatedSweep, UsersSweep, SimulatedUsersSweep, Gateway, Watch };

/// What its author should know first: settings that will have no effect, and models that are gone. A sentence each.
QStringList noticesAbout(const Scenario& scenario, Use use, bool hasBaseline = false);

/// The window of a rule in a watch, which must hold the rule's fewest requests.
Duration windowForProbes(const AlertRule& rule, Duration probeEvery);

} // namespace bw
