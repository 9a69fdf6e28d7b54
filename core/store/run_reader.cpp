#include "core/store/run_reader.h"

#include "core/base/failure.h"
#include "core/metrics/ledger.h"
#include "core/scenario/reader.h"
#include "core/scenario/toml_layout.h"
#include "core/store/read_ahead.h"
#include "core/store/run_writer.h"
#include "core/store/schema.h"
#include "core/store/unfinished.h"

#include <QFile>

#include <fmt/format.h>
#include <fmt/ranges.h>

namespace bw {
namespace {

constexpr std::int64_t kRequestsBetweenReports = 8192;

std::string conditionOf(const RequestFilter& filter)
{
    const auto within = [](const char* column, const TimeRange& range) {
        return fmt::format(" AND {0} >= {1} AND {0} < {2}", column, range.from.time_since_epoch().count(),
                           range.to.time_since_epoch().count());
    };
    std::string condition = "1";
    if (!filter.range.isWhole())
        condition += within("due_ns + latency_ns", filter.range);
    if (filter.due)
        condition += within("due_ns", *filter.due);
    if (filter.outcome)
        condition += fmt::format(" AND outcome = '{}'", nameOf(*filter.outcome));
    const std::string onModel = filter.model ? fmt::format(" AND model = {}", *filter.model) : "";
    if (!filter.error)
        return condition + onModel;
    const std::string hasError = fmt::format("error = '{}'{}", nameOf(*filter.error), onModel);
    if (endsOnlyRequests(*filter.error))
        return condition + " AND " + hasError;
    return fmt::format("{} AND request IN (SELECT id / {} FROM attempts WHERE {})", condition,
                       schema::kAttemptIdStride, hasError);
}

std::string selectEvents(Database& database)
{
    return "SELECT " + schema::eventColumns(database) + " FROM events ";
}

} // namespace

bool isBeingWritten(const QString& path)
{
    QLockFile lock(RunWriter::lockPathOf(path));
    // Age alone frees a lock from another host or a power cut; a live writer's is held by the system too.
    lock.setStaleLockTime(5s);
    return QFile::exists(RunWriter::lockPathOf(path)) && !lock.tryLock() &&
           lock.error() == QLockFile::LockFailedError;
}

RunReader::RunReader(const QString& path)
{
    const bool isUnderWay = isBeingWritten(path);
    m_database = std::make_unique<Database>(path, Database::Mode::Read);
    schema::check(*m_database);
    m_info = schema::readInfo(*m_database).first;
    if (!isUnderWay)
        m_state = m_info.stopReason && !hasUnfinishedRequests(*m_database) ? State::Ended : State::Killed;
    if (m_state == State::Killed) {
        m_info.stopReason = StopReason::Interrupted;
        includeUnfinished(*m_database, Instant{m_info.elapsed});
    }
    m_scenarioText = schema::meta(*m_database, "scenario");
    try {
        m_scenario = std::make_shared<const Scenario>(readScenario(parseToml(m_scenarioText, path).tree));
    } catch (const BadInput&) {
        m_database->refuseAsDamaged();
    }
}

RunReader::~RunReader() = default;

template <class Record>
bool RunReader::readNext(Statement& query, Record& record)
{
    if (!query.step())
        return false;
    schema::forEachColumn(record, [&](const char*, auto& value) { query.read(value); });
    bool needsModel = true;
    if constexpr (std::is_same_v<Record, RequestRecord>) {
        needsModel = record.outcome == Outcome::Ok;
    } else if constexpr (std::is_same_v<Record, EventRecord>) {
        needsModel = isBreakerChange(record.kind);
        if (record.alertRule < kNoRule || record.alertRule >= std::ssize(m_scenario->monitoring.alerts))
            m_database->refuseAsDamaged();
    } else if constexpr (std::is_same_v<Record, AttemptRecord>) {
        if (record.preferred < 0 || record.preferred >= std::ssize(m_scenario->models))
            m_database->refuseAsDamaged();
    }
    if (record.model < (needsModel ? 0 : kNoModel) || record.model >= std::ssize(m_scenario->models))
        m_database->refuseAsDamaged();
    return true;
}

SnapshotPtr RunReader::replay(const Replay& options)
{
    Ledger ledger(m_scenario, options.range);
    ledger.onSecond = options.onSecond;
    RecordFanOut sinks;
    sinks.attach(ledger);
    if (options.sink)
        sinks.attach(*options.sink);

    // While this statement has a row, all the others read the same state of the file.
    Statement highest(*m_database, "SELECT coalesce(max(request), 1) FROM main.requests");
    const double lastId = highest.step() ? highest.next<double>() : 1;
    Statement events(*m_database, selectEvents(*m_database) + "ORDER BY at_ns, rowid");
    for (EventRecord event; readNext(events, event);)
        sinks.add(event);

    if (schema::keepsRequestIds(*m_database)) {
        Statement samples(*m_database, "SELECT * FROM server_samples ORDER BY at_ns, rowid");
        for (ServerSample sample; readNext(samples, sample);)
            sinks.sampled(sample);
    }

    Statement requests(*m_database, "SELECT * FROM requests ORDER BY request");
    // Decoding attempts is half the work. A second connection can share it, where it would see the same rows.
    const auto second =
        m_state == State::UnderWay ? nullptr : std::make_unique<Database>(m_database->path(), Database::Mode::Read);
    if (m_state == State::Killed)
        includeUnfinished(*second, Instant{m_info.elapsed});
    Statement attemptRows(second ? *second : *m_database, "SELECT * FROM attempts ORDER BY id");
    ReadAhead<AttemptRecord> attempts(second ? std::launch::async : std::launch::deferred,
                                      [&](AttemptRecord& row) { return readNext(attemptRows, row); });
    RequestRecord request;
    AttemptRecord attempt;
    bool hasRequest = readNext(requests, request);
    bool hasAttempt = attempts.next(attempt);
    // Ids follow due times, except among merged shards of a closed loop, which keep their own pace.
    const bool idsFollowTime = !m_scenario->isClosedLoop() || m_info.shard != kMergedShards;
    const Instant latest = Instant{m_info.elapsed} + 24h;
    Instant end{m_info.elapsed};
    const auto take = [&](const RequestRecord& record) {
        if (record.ended() > latest)
            m_database->refuseAsDamaged();
        end = std::max(end, record.ended());
        sinks.arrived(record.due);
        sinks.add(record);
    };
    const auto takeAttempt = [&](const AttemptRecord& record) {
        if (record.ended() > latest)
            m_database->refuseAsDamaged();
        sinks.sent(record);
        sinks.add(record);
    };
    for (std::int64_t count = 0; hasRequest || hasAttempt; ++count) {
        if (hasAttempt && (!hasRequest || attempt.request < request.request)) {
            std::vector<AttemptRecord> orphans;
            for (const RequestId id = attempt.request; hasAttempt && attempt.request == id;
                 hasAttempt = attempts.next(attempt))
                takeAttempt(orphans.emplace_back(attempt));
            take(cutRequestOf(orphans));
            continue;
        }
        if (request.due >= options.range.to && idsFollowTime)
            break;
        for (; hasAttempt && attempt.request == request.request; hasAttempt = attempts.next(attempt))
            takeAttempt(attempt);
        take(request);
        if (idsFollowTime)
            ledger.advanceTo(request.due - 1s);
        if (count % kRequestsBetweenReports == 0 && options.progress &&
            !options.progress(static_cast<double>(request.request) / lastId))
            throw Cancelled();
        hasRequest = readNext(requests, request);
    }
    ledger.finish(end);
    RunInfo info = m_info;
    info.elapsed = end.time_since_epoch();
    return ledger.snapshot(info);
}

std::string RunReader::searchCondition(const RequestFilter& filter)
{
    std::vector<int> models;
    for (int model = 0; model < std::ssize(m_scenario->models); ++model) {
        if (m_scenario->models[model].label.contains(filter.text, Qt::CaseInsensitive))
            models.push_back(model);
    }
    // Errors are shown with spaces and stored with underscores.
    const std::string inError = "instr(error, lower(replace(?1, ' ', '_')))";
    return fmt::format(
        "(CAST(request AS TEXT) = ?1 OR outcome = lower(?1) OR {0} OR request IN ({1}) OR request IN "
        "(SELECT id / {2} FROM attempts WHERE {0} OR model IN ({3}) OR CAST(status AS TEXT) = ?1 OR "
        "instr(lower(message || ' ' || served_model{4}), lower(?1))))",
        inError, fmt::join(filter.alsoMatchingText, ","), schema::kAttemptIdStride, fmt::join(models, ","),
        schema::keepsRequestIds(*m_database) ? " || ' ' || provider_request_id || ' ' || finish_reason" : "");
}

std::vector<ModelMinute> RunReader::minutesFrom(Instant from)
{
    const std::int64_t first = from.time_since_epoch() / 1min;
    std::vector<ModelMinute> minutes;
    if (!schema::keepsMinutes(*m_database)) {
        MinuteCounter counter(*m_scenario, m_info);
        replay({.sink = &counter});
        minutes = counter.take();
        std::erase_if(minutes, [&](const ModelMinute& each) { return each.minute < first; });
        return minutes;
    }
    Statement query(*m_database, "SELECT * FROM minutes WHERE minute >= ? ORDER BY minute");
    for (query.bind(first); query.step();) {
        ModelMinute& row = minutes.emplace_back();
        schema::forEachColumn(row, [&](const char*, auto& value) { query.read(value); });
        if (row.model < 0 || row.model >= std::ssize(m_scenario->models) || row.minute > kForever / 1min)
            m_database->refuseAsDamaged();
    }
    return minutes;
}

std::vector<RequestId> RunReader::findRequests(const RequestFilter& filter)
{
    // Sorting here is several times faster than SQLite's sorter, and needs no temporary file.
    constexpr std::array kKeys{
        "0", "latency_ns", "coalesce(ttft_ns, -1)", "attempts", "coalesce(cost, -1)", "outcome", "model", "error"};
    const std::string text = filter.text.toStdString();
    Statement query(*m_database, fmt::format("SELECT request, {} FROM requests WHERE {} AND {}",
                                             kKeys[static_cast<int>(filter.order)], conditionOf(filter),
                                             text.empty() ? "1" : searchCondition(filter)));
    if (!text.empty())
        query.bind(text);
    std::vector<std::pair<double, RequestId>> found;
    while (query.step()) {
        const auto id = query.next<RequestId>();
        if (filter.order == RequestOrder::Outcome)
            found.emplace_back(static_cast<int>(query.next<Outcome>()), id);
        else if (filter.order == RequestOrder::Error)
            found.emplace_back(static_cast<int>(query.next<ErrorClass>()), id);
        else
            found.emplace_back(query.next<double>(), id);
    }
    if (!std::ranges::is_sorted(found))
        std::ranges::sort(found);
    std::vector<RequestId> ids(found.size());
    std::ranges::transform(found, ids.begin(), &std::pair<double, RequestId>::second);
    if (filter.descending)
        std::ranges::reverse(ids);
    return ids;
}

std::optional<RequestRecord> RunReader::request(RequestId id)
{
    Statement query(*m_database, "SELECT * FROM requests WHERE request = ?");
    RequestRecord record;
    return readNext(query.bind(id), record) ? std::optional(record) : std::nullopt;
}

std::vector<AttemptRecord> RunReader::attemptsOf(RequestId id)
{
    Statement query(*m_database, "SELECT * FROM attempts WHERE id >= ? AND id < ? ORDER BY id");
    query.bind(id * schema::kAttemptIdStride).bind((id + 1) * schema::kAttemptIdStride);
    std::vector<AttemptRecord> all;
    for (AttemptRecord attempt; readNext(query, attempt);)
        all.push_back(attempt);
    return all;
}

std::vector<EventRecord> RunReader::breakerChangesAround(const RequestRecord& request)
{
    std::vector<EventRecord> found;
    Statement changes(*m_database,
                      selectEvents(*m_database) +
                          "WHERE event LIKE 'breaker%' AND at_ns <= ? ORDER BY at_ns DESC, rowid DESC");
    changes.bind(request.ended());
    std::vector<bool> isKnownWhenDue(m_scenario->models.size());
    for (EventRecord event; readNext(changes, event);) {
        if (!isKnownWhenDue[event.model])
            found.push_back(event);
        isKnownWhenDue[event.model] = event.at <= request.due;
    }
    std::ranges::reverse(found);
    return found;
}

void RunReader::copyTo(const QString& path)
{
    const QString draft = path + ".new";
    const std::string name = draft.toStdString();
    QFile::remove(draft);
    Database file(m_database->path(), Database::Mode::Read);
    Statement(file, "VACUUM INTO ?").bind(name).step();
    QFile::remove(path);
    if (!QFile::rename(draft, path))
        throw Failure(Tr::tr("Cannot write %1.").arg(path));
}

} // namespace bw
