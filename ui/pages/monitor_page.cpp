#include "ui/pages/monitor_page.h"

#include "core/report/event_detail.h"
#include "ui/pages/exporting.h"

#include <QCheckBox>
#include <QMenu>
#include <QSystemTrayIcon>

namespace bw {

namespace {

void addAlerts(TextTable& table, const Snapshot& run)
{
    for (const AlertState& alert : run.info.alerts) {
        const AlertRule& rule = run.scenario->monitoring.alerts[alert.rule];
        const Finding state = alert.isFiring ? Finding{Severity::Bad, "✕ " + Tr::tr("firing")}
                              : alert.value  ? Finding{Severity::Good, "● " + Tr::tr("quiet")}
                                             : Finding{Severity::Note, "○ " + Tr::tr("too few requests")};
        table.tones[{table.rows.size(), 4}] = state.severity;
        table.rows.append({alert.model == kNoModel ? Tr::tr("All models") : run.labelOf(alert.model),
                           run.info.kind == RunKind::Watch ? Tr::tr("watch") : Tr::tr("gateway"),
                           conditionOf(rule, *run.scenario), alertValueText(*run.scenario, rule, alert.value),
                           state.text});
    }
}

} // namespace

MonitorPage::MonitorPage(Workspace& workspace)
    : m_workspace(workspace), m_watch(new MonitorControls(workspace, workspace.watch, *m_notice)),
      m_gateway(new MonitorControls(workspace, workspace.gateway, *m_notice)), m_board(new StatusBoard(workspace))
{
    m_notice->setObjectName("monitorNotice");
    QPushButton* edit = makeButton(Tr::tr("Rules and webhook…"), "monitor.editAlerts", "link");
    auto* cards =
        makeColumn(m_watch, m_board, m_gateway,
                   makeCard(Tr::tr("Alerts"), makeColumn(m_alerts, m_noAlerts), makeRow(edit)), Stretch());
    auto* column = makeColumn(makeHead(), m_notice, makeScrollArea(cards));
    column->setStretch(2, 1);
    setLayout(column);
    connect(edit, &QPushButton::clicked, this, [this] { emit sectionWanted(Section::Monitoring); });
    connect(m_watch, &MonitorControls::chartsWanted, this, [this] { emit chartsWanted(m_workspace.watch); });
    connect(m_gateway, &MonitorControls::chartsWanted, this, [this] { emit chartsWanted(m_workspace.gateway); });
    connect(&m_exporting, &BackgroundJob::failed, this,
            [this](const Failure& failure) { m_notice->warn(failure.message()); });
    connect(&workspace.editor, &ScenarioEditor::changed, this, &MonitorPage::refreshAlerts);
    for (const MonitorSession* monitor : {&workspace.watch, &workspace.gateway})
        connect(monitor, &MonitorSession::updated, this, &MonitorPage::refreshAlerts);
}

QLayout* MonitorPage::makeHead()
{
    QPushButton* evidence =
        makeMenuButton(Tr::tr("Export"), "monitor.export", [this](QMenu* menu) { fillExports(menu); });
    setTip(
        evidence,
        Tr::tr(
            "A page and CSV files about one provider alone, for the time on show. They are safe to send to it."));
    evidence->setEnabled(false);
    connect(m_board, &StatusBoard::uptimeChanged, evidence,
            [this, evidence] { evidence->setEnabled(!m_board->uptime().models.empty()); });
    auto* head = makeBox<QHBoxLayout>(14, makeLabel(Tr::tr("Monitor"), "title"), Stretch());
    if (QSystemTrayIcon::isSystemTrayAvailable()) {
        auto* tray = new QCheckBox(Tr::tr("Stay in the tray when closed"));
        tray->setObjectName("monitor.tray");
        tray->setChecked(m_workspace.settings.value("monitor/tray").toBool());
        connect(tray, &QCheckBox::toggled, this,
                [this](bool stays) { m_workspace.settings.setValue("monitor/tray", stays); });
        head->addWidget(tray);
    }
    head->addWidget(evidence);
    head->setContentsMargins(6, 0, 0, 0);
    return head;
}

void MonitorPage::fillExports(QMenu* menu)
{
    const Uptime& uptime = m_board->uptime();
    QMap<QString, QStringList> files;
    for (const ModelUptime& model : uptime.models)
        files[model.provider] << model.runFiles;
    for (auto [provider, runs] : files.asKeyValueRange()) {
        runs.removeDuplicates();
        runs.sort();
        menu->addAction(withoutMnemonics(Tr::tr("Evidence for %1…").arg(provider)), this,
                        [this, request = EvidenceRequest{runs, provider, uptime.from}] {
                            exportEvidence(request, m_workspace.settings, m_exporting, *m_notice);
                        });
    }
}

void MonitorPage::refreshAlerts()
{
    if (!isVisible())
        return;
    TextTable table{{{Tr::tr("Model"), false},
                     {Tr::tr("Traffic"), false},
                     {Tr::tr("Fires if"), false},
                     {Tr::tr("Now")},
                     {Tr::tr("State"), false}}};
    for (const MonitorSession* monitor : {&m_workspace.watch, &m_workspace.gateway}) {
        if (const SnapshotPtr run = monitor->current())
            addAlerts(table, *run);
    }
    if (table != m_alerts->table())
        m_alerts->setTable(table);
    m_alerts->setVisible(!table.rows.isEmpty());
    m_noAlerts->setVisible(table.rows.isEmpty());
    m_noAlerts->setText(m_workspace.editor.scenario().monitoring.alerts.empty()
                            ? Tr::tr("No alert is set, so nobody is told when a model goes down.")
                            : Tr::tr("The rules are judged once the watch or the gateway has started with them."));
}

} // namespace bw
