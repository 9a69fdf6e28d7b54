#pragma once

#include "core/lab/survey.h"
#include "ui/state/workspace.h"
#include "ui/widgets/basics.h"

#include <QCheckBox>
#include <QDialog>
#include <QDoubleSpinBox>
#include <QProgressBar>

namespace bw {

/// Says what measuring a provider will cost, then does it, and stores the fit with the provider.
class MeasureDialog : public QDialog {
public:
    MeasureDialog(Workspace& workspace, const SavedProvider& provider, QWidget* parent);

private:
    [[nodiscard]] Survey survey() const;
    void refresh();
    void start();
    void store(const Survey::Result& result);
    void say(const Finding& finding);

    Workspace& m_workspace;
    SavedProvider m_provider;
    QList<QCheckBox*> m_models;
    QDoubleSpinBox* m_rate = new QDoubleSpinBox;
    QLabel* m_cost = makeParagraph({}, "strong");
    QVBoxLayout* m_results = makeBox<QVBoxLayout>(4);
    QProgressBar* m_progress = new QProgressBar;
    QPushButton* m_start = makeButton(Tr::tr("Measure"), "measure.start", "primary");
    QPushButton* m_close = makeButton(Tr::tr("Cancel"), "measure.close");
    BackgroundJob m_job{this};
};

} // namespace bw
