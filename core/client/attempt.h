#pragma once

#include "core/base/clock.h"
#include "core/client/transport.h"
#include "core/client/upstream.h"

namespace bw {

/// One attempt in flight, with its four timeouts behind one timer.
class Attempt final : private ExchangeListener {
public:
    class Owner {
    public:
        virtual void onOutput(Attempt& attempt) = 0;
        /// The owner may destroy the attempt.
        virtual void onEnd(Attempt& attempt) = 0;

    protected:
        ~Owner() = default;
    };

    Attempt(Owner& owner, Clock& clock, Transport& transport, const Dispatch& dispatch,
            const TimeoutPolicy& timeouts, Traffic traffic, AttemptRecord begun);

    Answer& answer() { return m_exchange->answer(); }
    void abandon(Problem why) { m_exchange->abandon(std::move(why)); }
    /// The attempt has ended: no timeout can follow.
    void stopTimeouts() { m_timer.stop(); }
    /// Time spent paused is not the provider's silence.
    void setPaused(bool paused);

    AttemptRecord record;
    Upstream::Ticket ticket;
    double worstCase = 0;

private:
    struct Limit {
        Instant at;
        ErrorClass error;
        Duration length;
    };

    void onOutput() override;
    void onEnd() override { m_owner.onEnd(*this); }
    [[nodiscard]] Limit nearestLimit(const Progress& progress) const;
    void checkLimits();

    Owner& m_owner;
    Clock& m_clock;
    const TimeoutPolicy& m_timeouts;
    Duration m_attemptTimeout;
    bool m_isStream;
    bool m_hasOutput = false;
    Instant m_listeningSince{}; // kNever while paused
    Timer m_timer;
    std::unique_ptr<Exchange> m_exchange;
};

} // namespace bw
