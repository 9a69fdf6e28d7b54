#pragma once

#include "core/report/chart.h"
#include "ui/charts/time_link.h"

#include <QWidget>

namespace bw {

/// Draws a Chart as a card. It is the only part of the program that knows Qt Charts, which Qt has deprecated.
class ChartView : public QWidget {
    Q_OBJECT
public:
    /// Without a link it has a hover cursor of its own, and cannot be dragged over.
    explicit ChartView(const QString& name, TimeLink* link = nullptr);

    void setChart(const Chart& chart);
    [[nodiscard]] const Chart& chart() const;
    /// Shown in place of the title.
    void setHeading(QWidget* heading);

private:
    class Canvas;
    Canvas* m_canvas;
};

} // namespace bw
