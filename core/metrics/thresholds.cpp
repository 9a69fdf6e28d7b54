#include "core/metrics/thresholds.h"

#include "core/base/failure.h"
#include "core/metrics/figures.h"
#include "core/scenario/tree.h"

namespace bw {

std::vector<ThresholdResult> checkThresholds(const Snapshot& snapshot)
{
    std::vector<ThresholdResult> results;
    if (snapshot.scenario->thresholds.empty() || snapshot.info.isOneOfSeveralShards())
        return results;
    const auto values = flattened(figuresJson(snapshot));
    const bool keptUp = snapshot.keptUp();
    for (const Threshold& threshold : snapshot.scenario->thresholds) {
        const QJsonValue figure = values.value(threshold.path);
        const auto value = figure.isDouble() ? std::optional(figure.toDouble()) : std::nullopt;
        if (!threshold.isRelative) {
            results.push_back({threshold, value, keptUp && value && threshold.holdsFor(*value)});
        } else if (!snapshot.info.baseline.isEmpty()) {
            const auto change = changeOf(snapshot, threshold.path);
            const bool isJudged = keptUp && change;
            results.push_back({threshold, value, isJudged && threshold.holdsFor(change->share), change,
                               isJudged && threshold.holdsFor(change->least) != threshold.holdsFor(change->most)});
        }
    }
    return results;
}

bool allHeld(const std::vector<ThresholdResult>& results)
{
    return std::ranges::all_of(results, &ThresholdResult::held);
}

QStringList figurePaths(const Scenario& scenario)
{
    return flattened(figuresJson(
                         {std::make_shared<const Scenario>(scenario), {}, Totals(scenario.models.size()), {}, {}}))
        .keys();
}

void checkThresholdPaths(const Scenario& scenario)
{
    const QStringList known = scenario.thresholds.empty() ? QStringList() : figurePaths(scenario);
    for (const Threshold& threshold : scenario.thresholds) {
        if (!known.contains(threshold.path))
            throw BadInput({"thresholds", threshold.path},
                           Tr::tr("summary.json has no such figure.") + suggestion(threshold.path, known));
    }
}

} // namespace bw
