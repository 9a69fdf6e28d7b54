#include "core/run/daily_cap.h"

#include "core/base/failure.h"
#include "core/store/history.h"

namespace bw {
namespace {

/// Claiming ahead keeps the file off the path of most requests. A kill wastes at most this share of the cap.
constexpr double kSpareShare = 0.005;
constexpr Duration kRecordEvery = 1s;
/// Requests that wait for room look at the file no more often than this.
constexpr Duration kFreshFor = 100ms;
constexpr Duration kPatienceWithTheFile = 2s;

} // namespace

DailyCap::DailyCap(const RunContext& context)
    : m_context(context), m_cap(context.plan.spendCap()), m_nextRecord(context.clock, [this] { record(); })
{
    if (m_cap && !context.info.id.isEmpty()) {
        const QStringList account{textOf(context.info.kind), context.plan.scenario->currency, context.info.name};
        m_file.emplace(History().spendingFile(), account.join(' '), context.info.id);
    }
}

DailyCap::~DailyCap()
{
    if (m_claimed > 0)
        record();
}

SpendCap::Verdict DailyCap::reserve(double worstCase, Need /*need*/)
{
    if (!m_cap)
        return Verdict::Reserved;
    const double needed = committed() + worstCase;
    const bool seemsToFit = !m_failingSince && fits(m_others.claimed + needed, *m_cap);
    if (worstCase > 0 && needed > m_claimed) {
        if (seemsToFit || m_context.clock.now() >= m_recordedAt + kFreshFor)
            record(worstCase);
        if (needed > m_claimed)
            return refuse(worstCase);
    }
    m_reserved += worstCase;
    ++m_reservations;
    if (!m_nextRecord.isRunning())
        m_nextRecord.startIn(kRecordEvery);
    return Verdict::Reserved;
}

SpendCap::Verdict DailyCap::refuse(double worstCase)
{
    if (m_failingSince)
        return m_problem.isEmpty() ? Verdict::AskAgain : Verdict::Refused;
    if (fits(m_others.spent + m_spent + worstCase, *m_cap))
        return Verdict::AskAgain;
    m_shortfall = {worstCase, std::max(*m_cap - m_others.spent - m_spent, 0.0), fits(worstCase, *m_cap)};
    if (!std::exchange(m_hasAnnounced, true))
        m_context.sink.add(EventRecord{m_context.clock.now(), EventKind::SpendCap});
    return Verdict::Refused;
}

void DailyCap::settle(double worstCase, double cost)
{
    if (!m_cap)
        return;
    m_reserved = --m_reservations == 0 ? 0 : m_reserved - worstCase;
    m_spent += cost;
    if (committed() > m_claimed)
        record();
}

void DailyCap::record(double more)
{
    double claim = committed();
    const auto decide = [&](const DailySpending::Share& others) {
        m_others = others;
        const double needed = committed() + more;
        if (more > 0 && fits(others.claimed + needed, *m_cap))
            claim = std::max(needed, std::min(needed + *m_cap * kSpareShare, *m_cap - others.claimed));
        return DailySpending::Share{m_spent, claim};
    };
    const Instant now = m_context.clock.now();
    try {
        if (m_file)
            m_file->update(m_day, decide);
        else
            decide({});
        m_claimed = claim;
        m_failingSince.reset();
        m_problem.clear();
    } catch (const Failure& failure) {
        m_failingSince = m_failingSince.value_or(now);
        if (now - *m_failingSince >= kPatienceWithTheFile) {
            m_problem = Tr::tr("Requests were refused while the day's spending could not be recorded. %1")
                            .arg(failure.message());
            m_context.info.spendingProblem = more > 0 ? m_problem : m_context.info.spendingProblem;
        }
    }
    m_recordedAt = m_context.clock.now();
    // While it holds a claim, writing tells the others that this program is alive.
    if (m_failingSince || m_reservations > 0 || m_claimed > m_spent)
        m_nextRecord.startIn(kRecordEvery);
}

void DailyCap::noteDate()
{
    // The local date costs a look at the file system.
    if (const Instant now = m_context.clock.now(); now >= m_datedAt + kFreshFor) {
        m_datedAt = now;
        noteDate(QDate::currentDate());
    }
}

void DailyCap::noteDate(QDate today)
{
    if (!m_cap || m_day == today)
        return;
    // What is in flight moves to the new day.
    const double reserved = std::exchange(m_reserved, 0);
    record();
    m_day = today;
    m_spent = 0;
    m_reserved = reserved;
    m_claimed = 0;
    m_hasAnnounced = false;
    record();
}

Duration DailyCap::timeToMidnight()
{
    return std::chrono::seconds(QDateTime::currentDateTime().secsTo(QDate::currentDate().addDays(1).startOfDay()) +
                                1);
}

} // namespace bw
