#include "core/metrics/baseline.h"

#include "core/metrics/figures.h"
#include "core/metrics/intervals.h"
#include "core/scenario/tree.h"

#include <QJsonArray>

#include <cmath>

namespace bw {

namespace {

/// The run's own bounds at a percentile that the baseline's maximum is known to be above. Without this, a baseline
/// too short to bound its p99 could not show even a tenfold slowdown.
std::optional<double> leastByMaximum(const Snapshot& run, const QString& path,
                                     const QMap<QString, QJsonValue>& baseline)
{
    constexpr double kEachSide = 0.025;
    const double maximum = baseline.value(path.section('.', 0, 0) + ".max").toDouble();
    const double answers = baseline.value("requests.ok").toDouble();
    const auto share = percentileIn(path);
    if (!share || maximum <= 0 || answers < 1)
        return std::nullopt;
    return boundsOfPercentile(*timesBehind(run, path), std::min(std::pow(kEachSide, 1 / answers), *share)).low /
               maximum -
           1;
}

} // namespace

std::optional<Change> changeOf(const Snapshot& snapshot, const QString& path)
{
    const auto baseline = flattened(snapshot.info.baseline);
    const QJsonValue figure = flattened(figuresJson(snapshot)).value(path);
    if (!baseline.value(path).isDouble() || !figure.isDouble())
        return std::nullopt;
    const double before = baseline.value(path).toDouble();
    const double now = figure.toDouble();
    const QJsonValue interval = baseline.value("intervals." + path);
    const Bounds old = interval.isArray() ? Bounds{interval[0].toDouble(), interval[1].toDouble(HUGE_VAL)}
                                          : Bounds{before, before};
    const Bounds own = boundsOf(snapshot, path).value_or(Bounds{now, now});
    const auto changeFrom = [](double from, double to) { return to == from ? 0 : to / from - 1; };
    if (before <= 0 || now <= 0)
        return Change{before, changeFrom(before, now), changeFrom(old.high, own.low),
                      changeFrom(old.low, own.high)};

    // The two runs' errors are independent, so they add as squares.
    const double ratio = now / before;
    Change change{before, ratio - 1,
                  ratio / std::exp(std::hypot(std::log(now / own.low), std::log(old.high / before))) - 1,
                  ratio * std::exp(std::hypot(std::log(own.high / now), std::log(before / old.low))) - 1};
    if (std::isinf(old.high))
        change.least = std::min(leastByMaximum(snapshot, path, baseline).value_or(change.least), change.share);
    return change;
}

} // namespace bw
