#include "ui/widgets/basics.h"

#include "ui/look/icons.h"

#include <QAbstractItemView>
#include <QClipboard>
#include <QGuiApplication>
#include <QMenu>
#include <QPainter>
#include <QStyle>
#include <QStyledItemDelegate>
#include <QTimer>
#include <QWheelEvent>

namespace bw {
namespace {

class SteadyComboBox final : public QComboBox {
    void wheelEvent(QWheelEvent* event) override { event->ignore(); }
    void showPopup() override
    {
        view()->setMinimumWidth(view()->sizeHintForColumn(0) + 24);
        QComboBox::showPopup();
    }
};

} // namespace

void restyle(QWidget* widget, const char* property, const QVariant& value)
{
    const QVariant before = widget->property(property);
    if (before == value || (!before.isValid() && value == false))
        return;
    widget->setProperty(property, value);
    widget->style()->unpolish(widget);
    widget->style()->polish(widget);
}

void setTone(QLabel* label, Severity severity)
{
    constexpr std::array kTones{"good", "", "warning", "bad"};
    restyle(label, "tone", QString(kTones[static_cast<int>(severity)]));
}

QString asToolTip(const QString& text)
{
    return text.isEmpty() ? text : "<p>" + text.toHtmlEscaped().replace('\n', "<br>") + "</p>";
}

void setTip(QWidget* widget, const QString& text)
{
    widget->setToolTip(asToolTip(text));
    widget->setAccessibleDescription(text);
}

QString withoutMnemonics(QString text)
{
    return text.replace('&', "&&");
}

QLabel* makeLabel(const QString& text, const char* role)
{
    auto* label = new QLabel;
    label->setTextFormat(Qt::PlainText);
    label->setText(text);
    label->setProperty("role", role);
    return label;
}

QLabel* makeParagraph(const QString& text, const char* role)
{
    QLabel* label = makeLabel(text, role);
    label->setWordWrap(true);
    label->setTextInteractionFlags(Qt::TextSelectableByMouse);
    label->setFocusPolicy(Qt::NoFocus);
    label->setMinimumWidth(1);
    return label;
}

QPushButton* makeButton(const QString& text, const QString& name, const char* role)
{
    auto* button = new QPushButton(text);
    button->setObjectName(name);
    button->setProperty("role", role);
    button->setFocusPolicy(Qt::TabFocus);
    button->setIconSize({12, 12});
    return button;
}

QPushButton* makeMenuButton(const QString& text, const QString& name, const std::function<void(QMenu*)>& fill)
{
    QPushButton* button = makeButton(text, name);
    auto* menu = new QMenu(button);
    button->setProperty("hasMenu", true);
    button->setMenu(menu);
    QObject::connect(menu, &QMenu::aboutToShow, menu, [menu, fill] {
        menu->clear();
        qDeleteAll(menu->findChildren<QMenu*>());
        fill(menu);
    });
    return button;
}

QComboBox* makeComboBox(const QString& name, const QString& accessibleName)
{
    auto* box = new SteadyComboBox;
    box->setObjectName(name);
    box->setAccessibleName(accessibleName);
    box->setFocusPolicy(Qt::StrongFocus);
    box->setMaxVisibleItems(20);
    box->setItemDelegate(new QStyledItemDelegate(box)); // the default one ignores the style sheet
    return box;
}

QFrame* makeFrame(const char* role, QLayout* layout)
{
    auto* frame = new QFrame;
    frame->setProperty("role", role);
    if (layout)
        frame->setLayout(layout);
    return frame;
}

QFrame* makeCard(const QString& title, QLayout* content, QLayout* beside)
{
    auto* head = makeRow(makeLabel(title, "strong"), Stretch());
    if (beside)
        head->addLayout(beside);
    return makeFrame("card", padded(makeColumn(head, content), 14, 11));
}

QWidget* makeEmptyState(const QString& title, const QString& text, QPushButton* button)
{
    auto* column = padded(makeColumn(), 60, 40);
    for (QLabel* label : {makeParagraph(title, "title"), makeParagraph(text, "muted")}) {
        label->setAlignment(Qt::AlignCenter);
        column->addWidget(label);
    }
    if (button)
        column->addLayout(makeRow(Stretch(), button, Stretch()));
    return makeFrame("", column);
}

QScrollArea* makeScrollArea(QLayout* layout)
{
    auto* content = new QWidget;
    content->setObjectName("content");
    content->setLayout(layout);
    auto* area = new QScrollArea;
    area->setWidget(content);
    area->setWidgetResizable(true);
    area->setFrameShape(QFrame::NoFrame);
    area->setFocusPolicy(Qt::NoFocus);
    area->setHorizontalScrollBarPolicy(Qt::ScrollBarAlwaysOff);
    return area;
}

void clearLayout(QLayout* layout)
{
    while (const auto item = std::unique_ptr<QLayoutItem>(layout->takeAt(0))) {
        if (QWidget* widget = item->widget()) {
            widget->hide();
            widget->deleteLater();
        } else if (item->layout()) {
            clearLayout(item->layout());
        }
    }
}

QMessageBox::StandardButton ask(QWidget* parent, const QString& question, QMessageBox::StandardButtons buttons)
{
    QMessageBox box(QMessageBox::NoIcon, "Breakwater", {}, buttons, parent);
    box.setTextFormat(Qt::PlainText);
    box.setText(question);
    box.setDefaultButton(buttons.testFlag(QMessageBox::Save) ? QMessageBox::Save : QMessageBox::Cancel);
    return static_cast<QMessageBox::StandardButton>(box.exec());
}

Notice::Notice()
{
    setObjectName("notice");
    QPushButton* close = makeButton({}, "noticeClose", "link");
    close->setIcon(iconOf(Icon::Close));
    close->setAccessibleName(Tr::tr("Dismiss"));
    auto* row = padded(makeRow(m_text, m_button, close), 10, 5);
    row->setStretch(0, 1);
    setLayout(row);
    setSizePolicy(QSizePolicy::Preferred, QSizePolicy::Maximum);
    connect(close, &QPushButton::clicked, this, &QWidget::hide);
    connect(m_button, &QPushButton::clicked, this, [this] { std::function{m_action}(); });
    hide();
}

void Notice::tell(const QString& text, const QString& actionText, std::function<void()> action)
{
    for (const auto& ending : std::exchange(m_endings, {}))
        disconnect(ending);
    restyle(this, "role", "notice");
    m_text->setText(text);
    offer(actionText, std::move(action));
    show();
}

void Notice::offer(const QString& actionText, std::function<void()> action)
{
    m_button->setText(actionText);
    m_button->setVisible(!actionText.isEmpty());
    m_action = std::move(action);
}

void Notice::warn(const QString& text)
{
    tell(text);
    restyle(this, "role", "alarm");
}

ElidedLabel::ElidedLabel(const char* role)
{
    setTextFormat(Qt::PlainText);
    setProperty("role", role);
    setProperty("elides", true);
}

void ElidedLabel::paintEvent(QPaintEvent* /*event*/)
{
    QPainter painter(this);
    painter.setPen(palette().color(foregroundRole()));
    painter.drawText(contentsRect(), static_cast<int>(alignment()),
                     fontMetrics().elidedText(text(), Qt::ElideRight, contentsRect().width()));
}

void copyOnClick(QPushButton* button, const std::function<QString()>& text)
{
    constexpr int kConfirmationMs = 1500;
    QObject::connect(button, &QPushButton::clicked, button, [button, text, label = button->text()] {
        QGuiApplication::clipboard()->setText(text());
        button->setText(Tr::tr("Copied"));
        QTimer::singleShot(kConfirmationMs, button, [button, label] { button->setText(label); });
    });
}

} // namespace bw
