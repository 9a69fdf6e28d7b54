#pragma once

#include "core/client/attempt.h"
#include "core/client/fallback_chain.h"

namespace bw {

/// One request's state machine: deadline, model, backoff, queue, attempts. It destroys itself when it ends, so
/// whatever may end it is the last thing that a function does.
class Call final : private Upstream::Waiter, private Attempt::Owner {
public:
    /// A request that waits for this call's answer: the one that made it, or an identical one.
    struct Subscriber {
        Subscriber() = default;
        Subscriber(const Request& request, int preferredModel);

        RequestRecord record;
        Requester* requester = nullptr;
        bool isObserved = false;
        bool isPaused = false;
        std::optional<Instant> withdrawnAt;
        bool hasExpired = false; // it withdrew at its own deadline, while others waited on
        std::size_t textGiven = 0;
        std::size_t rawGiven = 0;
    };

    Call(ClientState& client, Request request, const Subscriber& first, std::string fingerprint);
    ~Call() = default;
    Q_DISABLE_COPY_MOVE(Call)

    void start(std::list<Call>::iterator self);
    /// An observer is given at once all that the answer has so far.
    void join(const Subscriber& subscriber);
    void withdraw(RequestId request);
    void setPaused(RequestId request, bool paused);
    /// A request that is backing off from that model, or waiting for its breaker, looks again.
    void noteBreakerChange(int model);
    void cut(ErrorClass why);
    /// Adds its requests and its attempts in flight.
    void describe(Instant now, UnderWay& all);

    /// Expires as the call ends.
    [[nodiscard]] std::weak_ptr<Call> weakPointer() const { return m_alive; }
    [[nodiscard]] Instant due() const { return m_request.due; }
    [[nodiscard]] bool isInFlight() const { return m_attempt != nullptr; }

private:
    enum class Phase { Deciding, BackingOff, AwaitingBreaker, Queued, InFlight, Withdrawn };

    // Getting an attempt sent.
    void proceed(bool hasModel, ErrorClass ifNot);
    void approach();
    void onTimer();
    void onBackoffTimer();
    bool awaitBreaker();
    void onBreakerTimer();
    void onQueueTimer();
    void onTurn(Instant readySince) override;
    void onTurnedAway() override;
    void endWait(Instant now);
    void releaseRetry();
    void send(Instant now, Instant readySince);
    bool hedge();
    bool hasAttemptsLeft();
    double worstCase();
    std::unique_ptr<Attempt> launch(AttemptKind kind, double worstCase, Instant now, Instant readySince);

    // What comes of attempts.
    void onOutput(Attempt& attempt) override;
    void onEnd(Attempt& attempt) override;
    void onDeadline();
    bool expireSubscribers(Instant now);
    void judgeEmptyAnswer(Answer& answer, int outputLimit) const;
    void settle(Attempt& attempt, Instant now);
    void abandon(std::unique_ptr<Attempt> attempt, Decision decision, const char* why);
    void keepAsLast(std::unique_ptr<Attempt> attempt);
    void endRace(const Attempt& winner);
    Decision afterFailure(Instant now);
    void passOn(Answer& answer);

    // Ending.
    void finish(Outcome outcome, ErrorClass error);
    void giveUp(ErrorClass reason);
    void describeAnswer(RequestRecord& record) const;

    [[nodiscard]] bool isPassedOn() const { return m_request.isObserved && m_request.chat.stream; }
    RequestRecord& own() { return m_subscribers.front().record; }

    ClientState& m_client;
    std::list<Call>::iterator m_self;
    std::shared_ptr<Call> m_alive{this, [](Call*) {}}; // it owns nothing: the client's list does
    Request m_request;
    std::string m_fingerprint;
    QVarLengthArray<Subscriber, 1> m_subscribers;
    FallbackChain m_chain;
    Instant m_deadline;
    Phase m_phase = Phase::Deciding;
    Instant m_waitingSince{};
    std::optional<Instant> m_blockedSince; // when breakers first left it no model
    Duration m_backoff{};                  // since the last attempt, as is the next
    Duration m_queued{};
    bool m_isWaitingForCap = false; // in Phase::BackingOff, but recorded as queue time
    std::optional<Upstream::Place> m_place;
    Upstream* m_retryReservedOn = nullptr;
    std::unique_ptr<Attempt> m_attempt;
    std::unique_ptr<Attempt> m_rival;   // the hedge, while two race
    std::unique_ptr<Attempt> m_last;    // the latest to end by itself, kept for its answer
    std::unique_ptr<Attempt> m_broken;  // an earlier one whose output had begun
    std::unique_ptr<Attempt> m_telling; // the preferred model's failure, where that says more than a fallback's
    Timer m_timer;
    Timer m_deadlineTimer;
};

} // namespace bw
