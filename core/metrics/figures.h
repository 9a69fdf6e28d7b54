#pragma once

#include "core/metrics/snapshot.h"

#include <QJsonObject>

#include <functional>
#include <span>

namespace bw {

enum class FigureUnit { Count, Share, Rate, Ratio, Milliseconds, Seconds, Money, MoneyPerRequest };

/// A number that describes a run. Each row of figures() is in summary.json, and a threshold can name it.
struct Figure {
    QString path; // in summary.json
    FigureUnit unit;
    std::function<std::optional<double>(const Snapshot&)> value;
    const char* label = nullptr; // these two are translated when shown
    const char* meaning = nullptr;
    /// Whether it is in the table of figures that the window, the terminal and the HTML report show. Null for
    /// never.
    bool (*isListed)(const Snapshot&) = nullptr;
};

/// A number that describes one model of a run, under `models.LABEL` in summary.json.
struct ModelFigure {
    const char* key;
    FigureUnit unit;
    std::optional<double> (*value)(const Snapshot& run, int model);
    const char* heading = nullptr; // of its column in the table of models, if it has one
    const char* meaning = nullptr;
};

/// A time that is measured for each ok request. Its mean, percentiles and maximum are figures.
struct TimeDistribution {
    const char* path;
    Histogram Totals::* histogram;
    const char* label;
    const char* meaning;
};

const std::vector<Figure>& figures();
std::span<const ModelFigure> modelFigures();
std::span<const TimeDistribution> timeDistributions();

/// The path must be that of a figure.
const Figure& figureAt(const QString& path);

/// Every figure of the run and of its models, nested by path. An unknown one is null.
QJsonObject figuresJson(const Snapshot& snapshot);

/// Rounded to twelve digits, which hides the order in which a sum was taken. Null if unknown.
QJsonValue jsonNumber(std::optional<double> value);

} // namespace bw
