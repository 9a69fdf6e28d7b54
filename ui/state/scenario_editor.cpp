#include "ui/state/scenario_editor.h"

#include "core/protocol/providers.h"
#include "core/report/summary.h"
#include "core/report/terms.h"
#include "core/scenario/keys.h"

#include <QFileInfo>

namespace bw {
namespace {

const QJsonValue kUnset(QJsonValue::Undefined);

QJsonObject effectiveTree(const Scenario& scenario)
{
    QJsonObject tree =
        overlaid(writeKeys(keys::top(), scenario), writeKeys(keys::monitoring(), scenario.monitoring));
    tree["endpoint"] = writeKeys(keys::endpoint(), scenario.endpoint);
    tree["load"] = writeKeys(keys::load(), scenario.load);
    tree["prompt"] = writeKeys(keys::prompt(), scenario.prompt);
    tree["policy"] = writeKeys(keys::policy(), scenario.policy);
    QJsonObject mock = writeKeys(keys::mock(), scenario.mock);
    QJsonArray models;
    for (const Model& model : scenario.models) {
        QJsonObject row = overlaid(writeKeys(keys::model(), model), writeKeys(keys::endpoint(), model.endpoint));
        row["policy"] = writeKeys(keys::modelPolicy(), model.policy);
        if (model.price)
            row["price"] = writeKeys(keys::price(), *model.price);
        models.append(row);
        setValueAt(mock, {"models", model.label}, writeKeys(keys::mock(), model.mock));
    }
    tree["model"] = models;
    tree["mock"] = mock;
    return tree;
}

/// Lays over `file` what differs between the two trees, below `at`.
void carryEdits(ScenarioFile& file, const QJsonObject& edited, const QJsonObject& original, const KeyPath& at)
{
    const QJsonValue value = valueAt(edited, at);
    if (!value.isObject() && value != valueAt(original, at))
        file.document.set(at, value);
    for (const QString& name : value.toObject().keys())
        carryEdits(file, edited, original, at + KeyPath{name});
}

} // namespace

QString nameOfScenario(const ScenarioFile& file)
{
    return termOf(file.document.tree()["name"].toString(
        file.path.isEmpty() ? Tr::tr("New scenario") : QFileInfo(file.path).completeBaseName()));
}

ScenarioEditor::ScenarioEditor(const ProviderStore* providers) : m_providers(providers)
{
    loadDemo();
    if (!providers)
        return;
    connect(providers, &ProviderStore::edited, this, &ScenarioEditor::followProvider);
    connect(providers, &ProviderStore::changed, this, &ScenarioEditor::keysChanged);
}

void ScenarioEditor::loadDemo()
{
    load(ScenarioFile::demo());
    m_isDemo = true;
}

void ScenarioEditor::load(const ScenarioFile& file)
{
    loadEdited(file, file.document.text());
}

void ScenarioEditor::loadEdited(const ScenarioFile& file, const QString& savedText)
{
    // A key stays only for a scenario that goes to the same place, as a rerun does.
    const PastedKey kept = {key(kEndpoint), urlOf(kEndpoint)};
    m_file = file;
    m_savedText = savedText;
    m_isDemo = false;
    m_keys = {{kEndpoint, kept}};
    reread();
    emit restructured();
    emit changed();
}

void ScenarioEditor::saveAs(const QString& path)
{
    if (m_problem && !m_problem->key().isEmpty() &&
        (m_problem->key().last() == "key_env" || m_problem->key().last() == "url"))
        throw Failure(Tr::tr("Not saved, since this field may hold a key. %1").arg(m_problem->message()));
    m_file.saveAs(path);
    m_savedText = m_file.document.text();
    m_isDemo = false;
    reread();
    emit changed();
}

void ScenarioEditor::edit(const std::function<void(ScenarioFile&)>& change)
{
    ScenarioFile edited = m_file;
    try {
        change(edited);
        m_file = edited;
        reread();
    } catch (const BadInput& error) {
        m_problem = error;
    }
    emit changed();
}

void ScenarioEditor::set(const KeyPath& key, const QJsonValue& value)
{
    edit([&](ScenarioFile& file) {
        if (key.size() == 3 && key.first() == "model" && (key.last() == "name" || key.last() == "label"))
            file.renameModel(key[1].toInt(), value.toString(), key.last());
        else if (key == KeyPath{"currency"})
            file.changeCurrency(value);
        else
            file.document.set(key, value);
    });
}

QString ScenarioEditor::urlOf(int slot) const
{
    if (const QString provider = given(tableOf(slot) + KeyPath{"provider"}).toString(); !provider.isEmpty())
        return given({"provider", provider, "url"}).toString().trimmed();
    return given(tableOf(slot) + KeyPath{"url"}).toString(given({"endpoint", "url"}).toString("mock")).trimmed();
}

bool ScenarioEditor::isAtEndpoint(int model) const
{
    return given(tableOf(model))["url"].isUndefined() && given(tableOf(model))["provider"].isUndefined();
}

void ScenarioEditor::startFresh(const QString& url)
{
    // Nothing of the demo goes to a real provider, but what the user has typed over it is theirs.
    ScenarioFile fresh = ScenarioFile::firstTry(url);
    for (const KeyPath& part :
         {KeyPath{"model", "0"}, {"prompt"}, {"policy"}, {"endpoint", "key_env"}, {"load", "max_spend"}})
        carryEdits(fresh, m_file.document.tree(), ScenarioFile::demo().document.tree(), part);
    m_file = fresh;
    m_isDemo = false;
    m_keys = {{kEndpoint, {key(kEndpoint)}}};
    m_scenario = ScenarioFile{TomlDocument("[load]\nrate = 1\nrequests = 20\n")}.read();
    m_effective = effectiveTree(m_scenario);
    m_effective.remove("model");
    reread();
    emit restructured();
    emit changed();
}

void ScenarioEditor::setUrl(int slot, const QString& url)
{
    if (slot == kEndpoint && m_isDemo && !QString("mock").startsWith(url.trimmed())) {
        startFresh(url);
        return;
    }
    const bool leavesThisNetwork =
        !sameOrigin(url, urlOf(slot)) && url.contains('.') && !isLocal(QUrl::fromUserInput(url).host());
    edit([&](ScenarioFile& file) {
        file.document.set(tableOf(slot) + KeyPath{"url"}, url.isEmpty() ? kUnset : url);
        // The price of a self-hosted server must not follow the URL to one that charges.
        for (int model = 0; leavesThisNetwork && model < modelCount(); ++model) {
            const bool isAffected = model == slot || (slot == kEndpoint && isAtEndpoint(model));
            if (isAffected && given(tableOf(model) + KeyPath{"price"}) == 0)
                file.document.set(tableOf(model) + KeyPath{"price"}, kUnset);
        }
    });
}

void ScenarioEditor::pickProvider(int slot, const Provider* provider)
{
    const QString url = provider ? provider->url : "mock";
    const Provider* before = providerAt(urlOf(slot));
    const bool leavesAProvider = urlOf(slot) != "mock" && !sameOrigin(url, urlOf(slot));
    if (leavesAProvider)
        m_keys.remove(slot);
    setUrl(slot, url);
    edit([&](ScenarioFile& file) {
        if (leavesAProvider) {
            for (const char* secret : {"key_env", "headers"})
                file.document.set(tableOf(slot) + KeyPath{secret}, kUnset);
        }
        const bool needsApi = provider && (provider->api != Api::OpenAi || slot != kEndpoint);
        file.document.set(tableOf(slot) + KeyPath{"api"}, needsApi ? textOf(provider->api) : kUnset);
        for (int model = 0; provider && model < modelCount(); ++model) {
            if (model != slot && (slot != kEndpoint || !isAtEndpoint(model)))
                continue;
            const QString name = given(tableOf(model) + KeyPath{"name"}).toString();
            if ((name.isEmpty() || (before && name == before->exampleModel)) && (model == slot || model == 0))
                file.renameModel(model, provider->exampleModel);
            if (provider->isSelfHosted())
                file.document.set(tableOf(model) + KeyPath{"price"}, 0);
        }
    });
}

void ScenarioEditor::addModel()
{
    edit([&](ScenarioFile& file) {
        if (given({"model"}).isUndefined())
            file.document.set({"model", "0", "name"}, m_scenario.models.front().name);
        file.document.set({"model", QString::number(modelCount())}, QJsonObject());
    });
    emit restructured();
}

void ScenarioEditor::undoRemoval()
{
    if (const auto removal = m_removal) {
        m_keys = removal->keys;
        edit([&](ScenarioFile& file) { file = removal->file; });
        emit restructured();
    }
}

void ScenarioEditor::removeModel(int index)
{
    const Removal removal{m_file, m_keys, m_file.labelOf(index)};
    for (int model = index; model < modelCount(); ++model)
        m_keys[model] = m_keys.value(model + 1);
    edit([&](ScenarioFile& file) { file.removeModel(index); });
    m_removal = removal;
    emit restructured();
}

void ScenarioEditor::replace(const ScenarioFile& edited)
{
    QMap<int, PastedKey> keys{{kEndpoint, m_keys.value(kEndpoint)}};
    for (int before = 0; before < modelCount(); ++before) {
        for (int after = 0; after < modelCount(); ++after) {
            if (edited.labelOf(after) == m_file.labelOf(before))
                keys[after] = m_keys.value(before);
        }
    }
    m_keys = keys;
    edit([&](ScenarioFile& file) { file.document = edited.document; });
    emit restructured();
}

void ScenarioEditor::moveModelDown(int index)
{
    m_keys[index + 1] = std::exchange(m_keys[index], m_keys.value(index + 1));
    edit([&](ScenarioFile& file) { file.document.swapWithNext({"model"}, index); });
    emit restructured();
}

void ScenarioEditor::setKey(int slot, const QString& key)
{
    m_keys[slot] = {key};
    emit keysChanged();
}

void ScenarioEditor::tieKeysToTheirHosts()
{
    for (auto entry = m_keys.begin(); entry != m_keys.end(); ++entry) {
        if (urlOf(entry.key()) != "mock" && !entry->text.isEmpty())
            entry->sentTo = urlOf(entry.key());
    }
}

PastedKeys ScenarioEditor::keysToSend()
{
    for (const MissingKey& missing : missingKeys()) {
        if (const SavedProvider* provider = savedProviderOf(missing.model); provider && missing.isCertain)
            throw BadInput(tableOf(missing.model) + KeyPath{"provider"}, missing.text);
    }
    tieKeysToTheirHosts();
    PastedKeys keys;
    for (auto entry = m_keys.begin(); entry != m_keys.end(); ++entry) {
        if (entry.key() == kEndpoint)
            keys.endpoint = entry->text;
        else
            keys.models[entry.key()] = entry->text;
    }
    for (int model = 0; model < modelCount(); ++model) {
        if (const SavedProvider* provider = savedProviderOf(model))
            keys.models[model] = provider->key;
    }
    return keys;
}

const Scenario& ScenarioEditor::validScenario() const
{
    if (m_problem)
        throw BadInput(*m_problem);
    return m_scenario;
}

void ScenarioEditor::reread()
{
    m_keys.removeIf([this](const auto& entry) {
        return !entry->sentTo.isEmpty() && !sameOrigin(entry->sentTo, urlOf(entry.key()));
    });
    m_removal.reset();
    m_problem.reset();
    try {
        const Scenario scenario = m_file.read();
        checkThresholdPaths(scenario);
        m_scenario = scenario;
        m_effective = effectiveTree(scenario);
    } catch (const BadInput& error) {
        m_problem = error;
    }
    updateForecast();
}

void ScenarioEditor::setSimulated(bool simulated)
{
    m_isSimulated = simulated;
    updateForecast();
}

std::shared_ptr<const Workload> ScenarioEditor::workload() const
{
    return m_workload && m_workload->stamp == Workload::stampOf(m_scenario) ? m_workload : nullptr;
}

void ScenarioEditor::updateForecast()
{
    struct Reckoning {
        std::shared_ptr<const Workload> workload;
        std::optional<Forecast> forecast;
        std::optional<BadInput> problem;
    };
    if (m_problem || !workload())
        m_forecast.reset();
    if (m_problem) {
        m_forecasting.abandon();
        return;
    }
    const auto reckon = [scenario = m_scenario, known = workload(),
                         simulated = m_isSimulated](const ProgressFn& goesOn) -> Reckoning {
        // A path that is still being typed is not worth reading.
        if (!known && !(scenario.load.trace.path + scenario.prompt.file).isEmpty())
            QThread::msleep(200);
        if (!goesOn(0))
            throw Cancelled();
        try {
            const Plan plan = simulated ? Plan::simulated(scenario, known) : Plan::draft(scenario, known);
            return {plan.workload, Forecast::of(plan), {}};
        } catch (const BadInput& error) {
            return {{}, {}, error};
        }
    };
    m_forecasting.start(reckon, [this](Reckoning reckoning) {
        m_workload = std::move(reckoning.workload);

        m_forecast = std::move(reckoning.forecast);
        m_problem = std::move(reckoning.problem);
        emit m_problem ? changed() : forecastChanged();
    });
}

} // namespace bw
