#pragma once

#include "core/metrics/minute_counter.h"
#include "core/metrics/snapshot.h"

#include <QLockFile>

#include <condition_variable>
#include <mutex>
#include <thread>

namespace bw {

class Database;

/// Writes a run's records to its file as they happen, from a thread of its own.
class RunWriter final : public RecordSink {
public:
    /// Makes the file whole before it takes its name, so that a crash cannot leave half of one. Throws Failure.
    RunWriter(const QString& path, const Scenario& scenario, const RunInfo& info);
    ~RunWriter() override;
    Q_DISABLE_COPY_MOVE(RunWriter)

    void add(const AttemptRecord& attempt) override;
    void add(const RequestRecord& request) override { m_filling.requests.push_back(request); }
    void add(const EventRecord& event) override;
    void sampled(const ServerSample& sample) override { m_filling.samples.push_back(sample); }

    /// Hands over what has been added, with the state of the run, to be written in one transaction.
    void flush(const RunInfo& info, const Totals& totals, UnderWay underWay = {});
    /// Flushes, and waits until all is on disk.
    void finish(const RunInfo& info, const Totals& totals);
    /// Why writing is failing, or has been given up; empty if all is well. Meanwhile records wait in memory, up to
    /// a bound, and are tried again.
    [[nodiscard]] QString problem() const;

    /// While the writer holds this lock, the run is under way rather than interrupted.
    static QString lockPathOf(const QString& path) { return path + ".lock"; }

private:
    struct State;
    struct Batch {
        std::vector<RequestRecord> requests;
        std::vector<AttemptRecord> attempts;
        std::vector<EventRecord> events;
        std::vector<ModelMinute> minutes;
        std::vector<ServerSample> samples;
        std::shared_ptr<State> state;

        [[nodiscard]] std::size_t size() const { return 1 + requests.size() + attempts.size() + events.size(); }
    };

    void handOver();
    void writeUntilClosed();
    void write(const std::vector<Batch>& batches);
    void giveUp(const QString& cause);
    void close();

    std::unique_ptr<Database> m_database;
    QLockFile m_lock;
    QString m_currency;
    bool m_mayWait; // a simulation or an import can outrun the disk, and loses nothing by waiting for it
    Batch m_filling;
    std::optional<MinuteCounter> m_minutes; // for monitoring
    mutable std::mutex m_mutex;
    std::condition_variable m_changed;
    std::vector<Batch> m_waiting;
    std::size_t m_unwrittenRecords = 0;
    bool m_isClosing = false;
    bool m_hasGivenUp = false;
    QString m_cause; // of the latest failure
    QString m_problem;
    std::thread m_thread;
};

} // namespace bw
