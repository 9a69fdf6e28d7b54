#pragma once

#include "core/lab/mock_fit.h"
#include "core/metrics/snapshot.h"
#include "core/report/findings.h"
#include "core/report/tables.h"

namespace bw {

/// What was measured, and simulations of the same traffic on the fitted mock.
struct FitCheck {
    QString name;
    Totals measured;
    std::vector<SnapshotPtr> simulated;
};

/// All figures of the first, and the main ones of the others.
TextTable fitTable(const std::vector<FitCheck>& checks);
/// Severity::Bad if the fit is poor.
Finding fitVerdict(const std::vector<FitCheck>& checks);
/// What was found of one model, and what the evidence could not show.
std::vector<Finding> fitFindings(const QString& label, const MockFit& fit);

} // namespace bw
