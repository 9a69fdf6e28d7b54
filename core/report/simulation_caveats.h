#pragma once

#include "core/metrics/snapshot.h"

namespace bw {

/// Why a simulated run may say little about a real provider. Both are empty for a live run, or if there is no
/// reason.
struct Caveats {
    QStringList brief;   // for a headline
    QStringList details; // the same, in full
};

/// The models that were asked, or all that other trouble could send requests to.
enum class Considered { Asked, Reachable };

Caveats caveatsOf(const Snapshot& snapshot, Considered models = Considered::Asked);
/// Of several runs, each once.
QStringList caveatsOf(const QList<SnapshotPtr>& runs);

/// Its times are neither measured nor set by the user.
bool restsOnDefaults(const Model& model);

} // namespace bw
