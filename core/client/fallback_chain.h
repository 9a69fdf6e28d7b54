#pragma once

#include "core/client/client_state.h"

#include <QVarLengthArray>

namespace bw {

/// One request's way through the models: which it has tried, which it may try again, and when.
class FallbackChain {
public:
    struct Candidate {
        int model = 0;
        int attempts = 0; // hedges included
        int tries = 0;    // the first attempt and its retries
        bool isSpent = false;
        bool isAwaited = false; // the request is waiting for its breaker
        Instant readyAt{};
        Duration lastWait{};
        bool isOutsideBudget = false; // its next retry needs no budget
        Workarounds workarounds{};
        int workaroundsTried = 0; // those retries are on top of the policy's
        int keysTried = 0;        // and so are those with another key
    };

    FallbackChain(ClientState& client, const Request& request);

    Candidate& current() { return m_candidates[m_position]; }
    Upstream& upstream() { return m_client.upstreams[current().model]; }
    [[nodiscard]] bool isAtFirst() const { return m_position == 0; }
    [[nodiscard]] int keyChangeCount() const { return m_keyChangeCount; }
    /// As the router ordered them, which need not begin with the model that the request prefers.
    [[nodiscard]] int firstModel() const { return m_candidates.front().model; }
    [[nodiscard]] bool hasLaterModel() const { return m_position + 1 < m_candidates.size(); }

    /// Each of these moves to the model that should take the request next, and returns false if none can.
    bool begin(Instant now) { return moveToWilling(0, now) || moveToAnyOpen(now); }
    bool moveOn(Instant now) { return moveToLater(now) || moveToAnyOpen(now); }
    bool moveToLater(Instant now) { return moveToWilling(m_position + 1, now); }

    /// Why the current model cannot take the request now: an open breaker or a full queue. None if it can.
    ErrorClass obstacle(Instant now) { return obstacleAt(current(), now); }
    /// Whether a 429, or a limiter with a long wait, makes a later model the better choice.
    bool isReluctant(Instant now) { return isReluctant(current(), now); }

    /// How the request's body is fitted to the current model.
    Fitting fitting();
    /// The key of the current model's pool that the next attempt uses.
    int takeKey(Instant now);
    /// The output limit that it is then sent, for all choices together; 0 if none.
    int outputLimit();

    /// Whether another model with a closed breaker could take the request.
    Alternative alternative();
    /// How long the request has until its answer must begin, on the slowest of its models.
    Duration deadline();

    /// Starts to wait for each breaker that alone keeps a model from the request, and that has not failed a probe
    /// after the request's wait, which began at `since`. Returns when to give up; nothing if there is no such
    /// breaker.
    std::optional<Instant> awaitBreakers(Instant since, Instant now);
    void stopAwaiting();
    [[nodiscard]] bool isAwaiting(int model) const;
    /// Stops waiting, and moves to a model whose breaker now lets the request through, if there is one.
    bool moveToAdmitting(Instant now);

    /// Takes note of a failure on the current model. Decision::Retry means that it should be tried again.
    Decision noteFailure(const Answer& answer, Instant sent, Instant now, Instant deadline);

private:
    void appendCandidates(const Route& route);
    bool moveToWilling(qsizetype from, Instant now);
    bool moveToAnyOpen(Instant now);
    bool isUsable(const Candidate& candidate, Instant now);
    bool isReluctant(const Candidate& candidate, Instant now);
    ErrorClass obstacleAt(const Candidate& candidate, Instant now);
    RefusedField suspectedField(const Problem& problem);
    bool workAround(RefusedField field);
    std::optional<Decision> changeKey(const Problem& problem, Instant now, Instant deadline);
    bool needsNoBudget(const Problem& problem, Instant sent, Instant now);
    bool isWithinBudget(const Candidate& candidate, Instant now);
    Duration waitBeforeRetry(const Problem& problem);

    ClientState& m_client;
    const Request& m_request;
    int m_preferred;
    QVarLengthArray<Candidate, 3> m_candidates;
    qsizetype m_position = 0;
    int m_keyChangeCount = 0;
    /// The preferred model took it for a bad request, so one more attempt is all that it gets.
    bool m_wasRefused = false;
};

} // namespace bw
