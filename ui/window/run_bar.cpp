#include "ui/window/run_bar.h"

#include "core/report/display.h"
#include "core/report/lag_text.h"
#include "ui/look/icons.h"
#include "ui/widgets/fault_button.h"

#include <QMenu>

namespace bw {
RunBar::RunBar(Workspace& workspace)
    : m_workspace(workspace), m_session(workspace.session),
      m_inject(makeFaultButton(
          "inject", [this] { return m_session.whole(); },
          [this](const Incident& incident) { m_session.inject(incident); }))
{
    start->setIcon(iconOf(Icon::Start));
    stop->setIcon(iconOf(Icon::Stop));
    setTip(start, Tr::tr("Start") + " (F5)");
    setTip(stop, Tr::tr("Stop") + " (Shift+F5)");
    m_simulate->setObjectName("simulate");
    m_simulate->setChecked(workspace.simulates);
    setTip(m_simulate, Tr::tr("In virtual time against the mock, whatever the URLs. Nothing is sent or spent."));
    m_progress->setTextVisible(false);
    m_progress->setRange(0, 1000);
    m_progress->setMinimumWidth(30);
    m_progress->setSizePolicy(QSizePolicy::Ignored, QSizePolicy::Fixed);
    m_progress->setAccessibleName(Tr::tr("Progress"));
    m_status->setObjectName("runStatus");
    m_badge->setObjectName("badge");
    m_badge->setSizePolicy(QSizePolicy::Fixed, QSizePolicy::Fixed);
    m_zoomBack->setIcon(iconOf(Icon::Close));
    setTip(m_zoomBack, Tr::tr("The tiles, charts and tables cover this time only. Click to go one step back."));
    m_pace->setObjectName("pace");
    m_pace->setAccessibleName(Tr::tr("Change the load"));
    m_pace->setKeyboardTracking(false);
    m_pace->setButtonSymbols(QAbstractSpinBox::NoButtons);
    m_pace->setFixedWidth(88);
    setTip(m_pace, Tr::tr("Type a new rate or number of users, and press Enter."));
    m_mainRow->setStretchFactor(m_progress, 1);
    setLayout(makeBox<QVBoxLayout>(4, m_mainRow, m_overflowRow));

    connect(m_simulate, &QCheckBox::toggled, this, [this](bool simulates) {
        m_workspace.simulates = simulates;
        m_workspace.editor.setSimulated(simulates);
        emit simulationSwitched();
    });
    connect(stop, &QPushButton::clicked, &m_session, &RunSession::stop);
    connect(m_zoomBack, &QPushButton::clicked, &m_session, &RunSession::zoomBack);
    connect(m_pace, &QDoubleSpinBox::valueChanged, &m_session, &RunSession::setPace);
    connect(&m_session, &RunSession::stateChanged, this, &RunBar::refresh);
    connect(&m_session, &RunSession::updated, this, &RunBar::refresh);
    refresh();
}

int RunBar::indicatorsWidth() const
{
    int totalWidth = 0;
    for (const QWidget* indicator : std::initializer_list<QWidget*>{m_badge, m_zoomBack}) {
        if (!indicator->isHidden())
            totalWidth += indicator->minimumSizeHint().width() + m_mainRow->spacing();
    }
    return totalWidth;
}

QSize RunBar::minimumSizeHint() const
{
    return QWidget::minimumSizeHint() - QSize(areIndicatorsWrapped() ? 0 : indicatorsWidth(), 0);
}

void RunBar::wrapIndicators()
{
    constexpr int kStatusWidth = 80;
    const bool shouldWrap = minimumSizeHint().width() + kStatusWidth + indicatorsWidth() > width();
    if (shouldWrap == areIndicatorsWrapped())
        return;
    const auto [source, target] =
        shouldWrap ? std::pair(m_mainRow, m_overflowRow) : std::pair(m_overflowRow, m_mainRow);
    for (QWidget* indicator : std::initializer_list<QWidget*>{m_badge, m_zoomBack}) {
        source->removeWidget(indicator);
        target->insertWidget(shouldWrap ? target->count() : target->indexOf(m_pace), indicator);
    }
}

QString RunBar::statusText() const
{
    if (const auto activity = m_session.activity())
        return QString("%1 %2%").arg(activity->first).arg(static_cast<int>(activity->second * 100));
    if (!m_session.whole())
        return Tr::tr("Ready");
    const RunInfo& info = m_session.whole()->info;
    const QString elapsed = display::clockTime(toSeconds(info.elapsed));
    if (info.stopReason)
        return (info.stopReason == StopReason::Completed ? Tr::tr("Finished in %1") : Tr::tr("Stopped after %1"))
            .arg(elapsed);
    if (info.arrivalsEnded)
        return Tr::tr("%1, finishing").arg(elapsed);
    return info.plannedLength ? elapsed + " / " + display::clockTime(toSeconds(*info.plannedLength)) : elapsed;
}

void RunBar::refresh()
{
    const Snapshot* run = m_session.whole().get();
    const bool isRunning = m_session.isRunning();
    const auto activity = m_session.activity();
    // The focus stays on this pair, rather than falling into the form.
    const bool hadFocus = start->hasFocus() || stop->hasFocus();
    QWidget* usable = isRunning ? stop : start;
    QWidget* unusable = isRunning ? start : stop;
    usable->setEnabled(true);
    if (hadFocus)
        usable->setFocus();
    unusable->setEnabled(false);
    m_simulate->setVisible(!m_session.isLive());
    m_inject->setVisible(m_session.isLive() && run);
    exports->setEnabled(run && !activity);
    m_progress->setValue(static_cast<int>(1000 * (activity ? activity->second
                                                  : run    ? run->progress().value_or(0)
                                                           : 0)));
    m_status->setText(statusText());

    const QString lag = run ? lagText(*run) : QString();
    m_badge->setText(lag.isEmpty() ? Tr::tr("Simulated") : Tr::tr("Client lagging"));
    setTip(m_badge, lag.isEmpty() ? Tr::tr("Simulated: nothing was sent.") : lag);
    m_badge->setVisible(run && (run->info.simulated || !lag.isEmpty()));
    const TimeRange range = run ? m_session.shown()->range : TimeRange();
    m_zoomBack->setVisible(!range.isWhole());
    m_zoomBack->setText(display::clockTime(toSeconds(range.from)) + " – " +
                        display::clockTime(toSeconds(range.to)));
    refreshPace(run);
    wrapIndicators();
}

void RunBar::refreshPace(const Snapshot* run)
{
    const bool canChange =
        m_session.isLive() && run && run->info.kind == RunKind::Load && run->scenario->load.trace.path.isEmpty();
    m_pace->setVisible(canChange);
    if (!canChange || std::exchange(m_pacedRun, run->info.id) == run->info.id)
        return;
    const Load& load = run->scenario->load;
    const QSignalBlocker quiet(m_pace);
    m_pace->setDecimals(load.users ? 0 : load.rate < 1 && load.rate ? 3 : 1);
    m_pace->setRange(0, load.users ? kMostUsers : 1e6);
    m_pace->setSuffix(load.users ? ' ' + Tr::tr("users") : " /s");
    m_pace->setSpecialValueText(load.stages.empty() ? QString() : Tr::tr("Ramps"));
    m_pace->setValue(load.users ? *load.users : load.rate.value_or(0));
}

void RunBar::fillExports(QMenu* menu)
{
    menu->addAction(Tr::tr("Reports and CSV files…"), this, &RunBar::reportsWanted);
    const Snapshot& run = *m_session.whole();
    if (m_session.isUnkept())
        menu->addAction(Tr::tr("Save to history"), &m_session, &RunSession::keep);
    if (!run.info.hasWallClock())
        return;
    menu->addSeparator();
    QStringList providers;
    for (int model = 0; model < std::ssize(run.totals.models); ++model) {
        if (run.totals.models[model].attempts > 0)
            providers << run.scenario->models[model].providerName();
    }
    providers.removeDuplicates();
    for (const QString& provider : std::as_const(providers))
        menu->addAction(withoutMnemonics(Tr::tr("Evidence for %1…").arg(provider)), this,
                        [this, provider] { emit evidenceWanted(provider); });
}

} // namespace bw
