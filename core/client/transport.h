#pragma once

#include "core/client/records.h"
#include "core/protocol/dialect.h"

#include <memory>

namespace bw {

/// One attempt to send.
struct Dispatch {
    const ChatRequest& chat;
    RequestId request = 0;
    int model = 0;
    int attemptOnModel = 1;
    bool isHedge = false;
    bool isObserved = false; // someone follows the answer as it comes
    Fitting fitting{};
    int key = 0; // of the model's pool
};

/// Never called from within Transport::send or an Exchange's own functions.
class ExchangeListener {
public:
    /// At a stream's first output; for an observed attempt, after every read from then on.
    virtual void onOutput() = 0;
    /// The listener may destroy the exchange.
    virtual void onEnd() = 0;

protected:
    ~ExchangeListener() = default;
};

/// An attempt under way. Destroying it hangs up.
class Exchange {
public:
    Exchange() = default;
    virtual ~Exchange() = default;
    Q_DISABLE_COPY_MOVE(Exchange)

    /// As it stands now.
    virtual Answer& answer() = 0;
    /// Ends it early. The answer gets this problem, unless it was already whole or refused.
    virtual void abandon(Problem why) = 0;
    /// While paused nothing is read, so the sender is held back.
    virtual void setPaused(bool /*paused*/) {}
};

class Transport {
public:
    Transport() = default;
    virtual ~Transport() = default;
    Q_DISABLE_COPY_MOVE(Transport)

    virtual std::unique_ptr<Exchange> send(const Dispatch& dispatch, ExchangeListener& listener) = 0;
};

} // namespace bw
