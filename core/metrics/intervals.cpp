#include "core/metrics/intervals.h"

#include "core/metrics/figures.h"
#include "core/scenario/tree.h"

#include <QJsonArray>
#include <QRegularExpression>

#include <boost/math/distributions/binomial.hpp>

namespace bw {

namespace {

constexpr double kDeviations = 1.96;
constexpr double kEachSide = 0.025;

const QRegularExpression kStatistic(R"(^(.*?)(p(\d\d)|mean)(_ms|_s)?$)");

/// Wilson's.
Bounds boundsOfShare(std::int64_t hits, std::int64_t trials)
{
    const double squared = kDeviations * kDeviations;
    const auto count = static_cast<double>(trials);
    const auto good = static_cast<double>(hits);
    const double middle = (good + squared / 2) / (count + squared);
    const double margin = kDeviations * std::sqrt(good * (count - good) / count + squared / 4) / (count + squared);
    return {std::max(middle - margin, 0.0), std::min(middle + margin, 1.0)};
}

Bounds around(double value, double relativeError)
{
    return {value / std::exp(kDeviations * relativeError), value * std::exp(kDeviations * relativeError)};
}

Bounds boundsOfMean(const Histogram& times)
{
    constexpr std::int64_t kFewest = 5;
    const double mean = toMillis(*times.mean());
    if (times.count() < kFewest || mean == 0)
        return {};
    double squares = 0;
    for (const Histogram::Bin& bin : times.bins())
        squares += static_cast<double>(bin.count) * std::pow(toMillis(bin.middle) - mean, 2);
    return around(mean, std::sqrt(squares) / static_cast<double>(times.count() - 1) / mean);
}

/// The relative error of a sum over the requests: as a mean, or with a number of requests that is itself random.
std::optional<double> errorOfSum(const Snapshot& run, const QString& path)
{
    const Totals& totals = run.totals;
    const auto requests = static_cast<double>(totals.requests());
    const auto error = [&](double squares, double sum, bool isMean) {
        return sum > 0 ? std::optional(std::sqrt(std::max(squares / sum / sum - (isMean ? 1 / requests : 0), 0.0)))
                       : std::nullopt;
    };
    const Load& load = run.scenario->load;
    const bool hasFixedCount =
        !run.scenario->isClosedLoop() && (load.arrivals == Arrivals::Constant || !load.trace.path.isEmpty());
    if (path == "cost.per_ok" || path == "cost.total")
        return error(totals.squares.cost, totals.costAfterWarmup.known,
                     path == "cost.per_ok" || hasFixedCount || load.requests);
    if (path == "tokens.per_ok")
        return error(totals.squares.tokens, static_cast<double>(totals.tokensAfterWarmup), true);
    if (path == "output_tokens_per_s")
        return error(totals.squares.outputTokens, static_cast<double>(totals.answerTokens), hasFixedCount);
    if (path == "ok_per_s" || path == "offered_per_s" || path == "achieved_per_s")
        return error(requests, requests, hasFixedCount);
    return std::nullopt;
}

std::optional<Bounds> boundsOfValue(const Snapshot& run, const QString& path, double value)
{
    const Totals& totals = run.totals;
    if (const Histogram* times = timesBehind(run, path)) {
        const double scale = path.endsWith("_s") ? 1000 : 1;
        const auto share = percentileIn(path);
        const Bounds millis = share ? boundsOfPercentile(*times, *share) : boundsOfMean(*times);
        return Bounds{millis.low / scale, millis.high / scale};
    }
    const QMap<QString, std::int64_t> trials{{"success_rate", totals.outcomes.judged()},
                                             {"goodput", totals.outcomes.judged()},
                                             {"fallback_share", totals.outcomes[Outcome::Ok]},
                                             {"sessions.ok_share", totals.sessions.ok + totals.sessions.failed}};
    if (trials.contains(path))
        return boundsOfShare(std::llround(value * static_cast<double>(trials[path])), trials[path]);
    if (path == "stream_tokens_per_s") {
        const Bounds gap = boundsOfMean(totals.tpot);
        return Bounds{1000 / gap.high, gap.low > 0 ? 1000 / gap.low : HUGE_VAL};
    }
    if (path == "amplification")
        return around(value, std::sqrt(std::abs(static_cast<double>(totals.attempts() - totals.requests())) + 1) /
                                 static_cast<double>(std::max<std::int64_t>(totals.attempts(), 1)));
    return errorOfSum(run, path).transform([&](double error) { return around(value, error); });
}

} // namespace

std::optional<double> percentileIn(const QString& path)
{
    const QString percent = kStatistic.match(path).captured(3);
    return percent.isEmpty() ? std::nullopt : std::optional(percent.toDouble() / 100);
}

const Histogram* timesBehind(const Snapshot& snapshot, const QString& path)
{
    const QString prefix = kStatistic.match(path).captured(1);
    if (prefix == "sessions.time_")
        return &snapshot.totals.sessions.time;
    for (const TimeDistribution& times : timeDistributions()) {
        if (prefix == QString(times.path) + '.')
            return &(snapshot.totals.*times.histogram);
    }
    for (int model = 0; model < std::ssize(snapshot.totals.models); ++model) {
        const ModelTotals& totals = snapshot.totals.models[model];
        for (const auto& [name, times] :
             {std::pair{"", &totals.latency}, {"ttft_", &totals.ttft}, {"attempt_", &totals.attemptLatency}}) {
            if (prefix == "models." + snapshot.labelOf(model) + '.' + name)
                return times;
        }
    }
    return nullptr;
}

Bounds boundsOfPercentile(const Histogram& times, double share)
{
    const auto count = static_cast<double>(times.count());
    const boost::math::binomial below(count, share);
    const auto atRank = [&](double rank) { return toMillis(*times.percentile(100 * (rank - 0.5) / count)); };
    const double low = boost::math::quantile(below, kEachSide);
    const double high = boost::math::quantile(boost::math::complement(below, kEachSide)) + 1;
    // The least and the greatest are bounds once the run has as many answers as the percentile is said to need.
    const bool hasLow = std::pow(1 - share, count) <= 2 * kEachSide;
    const bool hasHigh = std::pow(share, count) <= 2 * kEachSide;
    return {hasLow ? atRank(std::max(low, 1.0)) : 0, hasHigh ? atRank(std::min(high, count)) : HUGE_VAL};
}

std::optional<Bounds> boundsOf(const Snapshot& snapshot, const QString& path)
{
    const QJsonValue value = flattened(figuresJson(snapshot)).value(path);
    return value.isDouble() ? boundsOfValue(snapshot, path, value.toDouble()) : std::nullopt;
}

QJsonObject intervalsJson(const Snapshot& snapshot)
{
    QJsonObject all;
    const auto values = flattened(figuresJson(snapshot));
    for (const auto& [path, value] : values.asKeyValueRange()) {
        if (const auto bounds = value.isDouble() ? boundsOfValue(snapshot, path, value.toDouble()) : std::nullopt)
            all[path] = QJsonArray{jsonNumber(bounds->low),
                                   std::isinf(bounds->high) ? QJsonValue() : jsonNumber(bounds->high)};
    }
    return all;
}

} // namespace bw
