#pragma once

#include "ui/form/field.h"

namespace bw {

/// A list of tables with the same keys: ramps, incidents, alerts, price tiers.
class RowsEditor : public QWidget {
public:
    /// `blank` is what a new row starts as, and `defaults` what its empty fields show.
    RowsEditor(ScenarioEditor& editor, KeyPath list, std::vector<KeyInfo> columns, const QString& addText,
               const QJsonObject& blank, QJsonObject defaults = {});

    /// For a first row that depends on the scenario.
    void setBlank(std::function<QJsonObject()> blank) { m_blank = std::move(blank); }

private:
    void rebuild();

    ScenarioEditor& m_editor;
    KeyPath m_list;
    std::vector<KeyInfo> m_columns;
    QJsonObject m_defaults;
    std::function<QJsonObject()> m_blank;
    QVBoxLayout* m_rows = makeBox<QVBoxLayout>(6);
};

/// A table of names and values that the user chooses: headers and extra fields.
class PairsEditor : public QWidget {
public:
    enum class Values { Toml, Secret };

    PairsEditor(ScenarioEditor& editor, KeyPath table, const KeyInfo& info, Values values);

    void setExample(const QString& name, const QString& value);

protected:
    void showEvent(QShowEvent* /*event*/) override { refresh(); }

private:
    [[nodiscard]] QJsonObject typed() const;
    [[nodiscard]] QJsonObject given() const;
    void addRow(const QString& name, const QString& value);
    void write();
    [[nodiscard]] bool shows(const QJsonObject& table) const;
    void refresh();

    ScenarioEditor& m_editor;
    KeyPath m_table;
    Values m_values;
    std::pair<QString, QString> m_example;
    QList<std::pair<QLineEdit*, QLineEdit*>> m_pairs;
    QVBoxLayout* m_rows = makeBox<QVBoxLayout>(4);
    QLabel* m_problem = makeParagraph({}, "problem");
};

/// Removes rows that are about a part of the scenario which may be gone, before they hear of another change.
void clearEditors(QLayout* rows, ScenarioEditor& editor);

/// A small button with a cross.
QPushButton* makeRemoveButton(const QString& name);

} // namespace bw
