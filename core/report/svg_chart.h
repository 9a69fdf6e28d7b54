#pragma once

#include "core/report/chart.h"

#include <QSize>

namespace bw {

/// A chart as a whole SVG image, in light colours.
QString svgOf(const Chart& chart, QSize size);

struct BandRow {
    QString name;
    QList<Band> bands;
};

/// Named rows of bands over one axis, such as breaker states or a request's waterfall.
QString svgOf(const QList<BandRow>& rows, const Axis& axis, int width);

} // namespace bw
