#include "ui/charts/call_timeline.h"

#include "core/drill/drill_report.h"
#include "core/report/display.h"
#include "ui/look/theme.h"
#include "ui/widgets/basics.h"

#include <QPainter>

#include <ranges>

namespace bw {

CallTimeline::CallTimeline()
{
    setFixedSize(260, 40);
    setAccessibleName(Tr::tr("Calls"));
}

void CallTimeline::setObservation(const DrillObservation& observation)
{
    m_observation = observation;
    setTip(this, timelineText(observation));
    update();
}

void CallTimeline::paintEvent(QPaintEvent* /*event*/)
{
    constexpr int kMostDrawn = 500;
    constexpr double kLeastWidth = 6;
    constexpr double kBarHeight = 16;
    if (m_observation.calls.empty())
        return;
    const Instant end{std::max<Duration>(m_observation.took, 1s)};
    const auto xOf = [&](Instant at) {
        return (width() - kLeastWidth) * toSeconds(at.time_since_epoch()) / toSeconds(end.time_since_epoch());
    };
    QPainter painter(this);
    painter.setRenderHint(QPainter::Antialiasing);
    painter.fillRect(QRectF(0, kBarHeight + 3, width(), 1), Theme::current().border);
    painter.setPen(Qt::NoPen);
    for (const MockCall& call : m_observation.calls | std::views::take(kMostDrawn)) {
        const double left = xOf(call.at);
        const double right = xOf(call.ended.value_or(Instant{m_observation.took}));
        painter.setBrush(call.fault ? brushOf(Ink::Red, Stroke::Hatched, 1) : QBrush(colourOf(Ink::Green)));
        painter.drawRoundedRect(QRectF(left, 1, std::max(right - left, kLeastWidth), kBarHeight), 2, 2);
    }
    painter.setPen(Theme::current().muted);
    painter.drawText(rect(), Qt::AlignLeft | Qt::AlignBottom, "0");
    painter.drawText(rect(), Qt::AlignRight | Qt::AlignBottom, display::span(end.time_since_epoch()));
}

} // namespace bw
