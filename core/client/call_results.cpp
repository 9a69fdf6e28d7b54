#include "core/client/call.h"

// The half of Call that deals with what comes back; call.cpp gets attempts sent.

namespace bw {
namespace {

void note(const Answer& answer, Instant now, AttemptRecord& record)
{
    record.duration = answer.progress.fellSilent.value_or(now) - record.sent;
    if (answer.progress.firstOutput)
        record.ttft = *answer.progress.firstOutput - record.sent;
    record.status = answer.status;
    record.error = answer.problem.error;
    record.message = answer.problem.message;
    record.finishReason = answer.finishReason;
}

} // namespace

void Call::onOutput(Attempt& attempt)
{
    if (m_phase == Phase::Withdrawn)
        return;
    m_timer.stop();
    m_deadlineTimer.stop();
    endRace(attempt);
    if (isPassedOn())
        passOn(attempt.answer());
}

void Call::endRace(const Attempt& winner)
{
    if (!m_rival)
        return;
    if (m_rival.get() == &winner)
        std::swap(m_attempt, m_rival);
    abandon(std::move(m_rival), Decision::LostRace, "The other attempt answered first.");
    m_chain.upstream().serveQueue();
}

void Call::passOn(Answer& answer)
{
    const std::string_view text = answer.text;
    const std::string_view raw = answer.raw;
    for (Subscriber& subscriber : m_subscribers) {
        const std::size_t textFrom = std::exchange(subscriber.textGiven, text.size());
        const std::size_t rawFrom = std::exchange(subscriber.rawGiven, raw.size());
        if (subscriber.requester && subscriber.isObserved)
            subscriber.requester->onOutput({text.substr(textFrom), raw.substr(rawFrom), answer.rawFields,
                                            own().model, subscriber.record.attempts});
    }
    if (m_fingerprint.empty()) { // nobody else will want it
        answer.raw.clear();
        m_subscribers.front().rawGiven = 0;
    }
}

void Call::judgeEmptyAnswer(Answer& answer, int outputLimit) const
{
    // A finished answer is the caller's to judge: it may have been filtered, or have spent its limit on reasoning.
    if (m_request.chat.body->isPassedOn() && answer.hasFinished())
        return;
    if (finishKindOf(answer.finishReason) == FinishKind::Filtered) {
        answer.problem = {ErrorClass::ContentFilter, "finish_reason: " + answer.finishReason};
        return;
    }
    answer.problem = {ErrorClass::EmptyAnswer,
                      "The answer has no text, reasoning or tool call. The output limit was " +
                          (outputLimit > 0 ? std::to_string(outputLimit) + " tokens." : "not set.")};
}

void Call::settle(Attempt& attempt, Instant now)
{
    Upstream& upstream = m_chain.upstream();
    Answer& answer = attempt.answer();
    AttemptRecord& record = attempt.record;
    attempt.stopTimeouts();
    upstream.checkEnding(answer);
    if (!answer.problem && !answer.hasOutput())
        judgeEmptyAnswer(answer, record.outputLimit);
    note(answer, now, record);
    if (answer.problem && answer.status != 0 && record.error != ErrorClass::Cancelled && !isTimeout(record.error))
        upstream.maskQuotations(*m_request.chat.body, record.message);
    record.servedModel = std::move(answer.servedModel);
    record.quotaLeft = answer.quotaLeft;
    record.providerRequestId = std::move(answer.requestId);
    record.quotaHeaders = std::move(answer.quotaHeaders);
    upstream.meter().bill(m_request.chat, answer, record);
    m_client.cap.settle(attempt.worstCase, upstream.costBound().settle(m_request.chat, answer, record));

    RequestRecord& sums = own();
    sums.inputTokens += record.tokens.input;
    sums.cachedTokens += record.tokens.cached;
    sums.outputTokens += record.tokens.output;
    sums.cost = sums.cost && record.cost ? std::optional(*sums.cost + *record.cost) : std::nullopt;

    const bool wasCancelled = record.error == ErrorClass::Cancelled;
    const bool hung =
        wasCancelled && !m_client.stopping && !answer.hasOutput() && 2 * record.duration >= m_chain.deadline();
    const Alternative alternative = m_chain.alternative();
    upstream.restKey(attempt.ticket.key, answer, now);
    const bool isOnlyTheKey = upstream.hasSpareKey(answer.problem, now);
    // With nowhere else to go, requests sit out a run of 429s behind the breaker, as they do an outage.
    const bool isShutOut =
        record.error == ErrorClass::RateLimit && alternative == Alternative::None && upstream.breakerWait() > 0s;
    const bool isBad = !isOnlyTheKey && (isProviderFault(record.error) || hung || isShutOut);
    Health health = isBad ? Health::Bad : Health::Unknown;
    const Duration timeToOutput = record.ttft.value_or(record.duration);
    if (!answer.problem) {
        health = Health::Good;
        if (m_chain.current().workaroundsTried > 0)
            upstream.workarounds() = m_chain.current().workarounds;
        if (m_request.chat.body->lacksUsageOption())
            upstream.noteAnswerWithUsageOption();
        m_client.router.noteSuccess(record.model, record.duration);
    } else if (!isOnlyTheKey && (allowsNextModel(record.error) || hung)) {
        m_client.router.noteFailure(record.model);
    }
    // A beaten first attempt counts at the time it had taken, or hedging would hide the tail that sets its delay.
    const auto& hedgeAfter = m_client.policy.hedgeAfter;
    if (hedgeAfter && hedgeAfter->percentile && record.kind != AttemptKind::Hedge &&
        (!answer.problem || wasCancelled))
        upstream.noteTimeToOutput(timeToOutput, *hedgeAfter->percentile);
    upstream.settle(attempt.ticket, answer, record.tokens, health, alternative, now);
}

void Call::abandon(std::unique_ptr<Attempt> attempt, Decision decision, const char* why)
{
    if (!attempt)
        return;
    attempt->abandon({ErrorClass::Cancelled, why});
    // Even one that had just become whole is not the answer that the request got.
    attempt->answer().problem = {ErrorClass::Cancelled, why};
    settle(*attempt, m_client.clock.now());
    attempt->record.decision = decision;
    m_client.sink.add(attempt->record);
    if (decision != Decision::LostRace)
        keepAsLast(std::move(attempt));
}

void Call::keepAsLast(std::unique_ptr<Attempt> attempt)
{
    const bool eitherIsBadRequest = m_last && (m_last->record.error == ErrorClass::BadRequest ||
                                               attempt->answer().problem.error == ErrorClass::BadRequest);
    if (m_last && m_last->answer().progress.firstOutput)
        m_broken = std::move(m_last);
    else if (eitherIsBadRequest && m_last->record.model == m_chain.firstModel())
        m_telling = std::move(m_last);
    m_last = std::move(attempt);
}

void Call::onEnd(Attempt& attempt)
{
    if (m_phase == Phase::Withdrawn) {
        cut(ErrorClass::Cancelled);
        return;
    }
    const Instant now = m_client.clock.now();
    Upstream& upstream = m_chain.upstream();
    const bool hedgeWasPending = m_timer.isRunning();
    m_timer.stop();
    if (m_rival.get() == &attempt)
        std::swap(m_attempt, m_rival);
    keepAsLast(std::exchange(m_attempt, std::move(m_rival)));
    settle(attempt, now);
    const Problem& problem = attempt.answer().problem;

    Decision decision = Decision::Answered;
    if (problem)
        decision = m_attempt ? Decision::RaceGoesOn : afterFailure(now);
    attempt.record.decision = decision;
    m_client.sink.add(attempt.record);
    if (!problem)
        abandon(std::move(m_attempt), Decision::LostRace, "The other attempt answered first.");
    upstream.serveQueue();
    if (decision == Decision::RaceGoesOn)
        return;

    m_phase = Phase::Deciding;
    if (decision == Decision::Answered) {
        finish(Outcome::Ok, ErrorClass::None);
    } else if (decision == Decision::OutputBegan || decision == Decision::Hopeless ||
               decision == Decision::OutOfAttempts) {
        giveUp(problem.error);
    } else {
        m_deadlineTimer.startAt(m_deadline);
        // A lone quick failure brings the hedge forward. In an outage that would only use up the budget.
        const bool isLoneFailure = isProviderFault(problem.error) && !isTimeout(problem.error) && !problem.wait() &&
                                   !upstream.breaker().seesFailuresInARow();
        if (hedgeWasPending && isLoneFailure && hedge())
            return;
        proceed(decision == Decision::Retry || m_chain.moveOn(now), problem.error);
    }
}

Decision Call::afterFailure(Instant now)
{
    const Answer& answer = m_last->answer();
    // What an observer has been given cannot be taken back.
    const bool mayStartAgain =
        m_chain.upstream().policy().retry.midStream && !m_request.isObserved && now < m_deadline;
    if (answer.progress.firstOutput && !mayStartAgain && (m_request.chat.stream || !m_request.isObserved))
        return Decision::OutputBegan;
    if (!hasAttemptsLeft())
        return Decision::OutOfAttempts;
    return m_chain.noteFailure(answer, m_last->record.sent, now, m_deadline);
}

/// Ends the requests whose own deadline has passed. False if no other is left to wait for the answer.
bool Call::expireSubscribers(Instant now)
{
    const Duration allowed = m_chain.deadline();
    const auto waitsOn = [&](const Subscriber& subscriber) {
        return !subscriber.withdrawnAt && subscriber.record.due + allowed > now;
    };
    const auto next = std::ranges::find_if(m_subscribers, waitsOn);
    if (next == m_subscribers.end())
        return false;
    m_deadline = next->record.due + allowed;
    m_deadlineTimer.startAt(m_deadline);
    for (Subscriber& subscriber : m_subscribers) {
        if (subscriber.withdrawnAt || waitsOn(subscriber))
            continue;
        subscriber.withdrawnAt = now;
        subscriber.hasExpired = true;
        // Its record follows when the call ends, since the first one carries the call's attempts and cost.
        RequestRecord record = subscriber.record;
        record.error = ErrorClass::Deadline;
        if (Requester* requester = std::exchange(subscriber.requester, nullptr))
            requester->onResult({record, {}, {}, nullptr, 0});
    }
    return true;
}

void Call::onDeadline()
{
    if (expireSubscribers(m_client.clock.now()))
        return;
    const bool wasInFlight = isInFlight();
    abandon(std::move(m_rival), Decision::Deadline, "The request's deadline passed.");
    abandon(std::move(m_attempt), Decision::Deadline, "The request's deadline passed.");
    if (wasInFlight)
        m_chain.upstream().serveQueue();
    giveUp(ErrorClass::Deadline);
}

void Call::cut(ErrorClass why)
{
    const bool wasInFlight = isInFlight();
    const char* message = m_client.stopping ? "The run was stopped." : "The caller hung up.";
    abandon(std::move(m_rival), Decision::Stopped, message);
    abandon(std::move(m_attempt), Decision::Stopped, message);
    if (wasInFlight && !m_client.stopping)
        m_chain.upstream().serveQueue();
    finish(Outcome::Cut, why);
}

void Call::describe(Instant now, UnderWay& all)
{
    for (const Subscriber& subscriber : m_subscribers)
        all.requests.emplace_back(subscriber.record).latency = now - subscriber.record.due;
    for (Attempt* attempt : {m_attempt.get(), m_rival.get()}) {
        if (!attempt)
            continue;
        Answer soFar = attempt->answer();
        soFar.problem = {ErrorClass::Cancelled, "The program ended with this attempt in flight."};
        AttemptRecord& record = all.attempts.emplace_back(attempt->record);
        note(soFar, now, record);
        record.decision = Decision::Stopped;
        Meter(m_chain.upstream().meter()).bill(m_request.chat, soFar, record); // a copy, since billing teaches it
    }
}

void Call::giveUp(ErrorClass reason)
{
    if (m_telling && m_last->record.model != m_chain.firstModel() && !m_last->answer().progress.firstOutput) {
        m_last = std::move(m_telling);
        own().model = m_last->record.model;
    }
    const ErrorClass error = m_last && reason != ErrorClass::Deadline ? m_last->record.error : reason;
    if (m_broken && !m_last->answer().progress.firstOutput)
        m_last = std::move(m_broken);
    if (m_last && m_last->answer().progress.firstOutput) {
        own().model = m_last->record.model;
        finish(Outcome::Partial, error);
        return;
    }
    const FallbackPolicy& fallback = m_client.policy.fallback;
    const bool hasStandIn = !fallback.answer.isEmpty() || (fallback.cache && m_client.cache.find(m_fingerprint));
    // A stand-in would hide the caller's own mistake.
    if (fallback.enabled && hasStandIn && !isRequestFault(error))
        finish(Outcome::Degraded, error);
    else
        finish(m_last ? Outcome::Failed : Outcome::Rejected, error);
}

void Call::describeAnswer(RequestRecord& record) const
{
    const Answer& answer = m_last->answer();
    const Progress& progress = answer.progress;
    if (!progress.firstOutput)
        return;
    const auto sinceDue = [&](Instant at) { return std::max(at, record.due) - record.due; };
    record.ttft = sinceDue(*progress.firstOutput);
    if (progress.firstAnswer)
        record.firstAnswer = sinceDue(*progress.firstAnswer);
    record.longestGap = progress.longestGap;
    record.chunkGaps = progress.gaps;
    const AttemptRecord& attempt = m_last->record;
    const std::int64_t streamed = attempt.tokens.output - (answer.reasoning.empty() ? attempt.tokens.reasoning : 0);
    if (attempt.usage == UsageSource::Reported && streamed >= 2)
        record.tpot = (progress.lastOutput - *progress.firstOutput) / (streamed - 1);
}

void Call::finish(Outcome outcome, ErrorClass error)
{
    const Instant now = m_client.clock.now();
    if (m_place)
        m_chain.upstream().leave(*std::exchange(m_place, std::nullopt));
    endWait(now);
    releaseRetry();
    if (const auto shared = m_client.sharedCalls.find(m_fingerprint);
        shared != m_client.sharedCalls.end() && shared->second == this)
        m_client.sharedCalls.erase(shared);

    const Answer* answer = m_last ? &m_last->answer() : nullptr;
    std::string_view text = answer ? std::string_view(answer->text) : std::string_view();
    std::string_view raw = answer ? std::string_view(answer->raw) : std::string_view();
    AnswerCache::Entry standIn{};
    if (outcome == Outcome::Ok && !m_fingerprint.empty()) {
        m_client.cache.store({m_fingerprint, now, own().model, answer->streamed, answer->text, answer->raw});
    } else if (outcome == Outcome::Degraded) {
        const auto* cached = m_client.policy.fallback.cache ? m_client.cache.find(m_fingerprint) : nullptr;
        if (cached)
            standIn = *cached;
        else
            standIn.text = m_client.policy.fallback.answer.toStdString();
        text = standIn.text;
        raw = standIn.raw;
    }

    // Out of the client's list first, so that it is idle by the time the last result is given.
    m_alive.reset();
    std::list<Call> leaving;
    leaving.splice(leaving.end(), m_client.calls, m_self);
    for (Subscriber& subscriber : m_subscribers) {
        RequestRecord& record = subscriber.record;
        record.outcome = subscriber.withdrawnAt ? Outcome::Cut : outcome;
        record.error = subscriber.withdrawnAt ? ErrorClass::Cancelled : error;
        record.model = own().model;
        record.latency = std::max(outcome == Outcome::Ok ? m_last->record.ended() : now, record.due) - record.due;
        if (subscriber.hasExpired) {
            record.outcome = Outcome::Failed;
            record.error = ErrorClass::Deadline;
            record.latency = *subscriber.withdrawnAt - record.due;
        } else if (answer && outcome != Outcome::Degraded) {
            describeAnswer(record);
        }
        m_client.deliver(record, subscriber.requester,
                         {record, text, raw.substr(std::min(subscriber.rawGiven, raw.size())), answer,
                          m_last ? m_last->record.tokens.output : 0, m_last ? m_last->ticket.key : 0});
    }
}

} // namespace bw
