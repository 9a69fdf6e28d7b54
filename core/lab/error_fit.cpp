#include "core/lab/error_fit.h"

#include "core/lab/episodes.h"
#include "core/lab/statistics.h"

#include <map>
#include <numeric>

namespace bw {

namespace {

constexpr std::size_t kFewestBursts = 3;
constexpr Duration kLongestBurst = 1min;
/// Among bursts of random length, one so many times the median is something else.
constexpr double kOutageOverBurst = 10;
constexpr Duration kSlowError = 1s;
constexpr Duration kLeastDelay = 5ms;
constexpr std::size_t kMostRowsForBursts = 100'000;

/// Failures that a client cannot tell apart.
struct Kind {
    Fault fault; // the commonest
    Duration delay;
    double share; // of all rows
};

/// The commonest first.
std::vector<Kind> kindsIn(const std::vector<Observations>& parts)
{
    struct Group {
        std::map<int, int> statuses;
        std::vector<double> seconds;
    };
    std::map<std::tuple<FaultKind, int, bool>, Group> groups;
    double rows = 0;
    for (const Observations part : parts) {
        rows += static_cast<double>(part.size());
        for (const Observation& each : part) {
            if (!each.fault)
                continue;
            const bool hasDelay = isOneOf(each.fault->kind, FaultKind::Status, FaultKind::Quota, FaultKind::Reset,
                                          FaultKind::Garbage);
            const Duration delay = hasDelay ? each.latency.value_or(0s) : 0s;
            Group& group = groups[{each.fault->kind, std::min(each.fault->status, 500), delay > kSlowError}];
            ++group.statuses[each.fault->status];
            group.seconds.push_back(toSeconds(delay));
        }
    }
    std::vector<Kind> kinds;
    for (const auto& [key, group] : groups) {
        const int status =
            std::ranges::max_element(group.statuses, {}, [](const auto& entry) { return entry.second; })->first;
        const Duration delay = fromSeconds(tidy(median(group.seconds)));
        kinds.push_back({{std::get<FaultKind>(key), status},
                         delay < kLeastDelay ? 0s : delay,
                         static_cast<double>(group.seconds.size()) / rows});
    }
    std::ranges::stable_sort(kinds, std::greater(), &Kind::share);
    return kinds;
}

double totalShare(const std::vector<Kind>& kinds)
{
    return std::transform_reduce(kinds.begin(), kinds.end(), 0.0, std::plus(), std::mem_fn(&Kind::share));
}

/// A later incident overrides an earlier one, so each share is of what the later ones leave.
std::vector<Incident> incidentsOf(const std::vector<Kind>& kinds, Duration at, Duration length)
{
    std::vector<Incident> incidents;
    double later = totalShare(kinds);
    for (const Kind& kind : kinds) {
        later -= kind.share;
        const double share = std::min(tidy(kind.share / std::max(1 - later, kind.share)), 1.0);
        incidents.push_back(
            {.at = at, .duration = length, .fault = kind.fault, .share = share, .delay = kind.delay});
    }
    return incidents;
}

/// Kinds that make up little of an outage count as its commonest.
std::vector<Incident> incidentsOf(const Episode& outage)
{
    constexpr double kLeastPart = 0.25;
    std::vector<Kind> kinds = kindsIn({outage.rows});
    const double total = totalShare(kinds);
    while (kinds.size() > 1 && kinds.back().share < kLeastPart * total) {
        kinds.front().share += kinds.back().share;
        kinds.pop_back();
    }
    const auto rounded = [](Duration span) { return std::chrono::round<std::chrono::milliseconds>(span); };
    return incidentsOf(kinds, rounded(outage.from), std::max(rounded(outage.length()), 1ms));
}

bool canBeSteadyError(const Kind& kind)
{
    return kind.fault.kind == FaultKind::Status && kind.fault.status >= 400;
}

std::vector<Observations> rowsOf(const std::vector<Episode>& episodes)
{
    std::vector<Observations> rows;
    std::ranges::transform(episodes, std::back_inserter(rows), &Episode::rows);
    return rows;
}

/// The stretches of the series that are in none of the episodes, which are in order.
std::vector<Observations> outside(const std::vector<Observations>& series, const std::vector<Episode>& episodes)
{
    std::vector<Observations> stretches;
    auto episode = episodes.begin();
    for (Observations rest : series) {
        for (; episode != episodes.end() && !rest.empty() && episode->rows.front().at <= rest.back().at;
             ++episode) {
            stretches.push_back(rest.first(episode->rows.data() - rest.data()));
            rest = rest.subspan(stretches.back().size() + episode->rows.size());
        }
        stretches.push_back(rest);
    }
    return stretches;
}

/// Takes out the episodes that are short and come again and again.
std::vector<Episode> takeBursts(std::vector<Episode>& episodes)
{
    std::vector<double> lengths;
    lengths.reserve(episodes.size());
    for (const Episode& episode : episodes)
        lengths.push_back(toSeconds(episode.length()));
    const Duration longest = std::min(fromSeconds(kOutageOverBurst * median(lengths)), kLongestBurst);
    const auto isBurst = [&](const Episode& episode) {
        return episode.length() <= longest || (episode.length() < kOutageOverBurst * longest &&
                                               faultShare(episode.rows) < 0.5 && isClumped(episode.rows));
    };
    std::vector<Episode> bursts;
    std::ranges::copy_if(episodes, std::back_inserter(bursts), isBurst);
    if (bursts.size() < kFewestBursts || !canBeSteadyError(kindsIn(rowsOf(bursts)).front()))
        return {};
    std::erase_if(episodes, isBurst);
    return bursts;
}

/// Bursts too short to be seen one by one still show in the likelihood of the whole.
BurstModel fitBursts(std::vector<Observations> stretches, const std::vector<Episode>& bursts)
{
    double seconds = 0;
    std::size_t room = kMostRowsForBursts;
    for (Observations& stretch : stretches) {
        seconds += stretch.empty() ? 0 : toSeconds(stretch.back().at - stretch.front().at);
        stretch = stretch.first(std::min(stretch.size(), room));
        room -= stretch.size();
    }
    const auto count = static_cast<double>(bursts.size());
    double inBursts = toSeconds(1ms);
    for (const Episode& burst : bursts)
        inBursts += toSeconds(burst.length());
    return likeliestBursts(stretches, {0, totalShare(kindsIn(rowsOf(bursts))), inBursts / count,
                                       std::max(seconds - inBursts, 1.0) / count});
}

} // namespace

std::vector<Incident> fitErrors(const std::vector<Observations>& series, Spells spells, MockModel& mock)
{
    std::vector<Episode> outages;
    for (const Observations each : series) {
        if (spells == Spells::Sought)
            std::ranges::copy(episodesIn(each), std::back_inserter(outages));
    }
    std::vector<Kind> steady = kindsIn(outside(series, outages));
    auto main = std::ranges::find_if(steady, canBeSteadyError);
    if (const std::vector<Episode> bursts = takeBursts(outages); !bursts.empty()) {
        constexpr double kNearlyAll = 0.98;
        constexpr double kNearlyNone = 1e-4;
        const BurstModel model = fitBursts(outside(series, outages), bursts);
        const Kind kind = kindsIn(rowsOf(bursts)).front();
        mock.burstLength = std::max<Duration>(fromSeconds(tidy(model.burstSeconds)), 10ms);
        mock.burstGap = std::max<Duration>(fromSeconds(tidy(model.gapSeconds)), 10ms);
        mock.burstShare = model.burstShare > kNearlyAll ? 1 : tidy(model.burstShare);
        main = std::ranges::find(steady, kind.fault.status,
                                 [](const Kind& each) { return canBeSteadyError(each) ? each.fault.status : 0; });
        if (main == steady.end())
            main = steady.insert(main, {kind.fault, kind.delay, 0});
        // Some of what seemed steady was bursts too short to see.
        const double share = std::min(model.steadyShare - (totalShare(steady) - main->share), main->share);
        *main = {kind.fault, kind.delay, share < kNearlyNone ? 0 : share};
    }
    if (main != steady.end()) {
        const Kind kind = *main;
        steady.erase(main);
        mock.errorRate = std::min(tidy(kind.share / std::max(1 - totalShare(steady), kind.share)), 1.0);
        mock.errorStatus = kind.fault.status;
        mock.errorDelay = kind.delay;
    }
    std::vector<Incident> incidents = incidentsOf(steady, 0s, kForever);
    for (const Episode& outage : outages)
        std::ranges::copy(incidentsOf(outage), std::back_inserter(incidents));
    return incidents;
}

} // namespace bw
