#include "core/report/wall_clock.h"

#include <fmt/format.h>

namespace bw {

std::string_view WallClock::isoOf(Instant at)
{
    if (!m_isKnown)
        return {};
    const qint64 millis = epochMsOf(at);
    // A million rows share far fewer seconds.
    if (std::exchange(m_second, millis / 1000) != millis / 1000)
        m_text = QDateTime::fromMSecsSinceEpoch(millis).toUTC().toString(Qt::ISODateWithMs).toStdString();
    fmt::format_to(m_text.end() - 4, "{:03}", millis % 1000);
    return m_text;
}

} // namespace bw
