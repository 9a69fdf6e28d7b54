#pragma once

#include "core/client/answer_cache.h"
#include "core/client/client.h"
#include "core/client/upstream.h"
#include "core/policy/router.h"

#include <deque>
#include <list>
#include <unordered_map>

namespace bw {

/// What all requests of one Client share.
struct ClientState {
    ClientState(const ClientConfig& config, Clock& clock, Transport& transport, RecordSink& sink,
                Spending spending);
    ~ClientState();
    Q_DISABLE_COPY_MOVE(ClientState)

    /// The upstream that the request should be answered by, if all is well.
    [[nodiscard]] int preferredFor(const Request& request) const;
    /// Among upstreams that share a load, the lowest goes first.
    [[nodiscard]] double drawFor(const Request& request, int model) const;
    /// Records a request that has ended, and tells its requester.
    void deliver(const RequestRecord& record, Requester* requester, Result result);

    const RequestPolicy policy;
    const std::vector<Route> routes;
    const std::uint64_t seed;
    Clock& clock;
    Transport& transport;
    RecordSink& sink;
    SpendCap& cap;
    std::deque<Upstream> upstreams;
    Router router;
    AnswerCache cache;
    std::unordered_map<std::string_view, Call*> sharedCalls; // by fingerprint, for identical requests to join
    std::list<Call> calls;                                   // the oldest first
    std::size_t requestsUnderWay = 0;
    bool stopping = false;
};

} // namespace bw
