#include "core/gateway/route_table.h"

#include <algorithm>
#include <ranges>

namespace bw {

namespace {

constexpr std::array kFormats{Api::OpenAi, Api::Responses, Api::Anthropic, Api::Completions, Api::Embeddings};

bool mayStandIn(const Model& later, const Model& asked, Api format)
{
    // The vectors of two models cannot be compared, and an embedding model writes no text.
    if (format == Api::Embeddings)
        return later.name == asked.name;
    return !later.name.contains("embed", Qt::CaseInsensitive);
}

/// With routes, nothing falls back to a model that its caller did not name. Without, it goes on down the list.
Route routeFrom(const Scenario& scenario, int first, Api format, bool isByName)
{
    const Model& asked = scenario.models[first];
    Route route = Route::only(first);
    for (int index = first + 1; index < std::ssize(scenario.models); ++index) {
        const Model& later = scenario.models[index];
        if (scenario.routes.isEmpty() ? mayStandIn(later, asked, format) : isByName && later.name == asked.name)
            route.ranks.push_back({index});
    }
    return route;
}

QString orderOf(const Route& route, const Scenario& scenario)
{
    QStringList ranks;
    for (const std::vector<int>& rank : route.ranks) {
        QStringList labels;
        for (const int model : rank)
            labels << scenario.models[model].label;
        ranks << labels.join(" + ");
    }
    return ranks.mid(0, scenario.policy.fallback.enabled ? -1 : 1).join(" → ");
}

} // namespace

RouteTable::RouteTable(const Scenario& scenario)
{
    for (const QString& name : scenario.routes.keys()) {
        m_names.push_back(name.toStdString());
        for (const Api format : kFormats)
            add(scenario, name, format, scenario.routeNamed(name));
    }
    for (const bool isByName : {false, true}) {
        for (int index = 0; index < std::ssize(scenario.models); ++index) {
            const Model& model = scenario.models[index];
            const QString& name = isByName ? model.name : model.label;
            if (scenario.routes.contains(name))
                continue;
            if (!isByName)
                m_names.push_back(name.toStdString());
            for (const Api format : kFormats) {
                if (model.endpoint.speaks(format))
                    add(scenario, name, format, routeFrom(scenario, index, format, name == model.name));
            }
        }
    }
}

void RouteTable::add(const Scenario& scenario, const QString& name, Api format, Route route)
{
    for (std::vector<int>& rank : route.ranks)
        std::erase_if(rank, [&](int model) { return !scenario.models[model].endpoint.speaks(format); });
    std::erase(route.ranks, std::vector<int>());
    std::optional<int>& index = m_byName[name.toStdString()][format];
    if (route.ranks.empty() || index)
        return;
    index = static_cast<int>(m_routes.size());
    m_routes.push_back(std::move(route));
}

std::optional<int> RouteTable::find(std::string_view name, Api format) const
{
    const auto found = m_byName.find(name);
    return found == m_byName.end() ? std::nullopt : found->second[format];
}

std::vector<std::string> RouteTable::namesFor(Api format) const
{
    std::vector<std::string> served = m_names;
    std::erase_if(served, [&](const std::string& name) { return !find(name, format); });
    return served;
}

QStringList RouteTable::description(const Scenario& scenario) const
{
    QStringList lines;
    for (const std::string& name : m_names) {
        QStringList orders;
        QMap<QString, QStringList> apis;
        for (const Api format : kFormats) {
            if (const auto index = find(name, format)) {
                orders << orderOf(m_routes[*index], scenario);
                apis[orders.last()] << textOf(format);
            }
        }
        orders.removeDuplicates();
        for (const QString& order : std::as_const(orders))
            lines << QString("%1 (%2): %3").arg(QString::fromStdString(name), apis[order].join(", "), order);
    }
    return lines;
}

} // namespace bw
