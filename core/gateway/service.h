#pragma once

#include "core/base/live_clock.h"
#include "core/gateway/gateway.h"
#include "core/run/live_run.h"

#include <QDate>

#include <list>

namespace bw {

/// A gateway that runs for weeks. A reload, or a new day, starts a new stored run on the same socket, while the
/// old one finishes its requests.
class GatewayService {
public:
    static constexpr Duration kLongestDrain = 10min;

    /// All are called on the thread that made the service, and none may block or destroy it.
    struct Callbacks {
        std::function<void(const SnapshotPtr&, const Storage&)> onSnapshot;
        std::function<void(const QString&)> log;
        std::function<void()> onEnd;
        std::function<QDate()> today = [] { return QDate::currentDate(); };
    };

    /// Throws Failure.
    GatewayService(Plan plan, Callbacks callbacks, std::optional<quint16> metricsPort = {});
    ~GatewayService();
    Q_DISABLE_COPY_MOVE(GatewayService)

    /// Throws Failure, and then nothing has changed.
    void reload(Plan plan);
    /// Takes no more requests, and ends once those under way have.
    void drain();
    /// Cuts them.
    void stop();
    /// Until the next reload or midnight.
    void inject(const Incident& incident);

    /// These are of the run that began last. The snapshot is null at the very start.
    [[nodiscard]] const Storage& storage() const { return m_storage; }
    [[nodiscard]] const SnapshotPtr& newest() const { return m_newest; }
    /// 0 if none was asked for.
    [[nodiscard]] quint16 metricsPort() const { return m_metricsPort; }

private:
    struct Run {
        Storage storage = Storage::inHistory();
        qintptr listener = -1;
        std::optional<LiveRun> live;
    };

    void begin(Plan plan, std::optional<qintptr> listener);
    [[nodiscard]] std::vector<AlertState> alertsFor(const Scenario& next) const;
    void retire(Run& run, bool hasHeir);
    void onSnapshot(Run& run, const SnapshotPtr& snapshot);
    void rollOver();
    /// These two are called on a run's thread.
    void logLater(const QString& line);
    void adoptLater(qintptr connection);

    QObject m_home;
    Callbacks m_callbacks;
    std::shared_ptr<Affinity> m_affinity = std::make_shared<Affinity>();
    Plan m_plan;
    QDate m_day;
    Storage m_storage;
    SnapshotPtr m_newest;
    LiveClock m_clock;
    HttpServer m_metrics;
    quint16 m_metricsPort;
    bool m_isEnding = false;
    std::list<Run> m_runs; // the last takes new connections
};

} // namespace bw
