#include "core/run/run_recorder.h"

#include "core/protocol/providers.h"
#include "core/report/display.h"
#include "core/store/history.h"

namespace bw {
namespace {

/// The same model is often tried at several relays.
QString nameFor(const Model& model)
{
    return model.endpoint.isMock() || !model.provider.isEmpty()
               ? model.label
               : model.label + " · " + baseUrlOf(model.endpoint.url).authority();
}

} // namespace

Storage Storage::inHistory()
{
    const History history;
    history.prune();
    return in(history.folder());
}

Storage Storage::in(const QString& folder)
{
    const QString id = History::newId();
    return {id, folder + '/' + id + ".sqlite"};
}

RunRecorder::RunRecorder(const Plan& plan, RunKind kind, const Storage& storage, Clock& clock)
    : m_plan(plan), m_clock(clock), m_ledger(plan.scenario), m_alerts(*plan.scenario, kind, clock, m_sinks)
{
    m_info.id = storage.id;
    m_info.name = plan.scenario->name.isEmpty() ? nameFor(plan.scenario->models.front()) : plan.scenario->name;
    if (const std::size_t others = plan.scenario->models.size() - 1; plan.scenario->name.isEmpty() && others > 0)
        m_info.name += QString(" +%1").arg(others);
    m_info.kind = kind;
    m_info.baseline = plan.baseline;
    m_info.simulated = plan.isSimulated();
    m_info.startedAt = QDateTime::currentDateTimeUtc();
    if (kind == RunKind::Load)
        m_info.plannedLength = plan.length();
    if (plan.shard.isSet)
        m_info.shard = QString("%1/%2").arg(plan.shard.index + 1).arg(plan.shard.count);
    m_sinks.attach(m_ledger);
    if (!storage.file.isEmpty())
        m_sinks.attach(m_writer.emplace(storage.file, *plan.scenario, m_info));
    if (!plan.scenario->monitoring.alerts.empty())
        m_sinks.attach(m_alerts);
}

void RunRecorder::open()
{
    m_info.startedAt = QDateTime::currentDateTimeUtc();
    m_alerts.start();
    const Scenario& scenario = *m_plan.scenario;
    for (const Incident& incident : scenario.incidents) {
        const auto isStruck = [&](const Model& model) {
            return (m_plan.isSimulated() || model.endpoint.isMock()) &&
                   (incident.model.isEmpty() || incident.model == model.label);
        };
        if (std::ranges::any_of(scenario.models, isStruck))
            announce(incident);
    }
}

void RunRecorder::announce(const Incident& incident)
{
    const auto model = static_cast<int>(m_plan.scenario->labels().indexOf(incident.model));
    const QString detail =
        incident.fault.name() + (incident.share < 1 ? ", " + display::percent(incident.share) : "");
    for (const auto& [kind, at] : {std::pair{EventKind::IncidentStart, incident.at},
                                   {EventKind::IncidentEnd, incident.at + incident.duration}}) {
        const EventRecord event{Instant{at}, kind, model, detail.toStdString()};
        m_announcements.emplace_back(m_clock, [this, event] { m_sinks.add(event); }).startAt(event.at);
    }
}

void RunRecorder::update(const std::function<UnderWay()>& underWay)
{
    const Instant now = m_clock.now();
    m_info.elapsed = now.time_since_epoch();
    m_ledger.advanceTo(now);
    m_info.alerts = m_alerts.states();
    const SteadyTime realNow = std::chrono::steady_clock::now();
    if (m_writer && realNow - m_lastFlush > 400ms) {
        m_lastFlush = realNow;
        m_writer->flush(m_info, m_ledger.totals(), underWay ? underWay() : UnderWay());
        m_info.recordProblem = m_writer->problem();
    }
}

SnapshotPtr RunRecorder::close(StopReason reason, Instant now)
{
    m_announcements.clear();
    m_alerts.stop();
    m_info.alerts.clear();
    m_info.elapsed = now.time_since_epoch();
    m_info.stopReason = reason;
    m_ledger.finish(now);
    if (m_writer) {
        m_writer->finish(m_info, m_ledger.totals());
        m_info.recordProblem = m_writer->problem();
    }
    return snapshot();
}

} // namespace bw
