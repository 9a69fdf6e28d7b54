#include "core/watch/watch.h"

#include "core/base/failure.h"
#include "core/input/tiny_request.h"
#include "core/report/display.h"
#include "core/report/terms.h"
#include "core/scenario/notices.h"
#include "core/scenario/reader.h"

namespace bw {
namespace {

/// A beat this late means that the machine slept.
constexpr Duration kSleep = 5s;
/// After waking, the network needs a moment before a failure says anything about the provider.
constexpr Duration kTimeToWake = 15s;
constexpr int kChatTemplateTokens = 16;

ClientConfig clientConfigOf(const Scenario& scenario)
{
    ClientConfig config = scenario.clientConfig();
    config.routes = Route::oneForEach(scenario.models.size());
    return config;
}

} // namespace

Finding stateOf(const ModelTotals& model)
{
    if (!model.lastAt)
        return {Severity::Note, Tr::tr("no answer yet")};
    if (model.lastError == ErrorClass::None)
        return {Severity::Good, "● " + Tr::tr("up")};
    const QString error = " (" + termOf(model.lastError) + ')';
    if (model.lastError == ErrorClass::RateLimit)
        return {Severity::Warning, "▲ " + Tr::tr("limited") + error};
    return {Severity::Bad, "✕ " + Tr::tr("down") + error};
}

Scenario forWatching(Scenario scenario)
{
    requirePricesUnderCap(scenario, scenario.models);
    scenario.showEveryFailure();
    scenario.dropWorkload();
    for (AlertRule& rule : scenario.monitoring.alerts)
        rule.window = windowForProbes(rule, scenario.monitoring.probeEvery);
    // Closed or not, a breaker must let each probe through.
    for (Model& model : scenario.models)
        model.policy.breaker.openFor = std::min(model.policy.breaker.openFor, scenario.monitoring.probeEvery / 4);
    return scenario;
}

std::optional<double> dailyCostOfWatching(const Scenario& scenario)
{
    CostSum round;
    for (const Model& model : scenario.models) {
        const ChatRequest probe = tinyRequest(model, scenario.prompt);
        round.add(model.price ? std::optional(model.price->costOf({.input = probe.inputTokens + kChatTemplateTokens,
                                                                   .output = probe.outputLimit}))
                              : std::nullopt);
    }
    return round.complete ? ratio(round.known * toSeconds(24h), toSeconds(scenario.monitoring.probeEvery))
                          : std::nullopt;
}

QString watchForecast(const Scenario& scenario)
{
    const auto cost = dailyCostOfWatching(scenario);
    const QString every = spellDuration(scenario.monitoring.probeEvery);
    return cost
               ? Tr::tr("A probe of each model every %1 costs at most %2 a day.")
                     .arg(every, display::money(cost, scenario.currency))
               : Tr::tr("A probe of each model every %1. A price is unknown, so the daily cost is too.").arg(every);
}

TextTable statusTable(const Snapshot& snapshot)
{
    TextTable table{{{Tr::tr("Model"), false},
                     {Tr::tr("State"), false, Tr::tr("The result of the latest attempt.")},
                     {Tr::tr("Uptime"), true, Tr::tr("The share of attempts that gave a complete answer.")},
                     {Tr::tr("Attempts")},
                     {"p50"},
                     {"p99"},
                     {Tr::tr("Quota left"), true,
                      Tr::tr("The smallest share left of any quota in the provider's latest headers.")},
                     {Tr::tr("Cost")},
                     {Tr::tr("Last")}}};
    for (int index = 0; index < std::ssize(snapshot.totals.models); ++index) {
        const ModelTotals& model = snapshot.totals.models[index];
        const std::int64_t judged =
            model.attempts - model.errors[ErrorClass::Cancelled] - model.errors[ErrorClass::ClientLimit];
        const Finding state = stateOf(model);
        table.tones[{index, 1}] = state.severity;
        table.rows.append({snapshot.labelOf(index), state.text, display::percent(ratio(model.answers, judged)),
                           display::count(judged), display::span(model.attemptLatency.percentile(50)),
                           display::span(model.attemptLatency.percentile(99)), display::percent(model.quotaLeft),
                           display::money(model.bill.all().total(), snapshot.scenario->currency),
                           model.lastAt ? display::clockTime(toSeconds(*model.lastAt)) : ""});
    }
    return table;
}

WatchDriver::WatchDriver(RunContext context)
    : m_context(std::move(context)), m_cap(m_context),
      m_client(clientConfigOf(*m_context.plan.scenario), m_context.clock, m_context.transport, m_context.sink,
               m_context.plan.spendingFrom(m_cap)),
      m_beat(m_context.clock, [this] { beat(); })
{
}

void WatchDriver::start()
{
    m_lastBeat = m_context.clock.now();
    beat();
}

void WatchDriver::stop()
{
    m_beat.stop();
    m_client.stop();
    m_context.onFinished(StopReason::Completed);
}

void WatchDriver::beat()
{
    const Scenario& scenario = *m_context.plan.scenario;
    const Instant now = m_context.clock.now();
    if (now - m_lastBeat > kSleep) {
        m_client.stop(); // what was in flight says nothing about the provider
        m_context.sink.add(EventRecord{m_lastBeat, EventKind::Gap, kNoModel,
                                       display::clockTime(toSeconds(now - m_lastBeat)).toStdString()});
        m_nextProbe = now + std::min(kTimeToWake, scenario.monitoring.probeEvery);
    }
    m_lastBeat = now;
    if (now >= m_nextProbe) {
        m_cap.noteDate();
        for (int model = 0; model < std::ssize(scenario.models); ++model) {
            m_client.submit({.id = ++m_lastId,
                             .due = now,
                             .chat = tinyRequest(scenario.models[model], scenario.prompt),
                             .route = model});
        }
        while (m_nextProbe <= now)
            m_nextProbe += scenario.monitoring.probeEvery;
    }
    m_beat.startAt(std::min(m_nextProbe, now + 1s));
}

} // namespace bw
