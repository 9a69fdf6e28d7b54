#include "ui/pages/dashboard.h"

#include "core/metrics/ledger.h"
#include "core/report/caller_report.h"
#include "core/report/display.h"
#include "core/report/run_charts.h"
#include "core/report/server_charts.h"
#include "core/report/session_report.h"
#include "core/report/terms.h"
#include "core/watch/watch.h"
#include "ui/look/icons.h"

#include <QGridLayout>

namespace bw {
namespace {

enum Tab { StatusTab, FindingsTab, SessionsTab, ModelsTab, FiguresTab, ErrorsTab, EventsTab, CallersTab };

constexpr qsizetype kMostEvents = 1000;
constexpr int kMostLanesInView = 5;
constexpr int kLeastChartsHeight = 280;

QList<Ink> modelInks(const Snapshot& run)
{
    QList<Ink> inks;
    while (inks.size() < std::ssize(run.totals.models))
        inks << inkFor(inks.size());
    return inks;
}

std::vector<Finding> firstSteps(const Scenario& scenario)
{
    if (!scenario.usesOnlyMock())
        return {
            {Severity::Note, Tr::tr("Press Start to send this load to your endpoint.")},
            {Severity::Note,
             Tr::tr("Under Models, Test connection checks the URL, key and model first, with one tiny request.")}};
    return {{Severity::Note,
             Tr::tr("Press Start to run this against the built-in mock provider. It needs no key and no network.")},
            {Severity::Note, Tr::tr("To test your own provider, add it on the Providers page, or paste its URL and "
                                    "key under Models on the left.")},
            {Severity::Note, Tr::tr("Drag over a chart to zoom in; right-click one to save it.")}};
}

} // namespace

Dashboard::Dashboard(Workspace& workspace) : m_workspace(workspace)
{
    auto* splitter = new QSplitter(Qt::Vertical);
    splitter->setHandleWidth(8);
    QWidget* charts = makeCharts();
    splitter->addWidget(charts);
    splitter->addWidget(makeTabs(charts));
    splitter->setStretchFactor(0, 5);
    splitter->setStretchFactor(1, 2);
    splitter->setSizes({450, 160});
    splitter->restoreState(workspace.settings.value("layout/dashboard").toByteArray());
    connect(splitter, &QSplitter::splitterMoved, this,
            [this, splitter] { m_workspace.settings.setValue("layout/dashboard", splitter->saveState()); });
    auto* column = makeColumn(makeTiles(), splitter);
    column->setStretch(1, 1);
    setLayout(column);

    connect(&workspace.session, &RunSession::updated, this, &Dashboard::refresh);
    connect(&workspace.editor, &ScenarioEditor::changed, this, [this] {
        if (!m_workspace.session.shown())
            refresh();
    });
    connect(&workspace.session, &RunSession::replaced, this, [this] { m_chartStamp = -1; });
    connect(m_link, &TimeLink::selected, this, [this](double from, double to) {
        m_workspace.session.zoomTo({Instant{fromSeconds(std::floor(from))}, Instant{fromSeconds(std::ceil(to))}});
    });
    connect(m_lanes, &LanesView::bandClicked, this, [this](int model, const Band& band) {
        emit requestsWanted(
            {.due = TimeRange{Instant{fromSeconds(band.from)}, Instant{fromSeconds(band.to)}}},
            Tr::tr("Scheduled while the breaker of %1 was %2").arg(snapshot()->labelOf(model), band.label));
    });
    const auto showGroup = [this](const QModelIndex& cell) {
        const ErrorGroup& group = m_errorGroups[cell.row()];
        emit requestsWanted(
            {.model = group.model == kNoModel ? std::nullopt : std::optional(group.model), .error = group.error},
            {});
    };
    connect(m_errors, &QTableView::clicked, this, showGroup);
    connect(m_errors, &QTableView::activated, this, showGroup);
}

SnapshotPtr Dashboard::snapshot() const
{
    if (const SnapshotPtr& shown = m_workspace.session.shown())
        return shown;
    const auto scenario = std::make_shared<const Scenario>(m_workspace.editor.scenario());
    RunInfo unstarted;
    unstarted.plannedLength = scenario->load.duration;
    return Ledger(scenario).snapshot(unstarted);
}

QLayout* Dashboard::makeTiles()
{
    auto* row = makeRow();
    for (const Tile& tile : tilesOf(*snapshot())) {
        const TileLabels labels{makeLabel({}, "figure"), new ElidedLabel("small")};
        labels.value->setObjectName("tile." + tile.key);
        labels.detail->setObjectName("tile." + tile.key + ".detail");
        for (QLabel* label : {labels.value, labels.detail})
            label->setSizePolicy(QSizePolicy::Ignored, QSizePolicy::Preferred);
        QFrame* card = makeFrame(
            "card",
            padded(makeBox<QVBoxLayout>(0, makeLabel(tile.label, "small"), labels.value, labels.detail), 10, 7));
        card->setAccessibleName(tile.label);
        setTip(card, tile.meaning);
        row->addWidget(card, 1);
        m_tiles << labels;
    }
    return row;
}

QPushButton* Dashboard::offerChoice(ChartView* chart, QPushButton* first, QPushButton* second)
{
    auto* choices = new QWidget;
    choices->setLayout(makeBox<QHBoxLayout>(0, first, second));
    for (QPushButton* choice : {first, second}) {
        choice->setCheckable(true);
        choice->setAutoExclusive(true);
        connect(choice, &QPushButton::clicked, this, [this] { refreshCharts(*snapshot()); });
    }
    first->setChecked(true);
    chart->setHeading(choices);
    return second;
}

QWidget* Dashboard::makeCharts()
{
    m_showsTokens = offerChoice(m_requests, makeButton(Tr::tr("Requests/s"), "showRequests", "choice"),
                                makeButton(Tr::tr("Tokens/s"), "showTokens", "choice"));
    m_showsTtft = offerChoice(m_times, makeButton(Tr::tr("Latency"), "showLatency", "choice"),
                              makeButton("TTFT", "showTtft", "choice"));

    m_lanes->setAccessibleName(Tr::tr("Breakers"));
    m_lanes->setAccessibleDescription(Tr::tr("The state of each model's breaker. Click a span for its requests."));
    m_lanesArea = makeScrollArea(makeBox<QVBoxLayout>(0, m_lanes));
    QLabel* title = makeLabel(Tr::tr("Breakers"), "strong");
    title->setContentsMargins(0, 2, 6, 0);
    auto* lanes = makeRow();
    lanes->addWidget(title, 0, Qt::AlignTop);
    lanes->addWidget(m_lanesArea, 1);
    lanes->setContentsMargins(11, 7, 4, 2);

    auto* column = makeColumn();
    for (const auto& charts : {QList{m_requests, m_times}, QList{m_health, m_retries, m_cost}}) {
        QHBoxLayout* row = makeRow();
        for (ChartView* chart : charts)
            row->addWidget(chart, 1);
        column->addLayout(row, 1);
    }
    m_serverRow = makeFrame("", makeRow(m_server[0], m_server[1]));
    m_serverRow->hide();
    column->insertWidget(1, m_serverRow, 1);
    column->addWidget(makeFrame("card", lanes));
    // It scrolls only where a server's own charts do not fit.
    QScrollArea* area = makeScrollArea(column);
    area->setMinimumHeight(kLeastChartsHeight);
    return area;
}

QWidget* Dashboard::makeTabs(QWidget* charts)
{
    auto* figures = makeBox<QHBoxLayout>(16, makeColumn(m_timesTable, Stretch()), makeColumn(m_figures, Stretch()));
    figures->setStretch(0, 2);
    figures->setStretch(1, 1);
    m_errors->setEmptyText(Tr::tr("No errors"));
    m_errors->viewport()->setCursor(Qt::PointingHandCursor);
    m_events->setEmptyText(Tr::tr("Breaker changes, incidents and alerts appear here."));
    m_timesTable->setEmptyText(Tr::tr("No answers"));
    m_tabs->setObjectName("tabs");
    m_tabs->addTab(m_status, Tr::tr("Status"));
    m_tabs->addTab(makeScrollArea(padded(makeColumn(m_findings, Stretch()), 10, 7)), Tr::tr("Findings"));
    m_cacheByTurn->setFixedHeight(190);
    auto* sessions =
        makeBox<QHBoxLayout>(16, makeColumn(m_sessions, Stretch()), makeColumn(m_cacheByTurn, Stretch()));
    sessions->setStretch(0, 1);
    sessions->setStretch(1, 1);
    m_sessions->setEmptyText(Tr::tr("No request has ended."));
    m_tabs->addTab(makeScrollArea(makeColumn(sessions, m_turns, Stretch())), Tr::tr("Sessions"));
    m_tabs->setTabVisible(SessionsTab, false);
    m_tabs->addTab(m_models, Tr::tr("Models"));
    m_tabs->addTab(makeScrollArea(makeColumn(figures, m_servers, m_prices, Stretch())), Tr::tr("Figures"));
    m_tabs->addTab(m_errors, Tr::tr("Errors"));
    m_tabs->addTab(m_events, Tr::tr("Events"));
    m_tabs->addTab(m_callers, Tr::tr("Callers"));
    m_tabs->setTabVisible(CallersTab, false);
    m_tabs->setTabVisible(StatusTab, false);
    m_tabs->setCurrentIndex(FindingsTab);
    m_tabs->setMinimumHeight(90);
    m_whichRun->setObjectName("whichRun");
    QPushButton* expand = makeButton(Tr::tr("Expand"), "expandTables", "link");
    expand->setIcon(iconOf(Icon::Up));
    connect(expand, &QPushButton::clicked, this, [expand, charts] {
        charts->setVisible(charts->isHidden());
        expand->setText(charts->isHidden() ? Tr::tr("Show the charts") : Tr::tr("Expand"));
        expand->setIcon(iconOf(charts->isHidden() ? Icon::Down : Icon::Up));
    });
    auto* corner = makeRow(m_whichRun, expand);
    corner->setContentsMargins(0, 0, 4, 4);
    m_tabs->setCornerWidget(makeFrame("", corner));
    connect(m_tabs, &QTabWidget::currentChanged, this, [this] { refreshTab(*snapshot()); });
    return makeFrame("card", padded(makeColumn(m_tabs), 3, 2));
}

void Dashboard::refresh()
{
    if (!isVisible())
        return;
    const SnapshotPtr run = snapshot();
    const bool hasRun = m_workspace.session.shown() != nullptr;
    constexpr int kWidthForRunName = 860;
    m_whichRun->setText(hasRun && width() >= kWidthForRunName
                            ? Tr::tr("Showing %1, started %2")
                                  .arg(fontMetrics().elidedText(termOf(run->info.name), Qt::ElideRight, 220),
                                       run->info.startedAt.toLocalTime().toString("yyyy-MM-dd HH:mm"))
                            : QString());
    qsizetype index = 0;
    for (const Tile& tile : tilesOf(*run)) {
        m_tiles[index].value->setText(hasRun ? tile.value : "–");
        m_tiles[index++].detail->setText(hasRun ? tile.detail : " ");
    }
    fitTiles();
    setTone(m_tiles.first().value,
            run->totals.successRate() ? severityOfSuccess(*run->totals.successRate()) : Severity::Note);
    QList<BandRow> lanes;
    for (int model = 0; model < std::ssize(run->totals.models); ++model)
        lanes.append({run->labelOf(model), breakerBands(*run, model)});
    m_lanes->setRows(lanes, timeAxisOf(*run), incidentBands(*run), modelInks(*run));
    m_lanesArea->setFixedHeight(m_lanes->heightFor(std::min(static_cast<int>(lanes.size()), kMostLanesInView)));

    // While a run goes on, its charts change only as a second is completed.
    const auto& intervals = run->timeline.intervals();
    const qsizetype stamp = !run->info.stopReason && hasRun && run->range.isWhole() && !intervals.isEmpty()
                                ? intervals.last().second + intervals.last().width
                                : -1;
    if (std::exchange(m_chartStamp, stamp) != stamp || stamp < 0)
        refreshCharts(*run);
    if (std::exchange(m_shownKind, run->info.kind) != run->info.kind) {
        m_tabs->setTabVisible(StatusTab, run->info.isMonitoring());
        m_tabs->setCurrentIndex(run->info.isMonitoring() ? StatusTab : FindingsTab);
    }
    refreshTab(*run);
}

void Dashboard::fitTiles()
{
    QFont font = m_tiles.first().value->font();
    for (const int pixelSize : {22, 14, 11}) {
        font.setPixelSize(pixelSize);
        if (std::ranges::all_of(m_tiles, [metrics = QFontMetrics(font)](const TileLabels& tile) {
                return metrics.size(0, tile.value->text()).width() <= tile.value->width();
            }))
            break;
    }
    for (const TileLabels& tile : std::as_const(m_tiles)) {
        if (tile.value->font().pixelSize() != font.pixelSize())
            tile.value->setFont(font);
    }
}

void Dashboard::refreshCharts(const Snapshot& run)
{
    const bool isWatch = run.info.kind == RunKind::Watch;
    const auto times = m_showsTtft->isChecked() ? ttftChart : isWatch ? trendChart : latencyChart;
    for (const auto& [view, make] :
         {std::pair{m_requests, m_showsTokens->isChecked() ? &tokensChart : &requestsChart},
          {m_times, times},
          {m_health, &errorsChart},
          {m_retries, &retriesChart},
          {m_cost, &costChart}}) {
        Chart chart = make(run);
        if (!m_workspace.session.shown())
            chart.whenEmpty = view == m_requests ? Tr::tr("Press Start") : QString();
        view->setChart(chart);
    }
    const QList<Chart> atServer = serverCharts(run);
    m_serverRow->setVisible(!atServer.isEmpty());
    m_server[1]->setVisible(atServer.size() > 1);
    for (qsizetype index = 0; index < atServer.size(); ++index)
        m_server[index]->setChart(atServer[index]);
}

void Dashboard::refreshTab(const Snapshot& run)
{
    std::int64_t errors = 0;
    for (const ErrorGroup& group : run.totals.errorGroups)
        errors += group.count;
    m_tabs->setTabText(ErrorsTab,
                       errors == 0 ? Tr::tr("Errors") : Tr::tr("Errors (%1)").arg(display::count(errors)));
    if (const bool hasSessions = run.scenario->hasSessions() || run.totals.sessions.begun > 0;
        hasSessions != m_tabs->isTabVisible(SessionsTab))
        m_tabs->setTabVisible(SessionsTab, hasSessions);
    const TextTable callers = callersTable(run);
    if (callers.rows.isEmpty() == m_tabs->isTabVisible(CallersTab))
        m_tabs->setTabVisible(CallersTab, !callers.rows.isEmpty());
    switch (m_tabs->currentIndex()) {
    case CallersTab:
        m_callers->setTable(callers);
        break;
    case StatusTab:
        m_status->setTable(statusTable(run), modelInks(run));
        break;
    case FindingsTab:
        refreshFindings(run);
        break;
    case SessionsTab:
        m_sessions->setTable(sessionsTable(run));
        m_turns->setTable(turnsTable(run));
        m_cacheByTurn->setChart(cacheByTurnChart(run));
        break;
    case ModelsTab:
        m_models->setTable(modelsTable(run), modelInks(run));
        break;
    case FiguresTab:
        m_timesTable->setTable(timesTable(run));
        m_figures->setTable(figuresTable(run));
        m_servers->setTable(serversTable(run));
        m_servers->setVisible(m_servers->model()->rowCount() > 0);
        m_prices->setTable(pricesTable(*run.scenario));
        break;
    case ErrorsTab:
        m_errorGroups = errorGroupsByCount(run.totals);
        m_errors->setTable(errorsTable(run));
        break;
    default:
        m_events->setTable(eventsTable(run, kMostEvents));
    }
}

void Dashboard::refreshFindings(const Snapshot& run)
{
    const bool hasRun = m_workspace.session.shown() != nullptr;
    std::vector<Finding> all = hasRun ? findings(run) : firstSteps(*run.scenario);
    if (hasRun)
        all.insert(all.begin(), headline(run));
    while (m_findings->count() < std::ssize(all)) {
        QLabel* mark = makeLabel({}, "strong");
        mark->setFixedWidth(14);
        mark->setAlignment(Qt::AlignTop | Qt::AlignHCenter);
        QLabel* text = makeParagraph({}, m_findings->count() == 0 ? "strong" : "");
        text->setObjectName("finding." + QString::number(m_findings->count()));
        m_findings->addWidget(makeFrame("", makeBox<QHBoxLayout>(6, mark, text)));
    }
    for (int index = 0; index < m_findings->count(); ++index) {
        constexpr std::array kMarks{"✓", "•", "!", "✕"};
        QWidget* row = m_findings->itemAt(index)->widget();
        row->setVisible(index < std::ssize(all));
        if (index >= std::ssize(all))
            continue;
        const auto labels = row->findChildren<QLabel*>();
        labels[0]->setText(kMarks[static_cast<int>(all[index].severity)]);
        setTone(labels[0], all[index].severity);
        labels[1]->setText(all[index].text);
    }
}

} // namespace bw
