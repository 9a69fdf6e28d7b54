#include "core/drill/drill.h"

#include "core/base/failure.h"

namespace bw {

QString titleOf(Drill drill)
{
    static constexpr PerEnum<Drill, const char*> kTitles{
        {Tr::later("All is well"), Tr::later("One server error"), Tr::later("Told to wait"),
         Tr::later("A wrong key"), Tr::later("No credit left"), Tr::later("A long outage"),
         Tr::later("A call that hangs"), Tr::later("A cut answer"), Tr::later("An error inside a 200"),
         Tr::later("An answer that ends early")}};
    return Tr::tr(kTitles[drill]);
}

QString troubleIn(Drill drill)
{
    static constexpr PerEnum<Drill, const char*> kTexts{
        {Tr::later("Every call is answered."), Tr::later("The first call gets a 500."),
         Tr::later("The first call gets a 429, with Retry-After: 3."), Tr::later("Every call gets a 401."),
         Tr::later("Every call is told that the account is out of credit."), Tr::later("Every call gets a 503."),
         Tr::later("The first call is never answered."),
         Tr::later("The connection breaks halfway through the first answer."),
         Tr::later("The first answer has the status 200, and turns into an error."),
         Tr::later("The first answer stops halfway, and the connection ends cleanly.")}};
    return Tr::tr(kTexts[drill]);
}

std::optional<Incident> incidentOf(Drill drill)
{
    using enum FaultKind;
    switch (drill) {
    case Drill::Healthy:
        break;
    case Drill::ServerError:
        return Incident{.fault = {Status, 500}, .count = 1};
    case Drill::RetryAfter:
        return Incident{.fault = {Status, 429}, .retryAfter = kNamedWait, .count = 1};
    case Drill::WrongKey:
        return Incident{.fault = {Status, 401}};
    case Drill::NoCredit:
        return Incident{.fault = {Quota}};
    case Drill::Outage:
        return Incident{.fault = {Status, 503}};
    case Drill::Hang:
        return Incident{.fault = {Hang}, .count = 1};
    case Drill::CutStream:
        return Incident{.fault = {CutStream}, .count = 1};
    case Drill::StreamError:
        return Incident{.fault = {StreamError}, .count = 1};
    case Drill::EarlyEnd:
        return Incident{.fault = {EarlyEnd}, .count = 1};
    }
    return std::nullopt;
}

} // namespace bw
