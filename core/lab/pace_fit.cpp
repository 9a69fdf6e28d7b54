#include "core/lab/pace_fit.h"

#include "core/lab/statistics.h"

namespace bw {

namespace {

constexpr std::size_t kMostRows = 20'000;
constexpr std::size_t kFewestRows = 20;
constexpr int kFitIterationCount = 3;
/// Standard errors of a correlation.
constexpr double kClearCorrelation = 2.5;
/// Where nothing shows how an answer's time divides, most is taken to be its tokens, at a hosted model's pace at
/// most.
constexpr double kAssumedShareOfTokens = 0.75;
constexpr double kSlowestAssumedGap = 0.05;

/// A step takes gap + perStream × streams + perToken × the tokens prefilled in it, in seconds.
struct PaceParameters {
    double gap = 0;
    double perStream = 0;
    double perToken = 0;
};

/// When an answer's tokens were being made.
struct Interval {
    double from;
    double to;
    double prefilled;
};

/// Running sums of what the server was doing, so that any interval's share is a difference.
class Activity {
public:
    struct Sums {
        double at = 0;
        double steps = 0;
        double streamSteps = 0;
        double prefilled = 0;
        double prefills = 0;
    };

    Activity(const std::vector<Interval>& intervals, PaceParameters pace)
    {
        std::vector<std::pair<double, const Interval*>> changes; // an ending has no interval
        for (const Interval& interval : intervals) {
            changes.emplace_back(interval.from, &interval);
            changes.emplace_back(interval.to, nullptr);
        }
        std::ranges::stable_sort(changes, {}, [](const auto& change) { return change.first; });
        Sums sums{changes.front().first};
        int streams = 0;
        for (const auto& [at, begun] : changes) {
            const double prefilled = begun ? begun->prefilled : 0;
            const double stepTime = std::max(pace.gap + pace.perStream * streams, 1e-9);
            const double steps = std::max(at - sums.at - pace.perToken * prefilled, 0.0) / stepTime;
            sums = {at, sums.steps + (streams > 0 ? steps : 0), sums.streamSteps + steps * streams,
                    sums.prefilled + prefilled, sums.prefills + (begun ? 1 : 0)};
            m_sums.push_back(sums);
            streams += begun ? 1 : -1;
        }
    }

    [[nodiscard]] double meanStreamsIn(const Interval& interval) const
    {
        const double steps = at(interval.to).steps - at(interval.from).steps;
        return steps > 0 ? (at(interval.to).streamSteps - at(interval.from).streamSteps) / steps : 1;
    }

    [[nodiscard]] const Sums& at(double time) const
    {
        return *std::prev(std::ranges::upper_bound(m_sums, time, {}, &Sums::at));
    }

private:
    std::vector<Sums> m_sums;
};

bool isStream(const Observation& each)
{
    return each.isAnswer() && each.ttft && each.laterTokens() > 0;
}

double gapOf(const Observation& stream)
{
    return toSeconds(*stream.latency - *stream.ttft) / stream.laterTokens();
}

double secondsOf(const Observation& each)
{
    return toSeconds(*each.latency);
}

/// The median slope of latency on length between neighbours, which slow spells cannot bend.
std::optional<double> gapFromLengths(Observations all)
{
    constexpr std::size_t kFewestSlopes = 10;
    std::vector<double> slopes;
    const Observation* previous = nullptr;
    for (const Observation& each : all) {
        if (!each.isAnswer())
            continue;
        const int longer = previous ? each.outputTokens - previous->outputTokens : 0;
        if (std::abs(longer) > std::max(each.outputTokens / 4, 4))
            slopes.push_back((secondsOf(each) - secondsOf(*previous)) / longer);
        previous = &each;
    }
    return slopes.size() < kFewestSlopes ? std::nullopt : std::optional(std::max(median(slopes), 0.0));
}

double assumedGap(Observations all)
{
    const auto hasTokens = [](const Observation& each) { return each.isAnswer() && each.laterTokens() > 0; };
    const auto perToken = [](const Observation& each) { return secondsOf(each) / each.laterTokens(); };
    return std::min(kAssumedShareOfTokens * quantile(valuesOf(all, hasTokens, perToken), 0.005),
                    kSlowestAssumedGap);
}

class BatchingFit {
public:
    BatchingFit(Observations all, bool ofStreams, double usualGap) : m_ofStreams(ofStreams), m_usualGap(usualGap)
    {
        const auto wait = [&](const Observation& each) {
            return each.ttft ? toSeconds(*each.ttft)
                             : std::max(secondsOf(each) - usualGap * each.laterTokens(), 0.0);
        };
        m_usualWait = median(valuesOf(all, &Observation::isAnswer, wait));
        for (const Observation& each : all) {
            if (!each.isAnswer() && !(each.ttft && each.latency))
                continue;
            const double start = each.ttft ? wait(each) : std::min(m_usualWait, secondsOf(each));
            m_loads.push_back(&each);
            m_intervals.push_back({toSeconds(each.at) + start,
                                   toSeconds(each.at) + std::max(secondsOf(each), start),
                                   each.uncachedTokens() * 1.0});
        }
        for (std::size_t index = 0; index < m_loads.size(); index += m_loads.size() / kMostRows + 1) {
            if (ofStreams ? isStream(*m_loads[index]) : m_loads[index]->isAnswer())
                m_rows.push_back(index);
        }
    }

    /// A provider that slows down for its own reasons has more requests under way too. So the test is whether
    /// answers were slower when more had been sent, which the provider has no say in.
    [[nodiscard]] bool slowsUnderLoad() const
    {
        if (m_rows.size() < kFewestRows)
            return false;
        std::vector<Interval> offered;
        for (const Observation* each : m_loads) {
            const double from = toSeconds(each->at) + m_usualWait;
            offered.push_back({from, from + m_usualGap * each->laterTokens(), 0});
        }
        const Activity activity(offered, {1});
        std::vector<double> streams;
        std::vector<double> slowness;
        std::vector<double> lengths;
        for (const std::size_t row : m_rows) {
            const Observation& each = *m_loads[row];
            streams.push_back(activity.meanStreamsIn(offered[row]));
            slowness.push_back(m_ofStreams ? gapOf(each) : secondsOf(each) - m_usualGap * each.laterTokens());
            lengths.push_back(m_intervals[row].to - m_intervals[row].from);
        }
        // Answers that overlap are not independent samples.
        const double span = toSeconds(m_loads.back()->at - m_loads.front()->at);
        const double samples = std::min(span / std::max(median(lengths), 1e-6), std::ssize(m_rows) * 1.0);
        return correlation(streams, slowness) * std::sqrt(samples) > kClearCorrelation;
    }

    /// `pace` says how many steps each moment held.
    [[nodiscard]] PaceParameters refined(PaceParameters pace) const
    {
        const Activity activity(m_intervals, pace);
        // Tokens of one step arrive a moment apart.
        const double slack = m_usualGap / 4;
        Regression regression;
        for (const std::size_t row : m_rows) {
            const Observation& each = *m_loads[row];
            const Interval& interval = m_intervals[row];
            const Activity::Sums& before = activity.at(interval.from + slack);
            const Activity::Sums& after = activity.at(interval.to + slack);
            const double steps = each.laterTokens();
            const double streamSteps = steps * activity.meanStreamsIn(interval) + after.prefills - before.prefills;
            const double prefilled = after.prefilled - before.prefilled;
            if (m_ofStreams)
                regression.add({1, streamSteps / steps, prefilled / steps}, gapOf(each));
            else
                regression.add({1, streamSteps, prefilled, steps, interval.prefilled}, secondsOf(each));
        }
        const std::vector<double> found = regression.coefficients();
        if (m_ofStreams)
            return {found[0], found[1], found[2]};
        return {found[3] > 0 ? found[3] : restOfGap(activity, found[1], found[2]), found[1], found[2]};
    }

private:
    /// What other answers leave of the usual gap.
    [[nodiscard]] double restOfGap(const Activity& activity, double perStream, double perToken) const
    {
        std::vector<double> added;
        for (const std::size_t row : m_rows) {
            const Interval& interval = m_intervals[row];
            const double prefilled = activity.at(interval.to).prefilled - activity.at(interval.from).prefilled;
            added.push_back(perStream * activity.meanStreamsIn(interval) +
                            perToken * prefilled / std::max(m_loads[row]->laterTokens(), 1));
        }
        return std::max(m_usualGap - quantile(added, 0.1), 0.0);
    }

    bool m_ofStreams;
    double m_usualGap;
    double m_usualWait = 0;
    std::vector<const Observation*> m_loads; // all that had tokens made
    std::vector<Interval> m_intervals;       // of each of those
    std::vector<std::size_t> m_rows;         // those that are fitted
};

} // namespace

bool areStreams(Observations all)
{
    return std::ranges::count_if(all, isStream) * 4 > std::ranges::count_if(all, &Observation::isAnswer);
}

bool fitTokenGap(Observations all, MockModel& mock)
{
    const std::optional<double> shown =
        areStreams(all) ? median(valuesOf(all, isStream, gapOf)) : gapFromLengths(all);
    mock.tokenGap = fromSeconds(tidy(shown ? *shown : assumedGap(all)));
    return shown.has_value();
}

void fitBatching(Observations all, MockModel& mock)
{
    PaceParameters pace{toSeconds(mock.tokenGap)};
    const BatchingFit fit(all, areStreams(all), pace.gap);
    if (!fit.slowsUnderLoad())
        return;
    for (int round = 0; round < kFitIterationCount; ++round)
        pace = fit.refined(pace);
    if (pace.perStream <= 0 && pace.perToken <= 0)
        return;
    mock.tokenGap = fromSeconds(tidy(pace.gap));
    mock.gapPerStream = fromSeconds(tidy(pace.perStream));
    mock.prefillPer1k = fromSeconds(tidy(pace.perToken * 1000));
}

} // namespace bw
