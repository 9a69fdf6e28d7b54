#include "core/client/upstream.h"

namespace bw {

namespace {

/// One absurd Retry-After must not keep a gateway off its preferred model for a day.
constexpr Duration kLongestHold = 10min;
/// Requests are not kept waiting for a provider that says it will be away for longer.
constexpr Duration kLongestNamedWait = 2min;
/// So that a quiet client can hedge too.
constexpr int kHedgeFloor = 5;

} // namespace

Upstream::Upstream(const ClientConfig& config, int index, Price capPrice, Clock& clock, RecordSink& sink)
    : m_index(index), m_config(config.upstreams[index]), m_clock(clock), m_sink(sink), m_breaker(m_policy.breaker),
      m_limiter(m_policy.limit), m_budget(m_policy.retry.budget, m_policy.retry.budgetFloor),
      m_hedgeBudget(config.policy.hedgeBudget, kHedgeFloor), m_meter(config, m_config),
      m_costBound(config, m_config, std::move(capPrice), m_meter), m_nextTurn(clock, [this] { serveQueue(); }),
      m_breakerTimer(clock, [this] { wakeBreaker(); })
{
}

double Upstream::tokensFor(const ChatRequest& request) const
{
    if (!m_policy.limit.tpm)
        return 0;
    const int limit = request.outputLimit > 0 ? request.outputLimit : request.expectedOutput;
    return m_limiter.tokensFor(m_meter.inputOf(request), limit, request.expectedOutput);
}

bool Upstream::canSendNow(double tokens, Instant now)
{
    return m_queue.empty() && m_limiter.hasFreeSlot() && m_limiter.readyAt(now, tokens) <= now;
}

Duration Upstream::expectedWait(double tokens, Instant now)
{
    return std::max(m_limiter.readyAt(now, tokens, {static_cast<double>(m_queue.size()), m_queuedTokens}), now) -
           now;
}

Upstream::Place Upstream::enqueue(Waiter& waiter, double tokens)
{
    const Instant now = m_clock.now();
    if (m_queue.empty() && m_limiter.hasFreeSlot())
        m_nextTurn.startAt(m_limiter.readyAt(now, tokens));
    m_queuedTokens += tokens;
    return m_queue.insert(m_queue.end(), {&waiter, tokens, now});
}

void Upstream::leave(Place place)
{
    // The next in line may need fewer tokens, and so be ready sooner.
    if (place == m_queue.begin())
        m_nextTurn.startIn(0s);
    m_queuedTokens -= place->tokens;
    m_queue.erase(place);
}

void Upstream::serveQueue()
{
    while (!m_queue.empty()) {
        const Queued next = m_queue.front();
        const bool admitted = m_breaker.wouldAdmit();
        const Instant now = m_clock.now();
        const Instant ready = m_limiter.readyAt(now, next.tokens);
        if (admitted && !m_limiter.hasFreeSlot())
            return;
        if (admitted && ready > now) {
            m_nextTurn.startAt(ready);
            return;
        }
        m_queuedTokens -= next.tokens;
        m_queue.pop_front();
        if (admitted)
            next.waiter->onTurn(std::max({ready, next.since, m_slotFreedAt}));
        else
            next.waiter->onTurnedAway();
    }
}

Upstream::Ticket Upstream::take(double tokens, Instant now, Instant readySince)
{
    m_limiter.take(now, tokens, readySince);
    const Breaker::Permit permit = m_breaker.admit(now);
    if (permit.isProbe)
        scheduleBreaker();
    return {permit, now, tokens};
}

void Upstream::restKey(int key, const Answer& answer, Instant now)
{
    if (m_keys.size() == 1)
        return;
    const Problem& problem = answer.problem;
    // A 403 may forbid this one request, and say nothing of the key.
    const Duration rest = answer.status == 403 ? KeyPool::kUsualRest : KeyPool::kRestWhenRejected;
    if (!problem) {
        m_keys.noteAccepted(key);
    } else if (problem.error == ErrorClass::RateLimit) {
        m_keys.noteLimited(
            key, now + std::clamp<Duration>(problem.wait().value_or(KeyPool::kUsualRest), 1ms, kLongestHold));
    } else if (isKeyTrouble(problem.error) && m_keys.noteRejected(key, now + rest)) {
        const QString detail = textOf(problem.error) + ": " + m_config.endpoint.keyEnvAt(key);
        m_sink.add(EventRecord{now, EventKind::KeyRejected, m_index, detail.toStdString()});
    }
}

bool Upstream::hasSpareKey(const Problem& problem, Instant now) const
{
    return m_keys.size() > 1 && isKeyTrouble(problem.error) && m_keys.readyAt(now) <= now;
}

void Upstream::settle(const Ticket& ticket, const Answer& answer, const Tokens& used, Health health,
                      Alternative alternative, Instant now)
{
    if (!m_limiter.hasFreeSlot())
        m_slotFreedAt = now;
    m_limiter.release(ticket.takenAt, ticket.tokens, static_cast<double>(used.input + used.output));
    const bool isOnlyTheKey = hasSpareKey(answer.problem, now);
    if (answer.problem.error == ErrorClass::RateLimit && !isOnlyTheKey) {
        m_limiter.noteThrottled(now, ticket.takenAt);
        const Instant named = now + std::min(answer.problem.wait().value_or(0s), kLongestHold);
        m_heldUntil = std::max(m_heldUntil, m_keys.size() > 1 ? std::min(named, m_keys.readyAt(now)) : named);
    } else if (!answer.problem) {
        m_limiter.noteAccepted(now, answer.sustainablePerMinute);
        m_lastAnsweredSentAt = std::max(m_lastAnsweredSentAt, ticket.takenAt);
        m_refusalsInARow = 0;
    } else if (!isOnlyTheKey && (isRefusal(answer.problem.error) || isRequestFault(answer.problem.error))) {
        m_refusalsInARow = std::min(m_refusalsInARow + 1, kRefusalsToDistrust);
    }
    if (health == Health::Bad) {
        const Duration named = answer.problem.wait().value_or(0s);
        m_namedWait = named <= kLongestNamedWait ? named : 0s;
    }
    const bool hasChanged = m_breaker.settle(ticket.permit, health, now, alternative);
    if (hasChanged)
        announceBreaker(now, answer.problem.error);
    if (hasChanged || ticket.permit.isProbe) {
        scheduleBreaker();
        onBreakerChange();
    }
}

void Upstream::setAwaited(bool isAwaited)
{
    if (isAwaited)
        m_breaker.addWaiter();
    else
        m_breaker.removeWaiter();
    scheduleBreaker();
}

void Upstream::wakeBreaker()
{
    const Instant now = m_clock.now();
    if (m_breaker.wake(now))
        announceBreaker(now, ErrorClass::None);
    scheduleBreaker();
    onBreakerChange();
}

void Upstream::scheduleBreaker()
{
    if (const Instant at = m_breaker.wakeAt(); at == kNever)
        m_breakerTimer.stop();
    else
        m_breakerTimer.startAt(at);
}

void Upstream::announceBreaker(Instant now, ErrorClass cause)
{
    EventKind kind = EventKind::BreakerClosed;
    if (m_breaker.state() == BreakerState::Open)
        kind = EventKind::BreakerOpen;
    else if (m_breaker.state() == BreakerState::HalfOpen)
        kind = EventKind::BreakerHalfOpen;
    m_sink.add(EventRecord{now, kind, m_index, std::string(nameOf(cause))});
}

void Upstream::maskQuotations(const RequestBody& body, std::string& message)
{
    // An outage repeats one message. It is on record already, so a large body need not be scanned for it again.
    if (!message.empty() && message != m_lastMaskedMessage)
        message = m_lastMaskedMessage = body.maskQuotations(message);
}

void Upstream::checkEnding(Answer& answer)
{
    if (!answer.streamed || answer.problem)
        return;
    if (m_sendsFinishReasons && !answer.hasFinished())
        answer.problem = {ErrorClass::Disconnected,
                          "The stream ended without the finish reason that this model usually sends."};
    m_sendsFinishReasons = m_sendsFinishReasons || answer.hasFinished();
}

void Upstream::noteTimeToOutput(Duration time, double percentile)
{
    constexpr int kFirstSample = 20;
    constexpr int kFullSample = 500;
    m_timesToOutput.add(time);
    const bool isFull = m_timesToOutput.count() == kFullSample;
    if (isFull || (!m_hasFullSample && m_timesToOutput.count() % kFirstSample == 0))
        m_usualTimeToOutput = m_timesToOutput.percentile(percentile);
    if (isFull) {
        m_timesToOutput = {};
        m_hasFullSample = true;
    }
}

} // namespace bw
