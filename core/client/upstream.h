#pragma once

#include "core/base/clock.h"
#include "core/base/histogram.h"
#include "core/client/cost_bound.h"
#include "core/policy/breaker.h"
#include "core/policy/key_pool.h"
#include "core/policy/limiter.h"
#include "core/policy/retry_budget.h"
#include "core/protocol/dialect.h"

#include <list>

namespace bw {

constexpr bool isKeyTrouble(ErrorClass error)
{
    return isOneOf(error, ErrorClass::RateLimit, ErrorClass::Auth, ErrorClass::Quota);
}

/// All that requests to one model share: its breaker, limits, queue, retry budget and meter.
class Upstream {
public:
    class Waiter {
    public:
        /// The waiter has left the queue, and must take() now if it still wants to.
        virtual void onTurn(Instant readySince) = 0;
        /// The waiter has left the queue because the breaker lets nothing out.
        virtual void onTurnedAway() = 0;

    protected:
        ~Waiter() = default;
    };
    struct Queued {
        Waiter* waiter;
        double tokens;
        Instant since;
    };
    using Place = std::list<Queued>::iterator;

    /// What an attempt holds from being sent until it ends.
    struct Ticket {
        Breaker::Permit permit{};
        Instant takenAt{};
        double tokens = 0;
        int key = 0;
    };

    Upstream(const ClientConfig& config, int index, Price capPrice, Clock& clock, RecordSink& sink);

    [[nodiscard]] const UpstreamConfig& config() const { return m_config; }
    [[nodiscard]] const ModelPolicy& policy() const { return m_config.policy; }
    [[nodiscard]] const Breaker& breaker() const { return m_breaker; }
    [[nodiscard]] Traffic trafficOf(const ChatRequest& request) const
    {
        return {request.stream, m_config.reasoning, request.outputLimit / request.choices};
    }
    RetryBudget& budget() { return m_budget; }
    RetryBudget& hedgeBudget() { return m_hedgeBudget; }
    Meter& meter() { return m_meter; }
    KeyPool& keys() { return m_keys; }
    CostBound& costBound() { return m_costBound; }
    /// Those that have been seen to help.
    Workarounds& workarounds() { return m_workarounds; }
    void noteAnswerWithUsageOption() { m_acceptsUsageOption = !m_workarounds.omitsStreamOptions; }
    /// Nothing yet shows whether it takes the stream_options that we add.
    [[nodiscard]] bool isUsageOptionUntried() const
    {
        return !m_acceptsUsageOption && !m_workarounds.omitsStreamOptions;
    }
    /// The output limit must go in the field that we choose, since this model ignores the other.
    [[nodiscard]] bool needsItsOwnLimitField() const { return m_needsItsOwnLimitField; }

    /// What this request would take of the token limit.
    [[nodiscard]] double tokensFor(const ChatRequest& request) const;
    bool canSendNow(double tokens, Instant now);
    /// For the rates; a wait for a slot cannot be foreseen.
    Duration expectedWait(double tokens, Instant now);
    [[nodiscard]] bool queueIsFull() const { return std::ssize(m_queue) >= m_policy.limit.queue; }
    /// A 429 asked everyone to stay away until later than this.
    [[nodiscard]] bool isHeldAt(Instant at) const { return at < m_heldUntil; }

    /// How long a request with no other model waits for the breaker: as long as two retries would have taken.
    [[nodiscard]] Duration breakerWait() const
    {
        return m_policy.breaker.wait == 0s ? 0s : std::max(m_policy.breaker.wait, 2 * m_namedWait);
    }
    /// It has lately refused every request, for a reason that opens no breaker, such as a bad key.
    [[nodiscard]] bool isRefusing() const { return m_refusalsInARow >= kRefusalsToDistrust; }
    [[nodiscard]] bool hasAnsweredOneSentAfter(Instant sent) const { return m_lastAnsweredSentAt > sent; }

    Place enqueue(Waiter& waiter, double tokens);
    void leave(Place place);

    Ticket take(double tokens, Instant now, Instant readySince);
    /// Rests the key, if it is one of several and is the cause. Call it before settle().
    void restKey(int key, const Answer& answer, Instant now);
    /// The problem is one key's, and another can be used now.
    [[nodiscard]] bool hasSpareKey(const Problem& problem, Instant now) const;
    /// Gives back the ticket and learns from the answer. Call serveQueue() afterward.
    void settle(const Ticket& ticket, const Answer& answer, const Tokens& used, Health health,
                Alternative alternative, Instant now);
    void serveQueue();

    /// A new request could use this model.
    void noteDemand() { m_breaker.noteDemand(); }
    /// A request begins or ends waiting for the breaker.
    void setAwaited(bool isAwaited);

    /// Relays put a clean ending on broken streams; a missing finish reason gives them away.
    void checkEnding(Answer& answer);
    /// Removes from an error's `message` what it quotes of `body`.
    void maskQuotations(const RequestBody& body, std::string& message);

    void noteTimeToOutput(Duration time, double percentile);
    /// Unknown until enough answers have been seen.
    [[nodiscard]] std::optional<Duration> usualTimeToOutput() const { return m_usualTimeToOutput; }

    /// Called when the breaker changes, or has room for another probe. It may only set timers.
    std::function<void()> onBreakerChange;

private:
    static constexpr int kRefusalsToDistrust = 3;

    void announceBreaker(Instant now, ErrorClass cause);
    void wakeBreaker();
    void scheduleBreaker();

    int m_index;
    UpstreamConfig m_config;
    const ModelPolicy& m_policy = m_config.policy;
    Clock& m_clock;
    RecordSink& m_sink;
    Breaker m_breaker;
    Limiter m_limiter;
    RetryBudget m_budget;
    RetryBudget m_hedgeBudget;
    Meter m_meter;
    CostBound m_costBound;
    Workarounds m_workarounds;
    KeyPool m_keys{m_config.endpoint.keyCount()};
    std::list<Queued> m_queue;
    double m_queuedTokens = 0;
    Instant m_heldUntil{};
    Duration m_namedWait{}; // by the latest failure
    Instant m_lastAnsweredSentAt{-kForever};
    Instant m_slotFreedAt{};
    int m_refusalsInARow = 0;
    bool m_needsItsOwnLimitField = ignoresCompletionCap(m_config.name, m_config.endpoint);
    bool m_acceptsUsageOption = false;
    bool m_sendsFinishReasons = false;
    std::string m_lastMaskedMessage;
    Histogram m_timesToOutput;
    std::optional<Duration> m_usualTimeToOutput;
    bool m_hasFullSample = false;
    Timer m_nextTurn;
    Timer m_breakerTimer;
};

} // namespace bw
