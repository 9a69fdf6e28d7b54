#include "core/load/load_driver.h"

#include <QRandomGenerator>

#include <fmt/format.h>

namespace bw {
namespace {

constexpr int kRefusalsToStop = 5;
constexpr Duration kPauseAfterSendingNothing = 1s;

/// So many arrivals in a row this late mean that the machine cannot make the load, rather than that it paused.
constexpr Duration kHopelesslyLate = 5s;
constexpr int kLateArrivalsToStop = 10'000;

std::shared_ptr<TokenFit> fitFor(const Scenario& scenario, std::shared_ptr<TokenFit> shared)
{

    if (!scenario.prompt.resize || !scenario.prompt.isGenerated())
        return nullptr;
    return shared ? std::move(shared) : std::make_shared<TokenFit>();
}

} // namespace

LoadDriver::User::User(LoadDriver& driver, int index)
    : m_driver(driver), m_index(index), m_timer(driver.m_context.clock, [this] { send(); })
{
}

void LoadDriver::User::wake()
{
    if (m_isBusy || m_timer.isRunning())
        return;
    m_due = m_driver.m_context.clock.now();
    m_timer.startAt(m_due);
}

void LoadDriver::User::visit(std::int64_t number, Instant due)
{
    m_due = due;
    begin(number);
}

void LoadDriver::User::send()
{
    // A session that has begun is played to its end. Without [session], turns are requests like any other.
    const bool hasSessions = m_driver.m_scenario.hasSessions();
    const bool isActive = m_index < m_driver.m_activeUsers && m_driver.takesMore(m_due);
    if (!m_dialogue.goesOn()) {
        const Shard& shard = m_driver.m_context.plan.shard;
        if (isActive)
            begin(m_driver.m_conversations++ * shard.count + shard.index);
        return;
    }
    if (hasSessions ? m_driver.m_hasEnded || m_driver.m_cap->reached() : !isActive)
        return;
    if (!hasSessions)
        m_driver.reserve(1, m_due);
    const RequestId id = m_driver.takeId();
    MadeRequest made = m_driver.m_prompts.carryOn(m_dialogue, id);
    m_isBusy = true;
    m_driver.submit(id, m_due, std::move(made), m_dialogue.turn, this, m_placement);
}

void LoadDriver::User::begin(std::int64_t number)
{
    const RequestId id = m_driver.takeId();
    MadeRequest made = m_driver.m_prompts.open(number, id, &m_dialogue);
    if (m_driver.m_scenario.hasSessions()) {
        ++m_driver.m_openSessions;
        m_dialogue.turn.count = m_driver.reserve(m_dialogue.turn.count, m_due);
    } else {
        m_driver.reserve(1, m_due);
    }
    m_isBusy = true;
    m_driver.submit(id, m_due, std::move(made), m_dialogue.turn, this);
}

Duration LoadDriver::User::pauseAfter(const Result& result) const
{
    const Scenario& scenario = m_driver.m_scenario;
    const Turn& turn = m_dialogue.turn;
    if (const auto& think = scenario.sessions.thinkMillis; think && scenario.hasSessions() && m_dialogue.goesOn())
        return think->drawn(Random(scenario.seed, Purpose::Think, turn.session, turn.number)) * 1ms;
    return std::max(scenario.load.think, result.record.attempts == 0 ? kPauseAfterSendingNothing : 0s);
}

void LoadDriver::User::onResult(const Result& result)
{
    m_driver.onResult(result);
    m_isBusy = false;
    if (result.record.outcome == Outcome::Ok && m_dialogue.goesOn()) {
        m_placement = Placement{result.record.model, result.key};
        m_dialogue.addAnswer(result.last, result.text, static_cast<int>(result.answerTokens),
                             m_driver.m_scenario.models[result.record.model].name.toStdString());
    } else {
        m_dialogue = {};
        m_driver.m_openSessions -= m_driver.m_scenario.hasSessions() ? 1 : 0;
        if (!m_driver.m_load.users) {
            m_driver.m_idleVisitors.push_back(this);
            return;
        }
    }
    m_due = m_driver.m_context.clock.now() + pauseAfter(result);
    m_timer.startAt(m_due);
}

LoadDriver::LoadDriver(RunContext context, std::shared_ptr<RunCap> sharedCap, std::shared_ptr<TokenFit> sharedFit)
    : m_context(std::move(context)), m_scenario(*m_context.plan.scenario), m_load(m_scenario.load),
      m_cap(sharedCap ? std::move(sharedCap) : m_context.plan.newRunCap()),
      m_fit(fitFor(m_scenario, std::move(sharedFit))),
      m_client(m_context.plan.shareOfScenario().clientConfig(), m_context.clock, m_context.transport, *this,
               m_context.plan.spendingFrom(*m_cap)),
      m_prompts(m_scenario, *m_context.plan.workload, QRandomGenerator::system()->generate64(), m_fit.get()),
      m_schedule(m_load, m_scenario.seed), m_arrivalsEnd(m_context.plan.length().value_or(kForever)),
      m_requestsLeft(m_context.plan.shard.shareOf(m_load.requests.value_or(INT64_MAX))),
      m_refusals(m_scenario.models.size(), kRefusalsToStop), m_arrival(m_context.clock, [this] { arrive(); }),
      m_check(m_context.clock, [this] { checkState(); })
{
}

void LoadDriver::start()
{
    // A model that the route leaves out cannot keep the run going.
    for (const int model : m_scenario.reachableIndexes())
        m_refusals[model] = 0;

    if (m_requestsLeft == 0 && m_scenario.isClosedLoop()) {
        endArrivals(m_context.clock.now());
    } else if (m_load.users) {
        m_arrival.startAt(m_arrivalsEnd);
        setUsers(m_context.plan.shard.shareOf(*m_load.users));
    } else {
        scheduleArrival();
    }
}

Instant LoadDriver::nextDue() const
{
    const auto& rows = m_context.plan.workload->trace.rows;
    if (rows.empty())
        return m_schedule.due();
    return m_ordinal < std::ssize(rows) ? Instant{rows[m_ordinal].at} : kNever;
}

void LoadDriver::scheduleArrival()
{
    for (; !m_context.plan.shard.owns(m_ordinal); ++m_ordinal)
        m_schedule.advance();
    if (!m_isArriving)
        return;
    if (m_ordinal >= m_load.requests.value_or(INT64_MAX))
        endArrivals(m_load.rate ? std::min(nextDue(), m_arrivalsEnd) : m_context.clock.now());
    else
        m_arrival.startAt(std::min(nextDue(), m_arrivalsEnd));
}

bool LoadDriver::isOverrun(Instant due)
{
    m_lateArrivals = m_context.clock.now() - due > kHopelesslyLate ? m_lateArrivals + 1 : 0;
    return m_lateArrivals >= kLateArrivalsToStop ||
           std::max(m_client.requestsUnderWay(), m_openSessions) >= kMostUnderWay;
}

void LoadDriver::arrive()
{
    const Instant due = m_load.users ? kNever : nextDue();
    if (due >= m_arrivalsEnd || m_cap->reached()) {
        endArrivals(std::min(due, m_arrivalsEnd));
        return;
    }
    if (isOverrun(due)) {
        end(StopReason::Overrun);
        return;
    }
    const auto& rows = m_context.plan.workload->trace.rows;
    const RequestId id = m_ordinal + 1;
    if (!m_scenario.hasSessions()) {
        submit(id, due, rows.empty() ? m_prompts.open(m_ordinal, id) : m_prompts.replay(rows[m_ordinal], id), {},
               nullptr);
    } else if (m_idleVisitors.empty()) {
        m_users.emplace_back(*this, 0).visit(m_ordinal, due);
    } else {
        User* visitor = m_idleVisitors.back();
        m_idleVisitors.pop_back();
        visitor->visit(m_ordinal, due);
    }
    ++m_ordinal;
    m_schedule.advance();
    scheduleArrival();
}

bool LoadDriver::takesMore(Instant due) const
{
    return m_isArriving && due < m_arrivalsEnd && !m_cap->reached();
}

RequestId LoadDriver::takeId()
{
    return m_idsTaken++ * m_context.plan.shard.count + m_context.plan.shard.index + 1;
}

int LoadDriver::reserve(int wanted, Instant now)
{
    const auto granted = static_cast<int>(std::min<std::int64_t>(wanted, m_requestsLeft));
    m_requestsLeft -= granted;
    if (m_requestsLeft == 0)
        endArrivals(now);
    return granted;
}

void LoadDriver::onResult(const Result& result)
{
    if (auto sent = m_unanswered.extract(result.record.request))
        m_transcript->add(std::move(sent.mapped()), result);
}

void LoadDriver::submit(RequestId id, Instant due, MadeRequest made, const Turn& turn, Requester* requester,
                        std::optional<Placement> favoured)
{
    if (m_transcript) {
        m_unanswered.emplace(id, made.chat);
        requester = requester ? requester : this;
    }
    if (m_fit && !m_fit->isSettled() && turn.number <= 1)
        m_teaching.emplace(id, made.sent);
    m_client.submit({.id = id,
                     .due = due,
                     .chat = std::move(made.chat),
                     .warmup = due.time_since_epoch() < m_load.warmup,
                     .requester = requester,
                     .turn = turn,
                     .askedInput = made.askedInput,
                     .favoured = favoured});
}

void LoadDriver::setPace(double pace)
{
    if (!m_isArriving || pace <= 0 || !m_context.plan.workload->trace.rows.empty())
        return;
    const Instant now = m_context.clock.now();
    if (m_load.users) {
        setUsers(static_cast<int>(std::min<double>(pace, kMostUsers)));
    } else {
        m_schedule.setRate(now, pace);
        scheduleArrival();
    }
    add(EventRecord{now, EventKind::LoadChange, kNoModel,
                    fmt::format("{} = {}", m_load.users ? "users" : "rate", pace)});
}

void LoadDriver::setUsers(int count)
{
    m_activeUsers = count;
    while (std::ssize(m_users) < count)
        m_users.emplace_back(*this, static_cast<int>(m_users.size()));
    for (int index = 0; index < count; ++index)
        m_users[index].wake();
}

void LoadDriver::add(const AttemptRecord& attempt)
{
    m_context.sink.add(attempt);
    const bool teaches = !m_teaching.empty() && attempt.model == 0 && attempt.error == ErrorClass::None &&
                         attempt.usage == UsageSource::Reported;
    if (const auto sent = teaches ? m_teaching.find(attempt.request) : m_teaching.end(); sent != m_teaching.end())
        m_fit->learn(sent->second, attempt.tokens.input);
    int& refusals = m_refusals[attempt.model];
    if (refusals < 0 || refusals == kRefusalsToStop)
        return;
    refusals = isRefusal(attempt.error) ? refusals + 1 : -1;
    if (refusals == kRefusalsToStop)
        m_check.startIn(0s);
}

void LoadDriver::add(const RequestRecord& request)
{
    m_context.sink.add(request);
    m_teaching.erase(request.request);
    if ((!m_isArriving && m_client.isIdle()) || (m_cap->reached() && !m_capAnnounced))
        m_check.startIn(0s);
}

void LoadDriver::endArrivals(Instant at)
{
    if (!std::exchange(m_isArriving, false))
        return;
    m_context.info.arrivalsEnded = at.time_since_epoch();
    m_arrival.stop();
    m_check.startIn(0s);
}

void LoadDriver::checkState()
{
    const Instant now = m_context.clock.now();
    if (m_cap->reached() && !std::exchange(m_capAnnounced, true)) {
        add(EventRecord{now, EventKind::SpendCap});
        endArrivals(now);
        m_client.cutWaiting();
    }
    if (std::ranges::all_of(m_refusals, [](int refusals) { return refusals == kRefusalsToStop; }))
        end(StopReason::Refused);
    else if (!m_isArriving && m_client.isIdle() && (m_openSessions == 0 || m_capAnnounced))
        end(m_capAnnounced ? StopReason::SpendCap : StopReason::Completed);
}

void LoadDriver::end(StopReason reason)
{
    if (std::exchange(m_hasEnded, true))
        return;
    endArrivals(m_context.clock.now());
    m_client.stop();
    m_context.onFinished(reason);
}

} // namespace bw
