#include "core/net/network_client.h"

namespace bw {

namespace {

void checkRoutes(const ClientConfig& config)
{
    const auto isUpstream = [&](int index) { return index >= 0 && index < std::ssize(config.upstreams); };
    const auto isRank = [&](const std::vector<int>& rank) {
        return !rank.empty() && std::ranges::all_of(rank, isUpstream);
    };
    for (const Route& route : config.routes) {
        if (route.ranks.empty() || !std::ranges::all_of(route.ranks, isRank))
            throw BadInput("A route needs at least one rank, and each rank the index of at least one upstream.");
    }
}

std::vector<Target> targetsOf(const ClientConfig& config)
{
    if (config.upstreams.empty())
        throw BadInput("The client needs at least one upstream.");
    checkRoutes(config);
    std::vector<Target> targets;
    for (const UpstreamConfig& upstream : config.upstreams) {
        if (upstream.endpoint.isMock())
            throw BadInput(QString("The upstream \"%1\" has no URL.").arg(upstream.name));
        targets.push_back(resolveTarget(upstream, config.extraFields));
    }
    return targets;
}

} // namespace

class NetworkClient::CallbackRequester final : public Requester {
public:
    explicit CallbackRequester(Callbacks callbacks) : m_callbacks(std::move(callbacks)) {}

    void onOutput(const Output& output) override
    {
        if (m_callbacks.onText && !output.text.empty())
            m_callbacks.onText(output.text);
    }
    void onResult(const Result& result) override
    {
        if (m_callbacks.onResult)
            m_callbacks.onResult(result);
    }

private:
    Callbacks m_callbacks;
};

NetworkClient::NetworkClient(const ClientConfig& config)
    : m_routeCount(std::max(static_cast<int>(config.routes.size()), 1)), m_transport(targetsOf(config), m_clock),
      m_client(config, m_clock, m_transport, *this, {m_noCap})
{
}

NetworkClient::~NetworkClient() = default;

Client::Handle NetworkClient::send(ChatRequest request, Callbacks callbacks, int route)
{
    if (route < 0 || route >= m_routeCount)
        throw BadInput(QString("There is no route %1.").arg(route));
    if (!request.body)
        throw BadInput("A request needs a body.");
    if (!request.body->writtenFormat() && request.outputLimit <= 0)
        throw BadInput("A request needs an output limit.");
    const RequestId id = ++m_lastId;
    const auto& requester = m_requesters[id] = std::make_unique<CallbackRequester>(std::move(callbacks));
    return m_client.submit({.id = id,
                            .due = m_clock.now(),
                            .chat = std::move(request),
                            .route = route,
                            .requester = requester.get(),
                            .isObserved = true});
}

void NetworkClient::add(const RequestRecord& request)
{
    m_ended.push_back(request.request);
    m_cleanUp.startIn(0s); // its result is still to be given
}

void NetworkClient::forgetEndedRequests()
{
    for (const RequestId id : std::exchange(m_ended, {}))
        m_requesters.erase(id);
}

} // namespace bw
