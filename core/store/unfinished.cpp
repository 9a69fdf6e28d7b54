#include "core/store/unfinished.h"

#include "core/store/schema.h"

#include <fmt/format.h>

#include <map>

namespace bw {
namespace {

template <class Record>
std::vector<Record> selectAll(Database& database, const std::string& sql)
{
    std::vector<Record> records;
    for (Statement query(database, sql); query.step();)
        schema::forEachColumn(records.emplace_back(), [&](const char*, auto& value) { query.read(value); });
    return records;
}

/// A temporary view hides the table of the same name.
template <class Record>
void extend(Database& database, const std::string& table, const std::string& columns,
            const std::vector<Record>& records)
{
    database.execute(schema::createTable<Record>("temp.cut_" + table));
    Statement insert(database, schema::insertInto<Record>("temp.cut_" + table));
    schema::insertAll(insert, records);
    database.execute(fmt::format(
        "CREATE TEMP VIEW {0} AS SELECT {1} FROM main.{0} UNION ALL SELECT * FROM temp.cut_{0}", table, columns));
}

} // namespace

RequestRecord cutRequestOf(std::span<const AttemptRecord> attempts, const std::optional<RequestRecord>& known)
{
    RequestRecord request = known.value_or(RequestRecord());
    if (!known) {
        const AttemptRecord& first = attempts.front();
        request.request = first.request;
        request.due = std::max(first.sent - first.queue, Instant());
        request.warmup = first.warmup;
        request.preferred = first.preferred;
    }
    request.outcome = Outcome::Cut;
    request.error = ErrorClass::Cancelled;
    request.attempts = static_cast<int>(attempts.size());
    request.inputTokens = request.cachedTokens = request.outputTokens = 0;
    CostSum cost;
    for (const AttemptRecord& attempt : attempts) {
        request.latency = std::max(request.latency, attempt.ended() - request.due);
        request.model = attempt.model;
        request.inputTokens += attempt.tokens.input;
        request.cachedTokens += attempt.tokens.cached;
        request.outputTokens += attempt.tokens.output;
        cost.add(attempt.cost);
    }
    request.cost = cost.total();
    return request;
}

bool hasUnfinishedRequests(Database& database)
{
    return schema::keepsUnfinished(database) && Statement(database, "SELECT 1 FROM open_requests").step();
}

void includeUnfinished(Database& database, Instant end)
{
    const std::string hasNoEnding = " NOT IN (SELECT request FROM requests)";
    const std::string ofUnfinished = fmt::format(" WHERE id / {}{}", schema::kAttemptIdStride, hasNoEnding);
    std::map<RequestId, std::pair<std::vector<AttemptRecord>, std::optional<RequestRecord>>> unfinished;
    for (const auto& attempt : selectAll<AttemptRecord>(database, "SELECT * FROM attempts" + ofUnfinished))
        unfinished[attempt.request].first.push_back(attempt);
    std::vector<AttemptRecord> inFlight;
    if (schema::keepsUnfinished(database)) {
        inFlight = selectAll<AttemptRecord>(database, "SELECT * FROM open_attempts" + ofUnfinished +
                                                          " AND id NOT IN (SELECT id FROM attempts)");
        for (const AttemptRecord& attempt : inFlight)
            unfinished[attempt.request].first.push_back(attempt);
        for (auto& request :
             selectAll<RequestRecord>(database, "SELECT * FROM open_requests WHERE request" + hasNoEnding)) {
            request.latency = std::max(request.latency, end - request.due);
            unfinished[request.request].second = request;
        }
    }
    std::vector<RequestRecord> requests;
    requests.reserve(unfinished.size());
    for (const auto& [id, parts] : unfinished)
        requests.push_back(cutRequestOf(parts.first, parts.second));
    database.execute("PRAGMA temp_store = MEMORY");
    extend(database, "requests", schema::requestColumns(database), requests);
    extend(database, "attempts", schema::attemptColumns(database), inFlight);
}

} // namespace bw
