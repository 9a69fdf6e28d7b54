#pragma once

#include "core/base/live_clock.h"
#include "core/base/worker_thread.h"
#include "core/client/records.h"
#include "core/run/plan.h"

#include <memory>
#include <mutex>
#include <vector>

namespace bw {

/// Reads the servers' own metrics once a second, on a thread of its own so that it cannot delay the load.
class ServerWatch {
public:
    /// Waits for a first reading. Null if no model names a page.
    static std::unique_ptr<ServerWatch> of(const Plan& plan);

    explicit ServerWatch(const Plan& plan);
    ~ServerWatch();
    Q_DISABLE_COPY_MOVE(ServerWatch)

    /// Waits for a last reading, which has every answer in its counters.
    void finish();
    /// Gives what has been read since the last call, with times between the clock's start and `latest`.
    void deliver(RecordSink& sink, SteadyTime start, Instant latest);

private:
    class Reader;

    void keep(SteadyTime at, ServerSample sample);

    std::mutex m_mutex;
    std::vector<std::pair<SteadyTime, ServerSample>> m_samples;
    std::unique_ptr<Reader> m_reader;
    WorkerThread m_thread{"metrics"};
};

} // namespace bw
