#pragma once

#include "core/base/progress.h"
#include "core/metrics/minute_counter.h"
#include "core/metrics/snapshot.h"

#include <functional>

namespace bw {

class Database;
class Statement;

enum class RequestOrder { Id, Latency, Ttft, Attempts, Cost, Outcome, Model, Error };

struct RequestFilter {
    std::optional<Outcome> outcome{};
    std::optional<int> model{};        // with an error: the model of the attempt that had it
    std::optional<ErrorClass> error{}; // the request's own, or any of its attempts'
    TimeRange range{};                 // of the request's end
    std::optional<TimeRange> due{};
    RequestOrder order = RequestOrder::Id;
    bool descending = false;
    /// Its number, or words in its outcome, or in the status, error, message, model or request id of an attempt.
    QString text{};
    std::vector<RequestId> alsoMatchingText{};
};

/// A stored run, finished or not. Everything throws Failure.
class RunReader {
public:
    struct Replay {
        TimeRange range{};
        RecordSink* sink = nullptr; // also gets every record, in the order of the requests' ids
        std::function<void(const Interval&)> onSecond{};
        ProgressFn progress{};
    };

    explicit RunReader(const QString& path);
    ~RunReader();
    Q_DISABLE_COPY_MOVE(RunReader)

    [[nodiscard]] const RunInfo& info() const { return m_info; }
    [[nodiscard]] const QString& scenarioText() const { return m_scenarioText; }
    [[nodiscard]] const std::shared_ptr<const Scenario>& scenario() const { return m_scenario; }

    /// Runs the records through a ledger.
    SnapshotPtr replay(const Replay& options);
    SnapshotPtr snapshot() { return replay({}); }

    std::vector<RequestId> findRequests(const RequestFilter& filter);
    std::optional<RequestRecord> request(RequestId id);
    std::vector<AttemptRecord> attemptsOf(RequestId id);
    /// In order, from each model's last change before the request was due until the request ended.
    std::vector<EventRecord> breakerChangesAround(const RequestRecord& request);

    /// Of a gateway or a watch, from this time on, in order.
    std::vector<ModelMinute> minutesFrom(Instant from);
    /// A whole copy in one file, even while the run is under way.
    void copyTo(const QString& path);

private:
    enum class State { UnderWay, Ended, Killed };
    /// A condition on requests, in which ?1 is the text.
    std::string searchCondition(const RequestFilter& filter);
    template <class Record>
    bool readNext(Statement& query, Record& record);

    std::unique_ptr<Database> m_database;
    RunInfo m_info;
    State m_state = State::UnderWay;
    QString m_scenarioText;
    std::shared_ptr<const Scenario> m_scenario;
};

/// Whether a program is still writing this run.
bool isBeingWritten(const QString& path);

} // namespace bw
