#pragma once

#include "core/report/findings.h"
#include "core/store/uptime.h"

namespace bw {

/// A stretch of a model's uptime strip.
struct UptimeBar {
    enum class State { NotWatched, Up, SomeErrors, Down };

    State state = State::NotWatched;
    QString text; // its time by the local clock, and its uptime
};

/// A bar takes the state of its worst minute, so that no outage is averaged away.
QList<UptimeBar> uptimeBars(const ModelUptime& model, const QDateTime& from, int minutesInABar);

} // namespace bw
