#include "core/metrics/figures.h"

#include "core/base/failure.h"
#include "core/scenario/tree.h"

#include <cmath>

namespace bw {

namespace {

using enum FigureUnit;
using Run = const Snapshot&;
using Value = std::optional<double>;

constexpr const char* kAttemptsMeaning =
    Tr::later("Everything that was sent: first attempts, retries, fallbacks and hedges.");
constexpr const char* kWastedMeaning = Tr::later("The cost of attempts that gave no ok answer.");
constexpr const char* kFromDueMeaning =
    Tr::later("Over the ok requests that this model answered, from when they were scheduled.");

bool always(Run /*run*/)
{
    return true;
}

bool isOpenLoop(Run run)
{
    return !run.scenario->isClosedLoop();
}

bool hasGoodputLimits(Run run)
{
    return run.scenario->goodput.any();
}

bool isLiveLoadTest(Run run)
{
    return !run.info.simulated && run.info.kind == RunKind::Load;
}

double toThousandths(double value)
{
    return std::round(value * 1000) / 1000;
}

Value secondsOf(std::optional<Duration> span)
{
    return span ? Value(toSeconds(*span)) : std::nullopt;
}

/// To add a figure, add a row here. End it with `always` to show it in the window and the reports too, in this
/// order.
std::vector<Figure> singleFigures()
{
    return {
        {"success_rate", Share, [](Run run) { return run.totals.successRate(); }, Tr::later("Success"),
         Tr::later("Requests that got a model's complete answer, out of all that ended, leaving out those that "
                   "Stop cut short.")},
        {"requests.total", Count, [](Run run) { return run.totals.requests(); }, Tr::later("Requests"),
         Tr::later("Requests that have ended, and how many ended each second over the whole run. The warm-up is "
                   "left out.")},
        {"attempts", Count, [](Run run) { return run.totals.attempts(); }, Tr::later("Attempts"), kAttemptsMeaning},
        {"amplification", Ratio, [](Run run) { return run.totals.amplification(); },
         Tr::later("Attempts per request"), kAttemptsMeaning},
        {"fallback_share", Share, [](Run run) { return run.totals.fallbackShare(); },
         Tr::later("Answered by a fallback"),
         Tr::later("The share of ok answers that did not come from the preferred model.")},
        {"recovery_s", Seconds, [](Run run) { return secondsOf(run.totals.recoveryTime); },
         Tr::later("Recovery time"),
         Tr::later("From the end of the last incident until requests succeed as they did before the first.")},
        {"duration_s", Seconds, [](Run run) { return toThousandths(toSeconds(run.info.elapsed)); }},
        {"offered_per_s", Rate, [](Run run) { return run.offeredRate(); }, Tr::later("Requests/s offered"),
         Tr::later("The rate at which requests arrived, whatever became of them."), isOpenLoop},
        {"achieved_per_s", Rate, [](Run run) { return run.achievedRate(); }},
        {"ok_per_s", Rate, [](Run run) { return run.okRate(); }},
        {"goodput", Share, [](Run run) { return hasGoodputLimits(run) ? run.totals.goodput() : std::nullopt; },
         Tr::later("Goodput"), Tr::later("The share of requests that were ok and within the goodput limits."),
         hasGoodputLimits},

        {"tokens.input", Count, [](Run run) { return run.totals.bill.tokens.input; }, Tr::later("Input tokens"),
         Tr::later("Billed over all attempts, cached tokens included."), always},
        {"tokens.cached", Count, [](Run run) { return run.totals.bill.tokens.cached; }},
        {"tokens.cache_write", Count, [](Run run) { return run.totals.bill.tokens.cacheWrite; }},
        {"cache_hit_share", Share, [](Run run) { return run.totals.cacheHitShare(); }, Tr::later("Cache-hit share"),
         Tr::later("The share of input tokens that the provider read from its cache."), always},
        {"tokens.output", Count, [](Run run) { return run.totals.bill.tokens.output; }, Tr::later("Output tokens"),
         Tr::later("Billed over all attempts, reasoning included."), always},
        {"tokens.reasoning", Count, [](Run run) { return run.totals.bill.tokens.reasoning; },
         Tr::later("Reasoning tokens"), Tr::later("The output tokens that went on thinking."), always},
        {"tokens.audio_input", Count, [](Run run) { return run.totals.bill.tokens.audioInput; }},
        {"tokens.audio_output", Count, [](Run run) { return run.totals.bill.tokens.audioOutput; }},
        {"tokens.per_ok", Rate,
         [](Run run) { return ratio(run.totals.tokensAfterWarmup, run.totals.outcomes[Outcome::Ok]); },
         Tr::later("Tokens billed per successful request"),
         Tr::later("Input and output tokens over all attempts, divided by the ok requests.")},
        {"output_tokens_per_s", Rate, [](Run run) { return run.outputTokenRate(); }, Tr::later("Output tokens/s"),
         Tr::later("The tokens of ok answers and of those cut short, divided by the length of the run."), always},
        {"stream_tokens_per_s", Rate, [](Run run) { return run.totals.streamTokensPerSecond(); },
         Tr::later("Tokens/s per user"), Tr::later("How fast one answer arrives, once it has begun."), always},

        {"cost.total", Money, [](Run run) { return run.totals.bill.all().total(); }, Tr::later("Cost"),
         Tr::later("Tokens at each model's price. Wasted is what went on attempts that gave no ok answer.")},
        {"cost.known", Money, [](Run run) { return run.totals.bill.all().known; }},
        {"cost.useful", Money, [](Run run) { return run.totals.bill.useful.total(); }, Tr::later("Useful cost"),
         Tr::later("The cost of attempts that gave an ok answer."), always},
        {"cost.wasted", Money, [](Run run) { return run.totals.bill.wasted.total(); }, Tr::later("Wasted cost"),
         kWastedMeaning},
        {"cost.failover_extra", Money, [](Run run) { return run.totals.failoverExtra.total(); },
         Tr::later("Added by failover"),
         Tr::later("What fallback answers cost over the same tokens at the preferred model's prices."), always},
        {"cost.per_ok", MoneyPerRequest, [](Run run) { return run.totals.costPerOk(); },
         Tr::later("Cost per 1,000 successes"),
         Tr::later("The total cost, waste included, per 1,000 successful requests. The warm-up is left out."),
         always},

        {"client.lag_p99_ms", Milliseconds, [](Run run) { return toMillis(run.info.lag.p99); },
         Tr::later("Client lag p99"),
         Tr::later("How late Breakwater itself ran. Its times can be off by about this much."), isLiveLoadTest},
        {"client.lag_max_ms", Milliseconds, [](Run run) { return toMillis(run.info.lag.longest); }},
        {"client.stack_lag_p95_ms", Milliseconds, [](Run run) { return toMillis(run.info.lag.stackP95); }},
        {"client.busy_share", Share, [](Run run) { return toThousandths(run.info.lag.busyShare); }},
    };
}

std::vector<Figure> sessionFigures()
{
    const auto time = [](double percent) {
        return [percent](Run run) { return secondsOf(run.totals.sessions.time.percentile(percent)); };
    };
    constexpr const char* kTimeMeaning = Tr::later("From when a session's first request was scheduled to the end "
                                                   "of its last, pauses included. Over finished sessions.");
    return {
        {"sessions.total", Count, [](Run run) { return run.totals.sessions.begun; }, Tr::later("Sessions"),
         Tr::later("Sessions that began after the warm-up.")},
        {"sessions.ok", Count, [](Run run) { return run.totals.sessions.ok; }},
        {"sessions.failed", Count, [](Run run) { return run.totals.sessions.failed; }},
        {"sessions.ok_share", Share, [](Run run) { return run.totals.sessions.okShare(); },
         Tr::later("Sessions finished"),
         Tr::later("Sessions in which every turn got a complete answer, out of those that finished or failed.")},
        {"sessions.time_p50_s", Seconds, time(50), Tr::later("Session time p50"), kTimeMeaning},
        {"sessions.time_p95_s", Seconds, time(95), Tr::later("Session time p95"), kTimeMeaning},
        {"sessions.time_mean_s", Seconds, [](Run run) { return secondsOf(run.totals.sessions.time.mean()); }},
        {"sessions.cost", Money, [](Run run) { return run.totals.sessions.cost.total(); }},
        {"sessions.cost_per_ok", Money,
         [](Run run) -> Value {
             const SessionTotals& sessions = run.totals.sessions;
             const bool isKnown = sessions.costOfOk.complete && sessions.costOfFailed.complete;
             return isKnown ? ratio(sessions.costOfOk.known + sessions.costOfFailed.known, sessions.ok)
                            : std::nullopt;
         },
         Tr::later("Cost per finished session"),
         Tr::later("The cost of finished and failed sessions, divided by the finished ones.")},
        {"sessions.cost_of_failed", Money, [](Run run) { return run.totals.sessions.costOfFailed.total(); },
         Tr::later("Spent on failed sessions"), Tr::later("Every turn of the sessions that did not finish.")},
        {"sessions.moves", Count, [](Run run) { return run.totals.sessions.moved.turns; },
         Tr::later("Turns that changed model"),
         Tr::later("Turns answered by another model than the turn before, in failing over or coming back.")},
        {"sessions.lost_cache_tokens", Count, [](Run run) { return run.totals.sessions.lostCacheTokens(); },
         Tr::later("Cached tokens lost"),
         Tr::later("What the turns that changed model would have had cached, going by the turns that did not.")},
        {"sessions.lost_cache_cost", Money,
         [](Run run) { return run.totals.sessions.lostCacheCost(*run.scenario); }, Tr::later("Cost of lost cache"),
         Tr::later("Those tokens at the first model's price for fresh input, less its price for cached input.")},
    };
}

template <ServerMetric Metric>
Value serverFigure(Run run, int model)
{
    return run.totals.models[model].server.summary(Metric);
}

constexpr std::array kModelFigures{
    ModelFigure{"attempts", Count, [](Run run, int model) -> Value { return run.totals.models[model].attempts; },
                Tr::later("Attempts")},
    ModelFigure{"ok", Count,
                [](Run run, int model) -> Value { return run.totals.models[model].outcomes[Outcome::Ok]; },
                Tr::later("Ok")},
    ModelFigure{"share", Share, [](Run run, int model) -> Value { return run.totals.answerShare(model); },
                Tr::later("Share"), Tr::later("This model's share of all ok answers.")},
    ModelFigure{
        "p50_ms", Milliseconds,
        [](Run run, int model) -> Value { return toMillis(run.totals.models[model].latency.percentile(50)); },
        "p50", kFromDueMeaning},
    ModelFigure{
        "p95_ms", Milliseconds,
        [](Run run, int model) -> Value { return toMillis(run.totals.models[model].latency.percentile(95)); }},
    ModelFigure{
        "p99_ms", Milliseconds,
        [](Run run, int model) -> Value { return toMillis(run.totals.models[model].latency.percentile(99)); },
        "p99", kFromDueMeaning},
    ModelFigure{"ttft_p95_ms", Milliseconds,
                [](Run run, int model) -> Value { return toMillis(run.totals.models[model].ttft.percentile(95)); },
                Tr::later("TTFT p95"), kFromDueMeaning},
    ModelFigure{"attempt_p50_ms", Milliseconds,
                [](Run run, int model) -> Value {
                    return toMillis(run.totals.models[model].attemptLatency.percentile(50));
                }},
    ModelFigure{"attempt_p99_ms", Milliseconds,
                [](Run run, int model) -> Value {
                    return toMillis(run.totals.models[model].attemptLatency.percentile(99));
                }},
    ModelFigure{"input_tokens", Count,
                [](Run run, int model) -> Value { return run.totals.models[model].bill.tokens.input; },
                Tr::later("Tokens in")},
    ModelFigure{"cached_tokens", Count,
                [](Run run, int model) -> Value { return run.totals.models[model].bill.tokens.cached; }},
    ModelFigure{"output_tokens", Count,
                [](Run run, int model) -> Value { return run.totals.models[model].bill.tokens.output; },
                Tr::later("Tokens out")},
    ModelFigure{"estimated_answers", Count,
                [](Run run, int model) -> Value { return run.totals.models[model].withEstimatedUsage; }},
    ModelFigure{
        "truncated_answers", Count,
        [](Run run, int model) -> Value { return run.totals.models[model].finishes[FinishKind::Truncated]; }},
    ModelFigure{
        "filtered_answers", Count,
        [](Run run, int model) -> Value { return run.totals.models[model].finishes[FinishKind::Filtered]; }},
    ModelFigure{"cost", Money,
                [](Run run, int model) -> Value { return run.totals.models[model].bill.all().total(); },
                Tr::later("Cost")},
    ModelFigure{"wasted_cost", Money,
                [](Run run, int model) -> Value { return run.totals.models[model].bill.wasted.total(); },
                Tr::later("Wasted"), kWastedMeaning},
    ModelFigure{"breaker_opens", Count,
                [](Run run, int model) -> Value { return run.totals.models[model].breakerOpens; },
                Tr::later("Trips"), Tr::later("How often its breaker opened.")},
    ModelFigure{"server_peak_waiting", Count, serverFigure<ServerMetric::Waiting>},
    ModelFigure{"server_peak_running", Count, serverFigure<ServerMetric::Running>},
    ModelFigure{"server_peak_cache_share", Share, serverFigure<ServerMetric::CacheUse>},
    ModelFigure{"server_input_tokens", Count, serverFigure<ServerMetric::InputTokens>},
    ModelFigure{"server_output_tokens", Count, serverFigure<ServerMetric::OutputTokens>},
};

constexpr std::array kTimeDistributions{
    TimeDistribution{"latency_ms", &Totals::latency, Tr::later("Latency"),
                     Tr::later("From when a request was scheduled to the end of its answer, queues and retries "
                               "included. Over ok requests.")},
    TimeDistribution{
        "ttft_ms", &Totals::ttft, Tr::later("First token"),
        Tr::later(
            "From when a request was scheduled to its first text, reasoning or tool call. Over ok requests.")},
    TimeDistribution{"first_answer_ms", &Totals::firstAnswer, Tr::later("First answer token"),
                     Tr::later("Like the first token, but reasoning does not count.")},
    TimeDistribution{
        "tpot_ms", &Totals::tpot, Tr::later("Time per output token (TPOT)"),
        Tr::later("TPOT: from a stream's first output to its last, divided by the tokens after the first.")},
    TimeDistribution{"chunk_gap_ms", &Totals::chunkGap, Tr::later("Gap between chunks"),
                     Tr::later("Every gap between two pieces of output, over all ok streams. Other tools call it "
                               "inter-token latency.")},
    TimeDistribution{"longest_gap_ms", &Totals::longestGap, Tr::later("Longest gap in a stream"),
                     Tr::later("The longest silence between two pieces of output, for each answer.")},
};

void addTimeFigures(std::vector<Figure>& all, const TimeDistribution& times)
{
    // Of those that are also shown on their own.
    static const QMap<QString, const char*> labels{{"latency_ms.mean", Tr::later("Mean latency")},
                                                   {"latency_ms.p99", Tr::later("Latency p99")},
                                                   {"ttft_ms.p50", Tr::later("TTFT p50")},
                                                   {"ttft_ms.p95", Tr::later("TTFT p95")},
                                                   {"ttft_ms.p99", Tr::later("TTFT p99")}};
    const auto add = [&](const QString& name, auto statistic) {
        const QString path = QString(times.path) + '.' + name;
        const auto value = [statistic, histogram = times.histogram](Run run) {
            return toMillis(statistic(run.totals.*histogram));
        };
        all.push_back({path, Milliseconds, value, labels.value(path), times.meaning});
    };
    add("mean", [](const Histogram& each) { return each.mean(); });
    add("max", [](const Histogram& each) { return each.max(); });
    for (const int percent : {50, 90, 95, 99})
        add('p' + QString::number(percent), [percent](const Histogram& each) { return each.percentile(percent); });
}

void addCountFigures(std::vector<Figure>& all)
{
    for (const Outcome outcome : allOf<Outcome>())
        all.push_back(
            {"requests." + textOf(outcome), Count, [outcome](Run run) { return run.totals.outcomes[outcome]; }});
    for (const AttemptKind kind : allOf<AttemptKind>())
        all.push_back(
            {"attempt_kinds." + textOf(kind), Count, [kind](Run run) { return run.totals.attemptKinds[kind]; }});
    for (const ErrorClass error : allOf<ErrorClass>()) {
        if (error == ErrorClass::None)
            continue;
        all.push_back({"request_errors." + textOf(error), Count,
                       [error](Run run) { return run.totals.requestErrors[error]; }});
        if (!endsOnlyRequests(error))
            all.push_back(
                {"errors." + textOf(error), Count, [error](Run run) { return run.totals.attemptErrors[error]; }});
    }
}

QJsonValue jsonOf(FigureUnit unit, Value value)
{
    if (value && unit == Count)
        return static_cast<qint64>(*value);
    return jsonNumber(value && unit == Milliseconds ? toThousandths(*value) : value);
}

} // namespace

const std::vector<Figure>& figures()
{
    static const std::vector<Figure> table = [] {
        std::vector<Figure> all = singleFigures();
        std::ranges::move(sessionFigures(), std::back_inserter(all));
        for (const TimeDistribution& times : kTimeDistributions)
            addTimeFigures(all, times);
        addCountFigures(all);
        return all;
    }();
    return table;
}

std::span<const ModelFigure> modelFigures()
{
    return kModelFigures;
}

std::span<const TimeDistribution> timeDistributions()
{
    return kTimeDistributions;
}

const Figure& figureAt(const QString& path)
{
    const auto found = std::ranges::find(figures(), path, &Figure::path);
    if (found == figures().end())
        throw std::logic_error("No figure is at " + path.toStdString());
    return *found;
}

QJsonObject figuresJson(const Snapshot& snapshot)
{
    QJsonObject all;
    for (const Figure& figure : figures())
        setValueAt(all, figure.path.split('.'), jsonOf(figure.unit, figure.value(snapshot)));
    QJsonObject models;
    for (int model = 0; model < std::ssize(snapshot.totals.models); ++model) {
        QJsonObject own;
        for (const ModelFigure& figure : kModelFigures)
            own.insert(figure.key, jsonOf(figure.unit, figure.value(snapshot, model)));
        models.insert(snapshot.labelOf(model), own);
    }
    all["models"] = models;
    return all;
}

QJsonValue jsonNumber(std::optional<double> value)
{
    return value ? QJsonValue(QByteArray::number(*value, 'g', 12).toDouble()) : QJsonValue();
}

} // namespace bw
