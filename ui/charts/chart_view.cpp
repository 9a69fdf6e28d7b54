#include "ui/charts/chart_view.h"

#include "core/report/svg_chart.h"
#include "ui/charts/chart_painting.h"
#include "ui/look/theme.h"
#include "ui/widgets/basics.h"

#include <QAreaSeries>
#include <QChartView>
#include <QGraphicsLayout>
#include <QLineSeries>
#include <QValueAxis>

namespace bw {
namespace {

constexpr int kHeaderHeight = 30;
/// Qt Charts has no gaps, so each stretch of a line is a series. Past this many, the rest are painted over it.
constexpr qsizetype kMostLineSeries = 16;

} // namespace

class ChartView::Canvas final : public QChartView {
public:
    explicit Canvas(TimeLink* link) : m_link(link ? link : new TimeLink(this, false))
    {
        chart()->legend()->hide();
        chart()->setBackgroundVisible(false);
        chart()->setMargins({});
        chart()->layout()->setContentsMargins(0, 0, 0, 0);
        chart()->addAxis(m_xAxis, Qt::AlignBottom);
        chart()->addAxis(m_yAxis, Qt::AlignLeft);
        m_xAxis->hide();
        m_yAxis->hide();
        setRenderHint(QPainter::Antialiasing);
        setViewportUpdateMode(FullViewportUpdate);
        setFocusPolicy(Qt::NoFocus);
        setInteractive(false);
        setMouseTracking(true);
        connect(m_link, &TimeLink::moved, viewport(), qOverload<>(&QWidget::update));
    }

    void refresh()
    {
        if (!isVisible())
            return;
        const double plotHeight = height() - kHeaderHeight - 28;
        m_y = yScaleOf(data, static_cast<int>(plotHeight / 22));
        const QFontMetrics metrics(smallFont(font()));
        int left = data.x.unit == Unit::Clock ? 52 : 36;
        for (const auto& tick : std::as_const(m_y.ticks))
            left = std::max(left, metrics.horizontalAdvance(tick.second) + 14);
        m_plot = QRectF(left, kHeaderHeight + 6, std::max(width() - left - 26, 10),
                        std::max(plotHeight - (data.x.title.isEmpty() ? 0 : 14), 10.0));
        m_x = xScaleOf(data, static_cast<int>(m_plot.width() / 62));
        chart()->setPlotArea(m_plot);
        m_xAxis->setRange(m_x.from, m_x.to);
        m_yAxis->setRange(m_y.from, m_y.to);
        placeSeries();
        viewport()->update();
    }

    Chart data;
    QWidget* heading = nullptr;

private:
    template <class Kind>
    Kind* pooled(QList<Kind*>& pool, qsizetype index)
    {
        if (index == pool.size()) {
            if constexpr (std::is_same_v<Kind, QAreaSeries>)
                pool.append(new QAreaSeries(new QLineSeries(this), new QLineSeries(this)));
            else
                pool.append(new Kind);
            chart()->addSeries(pool.last());
            pool.last()->attachAxis(m_xAxis);
            pool.last()->attachAxis(m_yAxis);
        }
        pool[index]->show();
        return pool[index];
    }

    void placeSeries()
    {
        qsizetype areas = 0;
        qsizetype lines = 0;
        m_painted.clear();
        QList<QPointF> below;
        for (const Series& series : data.drawnSeries()) {
            for (const QList<QPointF>& stretch : stretchesOf(series, static_cast<int>(m_plot.width() / 2))) {
                if (data.isStacked) {
                    QAreaSeries* area = pooled(m_areas, areas++);
                    area->setPen(Qt::NoPen);
                    area->setBrush(brushOf(series.ink, series.stroke, 0.82));
                    area->lowerSeries()->replace(
                        below.isEmpty() ? QList<QPointF>{{stretch.first().x(), 0}, {stretch.last().x(), 0}}
                                        : below);
                    area->upperSeries()->replace(below = stretch);
                } else if (series.stroke < Stroke::Dots && stretch.size() > 1 && lines < kMostLineSeries) {
                    QLineSeries* line = pooled(m_lines, lines++);
                    line->setPen(penOf(series));
                    line->replace(stretch);
                } else {
                    m_painted.emplace_back(series).points = stretch;
                }
            }
        }
        for (QAreaSeries* spare : m_areas.mid(areas))
            spare->hide();
        for (QLineSeries* spare : m_lines.mid(lines))
            spare->hide();
    }

    void drawBackground(QPainter* painter, const QRectF& /*exposed*/) override
    {
        paintCard(*painter, rect());
        painter->setFont(smallFont(font()));
        for (const Band& band : std::as_const(data.bands))
            painter->fillRect(rectOf(band, m_x, m_plot), colourOf(band.ink, 0.09));
        paintGrid(*painter, m_plot, m_y);
        paintXTicks(*painter, m_plot, m_x);
        painter->drawText(QRectF(m_plot.left(), m_plot.bottom() + 17, m_plot.width(), 16), Qt::AlignCenter,
                          data.x.title);

        QRectF header(12, 4, width() - 26, kHeaderHeight - 6);
        QFont strong = font();
        strong.setWeight(QFont::DemiBold);
        const double titleWidth = heading ? heading->geometry().right() - header.left()
                                          : QFontMetrics(strong).horizontalAdvance(data.title);
        painter->drawText(header.adjusted(titleWidth + 8, 1, 0, 0), Qt::AlignVCenter, data.note);
        paintLegend(*painter,
                    header.adjusted(titleWidth + painter->fontMetrics().horizontalAdvance(data.note) + 20, 0, 0, 0),
                    data);
        painter->setFont(strong);
        painter->setPen(Theme::current().text);
        painter->drawText(header, Qt::AlignVCenter, heading ? QString() : data.title);
    }

    void drawForeground(QPainter* painter, const QRectF& /*exposed*/) override
    {
        for (const Series& series : std::as_const(m_painted)) {
            QPolygonF points;
            for (const QPointF& point : series.points)
                points << QPointF(m_plot.left() + m_x.shareOf(point.x()) * m_plot.width(),
                                  m_plot.bottom() - m_y.shareOf(point.y()) * m_plot.height());
            painter->setPen(penOf(series));
            if (series.stroke < Stroke::Dots && points.size() > 1) {
                painter->drawPolyline(points);
                continue;
            }
            const bool isMarker = series.stroke == Stroke::Marker;
            const double radius = isMarker ? 6.5 : series.stroke == Stroke::Dots ? 3.2 : 1.8;
            painter->setPen(isMarker ? QPen(Theme::current().card, 1.5) : Qt::NoPen);
            painter->setBrush(colourOf(series.ink, isMarker ? 1 : 0.75));
            for (const QPointF& point : std::as_const(points))
                painter->drawEllipse(point, radius, radius);
            painter->setFont(smallFont(font()));
            painter->setPen(Theme::current().text);
            for (qsizetype index = 0; index < series.labels.size(); ++index)
                painter->drawText(
                    points[index] +
                        QPointF(-painter->fontMetrics().horizontalAdvance(series.labels[index]) - 5, -5),
                    series.labels[index]);
        }
        if (const auto shaded = data.bands.isEmpty() ? QRectF() : rectOf(data.bands.first(), m_x, m_plot);
            shaded.width() > 60) {
            painter->setFont(smallFont(font()));
            painter->setPen(Theme::current().bad);
            painter->drawText(shaded.adjusted(4, 1, 0, 0), Qt::AlignTop, data.bands.first().label);
        }
        painter->setFont(font());
        if (data.isEmpty()) {
            painter->setPen(Theme::current().faint);
            painter->drawText(m_plot, Qt::AlignCenter, data.whenEmpty);
            return;
        }
        if (data.x.fitsData ||
            std::ranges::any_of(data.series, [](const Series& each) { return !each.labels.isEmpty(); }))
            return; // a cloud of dots has no value at an x
        painter->setFont(smallFont(font()));
        m_link->paint(*painter, m_plot, m_x);
        if (const auto x = m_link->cursor(); x && underMouse())
            paintReadout(*painter, QRectF(rect()).adjusted(4, kHeaderHeight, -4, -2),
                         m_plot.left() + m_x.shareOf(*x) * m_plot.width(), data, *x);
    }

    void mousePressEvent(QMouseEvent* event) override { m_link->handle(*event, m_plot, m_x); }
    void mouseMoveEvent(QMouseEvent* event) override { m_link->handle(*event, m_plot, m_x); }
    void mouseReleaseEvent(QMouseEvent* event) override { m_link->handle(*event, m_plot, m_x); }
    void wheelEvent(QWheelEvent* event) override { event->ignore(); }
    void leaveEvent(QEvent* /*event*/) override { m_link->leave(); }
    void showEvent(QShowEvent* /*event*/) override { refresh(); }
    void resizeEvent(QResizeEvent* event) override
    {
        QChartView::resizeEvent(event);
        setMinimumSize(0, 0);
        refresh();
    }
    void contextMenuEvent(QContextMenuEvent* event) override
    {
        m_link->leave();
        offerToSave(parentWidget(), event->globalPos(), parentWidget()->objectName(),
                    [this] { return svgOf(data, size().expandedTo({640, 300})); });
    }
    [[nodiscard]] QSize sizeHint() const override { return {300, 150}; }
    [[nodiscard]] QSize minimumSizeHint() const override { return {170, 104}; }

    TimeLink* m_link;
    QValueAxis* m_xAxis = new QValueAxis;
    QValueAxis* m_yAxis = new QValueAxis;
    QList<QAreaSeries*> m_areas;
    QList<QLineSeries*> m_lines;
    QList<Series> m_painted;
    QRectF m_plot;
    Scale m_x;
    Scale m_y;
};

ChartView::ChartView(const QString& name, TimeLink* link) : m_canvas(new Canvas(link))
{
    setObjectName(name);
    setLayout(makeColumn(m_canvas));
}

void ChartView::setChart(const Chart& chart)
{
    setAccessibleName(chart.title);
    m_canvas->data = chart;
    m_canvas->refresh();
}

const Chart& ChartView::chart() const
{
    return m_canvas->data;
}

void ChartView::setHeading(QWidget* heading)
{
    heading->setParent(this);
    heading->adjustSize();
    heading->move(7, (kHeaderHeight + 2 - heading->height()) / 2);
    m_canvas->heading = heading;
}

} // namespace bw
