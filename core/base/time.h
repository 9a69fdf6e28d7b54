#pragma once

#include <QString>

#include <algorithm>
#include <chrono>
#include <optional>

namespace bw {

using namespace std::chrono_literals;

using Duration = std::chrono::nanoseconds;

struct RunStart;
/// A moment counted from the start of a run, on whichever clock drives it.
using Instant = std::chrono::time_point<RunStart, Duration>;

/// Stands for "no limit", and is small enough to add to any instant.
inline constexpr Duration kForever = 24h * 365 * 20;
inline constexpr Instant kNever{kForever * 4};

constexpr double toSeconds(Duration span)
{
    return std::chrono::duration<double>(span).count();
}

constexpr double toSeconds(Instant at)
{
    return toSeconds(at.time_since_epoch());
}

constexpr double toMillis(Duration span)
{
    return std::chrono::duration<double, std::milli>(span).count();
}

/// Saturates at kForever, so that no arithmetic on a wait can overflow.
constexpr Duration fromSeconds(double seconds)
{
    if (!(seconds < toSeconds(kForever)))
        return kForever;
    return std::chrono::round<Duration>(std::chrono::duration<double>(std::max(seconds, 0.0)));
}

constexpr Duration scaled(Duration span, double factor)
{
    return fromSeconds(toSeconds(span) * factor);
}

/// Reads "250ms", "1.5s" or "6m0s". A number without a unit is not a duration.
std::optional<Duration> parseDuration(const QString& text);

/// The shortest exact spelling that parseDuration reads back.
QString spellDuration(Duration span);

} // namespace bw
