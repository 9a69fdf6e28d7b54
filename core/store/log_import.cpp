#include "core/store/log_import.h"

#include "core/input/request_log.h"
#include "core/metrics/totals.h"
#include "core/net/secrets.h"
#include "core/scenario/reader.h"
#include "core/store/run_writer.h"
#include "core/store/schema.h"

#include <QFile>
#include <QJsonArray>
#include <QScopeGuard>

#include <unordered_map>

namespace bw {

namespace {

constexpr std::size_t kRowsBetweenReports = 8192;
constexpr Duration kLongestLog = 24h * 3660;

struct Row {
    Duration time;
    int model;
    int status;
    Duration latency;
    std::optional<Duration> ttft;
    int input;
    int cached;
    int output;
    std::string id;
    std::string message;
};

struct Log {
    std::vector<Row> rows;
    QStringList models;
    QStringList notices;
    std::int64_t answersWithoutLatency = 0;
};

Log readLog(const Scenario& base, const ProgressFn& progress)
{
    Log log;
    const Secrets noKnownSecrets; // it still masks what looks like a key
    std::unordered_map<std::string, int> models;
    const std::string unnamed = base.models.front().name.toStdString();
    log.notices = readRequestLog(base.load.trace, LogOutcomes::Required, [&](const LogRow& row) {
        if (log.rows.size() % kRowsBetweenReports == 0 && progress && !progress(0))
            throw Cancelled();
        if (!row.latency && *row.status >= 200 && *row.status < 300) {
            ++log.answersWithoutLatency;
            return;
        }
        const auto [model, isNew] = models.try_emplace(
            row.model.empty() ? unnamed
                              : QByteArray(row.model.data(), std::ssize(row.model)).trimmed().toStdString(),
            log.models.size());
        if (isNew)
            log.models << QString::fromStdString(model->first);
        log.rows.push_back({row.time, model->second, *row.status, row.latency.value_or(0s), row.ttft,
                            row.inputTokens, std::min(row.cachedTokens, row.inputTokens), row.outputTokens,
                            std::string(row.id),
                            *row.status / 100 == 2 ? "" : noKnownSecrets.scrubbed(row.message)});
    });
    if (log.rows.empty())
        throw BadInput(Tr::tr("%1 has no request with a latency.").arg(base.load.trace.path));
    std::ranges::stable_sort(log.rows, {}, &Row::time);
    const auto isTooLong = [&](const Row& row) {
        return row.latency > kLongestLog || row.time - log.rows.front().time > kLongestLog;
    };
    if (std::ranges::any_of(log.rows, isTooLong))
        throw BadInput(
            Tr::tr("%1 covers more than ten years. Check the units of its times.").arg(base.load.trace.path));
    return log;
}

Scenario scenarioOf(const Log& log, const ScenarioFile& base, const QString& provider)
{
    const Scenario own = base.read();
    QJsonObject tree = base.document.tree();
    QJsonArray models;
    for (const QString& name : log.models)
        models.append(QJsonObject{{"name", name}, {"label", name}, {"provider", provider}});
    tree["model"] = models;
    tree["provider"] = QJsonObject{{provider, QJsonObject{{"url", "mock"}}}};
    tree["policy"] = QJsonObject{{"preset", "none"}};
    Scenario scenario = readScenario(tree, base.path);
    for (Model& model : scenario.models) {
        if (const auto same = std::ranges::find(own.models, model.name, &Model::name); same != own.models.end())
            model.price = same->price;
    }
    return scenario;
}

/// The rows of each request, in order. Rows that share an id are its attempts.
std::vector<std::vector<const Row*>> requestsOf(const Log& log)
{
    std::vector<std::vector<const Row*>> requests;
    std::unordered_map<std::string_view, std::size_t> byId;
    for (const Row& row : log.rows) {
        std::size_t index = requests.size();
        if (!row.id.empty()) {
            std::size_t& known = byId.try_emplace(row.id, index).first->second;
            const bool isOver = known < index && (requests[known].back()->status / 100 == 2 ||
                                                  std::ssize(requests[known]) + 1 == schema::kAttemptIdStride);
            index = known = isOver ? index : known;
        }
        if (index == requests.size())
            requests.emplace_back();
        requests[index].push_back(&row);
    }
    return requests;
}

AttemptRecord attemptOf(const Row& row, const Model& model, Duration start)
{
    AttemptRecord attempt;
    attempt.model = row.model;
    attempt.sent = Instant{row.time - start};
    attempt.duration = row.latency;
    attempt.status = row.status;
    attempt.providerRequestId = row.id;
    attempt.message = row.message;
    if (row.status / 100 == 2)
        attempt.ttft = row.ttft;
    else
        attempt.error = row.status < 200 ? ErrorClass::TimeoutAttempt : classOfStatus(row.status);
    attempt.cost = 0;
    if (attempt.error == ErrorClass::None || row.output > 0) {
        attempt.tokens = {.input = row.input, .cached = row.cached, .output = row.output};
        attempt.usage = UsageSource::Reported;
        attempt.cost = model.price ? std::optional(model.price->costOf(attempt.tokens)) : std::nullopt;
    }
    return attempt;
}

/// Gives `take` each attempt, and returns their request.
RequestRecord convert(const std::vector<const Row*>& rows, RequestId id, const Scenario& scenario, Duration start,
                      const std::function<void(const AttemptRecord&)>& take)
{
    RequestRecord request;
    request.request = id;
    request.due = Instant{rows.front()->time - start};
    request.preferred = rows.front()->model;
    request.askedInput = rows.front()->input;
    request.askedOutput = rows.back()->output;
    CostSum cost;
    for (const Row* row : rows) {
        AttemptRecord attempt = attemptOf(*row, scenario.models[row->model], start);
        attempt.request = id;
        attempt.attempt = ++request.attempts;
        attempt.preferred = request.preferred;
        attempt.cause = std::exchange(request.error, attempt.error);
        if (attempt.attempt > 1)
            attempt.kind = row->model == request.model ? AttemptKind::Retry : AttemptKind::Fallback;
        if (attempt.error != ErrorClass::None)
            attempt.decision = row == rows.back() ? Decision::OutOfRetries : Decision::Retry;
        take(attempt);
        request.model = row->model;
        request.latency = std::max(request.latency, attempt.ended() - request.due);
        if (attempt.ttft)
            request.ttft = attempt.sent + *attempt.ttft - request.due;
        request.inputTokens += attempt.tokens.input;
        request.cachedTokens += attempt.tokens.cached;
        request.outputTokens += attempt.tokens.output;
        cost.add(attempt.cost);
    }
    request.cost = cost.total();
    request.outcome = request.error == ErrorClass::None ? Outcome::Ok : Outcome::Failed;
    return request;
}

} // namespace

ImportedLog importLog(const ScenarioFile& base, const QString& provider, const History& history,
                      const ProgressFn& progress)
{
    const Scenario given = base.read();
    if (const TraceSource& source = given.load.trace; source.from > 0s || source.to || source.speed != 1)
        throw BadInput({"load"}, Tr::tr("A log is imported whole. from, to and speed are for replaying it."));
    const Log log = readLog(given, progress);
    const Scenario scenario = scenarioOf(log, base, provider);
    const Duration start = log.rows.front().time;
    RunInfo info;
    info.id = History::newId();
    info.name = scenario.name;
    info.kind = RunKind::Log;
    info.startedAt = QDateTime::fromMSecsSinceEpoch(start / 1ms).toUTC();
    info.arrivalsEnded = log.rows.back().time - start;
    ImportedLog imported{history.pathOf(info.id), {}};
    auto discard = qScopeGuard([&] { QFile::remove(imported.file); });
    RunWriter writer(imported.file, scenario, info);
    Totals totals(scenario.models.size());
    const auto requests = requestsOf(log);
    for (std::size_t index = 0; index < requests.size(); ++index) {
        if (index % kRowsBetweenReports == 0 && progress && !progress(*ratio(index, requests.size())))
            throw Cancelled();
        const RequestRecord request = convert(requests[index], static_cast<RequestId>(index + 1), scenario, start,
                                              [&](const AttemptRecord& attempt) {
                                                  writer.add(attempt);
                                                  totals.add(attempt, scenario, {});
                                              });
        writer.add(request);
        totals.add(request, {});
        info.elapsed = std::max(info.elapsed, request.ended().time_since_epoch());
    }
    info.stopReason = StopReason::Completed;
    writer.finish(info, totals);
    if (!writer.problem().isEmpty())
        throw Failure(writer.problem());
    discard.dismiss();
    imported.notices << log.notices;
    if (log.answersWithoutLatency > 0)
        imported.notices
            << Tr::tr("Answers with no latency, which were left out: %1.").arg(log.answersWithoutLatency);
    if (given.models.size() == 1 && !log.models.contains(given.models.front().name) &&
        !valueAt(base.document.tree(), {"model", "0", "price"}).isUndefined())
        imported.notices << Tr::tr("The price of %1 was not used, since the log has only: %2.")
                                .arg(given.models.front().name, log.models.join(", "));
    return imported;
}

} // namespace bw
