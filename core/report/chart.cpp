#include "core/report/chart.h"

#include "core/report/display.h"

#include <QDateTime>

#include <array>
#include <cmath>
#include <numeric>

namespace bw {
namespace {

QString utcText(double seconds, const char* format)
{
    return QDateTime::fromSecsSinceEpoch(std::llround(seconds)).toUTC().toString(format);
}

double roundStep(Unit unit, double least)
{
    if (unit == Unit::Clock || unit == Unit::Utc) {
        for (const double step : {1, 2, 5, 10, 15, 30, 60, 120, 300, 600, 900, 1800, 3600, 7200, 21'600, 43'200}) {
            if (step >= least)
                return step;
        }
        return std::ceil(least / 86'400) * 86'400;
    }
    const double magnitude = std::pow(10, std::floor(std::log10(least)));
    for (const double multiple : {1, 2, 5}) {
        if (multiple * magnitude >= least * (1 - 1e-9))
            return multiple * magnitude;
    }
    return 10 * magnitude;
}

QString tickText(const Chart& chart, Unit unit, double value, double step, double top)
{
    const auto number = [&](double scale) {
        return display::number(value / scale,
                               std::clamp(-static_cast<int>(std::floor(std::log10(step / scale) + 1e-9)), 0, 9));
    };
    if (unit == Unit::Clock)
        return display::clockTime(value);
    if (unit == Unit::Utc)
        return utcText(value, std::fmod(value, 86'400) == 0 ? "MM-dd" : step < 60 ? "HH:mm:ss" : "HH:mm");
    if (value == 0)
        return "0";
    if (unit == Unit::Millis)
        return top > 1000 ? number(1000) + " s" : number(1) + " ms";
    if (unit == Unit::Share)
        return number(0.01) + '%';
    return (unit == Unit::Money && chart.currency == "USD" ? "$" : "") + number(1);
}

Scale scaleOf(const Chart& chart, const Axis& axis, const QList<Series>& all, qreal (QPointF::*coordinate)() const,
              int mostTicks)
{
    double lowest = HUGE_VAL;
    double highest = 0;
    for (const Series& series : all) {
        for (const QPointF& point : series.points) {
            lowest = std::fmin(lowest, (point.*coordinate)());
            highest = std::fmax(highest, (point.*coordinate)());
        }
    }
    Scale scale{axis.fitsData && lowest <= highest ? std::min(lowest, highest * 0.98) : axis.from,
                axis.to > axis.from ? axis.to : highest,
                {}};
    const bool isBlank = scale.to <= scale.from;
    if (isBlank)
        scale.to = scale.from + 1;
    const double least = (scale.to - scale.from) / (isBlank ? 1 : std::max(mostTicks, 1));
    const double step = roundStep(axis.unit, axis.isWhole ? std::max(least, 1.0) : least);
    if (axis.fitsData)
        scale.from = std::floor(scale.from / step) * step;
    if (axis.to <= axis.from)
        scale.to = std::ceil(scale.to / step - 1e-9) * step;
    for (auto index = std::llround(std::ceil(scale.from / step - 1e-9));
         static_cast<double>(index) * step <= scale.to + step * 1e-9; ++index) {
        const double value = static_cast<double>(index) * step;
        scale.ticks.append(
            {value, isBlank && index != 0 ? QString() : tickText(chart, axis.unit, value, step, scale.to)});
    }
    return scale;
}

/// The points from `first` up to `end` as one, in their middle. Its y is NaN if they are all gaps.
QPointF mergedPoint(const Series& series, qsizetype first, qsizetype end)
{
    double peak = std::nan("");
    double sum = 0;
    double weights = 0;
    for (qsizetype index = first; index < end; ++index) {
        const double y = series.points[index].y();
        if (std::isnan(y))
            continue;
        peak = std::fmax(peak, y);
        sum += y * series.weights.value(index, 1);
        weights += series.weights.value(index, 1);
    }
    return {std::midpoint(series.points[first].x(), series.points[end - 1].x()),
            series.keepsPeaks || weights == 0 || end - first == 1 ? peak : sum / weights};
}

} // namespace

Ink inkFor(qsizetype index)
{
    constexpr std::array kInks{Ink::Blue,  Ink::Violet, Ink::Teal,   Ink::Pink,
                               Ink::Olive, Ink::Brown,  Ink::Orange, Ink::Grey};
    return kInks[index % kInks.size()];
}

QString cssOf(Ink ink)
{
    return '#' + QString::number(static_cast<std::uint32_t>(ink), 16).rightJustified(6, '0');
}

bool Chart::isEmpty() const
{
    return std::ranges::none_of(series, [this](const Series& each) {
        return std::ranges::any_of(each.points, [this](const QPointF& point) {
            return isStacked ? point.y() > 0 : !std::isnan(point.y());
        });
    });
}

QList<Series> Chart::drawnSeries() const
{
    QList<Series> drawn = series;
    for (qsizetype layer = 1; isStacked && layer < drawn.size(); ++layer) {
        for (qsizetype index = 0; index < drawn[layer].points.size(); ++index)
            drawn[layer].points[index].ry() += drawn.at(layer - 1).points.at(index).y();
    }
    return drawn;
}

QString Chart::text(Unit unit, double value) const
{
    const auto known = std::isnan(value) ? std::nullopt : std::optional(value);
    switch (unit) {
    case Unit::Millis:
        return display::millis(known);
    case Unit::Money:
        return display::money(known, currency);
    case Unit::Share:
        return display::percent(known);
    case Unit::Clock:
        return display::clockTime(value);
    case Unit::Utc:
        return utcText(value, "yyyy-MM-dd HH:mm:ss");
    case Unit::Number:
        break;
    }
    return display::number(known, value == std::round(value) ? 0 : value < 1 ? 3 : 1);
}

Scale xScaleOf(const Chart& chart, int mostTicks)
{
    return scaleOf(chart, chart.x, chart.series, &QPointF::x, mostTicks);
}

Scale yScaleOf(const Chart& chart, int mostTicks)
{
    return scaleOf(chart, chart.y, chart.drawnSeries(), &QPointF::y, mostTicks);
}

QList<QList<QPointF>> stretchesOf(const Series& series, qsizetype mostPoints)
{
    const QList<QPointF>& points = series.points;
    if (series.stroke >= Stroke::Dots)
        return {points};
    const qsizetype stride = (points.size() + mostPoints - 1) / std::max<qsizetype>(mostPoints, 1);
    QList<QList<QPointF>> stretches;
    bool inGap = true;
    for (qsizetype first = 0; first < points.size(); first += stride) {
        const QPointF point = mergedPoint(series, first, std::min(first + stride, points.size()));
        if (std::isnan(point.y())) {
            inGap = true;
            continue;
        }
        if (std::exchange(inGap, false))
            stretches.emplace_back();
        stretches.last().append(point);
    }
    // An unbroken series still reaches both its ends.
    if (stride > 1 && stretches.size() == 1 && !std::isnan(points.first().y() + points.last().y())) {
        QList<QPointF>& line = stretches.first();
        line.prepend({points.first().x(), line.first().y()});
        line.append({points.last().x(), line.last().y()});
    }
    return stretches;
}

} // namespace bw
