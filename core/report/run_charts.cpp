#include "core/report/run_charts.h"

#include "core/base/failure.h"
#include "core/metrics/outages.h"
#include "core/report/tables.h"
#include "core/report/terms.h"

#include <cmath>
#include <numeric>

namespace bw {
namespace {

constexpr double kGap = std::numeric_limits<double>::quiet_NaN();

double endOf(const Interval& interval)
{
    return static_cast<double>(interval.second + interval.width);
}

template <class Value>
QList<QPointF> linePoints(const Snapshot& snapshot, Value valueOf)
{
    QList<QPointF> points;
    for (const Interval& interval : snapshot.timeline.intervals())
        points.append({endOf(interval) - interval.width / 2.0, static_cast<double>(valueOf(interval))});
    return points;
}

template <class Weight>
QList<double> weightsOf(const Snapshot& snapshot, Weight weightOf)
{
    QList<double> weights;
    for (const Interval& interval : snapshot.timeline.intervals())
        weights.append(static_cast<double>(weightOf(interval)));
    return weights;
}

/// A count for each second, carried out to both ends of the time that it covers.
template <class Count>
Series rateSeries(const Snapshot& snapshot, Series series, Count countOf)
{
    const auto& intervals = snapshot.timeline.intervals();
    if (intervals.isEmpty())
        return series;
    QList<QPointF>& points = series.points = linePoints(snapshot, [&](const Interval& interval) {
        return static_cast<double>(countOf(interval)) / interval.width;
    });
    points.prepend({static_cast<double>(intervals.first().second), points.first().y()});
    points.append({endOf(intervals.last()), points.last().y()});
    series.weights = QList<double>{0} + weightsOf(snapshot, std::mem_fn(&Interval::width)) + QList<double>{0};
    return series;
}

/// Past this many points, a narrow chart merges them.
bool mayBeMerged(const Snapshot& snapshot)
{
    constexpr qsizetype kFewestDrawn = 100;
    return snapshot.timeline.intervals().size() > kFewestDrawn;
}

void addIfAny(Chart& chart, Series series)
{
    if (std::ranges::any_of(series.points, [](const QPointF& point) { return point.y() > 0; }))
        chart.series.append(std::move(series));
}

Chart timeChart(const Snapshot& snapshot, const QString& title, Unit unit)
{
    return {.title = title,
            .x = timeAxisOf(snapshot),
            .y = {unit},
            .currency = snapshot.scenario->currency,
            .bands = incidentBands(snapshot)};
}

Chart spreadChart(const Snapshot& snapshot, const QString& title, Spread Interval::* spread)
{
    constexpr std::array kLooks{std::pair{Ink::Teal, Stroke::Solid}, std::pair{Ink::Amber, Stroke::Dashed},
                                std::pair{Ink::Plum, Stroke::Solid}};
    Chart chart = timeChart(snapshot, title, Unit::Millis);
    chart.note = mayBeMerged(snapshot) ? Tr::tr("last 5 s; p95, p99 at their peaks") : Tr::tr("last 5 s");
    for (std::size_t index = 0; index < kLooks.size(); ++index) {
        chart.series.append(
            {'p' + QString::number(kSpreadPercents[index]), kLooks[index].first, kLooks[index].second,
             linePoints(
                 snapshot,
                 [&](const Interval& interval) { return interval.*spread ? (*(interval.*spread))[index] : kGap; }),
             weightsOf(snapshot, [](const Interval& interval) { return interval.outcomes[Outcome::Ok]; }),
             index > 0});
    }
    chart.whenEmpty = Tr::tr("No answers");
    return chart;
}

Ink inkOfCause(ErrorClass cause)
{
    if (isTimeout(cause))
        return cause == ErrorClass::TimeoutFirstToken ? Ink::Plum : Ink::Pink;
    switch (cause) {
    case ErrorClass::RateLimit:
        return Ink::Amber;
    case ErrorClass::Overloaded:
        return Ink::Red;
    case ErrorClass::Server:
        return Ink::Orange;
    case ErrorClass::Disconnected:
        return Ink::Brown;
    default:
        return Ink::Grey;
    }
}

double ofModel(const Interval& interval, std::size_t model, double Interval::OfModel::* figure)
{
    return model < interval.models.size() ? interval.models[model].*figure : 0;
}

} // namespace

Axis timeAxisOf(const Snapshot& snapshot)
{
    const RunInfo& info = snapshot.info;
    if (!snapshot.range.isWhole())
        return {Unit::Clock, toSeconds(snapshot.range.from), toSeconds(snapshot.range.to)};
    // A short run fills a fixed axis from the left; a long one would be a sliver on it.
    const Duration ahead =
        info.stopReason ? 1s
                        : std::min(info.plannedLength.value_or(30s), std::max<Duration>(2min, info.elapsed * 2));
    return {Unit::Clock, 0, std::ceil(toSeconds(std::max(info.elapsed, ahead)))};
}

QList<Band> incidentBands(const Snapshot& snapshot)
{
    QList<Band> bands;
    for (const Outage& span : incidentSpans(snapshot))
        bands.append({toSeconds(span.from), toSeconds(span.to), {}});
    return bands;
}

QList<Band> breakerBands(const Snapshot& snapshot, int model)
{
    const double end = toSeconds(snapshot.info.elapsed);
    if (!snapshot.scenario->models[model].policy.breaker.enabled)
        return {{0, end, Tr::tr("no breaker"), Ink::Grey}};
    QList<Band> bands{{0, end, Tr::tr("closed"), Ink::Green}};
    for (const EventRecord& event : snapshot.events) {
        if (event.model != model || !isBreakerChange(event.kind))
            continue;
        const double at = bands.last().to = toSeconds(event.at);
        if (event.kind == EventKind::BreakerOpen)
            bands.append({at, end, Tr::tr("open"), Ink::Red, Stroke::Hatched});
        else if (event.kind == EventKind::BreakerHalfOpen)
            bands.append({at, end, Tr::tr("half-open"), Ink::Amber, Stroke::Dotted});
        else
            bands.append({at, end, Tr::tr("closed"), Ink::Green});
    }
    return bands;
}

Ink inkOf(Outcome outcome)
{
    constexpr PerEnum<Outcome, Ink> kInks{{Ink::Green, Ink::Amber, Ink::Orange, Ink::Red, Ink::Plum, Ink::Grey}};
    return kInks[outcome];
}

Chart requestsChart(const Snapshot& snapshot)
{
    Chart chart = timeChart(snapshot, Tr::tr("Requests/s"), Unit::Number);
    chart.isStacked = true;
    if (!chart.bands.isEmpty())
        chart.bands.first().label = Tr::tr("incident"); // once is enough to explain the shading
    for (const Outcome outcome : allOf<Outcome>()) {
        addIfAny(chart,
                 rateSeries(snapshot,
                            {outcomeText(outcome), inkOf(outcome),
                             isOneOf(outcome, Outcome::Failed, Outcome::Rejected, Outcome::Cut) ? Stroke::Hatched
                                                                                                : Stroke::Solid},
                            [&](const Interval& interval) { return interval.outcomes[outcome]; }));
    }
    chart.whenEmpty = Tr::tr("No request has ended.");
    return chart;
}

Chart tokensChart(const Snapshot& snapshot)
{
    // An answer's tokens are counted as it ends, so each point is a mean over about the time that one takes.
    const double seconds =
        std::clamp(std::ceil(toSeconds(snapshot.totals.latency.percentile(50).value_or(0s))), 5.0, 60.0);
    const QList<Interval>& intervals = snapshot.timeline.intervals();
    Chart chart = timeChart(snapshot, Tr::tr("Output tokens/s"), Unit::Number);
    chart.note = Tr::tr("last %1 s").arg(seconds);
    Series series{.name = {}, .ink = Ink::Blue};
    std::int64_t tokens = 0;
    for (qsizetype first = 0, last = 0; last < intervals.size(); ++last) {
        for (tokens += intervals[last].outputTokens;
             first < last && endOf(intervals[last]) - static_cast<double>(intervals[first].second) > seconds;
             ++first)
            tokens -= intervals[first].outputTokens;
        const double end = std::max(std::min(endOf(intervals[last]), toSeconds(snapshot.info.elapsed)),
                                    static_cast<double>(intervals[last].second));
        series.points.append(
            {end, ratio(tokens, end - static_cast<double>(intervals[first].second)).value_or(kGap)});
    }
    addIfAny(chart, series);
    chart.whenEmpty = Tr::tr("No answers");
    return chart;
}

Chart errorsChart(const Snapshot& snapshot)
{
    // Errors come back sooner than answers, so one second alone would overstate them.
    constexpr std::int64_t kRecentSeconds = 3;
    const QList<Interval>& intervals = snapshot.timeline.intervals();
    Chart chart = timeChart(snapshot, Tr::tr("Errors by model"), Unit::Share);
    chart.y.to = 1;
    for (int model = 0; model < std::ssize(snapshot.totals.models); ++model) {
        Series series{snapshot.labelOf(model), inkFor(model), static_cast<Stroke>(model % 3)};
        for (qsizetype last = 0; last < intervals.size(); ++last) {
            std::int64_t failures = 0;
            std::int64_t attempts = 0;
            for (qsizetype index = last;
                 index >= 0 && intervals[last].second - intervals[index].second < kRecentSeconds; --index) {
                if (model < std::ssize(intervals[index].models)) {
                    const Interval::OfModel& counts = intervals[index].models[model];
                    failures += counts.failures;
                    attempts += counts.failures + counts.answers;
                }
            }
            series.points.append(
                {endOf(intervals[last]) - intervals[last].width / 2.0, ratio(failures, attempts).value_or(kGap)});
            series.weights.append(static_cast<double>(attempts));
        }
        chart.series.append(series);
    }
    chart.whenEmpty = Tr::tr("No attempt has ended.");
    return chart;
}

Chart retriesChart(const Snapshot& snapshot)
{
    Chart chart = timeChart(snapshot, Tr::tr("Retries/s"), Unit::Number);
    chart.isStacked = true;
    for (const ErrorClass cause : allOf<ErrorClass>()) {
        const auto countOf = [&](const Interval& interval) { return interval.retriesByCause[cause]; };
        if (std::ranges::any_of(snapshot.timeline.intervals(), countOf))
            chart.series.append(rateSeries(snapshot, {termOf(cause), inkOfCause(cause)}, countOf));
    }
    addIfAny(chart, rateSeries(snapshot, {attemptKindText(AttemptKind::Hedge), Ink::Teal, Stroke::Hatched},
                               [](const Interval& interval) { return interval.attempts[AttemptKind::Hedge]; }));
    chart.whenEmpty = Tr::tr("No retries");
    return chart;
}

Chart latencyChart(const Snapshot& snapshot)
{
    return spreadChart(snapshot, Tr::tr("Latency"), &Interval::recentLatency);
}

Chart ttftChart(const Snapshot& snapshot)
{
    return spreadChart(snapshot, Tr::tr("First token"), &Interval::recentTtft);
}

Chart costChart(const Snapshot& snapshot)
{
    const QString& currency = snapshot.scenario->currency;
    Chart chart = timeChart(snapshot, Tr::tr("Cost/s"), Unit::Money);
    chart.isStacked = true;
    chart.note = currency == "USD" ? "" : currency;
    for (int model = 0; model < std::ssize(snapshot.totals.models); ++model) {
        const auto add = [&](const QString& name, Stroke stroke, double Interval::OfModel::* figure) {
            addIfAny(chart, rateSeries(snapshot, {name, inkFor(model), stroke},
                                       [&](const Interval& interval) { return ofModel(interval, model, figure); }));
        };
        add(snapshot.labelOf(model), Stroke::Solid, &Interval::OfModel::useful);
        add(Tr::tr("%1 wasted").arg(snapshot.labelOf(model)), Stroke::Hatched, &Interval::OfModel::wasted);
    }
    const bool allPriced = snapshot.totals.bill.all().complete;
    if (!allPriced)
        chart.note = Tr::tr("priced models only");
    chart.whenEmpty = allPriced ? Tr::tr("Nothing spent") : Tr::tr("The price is unknown");
    return chart;
}

Chart trendChart(const Snapshot& snapshot)
{
    Chart chart = timeChart(snapshot, Tr::tr("Slowest answer"), Unit::Millis);
    const double longestSilence = 2.5 * toSeconds(snapshot.scenario->monitoring.probeEvery);
    for (int model = 0; model < std::ssize(snapshot.totals.models); ++model) {
        Series series{.name = snapshot.labelOf(model), .ink = inkFor(model), .keepsPeaks = true};
        for (const Interval& interval : snapshot.timeline.intervals()) {
            if (model >= std::ssize(interval.models) ||
                interval.models[model].answers + interval.models[model].failures == 0)
                continue;
            if (!series.points.isEmpty() &&
                endOf(interval) - series.points.last().x() > longestSilence + interval.width)
                series.points.append({endOf(interval), kGap});
            series.points.append(
                {endOf(interval), interval.models[model].answers > 0 ? interval.models[model].slowestMs : kGap});
        }
        chart.series.append(series);
    }
    chart.whenEmpty = Tr::tr("No answers");
    return chart;
}

Chart latencyHistogram(const Snapshot& snapshot)
{
    constexpr int kBars = 60;
    Chart chart{.title = Tr::tr("Requests by latency"),
                .isStacked = true,
                .x = {Unit::Millis},
                .whenEmpty = Tr::tr("No answers")};
    const Histogram& latency = snapshot.totals.latency;
    const double width = std::max(toMillis(latency.max().value_or(0s)), 1e-3) / kBars;
    std::array<double, kBars> counts{};
    for (const Histogram::Bin& bin : latency.bins())
        counts[std::min(static_cast<int>(toMillis(bin.middle) / width), kBars - 1)] +=
            static_cast<double>(bin.count);
    Series bars;
    for (int bar = 0; bar < kBars; ++bar)
        bars.points << QPointF(bar * width, counts[bar]) << QPointF((bar + 1) * width, counts[bar]);
    addIfAny(chart, bars);
    return chart;
}

Chart percentileCurve(const Snapshot& snapshot)
{
    Chart chart{.title = Tr::tr("Latency by percentile"),
                .x = {Unit::Share, 0, 1},
                .y = {Unit::Millis},
                .whenEmpty = Tr::tr("No answers")};
    const auto add = [&](const QString& name, Ink ink, Stroke stroke, const Histogram& times) {
        Series series{name, ink, stroke};
        for (int tenths = 10; times.count() > 0 && tenths <= 1000; tenths += tenths < 900 ? 10 : 1)
            series.points.append({tenths / 1000.0, toMillis(*times.percentile(tenths / 10.0))});
        addIfAny(chart, series);
    };
    add(Tr::tr("Latency"), Ink::Blue, Stroke::Solid, snapshot.totals.latency);
    add(Tr::tr("First token"), Ink::Teal, Stroke::Dashed, snapshot.totals.ttft);
    return chart;
}

QList<Chart> overlaidCharts(const QList<NamedRun>& runs)
{
    const auto overlay = [&](const QString& title, Unit unit, auto seriesOf) {
        Chart chart = timeChart(*runs.first().snapshot, title, unit);
        chart.whenEmpty = unit == Unit::Money ? Tr::tr("The price is unknown") : Tr::tr("No answers");
        for (const NamedRun& run : runs) {
            const qsizetype index = chart.series.size();
            const bool otherCurrency = unit == Unit::Money && run.snapshot->scenario->currency != chart.currency;
            chart.x.to = std::max(chart.x.to, timeAxisOf(*run.snapshot).to);
            Series& series = chart.series.emplace_back(otherCurrency ? Series() : seriesOf(*run.snapshot));
            series.name = run.name;
            series.ink = inkFor(index);
            series.stroke = static_cast<Stroke>(index % 3);
            if (series.keepsPeaks && mayBeMerged(*run.snapshot))
                chart.note = Tr::tr("at its peaks");
        }
        return chart;
    };
    const auto sum = [](const auto& counts) {
        return std::accumulate(counts.values.begin(), counts.values.end(), std::int64_t{0});
    };
    const auto success = [&](const Snapshot& run) {
        const auto judged = [&](const Interval& at) { return at.outcomes.judged(); };
        const auto share = [&](const Interval& at) {
            return ratio(at.outcomes[Outcome::Ok], judged(at)).value_or(kGap);
        };
        return Series{.name = {}, .points = linePoints(run, share), .weights = weightsOf(run, judged)};
    };
    const auto tail = [](const Snapshot& run) {
        const auto p99 = [](const Interval& at) { return at.recentLatency ? at.recentLatency->back() : kGap; };
        return Series{.name = {}, .points = linePoints(run, p99), .keepsPeaks = true};
    };
    const auto attempts = [&](const Snapshot& run) {
        return rateSeries(run, {}, [&](const Interval& at) { return sum(at.attempts); });
    };
    const auto costSoFar = [](const Snapshot& run) {
        CostSum spent;
        const auto total = [&](const Interval& at) {
            spent.add(at.cost);
            return spent.total().value_or(kGap);
        };
        return Series{.name = {}, .points = linePoints(run, total)};
    };
    return {overlay(Tr::tr("Success"), Unit::Share, success), overlay(Tr::tr("Latency p99"), Unit::Millis, tail),
            overlay(Tr::tr("Attempts/s"), Unit::Number, attempts),
            overlay(Tr::tr("Cost so far"), Unit::Money, costSoFar)};
}

} // namespace bw
