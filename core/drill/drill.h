#pragma once

#include "core/mock/call_log.h"

namespace bw {

enum class Drill {
    Healthy,
    ServerError,
    RetryAfter,
    WrongKey,
    NoCredit,
    Outage,
    Hang,
    CutStream,
    StreamError,
    EarlyEnd
};
constexpr auto namesOf(Drill /*tag*/)
{
    return names("healthy", "server_error", "retry_after", "wrong_key", "no_credit", "outage", "hang", "cut_stream",
                 "stream_error", "early_end");
}

/// Longer than the first waits of the usual backoffs, so that none passes by chance.
inline constexpr Duration kNamedWait = 3s;

QString titleOf(Drill drill);
/// What the mock does in it, in a sentence.
QString troubleIn(Drill drill);
std::optional<Incident> incidentOf(Drill drill);

/// What the program made of its calls.
enum class Ending { Answered, ReportedError, StillWaiting, Crashed };

/// All that was seen in one drill. Times count from its first call.
struct DrillObservation {
    Drill drill = Drill::Healthy;
    std::vector<MockCall> calls{};
    std::int64_t callCount = 0; // more than were kept, for a program that never rests
    Ending ending = Ending::Answered;
    Duration took{};
    QString output{}; // the end of what the program printed
};

struct DrillResult : DrillObservation {
    bool passed = false;
    QString seen{};
    QString fix{}; // for a failure
};

/// `usual` are the calls that the program makes when all is well.
DrillResult grade(const DrillObservation& observation, const std::vector<MockCall>& usual);

} // namespace bw
