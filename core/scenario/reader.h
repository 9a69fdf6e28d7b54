#pragma once

#include "core/scenario/scenario.h"
#include "core/scenario/tree.h"

namespace bw {

/// Resolves a tree of settings: defaults, presets, inheritance and prices. `file` gives the default name and the
/// folder that relative paths start from. It reads no key and no workload file. Throws BadInput.
Scenario readScenario(const QJsonObject& tree, const QString& file = {});

/// Throws BadInput if a model uses the mock by default or, beside a real model, by inheritance from `[endpoint]`.
void requireExplicitMock(const Scenario& scenario);

bool isCurrencyCode(const QString& text);
/// A name is written to reports, so a key put there by mistake must not pass for one: keys have long unbroken runs.
bool isVariableName(const QString& text);
/// Of a model that is given none.
QString defaultLabel(const QString& provider, const QString& model);

/// An explicit spend cap means nothing unless each of these models has a price. Throws BadInput.
void requirePricesUnderCap(const Scenario& scenario, const std::vector<Model>& models);

/// The tree with its policy replaced by a preset, laid over by one of its variants, or, for "current", as it is.
QJsonObject withPolicyNamed(QJsonObject tree, const QString& name);

} // namespace bw
