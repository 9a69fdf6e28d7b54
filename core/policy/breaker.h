#pragma once

#include "core/policy/settings.h"
#include "core/policy/window_sum.h"

#include <vector>

namespace bw {

enum class BreakerState { Closed, Open, HalfOpen };

/// What an attempt's ending says about the model's health.
enum class Health { Good, Bad, Unknown };

/// Whether an attempt's request could go to another model.
enum class Alternative { Exists, None };

/// One model's circuit breaker. It decides; its owner keeps a timer for wakeAt().
class Breaker {
public:
    /// Names the state that admitted an attempt, so that a late result cannot move a later one.
    struct Permit {
        std::uint64_t generation = 0;
        Instant sentAt{};
        bool isProbe = false;
    };

    explicit Breaker(const BreakerPolicy& policy);

    [[nodiscard]] BreakerState state() const { return m_state; }
    /// The latest failure followed another.
    [[nodiscard]] bool seesFailuresInARow() const { return m_failureStreak > 1; }
    [[nodiscard]] bool wouldAdmit() const;
    Permit admit(Instant now);
    /// Every permit must come back, whatever the ending. Returns true if the state changed.
    bool settle(Permit permit, Health health, Instant now, Alternative alternative = Alternative::Exists);

    /// When time alone changes something; kNever if it does not.
    [[nodiscard]] Instant wakeAt() const;
    /// Returns true if the state changed.
    bool wake(Instant now);

    /// A request has found the breaker not closed. Probes are earned by these.
    void noteDemand();
    /// While requests wait for it, the breaker closes at the first sign of health.
    void addWaiter() { ++m_waiters; }
    void removeWaiter() { --m_waiters; }
    [[nodiscard]] bool hasFailedProbeSince(Instant sent) const { return m_lastFailedProbe >= sent; }

private:
    void settleProbe(Permit permit, Health health, Instant now);
    void settleWhileClosed(Health health, Instant now, Alternative alternative);
    bool shouldOpen(Instant now, Alternative alternative);
    [[nodiscard]] bool rationsProbes() const;
    [[nodiscard]] Instant probePassesAt() const;
    void earnProbe();
    void open(Instant now);
    void close(Instant now);
    void enter(BreakerState state);

    BreakerPolicy m_policy;
    BreakerState m_state = BreakerState::Closed;
    std::uint64_t m_generation = 0;
    int m_failureStreak = 0;
    int m_successStreak = 0;
    WindowSum m_calls; // attempts sent, or results seen when a failure rate decides
    WindowSum m_failures;
    int m_waiters = 0;
    bool m_isRecovering = false; // it has closed, but has not yet seen a run of successes
    Instant m_lastHealthy{};

    // The present outage.
    std::uint64_t m_firstGeneration = 0;
    Instant m_failuresBeganAt{}; // after a time without any
    Instant m_lastFailure{-kForever};
    Instant m_openedAt{};
    Duration m_openFor{};
    Instant m_nextRound = kNever;
    int m_probesInRound = 0;         // of those in flight
    std::vector<Instant> m_probes{}; // when each in flight was sent, of any round
    int m_probeCredit = 0;
    Duration m_slowestFailure{};
    Instant m_lastFailedProbe{-kForever};
};

} // namespace bw
