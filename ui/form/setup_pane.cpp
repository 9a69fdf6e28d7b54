#include "ui/form/setup_pane.h"

#include "ui/form/group.h"

#include <QShortcut>

namespace bw {

SetupPane::SetupPane(Workspace& workspace) : m_workspace(workspace)
{
    constexpr int kWidest = 980;
    setObjectName("setup");
    setMaximumWidth(kWidest);
    QPushButton* close = makeButton(Tr::tr("Done"), "setup.done");
    setTip(close, Tr::tr("Changes take effect as you type.") + " (Esc)");
    auto* head = makeRow(m_title, Stretch(), close);
    head->setContentsMargins(6, 0, 0, 0);
    setLayout(makeColumn(head, m_stack));
    connect(close, &QPushButton::clicked, this, &SetupPane::done);
    new QShortcut(Qt::Key_Escape, this, close, &QPushButton::click);
}

void SetupPane::open(Section section)
{
    if (!m_areas[section]) {
        QVBoxLayout* cards = makeColumn();
        m_stack->addWidget(m_areas[section] = makeScrollArea(makeColumn(cards, Stretch())));
        addSection(cards, section, m_workspace);
    }
    m_title->setText(titleOf(section));
    m_stack->setCurrentWidget(m_areas[section]);
}

void SetupPane::reveal(const KeyPath& key)
{
    auto* area = static_cast<QScrollArea*>(m_stack->currentWidget());
    const auto findEditor = [&]() -> QWidget* {
        for (KeyPath path = key; !path.isEmpty(); path.removeLast()) {
            for (const char* ending : {"", ".add", ".input"}) {
                if (auto* found = area->findChild<QWidget*>(path.join('.') + ending))
                    return found;
            }
        }
        return nullptr;
    };
    // Folds make their fields only as they open, and those may hold further folds.
    QList<Fold*> opened;
    for (int depth = 0; depth < 3 && !area->findChild<QWidget*>(key.join('.')); ++depth) {
        for (QPushButton* button : area->findChildren<QPushButton*>()) {
            auto* fold = dynamic_cast<Fold*>(button->parentWidget());
            const QString name = button->objectName().mid(5);
            const bool isOfOtherModel =
                name.startsWith("model.") && !(key.join('.') + '.').startsWith(name.section('.', 0, 1) + '.');
            if (fold && fold->button() == button && !fold->isOpen() && !isOfOtherModel) {
                fold->setOpen(true);
                opened << fold;
            }
        }
    }
    for (Fold* fold : std::as_const(opened))
        fold->setOpen(false);
    QWidget* editor = findEditor();
    if (!editor)
        return;
    for (QWidget* around = editor; around != area; around = around->parentWidget()) {
        if (auto* fold = dynamic_cast<Fold*>(around))
            fold->setOpen(true);
    }
    editor->setFocus();
    QTimer::singleShot(50ms, editor, [area, editor] { area->ensureWidgetVisible(editor, 0, 90); });
}

} // namespace bw
