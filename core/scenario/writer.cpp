#include "core/scenario/writer.h"

#include "core/net/secret_fields.h"
#include "core/protocol/providers.h"
#include "core/scenario/keys.h"
#include "core/scenario/reader.h"
#include "core/scenario/toml_layout.h"

namespace bw {
namespace {

/// `key = value` lines for the keys of `owner`; with a `base`, only for those that differ from it.
template <class Owner>
QString linesOf(const KeyTable<Owner>& keys, const std::type_identity_t<Owner>& owner, const Owner* base = nullptr,
                const QString& prefix = {})
{
    QString text;
    for (const auto& key : keys) {
        QJsonValue value = key.write(owner);
        if (base ? value == key.write(*base) : value.isUndefined())
            continue;
        if (value.isUndefined() && key.kind == KeyKind::Pairs)
            value = QJsonObject();
        else if (value.isUndefined())
            value = isOneOf(key.kind, KeyKind::Number, KeyKind::Span, KeyKind::Size, KeyKind::Flag)
                        ? QJsonValue(false)
                        : QJsonValue("");
        text += prefix + key.path.join('.') + " = " + spellValue(value) + '\n';
    }
    return text;
}

QString modelLines(const Scenario& scenario, const Model& model)
{
    const NamedProvider provider = scenario.providers.value(model.provider);
    Endpoint inherited = withoutSecrets(model.provider.isEmpty() ? scenario.endpoint : provider);
    if (!sameOrigin(model.endpoint.url, inherited.url)) {
        inherited.keyEnv.clear();
        inherited.moreKeyEnvs.clear();
        inherited.otherApis.clear();
        inherited.headers.clear();
        inherited.metrics.clear();
    }
    if (model.endpoint.url != inherited.url)
        inherited.api = apiOf(model.endpoint.url).value_or(inherited.api);
    QString text =
        linesOf(keys::model(), model) + linesOf(keys::endpoint(), withoutSecrets(model.endpoint), &inherited);
    if (model.endpoint.isMock() && inherited.isMock() && model.provider.isEmpty() && !scenario.usesOnlyMock())
        text += "url = \"mock\"\n"; // for requireExplicitMock()
    if (auto price = model.price) {
        if (!provider.currency.isEmpty() && provider.currency != scenario.currency)
            price->currency = scenario.currency; // it has been converted
        text += "price = " + spellValue(writeKeys(keys::price(), *price)) + '\n';
    }
    return text + linesOf(keys::modelPolicy(), model.policy, &scenario.policy.eachModel, "policy.");
}

QString promptLines(Prompt prompt)
{
    prompt.extra = withoutSecrets(prompt.extra);
    // Written out, a default would change the request bodies of a file.
    const QMap<QString, bool> isSet{
        {"stream", prompt.streamIsSet}, {"unique", prompt.uniqueIsSet}, {"output_tokens", prompt.outputIsSet}};
    KeyTable<Prompt> written = keys::prompt();
    std::erase_if(written, [&](const auto& key) {
        return !prompt.file.isEmpty() && !isSet.value(key.path.first(), true) && key.write(prompt) == key.write({});
    });
    return linesOf(written, prompt);
}

template <class Owner>
QString referenceTable(const QString& heading, const KeyTable<Owner>& keys, const Owner& defaults)
{
    QString text = "\n## " + heading + "\n\n| Key | Default | Meaning |\n|---|---|---|\n";
    for (const auto& key : keys) {
        const QJsonValue value = key.write(defaults);
        const QString choices = key.choices.isEmpty() ? "" : " Values: `" + key.choices.join("`, `") + "`.";
        text += QString("| `%1` | %2 | %3%4 |\n")
                    .arg(key.path.join('.'), value.isUndefined() ? "" : '`' + spellValue(value) + '`', key.help,
                         choices);
    }
    return text;
}

} // namespace

QString writeScenario(const Scenario& scenario)
{
    Scenario top = scenario;
    top.priceFile.clear(); // its prices are written out
    Monitoring monitoring = scenario.monitoring;
    monitoring.webhook = masked(monitoring.webhook, "webhook");
    const Monitoring unmonitored;
    QString text = linesOf(keys::top(), top) + linesOf(keys::monitoring(), monitoring, &unmonitored);
    text += "\n[endpoint]\n" + linesOf(keys::endpoint(), withoutSecrets(scenario.endpoint));
    for (const auto& [name, provider] : scenario.providers.asKeyValueRange())
        text += "\n[provider." + spellKeyPart(name) + "]\n" + linesOf(keys::endpoint(), withoutSecrets(provider)) +
                linesOf(keys::provider(), provider);
    for (const Model& model : scenario.models)
        text += "\n[[model]]\n" + modelLines(scenario, model);
    text += "\n[load]\n" + linesOf(keys::load(), scenario.load);
    if (scenario.load.maxSpendIsSet && !scenario.load.maxSpend)
        text += "max_spend = false\n";
    text += "\n[prompt]\n" + promptLines(scenario.prompt);
    if (scenario.hasSessions())
        text += "\n[session]\n" + linesOf(keys::sessions(), scenario.sessions);
    text += "\n[policy]\n" + linesOf(keys::policy(), scenario.policy);
    if (!scenario.variants.isEmpty())
        text += "\n[variants]\n";
    for (const QString& name : scenario.variants.keys())
        text += spellKeyPart(name) + " = " + spellValue(scenario.variants[name]) + '\n';
    text += "\n[mock]\n" + linesOf(keys::mock(), scenario.mock);
    for (const Model& model : scenario.models) {
        if (const QString own = linesOf(keys::mock(), model.mock, &scenario.mock); !own.isEmpty())
            text += "\n[mock.models." + spellKeyPart(model.label) + "]\n" + own;
    }
    for (const Incident& incident : scenario.incidents)
        text += "\n[[mock.incident]]\n" + linesOf(keys::incident(), incident);
    return text;
}

QJsonObject resolvedTree(const Scenario& scenario)
{
    return parseToml(writeScenario(scenario), {}).tree;
}

QMap<QString, QJsonValue> flatSettings(const Scenario& scenario)
{
    QJsonObject tree = resolvedTree(scenario);
    QJsonObject models;
    for (const auto& model : tree.value("model").toArray())
        models.insert(QString::number(models.size()), model);
    tree["model"] = models;
    return flattened(tree);
}

QString keyReference()
{
    const Scenario defaults = readScenario({});
    KeyTable<Price> prices = keys::price();
    for (auto& key : prices)
        key.write = [](const Price&) { return QJsonValue(QJsonValue::Undefined); };
    return "# Scenario keys\n\nPrinted by `breakwater-cli keys`. [scenario.md](scenario.md) tells how they work "
           "together.\n" +
           referenceTable("Top level", keys::top(), defaults) +
           referenceTable("`[endpoint]`, each `[provider.NAME]`, and each `[[model]]`", keys::endpoint(),
                          defaults.endpoint) +
           referenceTable("`[provider.NAME]`", keys::provider(), NamedProvider()) +
           referenceTable("`[[model]]`", keys::model(), Model()) +
           referenceTable("A model's `price`", prices, Price()) +
           referenceTable("`[load]`", keys::load(), defaults.load) +
           referenceTable("Each of `stages`", keys::stage(), Stage()) +
           referenceTable("`[prompt]`", keys::prompt(), defaults.prompt) +
           referenceTable("`[session]`", keys::sessions(), readScenario({{"session", QJsonObject()}}).sessions) +
           referenceTable("`[policy]`", keys::policy(), defaults.policy) +
           referenceTable("`[mock]`, and each `[mock.models.\"label\"]`", keys::mock(), defaults.mock) +
           referenceTable("`[[mock.incident]]`", keys::incident(), Incident()) +
           referenceTable("Monitoring", keys::monitoring(), defaults.monitoring) +
           referenceTable("`[[alert]]`", keys::alert(), AlertRule());
}

} // namespace bw
