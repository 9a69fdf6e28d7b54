#include "core/report/lag_text.h"

#include "core/base/failure.h"
#include "core/report/display.h"

namespace bw {

QString lagText(const Snapshot& snapshot)
{
    const auto cause = snapshot.lagCause();
    if (!cause)
        return {};
    const ClientLag& lag = snapshot.info.lag;
    switch (*cause) {
    case LagCause::OutOfDescriptors:
        return Tr::tr("This machine ran out of file descriptors or ports for %1 attempts.")
            .arg(display::count(snapshot.totals.attemptErrors[ErrorClass::ClientLimit]));
    case LagCause::Overrun:
        return Tr::tr("The run was stopped, with 250,000 requests under way or its arrivals over 5 s late. Lower "
                      "the load, or shard it.");
    case LagCause::Stall:
        return Tr::tr("The client stalled for %1.").arg(display::span(lag.longest));
    case LagCause::LateEvents:
        return Tr::tr("The client ran %1 late at p99.").arg(display::span(lag.p99));
    case LagCause::LateQtThreads:
        return Tr::tr("Qt's HTTP threads ran %1 late at p95.").arg(display::span(lag.stackP95));
    case LagCause::BusyThread:
        break;
    }
    return Tr::tr("The client's thread was busy %1 of the time.").arg(display::percent(lag.busyShare));
}

} // namespace bw
