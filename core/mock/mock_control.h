#pragma once

#include "core/mock/call_log.h"
#include "core/mock/provider.h"
#include "core/net/http_server.h"

namespace bw {

/// Lets other people's tests set the mock's faults, and see its calls.
class MockControl {
public:
    MockControl(const Scenario& scenario, bool takesAnyName, MockProvider& provider, Clock& clock)
        : m_labels(takesAnyName ? QStringList() : scenario.labels()), m_scripted(scenario.incidents),
          m_provider(provider), m_clock(clock)
    {
    }

    /// False if the path is not one of its own.
    bool handle(const HttpRequest& request, HttpConnection& connection);
    /// Back to the scenario's own incidents, and no calls.
    void reset();
    CallLog& log() { return m_log; }

    bool hashesPrompts = false; // which costs as much as answering

private:
    void addFaults(const std::string& body);

    QStringList m_labels; // empty if any name will do
    std::vector<Incident> m_scripted;
    MockProvider& m_provider;
    Clock& m_clock;
    CallLog m_log;
    qsizetype m_added = 0;
};

} // namespace bw
