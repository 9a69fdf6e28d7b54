#include "core/policy/router.h"

#include <cmath>
#include <numeric>

namespace bw {
namespace {

constexpr double kProbeShare = 0.05;
constexpr double kNewestWeight = 0.2;
constexpr double kLowestSuccessRate = 1e-3;
/// Success rates in the same step are a tie, which the model list's order settles.
constexpr double kSuccessStep = 0.25;

} // namespace

Router::Router(Routing routing, const std::vector<std::optional<double>>& typicalCosts) : m_routing(routing)
{
    for (const auto& cost : typicalCosts)
        m_models.push_back({.cost = cost.value_or(HUGE_VAL)});
}

void Router::rank(std::span<int> order, double draw) const
{
    std::iota(order.begin(), order.end(), 0);
    if (m_routing == Routing::Priority || order.size() < 2)
        return;
    std::ranges::sort(order, {}, [this](int model) { return std::pair(badness(model), model); });
    if (m_routing != Routing::Cheapest && draw < kProbeShare) {
        const auto probed = order.begin() + 1 + static_cast<int>(draw / kProbeShare * (std::ssize(order) - 1.0));
        std::rotate(order.begin(), probed, probed + 1);
    }
}

double Router::badness(int model) const
{
    const Standing& standing = m_models[model];
    if (m_routing == Routing::Cheapest)
        return standing.cost;
    if (m_routing == Routing::SuccessRate)
        return std::floor((1 - standing.successRate) / kSuccessStep);
    // A model that has not been tried goes first, until it is measured; one that only ever failed goes last.
    if (!standing.seconds)
        return standing.successRate < 1 ? HUGE_VAL : 0;
    return *standing.seconds / standing.successRate;
}

void Router::noteSuccess(int model, Duration timeToAnswer)
{
    Standing& standing = m_models[model];
    const double seconds = toSeconds(timeToAnswer);
    standing.successRate = std::lerp(standing.successRate, 1.0, kNewestWeight);
    standing.seconds = std::lerp(standing.seconds.value_or(seconds), seconds, kNewestWeight);
}

void Router::noteFailure(int model)
{
    m_models[model].successRate = std::max(m_models[model].successRate * (1 - kNewestWeight), kLowestSuccessRate);
}

} // namespace bw
