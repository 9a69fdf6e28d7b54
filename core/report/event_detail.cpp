#include "core/report/event_detail.h"

#include "core/base/failure.h"
#include "core/report/tables.h"
#include "core/report/terms.h"

#include <QRegularExpression>

namespace bw {

namespace {

constexpr const char* kAlertPattern = Tr::later("%1 = %2 over %3 (limit %4)");

FigureUnit unitOf(AlertSignal signal)
{
    if (signal == AlertSignal::P99)
        return FigureUnit::Milliseconds;
    return signal == AlertSignal::SpendPerHour ? FigureUnit::Money : FigureUnit::Share;
}

QString alertText(const Scenario& scenario, const EventRecord& alert, const QString& pattern, const QString& signal)
{
    const AlertRule& rule = scenario.monitoring.alerts[alert.alertRule];
    if (rule.signal == AlertSignal::BreakerOpen)
        return signal;
    const auto text = [&](std::optional<double> value) {
        return figureText(unitOf(rule.signal), value, scenario.currency);
    };
    return pattern.arg(signal, text(alert.alertValue), spellDuration(rule.window), text(rule.limit));
}

} // namespace

QString alertValueText(const Scenario& scenario, const AlertRule& rule, std::optional<double> value)
{
    if (rule.signal == AlertSignal::BreakerOpen && value)
        return *value > 0 ? Tr::tr("open") : Tr::tr("closed");
    return figureText(unitOf(rule.signal), value, scenario.currency);
}

QString plainDetail(const Scenario& scenario, const EventRecord& event)
{
    if (event.alertRule == kNoRule)
        return QString::fromStdString(event.detail);
    return alertText(scenario, event, kAlertPattern, textOf(scenario.monitoring.alerts[event.alertRule].signal));
}

QString detailText(const Scenario& scenario, const EventRecord& event)
{
    if (event.alertRule != kNoRule)
        return alertText(scenario, event, Tr::tr(kAlertPattern),
                         termOf(scenario.monitoring.alerts[event.alertRule].signal));
    QString detail = QString::fromStdString(event.detail);
    if (event.kind == EventKind::WebhookFailed)
        return detail;
    // Other details begin with the name of an error, a fault or a setting.
    static const QRegularExpression firstWord(R"(^\w+)");
    const QString name = firstWord.match(detail).captured();
    return termOf(name) + detail.mid(name.size());
}

} // namespace bw
