#include "core/gateway/service.h"

#include "core/base/failure.h"
#include "core/base/platform.h"
#include "core/report/prometheus.h"

#include <QTimer>

namespace bw {

GatewayService::GatewayService(Plan plan, Callbacks callbacks, std::optional<quint16> metricsPort)
    : m_callbacks(std::move(callbacks)), m_metrics(m_clock, metricsHandler([this] { return m_newest; })),
      m_metricsPort(metricsPort ? m_metrics.listen(QHostAddress::LocalHost, *metricsPort) : 0)
{
    begin(std::move(plan), std::nullopt);
}

GatewayService::~GatewayService() = default;

void GatewayService::begin(Plan plan, std::optional<qintptr> listener)
{
    // Qt aborts if it cannot create a thread's event loop.
    if (platform::descriptorsAreNearlyGone())
        throw Failure("Too few file descriptors are left to start a stored run. Raise ulimit -n.");
    std::list<Run> starting(1);
    Run& run = starting.front();
    const Inheritance inheritance{m_affinity, listener, [this](const QString& line) { logLater(line); }};
    const auto makeGateway = [&](const RunContext& context) {
        auto gateway = std::make_unique<Gateway>(context, inheritance);
        run.listener = gateway->listener();
        return gateway;
    };
    const RunOptions options{.kind = RunKind::Gateway,
                             .driver = makeGateway,
                             .storage = run.storage,
                             .alerts = alertsFor(*plan.scenario)};
    run.live.emplace(plan, options, [this, &run](const SnapshotPtr& snapshot) { onSnapshot(run, snapshot); });
    m_runs.splice(m_runs.end(), starting);
    m_plan = std::move(plan);
    m_storage = run.storage;
    m_day = m_callbacks.today();
}

std::vector<AlertState> GatewayService::alertsFor(const Scenario& next) const
{
    const bool areTheSame = m_newest && m_newest->scenario->labels() == next.labels() &&
                            m_newest->scenario->monitoring.alerts == next.monitoring.alerts;
    return areTheSame ? m_newest->info.alerts : std::vector<AlertState>();
}

void GatewayService::reload(Plan plan)
{
    if (m_isEnding)
        throw Failure("The gateway is ending.");
    const Monitoring& before = m_plan.scenario->monitoring;
    const Monitoring& after = plan.scenario->monitoring;
    const bool keepsAddress = before.listen == after.listen && before.port == after.port;
    if (!keepsAddress && before.port == after.port)
        throw Failure("To listen at another address on the same port, restart the gateway.");
    Run& old = m_runs.back();
    begin(std::move(plan), keepsAddress ? std::optional(old.listener) : std::nullopt);
    retire(old, keepsAddress);
}

void GatewayService::retire(Run& run, bool hasHeir)
{
    HttpServer::Heir heir;
    if (hasHeir)
        heir = [this](qintptr connection) { adoptLater(connection); };
    run.live->withDriver([heir](Driver& driver) { static_cast<Gateway&>(driver).retire(heir); });
}

void GatewayService::drain()
{
    if (std::exchange(m_isEnding, true))
        return;
    for (Run& run : m_runs)
        retire(run, false);
    QTimer::singleShot(std::chrono::ceil<std::chrono::milliseconds>(kLongestDrain), &m_home, [this] { stop(); });
}

void GatewayService::stop()
{
    m_isEnding = true;
    for (Run& run : m_runs)
        run.live->stop();
}

void GatewayService::inject(const Incident& incident)
{
    if (!m_runs.empty())
        m_runs.back().live->inject(incident);
}

void GatewayService::onSnapshot(Run& run, const SnapshotPtr& snapshot)
{
    if (run.storage.id == m_storage.id)
        m_newest = snapshot;
    m_callbacks.onSnapshot(snapshot, run.storage);
    if (snapshot->info.stopReason) {
        m_runs.remove_if([&](const Run& each) { return &each == &run; });
        if (m_runs.empty())
            m_callbacks.onEnd();
    } else if (!m_isEnding && m_callbacks.today() != m_day) {
        rollOver();
    }
}

void GatewayService::rollOver()
{
    m_day = m_callbacks.today();
    try {
        reload(m_plan);
    } catch (const Failure& failure) {
        m_callbacks.log("The new day goes on in yesterday's stored run. " + failure.message());
    }
}

void GatewayService::logLater(const QString& line)
{
    QMetaObject::invokeMethod(&m_home, [this, line] { m_callbacks.log(line); }, Qt::QueuedConnection);
}

void GatewayService::adoptLater(qintptr connection)
{
    // It is closed if no run is left to take it.
    const std::shared_ptr<void> closing(nullptr,
                                        [connection](void* /*unused*/) { platform::closeSocket(connection); });
    const auto adopt = [connection, closing](Driver& driver) {
        if (const qintptr copy = platform::duplicate(connection); copy >= 0)
            static_cast<Gateway&>(driver).adopt(copy);
    };
    const auto handOver = [this, adopt] {
        if (!m_runs.empty())
            m_runs.back().live->withDriver(adopt);
    };
    QMetaObject::invokeMethod(&m_home, handOver, Qt::QueuedConnection);
}

} // namespace bw
