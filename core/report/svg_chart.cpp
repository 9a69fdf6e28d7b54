#include "core/report/svg_chart.h"

#include <QRectF>
#include <QSet>
#include <QXmlStreamWriter>

namespace bw {
namespace {

const QString kText = "#1f2733";
const QString kMuted = "#66707f";
const QString kGrid = "#e4e8ee";

using Attributes = std::initializer_list<std::pair<const char*, QString>>;

QString n(double value)
{
    return QString::number(value, 'f', 1);
}

/// There is no font to measure here; Chinese characters are about twice as wide as others.
double widthOf(const QString& text)
{
    double width = 0;
    for (const QChar letter : text)
        width += letter.unicode() >= 0x2e80 ? 11.5 : 6.3;
    return width;
}

QString fitted(QString text, double width)
{
    if (widthOf(text) <= width)
        return text;
    for (text.truncate(200); !text.isEmpty() && widthOf(text) > width - 8;)
        text.chop(text.back().isLowSurrogate() ? 2 : 1);
    return text + u'…';
}

class Svg {
public:
    explicit Svg(QSize size) : m_xml(&m_text)
    {
        open("svg", {{"xmlns", "http://www.w3.org/2000/svg"},
                     {"viewBox", QString("0 0 %1 %2").arg(size.width()).arg(size.height())},
                     {"width", n(size.width())},
                     {"height", n(size.height())},
                     {"font-family", "Inter, system-ui, sans-serif"},
                     {"font-size", "11"}});
        box({{}, QSizeF(size)}, "#fff");
    }

    void shape(const char* name, Attributes attributes, const QString& content = {})
    {
        open(name, attributes);
        if (!content.isEmpty())
            m_xml.writeCharacters(content);
        m_xml.writeEndElement();
    }
    void box(const QRectF& rect, const QString& fill, double opacity = 1)
    {
        shape("rect", {{"x", n(rect.x())},
                       {"y", n(rect.y())},
                       {"width", n(rect.width())},
                       {"height", n(rect.height())},
                       {"fill", fill},
                       {"fill-opacity", QString::number(opacity)}});
    }
    void label(QPointF at, const QString& text, const QString& colour = kMuted, const char* anchor = "start")
    {
        shape("text", {{"x", n(at.x())}, {"y", n(at.y())}, {"fill", colour}, {"text-anchor", anchor}}, text);
    }

    QString fillOf(Ink ink, Stroke stroke)
    {
        if (stroke != Stroke::Hatched)
            return cssOf(ink);
        const QString id = "hatch" + cssOf(ink).mid(1);
        if (!m_patterns.contains(id)) {
            m_patterns.insert(id);
            open("pattern", {{"id", id},
                             {"width", "5"},
                             {"height", "5"},
                             {"patternUnits", "userSpaceOnUse"},
                             {"patternTransform", "rotate(45)"}});
            box({0, 0, 5, 5}, cssOf(ink), 0.45);
            box({0, 0, 2, 5}, cssOf(ink));
            m_xml.writeEndElement();
        }
        return "url(#" + id + ')';
    }

    void xTicks(const Scale& scale, const QRectF& plot)
    {
        for (const auto& [value, text] : scale.ticks)
            label({plot.left() + scale.shareOf(value) * plot.width(), plot.bottom() + 15}, text, kMuted, "middle");
    }

    QString finish()
    {
        m_xml.writeEndElement();
        return m_text;
    }

private:
    void open(const char* name, Attributes attributes)
    {
        m_xml.writeStartElement(name);
        for (const auto& [key, value] : attributes)
            m_xml.writeAttribute(key, value);
    }

    QString m_text;
    QXmlStreamWriter m_xml;
    QSet<QString> m_patterns;
};

QRectF rectOf(const Band& band, const Scale& scale, const QRectF& plot)
{
    const auto x = [&](double value) {
        return plot.left() + std::clamp(scale.shareOf(value), 0.0, 1.0) * plot.width();
    };
    return {x(band.from), plot.top(), std::max(x(band.to) - x(band.from), 1.0), plot.height()};
}

/// Returns where the legend ends, down the page.
double drawLegend(Svg& svg, const Chart& chart, QSize size)
{
    QPointF at(10, 36);
    for (const Series& series : chart.series) {
        if (series.name.isEmpty())
            continue;
        const QString name = fitted(series.name, 200);
        if (at.x() + widthOf(name) + 14 > size.width())
            at = {10, at.y() + 15};
        if (at.y() > size.height() / 3.0)
            break;
        svg.box({at.x(), at.y() - 9, 10, 10}, svg.fillOf(series.ink, series.stroke));
        svg.label({at.x() + 14, at.y()}, name);
        at.rx() += widthOf(name) + 28;
    }
    return at.y();
}

void drawSeries(Svg& svg, const Chart& chart, const QRectF& plot, const Scale& x, const Scale& y)
{
    const auto place = [&](const QPointF& point) {
        return QPointF(plot.left() + x.shareOf(point.x()) * plot.width(),
                       plot.bottom() - y.shareOf(point.y()) * plot.height());
    };
    const auto spell = [&](const auto& begin, const auto& end) {
        QString text;
        std::for_each(begin, end,
                      [&](const QPointF& point) { text += n(place(point).x()) + ',' + n(place(point).y()) + ' '; });
        return text;
    };
    QList<QPointF> below;
    for (const Series& series : chart.drawnSeries()) {
        const QString colour = cssOf(series.ink);
        for (const QList<QPointF>& stretch : stretchesOf(series, static_cast<int>(plot.width()))) {
            const QString points = spell(stretch.begin(), stretch.end());
            if (chart.isStacked) {
                if (below.isEmpty())
                    below = {{stretch.first().x(), 0}, {stretch.last().x(), 0}};
                svg.shape("polygon", {{"points", points + spell(below.rbegin(), below.rend())},
                                      {"fill", svg.fillOf(series.ink, series.stroke)},
                                      {"fill-opacity", "0.8"}});
                below = stretch;
            } else if (series.stroke >= Stroke::Dots || stretch.size() == 1) {
                for (const QPointF& point : stretch)
                    svg.shape("circle", {{"cx", n(place(point).x())},
                                         {"cy", n(place(point).y())},
                                         {"r", series.stroke == Stroke::Marker ? "6" : "3"},
                                         {"fill", colour}});
                for (qsizetype index = 0; index < series.labels.size(); ++index)
                    svg.label(place(stretch[index]) - QPointF(5, 5), series.labels[index], kMuted, "end");
            } else {
                const char* dashes = series.stroke == Stroke::Dashed   ? "6 3"
                                     : series.stroke == Stroke::Dotted ? "2 3"
                                                                       : "none";
                svg.shape("polyline", {{"points", points},
                                       {"fill", "none"},
                                       {"stroke", colour},
                                       {"stroke-width", "1.8"},
                                       {"stroke-dasharray", dashes}});
            }
        }
    }
}

} // namespace

QString svgOf(const Chart& chart, QSize size)
{
    Svg svg(size);
    svg.shape("text", {{"x", "10"}, {"y", "18"}, {"fill", kText}, {"font-size", "13"}, {"font-weight", "600"}},
              chart.title);
    svg.label({size.width() - 10.0, 18}, chart.note.isEmpty() ? chart.x.title : chart.note, kMuted, "end");
    const QRectF plot(QPointF(62, drawLegend(svg, chart, size) + 14),
                      QPointF(size.width() - 22, size.height() - 24));
    const Scale x = xScaleOf(chart, static_cast<int>(plot.width() / 70));
    const Scale y = yScaleOf(chart, static_cast<int>(plot.height() / 30));
    for (const Band& band : chart.bands)
        svg.box(rectOf(band, x, plot), cssOf(band.ink), 0.08);
    for (const auto& [value, text] : y.ticks) {
        const double level = plot.bottom() - y.shareOf(value) * plot.height();
        svg.box({plot.left(), level - 0.5, plot.width(), 1}, kGrid);
        svg.label({plot.left() - 6, level + 4}, text, kMuted, "end");
    }
    svg.xTicks(x, plot);
    drawSeries(svg, chart, plot, x, y);
    if (chart.isEmpty())
        svg.label(plot.center(), chart.whenEmpty, kMuted, "middle");
    return svg.finish();
}

QString svgOf(const QList<BandRow>& rows, const Axis& axis, int width)
{
    constexpr int kRowHeight = 24;
    constexpr int kNameWidth = 220;
    const int height = static_cast<int>(rows.size()) * kRowHeight;
    Svg svg({width, height + 22});
    const Scale scale = xScaleOf({.title = {}, .x = axis}, (width - kNameWidth) / 80);
    QRectF lane(kNameWidth, 2, width - kNameWidth - 22, kRowHeight - 5);
    for (const BandRow& row : rows) {
        svg.label({10, lane.bottom() - 5}, fitted(row.name, kNameWidth - 16), kText);
        for (const Band& band : row.bands) {
            const QRectF rect = rectOf(band, scale, lane);
            svg.box(rect, svg.fillOf(band.ink, band.stroke), 0.55);
            if (rect.width() > widthOf(band.label) + 8)
                svg.label({rect.left() + 5, lane.bottom() - 5}, band.label, kText);
        }
        lane.translate(0, kRowHeight);
    }
    svg.xTicks(scale, {lane.left(), 0, lane.width(), static_cast<double>(height)});
    return svg.finish();
}

} // namespace bw
