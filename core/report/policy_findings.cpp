#include "core/report/policy_findings.h"

#include "core/base/failure.h"
#include "core/metrics/outages.h"
#include "core/metrics/sample_size.h"
#include "core/protocol/providers.h"
#include "core/report/display.h"
#include "core/report/terms.h"

#include <numeric>

namespace bw {
namespace {

using Findings = std::vector<Finding>;

/// Fallback is put down to an outage only if this share of its answers came during it.
constexpr double kShareInOutage = 0.9;
/// Answers that take this share of a timeout show that it sits inside their usual spread.
constexpr double kNearTheLimit = 0.8;
constexpr Duration kShortestForRates = 10s;
constexpr double kWorthTellingApart = 0.95;
constexpr std::int64_t kFewestToMention = 10;

void aboutOutageCost(const Snapshot& snapshot, Findings& all)
{
    const Totals& totals = snapshot.totals;
    const double extra = totals.failoverExtra.total().value_or(0);
    if (extra <= 0 || snapshot.scenario->load.warmup > 0s || snapshot.info.shard == kMergedShards)
        return;
    const Duration arrivalsEnded = snapshot.info.arrivalsEnded.value_or(snapshot.info.elapsed);
    const Duration lateness = totals.latency.percentile(99).value_or(0s);
    const std::vector<Outage> outages = outagesOf(snapshot, 0);
    Duration length{};
    for (const Outage& outage : outages)
        length += std::max(std::min(outage.to, Instant{arrivalsEnded}) - outage.from, Duration());
    std::int64_t answers = 0;
    std::int64_t inOutage = 0;
    for (const Interval& interval : snapshot.timeline.intervals()) {
        const Instant from{std::chrono::seconds(interval.second)};
        const bool overlaps = std::ranges::any_of(outages, [&](const Outage& outage) {
            return from + std::chrono::seconds(interval.width) > outage.from && from < outage.to + lateness;
        });
        for (std::size_t model = 1; model < interval.models.size(); ++model) {
            answers += interval.models[model].answers;
            inOutage += overlaps ? interval.models[model].answers : 0;
        }
    }
    if (length < kShortestForRates || ratio(inOutage, answers) < kShareInOutage)
        return;
    all.push_back(
        {Severity::Note, Tr::tr("%1 had an incident or an open breaker for %2. At this load, fallback adds %3 for "
                                "each hour like that.")
                             .arg(snapshot.labelOf(0), display::span(length),
                                  display::money(extra * 3600 / toSeconds(length), snapshot.scenario->currency))});
}

void aboutTimeouts(const Scenario& scenario, const Model& model, const ModelTotals& totals, Findings& all)
{
    const auto check = [&](ErrorClass error, const char* key, Duration limit, std::optional<Duration> slow) {
        // Past the limit, the figure includes retries and says nothing of one attempt.
        if (totals.errors[error] > 0 && slow && *slow <= limit * 1.01 && *slow >= limit * kNearTheLimit) {
            all.push_back(
                {Severity::Warning,
                 Tr::tr("%1 (%2) cut off attempts on %3 that were probably about to be answered, since many "
                        "answers needed %4. Attempts cut off: %5.")
                     .arg(termOf(key), display::span(limit), model.label, display::span(slow),
                          display::count(totals.errors[error]))});
        }
    };
    const TimeoutPolicy& limits = model.policy.timeout;
    check(ErrorClass::TimeoutAttempt, "timeout.attempt", attemptTimeout(limits, scenario.trafficOf(model)),
          totals.attemptLatency.percentile(95));
    check(ErrorClass::TimeoutFirstToken, "timeout.first_token", limits.firstToken, totals.ttft.percentile(50));
}

/// Failures and attempts in a stretch of the timeline.
struct Tally {
    std::int64_t sent = 0;
    std::int64_t failed = 0;
};

/// Stretches with enough attempts to tell a burst from bad luck.
std::vector<Tally> talliesOf(const Snapshot& snapshot, std::size_t model)
{
    constexpr std::int64_t kFewestAttempts = 5;
    std::vector<Tally> tallies(1);
    for (const Interval& interval : snapshot.timeline.intervals()) {
        if (tallies.back().sent >= kFewestAttempts)
            tallies.emplace_back();
        tallies.back().sent += std::reduce(interval.attempts.values.begin(), interval.attempts.values.end());
        tallies.back().failed += interval.models.empty() ? 0 : interval.models[model].failures;
    }
    return tallies;
}

void aboutBursts(const Snapshot& snapshot, int model, Findings& all)
{
    constexpr double kBeyondLuck = 1e-3;
    constexpr double kMostOfThem = 0.6;
    const ModelTotals& totals = snapshot.totals.models[model];
    const std::int64_t failures = totals.attempts - totals.answers;
    // Incidents and quotas explain themselves.
    if (failures < kFewestToMention || 2 * totals.errors[ErrorClass::RateLimit] > failures ||
        !incidentSpans(snapshot).empty())
        return;
    const double usual = *ratio(failures, snapshot.totals.attempts());
    int bursts = 0;
    std::int64_t inBursts = 0;
    bool wasBad = false;
    for (const auto& [sent, failed] : talliesOf(snapshot, model)) {
        const bool isClear = sent > 0 && chanceOfMisses(std::min(failed, sent), sent, usual) < kBeyondLuck;
        const bool isBad = isClear || (wasBad && 2 * failed > sent);
        bursts += isBad && !wasBad ? 1 : 0;
        inBursts += isBad ? failed : 0;
        wasBad = isBad;
    }
    const auto share = ratio(std::min(inBursts, failures), failures);
    if (share >= kMostOfThem && bursts == 1)
        all.push_back(
            {Severity::Note,
             Tr::tr("%2 of the errors from %1 came in one stretch, where a quick retry meets the same error.")
                 .arg(snapshot.labelOf(model), display::percent(share))});
    else if (share >= kMostOfThem)
        all.push_back(
            {Severity::Note, Tr::tr("Errors from %1 came in bursts, where a quick retry meets the same error. "
                                    "Bursts: %2, with %3 of its errors.")
                                 .arg(snapshot.labelOf(model), display::count(bursts), display::percent(share))});
}

void aboutOwnLosses(const Snapshot& snapshot, Findings& all)
{
    using enum ErrorClass;
    const Totals& totals = snapshot.totals;
    const auto& endings = totals.requestErrors;
    const std::int64_t own = endings[BreakerOpen] + endings[QueueFull] + endings[QueueTimeout];
    std::int64_t providers = 0;
    for (const ErrorClass error : allOf<ErrorClass>())
        providers += allowsNextModel(error) ? endings[error] : 0;
    if (own < kFewestToMention || own <= providers || totals.outcomes[Outcome::Ok] == 0)
        return;
    all.push_back(
        {Severity::Warning, Tr::tr("Your own policy lost more requests than the provider did: its breaker or queue "
                                   "turned away %1, and the provider failed %2. Some of "
                                   "the first might have failed anyway. Compare it with the preset none to see.")
                                .arg(display::count(own), display::count(providers))});
}

void aboutLostCache(const Snapshot& snapshot, Findings& all)
{
    constexpr double kClearlyFewer = 0.02;
    const Totals& totals = snapshot.totals;
    const Tokens& first = totals.models.front().answerTokens;
    const double usualShare = ratio(first.cached, first.input).value_or(0);
    double tokens = 0;
    double input = 0;
    CostSum cost;
    for (std::size_t model = 1; model < totals.models.size(); ++model) {
        const Tokens& own = totals.models[model].answerTokens;
        const double lost =
            std::max(usualShare * static_cast<double>(own.input) - static_cast<double>(own.cached), 0.0);
        const auto& price = snapshot.scenario->models[model].price;
        tokens += lost;
        input += static_cast<double>(own.input);
        // In requests of a thousand tokens, since a longer one may have another price.
        if (lost > 0)
            cost.add(price ? std::optional(
                                 lost / 1000 *
                                 (price->costOf({.input = 1000}) - price->costOf({.input = 1000, .cached = 1000})))
                           : std::nullopt);
    }
    if (!(ratio(tokens, input) > kClearlyFewer))
        return;
    QStringList text{Tr::tr("Failover lost cache hits: the fallback read about %1 input tokens afresh that %2 "
                            "would have had cached.")
                         .arg(display::number(tokens, 0), snapshot.labelOf(0))};
    if (cost.total() > 0)
        text << Tr::tr("That cost %1.").arg(display::money(cost.total(), snapshot.scenario->currency));
    all.push_back({Severity::Note, display::sentences(text)});
}

/// A server of your own has no quota to ask for.
bool hasAQuota(const Snapshot& snapshot)
{
    const Model& model = snapshot.scenario->models.front();
    const ModelTotals& totals = snapshot.totals.models.front();
    const Provider* provider = model.endpoint.isMock() ? nullptr : providerAt(model.endpoint.url);
    return totals.errors[ErrorClass::RateLimit] > 0 || totals.quotaLeft || (provider && !provider->isSelfHosted());
}

void aboutQuota(const Snapshot& snapshot, Findings& all)
{
    const Totals& totals = snapshot.totals;
    std::int64_t answers = 0;
    for (const ModelTotals& model : totals.models)
        answers += model.answers;
    const auto offered = snapshot.offeredRate();
    if (!offered || answers == 0 || totals.requests() == 0 || snapshot.info.elapsed < kShortestForRates)
        return;
    // A short run of random arrivals can fall well under the rate that was set.
    const bool keptItsRate = std::ranges::count(snapshot.events, EventKind::LoadChange, &EventRecord::kind) == 0 &&
                             !snapshot.info.shard.contains('/');
    const double rate = std::max(*offered, keptItsRate ? snapshot.requestRate().value_or(0) : 0);
    const double aMinute = 60 * rate * (1 - *ratio(totals.okByDedup, totals.requests()));
    const double used = aMinute * *ratio(totals.answerInputTokens + totals.answerTokens, answers);
    const double reserved = aMinute * *ratio(totals.answerInputTokens + totals.answerLimits, answers);
    QStringList text{
        Tr::tr("This load needs a quota above %1 requests and %2 tokens a minute, its average before retries.")
            .arg(display::number(std::ceil(aMinute - 1e-6), 0), display::number(reserved, 0))};
    if (used < reserved * kWorthTellingApart)
        text << Tr::tr("That counts the output limit, as OpenAI does; the tokens really used are %1.")
                    .arg(display::number(used, 0));
    all.push_back({Severity::Note, display::sentences(text)});
}

} // namespace

bool isWholeAndFinished(const Snapshot& snapshot)
{
    return snapshot.info.stopReason && snapshot.range.isWhole();
}

std::vector<Finding> policyFindings(const Snapshot& snapshot)
{
    Findings all;
    if (!isWholeAndFinished(snapshot))
        return all;
    for (int model = 0; model < std::ssize(snapshot.totals.models); ++model) {
        aboutTimeouts(*snapshot.scenario, snapshot.scenario->models[model], snapshot.totals.models[model], all);
        aboutBursts(snapshot, model, all);
    }
    aboutOwnLosses(snapshot, all);
    if (snapshot.info.kind == RunKind::Load) {
        aboutOutageCost(snapshot, all);
        if (snapshot.totals.sessions.begun == 0)
            aboutLostCache(snapshot, all);
        if (hasAQuota(snapshot))
            aboutQuota(snapshot, all);
    }
    return all;
}

QString breakerTiming(const Snapshot& snapshot, int model)
{
    const std::vector<Outage> outages =
        isWholeAndFinished(snapshot) ? outagesOf(snapshot, model) : std::vector<Outage>();
    const auto outage =
        std::ranges::find_if(outages, [](const Outage& each) { return each.firstOpened.has_value(); });
    if (outage == outages.end())
        return {};
    const Instant opened = *outage->firstOpened;
    QStringList text{outage->beganWithIncident
                         ? Tr::tr("It first opened %1 into an incident.").arg(display::span(opened - outage->from))
                         : Tr::tr("It first opened at %1.").arg(display::clockTime(toSeconds(opened)))};
    if (outage->endedByClosing && outage->incidentEnded)
        text << Tr::tr("It closed %1 after the faults ended.")
                    .arg(display::span(outage->to - *outage->incidentEnded));
    else if (outage->endedByClosing)
        text << Tr::tr("It closed %1 later.").arg(display::span(outage->to - opened));
    return display::sentences(text);
}

} // namespace bw
