#pragma once

#include "core/gateway/access.h"
#include "core/gateway/affinity.h"
#include "core/gateway/failure_log.h"
#include "core/gateway/route_table.h"
#include "core/gateway/token_counter.h"
#include "core/protocol/incoming.h"
#include "core/run/daily_cap.h"

namespace bw {

/// The scenario as the gateway runs it: no load of its own, and no spend cap unless one is set. Throws BadInput.
Scenario forGateway(Scenario scenario);

/// What a gateway takes over from the one before it.
struct Inheritance {
    std::shared_ptr<Affinity> affinity = std::make_shared<Affinity>();
    std::optional<qintptr> listener{};
    FailureLog::Writer log{};
};

/// An application's own requests, through the resilient client.
class Gateway final : public Driver {
public:
    static constexpr HttpLimits kLimits{
        .largestBody = 32 << 20, .mostBodyBytes = 256 << 20, .mostConnections = 4096, .patience = 60s};

    /// Throws Failure if it cannot listen.
    explicit Gateway(RunContext context, const Inheritance& inheritance = {});

    void start() override {}
    void stop() override;
    UnderWay underWay() override { return m_client.underWay(); }

    [[nodiscard]] qintptr listener() const { return m_server->listener(); }
    void adopt(qintptr connection) { m_server->adopt(connection); }
    /// Takes no more connections, and ends once its requests have. See HttpServer::retire.
    void retire(HttpServer::Heir heir);

private:
    struct Routed {
        Incoming incoming;
        int route = 0;
    };

    void handle(HttpRequest& request, HttpConnection& connection);
    void refuse(HttpConnection& connection, const Refusal& refusal);
    void describeModel(const std::string& name, HttpConnection& connection);
    [[nodiscard]] std::expected<Routed, Refusal> route(Api format, HttpRequest& request) const;
    void pass(Api format, Routed routed, std::string caller, HttpConnection& connection);
    /// False if the request names state whose holder its route does not have.
    bool place(const Incoming& incoming, Request& request) const;
    RecordSink& sinksWith(const FailureLog::Writer& log);

    RunContext m_context;
    const Scenario& m_scenario;
    Access m_access;
    RouteTable m_routes;
    std::shared_ptr<Affinity> m_affinity;
    bool m_sharesLoad; // among models or keys, so that it matters where a conversation goes
    FailureLog m_log;
    RecordFanOut m_sinks;
    DailyCap m_cap;
    Client m_client;
    TokenCounter m_counter;
    RequestId m_lastId = 0;
    Timer m_ending;
    std::optional<HttpServer> m_server;
};

} // namespace bw
