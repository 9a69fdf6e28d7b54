#include "core/client/client.h"

#include "core/client/call.h"

namespace bw {
void Client::Handle::cancel()
{
    if (const auto call = std::exchange(m_call, {}).lock())
        call->withdraw(m_request);
}

void Client::Handle::setPaused(bool paused)
{
    if (const auto call = m_call.lock())
        call->setPaused(m_request, paused);
}

Client::Client(const ClientConfig& config, Clock& clock, Transport& transport, RecordSink& sink, Spending spending)
    : m_state(std::make_unique<ClientState>(config, clock, transport, sink, std::move(spending)))
{
}

Client::~Client() = default;

bool Client::isIdle() const
{
    return m_state->calls.empty();
}

std::size_t Client::requestsUnderWay() const
{
    return m_state->requestsUnderWay;
}

Client::Handle Client::submit(Request request)
{
    m_state->sink.arrived(request.due);
    ++m_state->requestsUnderWay;
    Call::Subscriber subscriber(request, m_state->preferredFor(request));
    trimContext(request.chat, m_state->policy.context);
    std::string fingerprint;
    if (m_state->policy.dedup.enabled || m_state->policy.fallback.cache)
        fingerprint = request.chat.fingerprint() + std::to_string(request.route);

    if (m_state->policy.dedup.enabled) {
        const Instant now = m_state->clock.now();
        if (const auto* kept = m_state->cache.find(fingerprint);
            kept && now - kept->at < m_state->policy.dedup.ttl) {
            RequestRecord& record = subscriber.record;
            record.outcome = Outcome::Ok;
            record.model = kept->model;
            record.latency = now - record.due;
            if (kept->streamed)
                record.ttft = record.firstAnswer = record.latency;
            m_state->deliver(record, subscriber.requester,
                             {record, kept->text, kept->raw, nullptr, request.chat.expectedOutput});
            return {};
        }
        if (const auto shared = m_state->sharedCalls.find(fingerprint); shared != m_state->sharedCalls.end()) {
            shared->second->join(subscriber);
            return {shared->second->weakPointer(), request.id};
        }
    }
    const RequestId id = request.id;
    Call& call = m_state->calls.emplace_back(*m_state, std::move(request), subscriber, std::move(fingerprint));
    Handle handle(call.weakPointer(), id);
    call.start(std::prev(m_state->calls.end()));
    return handle;
}

void Client::stop()
{
    m_state->stopping = true;
    while (!m_state->calls.empty())
        m_state->calls.front().cut(ErrorClass::Cancelled);
    m_state->stopping = false;
}

void Client::cutWaiting()
{
    for (auto call = m_state->calls.begin(); call != m_state->calls.end();) {
        Call& current = *call++;
        if (!current.isInFlight())
            current.cut(ErrorClass::SpendCap);
    }
}

UnderWay Client::underWay()
{
    constexpr std::size_t kMostRequests = 20'000;
    const Instant now = m_state->clock.now();
    UnderWay all;
    for (Call& call : m_state->calls) {
        if (call.due() > now - 1s || all.requests.size() >= kMostRequests)
            break;
        call.describe(now, all);
    }
    return all;
}

} // namespace bw
