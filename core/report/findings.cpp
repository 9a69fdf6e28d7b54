#include "core/report/findings.h"

#include "core/base/failure.h"
#include "core/metrics/sample_size.h"
#include "core/metrics/thresholds.h"
#include "core/report/baseline_report.h"
#include "core/report/display.h"
#include "core/report/lag_text.h"
#include "core/report/policy_findings.h"
#include "core/report/server_charts.h"
#include "core/report/session_report.h"
#include "core/report/simulation_caveats.h"
#include "core/report/terms.h"

#include <cmath>

namespace bw {
namespace {

using display::count;
using display::sentences;
using Findings = std::vector<Finding>;

template <class Counts>
const ErrorGroup* largestGroup(const Totals& totals, Counts counts)
{
    const ErrorGroup* largest = nullptr;
    for (const ErrorGroup& group : totals.errorGroups) {
        if (counts(group) && group.error != ErrorClass::Cancelled && (!largest || group.count > largest->count))
            largest = &group;
    }
    return largest;
}

/// By what requests ended with, since an error that retries cured is no cause of failure.
const ErrorGroup* commonestEnding(const Snapshot& snapshot)
{
    auto endings = snapshot.totals.requestErrors;
    endings[ErrorClass::None] = endings[ErrorClass::Cancelled] = 0;
    if (snapshot.info.kind == RunKind::Load)
        endings[ErrorClass::SpendCap] = 0; // those were cut
    const ErrorClass commonest =
        std::ranges::max(allOf<ErrorClass>(), {}, [&](ErrorClass error) { return endings[error]; });
    return largestGroup(snapshot.totals, [&](const ErrorGroup& group) { return group.error == commonest; });
}

QString explained(const ErrorGroup& group)
{
    const QString message = QString::fromStdString(group.message);
    const QString advice = adviceFor(group.error, message);
    return message.isEmpty()
               ? advice
               : advice + " (" + (group.status > 0 ? QString::number(group.status) + ": " : "") + message + ')';
}

bool answeredNothing(const Snapshot& snapshot, int index)
{
    const ModelTotals& model = snapshot.totals.models[index];
    // While a run is under way, errors come back before the first answers do.
    return model.answers == 0 && model.attempts > model.errors[ErrorClass::Cancelled] &&
           (snapshot.info.stopReason || isRefusal(model.lastError) || snapshot.info.elapsed > 10s);
}

/// A model's failures that the requests' success does not show, because of retries or fallback.
QString hiddenTroubleOf(const Snapshot& snapshot, int index)
{
    constexpr double kWorthSaying = 0.01;
    const Totals& totals = snapshot.totals;
    const ModelTotals& model = totals.models[index];
    const std::int64_t judged =
        model.attempts - model.errors[ErrorClass::Cancelled] - model.errors[ErrorClass::ClientLimit];
    const std::int64_t failed = judged - model.answers;
    const double share = ratio(failed, judged).value_or(0);
    const double shown = 1 - totals.successRate().value_or(0);
    if (share < shown + kWorthSaying && (model.breakerOpens == 0 || totals.okByFallback == 0))
        return {};
    const QString label = snapshot.labelOf(index);
    return model.breakerOpens > 0
               ? Tr::tr("%1 failed %2 of its %3 attempts, and its breaker opened.")
                     .arg(label, display::percent(share), count(judged))
               : Tr::tr("%1 failed %2 of its %3 attempts.").arg(label, display::percent(share), count(judged));
}

void aboutFailures(const Snapshot& snapshot, Findings& all)
{
    const Totals& totals = snapshot.totals;
    for (int index = 0; index < std::ssize(totals.models); ++index) {
        const ErrorGroup* error =
            largestGroup(totals, [&](const ErrorGroup& group) { return group.model == index; });
        if (error && answeredNothing(snapshot, index))
            all.push_back(
                {Severity::Bad, Tr::tr("%1 answered nothing. %2").arg(snapshot.labelOf(index), explained(*error))});
        const std::int64_t opens = totals.models[index].breakerOpens;
        if (opens > 0 && snapshot.info.shard == kMergedShards) {
            all.push_back({Severity::Note, Tr::tr("Each shard had its own breaker for %1. Openings in all: %2.")
                                               .arg(snapshot.labelOf(index), count(opens))});
        } else if (opens > 0) {
            const QString opened =
                Tr::tr("The breaker of %1 opened %2 and held traffic back.")
                    .arg(snapshot.labelOf(index), opens == 1 ? Tr::tr("once") : Tr::tr("%1 times").arg(opens));
            all.push_back({Severity::Note, sentences({opened, breakerTiming(snapshot, index)})});
        }
    }
    const std::int64_t missed = totals.outcomes.judged() - totals.outcomes[Outcome::Ok];
    const ErrorGroup* cause = commonestEnding(snapshot);
    if (missed > 0 && cause && (cause->model == kNoModel || !answeredNothing(snapshot, cause->model)))
        all.push_back({Severity::Warning, Tr::tr("Requests without a complete answer: %1. Mostly %2: %3")
                                              .arg(count(missed), termOf(cause->error), explained(*cause))});
    if (totals.amplification() > 1.5 && totals.requests() >= 10 && snapshot.info.stopReason)
        all.push_back(
            {Severity::Warning,
             Tr::tr(
                 "Each request took %1 attempts on average, which adds load when the provider can least take it.")
                 .arg(display::number(totals.amplification(), 2))});
}

void aboutMoney(const Snapshot& snapshot, Findings& all)
{
    const Totals& totals = snapshot.totals;
    const auto money = [&](double amount) { return display::money(amount, snapshot.scenario->currency); };
    if (totals.fallbackShare() > 0) {
        QStringList text{
            Tr::tr("Fallback models gave %1 of the answers.").arg(display::percent(totals.fallbackShare()))};
        if (const double extra = totals.failoverExtra.total().value_or(0); std::abs(extra) > 1e-12) {
            text << (extra > 0 ? Tr::tr("That cost %1 more than %2 would have.")
                               : Tr::tr("That cost %1 less than %2 would have."))
                        .arg(money(std::abs(extra)), snapshot.info.kind == RunKind::Gateway
                                                         ? Tr::tr("the model asked for")
                                                         : snapshot.labelOf(0));
        }
        all.push_back({Severity::Note, sentences(text)});
    }
    if (const auto share = ratio(totals.bill.wasted.known, totals.bill.all().known); share > 0) {
        all.push_back({*share > 0.05 ? Severity::Warning : Severity::Note,
                       Tr::tr("At least %1 (%2 of the cost) went on attempts that gave no answer.")
                           .arg(money(totals.bill.wasted.known), display::percent(share))});
    }
}

void aboutAnswers(const Snapshot& snapshot, const Model& model, const ModelTotals& totals, Findings& all)
{
    if (const std::int64_t filtered = totals.finishes[FinishKind::Filtered]; filtered > 0)
        all.push_back(
            {Severity::Warning, Tr::tr("Answers from %1 that a content filter stopped: %2. They count as ok.")
                                    .arg(model.label, count(filtered))});
    // Generated prompts and probes are meant to run into their limit.
    const Prompt& prompt = snapshot.scenario->prompt;
    const bool hasRealPrompts = snapshot.info.kind == RunKind::Gateway ||
                                (snapshot.info.kind == RunKind::Load && !(prompt.text + prompt.file).isEmpty());
    const bool isReal = !snapshot.info.simulated && !model.endpoint.isMock();
    if (const std::int64_t truncated = totals.finishes[FinishKind::Truncated];
        truncated > 0 && hasRealPrompts && isReal)
        all.push_back(
            {Severity::Note, Tr::tr("Answers from %1 that were cut off at the output limit: %2. They count as ok.")
                                 .arg(model.label, count(truncated))});
    if (totals.inUnpricedTier > 0)
        all.push_back(
            {Severity::Warning,
             Tr::tr("%1 has no price for the service tier \"%2\", so the standard price is shown for %3 of its "
                    "attempts. Add one (price.service_tiers).")
                 .arg(model.label, QString::fromStdString(totals.unpricedTier), count(totals.inUnpricedTier))});
    if (totals.withUnpricedAudio > 0)
        all.push_back(
            {Severity::Warning, Tr::tr("%1 has no price for audio, so the much lower price of text is shown for %2 "
                                       "of its attempts. Add one (price.audio_input, price.audio_output).")
                                    .arg(model.label, count(totals.withUnpricedAudio))});
}

void aboutOneModel(const Scenario& scenario, const Model& model, const ModelTotals& totals, Findings& all)
{
    if (!totals.bill.all().complete)
        all.push_back(
            {Severity::Warning,
             Tr::tr("%1 has no price, so every cost that includes it is blank. Give it one; 0 means free.")
                 .arg(model.label)});
    if (totals.withEstimatedUsage > 0 && totals.withReportedUsage > totals.withEstimatedUsage) {
        all.push_back({Severity::Warning, Tr::tr("Answers from %1 that lacked the usage which it usually sends: "
                                                 "%2. A relay may have put a clean ending on broken streams.")
                                              .arg(model.label, count(totals.withEstimatedUsage))});
    } else if (totals.withEstimatedUsage > 0) {
        all.push_back(
            {Severity::Warning, Tr::tr("Answers from %1 without usage: %2. Their tokens and cost are estimates.")
                                    .arg(model.label, count(totals.withEstimatedUsage))});
    }
    if (totals.overLimit > 0)
        all.push_back(
            {Severity::Warning,
             Tr::tr(
                 "Answers from %1 that ignored the output limit: %2. Try the other output limit field (cap_field).")
                 .arg(model.label, count(totals.overLimit))});
    if (totals.servedByOther > 0) {
        all.push_back(
            {Severity::Warning,
             Tr::tr("%1 was asked for, but the server named %2 as the model. Answers: %3.")
                 .arg(model.name, QString::fromStdString(totals.otherModel), count(totals.servedByOther))});
    }
    // Providers report in USD.
    const double usdRate = scenario.rateOfUsd().value_or(0);
    if (totals.reportedCost > 0 && usdRate > 0 &&
        std::abs(totals.ourCostOfReported / usdRate / totals.reportedCost - 1) > 0.02) {
        all.push_back(
            {Severity::Warning, Tr::tr("The provider reports a cost of %1 for %2, where our prices give %3.")
                                    .arg(display::money(totals.reportedCost, "USD"), model.label,
                                         display::money(totals.ourCostOfReported / usdRate, "USD"))});
    }
}

/// No more digits than a reader needs, yet never so few that it seems to lie on the other side of the limit.
QString measuredText(const ThresholdResult& result)
{
    if (!result.value)
        return Tr::tr("unknown");
    const Threshold& threshold = result.threshold;
    const double exact = *result.value;
    double shown = exact;
    for (int digits = std::max(4, static_cast<int>(std::log10(std::abs(exact) + 1)) + 1); digits < 12; ++digits) {
        const double rounded = QString::number(exact, 'g', digits).toDouble();
        if (rounded != threshold.limit && rounded != 1 &&
            threshold.holdsFor(rounded) == threshold.holdsFor(exact)) {
            shown = rounded;
            break;
        }
    }
    return QString::number(shown, 'f', QLocale::FloatingPointShortest);
}

std::vector<ThresholdResult> judgedThresholds(const Snapshot& snapshot)
{
    return isWholeAndFinished(snapshot) ? checkThresholds(snapshot) : std::vector<ThresholdResult>();
}

void aboutTheRun(const Snapshot& snapshot, Findings& all)
{
    const RunInfo& info = snapshot.info;
    if (const QString problem = lagText(snapshot); !problem.isEmpty())
        all.push_back(
            {Severity::Bad,
             Tr::tr("The client did not keep up, so these figures may blame the server for its own delay. %1")
                 .arg(problem)});
    if (!info.storeProblem().isEmpty())
        all.push_back({Severity::Bad, info.storeProblem()});
    if (info.stopReason == StopReason::SpendCap)
        all.push_back(
            {Severity::Warning,
             Tr::tr("The spend cap stopped the run. It counts the worst case of requests in flight and of answers "
                    "that broke off, so the cost shown can be lower. Raise it (max_spend) to go further.")});
    if (info.simulated) {
        const QStringList caveats = caveatsOf(snapshot).details;
        all.push_back({caveats.isEmpty() ? Severity::Note : Severity::Warning,
                       sentences(QStringList{Tr::tr("Simulated: nothing was sent.")} + caveats)});
    }
}

QString thinSampleText(const ThinSample& sample, bool isOfSessions)
{
    if (sample.needed >= kTooManySamples)
        return Tr::tr("That is so near the limit that no number of requests would show that it holds in general.");
    if (isOfSessions)
        return Tr::tr("But %1 sessions are too few to show that it holds in general. That would take about %2.")
            .arg(count(sample.seen), count(sample.needed));
    return Tr::tr("But %1 requests are too few to show that it holds in general. That would take about %2.")
        .arg(count(sample.seen), count(sample.needed));
}

void aboutThresholds(const Snapshot& snapshot, Findings& all)
{
    if (snapshot.info.isOneOfSeveralShards() && !snapshot.scenario->thresholds.empty())
        all.push_back(
            {Severity::Note, Tr::tr("The thresholds are for all shards together. Merge them to judge the run.")});
    for (const ThresholdResult& result : judgedThresholds(snapshot)) {
        if (result.threshold.isRelative) {
            all.push_back(findingOnChange(result));
            continue;
        }
        const QString text = (result.held ? Tr::tr("Threshold held: %1 %2 (it was %3).")
                                          : Tr::tr("Threshold failed: %1 %2 (it was %3)."))
                                 .arg(result.threshold.path, result.threshold.rule(), measuredText(result));
        if (const auto thin = thinSampleOf(snapshot, result))
            all.push_back(
                {Severity::Warning,
                 sentences({text, thinSampleText(*thin, result.threshold.path.startsWith("sessions."))})});
        else
            all.push_back({result.held ? Severity::Good : Severity::Bad, text});
    }
}

void aboutSizes(const Snapshot& snapshot, Findings& all)
{
    constexpr double kNoticeable = 0.05;
    const Scenario& scenario = *snapshot.scenario;
    const SizeCheck& sizes = snapshot.totals.sizes;
    if (snapshot.info.kind != RunKind::Load || !isWholeAndFinished(snapshot))
        return;
    // With text or tools of the user's own, the size asked for is only an estimate.
    const bool isExact = scenario.prompt.isGenerated() && scenario.prompt.system.isEmpty() &&
                         scenario.prompt.extra.isEmpty() && !scenario.hasSessions() &&
                         !scenario.policy.context.maxTokens;
    const auto input = sizes.askedInput > 0 ? ratio(sizes.input, sizes.askedInput) : std::nullopt;
    if (isExact && input && std::abs(*input - 1) > kNoticeable)
        all.push_back({Severity::Warning, Tr::tr("%1 counted the prompts at %2 of the size asked for.")
                                              .arg(snapshot.labelOf(0), display::number(100 * *input, 0) + '%')});
    if (const auto output = ratio(sizes.output, sizes.askedOutput);
        scenario.prompt.fixedOutput && output && *output < 1 - kNoticeable)
        all.push_back(
            {Severity::Warning, Tr::tr("%1 did not keep to the fixed output length: its answers were %2 of it.")
                                    .arg(snapshot.labelOf(0), display::percent(output))});
}

void aboutPercentiles(const Snapshot& snapshot, Findings& all)
{
    const std::int64_t answers = snapshot.totals.latency.count();
    if (answers == 0 || !snapshot.info.stopReason)
        return;
    QStringList thin;
    for (const int percent : {50, 90, 95, 99}) {
        if (const std::int64_t needed = samplesToShow(percent / 100.0); answers < needed)
            thin << Tr::tr("p%1 needs %2").arg(percent).arg(needed);
    }
    if (!thin.isEmpty())
        all.push_back(
            {Severity::Note,
             Tr::tr("%1 successful requests are too few for some percentiles, which may really be higher: %2.")
                 .arg(count(answers), thin.join(", "))});
}

} // namespace

Severity severityOfSuccess(double rate)
{
    return rate >= 0.99 ? Severity::Good : rate >= 0.9 ? Severity::Warning : Severity::Bad;
}

Finding headline(const Snapshot& snapshot)
{
    const Totals& totals = snapshot.totals;
    const auto success = totals.successRate();
    Finding line;
    line.text = success ? Tr::tr("%1 of %2 requests got a complete answer.")
                              .arg(display::percent(success), count(totals.outcomes.judged()))
                        : Tr::tr("No request has ended.");
    if (success)
        line.severity = severityOfSuccess(*success);
    const auto add = [&](Severity severity, const QString& sentence) {
        line = {std::max(line.severity, severity), sentences({line.text, sentence})};
    };
    if (const auto finished = totals.sessions.okShare())
        add(severityOfSuccess(*finished),
            Tr::tr("%1 of %2 sessions finished.")
                .arg(display::percent(finished), count(totals.sessions.ok + totals.sessions.failed)));
    for (int index = 0; index < std::ssize(totals.models); ++index) {
        if (answeredNothing(snapshot, index))
            add(Severity::Warning, Tr::tr("%1 answered nothing.").arg(snapshot.labelOf(index)));
        else if (const QString trouble = hiddenTroubleOf(snapshot, index); !trouble.isEmpty())
            add(Severity::Warning, trouble);
    }
    const auto reason = snapshot.info.stopReason;
    if (const std::int64_t unfinished = totals.sessions.begun - totals.sessions.ok - totals.sessions.failed;
        unfinished > 0 && isWholeAndFinished(snapshot))
        add(Severity::Good, Tr::tr("Sessions that the end of the run cut short: %1.").arg(count(unfinished)));
    if (reason == StopReason::Refused)
        add(Severity::Bad, Tr::tr("The run stopped because every attempt was refused."));
    else if (reason == StopReason::SpendCap)
        add(Severity::Warning, Tr::tr("The spend cap stopped the run."));
    else if (reason == StopReason::Interrupted)
        add(Severity::Good, Tr::tr("The run was interrupted."));
    if (const std::int64_t cut = totals.outcomes[Outcome::Cut]; cut > 0)
        add(Severity::Good, Tr::tr("Cut short, and not counted in that: %1.").arg(count(cut)));
    if (!snapshot.info.storeProblem().isEmpty())
        add(Severity::Bad, Tr::tr("Not all of it could be stored."));
    if (!snapshot.keptUp())
        add(Severity::Bad, Tr::tr("The client did not keep up."));
    const auto thresholds = judgedThresholds(snapshot);
    if (std::ranges::any_of(thresholds, &ThresholdResult::hasFailed))
        add(Severity::Bad, Tr::tr("A threshold failed."));
    else if (!allHeld(thresholds))
        add(Severity::Bad, Tr::tr("A figure is past its limit, but the runs are too short to rule out chance."));
    else if (std::ranges::any_of(thresholds, [&](const ThresholdResult& result) {
                 return result.isUndecided || thinSampleOf(snapshot, result).has_value();
             }))
        add(Severity::Warning, Tr::tr("That is too few to prove the thresholds."));
    if (const QStringList caveats = caveatsOf(snapshot).brief; !caveats.isEmpty())
        add(Severity::Note, sentences(QStringList{Tr::tr("This is a simulation.")} + caveats));
    return line;
}

std::vector<Finding> findings(const Snapshot& snapshot)
{
    Findings all;
    aboutTheRun(snapshot, all);
    aboutThresholds(snapshot, all);
    aboutFailures(snapshot, all);
    aboutMoney(snapshot, all);
    for (std::size_t index = 0; index < snapshot.totals.models.size(); ++index) {
        const Model& model = snapshot.scenario->models[index];
        aboutOneModel(*snapshot.scenario, model, snapshot.totals.models[index], all);
        aboutAnswers(snapshot, model, snapshot.totals.models[index], all);
    }
    std::ranges::move(policyFindings(snapshot), std::back_inserter(all));
    all.append_range(sessionFindings(snapshot));
    all.append_range(serverFindings(snapshot));
    aboutSizes(snapshot, all);
    all.append_range(baselineFindings(snapshot));
    aboutPercentiles(snapshot, all);
    std::ranges::stable_sort(all, std::greater(), &Finding::severity);
    return all;
}

} // namespace bw
