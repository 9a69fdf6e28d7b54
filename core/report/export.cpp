#include "core/report/export.h"

#include "core/base/failure.h"
#include "core/base/text_file.h"
#include "core/report/caller_report.h"
#include "core/report/csv_writer.h"
#include "core/report/event_detail.h"
#include "core/report/html_report.h"
#include "core/report/summary.h"
#include "core/report/wall_clock.h"
#include "core/store/merge.h"

#include <QDir>
#include <QJsonDocument>
#include <QTemporaryFile>

namespace bw {
namespace {

constexpr std::size_t kSlowestShown = 5;

std::optional<std::int64_t> unlessZero(std::int64_t number)
{
    return number > 0 ? std::optional(number) : std::nullopt;
}

class RecordFiles final : public RecordSink {
public:
    RecordFiles(const QDir& folder, const Scenario& scenario, const RunInfo& info)
        : m_folder(folder), m_scenario(scenario), m_wallClock(info),
          m_requests(folder.filePath("requests.csv"),
                     "request,due_ms,warmup,outcome,model,attempts,latency_ms,ttft_ms,tpot_ms,queue_ms,backoff_ms,"
                     "input_tokens,output_tokens,cost,error,asked_input_tokens,asked_output_tokens,first_answer_ms,"
                     "longest_gap_ms,due_at,session,turn,caller,cached_tokens"),
          m_attempts(folder.filePath("attempts.csv"),
                     "request,attempt,model,kind,sent_ms,duration_ms,ttft_ms,status,error,message,input_tokens,"
                     "cached_tokens,"
                     "output_tokens,reasoning_tokens,usage,cost,served_model,reported_cost,cache_write_tokens,"
                     "backoff_ms,queue_ms,decision,warmup,finish_reason,service_tier,audio_input_tokens,audio_"
                     "output_tokens,sent_at,provider,provider_request_id,quota_headers"),
          m_events(folder.filePath("events.csv"), "at_ms,event,model,detail"),
          m_timeline(folder.filePath("timeline.csv"),
                     "second,started,ok,failed,retries,in_flight,p50_ms,p95_ms,"
                     "p99_ms,cost,degraded,partial,rejected,cut,fallbacks,hedges,output_tokens")
    {
        for (const Model& model : scenario.models) {
            m_labels.push_back(model.label.toStdString());
            m_providers.push_back(model.providerName().toStdString());
        }
    }

    void add(const RequestRecord& row) override
    {
        m_requests.row(row.request, row.due, row.warmup, nameOf(row.outcome), label(row.model), row.attempts,
                       row.latency, row.ttft, row.tpot, row.queue, row.backoff, row.inputTokens, row.outputTokens,
                       row.cost, nameOf(row.error), row.askedInput, row.askedOutput, row.firstAnswer,
                       row.longestGap, m_wallClock.isoOf(row.due), unlessZero(row.turn.session),
                       unlessZero(row.turn.number), row.caller, row.cachedTokens);
        if (row.outcome != Outcome::Cut && !row.warmup &&
            (slowest.size() < kSlowestShown || row.latency > slowest.back().latency)) {
            slowest.insert(std::ranges::upper_bound(slowest, row.latency, std::greater(), &RequestRecord::latency),
                           row);
            slowest.resize(std::min(slowest.size(), kSlowestShown));
        }
    }

    void add(const AttemptRecord& row) override
    {
        m_attempts.row(row.request, row.attempt, label(row.model), nameOf(row.kind), row.sent, row.duration,
                       row.ttft, unlessZero(row.status), nameOf(row.error), row.message, row.tokens.input,
                       row.tokens.cached, row.tokens.output, row.tokens.reasoning, nameOf(row.usage), row.cost,
                       row.servedModel, row.reportedCost, row.tokens.cacheWrite, row.backoff, row.queue,
                       nameOf(row.decision), row.warmup, row.finishReason, row.serviceTier, row.tokens.audioInput,
                       row.tokens.audioOutput, m_wallClock.isoOf(row.sent), m_providers[row.model],
                       row.providerRequestId, row.quotaHeaders);
    }

    void add(const EventRecord& row) override
    {
        m_events.row(row.at, nameOf(row.kind), label(row.model), plainDetail(m_scenario, row).toStdString());
    }

    void sampled(const ServerSample& row) override
    {
        if (!m_samples)
            m_samples.emplace(m_folder.filePath("server_metrics.csv"),
                              "at_ms,model,waiting,running,cache_use,input_tokens,output_tokens,problem");
        m_samples->add(row.at);
        m_samples->add(label(row.model));
        for (const std::optional<double>& value : row.values.values)
            m_samples->add(value);
        m_samples->row(row.problem);
    }

    void add(const Interval& row)
    {
        const auto percentile = [&](int index) {
            return row.latency ? std::optional(fromSeconds((*row.latency)[index] / 1000.0)) : std::nullopt;
        };
        using enum Outcome;
        m_timeline.row(row.second, row.started, row.outcomes[Ok], row.outcomes[Failed],
                       row.attempts[AttemptKind::Retry], row.inFlight, percentile(0), percentile(1), percentile(2),
                       row.cost.total(), row.outcomes[Degraded], row.outcomes[Partial], row.outcomes[Rejected],
                       row.outcomes[Cut], row.attempts[AttemptKind::Fallback], row.attempts[AttemptKind::Hedge],
                       row.outputTokens);
    }

    void commit()
    {
        for (CsvWriter* file : {&m_requests, &m_attempts, &m_events, &m_timeline})
            file->commit();
        if (m_samples)
            m_samples->commit();
    }

    std::vector<RequestRecord> slowest;

private:
    [[nodiscard]] std::string_view label(int model) const
    {
        return model == kNoModel ? std::string_view() : m_labels[model];
    }

    QDir m_folder;
    const Scenario& m_scenario;
    WallClock m_wallClock;
    std::vector<std::string> m_labels;
    std::vector<std::string> m_providers;
    CsvWriter m_requests;
    CsvWriter m_attempts;
    CsvWriter m_events;
    CsvWriter m_timeline;
    std::optional<CsvWriter> m_samples;
};

void writeModels(const QString& path, const Scenario& scenario, const QJsonObject& summary)
{
    const QStringList figures{"attempts",      "ok",           "p50_ms",        "p95_ms",         "p99_ms",
                              "ttft_p95_ms",   "input_tokens", "output_tokens", "cost",           "wasted_cost",
                              "breaker_opens", "share",        "cached_tokens", "attempt_p50_ms", "attempt_p99_ms"};
    CsvWriter file(path, ("model," + figures.join(',') + ",currency,price_source").toStdString());
    for (const Model& model : scenario.models) {
        file.add(model.label.toStdString());
        for (const QString& figure : figures) {
            const QJsonValue value = summary["models"][model.label][figure];
            file.add(value.isDouble() ? std::optional(value.toDouble()) : std::nullopt);
        }
        file.row(scenario.currency.toStdString(), model.price ? model.price->source.toStdString() : "");
    }
    file.commit();
}

void writeTurns(const QString& path, const SessionTotals& sessions)
{
    CsvWriter file(path, "turn,ok,failed,by_fallback,input_tokens,cached_tokens,cache_hit_share,ttft_p50_ms,cost");
    int number = 0;
    for (const TurnTotals& turn : sessions.turns)
        file.row(++number, turn.ok, turn.failed, turn.byFallback, turn.inputTokens, turn.cachedTokens,
                 ratio(turn.cachedTokens, turn.inputTokens), turn.ttft.percentile(50), turn.cost.total());
    file.commit();
}

} // namespace

void prepareFolder(const QString& folder)
{
    if (!QDir().mkpath(folder))
        throw Failure(Tr::tr("Cannot make the folder %1. Choose another.").arg(folder));
    if (QTemporaryFile probe(folder + "/.breakwater"); !probe.open())
        throw Failure(
            Tr::tr("Cannot write in the folder %1: %2. Choose another.").arg(folder, probe.errorString()));
}

SnapshotPtr exportRun(const QString& runFile, const QString& folder, const ProgressFn& progress,
                      const SnapshotPtr& measured)
{
    RunReader run(runFile);
    prepareFolder(folder);
    const QDir out(folder);
    RecordFiles files(out, *run.scenario(), run.info());
    SnapshotPtr snapshot = run.replay(
        {.sink = &files, .onSecond = [&](const Interval& second) { files.add(second); }, .progress = progress});
    files.commit();
    if (measured && !measured->info.storeProblem().isEmpty())
        snapshot = measured;
    const QJsonObject summary = summaryJson(*snapshot);
    writeModels(out.filePath("models.csv"), *run.scenario(), summary);
    if (snapshot->totals.sessions.begun > 0)
        writeTurns(out.filePath("turns.csv"), snapshot->totals.sessions);
    writeCallers(out.filePath("callers.csv"), *snapshot);
    saveFile(out.filePath("summary.json"), QJsonDocument(summary).toJson());
    // The user's own file may be called that too, and has their comments.
    const QByteArray mark = "# The resolved scenario of a Breakwater run.\n";
    QFile existing(out.filePath("scenario.toml"));
    const bool isTheirs = existing.open(QIODevice::ReadOnly) && existing.read(mark.size()) != mark;
    existing.close();
    saveFile(out.filePath(isTheirs ? "scenario.resolved.toml" : "scenario.toml"),
             mark + run.scenarioText().toUtf8());

    std::vector<RequestStory> slowest;
    slowest.reserve(files.slowest.size());
    for (const RequestRecord& request : files.slowest)
        slowest.push_back(RequestStory::read(run, request));
    saveFile(out.filePath("report.html"), htmlReport(*snapshot, slowest, run.scenarioText()));
    if (run.info().shard.contains('/'))
        run.copyTo(out.filePath(kShardFile));
    return snapshot;
}

} // namespace bw
