#pragma once

#include "core/metrics/snapshot.h"

namespace bw {

struct AlertMessage {
    QString title;
    QString detail;
};

/// The alerts that have fired or resolved since an earlier snapshot of the same run, which may be null.
QList<AlertMessage> alertsSince(const SnapshotPtr& before, const Snapshot& now);

/// When it fires: "Success < 95%".
QString conditionOf(const AlertRule& rule, const Scenario& scenario);

/// A few words for each that is firing now.
QStringList firingAlertsOf(const Snapshot& run);

} // namespace bw
