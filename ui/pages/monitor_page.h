#pragma once

#include "ui/form/setup_sections.h"
#include "ui/pages/monitor_controls.h"
#include "ui/pages/status_board.h"
#include "ui/widgets/table_view.h"

namespace bw {

/// A status page of the user's own: the watch, the gateway, each model's uptime, and the alerts.
class MonitorPage : public QWidget {
    Q_OBJECT

public:
    explicit MonitorPage(Workspace& workspace);

signals:
    void sectionWanted(bw::Section section);
    void chartsWanted(const bw::MonitorSession& monitor);

protected:
    void showEvent(QShowEvent* /*event*/) override { refreshAlerts(); }

private:
    QLayout* makeHead();
    void fillExports(QMenu* menu);
    void refreshAlerts();

    Workspace& m_workspace;
    Notice* m_notice = new Notice;
    MonitorControls* m_watch;
    MonitorControls* m_gateway;
    StatusBoard* m_board;
    TableView* m_alerts = new TableView("alerts", Tr::tr("Alerts"), TableView::Height::OfItsRows);
    QLabel* m_noAlerts = makeParagraph({}, "muted");
    BackgroundJob m_exporting{this};
};

} // namespace bw
