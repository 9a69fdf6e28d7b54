#pragma once

#include "core/policy/price.h"
#include "core/policy/settings.h"
#include "core/protocol/endpoint.h"

#include <QJsonObject>

namespace bw {

/// One model at one provider. It has its own breaker, limits and retry budget.
struct UpstreamConfig {
    QString name{}; // as the provider knows the model
    Endpoint endpoint{};
    QString label{};
    std::optional<Price> price{};
    bool reasoning = false;
    std::optional<int> maxInput{};
    std::optional<int> maxOutput{};
    ModelPolicy policy{};
    double weight = 1; // in a route that shares its load
};

/// The upstreams that a request may go to, by their index. Ranks are tried in order, and the routing policy orders
/// the upstreams within a rank. The first upstream listed is the one that the request prefers.
struct Route {
    std::vector<std::vector<int>> ranks;
    /// Within a rank, the upstreams share the load by weight instead.
    bool sharesLoad = false;

    static Route only(int upstream) { return {{{upstream}}}; }
    /// Route N goes to upstream N alone.
    static std::vector<Route> oneForEach(std::size_t upstreams);
    /// One rank that holds every upstream.
    static Route overAll(std::size_t upstreams);

    [[nodiscard]] int preferred() const { return ranks.front().front(); }
};

/// All that a Client needs to know. It holds no key.
struct ClientConfig {
    std::vector<UpstreamConfig> upstreams{};
    /// A request names one by its index. If there are none, route 0 goes over all upstreams.
    std::vector<Route> routes{};
    RequestPolicy policy{};
    QJsonObject extraFields{};         // added to every body that the client writes
    Tokens typicalRequest{};           // for routing by cost
    std::optional<double> usdRate = 1; // how much of the prices' currency one USD buys
    std::int64_t seed = 1;             // of jitter and routing
};

} // namespace bw
