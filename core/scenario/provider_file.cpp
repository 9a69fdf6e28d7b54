#include "core/scenario/provider_file.h"

#include "core/protocol/providers.h"

#include <QJsonArray>

namespace bw {

namespace {

const QJsonValue kUnset(QJsonValue::Undefined);

/// Key by key, so that the table keeps its place and its comments. The keys in `kept` are left alone.
void copyTable(TomlDocument& document, const KeyPath& table, const QJsonObject& from, const QStringList& kept = {})
{
    QStringList names = from.keys() + valueAt(document.tree(), table).toObject().keys();
    names.removeDuplicates();
    // What people look for comes first.
    std::ranges::stable_partition(names, [](const QString& name) { return name == "url" || name == "name"; });
    for (const QString& name : std::as_const(names)) {
        if (!kept.contains(name) && from[name] != valueAt(document.tree(), table + KeyPath{name}))
            document.set(table + KeyPath{name}, from[name]);
    }
}

bool isModelOf(const QJsonValue& row, const QString& provider)
{
    return row["provider"].toString() == provider && row["url"].isUndefined();
}

/// Then the scenario's rate can only be this provider's, or be left over from another currency.
bool aloneNeedsARate(const QJsonObject& scenario, const QString& provider)
{
    const auto isInUsd = [](const QJsonValue& table) {
        return table["currency"].toString("USD").toUpper() == "USD";
    };
    const QJsonObject providers = scenario["provider"].toObject();
    return isInUsd(scenario) && std::ranges::all_of(providers.keys(), [&](const QString& name) {
               return isInUsd(providers[name]) != (name == provider);
           });
}

QJsonArray incidentsIn(const TomlDocument& document)
{
    return valueAt(document.tree(), {"mock", "incident"}).toArray();
}

QJsonArray measuredIncidents(const TomlDocument& document, const QString& label, const QString& newLabel)
{
    QJsonArray found;
    for (const auto& each : incidentsIn(document)) {
        QJsonObject incident = each.toObject();
        if (incident.value("measured") == true && incident.value("model") == label) {
            incident["model"] = newLabel;
            found.append(incident);
        }
    }
    return found;
}

void replaceMeasuredIncidents(TomlDocument& document, const QString& label, const QJsonArray& incidents)
{
    if (measuredIncidents(document, label, label) == incidents)
        return;
    for (qsizetype index = incidentsIn(document).size(); index-- > 0;) {
        if (const QJsonValue row = incidentsIn(document).at(index);
            row["measured"] == true && row["model"] == label)
            document.set({"mock", "incident", QString::number(index)}, kUnset);
    }
    for (const auto& incident : incidents)
        copyTable(document, {"mock", "incident", QString::number(incidentsIn(document).size())},
                  incident.toObject());
}

} // namespace

ProviderFile ProviderFile::takenFrom(const ScenarioFile& scenario, const QString& name)
{
    const QJsonObject& tree = scenario.document.tree();
    const QJsonObject endpoint = (name.isEmpty() ? tree["endpoint"] : tree["provider"][name]).toObject();
    ProviderFile provider;
    TomlDocument& document = provider.document;
    document.set({"name"}, name);
    document.set({"currency"}, endpoint["currency"].toString(tree["currency"].toString("USD")).toUpper());
    document.set({"usd_rate"}, tree["usd_rate"]);
    copyTable(document, {"endpoint"}, endpoint, {"currency"});
    const QJsonArray models = tree["model"].toArray();
    for (int index = 0; index < models.size(); ++index) {
        const QString model = models[index]["name"].toString();
        if (!isModelOf(models[index], name) || provider.modelNames().contains(model))
            continue;
        copyTable(document, {"model", QString::number(provider.modelNames().size())}, models[index].toObject(),
                  {"provider", "label", "policy"});
        if (const QJsonValue fit = valueAt(tree, {"mock", "models", scenario.labelOf(index)});
            fit["measured"].isObject())
            copyTable(document, {"mock", "models", model}, fit.toObject());
    }
    return provider;
}

QString ProviderFile::name() const
{
    return document.tree()["name"].toString().trimmed();
}

QString ProviderFile::url() const
{
    return valueAt(document.tree(), {"endpoint", "url"}).toString("mock").trimmed();
}

bool ProviderFile::isAt(const QString& otherUrl) const
{
    return url() == otherUrl || sameOrigin(url(), otherUrl);
}

QStringList ProviderFile::modelNames() const
{
    QStringList names;
    for (const auto& model : document.tree()["model"].toArray())
        names << model.toObject().value("name").toString().trimmed();
    return names;
}

void ProviderFile::copyInto(ScenarioFile& scenario, int index, const QString& model) const
{
    const QJsonObject& own = document.tree();
    TomlDocument& target = scenario.document;
    const KeyPath row{"model", QString::number(index)};
    const QString formerProvider = valueAt(target.tree(), row + KeyPath{"provider"}).toString();

    QJsonObject endpoint = own["endpoint"].toObject();
    endpoint["url"] = url();
    endpoint["currency"] = own["currency"].toString("USD").trimmed().toUpper();
    copyTable(target, {"provider", name()}, endpoint);
    const QString formerLabel = scenario.labelOf(index);
    const bool isAnother = valueAt(target.tree(), row + KeyPath{"name"}) != model || formerProvider != name();
    if (isAnother) {
        // What was measured of another model says nothing about this one.
        if (valueAt(target.tree(), {"mock", "models", formerLabel, "measured"}).isObject())
            target.set({"mock", "models", formerLabel}, kUnset);
        replaceMeasuredIncidents(target, formerLabel, {});
        scenario.renameModel(index, name(), "provider");
        scenario.renameModel(index, model);
        scenario.removeIfUnused(formerProvider);
    }
    if (own["usd_rate"].isDouble() &&
        (!target.tree().contains("usd_rate") || aloneNeedsARate(target.tree(), name())))
        target.set({"usd_rate"}, own["usd_rate"]);
    const auto listed = static_cast<int>(modelNames().indexOf(model));
    if (listed < 0 && !isAnother)
        return;
    copyTable(target, row, own["model"].toArray().at(listed).toObject(), {"name", "provider", "label", "policy"});
    const QJsonValue fit = listed < 0 ? kUnset : valueAt(own, {"mock", "models", labelOf(listed)});
    if (!fit.isObject())
        return;
    const QString label = scenario.labelOf(index);
    copyTable(target, {"mock", "models", label}, fit.toObject());
    replaceMeasuredIncidents(target, label, measuredIncidents(document, labelOf(listed), label));
}

void ProviderFile::refreshIn(ScenarioFile& scenario, const QString& formerName) const
{
    const QJsonArray models = scenario.document.tree()["model"].toArray();
    for (int index = 0; index < models.size(); ++index) {
        if (isModelOf(models[index], formerName))
            copyInto(scenario, index, models[index]["name"].toString().trimmed());
    }
    const QJsonArray left = scenario.document.tree()["model"].toArray();
    if (formerName.isEmpty() &&
        std::all_of(left.begin(), left.end(), [](const QJsonValue& row) { return row["provider"].isString(); }))
        scenario.document.set({"endpoint"}, kUnset);
}

} // namespace bw
