#pragma once

#include "core/metrics/snapshot.h"

#include <QPushButton>

namespace bw {

/// "Inject fault", with a menu of each fault for each model of the run that `run` gives.
QPushButton* makeFaultButton(const QString& name, const std::function<SnapshotPtr()>& run,
                             const std::function<void(const Incident&)>& inject);

} // namespace bw
