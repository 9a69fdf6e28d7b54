#include "core/metrics/ledger.h"

namespace bw {
namespace {

constexpr std::size_t kRecentSeconds = 5;
/// The rest of a silence is passed in one step, so that a sparse month costs no more than its requests.
constexpr std::int64_t kSilentSecondsListed = 60;

std::int64_t secondOf(Instant at)
{
    return at.time_since_epoch() / 1s;
}

Spread spreadOf(const Histogram& histogram)
{
    if (histogram.count() == 0)
        return std::nullopt;
    std::array<float, 3> spread{};
    std::ranges::transform(kSpreadPercents, spread.begin(), [&](double percent) {
        return static_cast<float>(toMillis(*histogram.percentile(percent)));
    });
    return spread;
}

} // namespace

Ledger::Ledger(std::shared_ptr<const Scenario> scenario, TimeRange range)
    : m_scenario(std::move(scenario)), m_range(range),
      m_withLeadIn{std::max(range.from - std::chrono::seconds(kRecentSeconds - 1), Instant()), range.to},
      m_totals(m_scenario->models.size()), m_nextSecond(secondOf(m_withLeadIn.from))
{
    for (const Model& model : m_scenario->models)
        m_modelNames.push_back(model.name.toStdString());
}

Ledger::OpenSecond& Ledger::secondAt(Instant at)
{
    return m_open[std::max(secondOf(at), m_nextSecond)];
}

void Ledger::arrived(Instant due)
{
    if (!m_range.contains(due))
        return;
    ++m_totals.arrivals;
    m_totals.offered += due >= Instant{m_scenario->load.warmup} ? 1 : 0;
    ++secondAt(due).counts.started;
}

void Ledger::sent(const AttemptRecord& attempt)
{
    if (!m_range.contains(attempt.sent))
        return;
    Interval& second = secondAt(attempt.sent).counts;
    ++second.attempts[attempt.kind];
    if (attempt.kind == AttemptKind::Retry)
        ++second.retriesByCause[attempt.cause];
}

void Ledger::add(const AttemptRecord& attempt)
{
    if (!m_range.contains(attempt.ended()))
        return;
    m_totals.add(attempt, *m_scenario, m_modelNames[attempt.model]);
    Interval& second = secondAt(attempt.ended()).counts;
    second.cost.add(attempt.cost);
    second.outputTokens += attempt.tokens.output;
    m_sessions.add(attempt);
    second.models.resize(m_modelNames.size());
    Interval::OfModel& model = second.models[attempt.model];
    if (attempt.error == ErrorClass::None) {
        model.useful += attempt.cost.value_or(0);
        ++model.answers;
        model.slowestMs = std::max(model.slowestMs, static_cast<float>(toMillis(attempt.duration)));
    } else {
        model.wasted += attempt.cost.value_or(0);
        model.failures += attempt.error == ErrorClass::Cancelled ? 0 : 1;
    }
}

void Ledger::add(const RequestRecord& request)
{
    if (!m_withLeadIn.contains(request.ended()))
        return;
    OpenSecond& second = secondAt(request.ended());
    if (m_range.contains(request.ended())) {
        m_totals.add(request, m_scenario->goodput);
        m_sessions.add(request, m_totals.sessions);
        ++second.counts.outcomes[request.outcome];
    }
    if (request.outcome != Outcome::Ok)
        return;
    second.times.latency.add(request.latency);
    if (request.ttft)
        second.times.ttft.add(*request.ttft);
}

void Ledger::add(const EventRecord& event)
{
    if (event.kind == EventKind::BreakerOpen && m_range.contains(event.at))
        ++m_totals.models[event.model].breakerOpens;
    if (isBreakerChange(event.kind)) {
        constexpr std::array kStates{BreakerState::Open, BreakerState::HalfOpen, BreakerState::Closed};
        m_totals.models[event.model].breaker = kStates[static_cast<int>(event.kind)];
    }
    if (m_events.size() == kMostEvents)
        m_events.remove(0, kMostEvents / 4);
    m_events.append(event);
    m_recovery.add(event);
    ++m_totals.events;
}

void Ledger::sampled(const ServerSample& sample)
{
    if (m_range.contains(sample.at))
        m_totals.models[sample.model].server.add(sample);
}

void Ledger::advanceTo(Instant at)
{
    completeUntil(secondOf(std::min(at, m_range.to)));
}

void Ledger::finish(Instant end)
{
    advanceTo(end);
    if (!m_open.empty())
        completeUntil(m_open.rbegin()->first + 1);
}

void Ledger::completeUntil(std::int64_t second)
{
    while (m_nextSecond < second) {
        const std::int64_t nextBusy = m_open.empty() ? second : std::min(m_open.begin()->first, second);
        if (m_silentSeconds < kSilentSecondsListed || nextBusy == m_nextSecond) {
            completeSecond();
            continue;
        }
        Interval silence;
        silence.second = m_nextSecond;
        silence.width = static_cast<int>(nextBusy - m_nextSecond);
        silence.inFlight = m_inFlight;
        m_timeline.appendSilence(silence);
        m_nextSecond = nextBusy;
    }
}

void Ledger::completeSecond()
{
    OpenSecond second;
    ++m_silentSeconds;
    if (auto node = m_open.extract(m_nextSecond)) {
        second = std::move(node.mapped());
        m_silentSeconds = 0;
    }
    Interval& counts = second.counts;
    counts.second = m_nextSecond++;
    m_inFlight += counts.started;
    for (const std::int64_t ended : counts.outcomes.values)
        m_inFlight -= ended;
    counts.inFlight = m_inFlight;
    counts.latency = spreadOf(second.times.latency);

    if (m_recent.size() == kRecentSeconds)
        m_recent.pop_front();
    m_recent.push_back(std::move(second.times));
    if (counts.second < secondOf(m_range.from))
        return;
    Times recent;
    for (const Times& times : m_recent) {
        recent.latency.merge(times.latency);
        recent.ttft.merge(times.ttft);
    }
    counts.recentLatency = spreadOf(recent.latency);
    counts.recentTtft = spreadOf(recent.ttft);
    m_timeline.append(counts);
    m_recovery.add(counts);
    m_totals.recoveryTime = m_recovery.time();
    if (onSecond)
        onSecond(counts);
}

SnapshotPtr Ledger::snapshot(const RunInfo& info) const
{
    return std::make_shared<const Snapshot>(Snapshot{m_scenario, info, m_totals, m_timeline, m_events, m_range});
}

} // namespace bw
