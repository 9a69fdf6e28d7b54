#pragma once

#include "core/metrics/snapshot.h"

#include <QJsonObject>

#include <cmath>

namespace bw {

/// Where a figure would lie in a far longer run, with 95% confidence, if requests are independent.
struct Bounds {
    double low = 0;
    double high = HUGE_VAL; // unknown with too few requests
};

/// Nothing for a figure that is taken as exact.
std::optional<Bounds> boundsOf(const Snapshot& snapshot, const QString& path);
Bounds boundsOfPercentile(const Histogram& times, double share);
/// Those of every figure that has any, by path.
QJsonObject intervalsJson(const Snapshot& snapshot);

/// The times that a figure such as latency_ms.p99 or models.a.p50_ms is taken from; null for any other figure.
const Histogram* timesBehind(const Snapshot& snapshot, const QString& path);
/// 0.99 for a p99; nothing for a figure that is no percentile.
std::optional<double> percentileIn(const QString& path);

} // namespace bw
