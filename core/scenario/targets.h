#pragma once

#include "core/net/target.h"
#include "core/scenario/scenario.h"

namespace bw {

/// Keys typed into the window. They live in memory only, and come before `key_env`.
struct PastedKeys {
    QString endpoint;
    QMap<int, QString> models;
};

/// Throws BadInput, under the scenario key at fault.
Target resolveTarget(const Scenario& scenario, int model, const PastedKeys& keys = {});

} // namespace bw
