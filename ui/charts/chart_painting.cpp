#include "ui/charts/chart_painting.h"

#include "core/base/text_file.h"
#include "ui/look/theme.h"
#include "ui/widgets/basics.h"

#include <QBuffer>
#include <QFileDialog>
#include <QMenu>

namespace bw {
namespace {

constexpr double kSwatch = 16;

void paintSwatch(QPainter& painter, QPointF left, const Series& series, bool isArea)
{
    painter.save();
    painter.setPen(Qt::NoPen);
    painter.setBrush(brushOf(series.ink, isArea ? series.stroke : Stroke::Solid, 0.9));
    if (isArea) {
        painter.drawRoundedRect(QRectF(left.x() + 2, left.y() - 5, 10, 10), 2, 2);
    } else if (series.stroke >= Stroke::Dots) {
        painter.drawEllipse(left + QPointF(7, 0), 4, 4);
    } else {
        painter.setPen(penOf(series));
        painter.drawLine(left, left + QPointF(12, 0));
    }
    painter.restore();
}

} // namespace

QFont smallFont(QFont font)
{
    font.setPixelSize(11);
    return font;
}

QPen penOf(const Series& series)
{
    QPen pen(colourOf(series.ink), 1.8, Qt::SolidLine, Qt::FlatCap, Qt::RoundJoin);
    if (series.stroke == Stroke::Dashed)
        pen.setDashPattern({2.7, 1.4});
    else if (series.stroke == Stroke::Dotted)
        pen.setDashPattern({1, 1.2});
    return pen;
}

void paintCard(QPainter& painter, const QRectF& rect)
{
    painter.fillRect(rect, Theme::current().window);
    painter.setPen(Theme::current().line);
    painter.setBrush(Theme::current().card);
    painter.drawRoundedRect(rect.adjusted(0.5, 0.5, -0.5, -0.5), 8, 8);
}

void paintXTicks(QPainter& painter, const QRectF& plot, const Scale& scale)
{
    painter.setPen(Theme::current().muted);
    for (const auto& [value, text] : scale.ticks)
        painter.drawText(QRectF(plot.left() + scale.shareOf(value) * plot.width() - 40, plot.bottom() + 2, 80, 16),
                         Qt::AlignCenter, text);
}

void paintGrid(QPainter& painter, const QRectF& plot, const Scale& scale)
{
    painter.setPen(Theme::current().muted);
    for (const auto& [value, text] : scale.ticks) {
        const double y = std::round(plot.bottom() - scale.shareOf(value) * plot.height());
        painter.fillRect(QRectF(plot.left(), y, plot.width(), 1), Theme::current().line);
        painter.drawText(QRectF(0, y - 8, plot.left() - 6, 16), Qt::AlignRight | Qt::AlignVCenter, text);
    }
}

void paintLegend(QPainter& painter, const QRectF& room, const Chart& chart)
{
    constexpr double kGap = 10;
    const QFontMetrics metrics = painter.fontMetrics();
    QList<Series> named = chart.series;
    named.removeIf([](const Series& series) { return series.name.isEmpty() || series.points.isEmpty(); });
    const qsizetype all = named.size();
    const auto widthOf = [&] {
        double width = named.size() < all ? 24 : -kGap;
        for (const Series& series : std::as_const(named))
            width += kSwatch + metrics.horizontalAdvance(series.name) + kGap;
        return width;
    };
    for (int longest = 200; longest >= 60 && widthOf() > room.width(); longest -= 20) {
        for (Series& series : named)
            series.name = metrics.elidedText(series.name, Qt::ElideMiddle, longest);
    }
    while (!named.isEmpty() && widthOf() > room.width())
        named.removeLast();
    QRectF at = room.adjusted(room.width() - widthOf(), 0, 4, 0);
    painter.setPen(Theme::current().muted);
    for (const Series& series : std::as_const(named)) {
        paintSwatch(painter, {at.left(), at.center().y()}, series, chart.isStacked);
        painter.drawText(at.adjusted(kSwatch, 0, 0, 0), Qt::AlignVCenter, series.name);
        at.setLeft(at.left() + kSwatch + metrics.horizontalAdvance(series.name) + kGap);
    }
    if (named.size() < all)
        painter.drawText(at, Qt::AlignVCenter, '+' + QString::number(all - named.size()));
}

void paintReadout(QPainter& painter, const QRectF& bounds, double pointerX, const Chart& chart, double x)
{
    constexpr double kLine = 16;
    const QFontMetrics metrics = painter.fontMetrics();
    QList<std::pair<const Series*, QString>> lines;
    double width = metrics.horizontalAdvance(chart.text(chart.x.unit, x));
    for (const Series& series : chart.series) {
        const auto nearest = std::ranges::min_element(
            series.points, {}, [&](const QPointF& point) { return std::abs(point.x() - x); });
        if (nearest == series.points.end() || x > series.points.last().x() + 1 ||
            static_cast<double>(lines.size() + 2) * kLine + 8 > bounds.height())
            continue;
        lines.append({&series, metrics.elidedText(series.name, Qt::ElideMiddle, 160) + "  " +
                                   chart.text(chart.y.unit, nearest->y())});
        width = std::max(width, kSwatch + metrics.horizontalAdvance(lines.last().second));
    }
    QRectF box(pointerX + 10, bounds.top(), width + 16, static_cast<double>(lines.size() + 1) * kLine + 8);
    if (box.right() > bounds.right())
        box.moveRight(pointerX - 10);
    painter.setPen(Theme::current().border);
    painter.setBrush(Theme::current().card);
    painter.drawRoundedRect(box, 5, 5);
    QRectF line(box.left() + 8, box.top() + 4, width + 2, kLine);
    painter.setPen(Theme::current().muted);
    painter.drawText(line, Qt::AlignVCenter, chart.text(chart.x.unit, x));
    painter.setPen(Theme::current().text);
    for (const auto& [series, text] : std::as_const(lines)) {
        line.translate(0, kLine);
        paintSwatch(painter, {line.left(), line.center().y()}, *series, chart.isStacked);
        painter.drawText(line.adjusted(kSwatch, 0, 0, 0), Qt::AlignVCenter, text);
    }
}

QRectF rectOf(const Band& band, const Scale& scale, const QRectF& plot)
{
    if (band.to < scale.from || band.from > scale.to)
        return {};
    const auto xOf = [&](double value) {
        return std::round(plot.left() + std::clamp(scale.shareOf(value), 0.0, 1.0) * plot.width());
    };
    return {xOf(band.from), plot.top(), std::max(xOf(band.to) - xOf(band.from), 2.0), plot.height()};
}

void offerToSave(QWidget* widget, const QPoint& at, const QString& name, const std::function<QString()>& svg)
{
    QMenu menu(widget);
    const QAction* asPng = menu.addAction(Tr::tr("Save as PNG…"));
    menu.addAction(Tr::tr("Save as SVG…"));
    const QAction* chosen = menu.exec(at);
    if (!chosen)
        return;
    const QString suffix = chosen == asPng ? "png" : "svg";
    QByteArray content = svg().toUtf8();
    if (chosen == asPng) {
        QImage picture(widget->size() * 2, QImage::Format_RGB32);
        picture.setDevicePixelRatio(2);
        widget->render(&picture);
        content.clear();
        QBuffer buffer(&content);
        picture.save(&buffer, "PNG");
    }
    const QString path =
        QFileDialog::getSaveFileName(widget, Tr::tr("Save the chart"), name + '.' + suffix, "*." + suffix);
    try {
        if (!path.isEmpty())
            saveFile(path, content);
    } catch (const Failure& failure) {
        ask(widget, failure.message(), QMessageBox::Ok);
    }
}

} // namespace bw
