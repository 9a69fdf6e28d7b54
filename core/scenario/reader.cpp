#include "core/scenario/reader.h"

#include "core/protocol/providers.h"
#include "core/scenario/catalogue.h"
#include "core/scenario/codecs.h"
#include "core/scenario/keys.h"

#include <QDateTime>
#include <QDir>
#include <QRegularExpression>

namespace bw {
namespace {

constexpr qsizetype kMostModels = 100;

template <class Owner>
void addPaths(std::vector<KeyPath>& paths, const KeyTable<Owner>& keys)
{
    for (const auto& key : keys)
        paths.push_back(key.path);
}

void requireVariableName(const QString& text, const KeyPath& at)
{
    if (!isVariableName(text))
        throw BadInput(at, Tr::tr("Expected the name of an environment variable, not the key itself."));
}

/// It is stored with each run, so it must hold no secret.
void requirePlainUrl(const QString& text, const KeyPath& at)
{
    const QUrl url(text, QUrl::StrictMode);
    if (!url.scheme().contains(QRegularExpression("^https?$")) || url.host().isEmpty() ||
        !url.userInfo().isEmpty() || url.hasQuery())
        throw BadInput(at, Tr::tr("Expected a URL with no login or query, such as http://127.0.0.1:8080/metrics."));
}

/// The form reads the scenario at every keystroke, and the full price list is over a megabyte.
const Catalogue& priceList(const QString& path)
{
    thread_local std::pair<QString, QDateTime> loadedFrom;
    thread_local Catalogue loaded;
    const std::pair stamp(path, QFileInfo(path).lastModified());
    if (stamp != loadedFrom) {
        loaded = Catalogue::fromLiteLlm(path);
        loadedFrom = stamp;
    }
    return loaded;
}

class Reader {
public:
    Reader(QJsonObject tree, const QString& file) : m_tree(std::move(tree)), m_file(file) {}

    Scenario read()
    {
        readTop();
        readEndpoint(m_tree["endpoint"], {"endpoint"}, m_scenario.endpoint, {});
        readProviders();
        readPrompt();
        readModels();
        checkRoutes();
        readPolicies();
        readLoad();
        readSessions();
        checkFixedOutput();
        readMock();
        return std::move(m_scenario);
    }

private:
    void resolve(QString& path) const
    {
        if (!path.isEmpty())
            path = QDir::cleanPath((m_file.filePath().isEmpty() ? QDir() : m_file.dir()).absoluteFilePath(path));
    }

    void readTop()
    {
        const std::vector<KeyPath> tables{{"endpoint"}, {"provider"}, {"model"}, {"load"},   {"prompt"},
                                          {"policy"},   {"variants"}, {"mock"},  {"session"}};
        auto besideTop = tables;
        addPaths(besideTop, keys::monitoring());
        readKeys(keys::top(), m_tree, {}, m_scenario, besideTop);
        auto besideMonitoring = tables;
        addPaths(besideMonitoring, keys::top());
        readKeys(keys::monitoring(), m_tree, {}, m_scenario.monitoring, besideMonitoring);

        if (m_scenario.name.isEmpty())
            m_scenario.name = m_file.completeBaseName();
        m_scenario.currency = m_scenario.currency.toUpper();
        if (!isCurrencyCode(m_scenario.currency))
            throw BadInput({"currency"}, Tr::tr("Expected a three-letter code, such as USD or CNY."));
        resolve(m_scenario.priceFile);
        requireVariableName(m_scenario.monitoring.tokenEnv, {"gateway", "token_env"});
        int index = 0;
        for (const AlertRule& rule : m_scenario.monitoring.alerts) {
            const KeyPath at{"alert", QString::number(index++), "limit"};
            if (!rule.limit && rule.signal != AlertSignal::BreakerOpen)
                throw BadInput(at, Tr::tr("This is required."));
            if (rule.signal == AlertSignal::SuccessRate)
                readingAt(at, [&] { std::ignore = codec::Real(0, 1).read(*rule.limit); });
        }
    }

    void readEndpoint(const QJsonValue& table, const KeyPath& at, Endpoint& endpoint,
                      std::vector<KeyPath> others) const
    {

        const QString url = table["url"].toString().trimmed();
        if (!url.isEmpty() && !sameOrigin(url, endpoint.url)) {
            endpoint.keyEnv.clear();
            endpoint.moreKeyEnvs.clear();
            endpoint.otherApis.clear();
            endpoint.headers.clear();
            endpoint.metrics.clear();
        }
        endpoint.api = apiOf(url).value_or(endpoint.api);
        readKeys(keys::endpoint(), table, at, endpoint, std::move(others));
        if (!endpoint.isMock())
            readingAt(at + KeyPath{"url"}, [&] { baseUrlOf(endpoint.url); });
        for (int key = 0; key < endpoint.keyCount(); ++key)
            requireVariableName(endpoint.keyEnvAt(key), at + KeyPath{"key_env"});
        resolve(endpoint.caFile);
        if (!endpoint.metrics.isEmpty())
            requirePlainUrl(endpoint.metrics, at + KeyPath{"metrics"});
    }

    void readProviders()
    {
        const QJsonValue tables = m_tree["provider"];
        if (!tables.isUndefined() && !tables.isObject())
            throw BadInput({"provider"}, Tr::tr("Expected a table for each provider, such as [provider.relay-a]."));
        std::vector<KeyPath> besideProvider;
        addPaths(besideProvider, keys::endpoint());
        for (const QString& name : tables.toObject().keys()) {
            const KeyPath at{"provider", name};
            NamedProvider& provider = m_scenario.providers[name];
            readKeys(keys::provider(), tables[name], at, provider, besideProvider);
            readEndpoint(tables[name], at, provider, {{"currency"}});
            if (name.trimmed() != name || name.isEmpty())
                throw BadInput(at, Tr::tr("A provider needs a name, with no space at either end."));
            if (tables[name]["url"].toString().trimmed().isEmpty())
                throw BadInput(at + KeyPath{"url"}, Tr::tr("This is required."));
            provider.currency = provider.currency.toUpper();
            if (!provider.currency.isEmpty() && !isCurrencyCode(provider.currency))
                throw BadInput(at + KeyPath{"currency"},
                               Tr::tr("Expected a three-letter code, such as USD or CNY."));
        }
    }

    /// What a model's own keys are laid over.
    [[nodiscard]] Endpoint inheritedBy(const Model& model, const QJsonValue& row, const KeyPath& at) const
    {
        if (model.provider.isEmpty())
            return m_scenario.endpoint;
        if (!m_scenario.providers.contains(model.provider))
            throw BadInput(at + KeyPath{"provider"}, Tr::tr("No provider is called \"%1\".").arg(model.provider) +
                                                         suggestion(model.provider, m_scenario.providers.keys()));
        if (!row["url"].isUndefined())
            throw BadInput(at + KeyPath{"url"}, Tr::tr("Give a model a provider or a URL, not both."));
        return m_scenario.providers[model.provider];
    }

    void readPrompt()
    {
        Prompt& prompt = m_scenario.prompt;
        readKeys(keys::prompt(), m_tree["prompt"], {"prompt"}, prompt);
        if (!prompt.text.isEmpty() && !prompt.file.isEmpty())
            throw BadInput({"prompt", "file"}, Tr::tr("Give a prompt text or a prompt file, not both."));
        resolve(prompt.file);
        prompt.streamIsSet = !m_tree["prompt"]["stream"].isUndefined();
        prompt.uniqueIsSet = !m_tree["prompt"]["unique"].isUndefined();
        prompt.outputIsSet = !m_tree["prompt"]["output_tokens"].isUndefined();
    }

    void readSessions()
    {

        Sessions& sessions = m_scenario.sessions;
        const QJsonValue table = m_tree["session"];
        if (table.isUndefined())
            return;
        const int turns = m_scenario.prompt.file.isEmpty() ? kUsualTurns : kMostTurns;
        sessions.turns = {turns, turns};
        readKeys(keys::sessions(), table, {"session"}, sessions);
        if (!sessions.turns)
            return;
        if (sessions.turns->mean && *sessions.turns->mean <= kMostTurns)
            sessions.turns->max = std::max(std::min(sessions.turns->max, kMostTurns), sessions.turns->min);
        if (sessions.turns->max > kMostTurns)
            throw BadInput({"session", "turns"}, Tr::tr("A session can have at most %1 turns.").arg(kMostTurns));
        if (!m_scenario.load.trace.path.isEmpty())
            throw BadInput(
                {"session"},
                Tr::tr("A trace sets the time and size of each request, so it cannot go with sessions."));
    }

    void checkFixedOutput() const
    {
        for (const Model& model : m_scenario.reachableModels()) {
            const Provider* provider = providerAt(model.endpoint.url);
            if (m_scenario.prompt.fixedOutput &&
                (model.endpoint.api == Api::Embeddings || (provider && !provider->isSelfHosted())))
                throw BadInput({"prompt", "fixed_output"},
                               Tr::tr("%1 cannot be told to write up to the limit.").arg(model.label));
        }
    }

    void readModels()
    {
        QJsonValue rows = m_tree["model"];
        if (rows.isUndefined() || (rows.isArray() && rows.toArray().isEmpty()))
            rows = QJsonArray{m_scenario.endpoint.isMock() ? QJsonObject{{"name", "gpt-4.1"}} : QJsonObject()};
        if (rows.toArray().size() > kMostModels)
            throw BadInput({"model"}, Tr::tr("A scenario can have at most %1 models.").arg(kMostModels));
        std::vector<KeyPath> besideEndpoint{{"price"}, {"policy"}};
        auto besideModel = besideEndpoint;
        addPaths(besideEndpoint, keys::model());
        addPaths(besideModel, keys::endpoint());
        readRows(rows, {"model"}, [&](const QJsonValue& row, const KeyPath& at) {
            Model model;
            readKeys(keys::model(), row, at, model, besideModel);
            model.endpoint = inheritedBy(model, row, at);
            readEndpoint(row, at, model.endpoint, besideEndpoint);
            if (model.provider.isEmpty() && !row["url"].isString())
                model.urlSource = m_tree["endpoint"]["url"].isString() ? UrlSource::Endpoint : UrlSource::Default;
            if (model.name.isEmpty())
                throw BadInput(at + KeyPath{"name"}, Tr::tr("Name the model, as the provider spells it."));
            if (model.label.isEmpty())
                model.label = defaultLabel(model.provider, model.name);
            if (m_scenario.labels().contains(model.label))
                throw BadInput(at + KeyPath{"label"},
                               Tr::tr("Two models are called \"%1\". Give one a label.").arg(model.label));
            readPrice(row, at + KeyPath{"price"}, model);
            m_scenario.models.push_back(model);
        });
        // An embedding comes whole.
        if (m_scenario.models.front().endpoint.api == Api::Embeddings)
            m_scenario.prompt.stream = false;
    }

    [[nodiscard]] std::optional<CatalogueEntry> listed(const Model& model) const
    {
        const Provider* provider = providerAt(model.endpoint.url);
        const QString vendor = provider ? provider->vendor : "";
        std::optional<CatalogueEntry> entry;
        if (!m_scenario.priceFile.isEmpty())
            readingAt({"price_file"}, [&] { entry = priceList(m_scenario.priceFile).find(model.name, vendor); });
        return entry ? entry : Catalogue::builtIn().find(model.name, vendor);
    }

    void readPrice(const QJsonValue& row, const KeyPath& at, Model& model)
    {
        const auto entry = listed(model);
        if (entry && row["reasoning"].isUndefined())
            model.reasoning = entry->reasoning;
        if (entry && !model.maxOutput)
            model.maxOutput = entry->maxOutput;
        if (entry && !model.maxInput)
            model.maxInput = entry->maxInput;
        const QJsonValue given = row["price"];
        if (given.isUndefined() || (given.isObject() && given.toObject().isEmpty())) {
            if (entry)
                model.price = inScenarioCurrency(*entry->price, model);
            return;
        }
        model.price = Price{.rates = {}, .source = "set in the scenario"};
        if (given == 0)
            return;
        readKeys(keys::price(), given, at, *model.price);
        for (const char* needed : {"input", "output"}) {
            const bool isFree = model.endpoint.api == Api::Embeddings && needed == std::string_view("output");
            if (given[needed].isUndefined() && !isFree)
                throw BadInput(at + KeyPath{needed},
                               Tr::tr("A price needs both input and output, for a million tokens each."));
        }
        if (model.price->currency.isEmpty())
            model.price->currency = m_scenario.providers.value(model.provider).currency;
        std::ranges::sort(model.price->tiers, {}, &PriceTier::above);
        convertOwnPrice(model, at);
    }

    void convertOwnPrice(Model& model, const KeyPath& at)
    {
        const QString from = std::exchange(model.price->currency, {}).toUpper();
        const QString& to = m_scenario.currency;
        if (from.isEmpty() || from == to)
            return;
        if (!isCurrencyCode(from) || (from != "USD" && to != "USD"))
            throw BadInput(
                at + KeyPath{"currency"},
                Tr::tr("A price in %1 cannot be converted to %2: one of the two must be USD.").arg(from, to));
        const QString other = from == "USD" ? to : from;
        if (const QString earlier = std::exchange(m_currencyOfRate, other); !earlier.isEmpty() && earlier != other)
            throw BadInput(at, Tr::tr("Prices are in both %1 and %2, and usd_rate can convert only one of them.")
                                   .arg(earlier, other));
        if (!m_scenario.usdRate)
            throw BadInput(
                {"usd_rate"},
                Tr::tr("The price of %1 is in %2. Say how many %3 one USD buys.").arg(model.label, from, other));
        model.price = model.price->convertedAt(from == "USD" ? *m_scenario.usdRate : 1 / *m_scenario.usdRate);
        model.price->source += QString(", at %1 %2 to the USD").arg(*m_scenario.usdRate).arg(other);
    }

    [[nodiscard]] Price inScenarioCurrency(const Price& inUsd, const Model& model) const
    {
        if (m_scenario.currency == "USD")
            return inUsd;
        if (!m_scenario.usdRate) {
            throw BadInput(
                {"usd_rate"},
                Tr::tr("The list price of %1 is in USD. Say how many %2 one USD buys, or give the model a price.")
                    .arg(model.label, m_scenario.currency));
        }
        Price price = inUsd.convertedAt(*m_scenario.usdRate);
        price.source += QString(", at %1 %2 to the USD").arg(*m_scenario.usdRate).arg(m_scenario.currency);
        return price;
    }

    [[nodiscard]] Policy policyFrom(const QJsonValue& table, const KeyPath& at, bool reasoning) const
    {
        Policy named;
        readKeys(keys::policy(), table, at, named);
        Policy policy = presetPolicy(named.preset, {m_scenario.prompt.stream, reasoning});
        readKeys(keys::policy(), table, at, policy);
        return policy;
    }

    void readPolicies()
    {
        m_scenario.policy = policyFrom(m_tree["policy"], {"policy"}, false);
        const Policy patient = policyFrom(m_tree["policy"], {"policy"}, true);
        int index = 0;
        for (Model& model : m_scenario.models) {
            model.policy = (model.reasoning ? patient : m_scenario.policy).eachModel;
            const KeyPath at{"model", QString::number(index++), "policy"};
            readKeys(keys::modelPolicy(), valueAt(m_tree, at), at, model.policy);
        }
        if (!m_tree["variants"].isUndefined() && !m_tree["variants"].isObject())
            refuseUnknownKeys(m_tree["variants"], {"variants"}, {});
        m_scenario.variants = m_tree["variants"].toObject();
        for (const QString& name : m_scenario.variants.keys()) {
            if (name == "current" || enumNamed<Preset>(name.toStdString()))
                throw BadInput({"variants", name}, Tr::tr("This name is taken by a preset. Choose another."));
            std::ignore = policyFrom(m_scenario.variants.value(name), {"variants", name}, false);
        }
    }

    void readLoad()
    {
        Load& load = m_scenario.load;
        readKeys(keys::load(), m_tree["load"], {"load"}, load);
        load.maxSpendIsSet = !m_tree["load"]["max_spend"].isUndefined();
        resolve(load.trace.path);
        const bool hasTrace = !load.trace.path.isEmpty();
        const int kinds =
            int{load.rate.has_value()} + int{load.users.has_value()} + int{!load.stages.empty()} + int{hasTrace};
        if (kinds > 1)
            throw BadInput({"load"}, Tr::tr("Give only one of rate, users, stages and trace."));
        if (kinds == 0)
            load.rate = 10;
        if (!load.duration && !load.requests && load.stages.empty() && !hasTrace)
            load.duration = 60s;
        if (load.duration && load.warmup >= *load.duration)
            throw BadInput({"load", "warmup"},
                           Tr::tr("The warm-up is part of the duration, so it must be shorter."));
        if (!load.stages.empty() &&
            std::ranges::all_of(load.stages, [](const Stage& stage) { return stage.rate == 0; }))
            throw BadInput({"load", "stages"}, Tr::tr("Every ramp has a rate of 0, so nothing would be sent."));
        if (hasTrace && !(m_scenario.prompt.text + m_scenario.prompt.file).isEmpty())
            throw BadInput(
                {"load", "trace"},
                Tr::tr("A trace sets the size of each prompt, so it cannot go with a prompt text or file."));
        requirePricesUnderCap(m_scenario, m_scenario.reachableModels());
    }

    void refuseUnknownLabel(const QString& label, const KeyPath& at) const
    {
        const QStringList labels = m_scenario.labels();
        if (labels.contains(label))
            return;
        for (const QString& known : labels) {
            if (known.startsWith(label + '.'))
                throw BadInput(at, Tr::tr("A label with a dot needs quotes: [mock.models.\"%1\"].").arg(known));
        }
        throw BadInput(at, Tr::tr("No model has the label \"%1\".").arg(label) + suggestion(label, labels));
    }

    void checkRoutes() const
    {
        const QStringList labels = m_scenario.labels();
        for (const auto& [name, ranks] : m_scenario.routes.asKeyValueRange()) {
            QStringList listed;
            for (const QStringList& rank : ranks)
                listed += rank;
            for (const QString& label : std::as_const(listed)) {
                if (!labels.contains(label))
                    throw BadInput({"routes", name},
                                   Tr::tr("No model has the label \"%1\".").arg(label) + suggestion(label, labels));
            }
            if (listed.removeDuplicates() > 0)
                throw BadInput({"routes", name}, Tr::tr("An item of the list is empty, or is given twice."));
        }
    }

    void readMock()
    {
        const QJsonValue mock = m_tree["mock"];
        readKeys(keys::mock(), mock, {"mock"}, m_scenario.mock, {{"models"}, {"incident"}});
        if (!mock["models"].isUndefined() && !mock["models"].isObject())
            refuseUnknownKeys(mock["models"], {"mock", "models"}, {});
        for (const QString& label : mock["models"].toObject().keys())
            refuseUnknownLabel(label, {"mock", "models", label});
        for (Model& model : m_scenario.models) {
            model.mock = m_scenario.mock;
            readKeys(keys::mock(), mock["models"][model.label], {"mock", "models", model.label}, model.mock);
        }
        readRows(mock["incident"], {"mock", "incident"}, [&](const QJsonValue& row, const KeyPath& at) {
            Incident& incident = m_scenario.incidents.emplace_back();
            readKeys(keys::incident(), row, at, incident);
            if (!incident.model.isEmpty())
                refuseUnknownLabel(incident.model, at + KeyPath{"model"});
        });
    }

    const QJsonObject m_tree;
    QFileInfo m_file;
    Scenario m_scenario;
    QString m_currencyOfRate;
};

} // namespace

QString defaultLabel(const QString& provider, const QString& model)
{
    return provider.isEmpty() || model.isEmpty() ? model : provider + '/' + model;
}

bool isVariableName(const QString& text)
{
    static const QRegularExpression name("^(?!.*[A-Za-z0-9]{24})([A-Za-z_]\\w{0,63})?$");
    return text.contains(name);
}

bool isCurrencyCode(const QString& text)
{
    static const QRegularExpression code("^[A-Z]{3}$");
    return text.contains(code);
}

Scenario readScenario(const QJsonObject& tree, const QString& file)
{
    return Reader(tree, file).read();
}

void requireExplicitMock(const Scenario& scenario)
{
    // The examples have the mock under [endpoint], and it stays there when one of their models is made real.
    const auto model =
        std::ranges::find_if(scenario.models, [isMixed = !scenario.usesOnlyMock()](const Model& each) {
            return each.endpoint.isMock() &&
                   (each.urlSource == UrlSource::Default || (isMixed && each.urlSource == UrlSource::Endpoint));
        });
    if (model != scenario.models.end())
        throw BadInput(
            {"model", QString::number(model - scenario.models.begin())},
            Tr::tr("%1 has no provider or URL, so the mock would answer in place of a real model. Give it "
                   "one, or write url = \"mock\".")
                .arg(model->label));
}

void requirePricesUnderCap(const Scenario& scenario, const std::vector<Model>& models)
{
    for (const Model& model : models) {
        if (scenario.load.maxSpend && !model.price)
            throw BadInput({"load", "max_spend"},
                           Tr::tr("A spend cap needs a price for %1. Give it one; 0 means free.").arg(model.label));
    }
}

QJsonObject withPolicyNamed(QJsonObject tree, const QString& name)
{
    const QJsonObject variants = tree.value("variants").toObject();
    if (variants.contains(name)) {
        tree["policy"] = overlaid(tree.value("policy").toObject(), variants[name].toObject());
    } else if (enumNamed<Preset>(name.toStdString())) {
        tree["policy"] = QJsonObject{{"preset", name}};
        for (qsizetype index = 0; index < tree.value("model").toArray().size(); ++index)
            setValueAt(tree, {"model", QString::number(index), "policy"}, QJsonValue::Undefined);
    } else if (name != "current") {
        const QStringList known = QStringList{"current"} + codec::Choice<Preset>::choices() + variants.keys();
        throw BadInput(
            Tr::tr("\"%1\" is not a preset or a variant. Expected one of: %2.").arg(name, known.join(", ")));
    }
    return tree;
}

} // namespace bw
