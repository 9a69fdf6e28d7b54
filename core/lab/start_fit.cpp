#include "core/lab/start_fit.h"

#include "core/lab/statistics.h"

#include <climits>
#include <numeric>
#include <queue>

namespace bw {

namespace {

constexpr double kSlowFrom = 1.5;
/// A smaller delay is the machine's noise, however short the usual time.
constexpr double kLeastSlowSeconds = 0.05;
constexpr double kShortestSeconds = 1e-4;
constexpr double kHighestSlowdown = 1e4;
constexpr std::size_t kMostPeriods = 400;
constexpr std::size_t kRowsInAPeriod = 25;
constexpr std::size_t kFewestQueued = 3;

/// One answer's time to first token, in seconds.
struct Start {
    const Observation* of;
    double ttft;
    double explained;  // what the pace and the input explain of it
    double queued = 0; // what the slots explain

    [[nodiscard]] double own() const { return ttft - explained; }
};
using Starts = std::vector<Start>;

std::vector<double> ownTimes(std::span<const Start> starts)
{
    std::vector<double> times;
    for (const Start& start : starts)
        times.push_back(std::max(start.own(), kShortestSeconds));
    return times;
}

/// Running totals over sorted times.
class Tally {
public:
    void add(Duration at, double amount) { m_entries.emplace_back(toSeconds(at), amount); }
    void sum()
    {
        std::ranges::sort(m_entries);
        for (std::size_t index = 1; index < m_entries.size(); ++index)
            m_entries[index].second += m_entries[index - 1].second;
    }
    [[nodiscard]] double before(double time) const
    {
        const auto next = std::ranges::lower_bound(m_entries, std::pair(time, -HUGE_VAL));
        return next == m_entries.begin() ? 0 : std::prev(next)->second;
    }

private:
    std::vector<std::pair<double, double>> m_entries;
};

Starts startsOf(Observations all, const MockModel& mock)
{
    Tally streams;
    Tally prefilled;
    for (const Observation& each : all) {
        if (!mock.batches() || !(each.isAnswer() || each.ttft))
            continue;
        const Duration began = each.at + each.ttft.value_or(0s);
        streams.add(began, 1);
        streams.add(each.ended(), -1);
        prefilled.add(began, each.uncachedTokens());
    }
    streams.sum();
    prefilled.sum();
    Starts starts;
    for (const Observation& each : all) {
        if (!each.isAnswer())
            continue;
        const double from = toSeconds(each.at);
        const double to = toSeconds(each.ended());
        const double others = streams.before(each.ttft ? from + toSeconds(*each.ttft) - kShortestSeconds : from);
        const double step = toSeconds(mock.tokenGap) + toSeconds(mock.gapPerStream) * (others + 1);
        const double meanOthers = (others + streams.before(to)) / 2;
        const double tokens =
            (toSeconds(mock.tokenGap) + toSeconds(mock.gapPerStream) * (meanOthers + 1)) * each.laterTokens();
        const double othersPrefill = toSeconds(timeForTokens(
            mock.prefillPer1k, prefilled.before(to) - prefilled.before(from) - each.uncachedTokens()));
        // On a busy server it also waits for half of the step under way.
        const double steps =
            std::max(std::ceil(each.uncachedTokens() * 1.0 / mock.prefillChunk), 1.0) + (others > 0 ? 0.5 : 0);
        starts.push_back({&each, each.ttft ? toSeconds(*each.ttft) : to - from - tokens - othersPrefill,
                          mock.batches()
                              ? step * steps + toSeconds(timeForTokens(mock.prefillPer1k, each.uncachedTokens()))
                              : 0});
    }
    return starts;
}

/// The most answers that were seen to stream at once.
int mostStreams(Observations all, Duration step)
{
    std::vector<std::pair<Duration, int>> changes;
    for (const Observation& each : all) {
        // One answer's end may be read just after the first token of the one that took its slot.
        if (each.ttft && each.latency && *each.latency - step > *each.ttft) {
            changes.emplace_back(each.at + *each.ttft, 1);
            changes.emplace_back(each.ended() - step, -1);
        }
    }
    std::ranges::sort(changes);
    int streams = 0;
    int most = 0;
    for (const auto& [at, change] : changes) {
        streams += change;
        most = std::max(most, streams);
    }
    return most;
}

/// Notes how long each would have waited for one of so many slots, first come first served.
void noteQueueing(Observations all, int slotCount, Starts& starts)
{
    std::priority_queue<Duration, std::vector<Duration>, std::greater<>> latestEnds;
    auto start = starts.begin();
    for (const Observation& each : all) {
        if (start != starts.end() && start->of == &each) {
            const bool isFull = std::ssize(latestEnds) == slotCount;
            start->queued = isFull ? std::max(toSeconds(latestEnds.top() - each.at), 0.0) : 0;
            ++start;
        }
        if (each.isAnswer() || each.ttft)
            latestEnds.push(each.ended());
        if (std::ssize(latestEnds) > slotCount)
            latestEnds.pop();
    }
}

Starts unqueued(Starts starts)
{
    std::erase_if(starts, [](const Start& start) { return start.queued > 0; });
    return starts;
}

/// Without streams, the number of slots whose queue leaves the times most alike.
int likeliestSlots(Observations all, Starts starts)
{
    constexpr int kMostSlots = 4096;
    int best = 0;
    double leastSpread = HUGE_VAL;
    for (int count = 1; count < kMostSlots; count += count / 16 + 1) {
        noteQueueing(all, count, starts);
        std::vector<double> rest;
        rest.reserve(starts.size());
        for (const Start& start : starts)
            rest.push_back(start.own() - start.queued);
        if (const double spread = quantile(rest, 0.98) - quantile(rest, 0.02); spread < leastSpread)
            std::tie(best, leastSpread) = std::pair(count, spread);
        if (std::ranges::none_of(starts, [](const Start& start) { return start.queued > 0; }))
            break;
    }
    return best;
}

/// Slots show as first tokens that come just when earlier answers end. Without that evidence there are none.
std::optional<int> slotsOf(Observations all, const MockModel& mock, Starts starts)
{
    const Duration step = mock.tokenGap + mock.gapPerStream;
    const int streams = mostStreams(all, step);
    const int most = streams > 0 ? streams : likeliestSlots(all, starts);
    noteQueueing(all, most, starts);
    const std::vector<double> own = ownTimes(unqueued(starts));
    const double usual = median(own);
    const double noise = medianDeviation(own) + toSeconds(step + mock.gapPerStream * most);
    // A batching server's slot is taken after the usual wait, and any other's for the whole of it.
    const auto errorOf = [&](const Start& start) {
        return start.own() - (mock.batches() ? std::max(start.queued, usual) : start.queued + usual);
    };
    const auto totalError = [&](int slotCount) {
        noteQueueing(all, slotCount, starts);
        return std::transform_reduce(starts.begin(), starts.end(), 0.0, std::plus(),
                                     [&](const Start& start) { return std::abs(errorOf(start)); });
    };
    int best = INT_MAX;
    double leastError = totalError(best);
    constexpr int kMostTriesWithoutGain = 4;
    double lastError = HUGE_VAL;
    for (int count = std::max(most - 1, 1), misses = 0; misses < kMostTriesWithoutGain; count += count / 100 + 1) {
        const double error = totalError(count);
        misses = error < std::exchange(lastError, error) ? 0 : misses + 1;
        if (error < leastError)
            std::tie(best, leastError) = std::pair(count, error);
    }
    noteQueueing(all, best, starts);
    std::vector<double> waits;
    std::vector<double> errors;
    for (const Start& start : starts) {
        if (start.queued > usual + 5 * noise) {
            waits.push_back(start.queued);
            errors.push_back(std::abs(errorOf(start)));
        }
    }
    const double prefill = toSeconds(timeForTokens(
        mock.prefillPer1k, median(valuesOf(all, &Observation::isAnswer, &Observation::uncachedTokens))));
    const bool isShown =
        waits.size() >= kFewestQueued && median(errors) <= 2 * noise + prefill + median(waits) / 10;
    return isShown ? std::optional(best) : std::nullopt;
}

/// Users that move in step reach the server out of order. Slots then show as streams that stay at their most while
/// others wait.
std::optional<int> slotsAlwaysFull(Observations all, const MockModel& mock, const Starts& starts)
{
    constexpr double kMostOfTheTime = 0.6;
    const int most = mostStreams(all, mock.tokenGap + mock.gapPerStream);
    Tally streams;
    for (const Observation& each : all) {
        if (each.ttft && each.latency) {
            streams.add(each.at + *each.ttft, 1);
            streams.add(each.ended(), -1);
        }
    }
    streams.sum();
    std::vector<double> wasFull;
    for (const Start& start : starts) {
        for (const double part : {0.3, 0.5, 0.7})
            wasFull.push_back(streams.before(toSeconds(start.of->at) + part * start.ttft) >= most ? 1 : 0);
    }
    const std::vector<double> times = ownTimes(starts);
    const bool someDidNotWait = std::ranges::min(times) < median(times) / 3;
    return most > 0 && std::ssize(starts) >= 3L * most && someDidNotWait && meanOf(wasFull) > kMostOfTheTime
               ? std::optional(most)
               : std::nullopt;
}

/// For a thousand uncached tokens.
Duration inputTimeOf(const Starts& starts)
{
    Regression regression;
    for (const Start& start : starts)
        regression.add({1, start.of->uncachedTokens() / 1000.0}, start.own());
    return fromSeconds(tidy(regression.coefficients()[1]));
}

bool isSlow(double own, double usual, double explained)
{
    return own + explained > kSlowFrom * (usual + explained) && own - usual > kLeastSlowSeconds;
}

/// Takes the slow spells out of the starts, and returns each one's.
std::vector<Starts> takeSlowSpells(Starts& starts)
{
    const std::size_t rows = std::max(kRowsInAPeriod, starts.size() / kMostPeriods);
    std::vector<std::span<const Start>> periods;
    std::vector<double> medians;
    for (std::span<const Start> rest = starts; !rest.empty(); rest = rest.subspan(periods.back().size())) {
        periods.push_back(rest.size() < 2 * rows ? rest : rest.first(rows));
        medians.push_back(median(ownTimes(periods.back())));
    }
    // Health is what the better part shows, even if a spell took more than half of the time.
    const double usual = quantile(medians, 0.3);
    std::vector<double> deviations;
    deviations.reserve(periods.size());
    for (const std::span<const Start> period : periods)
        deviations.push_back(medianDeviation(ownTimes(period)));
    const double luck = 8 * quantile(deviations, 0.3) / std::sqrt(static_cast<double>(rows));
    Starts healthy;
    std::vector<Starts> spells;
    std::size_t lastSlow = 0;
    for (std::size_t index = 0; index < periods.size(); ++index) {
        const bool isInSpell =
            isSlow(medians[index], usual, periods[index].front().explained) && medians[index] > usual + luck;
        // One better period does not end a spell.
        if (isInSpell && (spells.empty() || index > lastSlow + 2))
            spells.emplace_back();
        lastSlow = isInSpell ? index : lastSlow;
        Starts& into = isInSpell ? spells.back() : healthy;
        into.insert(into.end(), periods[index].begin(), periods[index].end());
    }
    starts = std::move(healthy);
    return spells;
}

double slowdownOf(const std::vector<double>& times, const MockModel& mock)
{
    return std::clamp(tidy(median(times) / toSeconds(mock.ttft)), 1.0, kHighestSlowdown);
}

/// What the log-normal does not explain becomes a standing share of slow attempts.
std::optional<Incident> slowTailOf(const Starts& starts, const MockModel& mock)
{
    constexpr double kRareDeviations = 3.3;
    constexpr double kLeastShare = 0.003;
    const double usual = toSeconds(mock.ttft);
    std::vector<double> tail;
    for (const Start& start : starts) {
        if (start.own() > usual * std::exp(kRareDeviations * mock.spread) &&
            isSlow(start.own(), usual, start.explained))
            tail.push_back(start.own());
    }
    const double share = static_cast<double>(tail.size()) / static_cast<double>(starts.size());
    if (tail.size() < 3 || share <= kLeastShare)
        return std::nullopt;
    return Incident{.fault = {FaultKind::Slow}, .share = tidy(share), .slowdown = slowdownOf(tail, mock)};
}

} // namespace

std::vector<Incident> fitStart(Observations all, Spells sought, MockModel& mock)
{
    constexpr double kOneDeviationUp = 0.841;
    constexpr double kWidestSpread = 3;
    Starts starts = startsOf(all, mock);
    mock.maxActive = slotsOf(all, mock, starts);
    if (mock.maxActive) {
        noteQueueing(all, *mock.maxActive, starts);
        starts = unqueued(starts);
    } else {
        mock.maxActive = slotsAlwaysFull(all, mock, starts);
        if (mock.maxActive) { // only the first to arrive found a free slot
            std::ranges::sort(starts, {}, &Start::ttft);
            starts.resize(*mock.maxActive, starts.front());
        }
    }
    Starts healthy = starts;
    takeSlowSpells(healthy);
    mock.ttftPer1k = inputTimeOf(healthy);
    for (Start& start : starts)
        start.explained += toSeconds(timeForTokens(mock.ttftPer1k, start.of->uncachedTokens()));
    const std::vector<Starts> spells = sought == Spells::Sought ? takeSlowSpells(starts) : std::vector<Starts>();

    const std::vector<double> times = ownTimes(starts);
    mock.ttft = fromSeconds(tidy(median(times)));
    mock.spread = tidy(std::min(std::log(quantile(times, kOneDeviationUp) / median(times)), kWidestSpread));
    if (mock.ttft < 1ms)
        mock.spread = std::min(mock.spread, 1.0); // it is a spread of rounding errors

    std::vector<Incident> incidents;
    if (const auto tail = slowTailOf(starts, mock))
        incidents.push_back(*tail);
    for (const Starts& spell : spells) {
        const Duration from = std::chrono::floor<std::chrono::milliseconds>(spell.front().of->at);
        incidents.push_back({from,
                             std::chrono::floor<std::chrono::milliseconds>(spell.back().of->at - from) + 1ms,
                             {},
                             {FaultKind::Slow},
                             1,
                             slowdownOf(ownTimes(spell), mock)});
    }
    return incidents;
}

} // namespace bw
