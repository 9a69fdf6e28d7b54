#pragma once

#include "ui/state/workspace.h"
#include "ui/widgets/basics.h"

namespace bw {

/// Starts and stops the watch or the gateway, and says what it is doing.
class MonitorControls : public QWidget {
    Q_OBJECT

public:
    MonitorControls(Workspace& workspace, MonitorSession& monitor, Notice& notice);

signals:
    void chartsWanted();

protected:
    void showEvent(QShowEvent* /*event*/) override { refresh(); }

private:
    [[nodiscard]] bool isWatch() const { return m_monitor.kind() == RunKind::Watch; }
    [[nodiscard]] QString idleText() const;
    [[nodiscard]] QString runningText(const Snapshot& run) const;
    [[nodiscard]] QStringList warnings() const;
    void start();
    void toggle();
    void noteScenario();
    void refresh();

    Workspace& m_workspace;
    MonitorSession& m_monitor;
    Notice& m_notice;
    QPushButton* m_toggle;
    QPushButton* m_copy = makeButton(Tr::tr("Copy"), "gateway.copy", "link");
    QPushButton* m_restart;
    QWidget* m_whileRunning = nullptr;
    QLabel* m_address = makeLabel({}, "value");
    QLabel* m_text = makeParagraph({}, "muted");
    QLabel* m_warnings = makeParagraph({}, "warning");
    bool m_isBehind = false;
    bool m_startsAgain = false;
};

} // namespace bw
