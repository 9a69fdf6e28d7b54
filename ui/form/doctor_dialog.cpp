#include "ui/form/doctor_dialog.h"

#include "core/probe/doctor.h"
#include "ui/form/fault_notice.h"

#include <QDialogButtonBox>
#include <QGridLayout>

namespace bw {

DoctorDialog::DoctorDialog(ScenarioEditor& editor, QWidget* parent)
    : QDialog(parent), m_job(new BackgroundJob(&editor))
{
    setObjectName("doctor");
    setWindowTitle(Tr::tr("Test connection"));
    setAttribute(Qt::WA_DeleteOnClose);
    m_status->setObjectName("doctorStatus");
    auto* buttons = new QDialogButtonBox(QDialogButtonBox::Close);
    connect(buttons, &QDialogButtonBox::rejected, this, &QDialog::reject);
    m_area = makeScrollArea(makeColumn(m_results, Stretch()));
    m_area->hide();
    setLayout(padded(makeColumn(m_status, m_area, buttons), 14, 12));
    resize(760, 0);

    // The job outlives the dialog, so that closing it never waits for a slow server.
    connect(this, &QDialog::finished, m_job, &BackgroundJob::abandon);
    const auto refuse = [this, &editor](const Failure& failure) {
        m_status->setText(explain(failure, editor.file()));
        setTone(m_status, Severity::Bad);
    };
    connect(m_job, &BackgroundJob::failed, this, refuse);
    try {
        m_scenario = editor.validScenario();
        m_keys = editor.keysToSend();
        examine(0);
    } catch (const BadInput& error) {
        refuse(error);
    }
}

void DoctorDialog::examine(int model)
{
    if (model == std::ssize(m_scenario.models)) {
        m_status->setText(m_problem.isEmpty() ? Tr::tr("Every model answers.")
                                              : Tr::tr("A step failed. Its line says what to do."));
        setTone(m_status, m_problem.isEmpty() ? Severity::Good : Severity::Bad);
        emit examined(m_problem);
        return;
    }
    m_status->setText(Tr::tr("Testing %1…").arg(m_scenario.models[model].label));
    m_job->start([scenario = m_scenario, keys = m_keys,
                  model](const ProgressFn& progress) { return Checkup::of(scenario, model, keys, progress); },
                 [this, model, alive = QPointer(this)](const Checkup& checkup) {
                     if (!alive)
                         return;
                     add(checkup);
                     examine(model + 1);
                 });
}

void DoctorDialog::add(const Checkup& checkup)
{
    constexpr std::array kTones{Severity::Good, Severity::Warning, Severity::Bad, Severity::Note};
    if (m_problem.isEmpty() && !checkup.passed())
        m_problem = Tr::tr("%1: %2").arg(checkup.steps.back().name, checkup.steps.back().detail);
    auto* grid = padded(new QGridLayout, 12, 10);
    grid->setHorizontalSpacing(16);
    grid->setColumnStretch(3, 1);
    grid->addWidget(makeParagraph(checkup.title, "strong"), 0, 0, 1, 4);
    int row = 0;
    for (const QStringList& cells : checkup.table().rows) {
        QLabel* result = makeLabel(cells[1]);
        setTone(result, kTones[static_cast<int>(checkup.steps[row++].result)]);
        grid->addWidget(makeLabel(cells[0]), row, 0, Qt::AlignTop);
        grid->addWidget(result, row, 1, Qt::AlignTop);
        grid->addWidget(makeLabel(cells[2], "muted"), row, 2, Qt::AlignTop | Qt::AlignRight);
        grid->addWidget(makeParagraph(cells[3]), row, 3);
    }
    QFrame* card = makeFrame("card", grid);
    m_results->addWidget(card);
    card->show();
    m_area->show();
    constexpr int kAroundResults = 100;
    const int needed = m_area->widget()->heightForWidth(width() - 40) + kAroundResults;
    resize(width(), std::clamp(needed, height(), std::max(parentWidget()->height() - 60, height())));
    move(parentWidget()->geometry().center() - rect().center());
}

} // namespace bw
