#pragma once

#include "core/client/transport.h"
#include "core/net/connection_pool.h"

#include <map>

namespace bw {

/// Sends attempts over the network.
class NetTransport final : public Transport {
public:
    NetTransport(const std::vector<Target>& targets, Clock& clock);

    std::unique_ptr<Exchange> send(const Dispatch& dispatch, ExchangeListener& listener) override;
    /// The worst of any pool.
    [[nodiscard]] Duration handOverLag() const;

private:
    friend class NetExchange;

    struct Destination {
        Target target;
        std::map<std::pair<Api, int>, QNetworkRequest> requests; // by format and key
        std::unique_ptr<ConnectionPool> pool;
        std::array<std::string, 3> cleanWords{}; // the last model, finish reason and tier found to hold no secret
    };

    Clock& m_clock;
    std::string m_runToken; // keeps idempotency keys from repeating across runs
    std::string m_scratch;
    std::vector<Destination> m_destinations;
    QObject m_lingering; // the parent of replies whose answer is over but whose HTTP message is not
};

} // namespace bw
