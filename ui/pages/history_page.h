#pragma once

#include "core/lab/calibrate.h"
#include "core/store/history.h"
#include "ui/pages/results_view.h"
#include "ui/state/workspace.h"
#include "ui/widgets/table_view.h"

#include <QTabWidget>

namespace bw {

/// Stored runs: open, rerun, rename, delete, set two side by side, or calibrate the mock from one.
class HistoryPage : public QWidget {
    Q_OBJECT

public:
    explicit HistoryPage(Workspace& workspace);

    /// Fits the mock to a request log.
    void calibrateFromLog(const QString& path);
    /// Asks for a request log, stores it as a run and opens that.
    void importLog();

signals:
    void openWanted(const QString& file);
    void scenarioWanted(const bw::ScenarioFile& file, bool startsAtOnce);

protected:
    void showEvent(QShowEvent* /*event*/) override { reload(); }

private:
    QPushButton* addAction(const QString& text, const QString& name, int least, int most,
                           void (HistoryPage::*act)());
    [[nodiscard]] std::vector<StoredRun> selected() const;
    void reload();
    void updateButtons();

    void open();
    void rerun();
    void setLimits();
    [[nodiscard]] ScenarioFile scenarioOfLog(const QString& path) const;
    void rename();
    void remove();
    void compare();
    void calibrate();
    void showCalibration(const Calibration& calibration);

    struct Action {
        QPushButton* button;
        int least; // of selected runs
        int most;
    };

    Workspace& m_workspace;
    std::vector<StoredRun> m_runs;
    QList<Action> m_actions;
    TableView* m_table = new TableView("history", Tr::tr("History"));
    QLabel* m_usage = makeLabel({}, "muted");
    Notice* m_notice = new Notice;
    QTabWidget* m_tabs = new QTabWidget;
    ResultsView* m_results = new ResultsView("historyResults");
    BackgroundJob m_listing{this};
    BackgroundJob m_work{this};
};

} // namespace bw
