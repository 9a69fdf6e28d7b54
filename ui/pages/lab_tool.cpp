#include "ui/pages/lab_tool.h"

#include "core/report/display.h"
#include "core/store/history.h"
#include "ui/form/fault_notice.h"
#include "ui/pages/exporting.h"
#include "ui/state/lab_archive.h"

#include <QDesktopServices>
#include <QDir>
#include <QFileDialog>
#include <QRegularExpressionValidator>

namespace bw {

LabTool::LabTool(Workspace& workspace, const QString& name, const QString& verb, const QString& hint)
    : m_workspace(workspace), m_results(new ResultsView(name)),
      m_start(makeButton(verb, name + ".start", "primary")),
      m_cancel(makeButton(Tr::tr("Cancel"), name + ".cancel")),
      m_export(makeButton(Tr::tr("Export…"), name + ".export"))
{
    m_progress->setTextVisible(false);
    m_progress->setMinimumWidth(40);
    m_progress->setMaximumWidth(140);
    m_volume->setObjectName(name + ".volume");
    m_volume->setAccessibleName(Tr::tr("Requests a month"));
    m_volume->setPlaceholderText(m_volume->accessibleName());
    m_volume->setValidator(new QRegularExpressionValidator(QRegularExpression("[1-9][0-9]{0,13}"), m_volume));
    m_volume->setFixedWidth(140);
    setTip(
        m_volume,
        Tr::tr("The volume that the exported decision page prices. Otherwise the test's own rate, for 30 days."));
    m_results->setHint(hint);
    auto* controls =
        makeColumn(makeRow(m_start, m_options, Stretch(), m_progress, m_cancel, m_volume, m_export), m_moreOptions);
    auto* column = makeColumn(makeFrame("card", padded(controls, 10, 8)), m_notice, m_stale, m_results);
    column->setContentsMargins(0, 8, 0, 0);
    column->setStretch(3, 1);
    m_stale->setObjectName(name + ".stale");
    m_stale->setContentsMargins(4, 0, 4, 0);
    m_stale->hide();
    setLayout(column);

    connect(m_start, &QPushButton::clicked, this, [this] {
        m_notice->hide();
        try {
            m_begunWith = m_workspace.editor.file();
            begin();
        } catch (const Failure& failure) {
            report(failure, m_workspace.editor, *m_notice);
        }
    });
    connect(m_cancel, &QPushButton::clicked, &m_job, &BackgroundJob::cancel);
    connect(m_export, &QPushButton::clicked, this, [this, name] {
        const QString folder = chooseExportFolder(this, m_workspace.settings, name + '-' + History::newId());
        if (folder.isEmpty())
            return;
        const auto volume = m_volume->text().isEmpty() ? std::nullopt : std::optional(m_volume->text().toDouble());
        const auto write = [folder, volume, exporter = m_exporter](const ProgressFn&) {
            exporter(folder, volume);
            return folder;
        };
        m_job.start(write, [this](const QString& written) {
            tellOfExport(*m_notice, written, QDir(written).entryList({"decision.html", "sweep.html"}).value(0));
        });
    });
    connect(&workspace.editor, &ScenarioEditor::changed, this, &LabTool::updateStaleness);
    connect(&m_keeping, &BackgroundJob::failed, this, [this](const Failure& failure) {
        m_notice->warn(Tr::tr("The result could not be kept in the history. %1").arg(failure.message()));
    });
    connect(&m_job, &BackgroundJob::changed, this, &LabTool::updateButtons);
    connect(&m_job, &BackgroundJob::failed, this,
            [this](const Failure& failure) { report(failure, m_workspace.editor, *m_notice); });
    updateButtons();
}

void LabTool::offerLiveRuns()
{
    m_simulate = new QCheckBox(Tr::tr("Simulate"));
    m_simulate->setObjectName(m_results->objectName() + ".simulate");
    m_simulate->setChecked(true);
    setTip(m_simulate, Tr::tr("In virtual time against the mock, whatever the URLs. Nothing is sent or spent."));
    m_options->addWidget(m_simulate);
}

void LabTool::offerVolume()
{
    m_hasVolume = true;
    updateButtons();
}

std::optional<LabSetup> LabTool::setup(std::optional<double> mostCost)
{
    ScenarioEditor& editor = m_workspace.editor;
    const Scenario& scenario = editor.validScenario();
    if (m_simulate->isChecked())
        return LabSetup{true, {}, m_workspace.session.scratchFolder()};
    if (m_workspace.session.isLive())
        throw Failure(Tr::tr("A run is under way, and the two would disturb each other. Stop it first."));
    if (!scenario.usesOnlyMock()) {
        const auto cap = Plan::draft(scenario, std::make_shared<Workload>()).spendCap();
        QStringList question{
            Tr::tr("This sends real traffic. Runs that follow one another may have a minute's rest between them.")};
        if (mostCost)
            question << Tr::tr("It should cost up to %1.").arg(display::money(mostCost, scenario.currency));
        question
            << (cap ? Tr::tr("One spend cap of %1 covers all of it.").arg(display::money(cap, scenario.currency))
                    : Tr::tr("There is no spend cap."));
        if (ask(this, display::sentences(question), QMessageBox::Ok | QMessageBox::Cancel) != QMessageBox::Ok)
            return std::nullopt;
    }
    return LabSetup{false, editor.keysToSend()};
}

void LabTool::finish(const QString& verdict, Exporter exporter, Exporter summary)
{
    m_exporter = std::move(exporter);
    m_scenarioShown = m_begunWith.document.tree();
    LabResult result = LabResult::fresh();
    result.tool = m_results->objectName();
    result.scenario = nameOfScenario(m_begunWith);
    result.verdict = verdict;
    result.parts = m_results->content();
    const auto keep = [result, write = summary ? std::move(summary) : m_exporter](const ProgressFn&) {
        result.save();
        write(result.folder, std::nullopt);
        return true;
    };
    m_keeping.start(keep, [](bool /*isKept*/) {});
    updateButtons();
    updateStaleness();
}

QString LabTool::staleText(const QJsonObject& tree) const
{
    return tree == m_scenarioShown ? QString() : Tr::tr("The scenario has changed since these results.");
}

void LabTool::updateStaleness()
{
    m_stale->setText(hasResults() ? staleText(m_workspace.editor.file().document.tree()) : QString());
    m_stale->setVisible(!m_stale->text().isEmpty());
}

void LabTool::updateButtons()
{
    m_start->setEnabled(!isBusy());
    m_export->setEnabled(!isBusy() && m_exporter);
    m_volume->setVisible(m_hasVolume && !isBusy());
    m_export->setVisible(!isBusy());
    m_cancel->setVisible(isBusy());
    m_progress->setVisible(isBusy());
    m_progress->setValue(static_cast<int>(m_job.progress() * 100));
}

} // namespace bw
