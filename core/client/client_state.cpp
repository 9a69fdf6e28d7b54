#include "core/client/client_state.h"

#include "core/base/random.h"
#include "core/client/call.h"

#include <cmath>
#include <ranges>

namespace bw {
namespace {

std::vector<std::optional<double>> typicalCosts(const ClientConfig& config)
{
    std::vector<std::optional<double>> costs;
    costs.reserve(config.upstreams.size());
    for (const UpstreamConfig& upstream : config.upstreams)
        costs.push_back(upstream.price ? std::optional(upstream.price->costOf(config.typicalRequest))
                                       : std::nullopt);
    return costs;
}

} // namespace

ClientState::ClientState(const ClientConfig& config, Clock& clock, Transport& transport, RecordSink& sink,
                         Spending spending)
    : policy(config.policy),
      routes(config.routes.empty() ? std::vector{Route::overAll(config.upstreams.size())} : config.routes),
      seed(config.seed), clock(clock), transport(transport), sink(sink), cap(spending.cap),
      router(config.policy.fallback.routing, typicalCosts(config))
{
    spending.prices.resize(config.upstreams.size());
    for (int index = 0; index < std::ssize(config.upstreams); ++index) {
        Upstream& upstream = upstreams.emplace_back(config, index, spending.prices[index], clock, sink);
        upstream.onBreakerChange = [this, index] {
            // The newest first: they have retries left to probe with, and are not the ones that broke the model.
            for (Call& call : calls | std::views::reverse)
                call.noteBreakerChange(index);
        };
    }
}

ClientState::~ClientState() = default;

double ClientState::drawFor(const Request& request, int model) const
{
    if (request.favoured && request.favoured->model == model)
        return -1;
    // Of exponential draws, each is the least in proportion to its rate.
    return -std::log1p(-Random(seed, Purpose::Routing, request.id, model).uniform()) /
           upstreams[model].config().weight;
}

int ClientState::preferredFor(const Request& request) const
{
    const Route& route = routes.at(request.route);
    if (request.isPinned)
        return request.favoured->model;
    if (!route.sharesLoad)
        return route.preferred();
    return std::ranges::min(route.ranks.front(), {}, [&](int model) { return drawFor(request, model); });
}

void ClientState::deliver(const RequestRecord& record, Requester* requester, Result result)
{
    --requestsUnderWay;
    sink.add(record);
    if (requester)
        requester->onResult(result);
}

} // namespace bw
