#include "core/client/call.h"

#include "core/base/random.h"

namespace bw {

namespace {

/// Between looks at a day's cap whose room is only reserved, not spent.
constexpr Duration kWaitForMoney = 100ms;
/// Requests that waited for a breaker leave over this time at most, so as not to knock the model over again.
constexpr Duration kLongestRelease = 5s;

} // namespace

Call::Subscriber::Subscriber(const Request& request, int preferredModel)
    : requester(request.requester), isObserved(request.isObserved)
{
    record.request = request.id;
    record.due = request.due;
    record.preferred = preferredModel;
    record.warmup = request.warmup;
    record.turn = request.turn;
    record.caller = request.caller;
    record.askedInput = request.askedInput.value_or(request.chat.inputTokens);
    record.askedOutput = request.chat.expectedOutput;
}

Call::Call(ClientState& client, Request request, const Subscriber& first, std::string fingerprint)
    : m_client(client), m_request(std::move(request)), m_fingerprint(std::move(fingerprint)), m_subscribers{first},
      m_chain(client, m_request), m_deadline(m_request.due + m_chain.deadline()),
      m_timer(client.clock, [this] { onTimer(); }), m_deadlineTimer(client.clock, [this] { onDeadline(); })
{
}

void Call::start(std::list<Call>::iterator self)
{
    m_self = self;
    if (m_client.policy.dedup.enabled)
        m_client.sharedCalls.emplace(m_fingerprint, this);
    m_deadlineTimer.startAt(m_deadline);
    const Instant now = m_client.clock.now();
    const bool hasModel = m_chain.begin(now);
    proceed(hasModel, hasModel ? ErrorClass::None : m_chain.obstacle(now));
}

void Call::proceed(bool hasModel, ErrorClass ifNot)
{
    if (!hasModel) {
        if (!awaitBreaker())
            giveUp(ifNot);
        return;
    }
    const FallbackChain::Candidate& candidate = m_chain.current();
    if (candidate.tries == 0 && candidate.readyAt == Instant()) {
        approach();
        return;
    }
    if (!candidate.isOutsideBudget) {
        m_retryReservedOn = &m_chain.upstream();
        m_retryReservedOn->budget().reserve();
    }
    m_phase = Phase::BackingOff;
    m_waitingSince = m_client.clock.now();
    m_timer.startAt(std::max(candidate.readyAt, m_waitingSince));
}

void Call::approach()
{
    const Instant now = m_client.clock.now();
    Upstream& upstream = m_chain.upstream();
    const double tokens = upstream.tokensFor(m_request.chat);
    if (upstream.canSendNow(tokens, now)) {
        send(now, now);
        return;
    }
    m_phase = Phase::Queued;
    m_waitingSince = now;
    m_place = upstream.enqueue(*this, tokens);
    const Duration patience = upstream.policy().limit.queueTimeout;
    m_timer.startAt(now +
                    (m_chain.hasLaterModel() ? std::min(patience, m_client.policy.fallback.spillAfter) : patience));
}

bool Call::awaitBreaker()
{
    const Instant now = m_client.clock.now();
    m_blockedSince = m_blockedSince.value_or(now);
    const auto givesUpAt = m_chain.awaitBreakers(*m_blockedSince, now);
    if (!givesUpAt)
        return false;
    m_phase = Phase::AwaitingBreaker;
    m_waitingSince = now;
    m_timer.startAt(*givesUpAt);
    return true;
}

void Call::noteBreakerChange(int model)
{
    const BreakerState state = m_client.upstreams[model].breaker().state();
    if (m_phase == Phase::BackingOff) {
        if (state == BreakerState::Open && m_chain.current().model == model && m_chain.hasLaterModel())
            m_timer.startIn(0s);
    } else if (m_phase == Phase::AwaitingBreaker && m_chain.isAwaiting(model)) {
        const Duration waited = std::min(m_client.clock.now() - *m_blockedSince, kLongestRelease);
        const double draw = Random(m_client.seed, Purpose::Release, m_request.id).uniform();
        m_timer.startIn(state == BreakerState::Closed ? scaled(waited, draw) : 0s);
    }
}

void Call::onBreakerTimer()
{
    const Instant now = m_client.clock.now();
    const bool isAdmitted = m_chain.moveToAdmitting(now);
    endWait(now);
    if (isAdmitted && m_chain.current().readyAt <= now)
        approach(); // at once, or every waiter would take the same place among the probes
    else
        proceed(isAdmitted, ErrorClass::BreakerOpen);
}

void Call::onBackoffTimer()
{
    const Instant now = m_client.clock.now();
    const Instant readyAt = m_chain.current().readyAt;
    const ErrorClass obstacle = m_chain.obstacle(now);
    const bool hasMoved = (obstacle != ErrorClass::None || m_chain.isReluctant(now)) && m_chain.moveToLater(now);
    if (!hasMoved && now < readyAt) {
        m_timer.startAt(readyAt);
        return;
    }
    endWait(now);
    if (!hasMoved && obstacle == ErrorClass::None) {
        approach();
        return;
    }
    releaseRetry();
    proceed(hasMoved || m_chain.moveOn(now), obstacle);
}

void Call::onTimer()
{
    switch (m_phase) {
    case Phase::BackingOff:
        onBackoffTimer();
        break;
    case Phase::AwaitingBreaker:
        onBreakerTimer();
        break;
    case Phase::Queued:
        onQueueTimer();
        break;
    case Phase::InFlight:
        hedge();
        break;
    case Phase::Withdrawn:
        cut(ErrorClass::Cancelled);
        break;
    case Phase::Deciding:
        break;
    }
}

void Call::onQueueTimer()
{
    const Instant now = m_client.clock.now();
    Upstream& upstream = m_chain.upstream();
    const Instant givesUpAt = m_waitingSince + upstream.policy().limit.queueTimeout;
    const bool timedOut = now >= givesUpAt;
    if (timedOut) {
        m_chain.current().isSpent = true;
    } else if (!m_chain.moveToLater(now)) {
        m_timer.startAt(std::min(givesUpAt, now + std::max<Duration>(m_client.policy.fallback.spillAfter, 1s)));
        return;
    }
    upstream.leave(*std::exchange(m_place, std::nullopt));
    endWait(now);
    releaseRetry();
    proceed(!timedOut || m_chain.moveOn(now), ErrorClass::QueueTimeout);
}

void Call::onTurn(Instant readySince)
{
    const Instant now = m_client.clock.now();
    m_place.reset();
    endWait(now);
    if (m_chain.upstream().isHeldAt(now) && m_client.policy.fallback.onRateLimit && m_chain.moveToLater(now)) {
        releaseRetry();
        proceed(true, ErrorClass::None);
    } else {
        send(now, readySince);
    }
}

void Call::onTurnedAway()
{
    const Instant now = m_client.clock.now();
    m_place.reset();
    endWait(now);
    releaseRetry();
    proceed(m_chain.moveOn(now), ErrorClass::BreakerOpen);
}

void Call::endWait(Instant now)
{
    const Duration waited = now - m_waitingSince;
    const bool wasWaitingForCap = std::exchange(m_isWaitingForCap, false);
    if (m_phase == Phase::BackingOff && !wasWaitingForCap) {
        m_backoff += waited;
        own().backoff += waited;
    } else if (wasWaitingForCap || m_phase == Phase::Queued || m_phase == Phase::AwaitingBreaker) {
        m_chain.stopAwaiting();
        m_queued += waited;
        own().queue += waited;
    }
    m_phase = Phase::Deciding;
    m_timer.stop();
}

void Call::releaseRetry()
{
    if (m_retryReservedOn)
        std::exchange(m_retryReservedOn, nullptr)->budget().release();
}

void Call::send(Instant now, Instant readySince)
{
    releaseRetry();
    Upstream& upstream = m_chain.upstream();
    const double reserved = worstCase();
    const SpendCap::Verdict verdict = m_client.cap.reserve(reserved, SpendCap::Need::Required);
    if (verdict == SpendCap::Verdict::AskAgain) {
        m_isWaitingForCap = true;
        m_phase = Phase::BackingOff;
        m_waitingSince = now;
        m_timer.startAt(now + kWaitForMoney);
        return;
    }
    if (verdict != SpendCap::Verdict::Reserved) {
        const Outcome unsent = m_last ? Outcome::Failed : Outcome::Rejected;
        finish(verdict == SpendCap::Verdict::EndsRun ? Outcome::Cut : unsent, ErrorClass::SpendCap);
        return;
    }
    AttemptKind kind = m_chain.isAtFirst() && own().attempts == 0 ? AttemptKind::First : AttemptKind::Fallback;
    if (m_chain.current().tries++ > 0)
        kind = AttemptKind::Retry;
    m_attempt = launch(kind, reserved, now, readySince);
    m_phase = Phase::InFlight;
    if (const auto& after = m_client.policy.hedgeAfter) {
        if (const auto delay = after->percentile ? upstream.usualTimeToOutput() : after->fixed)
            m_timer.startAt(now + *delay);
    }
}

bool Call::hasAttemptsLeft()
{
    return own().attempts - m_chain.keyChangeCount() < m_client.policy.maxAttempts;
}

double Call::worstCase()
{
    return m_chain.upstream().costBound().worstCaseOf(m_request.chat, m_chain.outputLimit());
}

bool Call::hedge()
{
    const Instant now = m_client.clock.now();
    Upstream& upstream = m_chain.upstream();
    const double reserved = worstCase();
    // A hedge is a luxury: it never queues, probes, or trips the spend cap.
    const bool affordable = hasAttemptsLeft() && upstream.breaker().state() == BreakerState::Closed &&
                            upstream.budget().hasRoom(now) && upstream.hedgeBudget().hasRoom(now) &&
                            !upstream.isHeldAt(now) && upstream.canSendNow(upstream.tokensFor(m_request.chat), now);
    if (!affordable || m_client.cap.reserve(reserved, SpendCap::Need::Optional) != SpendCap::Verdict::Reserved)
        return false;
    std::unique_ptr<Attempt>& freeSlot = m_attempt ? m_rival : m_attempt;
    freeSlot = launch(AttemptKind::Hedge, reserved, now, now);
    m_phase = Phase::InFlight;
    return true;
}

std::unique_ptr<Attempt> Call::launch(AttemptKind kind, double worstCase, Instant now, Instant readySince)
{
    Upstream& upstream = m_chain.upstream();
    FallbackChain::Candidate& candidate = m_chain.current();
    if (kind != AttemptKind::Retry || !candidate.isOutsideBudget)
        upstream.budget().noteSent(now, kind == AttemptKind::Retry || kind == AttemptKind::Hedge);
    if (kind != AttemptKind::Retry)
        upstream.hedgeBudget().noteSent(now, kind == AttemptKind::Hedge);

    AttemptRecord record;
    record.request = m_request.id;
    record.attempt = ++own().attempts;
    record.model = own().model = candidate.model;
    record.preferred = own().preferred;
    record.kind = kind;
    record.cause = m_last && kind != AttemptKind::Hedge ? m_last->record.error : ErrorClass::None;
    record.warmup = m_request.warmup;
    record.backoff = std::exchange(m_backoff, {});
    record.queue = std::exchange(m_queued, {});
    record.sent = now;
    record.outputLimit = m_chain.outputLimit();
    m_client.sink.sent(record);
    const Dispatch dispatch{m_request.chat,
                            m_request.id,
                            candidate.model,
                            ++candidate.attempts,
                            kind == AttemptKind::Hedge,
                            m_request.isObserved,
                            m_chain.fitting(),
                            m_chain.takeKey(now)};
    auto attempt =
        std::make_unique<Attempt>(static_cast<Attempt::Owner&>(*this), m_client.clock, m_client.transport, dispatch,
                                  upstream.policy().timeout, upstream.trafficOf(m_request.chat), std::move(record));
    attempt->ticket = upstream.take(upstream.tokensFor(m_request.chat), now, readySince);
    attempt->ticket.key = dispatch.key;
    attempt->worstCase = worstCase;
    return attempt;
}

void Call::join(const Subscriber& subscriber)
{
    m_subscribers.append(subscriber);
    setPaused(subscriber.record.request, false);
    if (m_attempt && isPassedOn() && m_attempt->answer().progress.firstOutput)
        passOn(m_attempt->answer());
}

void Call::withdraw(RequestId request)
{
    const Instant now = m_client.clock.now();
    // Many clients hang up at the finish reason. They have their answer, and the usage that follows is worth
    // having.
    const bool hasItsAnswer = m_attempt && isPassedOn() && m_attempt->answer().hasFinishedAll();
    for (Subscriber& subscriber : m_subscribers) {
        if (subscriber.record.request == request) {
            subscriber.requester = nullptr;
            subscriber.withdrawnAt = hasItsAnswer ? std::nullopt : std::optional(now);
        }
    }
    setPaused(request, false);
    if (std::ranges::any_of(m_subscribers, [](const Subscriber& subscriber) { return !subscriber.withdrawnAt; }))
        return;
    // The caller may be inside one of this call's own callbacks, so the end comes by the timer.
    if (m_client.policy.dedup.enabled)
        m_client.sharedCalls.erase(m_fingerprint);
    if (m_place)
        m_chain.upstream().leave(*std::exchange(m_place, std::nullopt));
    endWait(now);
    m_phase = Phase::Withdrawn;
    m_timer.startAt(now);
}

void Call::setPaused(RequestId request, bool paused)
{
    for (Subscriber& subscriber : m_subscribers) {
        if (subscriber.record.request == request)
            subscriber.isPaused = paused;
    }
    if (m_attempt)
        m_attempt->setPaused(std::ranges::all_of(m_subscribers, [](const Subscriber& subscriber) {
            return subscriber.isPaused || subscriber.withdrawnAt;
        }));
}

} // namespace bw
