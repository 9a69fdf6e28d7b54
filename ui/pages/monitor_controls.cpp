#include "ui/pages/monitor_controls.h"

#include "core/report/display.h"
#include "core/report/event_detail.h"
#include "core/report/tables.h"
#include "core/scenario/notices.h"
#include "core/watch/watch.h"
#include "ui/form/fault_notice.h"
#include "ui/widgets/fault_button.h"

#include <ranges>

namespace bw {

MonitorControls::MonitorControls(Workspace& workspace, MonitorSession& monitor, Notice& notice)
    : m_workspace(workspace), m_monitor(monitor), m_notice(notice),
      m_toggle(makeButton({}, textOf(monitor.kind()) + ".toggle")),
      m_restart(
          makeButton(Tr::tr("Restart with the changed scenario"), textOf(monitor.kind()) + ".restart", "link"))
{
    const QString name = textOf(monitor.kind());
    QPushButton* charts = makeButton(Tr::tr("Charts"), name + ".charts");
    setTip(charts, Tr::tr("Shows it on the Test and Requests pages, from where it can be exported."));
    m_whileRunning = makeFrame("", makeRow(makeFaultButton(
                                               name + ".inject", [&monitor] { return monitor.current(); },
                                               [&monitor](const Incident& incident) { monitor.inject(incident); }),
                                           charts));
    m_address->setObjectName(name + ".address");
    m_address->setTextInteractionFlags(Qt::TextSelectableByMouse);
    m_text->setObjectName(name + ".text");
    auto* head = makeRow(makeLabel(isWatch() ? Tr::tr("Watch") : Tr::tr("Gateway"), "strong"), m_address, m_copy,
                         Stretch(), m_whileRunning, m_toggle);
    setLayout(makeColumn(makeFrame(
        "card", padded(makeBox<QVBoxLayout>(3, head, m_text, m_warnings, makeRow(m_restart, Stretch())), 14, 9))));
    copyOnClick(m_copy, [this] { return m_address->text(); });
    connect(charts, &QPushButton::clicked, this, &MonitorControls::chartsWanted);
    connect(m_toggle, &QPushButton::clicked, this, &MonitorControls::toggle);
    connect(m_restart, &QPushButton::clicked, this, [this] {
        m_startsAgain = true;
        m_monitor.stop();
    });
    connect(&monitor, &MonitorSession::updated, this, &MonitorControls::refresh);
    connect(&monitor, &MonitorSession::stateChanged, this, [this] {
        if (!m_monitor.isRunning() && std::exchange(m_startsAgain, false))
            start();
        noteScenario();
    });
    connect(&workspace.editor, &ScenarioEditor::changed, this, &MonitorControls::noteScenario);
    noteScenario();
}

void MonitorControls::toggle()
{
    if (m_monitor.isRunning())
        m_monitor.stop();
    else
        start();
}

void MonitorControls::start()
{
    ScenarioEditor& editor = m_workspace.editor;
    if (m_monitor.isRunning())
        return;
    m_notice.hide();
    try {
        m_workspace.start(m_monitor);
    } catch (const Failure& failure) {
        report(failure, editor, m_notice);
    }
}

void MonitorControls::noteScenario()
{
    m_isBehind = !m_workspace.editor.problem() && m_monitor.differsFrom(m_workspace.editor.scenario());
    refresh();
}

QString MonitorControls::idleText() const
{
    const Scenario& scenario = m_workspace.editor.scenario();
    if (isWatch()) {
        const auto cap = scenario.load.maxSpendIsSet || scenario.rateOfUsd()
                             ? Plan{std::make_shared<const Scenario>(scenario), {}, {Target()}}.spendCap()
                             : std::nullopt;
        return display::sentences(
            {watchForecast(scenario), cap ? Tr::tr("Probes pause for the day once they have cost %1.")
                                                .arg(display::money(cap, scenario.currency))
                                          : QString()});
    }
    return display::sentences(
        {Tr::tr("Carries your application's own traffic through the policy."),
         scenario.load.maxSpend
             ? Tr::tr("It spends at most %1 a day.").arg(display::money(scenario.load.maxSpend, scenario.currency))
             : Tr::tr("There is no spend cap.")});
}

QString MonitorControls::runningText(const Snapshot& run) const
{
    const Totals& totals = run.totals;
    if (!isWatch() && totals.arrivals == 0)
        return Tr::tr("Set your application's base URL to this address.");
    QStringList parts{Tr::tr("Since %1").arg(run.info.startedAt.toLocalTime().toString("MM-dd HH:mm"))};
    if (isWatch())
        parts << Tr::tr("Probe every %1").arg(spellDuration(run.scenario->monitoring.probeEvery));
    else
        parts << Tr::tr("%1 requests").arg(display::count(totals.requests()))
              << Tr::tr("%1 ok").arg(display::percent(totals.successRate()))
              << "p99 " + display::span(totals.latency.percentile(99));
    return (parts << Tr::tr("%1 spent").arg(display::money(totals.bill.all().total(), run.scenario->currency)))
        .join(" · ");
}

QStringList MonitorControls::warnings() const
{
    const SnapshotPtr run = m_monitor.current();
    if (!run) {
        // The other settings are for tests, and this page does not show them.
        QStringList notices = noticesAbout(m_workspace.editor.scenario(), isWatch() ? Use::Watch : Use::Gateway);
        notices.removeIf([](const QString& notice) {
            return notice.contains("load.") || notice.contains("prompt.") || notice.contains("mock");
        });
        return notices;
    }
    QStringList all{run->info.storeProblem()};
    const auto events = run->events | std::views::reverse;
    for (const EventKind kind : {EventKind::SpendCap, EventKind::WebhookFailed, EventKind::KeyRejected}) {
        if (const auto last = std::ranges::find(events, kind, &EventRecord::kind); last != events.end())
            all << QStringList{run->info.startedAt.addSecs(last->at.time_since_epoch() / 1s)
                                   .toLocalTime()
                                   .toString("MM-dd HH:mm"),
                               eventText(kind), detailText(*run->scenario, *last)}
                       .join(" · ");
    }
    all.removeAll({});
    return all;
}

void MonitorControls::refresh()
{
    if (!isVisible())
        return;
    const SnapshotPtr run = m_monitor.current();
    const QString verb = isWatch() ? Tr::tr("Start watching") : Tr::tr("Start the gateway");
    m_toggle->setText(m_monitor.isRunning() ? Tr::tr("Stop") : verb);
    restyle(m_toggle, "role", isWatch() && !m_monitor.isRunning() ? "primary" : "");
    m_whileRunning->setVisible(run != nullptr);
    m_restart->setVisible(m_isBehind);
    m_address->setText(run ? run->info.address : QString());
    if (run && !isWatch())
        setTip(m_address, RouteTable(*run->scenario).description(*run->scenario).join('\n'));
    m_copy->setVisible(!m_address->text().isEmpty());
    m_text->setText(run ? runningText(*run) : idleText());
    m_warnings->setText(warnings().join('\n'));
    m_warnings->setVisible(!m_warnings->text().isEmpty());
}

} // namespace bw
