#include "ui/window/tab_order.h"

#include <QLayout>
#include <QWidget>

namespace bw {
namespace {

QWidgetList widgetsIn(const QLayout& layout)
{
    QWidgetList widgets;
    for (int index = 0; index < layout.count(); ++index) {
        QLayoutItem* item = layout.itemAt(index);
        if (item->widget())
            widgets << item->widget();
        else if (item->layout())
            widgets << widgetsIn(*item->layout());
    }
    return widgets;
}

QWidgetList partsOf(const QWidget& widget)
{
    const QWidgetList laidOut = widget.layout() ? widgetsIn(*widget.layout()) : QWidgetList();
    QWidgetList placed = widget.findChildren<QWidget*>(Qt::FindDirectChildrenOnly);
    placed.removeIf([&](QWidget* child) { return laidOut.contains(child); });
    std::ranges::stable_sort(placed, {}, [](const QWidget* child) { return std::pair(child->y(), child->x()); });
    return placed + laidOut;
}

} // namespace

QWidgetList tabStopsOf(QWidget* root)
{
    if (!root->isVisible() || !root->isEnabled() || root->isWindow())
        return {};
    if ((root->focusPolicy() & Qt::TabFocus) != 0 && !root->focusProxy())
        return {root};
    QWidgetList stops;
    for (QWidget* part : partsOf(*root))
        stops << tabStopsOf(part);
    return stops;
}

} // namespace bw
