#include "core/scenario/targets.h"

#include "core/base/failure.h"
#include "core/protocol/providers.h"

namespace bw {
namespace {

bool inheritsKey(const Endpoint& own, const Endpoint& shared)
{
    return !own.isMock() && sameOrigin(own.url, shared.url) && own.keyEnv == shared.keyEnv;
}

/// The table of the scenario in which a model's setting is written.
QStringList tableOf(const QString& setting, const Scenario& scenario, int model)
{
    if (setting == "extra")
        return {"prompt"};
    const Endpoint& own = scenario.models[model].endpoint;
    const QString& provider = scenario.models[model].provider;
    const Endpoint shared = provider.isEmpty() ? scenario.endpoint : scenario.providers[provider];
    const QMap<QString, bool> isInherited{{"key_env", inheritsKey(own, shared)},
                                          {"headers", own.headers == shared.headers},
                                          {"proxy", own.proxy == shared.proxy},
                                          {"ca_file", own.caFile == shared.caFile}};
    if (!isInherited.value(setting))
        return {"model", QString::number(model)};
    return provider.isEmpty() ? QStringList{"endpoint"} : QStringList{"provider", provider};
}

} // namespace

Target resolveTarget(const Scenario& scenario, int model, const PastedKeys& keys)
{
    QString key = keys.models.value(model).trimmed();
    if (key.isEmpty() && scenario.models[model].provider.isEmpty() &&
        inheritsKey(scenario.models[model].endpoint, scenario.endpoint))
        key = keys.endpoint.trimmed();
    try {
        return resolveTarget(scenario.models[model], scenario.prompt.extraFields(), key);
    } catch (const BadInput& error) {
        if (error.key().isEmpty())
            throw;
        throw BadInput(tableOf(error.key().first(), scenario, model) + error.key(), error.problem());
    }
}

} // namespace bw
