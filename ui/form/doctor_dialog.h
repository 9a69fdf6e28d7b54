#pragma once

#include "ui/state/scenario_editor.h"
#include "ui/widgets/basics.h"

#include <QDialog>

namespace bw {

struct Checkup;

/// Examines each model in turn, and shows each step with its time. It deletes itself when closed.
class DoctorDialog : public QDialog {
    Q_OBJECT

public:
    DoctorDialog(ScenarioEditor& editor, QWidget* parent);

signals:
    /// Every model has been tried. `problem` is the first that was found, if any.
    void examined(const QString& problem);

private:
    void examine(int model);
    void add(const Checkup& checkup);

    Scenario m_scenario;
    PastedKeys m_keys;
    QVBoxLayout* m_results = makeColumn();
    QScrollArea* m_area = nullptr;
    QLabel* m_status = makeParagraph({}, "strong");
    QString m_problem;
    BackgroundJob* m_job;
};

} // namespace bw
