// The part of ScenarioEditor that knows the user's providers and their keys.

#include "core/protocol/providers.h"
#include "ui/state/scenario_editor.h"

#include <QUrl>

namespace bw {

void ScenarioEditor::useProvider(int index, const ProviderFile& provider, const QString& model)
{
    if (m_isDemo && index == 0) {
        startFresh("mock");
        m_file.document.set({"endpoint"}, QJsonValue::Undefined);
    }
    m_isDemo = false;
    m_keys.remove(index);
    edit([&](ScenarioFile& file) {
        // The file's own provider of that name keeps its other models.
        if (ProviderFile namesake = ProviderFile::takenFrom(file, provider.name());
            !namesake.modelNames().isEmpty() && !provider.isAt(namesake.url())) {
            namesake.document.set({"name"}, provider.name() + "-2");
            namesake.refreshIn(file, provider.name());
        }
        provider.copyInto(file, index, model);
    });
    emit restructured();
}

void ScenarioEditor::useEndpoint(int index)
{
    const QString provider = given(tableOf(index))["provider"].toString();
    edit([&](ScenarioFile& file) {
        file.document.set({"mock", "models", file.labelOf(index)}, QJsonValue::Undefined);
        file.renameModel(index, {}, "provider");
        file.document.set(tableOf(index) + KeyPath{"price"}, QJsonValue::Undefined);
        file.removeIfUnused(provider);
    });
    emit restructured();
}

void ScenarioEditor::followProvider(const ProviderFile& before, const ProviderFile& after)
{
    const QString url = given({"provider", before.name(), "url"}).toString().trimmed();
    if (url.isEmpty() || !before.isAt(url))
        return;
    takeUp(after, before.name());
}

void ScenarioEditor::takeUp(const ProviderFile& provider, const QString& formerName)
{
    m_isDemo = false;
    edit([&](ScenarioFile& file) { provider.refreshIn(file, formerName); });
    emit restructured();
}

const SavedProvider* ScenarioEditor::savedProviderOf(int model) const
{
    const QString name = given(tableOf(model))["provider"].toString().trimmed();
    return m_providers && !name.isEmpty() ? m_providers->find(name, urlOf(model)) : nullptr;
}

std::optional<ScenarioEditor::MissingKey> ScenarioEditor::missingKeyOf(int model) const
{
    const Model& own = m_scenario.models[model];
    const Endpoint& endpoint = own.endpoint;
    const SavedProvider* provider = savedProviderOf(model);
    const bool sharesKey = own.provider.isEmpty() && sameOrigin(endpoint.url, m_scenario.endpoint.url);
    const QString pasted = provider ? provider->key : key(model) + (sharesKey ? key(kEndpoint) : QString());
    if (endpoint.isMock() || !pasted.trimmed().isEmpty())
        return std::nullopt;
    if (!endpoint.keyEnv.isEmpty()) {
        if (!qEnvironmentVariableIsEmpty(endpoint.keyEnv.toLatin1()))
            return std::nullopt;
        return MissingKey{model, true,
                          Tr::tr("The key of %1 is missing: the variable %2 is not set.")
                              .arg(own.providerName(), endpoint.keyEnv)};
    }
    if (provider && provider->isWaitingForKeyring)
        return MissingKey{model, true,
                          Tr::tr("The key of %1 is still being read from the keyring.").arg(own.provider)};
    if (provider && provider->hasLostKey())
        return MissingKey{model, true, Tr::tr("The key of %1 is missing. Enter it again.").arg(own.provider)};
    if (isLocal(baseUrlOf(endpoint.url).host()) || !endpoint.headers.isEmpty() ||
        !secretsInQuery(endpoint.url).isEmpty())
        return std::nullopt;
    return MissingKey{model, false, Tr::tr("%1 has no key.").arg(own.providerName())};
}

std::vector<ScenarioEditor::MissingKey> ScenarioEditor::missingKeys() const
{
    std::vector<MissingKey> all;
    for (int model = 0; !m_problem && model < std::ssize(m_scenario.models); ++model) {
        if (const auto missing = missingKeyOf(model))
            all.push_back(*missing);
    }
    return all;
}

} // namespace bw
