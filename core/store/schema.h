#pragma once

#include "core/metrics/minute_counter.h"
#include "core/metrics/run_info.h"
#include "core/metrics/totals.h"
#include "core/store/database.h"

#include <QJsonObject>

/// The layout of a run's file. docs/storage.md describes it; a change needs a new version and a migration.
namespace bw::schema {

inline constexpr int kVersion = 4;
inline constexpr int kApplicationId = 0x42574B52; // "BWKR"
/// An attempt's row id is its request's id times this, plus its number, so that rows lie in order with no index.
inline constexpr std::int64_t kAttemptIdStride = 1024;

/// Each of these calls `visit(name, member)` for every column, in order.
template <class Record, class Visit>
    requires std::same_as<std::remove_const_t<Record>, RequestRecord>
void forEachColumn(Record& row, Visit visit)
{
    visit("request INTEGER PRIMARY KEY", row.request);
    visit("due_ns", row.due);
    visit("latency_ns", row.latency);
    visit("warmup", row.warmup);
    visit("outcome", row.outcome);
    visit("model", row.model);
    visit("error", row.error);
    visit("attempts", row.attempts);
    visit("ttft_ns", row.ttft);
    visit("first_answer_ns", row.firstAnswer);
    visit("tpot_ns", row.tpot);
    visit("longest_gap_ns", row.longestGap);
    visit("queue_ns", row.queue);
    visit("backoff_ns", row.backoff);
    visit("input_tokens", row.inputTokens);
    visit("output_tokens", row.outputTokens);
    visit("cost", row.cost);
    visit("asked_input_tokens", row.askedInput);
    visit("asked_output_tokens", row.askedOutput);
    visit("preferred_model", row.preferred);
    // From format 4 on.
    visit("cached_tokens", row.cachedTokens);
    visit("session", row.turn.session);
    visit("turn", row.turn.number);
    visit("turns", row.turn.count);
    visit("caller", row.caller);
    visit("chunk_gaps", row.chunkGaps);
}

template <class Record, class Visit>
    requires std::same_as<std::remove_const_t<Record>, AttemptRecord>
void forEachColumn(Record& row, Visit visit)
{
    std::int64_t id = row.request * kAttemptIdStride + row.attempt;
    visit("id INTEGER PRIMARY KEY", id);
    if constexpr (!std::is_const_v<Record>) {
        row.request = id / kAttemptIdStride;
        row.attempt = static_cast<int>(id % kAttemptIdStride);
    }
    visit("model", row.model);
    visit("error", row.error);
    visit("status", row.status);
    visit("kind", row.kind);
    visit("cause", row.cause);
    visit("warmup", row.warmup);
    visit("backoff_ns", row.backoff);
    visit("queue_ns", row.queue);
    visit("sent_ns", row.sent);
    visit("duration_ns", row.duration);
    visit("ttft_ns", row.ttft);
    visit("message", row.message);
    visit("decision", row.decision);
    visit("input_tokens", row.tokens.input);
    visit("cached_tokens", row.tokens.cached);
    visit("cache_write_tokens", row.tokens.cacheWrite);
    visit("cache_write_1h_tokens", row.tokens.cacheWriteHour);
    visit("output_tokens", row.tokens.output);
    visit("reasoning_tokens", row.tokens.reasoning);
    visit("output_limit", row.outputLimit);
    visit("usage", row.usage);
    visit("cost", row.cost);
    visit("served_model", row.servedModel);
    visit("reported_cost", row.reportedCost);
    visit("quota_left", row.quotaLeft);
    visit("preferred_model", row.preferred);
    // From format 3 on.
    visit("finish_reason", row.finishReason);
    visit("service_tier", row.serviceTier);
    visit("audio_input_tokens", row.tokens.audioInput);
    visit("audio_output_tokens", row.tokens.audioOutput);
    // From format 4 on.
    visit("provider_request_id", row.providerRequestId);
    visit("quota_headers", row.quotaHeaders);
}

template <class Record, class Visit>
    requires std::same_as<std::remove_const_t<Record>, EventRecord>
void forEachColumn(Record& row, Visit visit)
{
    visit("at_ns", row.at);
    visit("event", row.kind);
    visit("model", row.model);
    visit("detail", row.detail);
    // From format 3 on. Earlier formats describe an alert in `detail`.
    visit("alert_rule", row.alertRule);
    visit("alert_value", row.alertValue);
}

template <class Record, class Visit>
    requires std::same_as<std::remove_const_t<Record>, ModelMinute>
void forEachColumn(Record& row, Visit visit)
{
    visit("minute", row.minute);
    visit("model", row.model);
    visit("answers", row.answers);
    visit("failures", row.failures);
    visit("wait_ns", row.wait);
    visit("cost", row.cost);
    visit("quota_left", row.quotaLeft);
}

template <class Record, class Visit>
    requires std::same_as<std::remove_const_t<Record>, ServerSample>
void forEachColumn(Record& row, Visit visit)
{
    using enum ServerMetric;
    visit("at_ns", row.at);
    visit("model", row.model);
    visit("waiting", row.values[Waiting]);
    visit("running", row.values[Running]);
    visit("cache_use", row.values[CacheUse]);
    visit("input_tokens", row.values[InputTokens]);
    visit("output_tokens", row.values[OutputTokens]);
    visit("problem", row.problem);
}

/// A few figures kept beside the records, so that a list of runs opens none of them.
struct Brief {
    std::int64_t requests = 0;
    std::optional<double> successRate;
    std::optional<double> p99Ms;
    std::optional<double> cost;
    QString currency;

    static Brief of(const Totals& totals, const QString& currency)
    {
        return {totals.requests(), totals.successRate(), toMillis(totals.latency.percentile(99)),
                totals.bill.all().total(), currency};
    }
};

void create(Database& database);
/// Throws Failure if the file is not a run, or is from a later version.
void check(Database& database);

/// From format 2 on, a file has the tables open_requests and open_attempts.
bool keepsUnfinished(Database& database);
/// From format 4 on, attempts have the provider's request id, and there are the tables minutes and
/// server_samples.
bool keepsRequestIds(Database& database);
inline bool keepsMinutes(Database& database)
{
    return keepsRequestIds(database);
}
/// What to select from this file's attempts to have every column of the present format.
std::string attemptColumns(Database& database);
/// The same for its requests.
std::string requestColumns(Database& database);
/// The same for its events.
std::string eventColumns(Database& database);

template <class Record>
std::string createTable(const std::string& table)
{
    std::string columns;
    const Record blank;
    forEachColumn(blank, [&](const char* name, const auto&) {
        columns += columns.empty() ? "" : ", ";
        columns += name;
    });
    return "CREATE TABLE " + table + '(' + columns + ");";
}

template <class Record>
void insertAll(Statement& insert, const std::vector<Record>& records)
{
    for (const Record& record : records) {
        forEachColumn(record, [&](const char*, const auto& value) { insert.bind(value); });
        insert.step();
    }
}

template <class Record>
std::string insertInto(const std::string& table)
{
    std::string marks;
    const Record blank;
    forEachColumn(blank, [&](const char*, const auto&) { marks += marks.empty() ? "?" : ",?"; });
    return "INSERT INTO " + table + " VALUES(" + marks + ')';
}

void setMeta(Database& database, const char* key, const QString& value);
QString meta(Database& database, const char* key);

/// The name is kept apart, so that renaming a run under way sticks.
void writeInfo(Database& database, const RunInfo& info, const Brief& brief);
std::pair<RunInfo, Brief> readInfo(Database& database);

} // namespace bw::schema
