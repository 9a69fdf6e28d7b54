#include "core/client/attempt.h"

namespace bw {

Attempt::Attempt(Owner& owner, Clock& clock, Transport& transport, const Dispatch& dispatch,
                 const TimeoutPolicy& timeouts, Traffic traffic, AttemptRecord begun)
    : record(std::move(begun)), m_owner(owner), m_clock(clock), m_timeouts(timeouts),
      m_attemptTimeout(attemptTimeout(timeouts, traffic)), m_isStream(traffic.streamed),
      m_timer(clock, [this] { checkLimits(); }), m_exchange(transport.send(dispatch, *this))
{
    m_timer.startAt(nearestLimit(answer().progress).at);
}

Attempt::Limit Attempt::nearestLimit(const Progress& progress) const
{
    Limit nearest{record.sent + m_attemptTimeout, ErrorClass::TimeoutAttempt, m_attemptTimeout};
    const auto consider = [&](Instant from, Duration length, ErrorClass error) {
        if (from + length <= nearest.at)
            nearest = {from + length, error, length};
    };
    if (progress.firstOutput)
        consider(std::max(progress.lastOutput, m_listeningSince), m_timeouts.idle, ErrorClass::TimeoutIdle);
    else if (m_isStream)
        consider(record.sent, m_timeouts.firstToken, ErrorClass::TimeoutFirstToken);
    if (!progress.sent && !progress.connected)
        consider(record.sent, m_timeouts.connect, ErrorClass::TimeoutConnect);
    return nearest;
}

void Attempt::checkLimits()
{
    // Tokens do not restart the timer, so the limit may have moved since it was set.
    const Limit limit = nearestLimit(answer().progress);
    if (limit.at > m_clock.now()) {
        m_timer.startAt(limit.at);
        return;
    }
    if (m_listeningSince == kNever)
        abandon({ErrorClass::Cancelled, "The caller stopped reading."});
    else
        abandon({limit.error, "Timed out after " + spellDuration(limit.length).toStdString() + '.'});
    onEnd();
}

void Attempt::onOutput()
{
    if (!std::exchange(m_hasOutput, true))
        m_timer.startAt(nearestLimit(answer().progress).at);
    m_owner.onOutput(*this);
}

void Attempt::setPaused(bool paused)
{
    if (paused == (m_listeningSince == kNever))
        return;
    m_listeningSince = paused ? kNever : m_clock.now();
    m_exchange->setPaused(paused);
    m_timer.startAt(nearestLimit(answer().progress).at);
}

} // namespace bw
