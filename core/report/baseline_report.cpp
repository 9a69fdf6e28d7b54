#include "core/report/baseline_report.h"

#include "core/base/failure.h"
#include "core/base/text_file.h"
#include "core/metrics/figures.h"
#include "core/report/display.h"
#include "core/report/summary.h"
#include "core/scenario/tree.h"
#include "core/store/history.h"
#include "core/store/run_reader.h"

#include <QFileInfo>
#include <QJsonDocument>

#include <cmath>

namespace bw {

namespace {

QJsonObject summaryAt(const QString& source)
{
    constexpr qsizetype kLargestSummary = 16 << 20;
    const QFileInfo place(source);
    if (!place.exists())
        return summaryJson(*RunReader(History().find(source)).snapshot());
    const QString path = place.isDir() ? source + "/summary.json" : source;
    const QJsonObject summary = QJsonDocument::fromJson(TextFile(path).readAll(kLargestSummary)).object();
    if (!summary.contains("latency_ms"))
        throw BadInput(Tr::tr("%1 is not the summary of a run.").arg(path));
    if (!summary.contains("intervals"))
        throw BadInput(Tr::tr("%1 is from an earlier version, and lacks the figures' sampling error. Name the "
                              "stored run %2, or export it again.")
                           .arg(path, summary["run"].toString()));
    return summary;
}

QString signedPercent(double share)
{
    if (!std::isfinite(share))
        return QStringLiteral("+∞");
    return (share < 0 ? "−" : "+") + display::number(100 * std::abs(share), 1) + '%';
}

QString rangeText(const Change& change)
{
    return signedPercent(change.least) + " … " + signedPercent(change.most);
}

} // namespace

QJsonObject readBaseline(const QString& source, const Scenario& scenario, bool isSimulated)
{
    QJsonObject summary = summaryAt(source);
    summary.remove("thresholds");
    if (summary.value("simulated").toBool() != isSimulated)
        throw BadInput(Tr::tr(
            "One of this run and its baseline is simulated and the other is live, so they cannot be compared."));
    if (const QString currency = summary.value("cost")["currency"].toString(); currency != scenario.currency)
        throw BadInput(
            Tr::tr("The baseline's costs are in %1, and this run's in %2.").arg(currency, scenario.currency));
    if (summary.value("client")["kept_up"] == false)
        throw BadInput(
            Tr::tr("The client did not keep up in the baseline, so its times are not the server's. Run it again."));
    const auto figures = flattened(summary);
    for (const Threshold& threshold : scenario.thresholds) {
        if (threshold.isRelative && !figures.value(threshold.path).isDouble())
            throw BadInput({"thresholds", threshold.path}, Tr::tr("The baseline has no value for this figure."));
    }
    return summary;
}

TextTable baselineTable(const Snapshot& snapshot)
{
    TextTable table{{{Tr::tr("Against the baseline"), false},
                     {Tr::tr("Baseline")},
                     {Tr::tr("This run")},
                     {Tr::tr("Change")},
                     {Tr::tr("95% interval")}}};
    if (snapshot.info.baseline.isEmpty())
        return table;
    for (const Figure& figure : figures()) {
        static const QStringList kMain{"success_rate", "ok_per_s",    "latency_ms.p50",      "latency_ms.p99",
                                       "ttft_ms.p50",  "ttft_ms.p95", "stream_tokens_per_s", "cost.per_ok"};
        const bool isWanted = kMain.contains(figure.path) ||
                              std::ranges::contains(snapshot.scenario->thresholds, figure.path, &Threshold::path);
        const auto text = [&](std::optional<double> value) {
            return figureText(figure.unit, value, snapshot.scenario->currency);
        };
        if (const auto change = isWanted ? changeOf(snapshot, figure.path) : std::nullopt)
            table.rows.append({figure.unit == FigureUnit::MoneyPerRequest ? Tr::tr(figure.label) : figure.path,
                               text(change->baseline), text(figure.value(snapshot)), signedPercent(change->share),
                               rangeText(*change)});
    }
    return table;
}

Finding findingOnChange(const ThresholdResult& result)
{
    const Threshold& threshold = result.threshold;
    if (!result.change)
        return {Severity::Bad, Tr::tr("Threshold failed: %1 %2 (it was %3).")
                                   .arg(threshold.path, threshold.rule(), Tr::tr("unknown"))};
    const QString measured = signedPercent(result.change->share) + ", " + rangeText(*result.change);
    if (result.isUndecided && !result.held)
        return {Severity::Bad,
                Tr::tr("%1 is past its limit of %2 (it was %3), but the runs are too short to rule out "
                       "chance. Longer runs would decide it.")
                    .arg(threshold.path, threshold.rule(), measured)};
    if (result.isUndecided)
        return {Severity::Warning, Tr::tr("The runs are too short to tell whether %1 %2 holds (it was %3). It does "
                                          "not fail this run; longer runs would decide it.")
                                       .arg(threshold.path, threshold.rule(), measured)};
    return {result.held ? Severity::Good : Severity::Bad,
            (result.held ? Tr::tr("Threshold held: %1 %2 (it was %3).")
                         : Tr::tr("Threshold failed: %1 %2 (it was %3)."))
                .arg(threshold.path, threshold.rule(), measured)};
}

std::vector<Finding> baselineFindings(const Snapshot& snapshot)
{
    constexpr double kOtherLoad = 0.2;
    const auto differs = [&](const QString& path) {
        const auto change = changeOf(snapshot, path);
        return change && (change->least > kOtherLoad || change->most < -kOtherLoad);
    };
    if (!differs("tokens.per_ok") && (snapshot.scenario->isClosedLoop() || !differs("offered_per_s")))
        return {};
    return {{Severity::Warning, Tr::tr("The baseline had another rate or other sizes, so the changes may be the "
                                       "load's and not the server's.")}};
}

} // namespace bw
