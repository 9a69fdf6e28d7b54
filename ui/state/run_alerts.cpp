#include "ui/state/run_alerts.h"

#include "core/base/failure.h"
#include "core/report/event_detail.h"
#include "core/report/tables.h"

namespace bw {

QList<AlertMessage> alertsSince(const SnapshotPtr& before, const Snapshot& now)
{
    QList<AlertMessage> messages;
    const qsizetype fresh = now.totals.events - (before ? before->totals.events : 0);
    for (const EventRecord& event : now.events.last(std::min(fresh, now.events.size()))) {
        if (!isOneOf(event.kind, EventKind::Alert, EventKind::AlertResolved))
            continue;
        const QString title = eventText(event.kind);
        messages.append({now.info.kind == RunKind::Load ? Tr::tr("%1, in a load test").arg(title) : title,
                         (now.labelOf(event.model) + ' ' + detailText(*now.scenario, event)).trimmed()});
    }
    return messages;
}

QString conditionOf(const AlertRule& rule, const Scenario& scenario)
{
    static constexpr PerEnum<AlertSignal, const char*> kTitles{
        {Tr::later("Success"), Tr::later("Latency p99"), Tr::later("Retries per request"),
         Tr::later("Spend per hour"), Tr::later("Breaker opens")}};
    if (rule.signal == AlertSignal::BreakerOpen)
        return Tr::tr(kTitles[rule.signal]);
    return Tr::tr(kTitles[rule.signal]) + (rule.signal == AlertSignal::SuccessRate ? " < " : " > ") +
           alertValueText(scenario, rule, rule.limit);
}

QStringList firingAlertsOf(const Snapshot& run)
{
    QStringList texts;
    for (const AlertState& alert : run.info.alerts) {
        const QString model = alert.model == kNoModel ? Tr::tr("All models") : run.labelOf(alert.model);
        const QString text =
            model + " · " + conditionOf(run.scenario->monitoring.alerts[alert.rule], *run.scenario);
        if (alert.isFiring)
            texts << (run.info.kind == RunKind::Load ? Tr::tr("%1, in a load test").arg(text) : text);
    }
    return texts;
}

} // namespace bw
