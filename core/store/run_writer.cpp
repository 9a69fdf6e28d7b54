#include "core/store/run_writer.h"

#include "core/base/failure.h"
#include "core/scenario/writer.h"
#include "core/store/schema.h"

#include <QDir>

#include <ranges>

namespace bw {
namespace {

constexpr std::size_t kLargestBatch = 4096;
constexpr std::size_t kMostWaitingBatches = 8;
/// About 200 MB.
constexpr std::size_t kMostUnwrittenRecords = 1'000'000;
constexpr Duration kRetryEvery = 500ms;

} // namespace

struct RunWriter::State {
    RunInfo info;
    schema::Brief brief;
    UnderWay underWay;
};

RunWriter::RunWriter(const QString& path, const Scenario& scenario, const RunInfo& info)
    : m_lock(lockPathOf(path)), m_currency(scenario.currency),
      m_mayWait(info.simulated || info.kind == RunKind::Log)
{
    if (info.isMonitoring())
        m_minutes.emplace(scenario, info);
    const QString folder = QFileInfo(path).absolutePath();
    m_lock.setStaleLockTime(0);
    if (!QDir().mkpath(folder) || !m_lock.tryLock())
        throw Failure(Tr::tr("Cannot store the run in %1: the folder cannot be written, or the disk is full. "
                             "BREAKWATER_DATA names another.")
                          .arg(folder));
    const QString draft = path + ".new";
    const auto removeDraft = qScopeGuard([&] { QFile::remove(draft); });
    {
        Database database(draft, Database::Mode::Create);
        schema::create(database);
        schema::setMeta(database, "id", info.id);
        schema::setMeta(database, "name", info.name);
        schema::setMeta(database, "scenario", writeScenario(scenario));
        schema::writeInfo(database, info, {});
        database.execute("PRAGMA journal_mode = WAL");
    }
    if (!QFile::rename(draft, path))
        throw Failure(Tr::tr("Cannot write %1.").arg(path));
    m_database = std::make_unique<Database>(path, Database::Mode::Existing);
    m_database->execute("PRAGMA synchronous = NORMAL");
    m_thread = std::thread([this] { writeUntilClosed(); });
}

RunWriter::~RunWriter()
{
    close();
}

void RunWriter::add(const AttemptRecord& attempt)
{
    m_filling.attempts.push_back(attempt);
    if (m_minutes)
        m_minutes->add(attempt);
    if (m_filling.attempts.size() >= kLargestBatch)
        handOver();
}

void RunWriter::add(const EventRecord& event)
{
    m_filling.events.push_back(event);
    if (m_minutes)
        m_minutes->add(event);
}

void RunWriter::flush(const RunInfo& info, const Totals& totals, UnderWay underWay)
{
    if (m_minutes)
        m_minutes->noteStart(info);
    m_filling.state =
        std::make_shared<State>(State{info, schema::Brief::of(totals, m_currency), std::move(underWay)});
    handOver();
}

void RunWriter::handOver()
{
    if (m_minutes)
        m_filling.minutes = m_minutes->take();
    Batch next;
    next.requests.reserve(std::min(m_filling.requests.size() + 16, kLargestBatch));
    next.attempts.reserve(std::min(m_filling.attempts.size() + 16, kLargestBatch));
    std::swap(next, m_filling);
    std::unique_lock lock(m_mutex);
    m_changed.wait(lock,
                   [this] { return !m_mayWait || m_waiting.size() < kMostWaitingBatches || !m_problem.isEmpty(); });
    m_unwrittenRecords += next.size();
    if (!m_hasGivenUp && m_unwrittenRecords > kMostUnwrittenRecords)
        giveUp(m_cause.isEmpty() ? Tr::tr("The disk did not keep up.") : m_cause);
    if (m_hasGivenUp)
        return;
    // Only the latest state is written, and each can be large.
    for (Batch& earlier : m_waiting | std::views::reverse | std::views::take(next.state ? kMostWaitingBatches : 0))
        earlier.state.reset();
    m_waiting.push_back(std::move(next));
    m_changed.notify_all();
}

void RunWriter::finish(const RunInfo& info, const Totals& totals)
{
    flush(info, totals);
    close();
}

void RunWriter::close()
{
    if (!m_thread.joinable())
        return;
    {
        const std::scoped_lock lock(m_mutex);
        m_isClosing = true;
    }
    m_changed.notify_all();
    m_thread.join();
    m_database.reset();
    m_lock.unlock();
}

QString RunWriter::problem() const
{
    const std::scoped_lock lock(m_mutex);
    return m_problem;
}

void RunWriter::giveUp(const QString& cause)
{
    m_hasGivenUp = true;
    m_problem = Tr::tr("The summary is complete, but the stored run lacks its later part, and so do the lists of "
                       "requests, attempts, events and seconds. %1")
                    .arg(cause);
    m_waiting.clear();
}

void RunWriter::write(const std::vector<Batch>& batches)
{
    Transaction transaction(*m_database);
    Statement requests(*m_database, schema::insertInto<RequestRecord>("requests"));
    Statement attempts(*m_database, schema::insertInto<AttemptRecord>("attempts"));
    Statement events(*m_database, schema::insertInto<EventRecord>("events"));
    Statement minutes(*m_database,
                      schema::insertInto<ModelMinute>("minutes") +
                          " ON CONFLICT DO UPDATE SET answers = answers + excluded.answers, "
                          "failures = failures + excluded.failures, wait_ns = wait_ns + excluded.wait_ns, "
                          "cost = cost + excluded.cost, quota_left = coalesce(excluded.quota_left, quota_left)");
    Statement samples(*m_database, schema::insertInto<ServerSample>("server_samples"));
    const State* latest = nullptr;
    for (const Batch& batch : batches) {
        schema::insertAll(requests, batch.requests);
        schema::insertAll(attempts, batch.attempts);
        schema::insertAll(events, batch.events);
        schema::insertAll(minutes, batch.minutes);
        schema::insertAll(samples, batch.samples);
        latest = batch.state ? batch.state.get() : latest;
    }
    if (latest) {
        schema::writeInfo(*m_database, latest->info, latest->brief);
        m_database->execute("DELETE FROM open_requests; DELETE FROM open_attempts");
        Statement openRequests(*m_database, schema::insertInto<RequestRecord>("open_requests"));
        Statement openAttempts(*m_database, schema::insertInto<AttemptRecord>("open_attempts"));
        schema::insertAll(openRequests, latest->underWay.requests);
        schema::insertAll(openAttempts, latest->underWay.attempts);
    }
    transaction.commit();
}

void RunWriter::writeUntilClosed()
{
    std::unique_lock lock(m_mutex);
    while (!m_hasGivenUp && !(m_isClosing && m_waiting.empty())) {
        m_changed.wait(lock, [this] { return m_isClosing || !m_waiting.empty(); });
        std::vector<Batch> batches = std::exchange(m_waiting, {});
        const bool isLastTry = m_isClosing;
        m_changed.notify_all();
        lock.unlock();
        QString cause;
        try {
            write(batches);
        } catch (const Failure& failure) {
            cause = failure.message();
        }
        lock.lock();
        m_cause = cause;
        if (m_hasGivenUp)
            return;
        if (cause.isEmpty()) {
            for (const Batch& batch : batches)
                m_unwrittenRecords -= batch.size();
            m_problem.clear();
        } else if (isLastTry) {
            giveUp(cause);
        } else {
            m_problem =
                Tr::tr("Records cannot be stored just now. They are kept in memory and tried again. %1").arg(cause);
            m_waiting.insert(m_waiting.begin(), std::move_iterator(batches.begin()),
                             std::move_iterator(batches.end()));
            m_changed.notify_all();
            m_changed.wait_for(lock, kRetryEvery, [this] { return m_isClosing; });
        }
    }
}

} // namespace bw
