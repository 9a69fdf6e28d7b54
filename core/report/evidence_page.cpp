// The part of Evidence that people read.

#include "core/report/display.h"
#include "core/report/evidence.h"
#include "core/report/html_data.h"
#include "core/report/svg_chart.h"
#include "core/report/terms.h"

#include <cmath>
#include <span>

namespace bw {

using namespace html;

namespace {

using Sample = Evidence::Sample;

constexpr std::size_t kMostPeriods = 200;

struct Sums {
    std::int64_t attempts = 0; // that are judged
    std::int64_t failures = 0;
    CostSum cost;
    CostSum costOfFailures;
    qint64 fromMs = INT64_MAX;
    qint64 toMs = 0;

    void add(const Evidence::OfModel& model)
    {
        for (const Sample& sample : model.samples) {
            attempts += sample.isJudged() ? 1 : 0;
            failures += sample.isFailure() ? 1 : 0;
            cost.add(sample.cost);
            costOfFailures.add(sample.isFailure() ? sample.cost : 0);
            fromMs = std::min(fromMs, sample.sentMs);
            toMs = std::max(toMs, sample.endedMs);
        }
    }
};

Sums sumsOf(const Evidence& evidence)
{
    Sums sums;
    for (const Evidence::OfModel& model : evidence.models)
        sums.add(model);
    return sums;
}

QString utc(qint64 millis)
{
    return QDateTime::fromMSecsSinceEpoch(millis).toUTC().toString("yyyy-MM-dd HH:mm:ss");
}

TextTable tableOfModels(const Evidence& evidence)
{
    TextTable table{{{Tr::tr("Model"), false},
                     {Tr::tr("Attempts")},
                     {Tr::tr("Failed")},
                     {Tr::tr("Usual wait")},
                     {Tr::tr("Cost")},
                     {Tr::tr("Cost of failures")}}};
    for (const auto& [name, model] : evidence.models.asKeyValueRange()) {
        Sums sums;
        sums.add(model);
        table.rows.append({name, display::count(sums.attempts), display::count(sums.failures),
                           display::millis(model.usualWaitMs), display::money(sums.cost.total(), evidence.currency),
                           display::money(sums.costOfFailures.total(), evidence.currency)});
    }
    return table;
}

TextTable tableOfPeriods(const Evidence& evidence)
{
    TextTable table{{{Tr::tr("From (UTC)"), false},
                     {Tr::tr("To (UTC)"), false},
                     {Tr::tr("Model"), false},
                     {Tr::tr("What happened"), false},
                     {Tr::tr("Cost")}}};
    for (const Evidence::Period& period :
         std::span(evidence.periods).first(std::min(evidence.periods.size(), kMostPeriods))) {
        const QString what = period.isSlow ? Tr::tr("%1 of %2 attempts were slow, with a wait of about %3")
                                           : Tr::tr("%1 of %2 attempts failed, mostly with: %3");
        table.tones[{table.rows.size(), 3}] = period.isSlow ? Severity::Warning : Severity::Bad;
        table.rows.append({utc(period.fromMs), utc(period.toMs), period.model,
                           what.arg(display::count(period.affected), display::count(period.attempts),
                                    period.isSlow ? display::millis(period.waitMs) : termOf(period.error)),
                           display::money(period.cost.total(), evidence.currency)});
    }
    return table;
}

TextTable tableOfFailures(const Evidence& evidence)
{
    TextTable table{{{Tr::tr("Sent (UTC)"), false},
                     {Tr::tr("Model"), false},
                     {Tr::tr("Request id"), false},
                     {Tr::tr("After")},
                     {Tr::tr("Cost")},
                     {Tr::tr("Error"), false}}};
    for (const auto& [sentMs, model, attempt] : evidence.firstFailures) {
        QStringList error{attempt.status > 0 ? QString::number(attempt.status) : "", termOf(attempt.error),
                          QString::fromStdString(attempt.message)};
        error.removeAll("");
        table.rows.append({utc(sentMs), model, QString::fromStdString(attempt.providerRequestId),
                           display::span(attempt.duration), display::money(attempt.cost, evidence.currency),
                           error.join(" · ")});
    }
    return table;
}

/// The mean, over each stretch of time, of what `valueOf` knows of an attempt.
template <class Value>
Chart chartOf(const Evidence& evidence, const Sums& sums, const QString& title, const Axis& y, Value valueOf)
{
    constexpr std::int64_t kMostPoints = 100;
    const std::int64_t points =
        std::clamp<std::int64_t>(sums.attempts / evidence.models.size() / 4, 2, kMostPoints);
    const qint64 width = (sums.toMs - sums.fromMs) / points + 1;
    const auto seconds = [](qint64 millis) { return static_cast<double>(millis) / 1000; };
    Chart chart{.title = title,
                .note = "UTC",
                .x = {Unit::Utc, seconds(sums.fromMs), seconds(sums.toMs + 1)},
                .y = y,
                .whenEmpty = Tr::tr("No answers")};
    for (const auto& [name, model] : evidence.models.asKeyValueRange()) {
        std::vector<std::pair<double, int>> totals(points);
        for (const Sample& sample : model.samples) {
            if (const std::optional<double> value = valueOf(sample)) {
                auto& [sum, count] = totals[(sample.sentMs - sums.fromMs) / width];
                sum += *value;
                ++count;
            }
        }
        Series series{name, inkFor(chart.series.size())};
        for (const auto& [sum, count] : totals)
            series.points.append({seconds(sums.fromMs + width * series.points.size() + width / 2),
                                  ratio(sum, count).value_or(std::nan(""))});
        chart.series.append(series);
    }
    return chart;
}

List renderEvidenceCharts(const Evidence& evidence, const Sums& sums)
{
    const auto failed = [](const Sample& sample) {
        return !sample.isJudged() ? std::nullopt : std::optional<double>(sample.isFailure());
    };
    const auto wait = [](const Sample& sample) {
        return sample.error == ErrorClass::None ? std::optional<double>(sample.waitMs) : std::nullopt;
    };
    List charts;
    for (const Chart& chart : {chartOf(evidence, sums, Tr::tr("Failed attempts"), {Unit::Share, 0, 1}, failed),
                               chartOf(evidence, sums, Tr::tr("Mean wait"), {Unit::Millis}, wait)})
        charts.push_back(fields({{"svg", svgOf(chart, {500, 230})}}));
    return charts;
}

QStringList notesOn(const Evidence& evidence)
{
    QStringList notes{
        Tr::tr("An attempt is one HTTP call. Its wait is the time to the first token of a stream, or to the whole "
               "of another answer. An answer is slow if its wait is over %1 times the median and a second longer.")
            .arg(kSlowTimesUsual),
        Tr::tr("Costs are tokens at the prices that we have for this provider. An attempt that was refused costs "
               "nothing; one that broke off or timed out is estimated, and the bill may differ."),
        Tr::tr("Times come from the client's clock. A connection that failed or timed out may also be the fault of "
               "the network between us."),
        Tr::tr("Attempts that we cancelled, or that were refused for their content, are not counted. Error texts "
               "are cut where they may quote a prompt."),
        Tr::tr("attempts.csv, failures.csv and periods.csv have every row.")};
    if (evidence.isFromALog)
        notes << Tr::tr(
            "These figures come from a request log. Where it names no time zone, its times are taken to be UTC.");
    if (evidence.injected > 0)
        notes << Tr::tr("Attempts that are left out because we were injecting faults of our own: %1.")
                     .arg(display::count(evidence.injected));
    return notes;
}

} // namespace

QString Evidence::summary() const
{
    const Sums sums = sumsOf(*this);
    QStringList text{Tr::tr("%1 of %2 attempts failed (%3).")
                         .arg(display::count(sums.failures), display::count(sums.attempts),
                              display::percent(ratio(sums.failures, sums.attempts)))};
    if (sums.costOfFailures.total() > 0)
        text << Tr::tr("They cost about %1.").arg(display::money(sums.costOfFailures.total(), currency));
    if (const auto slow = std::ranges::count_if(periods, &Period::isSlow); slow > 0)
        text << Tr::tr("Slow periods: %1.").arg(slow);
    return display::sentences(text);
}

QByteArray Evidence::page() const
{
    const Sums sums = sumsOf(*this);
    Data page = fields({{"name", Tr::tr("Service report: %1").arg(provider)},
                        {"subtitle", Tr::tr("From %1 to %2 UTC").arg(utc(sums.fromMs), utc(sums.toMs))},
                        {"notesTitle", Tr::tr("How this was measured")}});
    page.set("verdict", dataOf(Finding{periods.empty() ? Severity::Good : Severity::Warning, summary()}));
    page.set("charts", renderEvidenceCharts(*this, sums));
    List tables;
    for (const auto& [title, table] :
         {std::pair{Tr::tr("Models"), tableOfModels(*this)},
          {periods.size() > kMostPeriods ? Tr::tr("The first periods of trouble") : Tr::tr("Periods of trouble"),
           tableOfPeriods(*this)},
          {std::ssize(firstFailures) < sums.failures ? Tr::tr("The first failures") : Tr::tr("Failures"),
           tableOfFailures(*this)}}) {
        if (!table.rows.isEmpty())
            tables.push_back(dataOf(title, table));
    }
    page.set("tables", tables);
    List notes;
    for (const QString& note : notesOn(*this))
        notes.push_back(fields({{"text", note}}));
    page.set("notes", notes);
    return rendered(":/pages/evidence.html", page);
}

} // namespace bw
