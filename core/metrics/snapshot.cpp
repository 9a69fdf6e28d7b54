#include "core/metrics/snapshot.h"

namespace bw {
namespace {

/// Lag under this is ordinary scheduling; under a twentieth of what is measured, it cannot matter much.
constexpr Duration kHarmlessLag = 20ms;
constexpr Duration kHarmlessStall = 250ms;
constexpr double kBusy = 0.9;
constexpr double kShortestForARate = 1e-4; // seconds

} // namespace

double Snapshot::measuredSeconds(Duration end) const
{
    return toSeconds(std::min(end, range.to.time_since_epoch()) -
                     std::max(scenario->load.warmup, range.from.time_since_epoch()));
}

std::optional<double> Snapshot::offeredRate() const
{
    const bool isClosedLoop = info.kind == RunKind::Load && scenario->isClosedLoop();
    const double seconds = measuredSeconds(isClosedLoop ? info.elapsed : info.arrivalsEnded.value_or(info.elapsed));
    // Rows of a trace that share one instant have no rate.
    return seconds < kShortestForARate && !scenario->load.rate ? std::nullopt : ratio(totals.offered, seconds);
}

std::optional<double> Snapshot::requestRate() const
{
    return scenario->load.rate && !scenario->hasSessions() ? scenario->load.rate : offeredRate();
}

std::optional<double> Snapshot::achievedRate() const
{
    return ratio(totals.outcomes.judged(), measuredSeconds(info.elapsed));
}

std::optional<double> Snapshot::okRate() const
{
    return ratio(totals.outcomes[Outcome::Ok], measuredSeconds(info.elapsed));
}

std::optional<double> Snapshot::outputTokenRate() const
{
    return ratio(totals.answerTokens + totals.cutTokens, measuredSeconds(info.elapsed));
}

std::optional<double> Snapshot::progress() const
{
    if (info.stopReason == StopReason::Completed)
        return 1;
    const auto byTime = ratio(info.elapsed.count(), info.plannedLength.value_or(0s).count());
    const auto byCount = ratio(totals.ended, info.kind == RunKind::Load ? scenario->load.requests.value_or(0) : 0);
    return byTime || byCount ? std::optional(std::min(*std::max(byTime, byCount), 1.0)) : std::nullopt;
}

std::optional<LagCause> Snapshot::lagCause() const
{
    if (totals.attemptErrors[ErrorClass::ClientLimit] > 0)
        return LagCause::OutOfDescriptors;
    if (info.stopReason == StopReason::Overrun)
        return LagCause::Overrun;
    const Duration typical = (totals.ttft.count() > 0 ? totals.ttft : totals.latency).percentile(50).value_or(0s);
    const Duration negligible = typical / 20;
    const ClientLag& lag = info.lag;
    if (lag.longest > std::max(kHarmlessStall, typical / 2))
        return LagCause::Stall;
    if (lag.p99 > std::max(kHarmlessLag, negligible))
        return LagCause::LateEvents;
    if (lag.stackP95 > std::max(kHarmlessLag, negligible))
        return LagCause::LateQtThreads;
    if (lag.busyShare > kBusy && lag.p50 > negligible && typical > 0s)
        return LagCause::BusyThread;
    return std::nullopt;
}

} // namespace bw
