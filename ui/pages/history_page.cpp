#include "ui/pages/history_page.h"

#include "core/lab/compare.h"
#include "core/report/display.h"
#include "core/report/history_table.h"
#include "core/report/terms.h"
#include "core/store/log_import.h"
#include "ui/form/key_titles.h"
#include "ui/pages/lab_history.h"
#include "ui/pages/retention_dialog.h"

#include <QFileDialog>
#include <QFileInfo>
#include <QInputDialog>
#include <QSplitter>

#include <climits>

namespace bw {

HistoryPage::HistoryPage(Workspace& workspace) : m_workspace(workspace)
{
    m_table->setEmptyText(Tr::tr("Every live run is stored here, with its scenario and never a key."));
    QPushButton* sideBySide = addAction(Tr::tr("Compare two"), "compare", 2, 2, &HistoryPage::compare);
    QPushButton* fit = addAction(Tr::tr("Calibrate the mock"), "calibrate", 1, INT_MAX, &HistoryPage::calibrate);
    setTip(sideBySide, Tr::tr("Ctrl-click two runs to see them overlaid, with their differences."));
    setTip(fit,
           Tr::tr("Fits the mock to the providers of the selected runs, to try outages and policies for free."));
    QPushButton* openRun = addAction(Tr::tr("Open"), "open", 1, 1, &HistoryPage::open);
    auto* buttons = makeRow(openRun, addAction(Tr::tr("Run again"), "rerun", 1, 1, &HistoryPage::rerun), sideBySide,
                            fit, addAction(Tr::tr("Rename…"), "rename", 1, 1, &HistoryPage::rename),
                            addAction(Tr::tr("Delete…"), "delete", 1, INT_MAX, &HistoryPage::remove), Stretch(),
                            addAction(Tr::tr("Import a log…"), "import", 0, INT_MAX, &HistoryPage::importLog));
    QPushButton* limits = addAction(Tr::tr("Limits…"), "limits", 0, INT_MAX, &HistoryPage::setLimits);
    restyle(limits, "role", "link");
    auto* splitter = new QSplitter(Qt::Vertical);
    splitter->setHandleWidth(8);
    splitter->addWidget(makeFrame("card", padded(makeBox<QVBoxLayout>(0, padded(buttons, 7, 6), m_table), 3, 2)));
    splitter->addWidget(m_results);
    splitter->setSizes({190, 480});
    auto* column = makeColumn(m_notice, splitter);
    column->setStretch(1, 1);
    column->setContentsMargins(0, 8, 0, 0);
    m_tabs->setObjectName("historyTabs");
    m_tabs->addTab(makeFrame("", column), Tr::tr("Runs"));
    m_tabs->addTab(new LabHistory(workspace), Tr::tr("Lab results"));
    m_tabs->setCornerWidget(makeFrame("", padded(makeRow(m_usage, limits), 0, 3)));
    setLayout(makeColumn(m_tabs));
    m_results->hide();

    connect(m_table->selectionModel(), &QItemSelectionModel::selectionChanged, this, &HistoryPage::updateButtons);
    // Results are about the runs that were selected.
    connect(m_table, &QTableView::clicked, m_results, &QWidget::hide);
    connect(m_table, &QTableView::activated, openRun, &QPushButton::click);
    for (const BackgroundJob* job : {&m_work, &m_listing})
        connect(job, &BackgroundJob::failed, this,
                [this](const Failure& failure) { m_notice->warn(failure.message()); });
    connect(&workspace.session, &RunSession::ended, this, &HistoryPage::reload);
    for (const MonitorSession* monitor : {&workspace.watch, &workspace.gateway})
        connect(monitor, &MonitorSession::stateChanged, this, &HistoryPage::reload);
    connect(&workspace.session, &RunSession::exported, this, &HistoryPage::reload);
    updateButtons();
}

QPushButton* HistoryPage::addAction(const QString& text, const QString& name, int least, int most,
                                    void (HistoryPage::*act)())
{
    QPushButton* button = makeButton(text, "history." + name);
    connect(button, &QPushButton::clicked, this, [this, act] {
        m_notice->hide();
        try {
            (this->*act)();
        } catch (const Failure& failure) {
            m_notice->warn(failure.message());
        }
    });
    m_actions.append({button, least, most});
    return button;
}

std::vector<StoredRun> HistoryPage::selected() const
{
    std::vector<StoredRun> runs;
    for (const QModelIndex& row : m_table->selectionModel()->selectedRows())
        runs.push_back(m_runs[row.row()]);
    return runs;
}

void HistoryPage::updateButtons()
{
    const auto count = std::ssize(selected());
    for (const Action& action : std::as_const(m_actions))
        action.button->setEnabled(count >= action.least && count <= action.most);
}

void HistoryPage::reload()
{
    if (!isVisible())
        return;
    const auto list = [](const ProgressFn&) {
        const std::vector<StoredRun> runs = History().list();
        return std::pair(runs, historyTable(runs));
    };
    m_listing.start(list, [this](std::pair<std::vector<StoredRun>, TextTable> listed) {
        m_table->clearSelection();
        m_runs = std::move(listed.first);
        TextTable& table = listed.second;
        table.columns.removeFirst(); // ids are for the command line
        qint64 bytes = 0;
        for (std::size_t index = 0; index < m_runs.size(); ++index) {
            table.rows[index].removeFirst();
            bytes += m_runs[index].bytes;
        }
        m_table->setTable(table);
        m_usage->setText(Tr::tr("Runs: %1 · %2").arg(display::count(std::ssize(m_runs)), display::bytes(bytes)));
        setTip(m_usage, History().folder());
        updateButtons();
    });
}

void HistoryPage::open()
{
    const StoredRun run = selected().front();
    if (!run.problem.isEmpty())
        throw Failure(run.problem);
    emit openWanted(run.path);
}

void HistoryPage::rerun()
{
    emit scenarioWanted({TomlDocument(RunReader(selected().front().path).scenarioText())},
                        selected().front().info.kind == RunKind::Load && !selected().front().info.simulated);
}

void HistoryPage::rename()
{
    const StoredRun run = selected().front();
    QInputDialog dialog(this);
    dialog.setWindowTitle(Tr::tr("Rename the run"));
    dialog.setLabelText(Tr::tr("Name"));
    dialog.setTextValue(termOf(run.info.name));
    dialog.resize(420, 0);
    const QString name = dialog.exec() == QDialog::Accepted ? dialog.textValue().trimmed() : QString();
    if (!name.isEmpty())
        History::rename(run.path, name);
    reload();
}

void HistoryPage::remove()
{
    const std::vector<StoredRun> runs = selected();
    if (ask(this, Tr::tr("Delete the selected runs (%1) for good?").arg(runs.size()),
            QMessageBox::Yes | QMessageBox::Cancel) != QMessageBox::Yes)
        return;
    const auto refresh = qScopeGuard([this] { reload(); });
    for (const StoredRun& run : runs) {
        History::remove(run.path);
        m_workspace.session.close(run.path);
    }
}

void HistoryPage::compare()
{
    std::vector<StoredRun> runs = selected();
    std::ranges::sort(runs, {}, [](const StoredRun& run) { return run.info.id; });
    const auto read = [runs](const ProgressFn& progress) {
        QList<NamedRun> both;
        for (const StoredRun& run : runs)
            both.append({termOf(run.info.name) + ' ' + run.info.startedAt.toLocalTime().toString("HH:mm:ss"),
                         RunReader(run.path).replay({.progress = progress})});
        return both;
    };
    m_work.start(read, [this](const QList<NamedRun>& both) {
        const TextTable settings = settingDifferences(both[0], both[1]);
        m_results->clear();
        m_results->addCharts(overlaidCharts(both), 150);
        m_results->addTables({figureDifferences(both[0], both[1])});
        m_results->addTables({withKeyTitles(settings)});
        if (settings.rows.isEmpty())
            m_results->addText(Tr::tr("Their settings are the same."), "muted");
        m_results->show();
    });
}

void HistoryPage::calibrate()
{
    QStringList files;
    for (const StoredRun& run : selected())
        files << run.path;
    m_work.start([files](const ProgressFn&) { return Calibration::ofRuns(files); },
                 [this](const Calibration& calibration) { showCalibration(calibration); });
}

ScenarioFile HistoryPage::scenarioOfLog(const QString& path) const
{
    // The form's first model names the logged one, and its trace settings name the columns.
    ScenarioFile base = ScenarioFile::ofLog(path, m_workspace.editor.scenario().models.front().name);
    for (const char* key : {"columns", "encoding", "time_unit", "date_order"})
        base.document.set({"load", key}, m_workspace.editor.given({"load", key}));
    return base;
}

void HistoryPage::importLog()
{
    m_tabs->setCurrentIndex(0);
    const QString path = QFileDialog::getOpenFileName(this, Tr::tr("Open a request log"));
    if (path.isEmpty())
        return;
    QStringList names{QFileInfo(path).completeBaseName()};
    for (const SavedProvider& provider : m_workspace.providers.all())
        names << provider.file.name();
    bool isChosen = false;
    const QString name =
        QInputDialog::getItem(this, Tr::tr("Import a log"),
                              Tr::tr("Whose log is it? One of your providers gives it its prices."), names, 0, true,
                              &isChosen)
            .trimmed();
    if (!isChosen)
        return;
    ScenarioFile base = scenarioOfLog(path);
    base.document.set({"model", "0", "name"}, "unknown");
    if (const qsizetype index = names.lastIndexOf(name); index > 0) {
        for (const char* key : {"currency", "usd_rate", "model"})
            base.document.set({key}, m_workspace.providers.all()[index - 1].file.document.tree()[key]);
    }
    m_notice->tell(Tr::tr("Reading the log…"));
    m_work.start(
        [base, name](const ProgressFn& progress) { return bw::importLog(base, name, History(), progress); },
        [this](const ImportedLog& imported) {
            m_notice->hide();
            reload();
            if (imported.notices.isEmpty())
                emit openWanted(imported.file);
            else
                m_notice->tell(imported.notices.join(' '), Tr::tr("Open"),
                               [this, imported] { emit openWanted(imported.file); });
        });
}

void HistoryPage::setLimits()
{
    editRetention(this);
    if (!QFile::exists(m_workspace.session.file()))
        m_workspace.session.close(m_workspace.session.file());
    reload();
}

void HistoryPage::calibrateFromLog(const QString& path)
{
    m_tabs->setCurrentIndex(0);
    m_work.start([base = scenarioOfLog(path)](const ProgressFn&) { return Calibration::ofLog(base.read()); },
                 [this](const Calibration& calibration) { showCalibration(calibration); });
}

void HistoryPage::showCalibration(const Calibration& calibration)
{
    m_results->clear();
    m_results->addText(calibration.findings.front().text, "strong");
    QPushButton* attach = makeButton(Tr::tr("Add to my scenario"), "history.attach");
    connect(attach, &QPushButton::clicked, this, [this, calibration, attach] {
        try {
            m_workspace.editor.replace(calibration.attachedTo(m_workspace.editor.file()));
            attach->setText(Tr::tr("Added"));
            connect(
                &m_workspace.editor, &ScenarioEditor::changed, attach,
                [attach] { attach->setText(Tr::tr("Add to my scenario")); }, Qt::SingleShotConnection);
        } catch (const Failure& failure) {
            m_notice->warn(failure.message());
        }
    });
    m_results->addOffer(
        Tr::tr("Your scenario keeps its providers and its policy, and its simulations use this fit."), attach);
    QPushButton* alone = makeButton(Tr::tr("Open as a new scenario"), "history.openFit");
    connect(alone, &QPushButton::clicked, this,
            [this, text = calibration.text()] { emit scenarioWanted({TomlDocument(text)}, false); });
    m_results->addOffer(Tr::tr("Or take the measured load as well, with the mock in place of the providers."),
                        alone);
    for (const Finding& finding : std::span(calibration.findings).subspan(1))
        m_results->addText(finding.text, finding.severity == Severity::Note ? "" : "warning");
    m_results->addTables({calibration.fit});
    m_results->show();
}

} // namespace bw
