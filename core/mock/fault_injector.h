#pragma once

#include "core/client/transport.h"
#include "core/mock/sim_transport.h"

namespace bw {

/// Makes real endpoints seem to fail, without touching them: a struck attempt is refused here, held back, or
/// broken off after its first output. It never makes up an answer.
class FaultInjector final : public Transport {
public:
    FaultInjector(const Scenario& scenario, Transport& real, Clock& clock);

    void inject(const Incident& incident);
    std::unique_ptr<Exchange> send(const Dispatch& dispatch, ExchangeListener& listener) override;

private:
    Transport& m_real;
    Clock& m_clock;
    std::vector<bool> m_isReal;
    MockProvider m_faults;
    Instant m_quietFrom{};
};

} // namespace bw
