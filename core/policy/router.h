#pragma once

#include "core/policy/settings.h"

#include <span>
#include <vector>

namespace bw {

/// Puts the models in the order in which a request should try them.
class Router {
public:
    /// `typicalCosts` has one entry for each model; an unknown cost ranks last.
    Router(Routing routing, const std::vector<std::optional<double>>& typicalCosts);

    /// Fills `order` with model indexes. `draw` is in [0, 1), and picks the few requests that go first to a model
    /// that is not the best, so that its recovery is noticed.
    void rank(std::span<int> order, double draw) const;
    void noteSuccess(int model, Duration timeToAnswer);
    void noteFailure(int model);

private:
    struct Standing {
        double cost;
        double successRate = 1;
        std::optional<double> seconds{};
    };

    [[nodiscard]] double badness(int model) const;

    Routing m_routing;
    std::vector<Standing> m_models;
};

} // namespace bw
