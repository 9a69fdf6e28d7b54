#include "core/report/uptime_strip.h"

#include "core/base/failure.h"
#include "core/report/display.h"

#include <cmath>

namespace bw {

QList<UptimeBar> uptimeBars(const ModelUptime& model, const QDateTime& from, int minutesInABar)
{
    constexpr float kUp = 0.99F;
    constexpr float kBadMinute = 0.9F;
    constexpr float kDown = 0.5F;
    QList<UptimeBar> bars;
    for (std::ptrdiff_t first = 0; first + minutesInABar <= std::ssize(model.shares); first += minutesInABar) {
        const auto slice = [&](const std::vector<float>& all) {
            return std::vector(all.begin() + first, all.begin() + first + minutesInABar);
        };
        const ModelUptime part{{}, {}, slice(model.shares), slice(model.weights)};
        const QDateTime begins = from.addSecs(60 * first).toLocalTime();
        const QString time =
            begins.toString("MM-dd HH:mm") + "–" + begins.addSecs(60LL * minutesInABar).toString("HH:mm");
        if (!part.uptime()) {
            bars.append({UptimeBar::State::NotWatched, time + '\n' + Tr::tr("not watched")});
            continue;
        }
        const auto minutesBelow = [&](float limit) {
            return std::ranges::count_if(part.shares, [&](float share) { return share < limit; });
        };
        // A stray error in each two hours must not colour a whole week.
        const bool hasErrors = *part.uptime() < kUp || minutesBelow(kBadMinute) > 0;
        UptimeBar bar{hasErrors ? UptimeBar::State::SomeErrors : UptimeBar::State::Up,
                      time + '\n' + Tr::tr("Uptime: %1").arg(display::percent(part.uptime()))};
        if (const auto down = minutesBelow(kDown); down > 0) {
            bar.state = UptimeBar::State::Down;
            bar.text += '\n' + Tr::tr("Minutes down: %1").arg(down);
        }
        bars << bar;
    }
    return bars;
}

} // namespace bw
