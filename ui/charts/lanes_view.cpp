#include "ui/charts/lanes_view.h"

#include "ui/charts/chart_painting.h"
#include "ui/look/theme.h"
#include "ui/widgets/basics.h"

#include <QHelpEvent>
#include <QToolTip>

namespace bw {
namespace {

constexpr int kLaneHeight = 22;
constexpr int kAxisHeight = 19;
constexpr int kMaxNameWidth = 230;

void paintLabel(QPainter& painter, const QRectF& bar, const Band& band)
{
    const QRectF plate(bar.left() + 2, bar.top() + 2, painter.fontMetrics().horizontalAdvance(band.label) + 8,
                       bar.height() - 4);
    if (plate.right() + 2 > bar.right())
        return;
    if (band.stroke != Stroke::Solid) { // a pattern would run through the letters
        painter.fillRect(plate, Theme::current().window);
        painter.fillRect(plate, colourOf(band.ink, 0.3));
    }
    painter.drawText(plate, Qt::AlignCenter, band.label);
}

} // namespace

LanesView::LanesView(const QString& name, TimeLink* link) : m_link(link)
{
    setObjectName(name);
    setMouseTracking(true);
    if (link)
        connect(link, &TimeLink::moved, this, qOverload<>(&QWidget::update));
}

void LanesView::setRows(const QList<BandRow>& rows, const Axis& axis, const QList<Band>& shading,
                        const QList<Ink>& inks)
{
    m_rows = rows;
    m_axis = axis;
    m_shading = shading;
    m_inks = inks;
    m_nameWidth = 0;
    for (const BandRow& row : rows)
        m_nameWidth = std::clamp(fontMetrics().horizontalAdvance(row.name) + 2, m_nameWidth, kMaxNameWidth);
    setFixedHeight(heightFor(static_cast<int>(rows.size())));
    update();
}

int LanesView::heightFor(int rows)
{
    return rows * kLaneHeight + kAxisHeight;
}

QRectF LanesView::plot() const
{
    const int left = m_nameWidth + (m_inks.isEmpty() ? 14 : 28);
    return QRect(left, 0, std::max(width() - left - 18, 10), height() - kAxisHeight);
}

Scale LanesView::scale() const
{
    return xScaleOf({.title = {}, .x = m_axis}, static_cast<int>(plot().width() / 80));
}

QRectF LanesView::rectOfBand(int row, const Band& band) const
{
    return rectOf(band, scale(), {plot().left(), row * kLaneHeight + 2.0, plot().width(), kLaneHeight - 4});
}

std::optional<std::pair<int, Band>> LanesView::bandAt(QPointF point) const
{
    const int row = static_cast<int>(point.y()) / kLaneHeight;
    const Scale axis = scale();
    for (const Band& band : m_rows.value(row).bands) {
        if (rectOf(band, axis, plot()).adjusted(0, 0, 1, 0).contains(point))
            return std::pair(row, band);
    }
    return std::nullopt;
}

bool LanesView::event(QEvent* event)
{
    const auto* mouse = dynamic_cast<QMouseEvent*>(event);
    if (mouse && m_link) {
        const auto hit = bandAt(mouse->position());
        setCursor(hit ? Qt::PointingHandCursor : Qt::ArrowCursor);
        if (m_link->handle(*mouse, plot(), scale()) && hit)
            emit bandClicked(hit->first, hit->second);
        return true;
    }
    if (event->type() == QEvent::Leave && m_link) {
        m_link->leave();
    } else if (event->type() == QEvent::ToolTip) {
        const auto* help = static_cast<QHelpEvent*>(event);
        const auto hit = bandAt(help->pos());
        QToolTip::showText(
            help->globalPos(),
            hit ? asToolTip(m_rows[hit->first].name + ": " + hit->second.label + '\n' + accessibleDescription())
                : QString(),
            this);
        return true;
    } else if (event->type() == QEvent::ContextMenu) {
        offerToSave(this, static_cast<QContextMenuEvent*>(event)->globalPos(), objectName(),
                    [this] { return svgOf(m_rows, m_axis, 1000); });
        return true;
    }
    return QWidget::event(event);
}

void LanesView::paintEvent(QPaintEvent* /*event*/)
{
    const Theme& theme = Theme::current();
    const QRectF area = plot();
    const Scale axis = scale();
    QPainter painter(this);
    painter.fillRect(rect(), theme.card);
    for (const Band& band : std::as_const(m_shading))
        painter.fillRect(rectOf(band, axis, area.adjusted(0, 0, 0, kAxisHeight)), colourOf(band.ink, 0.09));
    for (int row = 0; row < m_rows.size(); ++row) {
        const QRectF lane(area.left(), row * kLaneHeight + 2, area.width(), kLaneHeight - 4);
        if (row < m_inks.size())
            painter.fillRect(QRectF(0, lane.center().y() - 4, 9, 9), colourOf(m_inks[row]));
        painter.setFont(font());
        painter.setPen(theme.text);
        painter.drawText(QRectF(m_inks.isEmpty() ? 0 : 15, lane.top(), m_nameWidth, lane.height()),
                         Qt::AlignVCenter,
                         fontMetrics().elidedText(m_rows[row].name, Qt::ElideMiddle, m_nameWidth));
        painter.fillRect(lane, theme.window);
        painter.setFont(smallFont(font()));
        for (const Band& band : std::as_const(m_rows[row].bands)) {
            const QRectF bar = band.to > band.from ? rectOf(band, axis, lane) : QRectF();
            painter.fillRect(bar, brushOf(band.ink, band.stroke, band.stroke == Stroke::Solid ? 0.42 : 0.62));
            if (bar.width() > 20)
                paintLabel(painter, bar, band);
        }
    }
    painter.setFont(smallFont(font()));
    paintXTicks(painter, area, axis);
    if (m_link)
        m_link->paint(painter, area, axis);
}

} // namespace bw
