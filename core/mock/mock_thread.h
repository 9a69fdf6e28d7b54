#pragma once

#include "core/base/live_clock.h"
#include "core/base/worker_thread.h"
#include "core/client/transport.h"
#include "core/mock/mock_server.h"

#include <QNetworkRequest>

namespace bw {

/// The mock provider on loopback and on a thread of its own, so that it cannot delay the client.
class MockThread {
public:
    /// Throws Failure.
    explicit MockThread(const Scenario& scenario);
    ~MockThread();
    Q_DISABLE_COPY_MOVE(MockThread)

    [[nodiscard]] quint16 port() const { return m_port; }
    /// Incidents count from this moment.
    void restartAt(SteadyTime start);
    void inject(const Incident& incident);

private:
    WorkerThread m_thread{"mock"};
    std::optional<LiveClock> m_clock;
    std::optional<MockServer> m_server;
    quint16 m_port = 0;
};

/// Tells the mock which attempt this is, so that it meets the same luck as in a simulation.
void addMockHeader(QNetworkRequest& request, const Dispatch& dispatch);

} // namespace bw
