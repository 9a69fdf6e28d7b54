#pragma once

#include "core/scenario/scenario.h"

#include <map>

namespace bw {

/// Where a caller's request may go, by the model that it names and the API that it speaks.
class RouteTable {
public:
    explicit RouteTable(const Scenario& scenario);

    [[nodiscard]] const std::vector<Route>& routes() const { return m_routes; }
    [[nodiscard]] std::optional<int> find(std::string_view name, Api format) const;
    [[nodiscard]] bool has(std::string_view name) const { return m_byName.contains(name); }
    /// Those of the routes, and then the labels.
    [[nodiscard]] const std::vector<std::string>& names() const { return m_names; }
    [[nodiscard]] std::vector<std::string> namesFor(Api format) const;
    /// A line for each name: its APIs, and the labels that answer each.
    [[nodiscard]] QStringList description(const Scenario& scenario) const;

private:
    void add(const Scenario& scenario, const QString& name, Api format, Route route);

    std::vector<Route> m_routes;
    std::vector<std::string> m_names;
    std::map<std::string, PerEnum<Api, std::optional<int>>, std::less<>> m_byName;
};

} // namespace bw
