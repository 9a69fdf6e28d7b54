#include "ui/window/main_window.h"

#include "ui/form/fault_notice.h"
#include "ui/form/setup_pane.h"
#include "ui/form/setup_summary.h"
#include "ui/pages/dashboard.h"
#include "ui/pages/exporting.h"
#include "ui/pages/history_page.h"
#include "ui/pages/lab_page.h"
#include "ui/pages/monitor_page.h"
#include "ui/pages/playground_page.h"
#include "ui/pages/providers_page.h"
#include "ui/pages/requests_page.h"
#include "ui/window/desktop_notifier.h"
#include "ui/window/run_bar.h"
#include "ui/window/scenario_menu.h"
#include "ui/window/tab_order.h"

#include <QApplication>
#include <QCloseEvent>
#include <QMimeData>
#include <QScopedValueRollback>
#include <QScreen>
#include <QSystemTrayIcon>

namespace bw {

namespace {

constexpr QSize kRoomForFrame(8, 40);

QString scenarioIn(const QMimeData& dropped)
{
    const QString path = dropped.urls().value(0).toLocalFile();
    return path.endsWith(".toml", Qt::CaseInsensitive) ? path : QString();
}

/// Nothing for a page on which the scenario has no bearing.
std::optional<SetupSummary::Purpose> purposeOf(Page page)
{
    using Purpose = SetupSummary::Purpose;
    constexpr PerEnum<Page, std::optional<Purpose>> kPurposes{{Purpose::Test, std::nullopt, Purpose::Monitor,
                                                               Purpose::Lab, Purpose::Playground, std::nullopt,
                                                               std::nullopt}};
    return kPurposes[page];
}

} // namespace

MainWindow::MainWindow(Workspace& workspace)
    : m_workspace(workspace), m_scenarioMenu(new ScenarioMenu(workspace, this)), m_rail(new PageRail(workspace)),
      m_bar(new RunBar(workspace)), m_barFrame(makeFrame("bar", padded(makeRow(m_bar), 8, 7))),
      m_summary(new SetupSummary(workspace, m_scenarioButton)), m_setup(new SetupPane(workspace))
{
    setWindowIcon(QIcon(":/icons/breakwater.png"));
    setAcceptDrops(true);
    m_notice->setObjectName("windowNotice");
    m_alertNotice->setObjectName("alertNotice");
    m_scenarioButton->setProperty("hasMenu", true);
    setTip(m_scenarioButton, Tr::tr("The scenario: new, open, examples and save."));
    m_scenarioButton->setMenu(m_scenarioMenu);
    m_scenarioButton->setAccessibleName(Tr::tr("Scenario"));
    m_stack->addWidget(m_setup);
    auto* content = padded(makeColumn(m_alertNotice, m_notice, m_stack), 8, 8);
    content->setStretch(2, 1);
    auto* body = makeBox<QHBoxLayout>(0, m_rail, m_summary, makeBox<QVBoxLayout>(0, m_barFrame, content));
    body->setStretch(2, 1);
    setCentralWidget(makeFrame("", body));
    makeMenus();
    connectSetup();
    connectSessions();
    updateTitle();
    showPage(enumNamed<Page>(workspace.settings.value("last/page").toString().toStdString()).value_or(Page::Test));
    (m_page == Page::Test ? static_cast<QWidget*>(m_bar->start) : m_stack)->setFocus();
    if (!restoreGeometry(workspace.settings.value("layout/window").toByteArray()))
        resize(QSize(1500, 920).boundedTo(screen()->availableSize() - kRoomForFrame));
    if (const QString problem = std::exchange(workspace.restoreProblem, {}); !problem.isEmpty())
        m_notice->warn(Tr::tr("The last scenario could not be opened, so this is the demo. %1").arg(problem));
    else
        offerToResume();
}

void MainWindow::offerToResume()
{
    if (!m_workspace.canResumeMonitors())
        return;
    m_notice->tell(Tr::tr("Monitoring stopped when Breakwater last ended."), Tr::tr("Start it again"), [this] {
        showPage(Page::Monitor);
        try {
            m_workspace.resumeMonitors();
        } catch (const Failure& failure) {
            report(failure, m_workspace.editor, *m_notice);
        }
    });
    for (const MonitorSession* monitor : {&m_workspace.watch, &m_workspace.gateway})
        m_notice->until(monitor, &MonitorSession::stateChanged);
}

QWidget* MainWindow::makePage(Page page)
{
    switch (page) {
    case Page::Test: {
        auto* dashboard = new Dashboard(m_workspace);
        connect(dashboard, &Dashboard::requestsWanted, this,
                [this](const RequestFilter& filter, const QString& description) {
                    showPage(Page::Requests);
                    static_cast<RequestsPage*>(m_pages[Page::Requests])->showOnly(filter, description);
                });
        return dashboard;
    }
    case Page::Requests:
        return new RequestsPage(m_workspace);
    case Page::Monitor: {
        auto* monitor = new MonitorPage(m_workspace);
        connect(monitor, &MonitorPage::sectionWanted, this, &MainWindow::showSection);
        connect(monitor, &MonitorPage::chartsWanted, this,
                [this](const MonitorSession& session) { showRun(session.file()); });
        return monitor;
    }
    case Page::Lab:
        return new LabPage(m_workspace);
    case Page::Playground:
        return new PlaygroundPage(m_workspace);
    case Page::Providers: {
        auto* providers = new ProvidersPage(m_workspace);
        connect(providers, &ProvidersPage::scenarioWanted, this, [this](const ScenarioFile& file) {
            if (!m_scenarioMenu->mayDiscard())
                return;
            m_workspace.editor.load(file);
            showPage(Page::Test);
            showSection(Section::Models);
            if (m_workspace.editor.modelCount() < 2)
                return;
            m_notice->tell(Tr::tr("Which should come first? The Lab can compare them."), Tr::tr("Open the Lab"),
                           [this] {
                               m_notice->hide();
                               showPage(Page::Lab);
                           });
            m_notice->until(m_rail, &PageRail::chosen);
        });
        return providers;
    }
    case Page::History:
        break;
    }
    auto* history = new HistoryPage(m_workspace);
    connect(history, &HistoryPage::openWanted, this, &MainWindow::showRun);
    connect(history, &HistoryPage::scenarioWanted, this, &MainWindow::loadScenario);
    return history;
}

void MainWindow::showRun(const QString& file)
{
    RunSession& session = m_workspace.session;
    showPage(Page::Test);
    if (file == session.file())
        return;
    if (session.isRunning()) {
        m_notice->warn(Tr::tr("A run is under way. Stop it first."));
        m_notice->until(&session, &RunSession::ended);
        return;
    }
    for (const MonitorSession* monitor : {&m_workspace.watch, &m_workspace.gateway}) {
        if (monitor->file() == file && monitor->current()) {
            session.show(file, monitor->current());
            return;
        }
    }
    session.open(file);
}

void MainWindow::loadScenario(const ScenarioFile& file, bool startsAtOnce)
{
    if (!m_scenarioMenu->mayDiscard())
        return;
    m_workspace.editor.load(file);
    showPage(Page::Test);
    // Money is spent only after its forecast has been in view.
    if (startsAtOnce && m_workspace.editor.scenario().usesOnlyMock()) {
        start();
        return;
    }
    m_notice->tell(Tr::tr("The scenario is loaded. Check it, and its key if it needs one."), Tr::tr("Start"),
                   [this] { start(); });
    m_notice->until(&m_workspace.editor, &ScenarioEditor::changed);
}

void MainWindow::showPage(Page page)
{
    if (!m_pages[page])
        m_stack->addWidget(m_pages[page] = makePage(page));
    // Otherwise the focus would fall to the next page's first button, which may spend money.
    if (QWidget* focused = focusWidget(); focused && page != m_page && !m_rail->isAncestorOf(focused))
        m_stack->setFocus();
    m_page = page;
    m_workspace.settings.setValue("last/page", textOf(page));
    m_rail->markCurrent(page);
    m_barFrame->setVisible(page == Page::Test || page == Page::Requests);
    const auto purpose = purposeOf(page);
    if (purpose)
        m_summary->setPurpose(*purpose);
    // In this order, the window never has to hold both a wide page and the summary.
    if (!purpose)
        m_summary->hide();
    bringForward(m_pages[page]);
    m_summary->setVisible(purpose && !m_workspace.settings.value("layout/summaryHidden").toBool());
    m_summary->markOpen({});
    m_section.reset();
    if (page == Page::Playground)
        m_pages[page]->setFocus();
}

void MainWindow::bringForward(QWidget* content)
{
    // A page that has no summary beside it may need more width than the others have.
    for (int index = 0; index < m_stack->count(); ++index) {
        const auto policy = m_stack->widget(index) == content ? QSizePolicy::Preferred : QSizePolicy::Ignored;
        m_stack->widget(index)->setSizePolicy(policy, policy);
    }
    m_stack->setCurrentWidget(content);
    m_stack->updateGeometry();
}

void MainWindow::showSection(Section section)
{
    if (!purposeOf(m_page))
        showPage(Page::Test);
    m_section = section;
    m_summary->show();
    m_summary->markOpen(section);
    m_setup->open(section);
    bringForward(m_setup);
}

void MainWindow::reveal(const KeyPath& key)
{
    if (key.isEmpty())
        return;
    showSection(sectionOf(key));
    m_setup->reveal(key);
}

void MainWindow::connectSetup()
{
    connect(m_rail, &PageRail::chosen, this, &MainWindow::showPage);
    connect(m_summary, &SetupSummary::sectionWanted, this, [this](Section section) {
        if (m_section == section)
            showPage(m_page);
        else
            showSection(section);
    });
    connect(m_setup, &SetupPane::done, this, [this] { showPage(m_page); });
    connect(&m_workspace.editor, &ScenarioEditor::simulationWanted, this, [this] {
        m_bar->switchToSimulation();
        start();
    });
    connect(m_bar, &RunBar::simulationSwitched, m_summary, &SetupSummary::refresh);
    connect(m_scenarioMenu, &ScenarioMenu::failed, this, [this](const QString& message) {
        m_notice->warn(message);
        m_notice->until(&m_workspace.editor, &ScenarioEditor::changed);
    });
    connect(&m_workspace.providers, &ProviderStore::failed, m_notice, &Notice::warn);
    connect(&m_workspace.editor, &ScenarioEditor::changed, this, &MainWindow::updateTitle);
    connect(&m_workspace.editor, &ScenarioEditor::revealWanted, this, &MainWindow::reveal);
}

void MainWindow::connectSessions()
{
    RunSession& session = m_workspace.session;
    const auto tellOfFailure = [this](const Failure& failure) {
        report(failure, m_workspace.editor, *m_notice);
        m_notice->until(m_rail, &PageRail::chosen);
    };
    connect(m_bar->start, &QPushButton::clicked, this, &MainWindow::start);
    connect(m_bar, &RunBar::reportsWanted, this, &MainWindow::exportReports);
    connect(m_bar, &RunBar::evidenceWanted, this, [this](const QString& provider) {
        exportEvidence({{m_workspace.session.file()}, provider}, m_workspace.settings, m_exporting, *m_notice);
    });
    connect(&m_exporting, &BackgroundJob::failed, this, tellOfFailure);
    connect(&session, &RunSession::failed, this, tellOfFailure);
    connect(&session, &RunSession::exported, this, [this](const QString& folder) {
        if (folder.isEmpty())
            m_notice->tell(Tr::tr("The simulated run is now in the history."));
        else
            tellOfExport(*m_notice, folder, "report.html");
        m_notice->until(&m_workspace.session, &RunSession::replaced);
        m_notice->until(m_rail, &PageRail::chosen);
    });
    connect(&session, &RunSession::alerted, this, &MainWindow::announce);
    connect(&session, &RunSession::stateChanged, this, &MainWindow::updateAlertNotice);
    for (const MonitorSession* monitor : {&m_workspace.watch, &m_workspace.gateway}) {
        connect(monitor, &MonitorSession::alerted, this, &MainWindow::announce);
        connect(monitor, &MonitorSession::updated, this, &MainWindow::updateAlertNotice);
    }
}

void MainWindow::announce(const AlertMessage& alert)
{
    notifyDesktop(this, "Breakwater: " + alert.title, alert.detail);
}

void MainWindow::updateAlertNotice()
{
    const RunSession& session = m_workspace.session;
    QStringList firing;
    for (const SnapshotPtr& run :
         {m_workspace.watch.current(), m_workspace.gateway.current(), session.isLive() ? session.whole() : nullptr})
        firing << (run ? firingAlertsOf(*run) : QStringList());
    firing.removeDuplicates();
    // One that has been dismissed stays away until the list changes.
    if (std::exchange(m_firing, firing) == firing)
        return;
    constexpr qsizetype kMostNamed = 3;
    if (firing.size() > kMostNamed)
        firing = firing.first(kMostNamed) << Tr::tr("%1 more").arg(firing.size() - kMostNamed);
    m_alertNotice->warn(Tr::tr("Alerts that are firing: %1").arg(firing.join("; ")));
    m_alertNotice->setVisible(!firing.isEmpty());
}

void MainWindow::updateTitle()
{
    const ScenarioEditor& editor = m_workspace.editor;
    const QString name = nameOfScenario(editor.file());
    m_scenarioButton->setText(withoutMnemonics(fontMetrics().elidedText(name, Qt::ElideRight, 155)) +
                              (editor.isModified() ? " •" : ""));
    setWindowTitle(name + "[*] – Breakwater");
    setWindowModified(editor.isModified());
}

void MainWindow::openScenario(const QString& path)
{
    m_scenarioMenu->open(path);
}

void MainWindow::start()
{
    ScenarioEditor& editor = m_workspace.editor;
    if (m_workspace.session.isRunning())
        return;
    m_notice->hide();
    showPage(Page::Test);
    try {
        // Read again, since a file that it names may have been mended.
        if (editor.problem())
            editor.edit([](ScenarioFile&) {});
        const Scenario& scenario = editor.validScenario();
        if (m_workspace.simulates)
            m_workspace.session.start(Plan::simulated(scenario, editor.workload()));
        else
            m_workspace.session.start(Plan::live(scenario, editor.keysToSend(), editor.workload()),
                                      m_workspace.freeMetricsPort());
    } catch (const Failure& failure) {
        m_notice->warn(Tr::tr("Nothing was sent. %1").arg(explain(failure, editor.file())));
        m_notice->until(&editor, &ScenarioEditor::changed);
        m_notice->until(&editor, &ScenarioEditor::keysChanged);
        if (const auto* fault = dynamic_cast<const BadInput*>(&failure))
            reveal(fault->key());
    }
}

void MainWindow::exportReports()
{
    const QString folder = chooseExportFolder(this, m_workspace.settings, m_workspace.session.whole()->info.id);
    if (!folder.isEmpty())
        m_workspace.session.exportTo(folder);
}

bool MainWindow::focusNextPrevChild(bool next)
{
    const QWidgetList stops = tabStopsOf(centralWidget());
    const qsizetype now = stops.indexOf(focusWidget());
    if (now < 0) // it has just been hidden or disabled
        return QMainWindow::focusNextPrevChild(next);
    QWidget* stop = stops[(now + (next ? 1 : stops.size() - 1)) % stops.size()];
    stop->setFocus(next ? Qt::TabFocusReason : Qt::BacktabFocusReason);
    for (QWidget* around = stop; around; around = around->parentWidget()) {
        if (auto* area = qobject_cast<QScrollArea*>(around))
            area->ensureWidgetVisible(stop);
    }
    return true;
}

bool MainWindow::staysInTray() const
{
    return !m_isQuitting && m_workspace.isMonitoring() && m_workspace.settings.value("monitor/tray").toBool() &&
           QSystemTrayIcon::isSystemTrayAvailable();
}

void MainWindow::quit()
{
    const QScopedValueRollback quitting(m_isQuitting, true);
    show();
    close();
}

void MainWindow::closeEvent(QCloseEvent* event)
{
    m_workspace.settings.setValue("layout/window", saveGeometry());
    if (staysInTray() && !qApp->isSavingSession()) {
        event->ignore();
        stayInTray(this, [this] { quit(); });
        return;
    }
    const bool isBusy = m_workspace.session.isRunning() || m_workspace.isMonitoring() ||
                        (m_pages[Page::Lab] && static_cast<LabPage*>(m_pages[Page::Lab])->isBusy());
    const QString question =
        m_workspace.isMonitoring()
            ? Tr::tr("Monitoring ends if you quit, and so does any test. What they have measured stays in the "
                     "history. Quit?")
            : Tr::tr("A run is under way. Stop it and quit? What it has measured stays in the history.");
    const bool mayStop = !isBusy || ask(this, question, QMessageBox::Yes | QMessageBox::Cancel) == QMessageBox::Yes;
    // Edits come back at the next launch, so only those that cannot need a question.
    const bool isRemembered = m_workspace.rememberScenario();
    event->setAccepted(mayStop && (isRemembered || m_scenarioMenu->mayDiscard()));
    if (!event->isAccepted())
        return;
    m_workspace.session.stop();
    if (!isRemembered)
        m_workspace.forgetEdits();
}

void MainWindow::dragEnterEvent(QDragEnterEvent* event)
{
    if (!scenarioIn(*event->mimeData()).isEmpty())
        event->acceptProposedAction();
}

void MainWindow::dropEvent(QDropEvent* event)
{
    // Later, so that the program it came from is not kept waiting by a question.
    QTimer::singleShot(0, this, [this, path = scenarioIn(*event->mimeData())] { openScenario(path); });
}

} // namespace bw
