#pragma once

#include "core/mock/mock_control.h"
#include "core/mock/provider.h"
#include "core/net/http_server.h"

namespace bw {

/// Tells the built-in mock "model request attempt expected-output key", so that every policy meets the same faults.
inline constexpr const char* kMockHeader = "x-breakwater-mock";

/// The mock provider's HTTP face. It speaks every API, by path.
class MockServer {
public:
    /// With `takesAnyName`, a model that the scenario does not list is played as its first, rather than refused.
    MockServer(const Scenario& scenario, Clock& clock, bool takesAnyName = false);

    /// On loopback. Returns the port. Throws Failure.
    quint16 listen(quint16 port = 0) { return m_http.listen(QHostAddress::LocalHost, port); }
    void inject(const Incident& incident) { m_provider.inject(incident); }
    /// For a mock that other programs call: from now on it keeps a log, and can be controlled.
    MockControl& openControl(const Scenario& scenario)
    {
        return m_control.emplace(scenario, m_takesAnyName, m_provider, m_clock);
    }

private:
    void handle(const HttpRequest& request, HttpConnection& connection);
    void answer(Api api, const HttpRequest& request, HttpConnection& connection);
    [[nodiscard]] std::optional<int> modelNamed(std::string_view name) const;

    Clock& m_clock;
    MockProvider m_provider;
    std::optional<MockControl> m_control;
    std::vector<std::string> m_names;
    std::vector<std::string> m_labels;
    bool m_takesAnyName;
    int m_defaultOutput;
    std::int64_t m_received = 0;
    HttpServer m_http;
};

} // namespace bw
