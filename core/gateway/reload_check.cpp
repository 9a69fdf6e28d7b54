#include "core/gateway/reload_check.h"

#include "core/base/failure.h"
#include "core/scenario/reader.h"

namespace bw {

void checkReload(const Scenario& current, const Scenario& next)
{
    const auto hasAccessToken = [](const Scenario& scenario) {
        return !scenario.monitoring.tokenEnv.isEmpty() || !scenario.monitoring.tokens.isEmpty();
    };
    if (hasAccessToken(current) && !hasAccessToken(next))
        throw BadInput({"gateway", "token_env"},
                       "A reload cannot remove the last access token. To run without one, restart the gateway.");
    if (current.load.maxSpend && !next.load.maxSpendIsSet)
        throw BadInput({"load", "max_spend"},
                       "A reload cannot remove the spend cap by omission. To remove it, write max_spend = false.");
    if (!current.usesOnlyMock())
        requireExplicitMock(next);
}

} // namespace bw
