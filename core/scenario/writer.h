#pragma once

#include "core/scenario/scenario.h"

namespace bw {

/// The scenario with everything resolved, as TOML that runs again. Literal secrets become `${VARIABLES}`.
QString writeScenario(const Scenario& scenario);

/// The same, as a tree.
QJsonObject resolvedTree(const Scenario& scenario);
/// The same, with each setting under its dotted key.
QMap<QString, QJsonValue> flatSettings(const Scenario& scenario);

/// A Markdown page of every key, with its default and meaning.
QString keyReference();

} // namespace bw
