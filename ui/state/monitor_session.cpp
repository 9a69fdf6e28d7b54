#include "ui/state/monitor_session.h"

#include "core/scenario/writer.h"
#include "core/watch/watch.h"

namespace bw {

namespace {

/// Those that monitoring goes by.
QMap<QString, QJsonValue> settingsOf(const Scenario& scenario)
{
    auto settings = flatSettings(scenario);
    settings["notify.webhook"] = scenario.monitoring.webhook;
    settings.removeIf([&](const auto& setting) {
        const QString table = setting.key().section('.', 0, 0);
        const bool isOfTests = table == "load" || table == "prompt" || table == "thresholds";
        return (isOfTests && setting.key() != "load.max_spend") || (table == "mock" && !scenario.usesMock());
    });
    return settings;
}

} // namespace

void MonitorSession::start(const Scenario& scenario, const PastedKeys& keys, std::optional<quint16> metricsPort)
{
    if (m_kind == RunKind::Watch)
        startWatch(Plan::live(forWatching(scenario), keys), metricsPort);
    else
        startGateway(Plan::live(forGateway(scenario), keys), metricsPort);
    m_settings = settingsOf(scenario);
    m_latest.reset();
    m_servesMetrics = metricsPort.has_value();
    emit stateChanged();
}

void MonitorSession::startWatch(const Plan& plan, std::optional<quint16> metricsPort)
{
    const RunOptions options{.kind = m_kind,
                             .driver = driverOf<WatchDriver>(),
                             .storage = Storage::inHistory(),
                             .metricsPort = metricsPort};
    m_watch = std::make_unique<LiveRun>(plan, options, [this](const SnapshotPtr& snapshot) {
        onSnapshot(snapshot);
        if (snapshot->info.stopReason)
            onEnd();
    });
    m_file = options.storage.file;
}

void MonitorSession::startGateway(const Plan& plan, std::optional<quint16> metricsPort)
{
    const auto show = [this](const SnapshotPtr& snapshot, const Storage& storage) {
        if (snapshot != m_gateway->newest()) {
            emit updated(snapshot); // of yesterday's run, which may be on show
            return;
        }
        if (std::exchange(m_file, storage.file) != storage.file)
            m_latest.reset();
        onSnapshot(snapshot);
    };
    const auto endLater = [this] { QMetaObject::invokeMethod(this, &MonitorSession::onEnd, Qt::QueuedConnection); };
    m_gateway = std::make_unique<GatewayService>(
        plan, GatewayService::Callbacks{show, [](const QString& /*line*/) {}, endLater, today}, metricsPort);
    m_file = m_gateway->storage().file;
}

void MonitorSession::stop()
{
    if (m_watch)
        m_watch->stop();
    if (m_gateway)
        m_gateway->stop();
}

void MonitorSession::inject(const Incident& incident)
{
    if (m_watch)
        m_watch->inject(incident);
    if (m_gateway)
        m_gateway->inject(incident);
}

bool MonitorSession::differsFrom(const Scenario& scenario) const
{
    return isRunning() && settingsOf(scenario) != m_settings;
}

void MonitorSession::onSnapshot(const SnapshotPtr& snapshot)
{
    for (const AlertMessage& alert : alertsSince(std::exchange(m_latest, snapshot), *snapshot))
        emit alerted(alert);
    emit updated(snapshot);
}

void MonitorSession::onEnd()
{
    m_watch.reset();
    m_gateway.reset();
    emit updated(m_latest);
    emit stateChanged();
}

} // namespace bw
