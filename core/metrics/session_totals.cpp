#include "core/metrics/session_totals.h"

#include "core/metrics/totals.h"

#include <algorithm>

namespace bw {

std::optional<double> SessionTotals::okShare() const
{
    return ratio(ok, ok + failed);
}

std::optional<double> SessionTotals::lostCacheTokens() const
{
    if (moved.turns == 0)
        return begun > 0 ? std::optional(0.0) : std::nullopt;
    const auto usual = ratio(stayed.cached, stayed.cacheable);
    if (!usual)
        return std::nullopt;
    return std::max(*usual * static_cast<double>(moved.cacheable) - static_cast<double>(moved.cached), 0.0);
}

std::optional<double> SessionTotals::lostCacheCost(const Scenario& scenario) const
{
    const auto tokens = lostCacheTokens();
    const auto& price = scenario.models.front().price;
    if (!tokens || !price)
        return std::nullopt;
    // For a prompt of the usual size, since a longer one may have another price.
    const std::int64_t size = std::max<std::int64_t>(moved.cacheable / std::max<std::int64_t>(moved.turns, 1), 1);
    const double saving = price->costOf({.input = size}) - price->costOf({.input = size, .cached = size});
    return *tokens * saving / static_cast<double>(size);
}

void SessionTracker::add(const AttemptRecord& attempt)
{
    if (attempt.error != ErrorClass::None)
        return;
    m_lastAnswered = attempt.request;
    m_lastTokens = attempt.tokens;
}

void SessionTracker::addAnswer(const RequestRecord& request, Open& session, TurnTotals& turn,
                               SessionTotals& totals) const
{
    const Tokens tokens = request.request == m_lastAnswered ? m_lastTokens : Tokens();
    ++turn.ok;
    turn.byFallback += request.model != request.preferred ? 1 : 0;
    turn.inputTokens += tokens.input;
    turn.cachedTokens += tokens.cached;
    turn.ttft.add(request.ttft.value_or(request.latency));
    if (session.inputTokens > 0 && tokens.input > 0) {
        SessionTotals::Reuse& reuse = request.model == session.model ? totals.stayed : totals.moved;
        ++reuse.turns;
        reuse.cacheable += session.inputTokens;
        reuse.cached += tokens.cached;
    }
    session.model = request.model;
    session.inputTokens = tokens.input;
}

void SessionTracker::add(const RequestRecord& request, SessionTotals& totals)
{
    const Turn& place = request.turn;
    if (place.number == 1 && !request.warmup) {
        m_open[place.session] = {request.due};
        ++totals.begun;
    }
    const auto found = place.number > 0 ? m_open.find(place.session) : m_open.end();
    if (found == m_open.end())
        return;
    Open& session = found->second;
    const std::size_t row = std::min(place.number, SessionTotals::kMostTurnsListed);
    totals.turns.resize(std::max(totals.turns.size(), row));
    TurnTotals& turn = totals.turns[row - 1];
    for (CostSum* sum : {&session.cost, &turn.cost, &totals.cost})
        sum->add(request.cost);

    if (request.outcome == Outcome::Ok) {
        addAnswer(request, session, turn, totals);
        if (place.number < place.count)
            return;
        ++totals.ok;
        totals.time.add(request.ended() - session.began);
        totals.costOfOk.add(session.cost);
    } else if (request.outcome != Outcome::Cut) {
        ++turn.failed;
        ++totals.failed;
        totals.costOfFailed.add(session.cost);
    }
    m_open.erase(found);
}

} // namespace bw
