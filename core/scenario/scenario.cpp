#include "core/scenario/scenario.h"

#include "core/protocol/providers.h"

#include <QLocale>

#include <ranges>

namespace bw {

QString Model::providerName() const
{
    if (!provider.isEmpty())
        return provider;
    return endpoint.isMock() ? endpoint.url : baseUrlOf(endpoint.url).authority();
}

QJsonObject Prompt::extraFields() const
{
    QJsonObject fields = extra;
    if (fixedOutput)
        fields["ignore_eos"] = true;
    return fields;
}

QString Threshold::rule() const
{
    if (isRelative)
        return textOf(comparison) + (limit < 0 ? " " : " +") + QString::number(100 * limit, 'g', 12) + '%';
    return textOf(comparison) + ' ' + QString::number(limit, 'f', QLocale::FloatingPointShortest);
}

bool Threshold::holdsFor(double value) const
{
    switch (comparison) {
    case Comparison::AtMost:
        return value <= limit;
    case Comparison::AtLeast:
        return value >= limit;
    case Comparison::Equal:
        return value == limit;
    case Comparison::Unequal:
        return value != limit;
    case Comparison::Below:
        return value < limit;
    case Comparison::Above:
        break;
    }
    return value > limit;
}

Scenario::Scenario() = default;
Scenario::Scenario(const Scenario& other) = default;
Scenario::Scenario(Scenario&& other) noexcept = default;
Scenario& Scenario::operator=(const Scenario& other) = default;
Scenario& Scenario::operator=(Scenario&& other) noexcept = default;
Scenario::~Scenario() = default;

void Scenario::showEveryFailure()
{
    const auto failAtOnce = [](ModelPolicy& each) {
        each.retry.maxRetries = 0;
        each.breaker.firstProbe.reset();
        each.breaker.wait = 0s;
    };
    failAtOnce(policy.eachModel);
    for (Model& model : models)
        failAtOnce(model.policy);
    policy.hedgeAfter.reset();
    policy.dedup.enabled = false;
    policy.fallback.cache = false;
    policy.fallback.answer.clear();
}

void Scenario::dropWorkload()
{
    load.trace = {};
    load.warmup = {};
    makesLoad = false;
    sessions = {};
    prompt.fixedOutput = false;
    prompt.file.clear();
    load.users.reset();
    load.requests.reset();
    load.stages.clear();
    load.duration = load.duration.value_or(1min);
}

ClientConfig Scenario::clientConfig() const
{
    const auto middle = [](const TokenSize& size) {
        return static_cast<std::int64_t>(size.mean.value_or((size.min + size.max) / 2.0));
    };
    std::vector<Route> taken;
    if (const auto route = loadRoute())
        taken.push_back(routeNamed(*route));
    return {.upstreams = {models.begin(), models.end()},
            .routes = taken,
            .policy = policy,
            .extraFields = prompt.extraFields(),
            .typicalRequest = {.input = middle(prompt.input), .output = middle(prompt.output)},
            .usdRate = rateOfUsd(),
            .seed = seed};
}

QStringList Scenario::labels() const
{
    QStringList all;
    for (const Model& model : models)
        all << model.label;
    return all;
}

bool Scenario::usesMock() const
{
    return std::ranges::any_of(models, &Endpoint::isMock, &Model::endpoint);
}

bool Scenario::usesOnlyMock() const
{
    return std::ranges::all_of(models, &Endpoint::isMock, &Model::endpoint);
}

Route Scenario::routeNamed(const QString& routeName) const
{
    const QStringList all = labels();
    Route route{.ranks = {}, .sharesLoad = true};
    for (const QStringList& rank : routes.value(routeName)) {
        std::vector<int>& indexes = route.ranks.emplace_back();
        for (const QString& label : rank)
            indexes.push_back(static_cast<int>(all.indexOf(label)));
    }
    return route;
}

std::optional<QString> Scenario::loadRoute() const
{
    for (const auto& [routeName, ranks] : routes.asKeyValueRange()) {
        if (ranks.first().contains(models.front().label))
            return routeName;
    }
    return std::nullopt;
}

QStringList Scenario::labelsInOrder() const
{
    const auto route = loadRoute();
    if (!route)
        return policy.fallback.enabled ? labels() : labels().first(1);
    QStringList order;
    for (const QStringList& rank : routes.value(*route).mid(0, policy.fallback.enabled ? -1 : 1))
        order += rank;
    return order;
}

std::vector<int> Scenario::reachableIndexes() const
{
    const QStringList all = labels();
    std::vector<int> indexes{0};
    for (const QString& label : labelsInOrder()) {
        if (const auto index = static_cast<int>(all.indexOf(label)); index > 0)
            indexes.push_back(index);
    }
    return indexes;
}

std::vector<Model> Scenario::reachableModels() const
{
    const auto modelAt = [this](int index) { return models[index]; };
    return reachableIndexes() | std::views::transform(modelAt) | std::ranges::to<std::vector>();
}

void Scenario::keepOnly(int model)
{
    models = {models[model]};
    routes.clear();
}

} // namespace bw
