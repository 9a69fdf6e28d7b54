#pragma once

#include "core/metrics/thresholds.h"

#include <QJsonObject>

namespace bw {

enum class ExitCode {
    Success = 0,
    CouldNot = 1,
    BadInput = 2,
    SpendCap = 3,
    Inconclusive = 98,
    ThresholdFailed = 99,
    Interrupted = 130
};

/// The content of summary.json.
QJsonObject summaryJson(const Snapshot& snapshot);

ExitCode exitCodeOf(const Snapshot& snapshot);

} // namespace bw
