#include "core/metrics/alerts.h"

#include "core/metrics/minute_counter.h"
#include "core/metrics/totals.h"

#include <ranges>

namespace bw {
namespace {

constexpr int kSlicesInAWindow = 20;

} // namespace

Alerts::Alerts(const Scenario& scenario, RunKind kind, Clock& clock, RecordSink& sink)
    : m_clock(clock), m_sink(sink), m_kind(kind), m_breakerIsOpen(scenario.models.size()),
      m_timer(clock, [this] { judge(); })
{
    const auto models = static_cast<int>(scenario.models.size());
    const bool requestsMove = models > 1 && kind != RunKind::Watch;
    for (int index = 0; index < std::ssize(scenario.monitoring.alerts); ++index) {
        const AlertRule& rule = scenario.monitoring.alerts[index];
        const bool isOfSpending = rule.signal == AlertSignal::SpendPerHour;
        if (isOfSpending || (requestsMove && rule.signal != AlertSignal::BreakerOpen))
            m_watches.push_back({rule, {index, kNoModel, {}}});
        for (int model = 0; !isOfSpending && model < models; ++model)
            m_watches.push_back({rule, {index, model, {}}, requestsMove});
    }
}

std::vector<AlertState> Alerts::states() const
{
    std::vector<AlertState> all(m_watches.size());
    std::ranges::transform(m_watches, all.begin(), &Watch::state);
    return all;
}

void Alerts::carryOn(const std::vector<AlertState>& states)
{
    for (auto [watch, state] : std::views::zip(m_watches, states))
        watch.state.isFiring = state.isFiring;
}

void Alerts::start()
{
    m_isStarted = !m_watches.empty();
    scheduleEvaluation();
}

void Alerts::stop()
{
    m_isStarted = false;
    m_timer.stop();
}

void Alerts::scheduleEvaluation()
{
    if (m_isStarted && !m_timer.isRunning())
        m_timer.startIn(1s);
}

Alerts::Slice& Alerts::sliceAt(Watch& watch, Instant at)
{
    if (watch.slices.empty() || at >= watch.slices.back().start + watch.rule.window / kSlicesInAWindow)
        watch.slices.push_back({at});
    return watch.slices.back();
}

void Alerts::count(Watch& watch, Instant end, std::optional<Duration> latencyIfOk)
{
    Slice& slice = sliceAt(watch, end);
    ++slice.requests;
    slice.ok += latencyIfOk ? 1 : 0;
    if (latencyIfOk && watch.rule.signal == AlertSignal::P99)
        slice.latency.add(*latencyIfOk);
}

void Alerts::add(const AttemptRecord& attempt)
{
    scheduleEvaluation();
    const bool isRetry = attempt.kind == AttemptKind::Retry;
    const bool isOk = attempt.error == ErrorClass::None;
    const bool isJudged = !attempt.warmup && (isOk || countsAsDown(attempt.error, m_kind));
    for (Watch& watch : m_watches) {
        if (watch.state.model != kNoModel && watch.state.model != attempt.model)
            continue;
        Slice& slice = sliceAt(watch, attempt.ended());
        slice.retries += isRetry ? 1 : 0;
        slice.cost += attempt.cost.value_or(0);
        if (watch.countsAttempts && isJudged && !(isRetry && watch.rule.signal == AlertSignal::RetryRate))
            count(watch, attempt.ended(), isOk ? std::optional(attempt.duration) : std::nullopt);
    }
}

void Alerts::add(const RequestRecord& request)
{
    if (request.outcome == Outcome::Cut || request.warmup)
        return;
    scheduleEvaluation();
    for (Watch& watch : m_watches) {
        if (!watch.countsAttempts && (watch.state.model == kNoModel || watch.state.model == request.preferred))
            count(watch, request.ended(),
                  request.outcome == Outcome::Ok ? std::optional(request.latency) : std::nullopt);
    }
}

void Alerts::add(const EventRecord& event)
{
    if (!isBreakerChange(event.kind))
        return;
    scheduleEvaluation();
    m_breakerIsOpen[event.model] = event.kind != EventKind::BreakerClosed;
    if (event.kind == EventKind::BreakerOpen)
        m_timer.startIn(0s); // it may close again before the next second
}

std::optional<double> Alerts::valueOf(Watch& watch, Instant now) const
{
    while (!watch.slices.empty() && watch.slices.front().start + watch.rule.window <= now)
        watch.slices.pop_front();
    Slice sum;
    for (const Slice& slice : watch.slices) {
        sum.requests += slice.requests;
        sum.ok += slice.ok;
        sum.retries += slice.retries;
        sum.cost += slice.cost;
        sum.latency.merge(slice.latency);
    }
    const bool isEnough = sum.requests >= watch.rule.minRequests;
    switch (watch.rule.signal) {
    case AlertSignal::SuccessRate:
        return isEnough ? ratio(sum.ok, sum.requests) : std::nullopt;
    case AlertSignal::P99:
        return isEnough ? toMillis(sum.latency.percentile(99)) : std::nullopt;
    case AlertSignal::RetryRate:
        return isEnough ? ratio(sum.retries, sum.requests) : std::nullopt;
    case AlertSignal::SpendPerHour:
        return sum.cost * toSeconds(1h) / toSeconds(watch.rule.window);
    case AlertSignal::BreakerOpen:
        break;
    }
    return m_breakerIsOpen[watch.state.model] ? 1 : 0;
}

void Alerts::judge()
{
    const Instant now = m_clock.now();
    for (Watch& watch : m_watches) {
        const AlertRule& rule = watch.rule;
        const auto value = watch.state.value = valueOf(watch, now);
        if (!value)
            continue;
        const double limit = rule.signal == AlertSignal::BreakerOpen ? 0 : *rule.limit;
        const bool isBad = rule.signal == AlertSignal::SuccessRate ? *value < limit : *value > limit;
        watch.wellSince = isBad ? std::nullopt : std::optional(watch.wellSince.value_or(now));
        if (isBad == watch.state.isFiring || (!isBad && now - *watch.wellSince < rule.resolveAfter))
            continue;
        watch.state.isFiring = isBad;
        const EventRecord event{
            now,   isBad ? EventKind::Alert : EventKind::AlertResolved, watch.state.model, {}, watch.state.rule,
            *value};
        m_sink.add(event);
        if (onChange)
            onChange(event);
    }
    if (std::ranges::any_of(m_watches, [](const Watch& watch) {
            return !watch.slices.empty() || (watch.state.isFiring && watch.state.value && watch.wellSince);
        }))
        scheduleEvaluation();
}

} // namespace bw
