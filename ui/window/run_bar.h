#pragma once

#include "ui/state/workspace.h"
#include "ui/widgets/basics.h"

#include <QCheckBox>
#include <QDoubleSpinBox>
#include <QProgressBar>

namespace bw {

/// Start, Stop, a test's progress, and what can be changed while it goes on.
class RunBar : public QWidget {
    Q_OBJECT

public:
    explicit RunBar(Workspace& workspace);

    void switchToSimulation() { m_simulate->setChecked(true); }
    /// Excludes the indicators, which wrap rather than widen the window.
    [[nodiscard]] QSize minimumSizeHint() const override;

    QPushButton* const start = makeButton(Tr::tr("Start"), "start", "primary");
    QPushButton* const stop = makeButton(Tr::tr("Stop"), "stop");
    QPushButton* const exports =
        makeMenuButton(Tr::tr("Export"), "export", [this](QMenu* menu) { fillExports(menu); });

signals:
    void simulationSwitched();
    void reportsWanted();
    void evidenceWanted(const QString& provider);

protected:
    void resizeEvent(QResizeEvent* /*event*/) override { wrapIndicators(); }

private:
    /// Moves the badge and the zoom button to a second row if the first is too narrow for them, and back.
    void wrapIndicators();
    [[nodiscard]] bool areIndicatorsWrapped() const { return m_overflowRow->indexOf(m_badge) >= 0; }
    [[nodiscard]] int indicatorsWidth() const;
    void refresh();
    void refreshPace(const Snapshot* run);
    void fillExports(QMenu* menu);
    [[nodiscard]] QString statusText() const;

    Workspace& m_workspace;
    RunSession& m_session;
    QCheckBox* m_simulate = new QCheckBox(Tr::tr("Simulate"));
    QProgressBar* m_progress = new QProgressBar;
    QLabel* m_status = new ElidedLabel("muted");
    QLabel* m_badge = makeLabel({}, "badge");
    QPushButton* m_zoomBack = makeButton({}, "zoomBack", "link");
    QDoubleSpinBox* m_pace = new QDoubleSpinBox;
    QPushButton* m_inject;
    QHBoxLayout* m_mainRow =
        makeRow(start, stop, m_simulate, m_progress, m_status, m_badge, m_zoomBack, m_pace, m_inject, exports);
    QHBoxLayout* m_overflowRow = makeRow(Stretch());
    QString m_pacedRun;
};

} // namespace bw
