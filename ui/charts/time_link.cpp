#include "ui/charts/time_link.h"

#include "ui/look/theme.h"

#include <QMouseEvent>
#include <QPainter>

namespace bw {

bool TimeLink::handle(const QMouseEvent& event, const QRectF& plot, const Scale& scale)
{
    constexpr double kShortestDrag = 5;
    const double at =
        std::lerp(scale.from, scale.to, std::clamp((event.position().x() - plot.left()) / plot.width(), 0.0, 1.0));
    m_cursor = m_anchor || plot.contains(event.position()) ? std::optional(at) : std::nullopt;
    bool isClick = false;
    if (event.button() == Qt::LeftButton && event.type() != QEvent::MouseButtonRelease) {
        m_anchor = m_canSelect ? m_cursor : std::nullopt;
    } else if (event.button() == Qt::LeftButton && m_anchor) {
        const double anchor = *std::exchange(m_anchor, std::nullopt);
        isClick = std::abs(scale.shareOf(at) - scale.shareOf(anchor)) * plot.width() < kShortestDrag;
        if (!isClick)
            emit selected(std::min(anchor, at), std::max(anchor, at));
    }
    emit moved();
    return isClick;
}

void TimeLink::leave()
{
    if (!m_anchor && std::exchange(m_cursor, std::nullopt))
        emit moved();
}

void TimeLink::paint(QPainter& painter, const QRectF& plot, const Scale& scale) const
{
    if (!m_cursor)
        return;
    const auto xOf = [&](double value) {
        return plot.left() + std::clamp(scale.shareOf(value), 0.0, 1.0) * plot.width();
    };
    if (m_anchor)
        painter.fillRect(
            QRectF(QPointF(xOf(*m_anchor), plot.top()), QPointF(xOf(*m_cursor), plot.bottom())).normalized(),
            colourOf(Ink::Blue, 0.18));
    painter.fillRect(QRectF(std::round(xOf(*m_cursor)), plot.top(), 1, plot.height()), Theme::current().muted);
}

} // namespace bw
