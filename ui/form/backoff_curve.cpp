#include "ui/form/backoff_curve.h"

#include "core/policy/backoff.h"
#include "core/report/display.h"
#include "ui/charts/chart_painting.h"
#include "ui/look/theme.h"
#include "ui/widgets/basics.h"

namespace bw {

BackoffCurve::BackoffCurve(const ScenarioEditor& editor) : m_editor(editor)
{
    setFixedHeight(110);
    setAccessibleName(Tr::tr("Backoff"));
    setTip(this, Tr::tr("The wait before each retry. The pale part is what jitter may or may not add."));
    connect(&editor, &ScenarioEditor::changed, this, qOverload<>(&QWidget::update));
}

void BackoffCurve::paintEvent(QPaintEvent* /*event*/)
{
    constexpr int kMostBars = 6;
    const RetryPolicy& retry = m_editor.scenario().policy.eachModel.retry;
    QPainter painter(this);
    painter.setFont(smallFont(font()));
    painter.setPen(Theme::current().muted);
    const int bars = std::min(retry.maxRetries, kMostBars);
    if (bars == 0) {
        painter.drawText(rect(), Qt::AlignCenter, Tr::tr("No retries"));
        return;
    }
    std::vector<std::pair<Duration, Duration>> waits;
    for (int number = 1; number <= bars; ++number)
        waits.emplace_back(backoffWait(retry, number, 0s, 0),
                           backoffWait(retry, number, waits.empty() ? 0s : waits.back().second, 1));
    const QRectF plot = QRectF(rect()).adjusted(0, 17, 0, -16);
    const double longest = std::max(toSeconds(waits.back().second), 1e-3);
    const double slot = plot.width() / bars;
    for (int index = 0; index < bars; ++index) {
        const auto [least, most] = waits[index];
        const auto barTo = [&](Duration wait) {
            const double height = plot.height() * toSeconds(wait) / longest;
            return QRectF(plot.left() + slot * (index + 0.5) - 13, plot.bottom() - height, 26, height);
        };
        painter.fillRect(barTo(most), colourOf(Ink::Blue, 0.3));
        painter.fillRect(barTo(least), colourOf(Ink::Blue));
        painter.drawText(QRectF(plot.left() + slot * index, barTo(most).top() - 16, slot, 15), Qt::AlignCenter,
                         (least < most ? "≤" : "") + display::span(most));
        painter.drawText(QRectF(plot.left() + slot * index, plot.bottom() + 1, slot, 15), Qt::AlignCenter,
                         bars < 5 ? Tr::tr("retry %1").arg(index + 1) : QString::number(index + 1));
    }
    painter.fillRect(QRectF(plot.left(), plot.bottom(), plot.width(), 1), Theme::current().line);
}

} // namespace bw
