#include "ui/pages/status_board.h"

#include "core/report/display.h"
#include "core/watch/watch.h"

#include <cmath>

namespace bw {

namespace {

struct Span {
    const char* name;
    const char* title;
    std::chrono::minutes length;
    int minutesInABar;
    std::chrono::milliseconds readEvery;
};

constexpr std::array kSpans{Span{"hour", Tr::later("Hour"), 1h, 1, 2s}, Span{"day", Tr::later("Day"), 24h, 20, 10s},
                            Span{"week", Tr::later("Week"), 7 * 24h, 120, 30s}};
constexpr int kFigureWidth = 82;

QString costText(const ModelUptime& model)
{
    QStringList costs;
    for (const auto& [currency, cost] : model.costs.asKeyValueRange())
        costs << display::money(cost.total(), currency);
    return costs.isEmpty() ? "–" : costs.join(" + ");
}

bool isSame(const ModelUptime& one, const Model& other)
{
    return one.label == other.label && one.provider == other.providerName();
}

} // namespace

StatusBoard::StatusBoard(Workspace& workspace) : m_workspace(workspace)
{
    setProperty("role", "card");
    auto* head = makeRow(makeSpanChoice(), Stretch());
    for (const auto& [title, meaning] :
         {std::pair{Tr::tr("Uptime"), Tr::tr("The share of attempts that answered, over the time that was watched. "
                                             "A busy minute counts no more than a quiet one.")},
          {Tr::tr("First token"),
           Tr::tr("The mean time to the first token of a stream, or to the whole of another answer.")},
          {Tr::tr("Spend"), Tr::tr("On probes and through the gateway.")},
          {Tr::tr("Quota left"),
           Tr::tr("The smallest share left of any quota in the provider's latest headers.")}}) {
        QLabel* heading = makeLabel(title, "small");
        heading->setAlignment(Qt::AlignRight | Qt::AlignVCenter);
        heading->setFixedWidth(kFigureWidth);
        setTip(heading, meaning);
        head->addWidget(heading);
    }
    setLayout(padded(makeColumn(head, m_column, makeLegend(), m_problems), 14, 11));
    m_nextRead.setSingleShot(true);
    m_nextRead.callOnTimeout(this, &StatusBoard::read);
    connect(&workspace.editor, &ScenarioEditor::changed, this, &StatusBoard::refresh);
    for (const MonitorSession* monitor : {&workspace.watch, &workspace.gateway}) {
        connect(monitor, &MonitorSession::updated, this, &StatusBoard::refreshStates);
        connect(monitor, &MonitorSession::stateChanged, this, &StatusBoard::read);
    }
    refresh();
}

QLayout* StatusBoard::makeSpanChoice()
{
    m_span = std::clamp<int>(m_workspace.settings.value("monitor/span").toInt(), 0, kSpans.size() - 1);
    m_spanRead = m_span;
    auto* row = makeBox<QHBoxLayout>(2);
    for (int index = 0; index < std::ssize(kSpans); ++index) {
        QPushButton* choice =
            makeButton(Tr::tr(kSpans[index].title), QString("monitor.") + kSpans[index].name, "choice");
        choice->setCheckable(true);
        choice->setAutoExclusive(true);
        choice->setChecked(index == m_span);
        connect(choice, &QPushButton::clicked, this, [this, index] {
            m_workspace.settings.setValue("monitor/span", m_span = index);
            read();
        });
        row->addWidget(choice);
    }
    return row;
}

QLayout* StatusBoard::makeLegend()
{
    using enum UptimeBar::State;
    auto* row = makeBox<QHBoxLayout>(4, m_from, Stretch());
    for (const auto& [state, text] : {std::pair{Up, Tr::tr("up")},
                                      {SomeErrors, Tr::tr("some errors")},
                                      {Down, Tr::tr("down")},
                                      {NotWatched, Tr::tr("not watched")}}) {
        auto* sample = new UptimeView({});
        sample->setFixedSize(10, 10);
        sample->setBars({{state, {}}});
        row->addWidget(sample);
        row->addWidget(makeLabel(text, "small"));
        row->addSpacing(8);
    }
    row->addStretch();
    row->addWidget(makeLabel(Tr::tr("now"), "small"));
    return row;
}

void StatusBoard::addRow()
{
    const QString prefix = "monitor." + QString::number(m_rows.size());
    Row row{
        new QWidget, new ElidedLabel("strong"), new ElidedLabel("muted"), {}, new UptimeView(prefix + ".strip")};
    row.state->setObjectName(prefix + ".state");
    auto* head = makeRow(row.name, row.state, Stretch());
    for (QLabel*& figure : row.figures) {
        head->addWidget(figure = makeLabel());
        figure->setAlignment(Qt::AlignRight | Qt::AlignVCenter);
        figure->setMinimumWidth(kFigureWidth);
    }
    row.figures.front()->setObjectName(prefix + ".uptime");
    row.widget->setLayout(makeBox<QVBoxLayout>(4, head, row.strip));
    m_column->addWidget(row.widget);
    m_rows << row;
}

void StatusBoard::read()
{
    if (!isVisible())
        return;
    m_reading.start(
        [length = kSpans[m_span].length](const ProgressFn&) {
            return Uptime::read(History(), length, QDateTime::currentDateTimeUtc());
        },
        [this, span = m_span](Uptime uptime) {
            m_uptime = std::move(uptime);
            m_spanRead = span;
            m_nextRead.start(kSpans[span].readEvery);
            refresh();
            emit uptimeChanged();
        });
}

std::vector<ModelUptime> StatusBoard::models() const
{
    std::vector<Model> current;
    for (const MonitorSession* monitor : {&m_workspace.watch, &m_workspace.gateway}) {
        if (const SnapshotPtr run = monitor->current())
            std::ranges::copy(run->scenario->models, std::back_inserter(current));
    }
    if (current.empty())
        current = m_workspace.editor.scenario().models;
    std::vector<ModelUptime> all = m_uptime.models;
    const std::vector<float> unwatched(kSpans[m_spanRead].length.count(), std::nanf(""));
    std::ptrdiff_t placed = 0;
    for (const Model& model : current) {
        auto found = std::ranges::find_if(all, [&](const ModelUptime& each) { return isSame(each, model); });
        if (found == all.end())
            found = all.insert(found, {model.label, model.providerName(), unwatched, unwatched});
        if (found - all.begin() >= placed)
            std::rotate(all.begin() + placed++, found, found + 1);
    }
    return all;
}

Finding StatusBoard::stateNow(const ModelUptime& model) const
{
    constexpr Duration kFreshFor = 5min;
    Finding state{Severity::Note, "○ " + Tr::tr("not watched")};
    Duration youngest = kForever;
    for (const MonitorSession* monitor : {&m_workspace.gateway, &m_workspace.watch}) {
        const SnapshotPtr run = monitor->current();
        for (int index = 0; run && index < std::ssize(run->totals.models); ++index) {
            if (!isSame(model, run->scenario->models[index]))
                continue;
            const ModelTotals& totals = run->totals.models[index];
            const Duration age = totals.lastAt ? Instant{run->info.elapsed} - *totals.lastAt : kForever;
            const bool tells =
                totals.lastError == ErrorClass::None || countsAsDown(totals.lastError, run->info.kind);
            if (tells && age < std::min(youngest, kFreshFor + run->scenario->monitoring.probeEvery))
                std::tie(state, youngest) = std::pair(stateOf(totals), age);
            else if (youngest == kForever)
                state.text = "○ " + Tr::tr("no recent answer");
        }
    }
    return state;
}

void StatusBoard::refresh()
{
    const Span& span = kSpans[m_spanRead];
    const QDateTime from =
        m_uptime.from.isValid() ? m_uptime.from : QDateTime::currentDateTime().addSecs(-60 * span.length.count());
    m_shown = models();
    while (m_rows.size() < std::ssize(m_shown))
        addRow();
    for (qsizetype index = 0; index < m_rows.size(); ++index) {
        const Row& row = m_rows[index];
        row.widget->setVisible(index < std::ssize(m_shown));
        if (index >= std::ssize(m_shown))
            continue;
        const ModelUptime& model = m_shown[index];
        row.name->setText(model.label.startsWith(model.provider + '/') ? model.label
                                                                       : model.label + " · " + model.provider);
        const std::array texts{display::percent(model.uptime()),
                               display::millis(ratio(toMillis(model.wait), model.answers)), costText(model),
                               display::percent(model.quotaLeft)};
        for (std::size_t figure = 0; figure < texts.size(); ++figure)
            row.figures[figure]->setText(texts[figure]);
        row.strip->setAccessibleName(model.label);
        row.strip->setAccessibleDescription(Tr::tr("Uptime: %1").arg(texts.front()));
        row.strip->setBars(uptimeBars(model, from, span.minutesInABar));
    }
    m_from->setText(from.toLocalTime().toString(m_spanRead == 0 ? "HH:mm" : "MM-dd HH:mm"));
    m_problems->setText(m_uptime.problems.join('\n'));
    m_problems->setVisible(!m_uptime.problems.isEmpty());
    refreshStates();
}

void StatusBoard::refreshStates()
{
    for (qsizetype index = 0; isVisible() && index < std::ssize(m_shown); ++index) {
        const Finding state = stateNow(m_shown[index]);
        const Row& row = m_rows[index];
        row.state->setText(state.text);
        setTone(row.state, state.severity);
        // The stored minutes are a little behind.
        if (QList<UptimeBar> bars = row.strip->bars();
            state.severity >= Severity::Warning && bars.last().state <= UptimeBar::State::Up) {
            bars.last().state =
                state.severity == Severity::Bad ? UptimeBar::State::Down : UptimeBar::State::SomeErrors;
            row.strip->setBars(bars);
        }
    }
}

} // namespace bw
