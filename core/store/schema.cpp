#include "core/store/schema.h"

#include "core/base/failure.h"

#include <QJsonDocument>

namespace bw::schema {
namespace {

int pragma(Database& database, const std::string& name)
{
    Statement query(database, "PRAGMA " + name);
    return query.step() ? query.next<int>() : 0;
}

QJsonValue toJson(std::optional<double> value)
{
    return value ? QJsonValue(*value) : QJsonValue();
}

QJsonValue toJson(std::optional<Duration> span)
{
    return span ? QJsonValue(static_cast<qint64>(span->count())) : QJsonValue();
}

std::optional<double> numberIn(const QJsonValue& value)
{
    return value.isDouble() ? std::optional(value.toDouble()) : std::nullopt;
}

std::optional<Duration> spanIn(const QJsonValue& value)
{
    return value.isDouble() ? std::optional(std::clamp<Duration>(Duration(value.toInteger()), 0s, kForever))
                            : std::nullopt;
}

} // namespace

void create(Database& database)
{
    database.execute("PRAGMA page_size = 16384; PRAGMA synchronous = OFF; BEGIN; PRAGMA application_id = " +
                     std::to_string(kApplicationId) + "; PRAGMA user_version = " + std::to_string(kVersion) +
                     "; CREATE TABLE meta(key PRIMARY KEY, value);" + createTable<RequestRecord>("requests") +
                     createTable<AttemptRecord>("attempts") + createTable<EventRecord>("events") +
                     createTable<RequestRecord>("open_requests") + createTable<AttemptRecord>("open_attempts") +
                     createTable<ModelMinute>("minutes") + createTable<ServerSample>("server_samples") +
                     "CREATE UNIQUE INDEX by_minute ON minutes(minute, model); COMMIT");
}

void check(Database& database)
{
    if (pragma(database, "application_id") != kApplicationId)
        database.refuseAsDamaged();
    if (pragma(database, "user_version") > kVersion)
        throw Failure(Tr::tr("%1 was written by a later version of Breakwater.").arg(database.path()));
}

bool keepsUnfinished(Database& database)
{
    return pragma(database, "user_version") >= 2;
}

std::string attemptColumns(Database& database)
{
    if (keepsRequestIds(database))
        return "*";
    return pragma(database, "user_version") == 3 ? "*, '', ''" : "*, '', '', 0, 0, '', ''";
}

std::string requestColumns(Database& database)
{
    return keepsRequestIds(database) ? "*" : "*, 0, 0, 0, 0, '', x''";
}

bool keepsRequestIds(Database& database)
{
    return pragma(database, "user_version") >= 4;
}

std::string eventColumns(Database& database)
{
    return pragma(database, "user_version") >= 3 ? "*" : "*, -1, 0";
}

void setMeta(Database& database, const char* key, const QString& value)
{
    const std::string text = value.toStdString();
    Statement(database, "INSERT OR REPLACE INTO meta VALUES(?, ?)").bind(key).bind(text).step();
}

QString meta(Database& database, const char* key)
{
    Statement query(database, "SELECT value FROM meta WHERE key = ?");
    if (!query.bind(key).step())
        database.refuseAsDamaged();
    return QString::fromStdString(query.next<std::string>());
}

void writeInfo(Database& database, const RunInfo& info, const Brief& brief)
{
    const QJsonObject json{{"kind", textOf(info.kind)},
                           {"simulated", info.simulated},
                           {"started_at", info.startedAt.toUTC().toString(Qt::ISODateWithMs)},
                           {"stop_reason", info.stopReason ? textOf(*info.stopReason) : QString()},
                           {"elapsed_ns", toJson(info.elapsed)},
                           {"arrivals_ended_ns", toJson(info.arrivalsEnded)},
                           {"planned_ns", toJson(info.plannedLength)},
                           {"lag_p50_ns", toJson(info.lag.p50)},
                           {"lag_p99_ns", toJson(info.lag.p99)},
                           {"lag_max_ns", toJson(info.lag.longest)},
                           {"busy_share", info.lag.busyShare},
                           {"stack_lag_p95_ns", toJson(info.lag.stackP95)},
                           {"shard", info.shard},
                           {"baseline", info.baseline},
                           {"requests", static_cast<qint64>(brief.requests)},
                           {"success_rate", toJson(brief.successRate)},
                           {"p99_ms", toJson(brief.p99Ms)},
                           {"cost", toJson(brief.cost)},
                           {"currency", brief.currency}};
    setMeta(database, "info", QString::fromUtf8(QJsonDocument(json).toJson(QJsonDocument::Compact)));
}

std::pair<RunInfo, Brief> readInfo(Database& database)
{
    const QJsonObject json = QJsonDocument::fromJson(meta(database, "info").toUtf8()).object();
    const auto kind = enumNamed<RunKind>(json["kind"].toString().toStdString());
    if (!kind)
        database.refuseAsDamaged();
    RunInfo info;
    info.id = meta(database, "id");
    info.name = meta(database, "name");
    info.kind = *kind;
    info.simulated = json["simulated"].toBool();
    info.startedAt = QDateTime::fromString(json["started_at"].toString(), Qt::ISODateWithMs);
    info.stopReason = enumNamed<StopReason>(json["stop_reason"].toString().toStdString());
    info.elapsed = spanIn(json["elapsed_ns"]).value_or(0s);
    info.arrivalsEnded = spanIn(json["arrivals_ended_ns"]);
    info.plannedLength = spanIn(json["planned_ns"]);
    info.lag = {spanIn(json["lag_p50_ns"]).value_or(0s), spanIn(json["lag_p99_ns"]).value_or(0s),
                spanIn(json["lag_max_ns"]).value_or(0s), json["busy_share"].toDouble(),
                spanIn(json["stack_lag_p95_ns"]).value_or(0s)};
    info.shard = json["shard"].toString();
    info.baseline = json["baseline"].toObject();
    return {info,
            {json["requests"].toInteger(), numberIn(json["success_rate"]), numberIn(json["p99_ms"]),
             numberIn(json["cost"]), json["currency"].toString()}};
}

} // namespace bw::schema
