#pragma once

#include "core/drill/drill_report.h"
#include "core/drill/drill_run.h"
#include "ui/charts/call_timeline.h"
#include "ui/state/workspace.h"
#include "ui/widgets/basics.h"

#include <QComboBox>
#include <QLineEdit>
#include <QSpinBox>
#include <QTimer>

namespace bw {

/// The fire drill: for a command, or for a program that is already running.
class DrillTool : public QWidget {
public:
    explicit DrillTool(Workspace& workspace);

    [[nodiscard]] bool isBusy() const { return m_run != nullptr; }

private:
    QLayout* makeOptions();
    QFrame* makeCurrentCard();
    [[nodiscard]] bool runsCommand() const { return m_subject->currentIndex() == 0; }
    void start();
    void end(const QString& problem);
    void addResult(const DrillResult& result);
    void refresh();
    void exportCard();

    Workspace& m_workspace;
    QComboBox* m_subject = makeComboBox("drill.subject", Tr::tr("What to drill"));
    QLineEdit* m_command = new QLineEdit;
    QLineEdit* m_keptVariables = new QLineEdit;
    QPushButton* m_folder = makeButton(Tr::tr("Folder…"), "drill.folder", "link");
    QSpinBox* m_port = new QSpinBox;
    QSpinBox* m_patience = new QSpinBox;
    QPushButton* m_start = makeButton(Tr::tr("Start the drill"), "drill.start", "primary");
    QPushButton* m_cancel = makeButton(Tr::tr("Cancel"), "drill.cancel");
    QPushButton* m_export = makeButton(Tr::tr("Export…"), "drill.export");
    QLabel* m_hint = makeParagraph({}, "muted");
    Notice* m_notice = new Notice;
    QLabel* m_verdict = makeParagraph({}, "strong");
    QVBoxLayout* m_results = makeColumn();
    QLabel* m_currentTitle = makeLabel({}, "strong");
    QLabel* m_currentText = makeParagraph();
    CallTimeline* m_currentCalls = new CallTimeline;
    QList<QPushButton*> m_endings;
    QFrame* m_current = nullptr;
    QString m_workingFolder;
    QString m_drilled;
    ReportCard m_card;
    QTimer m_refreshing;
    std::unique_ptr<DrillRun> m_run;
};

} // namespace bw
