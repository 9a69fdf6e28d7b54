#include "core/scenario/scenario_file.h"

#include "core/base/text_file.h"
#include "core/net/secret_fields.h"
#include "core/protocol/providers.h"
#include "core/scenario/reader.h"

#include <QDir>
#include <QJsonArray>
#include <QRegularExpression>

#include <ranges>

namespace bw {
namespace {

constexpr qsizetype kLargestScenario = 4 << 20;
const QStringList kLoadKinds{"rate", "users", "stages", "trace"};

/// A key pasted in the URL's place, or a login within it, is not.
bool mayBeAUrl(const QString& text)
{
    try {
        return text.isEmpty() ||
               (baseUrlOf(text).isValid() && (text.contains('.') || text.contains(':') || isVariableName(text)));
    } catch (const BadInput&) {
        return false;
    }
}

/// In a setting that should name environment variables.
bool mayHoldAKey(const QJsonValue& value)
{
    static const QRegularExpression separator(R"(\s*,\s*)");
    const QJsonArray items = value.toArray();
    return std::any_of(items.begin(), items.end(), mayHoldAKey) ||
           !std::ranges::all_of(value.toString().split(separator), isVariableName);
}

/// A route, a rank or a label, with one label replaced or taken out. Undefined once nothing is left of it.
QJsonValue relabelled(const QJsonValue& part, const QString& label, const QJsonValue& replacement)
{
    if (!part.isArray())
        return part == label ? replacement : part;
    QJsonArray kept;
    for (const auto& item : part.toArray()) {
        if (const QJsonValue changed = relabelled(item, label, replacement); !changed.isUndefined())
            kept.append(changed);
    }
    return kept.isEmpty() ? QJsonValue(QJsonValue::Undefined) : kept;
}

void relabelInRoutes(TomlDocument& document, const QString& label, const QJsonValue& replacement)
{
    const QJsonObject routes = document.tree()["routes"].toObject();
    for (const QString& name : routes.keys()) {
        if (const QJsonValue changed = relabelled(routes[name], label, replacement); changed != routes[name])
            document.set({"routes", name}, changed);
    }
}

} // namespace

KeyPath parseKey(const QString& text)
{
    static const QRegularExpression part(R"re("([^"]*)"|([^.\[\]"\s]+))re");
    KeyPath path;
    for (const auto& match : part.globalMatch(text))
        path << match.captured(1) + match.captured(2);
    if (path.size() > 2 && path.first() == "thresholds")
        path = {"thresholds", path.mid(1).join('.')};
    return path;
}

ScenarioFile ScenarioFile::open(const QString& path)
{
    return {TomlDocument(QString::fromUtf8(TextFile(path).readAll(kLargestScenario)), path), path};
}

ScenarioFile ScenarioFile::example(const QString& name)
{
    return {open(":/examples/" + name + ".toml").document};
}

ScenarioFile ScenarioFile::firstTry(const QString& url)
{
    ScenarioFile file{TomlDocument("[endpoint]\n\n[[model]]\n\n[load]\nrate = 1\nrequests = 20\n")};
    file.document.set({"endpoint", "url"}, url);
    return file;
}

ScenarioFile ScenarioFile::ofLog(const QString& path, const QString& model)
{
    ScenarioFile file;
    file.document.set({"name"}, QFileInfo(path).completeBaseName());
    file.document.set({"model", "0", "name"}, model);
    file.chooseLoad("trace", path);
    return file;
}

QStringList ScenarioFile::exampleNames()
{
    return {"primary-outage", "rate-limit-squeeze", "flaky-provider", "retry-storm",
            "slow-tail",      "agent-sessions",     "ci-gate"};
}

Scenario ScenarioFile::read() const
{
    Scenario scenario = readScenario(document.tree(), path);
    if (!scenario.usesOnlyMock())
        requireExplicitMock(scenario);
    return scenario;
}

void ScenarioFile::chooseLoad(const QString& kind, const QJsonValue& value)
{
    document.set({"load", kind}, value);
    for (const QString& other : kLoadKinds) {
        if (other != kind)
            document.set({"load", other}, QJsonValue::Undefined);
    }
}

void ScenarioFile::changeCurrency(const QJsonValue& currency)
{
    const QString before = document.tree()["currency"].toString("USD").trimmed().toUpper();
    const QString after = currency.toString("USD").trimmed().toUpper();
    for (qsizetype model = 0; model < document.tree()["model"].toArray().size(); ++model) {
        const KeyPath price{"model", QString::number(model), "price"};
        const QJsonObject given = valueAt(document.tree(), price).toObject();
        const QString provider = valueAt(document.tree(), {"model", QString::number(model), "provider"}).toString();
        const bool hasProviderCurrency = valueAt(document.tree(), {"provider", provider, "currency"}).isString();
        if (given["currency"] == after && !hasProviderCurrency)
            document.set(price + KeyPath{"currency"}, QJsonValue::Undefined);
        else if (!given.isEmpty() && !given.contains("currency") && !hasProviderCurrency &&
                 isCurrencyCode(before) && before != after)
            document.set(price + KeyPath{"currency"}, before);
    }
    document.set({"currency"}, currency);
}

QString ScenarioFile::labelOf(int model) const
{
    const QJsonValue row = valueAt(document.tree(), {"model", QString::number(model)});
    return row["label"]
        .toString(defaultLabel(row["provider"].toString().trimmed(), row["name"].toString().trimmed()))
        .trimmed();
}

void ScenarioFile::renameModel(int index, const QString& text, const QString& key)
{
    const bool wasStranded = stranded && stranded->model == index && stranded->label == labelOf(index);
    const QString before = wasStranded ? stranded->knownAs : labelOf(index);
    stranded.reset();
    const bool isOptional = key != "name";
    document.set({"model", QString::number(index), key},
                 text.isEmpty() && isOptional ? QJsonValue(QJsonValue::Undefined) : QJsonValue(text));
    const QString after = labelOf(index);
    const auto isTaken = [&](const QString& label) {
        for (int other = 0; other < document.tree()["model"].toArray().size(); ++other) {
            if (other != index && labelOf(other) == label)
                return true;
        }
        return false;
    };
    if (before == after || before.isEmpty() || isTaken(before))
        return;
    if (after.isEmpty() || isTaken(after)) {
        stranded = Stranded{index, after, before};
        return;
    }
    const QJsonArray incidents = valueAt(document.tree(), {"mock", "incident"}).toArray();
    for (qsizetype incident = 0; incident < incidents.size(); ++incident) {
        if (incidents[incident]["model"] == before)
            document.set({"mock", "incident", QString::number(incident), "model"}, after);
    }
    relabelInRoutes(document, before, after);
    const QJsonObject settings = valueAt(document.tree(), {"mock", "models", before}).toObject();
    document.set({"mock", "models", before}, QJsonValue::Undefined);
    for (const QString& setting : settings.keys())
        document.set({"mock", "models", after, setting}, settings[setting]);
}

void ScenarioFile::removeModel(int index)
{
    const QString label = labelOf(index);
    const QString provider = valueAt(document.tree(), {"model", QString::number(index), "provider"}).toString();
    document.set({"model", QString::number(index)}, QJsonValue::Undefined);
    removeIfUnused(provider);
    for (int other = 0; other < document.tree()["model"].toArray().size(); ++other) {
        if (labelOf(other) == label)
            return;
    }
    const QJsonArray incidents = valueAt(document.tree(), {"mock", "incident"}).toArray();
    for (qsizetype incident = incidents.size(); incident-- > 0;) {
        if (incidents[incident]["model"] == label)
            document.set({"mock", "incident", QString::number(incident)}, QJsonValue::Undefined);
    }
    relabelInRoutes(document, label, QJsonValue::Undefined);
    document.set({"mock", "models", label}, QJsonValue::Undefined);
}

void ScenarioFile::removeIfUnused(const QString& provider)
{
    for (const auto& model : document.tree()["model"].toArray()) {
        if (model.toObject().value("provider") == provider)
            return;
    }
    document.set({"provider", provider}, QJsonValue::Undefined);
}

QList<KeyPath> ScenarioFile::endpointTables() const
{
    QList<KeyPath> tables{{"endpoint"}};
    for (const QString& name : document.tree()["provider"].toObject().keys())
        tables.append({"provider", name});
    for (qsizetype model = 0; model < document.tree()["model"].toArray().size(); ++model)
        tables.append({"model", QString::number(model)});
    return tables;
}

ScenarioFile ScenarioFile::withSecretsMasked() const
{
    ScenarioFile clean = *this;
    const auto given = [this](const KeyPath& key) { return valueAt(document.tree(), key); };
    const auto replace = [&](const KeyPath& key, const QString& text) {
        if (given(key).isString() && given(key) != text)
            clean.document.set(key, text);
    };
    for (const KeyPath& table : endpointTables()) {
        const QJsonValue written = given(table);
        Endpoint endpoint{.url = written["url"].toString(), .proxy = written["proxy"].toString()};
        for (const QString& name : written["headers"].toObject().keys())
            endpoint.headers[name] = written["headers"][name].toString();
        endpoint = withoutSecrets(endpoint);
        replace(table + KeyPath{"url"}, mayBeAUrl(endpoint.url) ? endpoint.url : "REMOVED:");
        replace(table + KeyPath{"proxy"}, endpoint.proxy);
        for (const auto& [name, value] : endpoint.headers.asKeyValueRange())
            replace(table + KeyPath{"headers", name}, value);
        if (mayHoldAKey(written["key_env"]))
            clean.document.set(table + KeyPath{"key_env"}, "REMOVED");
    }
    if (!isVariableName(given({"gateway", "token_env"}).toString()))
        replace({"gateway", "token_env"}, "REMOVED");
    for (const QString& caller : given({"gateway", "tokens"}).toObject().keys()) {
        if (mayHoldAKey(given({"gateway", "tokens", caller})))
            clean.document.set({"gateway", "tokens", caller}, "REMOVED");
    }
    replace({"notify", "webhook"}, masked(given({"notify", "webhook"}).toString(), "webhook"));
    const QJsonObject extra = withoutSecrets(given({"prompt", "extra"}).toObject());
    for (const QString& name : extra.keys()) {
        if (extra[name] != given({"prompt", "extra", name}))
            clean.document.set({"prompt", "extra", name}, extra[name]);
    }
    return clean;
}

void ScenarioFile::saveAs(const QString& newPath)
{
    const QDir from = path.isEmpty() ? QDir() : QFileInfo(path).absoluteDir();
    const QDir to = QFileInfo(newPath).absoluteDir();
    QList<KeyPath> files{{"price_file"}, {"load", "trace"}, {"prompt", "file"}};
    for (const KeyPath& table : endpointTables())
        files.append(table + KeyPath{"ca_file"});
    TomlDocument moved = document;
    for (const KeyPath& key : std::as_const(files)) {
        if (const QString file = valueAt(document.tree(), key).toString();
            !file.isEmpty() && QDir::isRelativePath(file) && from != to)
            moved.set(key, to.relativeFilePath(from.absoluteFilePath(file)));
    }
    saveFile(newPath, moved.text().toUtf8());
    *this = {moved, newPath};
}

void ScenarioFile::assign(const QString& assignment)
{
    KeyPath key = parseKey(assignment.section('=', 0, 0));
    if (key.isEmpty() || !assignment.contains('='))
        throw BadInput(Tr::tr("--set takes KEY=VALUE, as in --set policy.retry.max_retries=5."));
    const QString option = "--set " + assignment.section('=', 0, 0).trimmed();
    const QString text = assignment.section('=', 1);
    const QJsonValue value = parseTomlValue(text).value_or(text);
    for (qsizetype depth = 1; depth < key.size(); ++depth) {
        const QJsonValue list = valueAt(document.tree(), key.first(depth));
        const KeyPath listKey = key.first(depth);
        if (!list.isArray() && listKey != KeyPath{"model"} && listKey != KeyPath{"alert"} &&
            listKey != KeyPath{"mock", "incident"})
            continue;
        bool isIndex = false;
        const int index = key[depth].toInt(&isIndex);
        if (!isIndex && list.toArray().size() <= 1)
            key.insert(depth, "0");
        else if (!isIndex || index < 0 || index > list.toArray().size())
            throw BadInput(option + ": " +
                           Tr::tr("Say which item of the list, from 0 to %1, as in model.0.name.")
                               .arg(list.toArray().size() - 1));
    }
    overrides.append({key, option});
    if (key.size() == 2 && key.first() == "load" && kLoadKinds.contains(key.last()))
        chooseLoad(key.last(), value);
    else if (key.size() == 3 && key.first() == "model" && (key.last() == "name" || key.last() == "label") &&
             value.isString())
        renameModel(key[1].toInt(), value.toString(), key.last());
    else
        document.set(key, value);
}

QString ScenarioFile::explain(const BadInput& error) const
{
    for (const auto& [key, option] : overrides | std::views::reverse) {
        // Either may be the longer: a table can be set whole, and a misspelt one is refused as a whole.
        const qsizetype shared = std::min(key.size(), error.key().size());
        if (shared > 0 && key.first(shared) == error.key().first(shared))
            return option + ": " + (key == error.key() ? error.problem() : error.message());
    }

    if (path.isEmpty() || error.key().isEmpty())
        return error.message();
    const auto line = document.lineOf(error.key());
    return line ? Tr::tr("%1, line %2: %3").arg(path, QString::number(*line), error.message())
                : path + ": " + error.message();
}

} // namespace bw
