#pragma once

#include "core/scenario/key.h"
#include "ui/state/scenario_editor.h"
#include "ui/widgets/basics.h"

#include <QLineEdit>

namespace bw {

/// What typed text means for a key of this kind. What is not valid stays text, for the reader to explain.
QJsonValue valueOfText(KeyKind kind, const QString& text);
QString textOfValue(const QJsonValue& value);
/// The currency in which this model's price is written, or shown if it is a list price.
QString currencyOfPrice(const ScenarioEditor& editor, const KeyPath& model);

/// One key of the scenario: its label, its editor, and what is wrong with it. An empty editor shows the default.
class Field : public QWidget {
public:
    /// The table that holds the key, asked each time since a label in it can change.
    using Place = std::function<KeyPath()>;

    enum class Layout { Beside, Above, Bare };

    /// For any kind but Pairs and Rows.
    Field(ScenarioEditor& editor, Place place, KeyInfo info, Layout layout = Layout::Beside);

    [[nodiscard]] KeyPath key() const { return m_place() + m_info.path; }
    [[nodiscard]] QLineEdit* lineEdit() const { return m_line; }
    /// In place of setting the key.
    void setWriter(std::function<void(const QJsonValue&)> writer) { m_writer = std::move(writer); }
    /// What to show when the key is neither set nor has a default.
    void setHint(const QString& hint);
    /// The default, for an item of a list, which has none in the scenario until it is valid.
    void setFallback(const QJsonValue& value);
    /// Shown at the end of the editor. It is asked for again after each change.
    void setUnit(std::function<QString()> unit);
    void refresh();

protected:
    void showEvent(QShowEvent* /*event*/) override { refresh(); }

private:
    QWidget* makeEditor();
    QWidget* makeModelChoice();
    QWidget* makeLineEditor();
    void write(const QJsonValue& value);

    ScenarioEditor& m_editor;
    Place m_place;
    KeyInfo m_info;
    QString m_hint;
    QJsonValue m_fallback{QJsonValue::Undefined};
    std::function<void(const QJsonValue&)> m_writer;
    std::function<void(const QJsonValue& given, const QJsonValue& effective)> m_show;
    QWidget* m_input = nullptr;
    QLineEdit* m_line = nullptr;
    QLabel* m_problem = makeParagraph({}, "problem");
    std::function<QString()> m_unitOf;
    QLabel* m_unit = nullptr;
    bool m_isWriting = false;
};

enum class EditorWidth { Usual, Whole };
/// A line of the form: a label, an editor, and what it means. That goes below an editor of the whole width.
QLayout* labelled(const QString& label, QWidget* editor, const QString& help = {},
                  EditorWidth width = EditorWidth::Usual);

} // namespace bw
