#include "ui/charts/uptime_view.h"

#include "ui/look/theme.h"
#include "ui/widgets/basics.h"

#include <QHelpEvent>
#include <QPainter>
#include <QToolTip>

namespace bw {

namespace {

QBrush brushFor(UptimeBar::State state)
{
    switch (state) {
    case UptimeBar::State::Up:
        return colourOf(Ink::Green);
    case UptimeBar::State::SomeErrors:
        return brushOf(Ink::Amber, Stroke::Dotted, 1);
    case UptimeBar::State::Down:
        return brushOf(Ink::Red, Stroke::Hatched, 1);
    case UptimeBar::State::NotWatched:
        break;
    }
    return Theme::current().line;
}

} // namespace

UptimeView::UptimeView(const QString& name)
{
    setObjectName(name);
    setFixedHeight(22);
}

void UptimeView::setBars(const QList<UptimeBar>& bars)
{
    m_bars = bars;
    update();
}

bool UptimeView::event(QEvent* event)
{
    if (event->type() != QEvent::ToolTip)
        return QWidget::event(event);
    const auto* help = static_cast<QHelpEvent*>(event);
    QToolTip::showText(help->globalPos(),
                       asToolTip(m_bars.value(help->x() * m_bars.size() / std::max(width(), 1)).text), this);
    return true;
}

void UptimeView::paintEvent(QPaintEvent* /*event*/)
{
    constexpr double kGap = 2;
    QPainter painter(this);
    painter.setRenderHint(QPainter::Antialiasing);
    painter.setPen(Qt::NoPen);
    const double step = (width() + kGap) / static_cast<double>(m_bars.size());
    for (int bar = 0; bar < m_bars.size(); ++bar) {
        const double left = std::round(bar * step);
        painter.setBrush(brushFor(m_bars[bar].state));
        painter.drawRoundedRect(QRectF(left, 0, std::round((bar + 1) * step) - left - kGap, height()), 2, 2);
    }
}

} // namespace bw
