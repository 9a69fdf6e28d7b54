#include "core/lab/policy_export.h"
#include "ui/pages/lab_tools.h"

#include <QPlainTextEdit>
#include <QSpinBox>

namespace bw {
namespace {

class ConfigExport final : public QFrame {
public:
    explicit ConfigExport(const ScenarioEditor& editor) : m_editor(editor)
    {
        for (const Library library : allOf<Library>())
            m_library->addItem(titleOf(library));
        m_replicas->setRange(1, 100'000);
        m_replicas->setButtonSymbols(QAbstractSpinBox::NoButtons);
        m_replicas->setAccessibleName(Tr::tr("Replicas"));
        setTip(m_replicas, Tr::tr("Limits are divided among this many copies of your program."));
        m_text->setObjectName("configExport.text");
        m_text->setAccessibleName(Tr::tr("Settings"));
        m_text->setReadOnly(true);
        m_text->setProperty("role", "code");
        QPushButton* copy = makeButton(Tr::tr("Copy"), "configExport.copy");
        copyOnClick(copy, [this] { return m_text->toPlainText(); });
        connect(m_library, &QComboBox::activated, this, &ConfigExport::refresh);
        connect(m_replicas, &QSpinBox::valueChanged, this, &ConfigExport::refresh);
        connect(&editor, &ScenarioEditor::changed, this, &ConfigExport::refresh);

        auto* options = makeRow(makeLabel(Tr::tr("The scenario's policy for"), "muted"), m_library,
                                makeLabel(Tr::tr("Replicas"), "muted"), m_replicas, Stretch(), copy);
        auto* column = makeColumn(makeFrame("card", padded(options, 10, 8)), m_text);
        column->setContentsMargins(0, 8, 0, 0);
        setLayout(column);
    }

private:
    void showEvent(QShowEvent* /*event*/) override { refresh(); }

    /// The settings show at once, and their forecast when it has been simulated.
    void refresh()
    {
        if (!isVisible())
            return;
        const Library library = allOf<Library>()[m_library->currentIndex()];
        m_text->setPlainText(policyFor(library, m_editor.scenario(), m_replicas->value()));
        m_forecast.abandon();
        m_forecast.start(
            [library, scenario = m_editor.scenario(), replicas = m_replicas->value()](const ProgressFn& progress) {
                return policyWithForecast(library, scenario, replicas, progress);
            },
            [this](const QString& text) { m_text->setPlainText(text); });
    }

    const ScenarioEditor& m_editor;
    QComboBox* m_library = makeComboBox("configExport.library", Tr::tr("Library"));
    QSpinBox* m_replicas = new QSpinBox;
    QPlainTextEdit* m_text = new QPlainTextEdit;
    BackgroundJob m_forecast{this};
};

} // namespace

QWidget* makeConfigExport(const ScenarioEditor& editor)
{
    return new ConfigExport(editor);
}

} // namespace bw
