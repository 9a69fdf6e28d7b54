#pragma once

#include "core/base/clock.h"
#include "core/client/client_config.h"
#include "core/client/request.h"
#include "core/client/transport.h"
#include "core/policy/spend_cap.h"

namespace bw {

class Call;
struct ClientState;

/// What the spend cap holds a client to.
struct Spending {
    SpendCap& cap;
    std::vector<Price> prices{}; // for each model; free if missing
};

/// The resilient client. It reads no clock and touches no socket of its own, so it runs live or simulated.
class Client {
public:
    /// Controls a request. Once its result has been given, it does nothing.
    class Handle {
    public:
        Handle() = default;
        Handle(std::weak_ptr<Call> call, RequestId request) : m_call(std::move(call)), m_request(request) {}

        /// The requester hears no more, and the request ends as cut, unless only its usage is still to come.
        void cancel();
        void setPaused(bool paused);

    private:
        std::weak_ptr<Call> m_call;
        RequestId m_request = 0;
    };

    Client(const ClientConfig& config, Clock& clock, Transport& transport, RecordSink& sink, Spending spending);
    ~Client();
    Q_DISABLE_COPY_MOVE(Client)

    /// The result may be given before this returns.
    Handle submit(Request request);
    /// Ends every request as cut.
    void stop();
    /// Ends as cut the requests that have no attempt in flight.
    void cutWaiting();
    /// The oldest requests that have been under way for a second or more.
    [[nodiscard]] UnderWay underWay();

    [[nodiscard]] bool isIdle() const;
    [[nodiscard]] std::size_t requestsUnderWay() const;

private:
    std::unique_ptr<ClientState> m_state;
};

} // namespace bw
