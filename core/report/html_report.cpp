#include "core/report/html_report.h"

#include "core/base/failure.h"
#include "core/protocol/providers.h"
#include "core/report/baseline_report.h"
#include "core/report/caller_report.h"
#include "core/report/display.h"
#include "core/report/findings.h"
#include "core/report/html_data.h"
#include "core/report/run_charts.h"
#include "core/report/server_charts.h"
#include "core/report/session_report.h"
#include "core/report/svg_chart.h"
#include "core/report/terms.h"

#include <QFileInfo>

namespace bw {

using namespace html;

namespace {

constexpr int kPageWidth = 1000;
constexpr qsizetype kMostEvents = 60;

Data dataOfStory(const RequestStory& story, const Scenario& scenario)
{
    QList<BandRow> rows;
    List steps;
    for (const RequestStory::Step& step : story.steps(scenario)) {
        rows.append({step.title, step.bands});
        steps.push_back(fields(
            {{"title", step.title}, {"result", step.result}, {"phases", step.phases()}, {"reason", step.reason}}));
    }
    Data data = fields({{"headline", story.headline(scenario)},
                        {"cause", story.mainCause()},
                        {"svg", svgOf(rows, {Unit::Millis, 0, toMillis(story.request.latency)}, kPageWidth)}});
    data.set("steps", steps);
    return data;
}

/// Where the load went and how much there was, for a reader who was not there.
QString setupOf(const Snapshot& snapshot)
{
    const Scenario& scenario = *snapshot.scenario;
    const Load& load = scenario.load;
    if (snapshot.info.kind == RunKind::Log)
        return Tr::tr("Imported from the request log %1.").arg(QFileInfo(load.trace.path).fileName());
    QStringList models;
    for (const Model& model : scenario.reachableModels()) {
        const bool isMock = model.endpoint.isMock() || snapshot.info.simulated;
        models << Tr::tr("%1 on %2")
                      .arg(model.label,
                           isMock ? Tr::tr("the built-in mock") : baseUrlOf(model.endpoint.url).authority());
    }
    QStringList text{
        Tr::tr("Models, in fallback order: %1.").arg(models.join(Tr::tr(", ", "between the items of a list")))};
    if (snapshot.info.kind == RunKind::Load && load.users)
        text << Tr::tr("Users: %1.").arg(*load.users);
    else if (snapshot.info.kind == RunKind::Load && load.rate)
        text << (scenario.hasSessions() ? Tr::tr("Sessions a second, as set: %1.")
                                        : Tr::tr("Requests a second, as set: %1."))
                    .arg(*load.rate);
    if (snapshot.info.simulated)
        text << Tr::tr("Simulated: nothing was sent.");
    else if (scenario.usesOnlyMock())
        text << Tr::tr("No provider was called and nothing was spent: the times and faults are the mock's.");
    return display::sentences(text);
}

QList<Chart> chartsOf(const Snapshot& run)
{
    QList<Chart> charts{requestsChart(run), latencyChart(run), tokensChart(run), ttftChart(run)};
    charts << serverCharts(run) << errorsChart(run) << retriesChart(run) << costChart(run);
    if (run.totals.sessions.begun > 0)
        charts << cacheByTurnChart(run);
    return charts << latencyHistogram(run) << percentileCurve(run);
}

List tablesOf(const Snapshot& snapshot)
{
    List tables;
    const auto add = [&](const QString& title, const TextTable& table) {
        if (!table.rows.isEmpty())
            tables.push_back(dataOf(title, table));
    };
    add(Tr::tr("Baseline"), baselineTable(snapshot));
    add(Tr::tr("Sessions"), sessionsTable(snapshot));
    add(Tr::tr("Turns"), turnsTable(snapshot));
    add(Tr::tr("Times"), timesTable(snapshot));
    add(Tr::tr("Models"), modelsTable(snapshot));
    add(Tr::tr("Callers"), callersTable(snapshot));
    add(Tr::tr("Server"), serversTable(snapshot));
    add(Tr::tr("Figures"), figuresTable(snapshot));
    add(Tr::tr("Prices"), pricesTable(*snapshot.scenario));
    add(Tr::tr("Errors"), errorsTable(snapshot));
    add(Tr::tr("Latest events"), eventsTable(snapshot, kMostEvents));
    return tables;
}

} // namespace

QByteArray htmlReport(const Snapshot& snapshot, const std::vector<RequestStory>& slowest,
                      const QString& scenarioText)
{
    const RunInfo& info = snapshot.info;
    QList<BandRow> breakers;
    for (int model = 0; model < std::ssize(snapshot.totals.models); ++model)
        breakers.append({snapshot.labelOf(model), breakerBands(snapshot, model)});
    const QString subtitle = Tr::tr("Run %1, started %2 UTC, lasting %3.")
                                 .arg(info.id, info.startedAt.toUTC().toString("yyyy-MM-dd HH:mm:ss"),
                                      display::clockTime(toSeconds(info.elapsed)));
    Data page =
        fields({{"name", info.name.isEmpty() ? "Breakwater" : termOf(info.name)},
                {"subtitle", subtitle},
                {"setup", setupOf(snapshot)},
                {"shading", incidentBands(snapshot).isEmpty()
                                ? QString()
                                : Tr::tr("Shaded: an incident, which is a fault that the test itself injected.")},
                {"breakersKey", Tr::tr("Green: closed, and traffic flows. Red: open, and nothing is sent. Amber: "
                                       "half-open, and a few probes are.")},
                {"breakersTitle", Tr::tr("Breakers")},
                {"breakers", svgOf(breakers, timeAxisOf(snapshot), kPageWidth)},
                {"slowestTitle", Tr::tr("Slowest requests")},
                {"settingsTitle", Tr::tr("Settings")},
                {"settings", scenarioText}});
    page.set("verdict", dataOf(headline(snapshot)));
    page.set("tiles", dataOf(tilesOf(snapshot)));
    List notes;
    for (const Finding& finding : findings(snapshot))
        notes.push_back(dataOf(finding));
    page.set("findings", notes);
    List charts;
    for (const Chart& chart : chartsOf(snapshot))
        charts.push_back(fields({{"svg", svgOf(chart, {kPageWidth / 2, 230})}}));
    page.set("charts", charts);
    page.set("tables", tablesOf(snapshot));
    List stories;
    for (const RequestStory& story : slowest)
        stories.push_back(dataOfStory(story, *snapshot.scenario));
    page.set("slowest", stories);
    return rendered(":/pages/report.html", page);
}

} // namespace bw
