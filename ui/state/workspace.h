#pragma once

#include "core/lab/search_budget.h"
#include "ui/state/monitor_session.h"
#include "ui/state/run_session.h"
#include "ui/state/scenario_editor.h"

#include <QSettings>

namespace bw {

/// All that outlasts a window, which is made again when the language changes.
class Workspace {
public:
    /// With the scenario as the program last had it, or the demo the first time.
    Workspace();
    ~Workspace();
    Q_DISABLE_COPY_MOVE(Workspace)

    /// Notes the scenario for the next launch. False if some edit, such as a secret, could not be kept.
    bool rememberScenario();
    /// The next launch opens the scenario as its file has it.
    void forgetEdits();
    /// With the scenario as it stands. These throw Failure.
    void start(MonitorSession& monitor) { start(monitor, editor); }
    /// Starts those that were running when the program last ended, each with the scenario that it had.
    void resumeMonitors();
    [[nodiscard]] bool canResumeMonitors() const { return !m_interrupted.isEmpty(); }
    [[nodiscard]] bool isMonitoring() const { return watch.isRunning() || gateway.isRunning(); }
    /// Only one run at a time can have it.
    [[nodiscard]] std::optional<quint16> freeMetricsPort() const;

    QSettings settings;
    ProviderStore providers;
    ScenarioEditor editor{&providers};
    RunSession session;
    MonitorSession watch{RunKind::Watch};
    MonitorSession gateway{RunKind::Gateway};
    bool simulates = false;
    SearchBudget searchBudget;
    std::optional<quint16> metricsPort;
    /// Why the last scenario did not come back, if it did not.
    QString restoreProblem;

private:
    void restoreScenario();
    void start(MonitorSession& monitor, ScenarioEditor& source);

    QList<MonitorSession*> m_interrupted;
    QString m_draftPath;
    QTimer m_autosave;
};

} // namespace bw
