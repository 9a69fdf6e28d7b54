#pragma once

#include <QList>
#include <QPointF>
#include <QString>

#include <cstdint>
#include <optional>

/// What a chart shows, apart from how it is drawn: the window and the SVG report draw the same ones.
namespace bw {

/// Red, green and blue, as in CSS. All read well on light and on dark.
enum class Ink : std::uint32_t {
    Green = 0x2fa36b,
    Amber = 0xe5a11a,
    Orange = 0xe8743b,
    Red = 0xdc4446,
    Plum = 0xa8479b,
    Grey = 0x8b94a3,
    Blue = 0x3b7ded,
    Violet = 0x8a63e8,
    Teal = 0x14a8b8,
    Pink = 0xe0629f,
    Olive = 0x8fa327,
    Brown = 0xa9794d,
};

/// The colour of a model, or of anything else that is told apart by its place in a list.
Ink inkFor(qsizetype index);
QString cssOf(Ink ink);

/// Clock counts seconds from the start of a run, and Utc from 1970.
enum class Unit { Number, Millis, Money, Share, Clock, Utc };

enum class Stroke { Solid, Dashed, Dotted, Hatched, Dots, Marker };

struct Series {
    QString name; // empty: left out of the legend
    Ink ink = Ink::Blue;
    Stroke stroke = Stroke::Solid;
    QList<QPointF> points{}; // a y that is NaN is a gap
    QList<double> weights{}; // of each point in a mean; if empty, all count alike
    bool keepsPeaks = false; // for a tail percentile, which has no mean
    QStringList labels{};    // beside each point, for dots
};

/// A stretch of time that is shaded or drawn as a bar.
struct Band {
    double from = 0;
    double to = 0;
    QString label;
    Ink ink = Ink::Red;
    Stroke stroke = Stroke::Solid;
};

struct Axis {
    Unit unit = Unit::Number;
    double from = 0;
    double to = 0; // 0: as far as the data goes
    QString title{};
    bool fitsData = false; // begins near the lowest value, not at `from`
    bool isWhole = false;  // it has no ticks between whole numbers
};

struct Chart {
    QString title;
    QString note{};
    bool isStacked = false; // then all series have the same x values
    Axis x{Unit::Clock};
    Axis y{};
    QString currency{};
    QList<Series> series{};
    QList<Band> bands{};
    QString whenEmpty{};

    [[nodiscard]] bool isEmpty() const;
    /// With each series raised on those before it, if the chart is stacked.
    [[nodiscard]] QList<Series> drawnSeries() const;
    [[nodiscard]] QString text(Unit unit, double value) const;
};

struct Scale {
    double from = 0;
    double to = 1;
    QList<std::pair<double, QString>> ticks;

    /// From 0 to 1.
    [[nodiscard]] double shareOf(double value) const { return (value - from) / (to - from); }
};

/// Round ticks, no more than `mostTicks` steps apart from end to end.
Scale xScaleOf(const Chart& chart, int mostTicks);
Scale yScaleOf(const Chart& chart, int mostTicks);

/// The stretches of a series between its gaps, thinned to about `mostPoints` by merging neighbours.
QList<QList<QPointF>> stretchesOf(const Series& series, qsizetype mostPoints);

} // namespace bw
