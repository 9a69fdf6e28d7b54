#pragma once

#include "core/lab/compare.h"
#include "ui/pages/results_view.h"
#include "ui/state/workspace.h"

#include <QCheckBox>
#include <QLineEdit>
#include <QProgressBar>

namespace bw {

/// What the lab's tools share: a row of options, a button that starts a job, progress, Cancel, Export and results.
class LabTool : public QWidget {
public:
    [[nodiscard]] bool isBusy() const { return m_job.isRunning(); }
    [[nodiscard]] bool hasResults() const { return m_exporter != nullptr; }

protected:
    /// It gets the folder, and the requests in a month if the user has given them.
    using Exporter = std::function<void(const QString&, std::optional<double>)>;

    LabTool(Workspace& workspace, const QString& name, const QString& verb, const QString& hint);

    /// Starts the job. It may throw Failure.
    virtual void begin() = 0;
    /// Adds a "Simulate" switch, which is on at first.
    void offerLiveRuns();
    void setSimulated(bool simulated) { m_simulate->setChecked(simulated); }
    /// Adds a field for the monthly volume that an export prices.
    void offerVolume();
    /// Asks first if real money could be spent. Nothing if the user declines.
    std::optional<LabSetup> setup(std::optional<double> mostCost);
    /// Call it once the results are on show. They go to the history, with the files that `summary` writes, or else
    /// `exporter`.
    void finish(const QString& verdict, Exporter exporter, Exporter summary = {});
    /// What to say above the results when the scenario has this tree. Empty if they still describe it.
    [[nodiscard]] virtual QString staleText(const QJsonObject& tree) const;

    Workspace& m_workspace;
    QHBoxLayout* m_options = makeRow();
    QVBoxLayout* m_moreOptions = makeColumn();
    Notice* m_notice = new Notice;
    ResultsView* m_results;
    BackgroundJob m_job{this};

private:
    void updateButtons();
    void updateStaleness();

    QCheckBox* m_simulate = nullptr;
    QLineEdit* m_volume = new QLineEdit;
    bool m_hasVolume = false;
    QPushButton* m_start;
    QPushButton* m_cancel;
    QPushButton* m_export;
    QProgressBar* m_progress = new QProgressBar;
    QLabel* m_stale = makeParagraph({}, "warning");
    Exporter m_exporter;
    ScenarioFile m_begunWith;
    QJsonObject m_scenarioShown;
    BackgroundJob m_keeping{this};
};

} // namespace bw
