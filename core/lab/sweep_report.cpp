#include "core/base/text_file.h"
#include "core/input/record_files.h"
#include "core/lab/sweep.h"
#include "core/metrics/figures.h"
#include "core/report/csv_writer.h"
#include "core/report/display.h"
#include "core/report/export.h"
#include "core/report/findings.h"
#include "core/report/html_data.h"
#include "core/report/lag_text.h"
#include "core/report/simulation_caveats.h"
#include "core/report/svg_chart.h"
#include "core/report/terms.h"
#include "core/scenario/writer.h"

#include <QJsonArray>

namespace bw {
namespace {

QString spelled(const std::vector<Threshold>& thresholds)
{
    QStringList rules;
    for (const Threshold& threshold : thresholds)
        rules << threshold.path + ' ' + threshold.rule();
    return rules.join(", ");
}

/// Empty if it held.
QString whatBroke(const Sweep::Step& step)
{
    if (!step.snapshot->keptUp())
        return Tr::tr("the client itself: %1").arg(lagText(*step.snapshot));
    QStringList text{spelled(step.broken)};
    if (step.hadGrowingQueue)
        text << Tr::tr("a queue kept growing, at %1 answers/s").arg(display::number(step.answerRate, 1));
    else if (step.isOverCapacity)
        text << Tr::tr("it is more than the server managed when overloaded");
    text.removeAll(QString());
    return text.join(", ");
}

/// Answers a second while the load was on, once the first had had time to arrive.
double throughputOf(const Sweep::Step& step)
{
    const Snapshot& run = *step.snapshot;
    if (run.scenario->load.users)
        return run.okRate().value_or(0);
    const Duration busy =
        run.info.elapsed - run.scenario->load.warmup - run.totals.latency.percentile(1).value_or(0s);
    return ratio(run.totals.outcomes[Outcome::Ok], toSeconds(busy)).value_or(0);
}

QString highestHeldText(const Sweep& sweep)
{
    const auto load = sweep.highestHeld();
    if (!load)
        return sweep.isOfUsers ? Tr::tr("No number of users held.") : Tr::tr("No rate held.");
    const Snapshot& run = *std::ranges::find(sweep.steps, *load, &Sweep::Step::load)->snapshot;
    if (!sweep.isOfUsers)
        return (run.scenario->hasSessions() ? Tr::tr("The highest rate that held is %1 sessions a second.")
                                            : Tr::tr("The highest rate that held is %1 requests a second."))
            .arg(*load);
    if (!run.totals.streamTokensPerSecond())
        return Tr::tr("The most users that held is %1.").arg(*load);
    return Tr::tr("The most users that held is %1, at %2 tokens a second in all and %3 for each.")
        .arg(QString::number(*load), display::number(run.outputTokenRate(), 0),
             display::number(run.totals.streamTokensPerSecond(), 1));
}

using Reading = std::function<std::optional<double>(const Sweep::Step&)>;

Reading figure(const QString& path)
{
    return [path](const Sweep::Step& step) { return figureAt(path).value(*step.snapshot); };
}

Reading atServer(ServerMetric metric)
{
    return
        [metric](const Sweep::Step& step) { return step.snapshot->totals.models.front().server.summary(metric); };
}

void addLine(Chart& chart, Series series, const Sweep& sweep, const Reading& x, const Reading& y)
{
    for (const Sweep::Step& step : sweep.steps) {
        if (x(step) && y(step))
            series.points.append({*x(step), *y(step)});
    }
    chart.series << series;
}

/// A dot for each step, with its load beside it.
void addDots(Chart& chart, const Sweep& sweep, const Reading& x, const Reading& y)
{
    Series held{Tr::tr("held"), Ink::Green, Stroke::Dots};
    Series broke{Tr::tr("broke"), Ink::Red, Stroke::Dots};
    for (const Sweep::Step& step : sweep.steps) {
        if (!x(step) || !y(step))
            continue;
        Series& dots = step.held() ? held : broke;
        dots.points.append({*x(step), *y(step)});
        if (sweep.isOfUsers)
            dots.labels << QString::number(step.load);
    }
    chart.series << held << broke;
}

Chart latencyAgainstThroughput(const Sweep& sweep)
{
    Chart chart{.title = Tr::tr("Latency against throughput"),
                .x = {.title = Tr::tr("successful requests/s")},
                .y = {Unit::Millis},
                .whenEmpty = Tr::tr("No answers")};
    addLine(chart, {"p50", Ink::Teal}, sweep, throughputOf, figure("latency_ms.p50"));
    addLine(chart, {"p99", Ink::Plum, Stroke::Dashed}, sweep, throughputOf, figure("latency_ms.p99"));
    addDots(chart, sweep, throughputOf, figure("latency_ms.p99"));
    return chart;
}

QList<Chart> sizingCharts(const Sweep& sweep)
{
    const Reading total = figure("output_tokens_per_s");
    Chart pace{.title = Tr::tr("Tokens/s per user"),
               .note = Tr::tr("numbers are users"),
               .x = {.title = Tr::tr("tokens/s, all users together")}};
    addLine(pace, {{}, Ink::Blue}, sweep, total, figure("stream_tokens_per_s"));
    addDots(pace, sweep, total, figure("stream_tokens_per_s"));
    Chart wait{.title = Tr::tr("First token"), .x = pace.x, .y = {Unit::Millis}};
    addLine(wait, {"p50", Ink::Teal}, sweep, total, figure("ttft_ms.p50"));
    addLine(wait, {"p95", Ink::Plum, Stroke::Dashed}, sweep, total, figure("ttft_ms.p95"));
    addDots(wait, sweep, total, figure("ttft_ms.p95"));
    return pace.isEmpty() ? QList<Chart>() : QList{pace, wait};
}

Chart queueChart(const Sweep& sweep)
{
    Chart chart{.title = Tr::tr("At the server"),
                .note = Tr::tr("at its peaks"),
                .x = {.title = sweep.isOfUsers ? Tr::tr("users") : Tr::tr("Rate"), .isWhole = sweep.isOfUsers},
                .y = {.isWhole = true}};
    addLine(chart, {Tr::tr("running", "requests at a server"), Ink::Blue}, sweep, &Sweep::Step::load,
            atServer(ServerMetric::Running));
    addLine(chart, {Tr::tr("waiting", "requests at a server"), Ink::Orange, Stroke::Dashed}, sweep,
            &Sweep::Step::load, atServer(ServerMetric::Waiting));
    return chart;
}

QByteArray pageOf(const Sweep& sweep)
{
    using namespace html;
    const Snapshot& first = *sweep.steps.front().snapshot;
    const QString made = first.info.startedAt.toUTC().toString("yyyy-MM-dd HH:mm");
    const Model& model = first.scenario->models.front();
    Data page =
        fields({{"name", Tr::tr("Sweep: %1").arg(model.label + " · " + model.providerName())},
                {"subtitle",
                 (first.info.simulated ? Tr::tr("Simulated on %1 UTC") : Tr::tr("Measured on %1 UTC")).arg(made)},
                {"caveats", display::sentences(sweep.caveats())},
                {"settingsTitle", Tr::tr("Settings")},
                {"settings", writeScenario(*first.scenario)}});
    page.set("hasCaveats", !sweep.caveats().isEmpty());
    page.set("verdict", dataOf({sweep.capacity() ? Severity::Good : Severity::Warning, sweep.verdict()}));
    List charts;
    for (const Chart& chart : sweep.charts())
        charts.push_back(fields({{"svg", svgOf(chart, {500, 300})}}));
    page.set("charts", charts);
    page.set("tables", List{dataOf(Tr::tr("Steps"), sweep.table())});
    return rendered(":/pages/sweep.html", page);
}

} // namespace

QStringList Sweep::caveats() const
{
    // Steps far past the edge are beyond any measurement, and do not bear on the verdict.
    const auto edge = std::ranges::find_if_not(steps, &Step::held);
    return steps.empty() ? QStringList()
                         : caveatsOf(*(edge == steps.begin() ? *edge : *std::prev(edge)).snapshot).details;
}

QString Sweep::verdict() const
{
    const auto broken = std::ranges::find_if_not(steps, &Step::held);
    const bool isSimulated = !steps.empty() && steps.front().snapshot->info.simulated;
    QStringList text;
    if (isSimulated && highestHeld() && !capacity()) {
        text << Tr::tr("This simulation cannot name a capacity, because no limit was measured or set for the "
                       "provider. Sweep it live, or calibrate on a run that reached its limit.");
    } else {
        if (isSimulated)
            text << Tr::tr("Simulated: this is the capacity of the mock, not of an endpoint.");
        text << highestHeldText(*this);
        if (broken != steps.end()) {
            const QString what = whatBroke(*broken);
            text << (what.back().isPunct() ? Tr::tr("At %1, this broke: %2") : Tr::tr("At %1, this broke: %2."))
                        .arg(QString::number(broken->load), what);
        } else if (!cutShort) {
            text << Tr::tr("Nothing broke, so the capacity was not found.");
        }
    }
    if (cutShort == StopReason::SpendCap)
        text << Tr::tr("The spend cap stopped the run.");
    else if (cutShort == StopReason::Refused)
        text << Tr::tr("The run stopped because every attempt was refused.");
    else if (cutShort)
        text << Tr::tr("The run was interrupted.");
    text << Tr::tr("Judged by: %1.").arg(spelled(thresholds))
         << Tr::tr("A few failures that may be chance do not break a step.");
    return display::sentences(text);
}

TextTable Sweep::table() const
{
    TextTable table{{{isOfUsers ? Tr::tr("Users") : Tr::tr("Rate")},
                     {Tr::tr("Successful requests/s")},
                     {Tr::tr("Tokens/s")},
                     {Tr::tr("Per user")},
                     {Tr::tr("Success")},
                     {"p50"},
                     {"p99"},
                     {"TTFT p95"},
                     {Tr::tr("Cost")},
                     {Tr::tr("Result"), false}}};
    for (const Step& step : steps) {
        const Totals& totals = step.snapshot->totals;
        table.tones[{table.rows.size(), table.columns.size() - 1}] = step.held() ? Severity::Good : Severity::Bad;
        table.rows.append({QString::number(step.load), display::number(throughputOf(step), 1),
                           display::number(step.snapshot->outputTokenRate(), 0),
                           display::number(totals.streamTokensPerSecond(), 1),
                           display::percent(totals.successRate()), display::span(totals.latency.percentile(50)),
                           display::span(totals.latency.percentile(99)), display::span(totals.ttft.percentile(95)),
                           display::money(totals.bill.all().total(), step.snapshot->scenario->currency),
                           step.held() ? Tr::tr("held") : Tr::tr("broke: %1").arg(whatBroke(step))});
    }
    return table;
}

QList<Chart> Sweep::charts() const
{
    QList<Chart> all = isOfUsers ? sizingCharts(*this) : QList<Chart>();
    all << latencyAgainstThroughput(*this);
    if (const Chart queue = queueChart(*this); !queue.isEmpty())
        all << queue;
    return all;
}

QJsonObject Sweep::json() const
{
    QJsonArray all;
    for (const Step& step : steps)
        all.append(QJsonObject{{isOfUsers ? "users" : "rate", step.load},
                               {"held", step.held()},
                               {"broke", whatBroke(step)},
                               {"summary", summaryJson(*step.snapshot)}});
    return {{"verdict", verdict()},
            {"caveats", QJsonArray::fromStringList(caveats())},
            {"capacity", jsonNumber(capacity())},
            {"stop_reason", textOf(cutShort.value_or(StopReason::Completed))},
            {"steps", all}};
}

ExitCode Sweep::exitCode() const
{
    if (cutShort)
        return cutShort == StopReason::Interrupted ? ExitCode::Interrupted
               : cutShort == StopReason::SpendCap  ? ExitCode::SpendCap
                                                   : ExitCode::CouldNot;
    if (highestHeld())
        return ExitCode::Success;
    return steps.front().snapshot->totals.outcomes[Outcome::Ok] == 0 ? ExitCode::CouldNot
                                                                     : ExitCode::ThresholdFailed;
}

void Sweep::exportTo(const QString& folder) const
{
    prepareFolder(folder);
    CsvWriter file(folder + "/sweep.csv",
                   "rate,ok_per_s,success_rate,p50_ms,p99_ms,ttft_p95_ms,cost,held,broke,run,"
                   "users,output_tokens_per_s,tokens_per_s_per_user,input_tokens,cached_tokens,output_tokens,"
                   "server_input_tokens,server_output_tokens");
    for (const Step& step : steps) {
        const Totals& totals = step.snapshot->totals;
        const std::optional<double> none;
        file.row(isOfUsers ? none : step.load, throughputOf(step), totals.successRate(),
                 totals.latency.percentile(50), totals.latency.percentile(99), totals.ttft.percentile(95),
                 totals.bill.all().total(), step.held(), whatBroke(step).toStdString(),
                 step.snapshot->info.id.toStdString(), isOfUsers ? step.load : none,
                 step.snapshot->outputTokenRate(), totals.streamTokensPerSecond(), totals.bill.tokens.input,
                 totals.bill.tokens.cached, totals.bill.tokens.output, atServer(ServerMetric::InputTokens)(step),
                 atServer(ServerMetric::OutputTokens)(step));
    }
    file.commit();
    saveFile(folder + "/sweep.svg", svgOf(charts().first(), {720, 400}).toUtf8());
    if (!steps.empty())
        saveFile(folder + "/sweep.html", pageOf(*this));
}

QStringList Sweep::runsIn(const QString& folder)
{
    const QString path = folder + "/sweep.csv";
    const auto layout = findCsvHeader(
        path, {}, [](const std::vector<std::string>& headings) { return std::ranges::count(headings, "run") > 0; });
    QStringList runs;
    if (layout) {
        const std::size_t column = std::ranges::find(layout->headings, "run") - layout->headings.begin();
        TextFile file(path);
        forEachCsvRow(file, *layout, [&](std::span<const std::string> cells, std::int64_t /*line*/) {
            if (column < cells.size() && !cells[column].empty())
                runs << QString::fromStdString(cells[column]);
        });
    }
    if (runs.isEmpty())
        throw BadInput(Tr::tr("%1 names no stored run. Only a live sweep has them.").arg(path));
    return runs;
}

} // namespace bw
