#pragma once

#include "core/base/failure.h"
#include "core/report/findings.h"

#include <QBoxLayout>
#include <QComboBox>
#include <QFrame>
#include <QLabel>
#include <QMessageBox>
#include <QPushButton>
#include <QScrollArea>

/// Small makers of widgets. Text in them is always plain, whoever wrote it. A role picks a look in style.qss.
namespace bw {

/// Changes a property that the style sheet goes by.
void restyle(QWidget* widget, const char* property, const QVariant& value);
void setTone(QLabel* label, Severity severity);
/// Also the accessible description.
void setTip(QWidget* widget, const QString& text);
QString asToolTip(const QString& text);
/// For buttons, tabs and menus, where & would mark a shortcut.
QString withoutMnemonics(QString text);

QLabel* makeLabel(const QString& text = {}, const char* role = "");
/// Wraps, can be selected, and never forces its parent wider.
QLabel* makeParagraph(const QString& text = {}, const char* role = "");
QPushButton* makeButton(const QString& text, const QString& name, const char* role = "");
/// `fill` adds the actions each time the menu opens.
QPushButton* makeMenuButton(const QString& text, const QString& name, const std::function<void(QMenu*)>& fill);
/// Ignores the wheel, so that scrolling a form changes nothing in it.
QComboBox* makeComboBox(const QString& name, const QString& accessibleName);
QFrame* makeFrame(const char* role, QLayout* layout = nullptr);
/// A card with a heading, at whose far end is `beside`.
QFrame* makeCard(const QString& title, QLayout* content, QLayout* beside = nullptr);
/// Some centred lines for a place that has nothing to show yet, with a button if there is one.
QWidget* makeEmptyState(const QString& title, const QString& text, QPushButton* button = nullptr);
QScrollArea* makeScrollArea(QLayout* layout);

struct Stretch {};

/// Widgets, layouts and stretches in a line, with no margin.
template <class Box, class... Items>
Box* makeBox(int spacing, Items... items)
{
    auto* box = new Box;
    box->setContentsMargins(0, 0, 0, 0);
    box->setSpacing(spacing);
    [[maybe_unused]] const auto add = [box]<class Item>(Item item) {
        if constexpr (std::is_same_v<Item, Stretch>)
            box->addStretch();
        else if constexpr (std::is_convertible_v<Item, QLayout*>)
            box->addLayout(item);
        else
            box->addWidget(item);
    };
    (add(items), ...);
    return box;
}
template <class... Items>
QHBoxLayout* makeRow(Items... items)
{
    return makeBox<QHBoxLayout>(8, items...);
}
template <class... Items>
QVBoxLayout* makeColumn(Items... items)
{
    return makeBox<QVBoxLayout>(8, items...);
}
template <class Layout>
Layout* padded(Layout* layout, int across, int down)
{
    layout->setContentsMargins(across, down, across, down);
    return layout;
}

/// Removes all that the layout holds. Its widgets go later, since one may be the caller.
void clearLayout(QLayout* layout);

QMessageBox::StandardButton ask(QWidget* parent, const QString& question, QMessageBox::StandardButtons buttons);

/// A strip that says what happened, with at most one thing to do about it. Hidden until there is something to say.
class Notice : public QFrame {
public:
    Notice();

    void tell(const QString& text, const QString& actionText = {}, std::function<void()> action = {});
    void warn(const QString& text);
    /// Adds the thing to do to what it says now.
    void offer(const QString& actionText, std::function<void()> action);
    /// What it says now stops being true with this signal.
    template <class Sender, class Signal>
    void until(const Sender* sender, Signal signal)
    {
        m_endings << connect(sender, signal, this, &QWidget::hide);
    }

private:
    QLabel* m_text = makeParagraph();
    QPushButton* m_button = makeButton({}, "noticeAction", "link");
    std::function<void()> m_action;
    QList<QMetaObject::Connection> m_endings;
};

/// A label of one line, which ends in an ellipsis where it has no room.
class ElidedLabel : public QLabel {
public:
    explicit ElidedLabel(const char* role = "");

protected:
    void paintEvent(QPaintEvent* event) override;
    [[nodiscard]] QSize minimumSizeHint() const override { return {1, QLabel::minimumSizeHint().height()}; }
};

/// The button says for a moment that it has copied.
void copyOnClick(QPushButton* button, const std::function<QString()>& text);

} // namespace bw
