#include "core/run/live_run.h"

#include "core/metrics/lag_monitor.h"
#include "core/mock/fault_injector.h"
#include "core/mock/mock_thread.h"
#include "core/net/net_transport.h"
#include "core/report/prometheus.h"
#include "core/run/server_watch.h"
#include "core/run/webhook.h"

#include <QFile>

namespace bw {
namespace {

constexpr Duration kSnapshotEvery = 250ms;

} // namespace

/// All that lives on the run's thread.
class LiveRun::Engine {
public:
    Engine(Plan plan, const RunOptions& options, Listener publish)
        : m_plan(std::move(plan)), m_publish(std::move(publish)), m_mock(startMock()),
          m_network(m_plan.targets, m_clock), m_injector(*m_plan.scenario, m_network, m_clock),
          m_webhook(*m_plan.scenario),
          m_metrics(m_clock, metricsHandler([this] { return m_recorder->snapshot(); })), m_lag(m_clock),
          m_start(m_clock, [this] { begin(); }), m_tick(m_clock, [this] { tick(); })
    {
        const quint16 metricsPort =
            options.metricsPort ? m_metrics.listen(QHostAddress::LocalHost, *options.metricsPort) : 0;
        m_recorder.emplace(m_plan, options.kind, options.storage, m_clock);
        m_recorder->alerts().carryOn(options.alerts);
        m_recorder->alerts().onChange = [this](const EventRecord& event) {
            m_webhook.post(event, m_recorder->info().kind, [this](const std::string& reason) {
                if (!m_hasFinished && !reason.empty())
                    m_recorder->sink().add(EventRecord{m_clock.now(), EventKind::WebhookFailed, kNoModel, reason});
            });
        };
        if (metricsPort != 0)
            m_recorder->info().metricsAddress = QString("http://127.0.0.1:%1/metrics").arg(metricsPort);
        const RunContext context{m_plan,
                                 m_clock,
                                 m_injector,
                                 m_recorder->sink(),
                                 m_recorder->info(),
                                 [this](StopReason reason) { finish(reason); },
                                 [this] { return m_recorder->snapshot(); }};
        try {
            m_driver = options.driver(context);
        } catch (const Failure&) {
            m_recorder.reset();
            QFile::remove(options.storage.file);
            throw;
        }
        if (options.startAt)
            m_servers = ServerWatch::of(m_plan);
        const std::chrono::milliseconds wait(
            options.startAt ? QDateTime::currentDateTimeUtc().msecsTo(*options.startAt) : 0);
        m_start.startAt(Instant());
        restartIn(wait);
    }

    void withDriver(const std::function<void(Driver&)>& work)
    {
        if (!m_hasFinished)
            work(*m_driver);
    }

    void stop()
    {
        if (m_clock.now() < Instant())
            m_clock.restartAt(std::chrono::steady_clock::now());
        withDriver(&Driver::stop);
    }

    void inject(Incident incident)
    {
        if (m_hasFinished)
            return;
        incident.at = std::max(m_clock.now(), Instant()).time_since_epoch();
        if (m_mock)
            m_mock->inject(incident);
        m_injector.inject(incident);
        m_recorder->announce(incident);
    }

private:
    std::unique_ptr<MockThread> startMock()
    {
        if (!m_plan.scenario->usesMock())
            return nullptr;
        auto mock = std::make_unique<MockThread>(m_plan.shareOfScenario());
        for (Target& target : m_plan.targets) {
            if (!target.isMock)
                continue;
            target.base = QUrl(QString("http://127.0.0.1:%1/v1").arg(mock->port()));
            target.addHeaders = addMockHeader;
        }
        return mock;
    }

    void restartIn(Duration wait)
    {
        m_clock.restartAt(std::chrono::steady_clock::now() + wait);
        if (m_mock)
            m_mock->restartAt(m_clock.start());
    }

    void begin()
    {
        // The first reading is waited for here, where it holds up neither the window nor the first request.
        if (!m_servers && m_recorder->info().kind == RunKind::Load) {
            m_servers = ServerWatch::of(m_plan);
            if (m_servers)
                restartIn(0s);
        }
        m_recorder->open();
        // Other kinds of run are mostly idle, and may sleep with the machine.
        if (m_recorder->info().kind == RunKind::Load)
            m_lag.start();
        m_driver->start();
        tick();
    }

    void noteLag()
    {
        RunInfo& info = m_recorder->info();
        info.lag = m_lag.lag();
        if (info.kind == RunKind::Load)
            info.lag.stackP95 = m_network.handOverLag();
    }

    void tick()
    {
        // Time that the machine slept is a gap in an endless run. A load test would answer it with a burst.
        const Duration slept = platform::timeAsleep() - m_timeAsleep;
        if (slept > 1s && m_recorder->info().kind != RunKind::Load) {
            m_timeAsleep += slept;
            m_clock.restartAt(m_clock.start() - slept);
        }
        noteLag();
        if (m_servers)
            m_servers->deliver(m_recorder->sink(), m_clock.start(), m_clock.now());
        m_recorder->update([this] { return m_driver->underWay(); });
        m_publish(m_recorder->snapshot());
        m_tick.startIn(kSnapshotEvery);
    }

    void finish(StopReason reason)
    {
        m_hasFinished = true;
        m_start.stop();
        m_tick.stop();
        noteLag();
        m_lag.stop();
        const Instant end = m_clock.now();
        if (m_servers) {
            m_servers->finish();
            m_servers->deliver(m_recorder->sink(), m_clock.start(), end);
        }
        m_publish(m_recorder->close(reason, end));
    }

    Plan m_plan;
    Listener m_publish;
    LiveClock m_clock;
    std::unique_ptr<MockThread> m_mock;
    NetTransport m_network;
    FaultInjector m_injector;
    Webhook m_webhook;
    std::optional<RunRecorder> m_recorder;
    HttpServer m_metrics;
    LagMonitor m_lag;
    std::unique_ptr<ServerWatch> m_servers;
    std::unique_ptr<Driver> m_driver;
    bool m_hasFinished = false;
    Duration m_timeAsleep = platform::timeAsleep();
    Timer m_start;
    Timer m_tick;
};

LiveRun::LiveRun(Plan plan, const RunOptions& options, Listener listener) : m_listener(std::move(listener))
{
    const auto publish = [this](const SnapshotPtr& snapshot) {
        // A copy, since the listener may destroy the run.
        QMetaObject::invokeMethod(
            &m_home, [this, snapshot] { Listener{m_listener}(snapshot); }, Qt::QueuedConnection);
    };
    m_thread.call([&] { m_engine = std::make_unique<Engine>(std::move(plan), options, publish); });
}

LiveRun::~LiveRun()
{
    m_thread.call([this] {
        m_engine->stop();
        m_engine.reset();
    });
}

void LiveRun::stop()
{
    m_thread.post([this] { m_engine->stop(); });
}

void LiveRun::setPace(double pace)
{
    withDriver([pace](Driver& driver) { driver.setPace(pace); });
}

void LiveRun::inject(const Incident& incident)
{
    m_thread.post([this, incident] { m_engine->inject(incident); });
}

void LiveRun::withDriver(std::function<void(Driver&)> work)
{
    m_thread.post([this, work = std::move(work)] { m_engine->withDriver(work); });
}

} // namespace bw
