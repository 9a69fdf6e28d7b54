#include "app/cli/commands.h"
#include "app/cli/run_output.h"
#include "app/cli/terminal.h"
#include "core/base/live_clock.h"
#include "core/base/platform.h"
#include "core/gateway/reload_check.h"
#include "core/gateway/service.h"
#include "core/report/text_report.h"

#include <QEventLoop>

namespace bw::cli {

namespace {

void log(const QString& line)
{
    print(QDateTime::currentDateTimeUtc().toString(Qt::ISODateWithMs) + ' ' + line + '\n');
}

class Server {
public:
    explicit Server(const Options& options) : m_options(options), m_limit(m_clock, [this] { m_service->stop(); }) {}

    ExitCode run(const ScenarioFile& file)
    {
        m_file = file;
        m_scenario = file.read();
        const Plan plan = planOf(m_scenario);
        QEventLoop loop;
        platform::onSignals(&loop, [this](platform::Signal signal) { obey(signal); });
        m_service.emplace(plan,
                          GatewayService::Callbacks{[this](const SnapshotPtr& snapshot, const Storage& storage) {
                                                        show(snapshot, storage);
                                                    },
                                                    log, [&] { loop.quit(); }},
                          m_options.metricsPort);
        if (m_options.metricsPort)
            tell(QString("Metrics are at http://127.0.0.1:%1/metrics").arg(m_service->metricsPort()));
        if (const auto limit = limitFrom(m_options, *plan.scenario))
            m_limit.startIn(*limit);
        loop.exec();
        const Snapshot& last = *m_service->newest();
        return conclude(last, m_service->storage(), m_options,
                        m_hasLostRecords ? ExitCode::CouldNot : exitCodeOf(last));
    }

private:
    struct Shown {
        EventLog events;
        SnapshotPtr last;
    };

    [[nodiscard]] Plan planOf(Scenario scenario) const
    {
        scenario.monitoring.port = m_options.port.value_or(scenario.monitoring.port);
        Plan plan = Plan::live(forGateway(scenario));
        tellNotices(scenario, Use::Gateway, m_options);
        return plan;
    }

    void obey(platform::Signal signal)
    {
        if (signal == platform::Signal::Interrupt) {
            m_service->stop();
        } else if (signal == platform::Signal::Terminate) {
            log("draining");
            m_service->drain();
        } else {
            reload();
        }
    }

    void reload()
    {
        const QString kept = "reload_failed The old settings stay. ";
        try {
            if (!m_options.subject.empty())
                m_file = scenarioFrom(m_options, m_file);
            const Scenario next = m_file.read();
            checkReload(m_scenario, next);
            m_service->reload(planOf(next));
            m_scenario = next;
            log("reloaded");
        } catch (const BadInput& error) {
            log(kept + m_file.explain(error));
        } catch (const Failure& failure) {
            log(kept + failure.message());
        }
    }

    void show(const SnapshotPtr& snapshot, const Storage& storage)
    {
        Shown& shown = m_shown[storage.id];
        if (shown.last) {
            tellOfStorage(*shown.last, *snapshot);
        } else {
            const Scenario& scenario = *snapshot->scenario;
            print("The gateway is at " + snapshot->info.address + "\n  " +
                  RouteTable(scenario).description(scenario).join("\n  ") + '\n');
        }
        shown.events.show(*snapshot);
        shown.last = snapshot;
        if (snapshot == m_service->newest()) {
            showProgress(progressLine(*snapshot));
        } else if (snapshot->info.stopReason && !snapshot->info.storeProblem().isEmpty()) {
            m_hasLostRecords = true;
            log(QString("run_incomplete id=%1 requests=%2 %3")
                    .arg(storage.id, QString::number(snapshot->totals.ended), snapshot->info.storeProblem()));
        } else if (snapshot->info.stopReason) {
            log(QString("run_stored id=%1 requests=%2").arg(storage.id).arg(snapshot->totals.ended));
        }
        if (snapshot->info.stopReason)
            m_shown.remove(storage.id);
    }

    const Options& m_options;
    ScenarioFile m_file;
    Scenario m_scenario; // the one in effect, before forGateway() fills in its defaults
    bool m_hasLostRecords = false;
    LiveClock m_clock;

    Timer m_limit;
    QMap<QString, Shown> m_shown;

    std::optional<GatewayService> m_service;
};

} // namespace

ExitCode serve(const Options& options, const ScenarioFile& file)
{
    makeOutputAsynchronous();
    return Server(options).run(file);
}

} // namespace bw::cli
