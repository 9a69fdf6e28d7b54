#pragma once

#include "ui/form/list_editors.h"

namespace bw {

/// A part of the form that folds away. Its fields are made when it first opens, which keeps start-up quick.
class Fold : public QWidget {
public:
    using Builder = std::function<void(QVBoxLayout*)>;

    Fold(const QString& title, const QString& name, Builder build);

    void setOpen(bool open);
    /// At the far end of the line that opens it.
    void addBeside(QWidget* widget) { m_head->addWidget(widget); }
    [[nodiscard]] bool isOpen() const { return m_button->isChecked(); }
    [[nodiscard]] QPushButton* button() const { return m_button; }

private:
    Builder m_build;
    QPushButton* m_button;
    QHBoxLayout* m_head = makeRow();
    QWidget* m_body = new QWidget;
};

/// Adds the fields of one table's keys to a layout.
class Group {
public:
    Group(ScenarioEditor& editor, Field::Place place, std::vector<KeyInfo> keys)
        : m_editor(&editor), m_place(std::move(place)), m_keys(std::move(keys))
    {
    }
    template <class Owner>
    Group(ScenarioEditor& editor, const KeyPath& table, const KeyTable<Owner>& keys)
        : Group(editor, [table] { return table; }, infosOf(keys))
    {
    }

    /// These go by the first part of each key.
    [[nodiscard]] Group under(const QString& first) const;
    [[nodiscard]] Group only(const QStringList& firsts) const;
    [[nodiscard]] Group without(const QStringList& firsts) const;

    [[nodiscard]] Field* field(const QString& dotted, Field::Layout layout = Field::Layout::Beside) const;
    void add(QVBoxLayout* layout, std::optional<Prominence> prominence = {}) const;
    /// The basic keys, and the advanced ones behind a "More" link.
    void addWithMore(QVBoxLayout* layout, const QString& name) const;

private:
    [[nodiscard]] QWidget* editorFor(const KeyInfo& info) const;

    ScenarioEditor* m_editor;
    Field::Place m_place;
    std::vector<KeyInfo> m_keys;
};

} // namespace bw
