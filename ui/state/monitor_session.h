#pragma once

#include "core/gateway/service.h"
#include "ui/state/run_alerts.h"

namespace bw {

/// A watch or a gateway. It goes on whatever else the window does.
class MonitorSession : public QObject {
    Q_OBJECT

public:
    explicit MonitorSession(RunKind kind) : m_kind(kind) {}

    /// Throws Failure.
    void start(const Scenario& scenario, const PastedKeys& keys, std::optional<quint16> metricsPort);
    void stop();
    void inject(const Incident& incident);

    [[nodiscard]] RunKind kind() const { return m_kind; }
    [[nodiscard]] bool isRunning() const { return m_watch || m_gateway; }
    [[nodiscard]] bool servesMetrics() const { return isRunning() && m_servesMetrics; }
    /// Null unless it is running, and for its first moment.
    [[nodiscard]] SnapshotPtr current() const { return isRunning() ? m_latest : nullptr; }
    [[nodiscard]] const QString& file() const { return m_file; }
    /// Whether it is running with other settings than these.
    [[nodiscard]] bool differsFrom(const Scenario& scenario) const;

    /// A new day starts a new stored run of the gateway.
    std::function<QDate()> today = [] { return QDate::currentDate(); };

signals:
    void updated(const bw::SnapshotPtr& snapshot);
    void stateChanged();
    void alerted(const bw::AlertMessage& alert);

private:
    void startWatch(const Plan& plan, std::optional<quint16> metricsPort);
    void startGateway(const Plan& plan, std::optional<quint16> metricsPort);
    void onSnapshot(const SnapshotPtr& snapshot);
    void onEnd();

    RunKind m_kind;
    QString m_file;
    QMap<QString, QJsonValue> m_settings;
    SnapshotPtr m_latest;
    bool m_servesMetrics = false;
    std::unique_ptr<LiveRun> m_watch;
    std::unique_ptr<GatewayService> m_gateway;
};

} // namespace bw
