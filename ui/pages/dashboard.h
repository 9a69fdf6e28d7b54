#pragma once

#include "core/store/run_reader.h"
#include "ui/charts/chart_view.h"
#include "ui/charts/lanes_view.h"
#include "ui/state/workspace.h"
#include "ui/widgets/basics.h"
#include "ui/widgets/table_view.h"

#include <QSplitter>
#include <QTabWidget>

namespace bw {

/// A run as it happens, or afterward: tiles, charts, breaker lanes and tables.
class Dashboard : public QWidget {
    Q_OBJECT

public:
    explicit Dashboard(Workspace& workspace);

signals:
    void requestsWanted(const bw::RequestFilter& filter, const QString& description);

protected:
    void showEvent(QShowEvent* /*event*/) override { refresh(); }
    void resizeEvent(QResizeEvent* /*event*/) override { fitTiles(); }

private:
    struct TileLabels {
        QLabel* value;
        QLabel* detail;
    };

    [[nodiscard]] SnapshotPtr snapshot() const;
    QLayout* makeTiles();
    /// Gives the chart two titles to choose between. Returns the second.
    QPushButton* offerChoice(ChartView* chart, QPushButton* first, QPushButton* second);
    QWidget* makeCharts();
    /// They can be made to cover the charts.
    QWidget* makeTabs(QWidget* charts);
    void refresh();
    /// Selects the largest font size at which every tile's value fits.
    void fitTiles();
    void refreshCharts(const Snapshot& run);
    void refreshTab(const Snapshot& run);
    void refreshFindings(const Snapshot& run);

    Workspace& m_workspace;
    TimeLink* m_link = new TimeLink(this);
    QList<TileLabels> m_tiles;
    ChartView* m_requests = new ChartView("requests", m_link);
    ChartView* m_times = new ChartView("latency", m_link);
    ChartView* m_health = new ChartView("errorsByModel", m_link);
    ChartView* m_retries = new ChartView("retries", m_link);
    ChartView* m_cost = new ChartView("cost", m_link);
    QPushButton* m_showsTtft = nullptr;
    QPushButton* m_showsTokens = nullptr;
    QList<ChartView*> m_server{new ChartView("serverQueue", m_link), new ChartView("serverCache", m_link)};
    QWidget* m_serverRow = nullptr;
    ChartView* m_cacheByTurn = new ChartView("cacheByTurn", nullptr);
    TableView* m_sessions = new TableView("sessions", Tr::tr("Sessions"), TableView::Height::OfItsRows);
    TableView* m_turns = new TableView("turns", Tr::tr("Turns"), TableView::Height::OfItsRows);
    TableView* m_servers = new TableView("servers", Tr::tr("Server"), TableView::Height::OfItsRows);
    LanesView* m_lanes = new LanesView("breakers", m_link);
    QScrollArea* m_lanesArea = nullptr;
    QTabWidget* m_tabs = new QTabWidget;
    QLabel* m_whichRun = makeLabel({}, "small");
    QVBoxLayout* m_findings = makeBox<QVBoxLayout>(4);
    TableView* m_status = new TableView("status", Tr::tr("Status"));
    TableView* m_models = new TableView("models", Tr::tr("Models"));
    TableView* m_callers = new TableView("callers", Tr::tr("Callers"));
    TableView* m_timesTable = new TableView("times", Tr::tr("Times"), TableView::Height::OfItsRows);
    TableView* m_figures = new TableView("figures", Tr::tr("Figures"), TableView::Height::OfItsRows);
    TableView* m_prices = new TableView("prices", Tr::tr("Prices"), TableView::Height::OfItsRows);
    TableView* m_errors = new TableView("errors", Tr::tr("Errors"));
    TableView* m_events = new TableView("events", Tr::tr("Events"));
    std::vector<ErrorGroup> m_errorGroups;
    RunKind m_shownKind = RunKind::Load;
    qsizetype m_chartStamp = -1;
};

} // namespace bw
