#include "core/store/daily_spending.h"

#include <QDateTime>

namespace bw {
namespace {

constexpr int kDaysKept = 400;
/// The thread that waits here also carries the traffic.
constexpr int kBusyTimeoutMs = 50;

std::string keyOf(QDate day)
{
    return day.toString(Qt::ISODate).toStdString();
}

} // namespace

DailySpending::DailySpending(const QString& path, const QString& account, const QString& owner)
    : m_database(path, Database::Mode::Create), m_account(account.toStdString()), m_owner(owner.toStdString())
{
    m_database.execute("PRAGMA journal_mode = WAL; PRAGMA synchronous = NORMAL;"
                       "CREATE TABLE IF NOT EXISTS spending(day, account, owner, spent, claimed, written_ms,"
                       " PRIMARY KEY(day, account, owner)) WITHOUT ROWID");
    const std::string oldest = keyOf(QDate::currentDate().addDays(-kDaysKept));
    Statement(m_database, "DELETE FROM spending WHERE day < ?").bind(oldest).step();
    sqlite3_busy_timeout(m_database.handle(), kBusyTimeoutMs);
}

void DailySpending::update(QDate day, const std::function<Share(const Share&)>& decide)
{
    const std::string date = keyOf(day);
    const qint64 now = QDateTime::currentMSecsSinceEpoch();
    Transaction transaction(m_database);
    Share others;
    Statement sums(m_database, "SELECT total(iif(written_ms < ?, claimed, spent)), total(claimed) FROM spending "
                               "WHERE day = ? AND account = ? AND owner != ?");
    sums.bind(now - kPresumedDeadAfter / 1ms).bind(date).bind(m_account).bind(m_owner);
    while (sums.step()) {
        sums.read(others.spent);
        sums.read(others.claimed);
    }
    const Share own = decide(others);
    Statement write(m_database, "INSERT OR REPLACE INTO spending VALUES(?, ?, ?, ?, ?, ?)");
    write.bind(date).bind(m_account).bind(m_owner).bind(own.spent).bind(own.claimed).bind(now).step();
    transaction.commit();
}

} // namespace bw
