#pragma once

#include "core/client/transport.h"
#include "core/mock/provider.h"

namespace bw {

/// What the live client would make of the plan's fault.
Problem problemOf(const MockPlan& plan);

/// A transport straight onto the mock's behaviour. It opens no socket, and a whole stream is two events.
class SimTransport final : public Transport {
public:
    SimTransport(const Scenario& scenario, Clock& clock)
        : m_clock(clock), m_provider(scenario, clock),
          m_isEmbedding(scenario.models.front().endpoint.api == Api::Embeddings)
    {
    }

    std::unique_ptr<Exchange> send(const Dispatch& dispatch, ExchangeListener& listener) override;

private:
    Clock& m_clock;
    MockProvider m_provider;
    bool m_isEmbedding;
};

} // namespace bw
