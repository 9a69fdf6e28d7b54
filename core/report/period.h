#pragma once

#include "core/base/progress.h"
#include "core/store/history.h"

#include <QDateTime>

namespace bw {

/// A bound that is not valid is open.
struct Period {
    QDateTime from;
    QDateTime to;
};

/// The run, and for a gateway or a watch all others of its kind and name, oldest first. Throws Failure if a run
/// that may overlap the period cannot be read.
QStringList runsLike(const QString& runFile, const History& history, const Period& period = {});

/// Writes one run with the requests of all these that were due in the period, numbered afresh. It has the settings
/// of the last, and every model of any. Throws Failure.
void joinRuns(const QStringList& runFiles, const Period& period, const QString& path,
              const ProgressFn& progress = {});

} // namespace bw
