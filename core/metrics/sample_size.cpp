#include "core/metrics/sample_size.h"

#include "core/metrics/figures.h"
#include "core/metrics/intervals.h"

#include <boost/math/special_functions/beta.hpp>

namespace bw {

namespace {

constexpr double kDoubt = 0.05;

/// A threshold as a claim that at least `share` of the requests are good.
struct Claim {
    double share;
    std::int64_t seen;
    std::int64_t misses;
};

bool shows(const Claim& claim)
{
    return chanceOfMisses(claim.misses + 1, claim.seen, 1 - claim.share) >= 1 - kDoubt;
}

std::optional<Claim> claimOf(const Snapshot& snapshot, const Threshold& threshold)
{
    const Totals& totals = snapshot.totals;
    const std::int64_t judged = totals.outcomes.judged();
    if (isOneOf(threshold.comparison, Comparison::AtLeast, Comparison::Above) && threshold.limit > 0 &&
        threshold.limit < 1) {
        if (threshold.path == "success_rate")
            return Claim{threshold.limit, judged, judged - totals.outcomes[Outcome::Ok]};
        if (threshold.path == "sessions.ok_share")
            return Claim{threshold.limit, totals.sessions.ok + totals.sessions.failed, totals.sessions.failed};
        if (threshold.path == "goodput")
            return Claim{threshold.limit, judged, judged - totals.good};
    }
    const auto share = percentileIn(threshold.path);
    const Histogram* times = share ? timesBehind(snapshot, threshold.path) : nullptr;
    if (!times || !isOneOf(threshold.comparison, Comparison::AtMost, Comparison::Below))
        return std::nullopt;
    Claim claim{*share, times->count(), 0};
    for (const Histogram::Bin& bin : times->bins())
        claim.misses +=
            threshold.holdsFor(threshold.path.endsWith("_s") ? toSeconds(bin.middle) : toMillis(bin.middle))
                ? 0
                : bin.count;
    return claim;
}

} // namespace

double chanceOfMisses(std::int64_t misses, std::int64_t requests, double probability)
{
    if (misses <= 0 || misses > requests)
        return misses <= 0 ? 1 : 0;
    return boost::math::ibeta(static_cast<double>(misses), static_cast<double>(requests - misses + 1),
                              std::clamp(probability, 0.0, 1.0));
}

std::int64_t samplesToShow(double share, double missRate)
{
    std::int64_t tooFew = 0;
    std::int64_t enough = kTooManySamples;
    while (enough - tooFew > 1) {
        const std::int64_t count = std::min((tooFew + enough) / 2, 2 * tooFew + 1);
        if (shows({share, count, std::llround(std::ceil(missRate * static_cast<double>(count)))}))
            enough = count;
        else
            tooFew = count;
    }
    return enough;
}

std::optional<ThinSample> thinSampleOf(const Snapshot& snapshot, const ThresholdResult& result)
{
    const auto claim =
        result.held && !result.threshold.isRelative ? claimOf(snapshot, result.threshold) : std::nullopt;
    if (!claim || shows(*claim))
        return std::nullopt;
    const std::int64_t needed = samplesToShow(claim->share, ratio(claim->misses, claim->seen).value_or(0));
    return ThinSample{claim->seen, std::max(needed, claim->seen + 1)};
}

} // namespace bw
