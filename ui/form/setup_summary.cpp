#include "ui/form/setup_summary.h"

#include "core/report/display.h"
#include "core/report/simulation_caveats.h"
#include "ui/form/fault_notice.h"
#include "ui/form/setup_lines.h"

namespace bw {

namespace {

constexpr qsizetype kMostWarnings = 2;

bool bearsOn(Section section, SetupSummary::Purpose purpose)
{
    using enum Section;
    if (purpose == SetupSummary::Purpose::Monitor)
        return isOneOf(section, Models, Policy, Monitoring, General);
    if (purpose == SetupSummary::Purpose::Playground)
        return isOneOf(section, Models, Prompt, Policy);
    return section != Monitoring;
}

} // namespace

class SetupSummary::Part final : public QPushButton {
public:
    explicit Part(Section section)
    {
        setObjectName("setup." + textOf(section));
        setProperty("role", "summary");
        setAccessibleName(titleOf(section));
        setFocusPolicy(Qt::TabFocus);
        setCursor(Qt::PointingHandCursor);
        setCheckable(true);
        setLayout(padded(makeBox<QVBoxLayout>(1, makeLabel(titleOf(section), "strong"), m_lines), 9, 6));
    }

    void setLines(const QStringList& lines)
    {
        if (std::exchange(m_shown, lines) == lines)
            return;
        clearLayout(m_lines);
        for (const QString& line : lines) {
            auto* label = new ElidedLabel("small");
            label->setText(line);
            m_lines->addWidget(label);
            label->show();
        }
        setTip(this, lines.join('\n'));
        updateGeometry();
    }

private:
    [[nodiscard]] QSize sizeHint() const override { return {1, layout()->sizeHint().height()}; }
    [[nodiscard]] QSize minimumSizeHint() const override { return sizeHint(); }

    QVBoxLayout* m_lines = makeBox<QVBoxLayout>(0);
    QStringList m_shown;
};

SetupSummary::SetupSummary(Workspace& workspace, QWidget* head) : m_workspace(workspace), m_editor(workspace.editor)
{
    setObjectName("summary");
    setProperty("role", "panel");
    setFixedWidth(226);
    auto* parts = padded(makeBox<QVBoxLayout>(1), 6, 0);
    for (const Section section : allOf<Section>()) {
        parts->addWidget(m_parts[section] = new Part(section));
        connect(m_parts[section], &QPushButton::clicked, this, [this, section] { emit sectionWanted(section); });
    }
    parts->addStretch();
    m_cost->setObjectName("forecastCost");
    m_detail->setObjectName("forecastDetail");
    m_warnings->setObjectName("forecastWarnings");
    m_footer = makeFrame("footer", padded(makeBox<QVBoxLayout>(1, m_caption, m_cost, m_detail, m_warnings,
                                                               makeRow(m_showProblem, Stretch())),
                                          12, 8));
    auto* column = makeBox<QVBoxLayout>(0, padded(makeRow(head), 8, 7), makeScrollArea(parts), m_footer);
    column->setContentsMargins(0, 0, 1, 0);
    column->setStretch(1, 1);
    setLayout(column);
    connect(&m_editor, &ScenarioEditor::changed, this, &SetupSummary::refresh);
    connect(&m_editor, &ScenarioEditor::forecastChanged, this, &SetupSummary::refreshFooter);
    connect(&m_editor, &ScenarioEditor::keysChanged, this, &SetupSummary::refreshFooter);
    connect(m_showProblem, &QPushButton::clicked, this, [this] {
        const auto missing = m_editor.missingKeys();
        if (m_editor.problem())
            emit m_editor.revealWanted(m_editor.problem()->key());
        else if (!missing.empty())
            emit m_editor.revealWanted(m_editor.isAtEndpoint(missing.front().model)
                                           ? KeyPath{"endpoint", "key"}
                                           : ScenarioEditor::tableOf(missing.front().model) + KeyPath{"mend"});
    });
    refresh();
}

void SetupSummary::setPurpose(Purpose purpose)
{
    if (std::exchange(m_purpose, purpose) != purpose)
        refresh();
}

void SetupSummary::markOpen(std::optional<Section> section)
{
    for (const Section each : allOf<Section>())
        m_parts[each]->setChecked(each == section);
}

void SetupSummary::refresh()
{
    for (const Section section : allOf<Section>()) {
        m_parts[section]->setVisible(bearsOn(section, m_purpose));
        m_parts[section]->setLines(linesOn(section, m_editor.scenario()));
    }
    refreshFooter();
}

QStringList SetupSummary::warnings() const
{
    if (const auto& problem = m_editor.problem())
        return {explain(*problem, m_editor.file())};
    const bool simulates = m_purpose == Purpose::Lab || (m_purpose == Purpose::Test && m_workspace.simulates);
    QStringList all;
    for (const ScenarioEditor::MissingKey& missing : m_editor.missingKeys()) {
        if (!simulates && !all.contains(missing.text))
            all << missing.text;
    }
    if (m_purpose != Purpose::Test && m_purpose != Purpose::Lab)
        return all;
    QStringList unmeasured;
    for (const Model& model : m_editor.scenario().models) {
        if (simulates && !model.provider.isEmpty() && !model.endpoint.isMock() && restsOnDefaults(model))
            unmeasured << model.provider;
    }
    unmeasured.removeDuplicates();
    if (!unmeasured.isEmpty())
        all << Tr::tr("Simulations know nothing yet of %1. Use Measure on the Providers page.")
                   .arg(unmeasured.join(", "));
    all << noticesAbout(m_editor.scenario(), simulates ? Use::Simulation : Use::Load);
    if (const auto& forecast = m_editor.forecast())
        all << forecast->notices << forecast->warnings;
    return all;
}

void SetupSummary::refreshFooter()
{
    const Scenario& scenario = m_editor.scenario();
    const auto& forecast = m_editor.forecast();
    QString caption;
    QString cost;
    QString detail;
    if (m_editor.problem()) {
        caption = Tr::tr("Not ready to run");
    } else if (m_purpose == Purpose::Test || m_purpose == Purpose::Lab) {
        const bool isFree = scenario.usesOnlyMock() || (m_workspace.simulates && m_purpose == Purpose::Test);
        caption = isFree ? Tr::tr("Forecast (nothing is really spent)") : Tr::tr("Forecast, before retries");
        detail = forecast ? forecast->loadText() : Tr::tr("Reading files…");
        cost = forecast ? forecast->costText(scenario.currency) : QString();
        if (forecast && forecast->cap)
            detail += '\n' + Tr::tr("Spend cap: %1").arg(display::money(forecast->cap, scenario.currency));
    }
    QStringList shown = warnings();
    const auto missing = m_editor.missingKeys();
    const bool showsMissingKey = !missing.empty() && shown.contains(missing.front().text);
    setTip(m_warnings, shown.join('\n'));
    if (shown.size() > kMostWarnings)
        shown = shown.first(kMostWarnings - 1)
                << Tr::tr("Point here to read %1 more.").arg(shown.size() - kMostWarnings + 1);
    for (const auto& [label, text] :
         {std::pair{m_caption, caption}, {m_cost, cost}, {m_detail, detail}, {m_warnings, shown.join('\n')}}) {
        label->setText(text);
        label->setVisible(!text.isEmpty());
    }
    restyle(m_warnings, "role", m_editor.problem() ? "problem" : "warning");
    m_showProblem->setVisible(m_editor.problem() ? !m_editor.problem()->key().isEmpty() : showsMissingKey);
    m_footer->setVisible(!caption.isEmpty() || !shown.isEmpty());
}

} // namespace bw
