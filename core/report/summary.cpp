#include "core/report/summary.h"

#include "core/base/failure.h"
#include "core/metrics/figures.h"
#include "core/metrics/intervals.h"
#include "core/metrics/sample_size.h"
#include "core/report/lag_text.h"
#include "core/report/simulation_caveats.h"
#include "core/scenario/keys.h"

namespace bw {
namespace {

QJsonValue changeJson(const Change& change)
{
    const auto finite = [](double value) { return std::isfinite(value) ? jsonNumber(value) : QJsonValue(); };
    return QJsonObject{{"baseline", change.baseline},
                       {"share", finite(change.share)},
                       {"least", finite(change.least)},
                       {"most", finite(change.most)}};
}

} // namespace

QJsonObject summaryJson(const Snapshot& snapshot)
{
    const RunInfo& info = snapshot.info;
    QJsonObject summary = figuresJson(snapshot);
    summary["name"] = info.name;
    summary["run"] = info.id;
    summary["kind"] = textOf(info.kind);
    summary["started_at"] = info.startedAt.toUTC().toString(Qt::ISODateWithMs);
    summary["stop_reason"] = textOf(info.stopReason.value_or(StopReason::Interrupted));
    summary["simulated"] = info.simulated;
    if (!info.storeProblem().isEmpty())
        summary["store_problem"] = info.storeProblem();
    if (const QStringList caveats = caveatsOf(snapshot).details; !caveats.isEmpty())
        summary["caveats"] = QJsonArray::fromStringList(caveats);
    if (!info.shard.isEmpty())
        summary["shard"] = info.shard;
    setValueAt(summary, {"cost", "currency"}, snapshot.scenario->currency);
    const QString lagProblem = lagText(snapshot);
    setValueAt(summary, {"client", "kept_up"}, lagProblem.isEmpty());
    setValueAt(summary, {"client", "problem"}, lagProblem.isEmpty() ? QJsonValue() : QJsonValue(lagProblem));
    for (const Model& model : snapshot.scenario->models)
        setValueAt(summary, {"models", model.label, "price"},
                   model.price ? QJsonValue(writeKeys(keys::price(), *model.price)) : QJsonValue());
    QJsonArray thresholds;
    for (const ThresholdResult& result : checkThresholds(snapshot)) {
        const auto thin = thinSampleOf(snapshot, result);
        thresholds.append(
            QJsonObject{{"path", result.threshold.path},
                        {"rule", result.threshold.rule()},
                        {"value", jsonNumber(result.value)},
                        {"held", result.held},
                        {"decided", !result.isUndecided},
                        {"change", result.change ? changeJson(*result.change) : QJsonValue()},
                        {"requests_needed", thin ? QJsonValue(static_cast<qint64>(thin->needed)) : QJsonValue()}});
    }
    summary["intervals"] = intervalsJson(snapshot);
    if (!info.baseline.isEmpty())
        summary["baseline"] = info.baseline["run"];
    summary["thresholds"] = thresholds;
    return summary;
}

ExitCode exitCodeOf(const Snapshot& snapshot)
{
    const RunInfo& info = snapshot.info;
    if (info.stopReason == StopReason::Interrupted)
        return ExitCode::Interrupted;
    if (info.stopReason == StopReason::SpendCap)
        return ExitCode::SpendCap;
    // A gateway or a watch that saw only failures has still done its job.
    const bool answeredNothing = info.kind == RunKind::Load && snapshot.totals.outcomes[Outcome::Ok] == 0;
    if (answeredNothing || info.stopReason == StopReason::Overrun || !info.storeProblem().isEmpty())
        return ExitCode::CouldNot;
    const std::vector<ThresholdResult> results = checkThresholds(snapshot);
    if (std::ranges::any_of(results, &ThresholdResult::hasFailed))
        return ExitCode::ThresholdFailed;
    return allHeld(results) ? ExitCode::Success : ExitCode::Inconclusive;
}

} // namespace bw
