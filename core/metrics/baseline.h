#pragma once

#include "core/metrics/snapshot.h"

#include <optional>

namespace bw {

/// How a figure differs from the baseline's: 0.1 is a tenth more.
struct Change {
    double baseline = 0;
    double share = 0;
    double least = 0; // these two bound it, with 95% confidence
    double most = 0;
};

/// Nothing without a baseline, or if either run lacks the figure.
std::optional<Change> changeOf(const Snapshot& snapshot, const QString& path);

} // namespace bw
