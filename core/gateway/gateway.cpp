#include "core/gateway/gateway.h"

#include "core/gateway/relay.h"
#include "core/protocol/model_list.h"
#include "core/protocol/request_reader.h"
#include "core/report/prometheus.h"
#include "core/scenario/key.h"
#include "core/scenario/reader.h"

#include <QUrl>

#include <fmt/format.h>

namespace bw {

namespace {

constexpr std::string_view kCountingPath = "/messages/count_tokens";

QHostAddress addressOf(const Monitoring& settings)
{
    return settings.listen == "localhost" ? QHostAddress(QHostAddress::LocalHost) : QHostAddress(settings.listen);
}

ClientConfig clientConfigOf(const Scenario& scenario, const RouteTable& table)
{
    ClientConfig config = scenario.clientConfig();
    config.routes = table.routes();
    return config;
}

/// Base URLs are joined to paths with too many slashes as often as not, and Anthropic's SDKs add a /v1 of their
/// own.
std::string tidied(std::string path)
{
    const auto areSlashes = [](char one, char next) { return one == '/' && next == '/'; };
    path.erase(std::unique(path.begin(), path.end(), areSlashes), path.end());
    if (path.ends_with('/'))
        path.pop_back();
    while (path.starts_with("/v1/"))
        path.erase(0, 3);
    return path;
}

std::optional<Api> formatAt(std::string_view path)
{
    if (path == kCountingPath)
        return Api::Anthropic;
    if (path == kCompactionPath)
        return Api::Responses;
    const std::optional<Api> api = apiAt(path);
    return api && path == Dialect::of(*api).path() ? api : std::nullopt;
}

/// Those that choose an API's features, or that help a provider to find a conversation's cache.
Headers headersToPassOn(const HttpRequest& request)
{
    Headers headers;
    request.forEachHeader([&](std::string_view name, std::string_view value) {
        if (name == "anthropic-version" || name == "anthropic-beta" || name == "openai-beta" ||
            name.ends_with("session-id") || name == "session_id")
            headers.append({QByteArrayView(name).toByteArray(), QByteArrayView(value).toByteArray().simplified()});
    });
    return headers;
}

} // namespace

Scenario forGateway(Scenario scenario)
{
    const QHostAddress address = addressOf(scenario.monitoring);
    if (address.isNull())
        throw BadInput({"gateway", "listen"}, Tr::tr("Expected an IP address, such as 127.0.0.1."));
    if (!Access(scenario.monitoring).needsToken() && !address.isLoopback())
        throw BadInput(
            {"gateway", "listen"},
            Tr::tr(
                "The gateway holds your key, so beyond loopback it needs an access token. Set gateway.token_env."));
    requirePricesUnderCap(scenario, scenario.models);
    scenario.dropWorkload();
    scenario.load.maxSpendIsSet = true;
    scenario.prompt.extra = {};
    scenario.policy.fallback.routing = Routing::Priority;
    return scenario;
}

Gateway::Gateway(RunContext context, const Inheritance& inheritance)
    : m_context(std::move(context)), m_scenario(*m_context.plan.scenario), m_access(m_scenario.monitoring),
      m_routes(m_scenario), m_affinity(inheritance.affinity),
      m_sharesLoad(
          !m_scenario.routes.isEmpty() ||
          std::ranges::any_of(m_scenario.models, [](const Model& model) { return model.endpoint.keyCount() > 1; })),
      m_log(m_scenario, inheritance.log), m_cap(m_context),
      m_client(clientConfigOf(m_scenario, m_routes), m_context.clock, m_context.transport,
               sinksWith(inheritance.log), m_context.plan.spendingFrom(m_cap)),
      m_counter(m_context.plan.targets, m_context.clock), m_ending(m_context.clock, [this] { stop(); })
{
    const Monitoring& settings = m_scenario.monitoring;
    m_server.emplace(
        m_context.clock, [this](HttpRequest& request, HttpConnection& connection) { handle(request, connection); },
        kLimits);
    m_server->setBodyFilter([this](const HttpRequest& request) { return m_access.admit(request).has_value(); });
    QUrl url("http://host/v1");
    url.setPort(inheritance.listener ? m_server->share(*inheritance.listener)
                                     : m_server->listen(addressOf(settings), settings.port));
    url.setHost(addressOf(settings).toString());
    m_context.info.address = url.toString();
}

RecordSink& Gateway::sinksWith(const FailureLog::Writer& log)
{
    m_sinks.attach(m_context.sink);
    if (log)
        m_sinks.attach(m_log);
    return m_sinks;
}

void Gateway::stop()
{
    m_client.stop();
    m_server.reset();
    m_ending.stop();
    m_context.onFinished(StopReason::Completed);
}

void Gateway::retire(HttpServer::Heir heir)
{
    m_server->retire(std::move(heir), [this] { m_ending.startIn(0s); });
}

void Gateway::handle(HttpRequest& request, HttpConnection& connection)
{
    const std::string path = tidied(request.path);
    const std::string_view encoding = request.header("content-encoding");
    const bool isGet = request.method == "GET";
    const std::optional<Api> format = formatAt(path);
    auto caller = m_access.admit(request);
    if (path == "/health" && (isGet || request.method == "HEAD")) {
        connection.respond(200, kJsonContentType, R"({"status":"ok"})");
    } else if (!caller) {
        refuse(connection, caller.error());
    } else if (!encoding.empty() && encoding != "identity") {
        refuse(connection, {415, "unsupported_encoding",
                            "The gateway does not read compressed bodies. Send it without Content-Encoding."});
    } else if (request.method == "POST" && format) {
        auto routed = route(*format, request);
        if (routed)
            routed->incoming.chat.isCompaction = path == kCompactionPath;
        if (!routed)
            refuse(connection, routed.error());
        else if (path == kCountingPath)
            m_counter.count(std::move(routed->incoming.chat), m_routes.routes()[routed->route], connection);
        else
            pass(*format, std::move(*routed), std::move(*caller), connection);
    } else if (isGet && path == "/models") {
        connection.respond(200, kJsonContentType, modelListJson(m_routes.names()));
    } else if (isGet && path.starts_with("/models/")) {
        describeModel(modelInPath(path), connection);
    } else if (isGet && path == "/metrics") {
        connection.respond(200, kPrometheusContentType, prometheusText(*m_context.snapshot()));
    } else {
        refuse(connection,
               {404, "unknown_url",
                "The gateway serves POST /v1/chat/completions, /v1/responses, /v1/responses/compact, /v1/messages, "
                "/v1/messages/count_tokens, /v1/embeddings and /v1/completions, and GET /v1/models, "
                "/health and /metrics."});
    }
}

void Gateway::refuse(HttpConnection& connection, const Refusal& refusal)
{
    m_log.add(refusal, connection.path());
    connection.respond({refusal.status, refusal.message, "invalid_request_error", refusal.code});
}

void Gateway::describeModel(const std::string& name, HttpConnection& connection)
{
    if (m_routes.has(name))
        connection.respond(200, kJsonContentType, modelJson(name));
    else
        refuse(connection, {404, "model_not_found", "The gateway has no such model."});
}

std::expected<Gateway::Routed, Refusal> Gateway::route(Api format, HttpRequest& request) const
{
    auto read = readIncoming(format, std::move(request.body),
                             m_sharesLoad ? Conversations::Hashed : Conversations::Ignored);
    if (const auto* refusal = std::get_if<Refusal>(&read))
        return std::unexpected(*refusal);
    auto& incoming = std::get<Incoming>(read);
    incoming.chat.headers = headersToPassOn(request);
    if (const auto index = m_routes.find(incoming.model, format))
        return Routed{std::move(incoming), *index};
    const std::string cause =
        m_routes.has(incoming.model)
            ? fmt::format("No provider of this model speaks this API. If one does, add \"{}\" to its api list.",
                          nameOf(format))
            : "The gateway has no such model.";
    const std::vector<std::string> served = m_routes.namesFor(format);
    return std::unexpected(
        Refusal{404, "model_not_found",
                served.empty() ? cause : fmt::format("{} It serves: {}.", cause, fmt::join(served, ", "))});
}

bool Gateway::place(const Incoming& incoming, Request& request) const
{
    const Route& route = m_routes.routes()[request.route];
    const auto look = [&](std::size_t hash) {
        if (!request.favoured)
            request.favoured = m_affinity->find(hash, m_scenario, route);
    };
    request.isPinned = !incoming.storedIds.empty();
    bool isKnown = false;
    for (const std::string& id : incoming.storedIds) {
        const std::size_t hash = std::hash<std::string>()(id);
        look(hash);
        isKnown = isKnown || m_affinity->knows(hash);
    }
    if (isKnown && !request.favoured)
        return false;
    if (request.isPinned) {
        // Any other upstream might answer without the history, and say nothing of that.
        request.favoured = request.favoured.value_or(Placement{route.preferred()});
    } else if (m_sharesLoad && incoming.conversation) {
        look(*incoming.conversation);
        look(incoming.opening);
    }
    return true;
}

void Gateway::pass(Api format, Routed routed, std::string caller, HttpConnection& connection)
{
    Incoming& incoming = routed.incoming;
    Request request{.id = ++m_lastId,
                    .due = m_context.clock.now(),
                    .chat = std::move(incoming.chat),
                    .route = routed.route,
                    .isObserved = true,
                    .caller = std::move(caller)};
    if (!place(incoming, request)) {
        refuse(connection,
               {400, "state_held_elsewhere",
                "The request names a stored response of a provider or key that this model's route does not have."});
        return;
    }
    m_cap.noteDate();
    const Relay::Asked asked{format, m_routes.routes()[routed.route].preferred(), request.chat.stream,
                             format != Api::Embeddings && !request.chat.isCompaction,
                             m_sharesLoad ? std::optional(incoming.conversation.value_or(incoming.opening))
                                          : std::nullopt};
    auto owned = std::make_unique<Relay>(connection, m_scenario, m_cap, *m_affinity, asked);
    Relay& relay = *owned;
    request.requester = &relay;
    connection.setResponder(std::move(owned));
    relay.follow(m_client.submit(std::move(request)));
}

} // namespace bw
