#include "ui/pages/drill_tool.h"

#include "core/report/display.h"
#include "ui/pages/exporting.h"

#include <QDir>
#include <QFileDialog>
#include <QScrollArea>
#include <QSettings>

namespace bw {

DrillTool::DrillTool(Workspace& workspace)
    : m_workspace(workspace),
      m_workingFolder(workspace.settings.value("drill/folder", QDir::currentPath()).toString())
{
    m_current = makeCurrentCard();
    m_verdict->setObjectName("drill.verdict");
    for (const Drill drill : allOf<Drill>())
        m_results->addWidget(
            makeFrame("card", padded(makeBox<QVBoxLayout>(2, makeLabel(titleOf(drill), "strong"),
                                                          makeParagraph(troubleIn(drill), "muted")),
                                     12, 8)));
    setLayout(padded(makeColumn(makeOptions(), m_hint, m_notice, m_current, m_verdict,
                                makeScrollArea(makeColumn(m_results, Stretch()))),
                     12, 12));
    connect(m_start, &QPushButton::clicked, this, &DrillTool::start);
    connect(m_command, &QLineEdit::returnPressed, m_start, &QPushButton::click);
    connect(m_command, &QLineEdit::textChanged, this, &DrillTool::refresh);
    connect(m_subject, &QComboBox::activated, this, &DrillTool::refresh);
    connect(m_cancel, &QPushButton::clicked, this,
            [this] { end(Tr::tr("The drill was stopped before its end.")); });
    connect(m_export, &QPushButton::clicked, this, &DrillTool::exportCard);
    connect(m_folder, &QPushButton::clicked, this, [this] {
        if (const QString chosen = QFileDialog::getExistingDirectory(this, {}, m_workingFolder); !chosen.isEmpty())
            m_workspace.settings.setValue("drill/folder", m_workingFolder = chosen);
        refresh();
    });
    m_refreshing.callOnTimeout(this, &DrillTool::refresh);
    refresh();
}

QLayout* DrillTool::makeOptions()
{
    m_subject->addItems({Tr::tr("A command"), Tr::tr("A running program")});
    m_command->setObjectName("drill.command");
    m_command->setAccessibleName(Tr::tr("A command"));
    m_command->setPlaceholderText(Tr::tr("The command that runs your program"));
    m_keptVariables->setObjectName("drill.keptVariables");
    m_keptVariables->setAccessibleName(Tr::tr("Credential variables to keep"));
    m_keptVariables->setPlaceholderText(m_keptVariables->accessibleName());
    setTip(m_keptVariables, Tr::tr("The program gets a dummy value in each environment variable that looks like a "
                                   "credential, except those named here."));
    m_port->setObjectName("drill.port");
    m_port->setAccessibleName(Tr::tr("The mock's port"));
    m_port->setPrefix("127.0.0.1:");
    m_port->setRange(0, 65535);
    m_port->setValue(8000);
    m_patience->setObjectName("drill.patience");
    m_patience->setAccessibleName(Tr::tr("Patience"));
    m_patience->setPrefix(Tr::tr("Patience") + ' ');
    m_patience->setSuffix(" s");
    m_patience->setRange(1, 3600);
    m_patience->setValue(static_cast<int>(DrillOptions().patience / 1s));
    for (QSpinBox* box : {m_port, m_patience})
        box->setButtonSymbols(QAbstractSpinBox::NoButtons);
    auto* row = makeRow(m_subject, m_command, m_folder, m_port, Stretch());
    row->setStretchFactor(m_command, 100);
    return makeColumn(row, m_keptVariables, makeRow(m_start, m_cancel, m_patience, Stretch(), m_export));
}

QFrame* DrillTool::makeCurrentCard()
{
    m_currentTitle->setObjectName("drill.current");
    m_endings = {makeButton(Tr::tr("It answered"), "drill.answered"),
                 makeButton(Tr::tr("It reported an error"), "drill.reported"),
                 makeButton(Tr::tr("It is still waiting"), "drill.waiting")};
    auto* buttons = makeRow();
    for (const Ending ending : {Ending::Answered, Ending::ReportedError, Ending::StillWaiting}) {
        QPushButton* button = m_endings[std::to_underlying(ending)];
        buttons->addWidget(button);
        connect(button, &QPushButton::clicked, this, [this, ending] { m_run->conclude(ending); });
    }
    buttons->addStretch();
    return makeFrame(
        "card",
        padded(makeColumn(makeRow(makeColumn(m_currentTitle, m_currentText), m_currentCalls), buttons), 12, 10));
}

void DrillTool::start()
{
    DrillOptions options{.folder = m_workingFolder, .patience = m_patience->value() * 1s};
    options.keptVariables = m_keptVariables->text().replace(',', ' ').split(' ', Qt::SkipEmptyParts);
    if (runsCommand())
        options.command = QProcess::splitCommand(m_command->text());
    else
        options.port = m_port->value();
    const auto endLater = [this](const QString& problem) {
        QTimer::singleShot(0, this, [this, problem] { end(problem); });
    };
    try {
        m_run = std::make_unique<DrillRun>(
            options, DrillRun::Callbacks{[this](const DrillResult& result) { addResult(result); }, endLater});
    } catch (const Failure& failure) {
        m_notice->warn(failure.message());
        return;
    }
    m_drilled = options.command.value(0, m_subject->currentText());
    m_card.clear();
    clearLayout(m_results);
    m_notice->hide();
    m_refreshing.start(100ms);
    refresh();
}

void DrillTool::end(const QString& problem)
{
    m_run.reset();
    m_refreshing.stop();
    if (!problem.isEmpty())
        m_notice->warn(problem);
    refresh();
}

void DrillTool::addResult(const DrillResult& result)
{
    m_card.push_back(result);
    QLabel* mark = makeLabel(result.passed ? Tr::tr("Passed") : Tr::tr("Failed"), "strong");
    mark->setObjectName("drill." + textOf(result.drill));
    mark->setFixedWidth(60);
    mark->setAlignment(Qt::AlignTop);
    setTone(mark, result.passed ? Severity::Good : Severity::Bad);
    auto* words = makeBox<QVBoxLayout>(2, makeLabel(titleOf(result.drill), "strong"),
                                       makeParagraph(display::sentences({troubleIn(result.drill), result.seen})));
    if (!result.passed)
        words->addWidget(makeParagraph(result.fix, "warning"));
    if (!result.passed && result.drill == Drill::Healthy && !result.output.isEmpty())
        words->addWidget(makeParagraph(result.output, "muted"));
    auto* calls = new CallTimeline;
    calls->setObservation(result);
    m_results->addWidget(makeFrame("card", padded(makeBox<QHBoxLayout>(12, mark, words, calls), 12, 8)));
    refresh();
}

void DrillTool::refresh()
{
    for (QWidget* option : QList<QWidget*>{m_subject, m_command, m_keptVariables, m_folder, m_patience, m_port})
        option->setEnabled(!isBusy());
    for (QWidget* option : QList<QWidget*>{m_command, m_keptVariables, m_folder, m_patience})
        option->setVisible(runsCommand());
    m_port->setVisible(!runsCommand());

    setTip(m_folder, m_workingFolder);
    m_start->setVisible(!isBusy());
    m_start->setEnabled(!isBusy() && (!runsCommand() || !QProcess::splitCommand(m_command->text()).isEmpty()));
    m_cancel->setVisible(isBusy());
    m_export->setEnabled(!isBusy() && !m_card.empty());
    m_hint->setText(runsCommand() ? Tr::tr("Runs your program against the mock once for each kind of trouble, and "
                                           "grades what it does. It must take its base URL from OPENAI_BASE_URL or "
                                           "ANTHROPIC_BASE_URL, and exit with 0 only if it got a whole answer.")
                                  : Tr::tr("Point your program at the mock. For each kind of trouble, make it ask "
                                           "one question, and say here what came of it."));
    m_verdict->setVisible(!isBusy() && !m_card.empty());
    m_verdict->setText(m_card.empty() ? QString() : verdictOf(m_card).text);
    m_current->setVisible(isBusy());
    const auto seen = isBusy() ? m_run->current() : std::nullopt;
    for (QPushButton* button : std::as_const(m_endings)) {
        button->setVisible(!runsCommand());
        button->setEnabled(seen && !seen->calls.empty());
    }
    if (!seen)
        return;
    m_currentTitle->setText(titleOf(seen->drill));
    m_currentText->setText(display::sentences(
        {troubleIn(seen->drill),
         runsCommand() ? QString() : Tr::tr("Make your program call %1 now.").arg(m_run->address() + "/v1")}));
    m_currentCalls->setObservation(*seen);
}

void DrillTool::exportCard()
{
    const QString folder = chooseExportFolder(this, m_workspace.settings, "drill");
    if (folder.isEmpty())
        return;
    try {
        exportReportCard(m_card, m_drilled, folder);
        tellOfExport(*m_notice, folder, "drill.html");
    } catch (const Failure& failure) {
        m_notice->warn(failure.message());
    }
}

} // namespace bw
