#pragma once

#include "core/client/client.h"
#include "core/gateway/affinity.h"
#include "core/net/http_server.h"
#include "core/run/daily_cap.h"

namespace bw {

/// Carries one request's answer back to the gateway's caller.
class Relay final : public HttpConnection::Responder, public Requester {
public:
    struct Asked {
        Api format = Api::OpenAi;
        int firstModel = 0;
        bool stream = false;
        bool takesFixedAnswer = true;            // a sentence cannot stand in for a vector, or for a conversation
        std::optional<std::size_t> conversation; // if it is worth remembering
    };

    Relay(HttpConnection& connection, const Scenario& scenario, const DailyCap& cap, Affinity& affinity,
          const Asked& asked)
        : m_connection(connection), m_scenario(scenario), m_cap(cap), m_affinity(affinity), m_asked(asked)
    {
    }

    /// Ignored if the result has already come.
    void follow(Client::Handle handle) { m_handle = std::move(handle); }

private:
    void onHangUp() override { m_handle.cancel(); }
    void onDrained() override;
    void onOutput(const Output& output) override;
    void onResult(const Result& result) override;

    [[nodiscard]] std::string fieldsFor(int model, int attempts, bool degraded) const;
    [[nodiscard]] std::string fixedAnswer(std::string_view text) const;
    void remember(const Result& result);
    void fail(const Result& result);

    HttpConnection& m_connection;
    const Scenario& m_scenario;
    const DailyCap& m_cap;
    Affinity& m_affinity;
    Asked m_asked;
    bool m_hasBegun = false;
    bool m_isPaused = false;
    Client::Handle m_handle;
};

} // namespace bw
