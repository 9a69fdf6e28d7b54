#pragma once

#include "core/report/chart.h"

#include <QPainter>

/// What surrounds the series of a chart or of a row of bands.
namespace bw {

QFont smallFont(QFont font);
QPen penOf(const Series& series);

void paintCard(QPainter& painter, const QRectF& rect);
void paintXTicks(QPainter& painter, const QRectF& plot, const Scale& scale);
void paintGrid(QPainter& painter, const QRectF& plot, const Scale& scale);
/// Right-aligned in `room`; what does not fit is counted at the end.
void paintLegend(QPainter& painter, const QRectF& room, const Chart& chart);
/// A box of each series' value at `x`, beside the pointer and within `bounds`.
void paintReadout(QPainter& painter, const QRectF& bounds, double pointerX, const Chart& chart, double x);

/// The band's place within the plot, at least two pixels wide so that it is never lost. Empty if it is out of view.
QRectF rectOf(const Band& band, const Scale& scale, const QRectF& plot);

/// A menu at the pointer that saves the widget as PNG, or `svg()` as SVG.
void offerToSave(QWidget* widget, const QPoint& at, const QString& name, const std::function<QString()>& svg);

} // namespace bw
