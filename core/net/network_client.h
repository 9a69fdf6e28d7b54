#pragma once

#include "core/base/failure.h"
#include "core/base/live_clock.h"
#include "core/client/client.h"
#include "core/net/net_transport.h"

#include <map>

namespace bw {

/// The resilient client for use in a program of your own. It runs on the event loop of the thread that makes it,
/// and has no spend cap.
class NetworkClient final : private RecordSink {
public:
    /// Either may be empty. Neither may destroy the client, and only onResult may send another request.
    struct Callbacks {
        std::function<void(std::string_view text)> onText{};
        std::function<void(const Result& result)> onResult{};
    };

    /// Reads keys from the variables that the endpoints name. Throws BadInput.
    explicit NetworkClient(const ClientConfig& config);
    ~NetworkClient() override;
    Q_DISABLE_COPY_MOVE(NetworkClient)

    /// onResult is called once, perhaps before this returns, unless the request is cancelled. Throws BadInput.
    Client::Handle send(ChatRequest request, Callbacks callbacks, int route = 0);

private:
    class CallbackRequester;

    using RecordSink::add;
    /// A cancelled request has no result, so it is its record that says when it has ended.
    void add(const RequestRecord& request) override;
    void forgetEndedRequests();

    int m_routeCount;
    LiveClock m_clock;
    NetTransport m_transport;
    RunCap m_noCap;
    std::vector<RequestId> m_ended;
    RequestId m_lastId = 0;
    std::map<RequestId, std::unique_ptr<CallbackRequester>> m_requesters;
    Timer m_cleanUp{m_clock, [this] { forgetEndedRequests(); }};
    Client m_client;
};

} // namespace bw
