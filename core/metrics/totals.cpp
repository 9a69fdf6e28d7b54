#include "core/metrics/totals.h"

#include <cmath>
#include <numeric>

namespace bw {
namespace {

/// Past this many groups, further messages count under the first group of their kind.
constexpr std::size_t kMostErrorGroups = 100;

template <class Enum>
std::int64_t sumOf(const PerEnum<Enum, std::int64_t>& counts)
{
    return std::accumulate(counts.values.begin(), counts.values.end(), std::int64_t{0});
}

/// Words with a digit in them are counts, times and request ids.
bool differOnlyInNumbers(std::string_view one, std::string_view other)
{
    const auto takeWord = [](std::string_view& text) {
        const std::string_view word = text.substr(0, text.find(' '));
        text.remove_prefix(std::min(word.size() + 1, text.size()));
        return word.find_first_of("0123456789") == std::string_view::npos ? word : "0";
    };
    if (one == other)
        return true;
    while (!one.empty() && !other.empty()) {
        if (takeWord(one) != takeWord(other))
            return false;
    }
    return one == other;
}

/// A dated snapshot of the model, or its name with or without a vendor's prefix, is the same model.
bool isSameModel(std::string_view asked, std::string_view served)
{
    if (served.empty() || served == asked)
        return true;
    const auto bare = [](std::string_view name) {
        QByteArray text = QByteArray::fromStdString(std::string(name.substr(name.rfind('/') + 1))).toLower();
        return text.endsWith("-latest") || text.endsWith(":latest") ? text.chopped(7) : text;
    };
    const QByteArray wanted = bare(asked);
    const QByteArray got = bare(served);
    const auto isOfDate = [](char byte) { return byte == '-' || (byte >= '0' && byte <= '9'); };
    return got == wanted || (got.startsWith(wanted + '-') && got.size() > wanted.size() + 3 &&
                             std::all_of(got.begin() + wanted.size(), got.end(), isOfDate));
}

void noteDoubts(ModelTotals& model, const AttemptRecord& attempt, const std::string& askedModel,
                const std::optional<Price>& price)
{
    if (price && !price->pricesAudioOf(attempt.tokens))
        ++model.withUnpricedAudio;
    if (price && !price->pricesTier(attempt.serviceTier)) {
        ++model.inUnpricedTier;
        model.unpricedTier = attempt.serviceTier;
    }
    if (attempt.error == ErrorClass::None)
        ++(attempt.usage == UsageSource::Reported ? model.withReportedUsage : model.withEstimatedUsage);
    const double allowance = attempt.usage == UsageSource::Reported ? 1.1 : 2;
    if (attempt.outputLimit > 0 && static_cast<double>(attempt.tokens.output) > attempt.outputLimit * allowance + 2)
        ++model.overLimit;
    if (!isSameModel(askedModel, attempt.servedModel)) {
        ++model.servedByOther;
        model.otherModel = attempt.servedModel;
    }
    if (attempt.reportedCost && attempt.cost) {
        model.reportedCost += *attempt.reportedCost;
        model.ourCostOfReported += *attempt.cost;
    }
}

} // namespace

void SizeCheck::add(const RequestRecord& request)
{
    if (request.outcome != Outcome::Ok || request.model != 0 || request.attempts != 1)
        return;
    askedOutput += request.askedOutput;
    output += request.outputTokens;
    if (answersBefore < kSettling) {
        ++answersBefore;
        settledAt = std::max(settledAt, std::optional(request.ended()));
    } else if (request.due >= settledAt) {
        askedInput += request.askedInput;
        input += request.inputTokens;
    }
}

void Bill::add(const AttemptRecord& attempt)
{
    tokens += attempt.tokens;
    CostSum& sum = attempt.error == ErrorClass::None ? useful : wasted;
    sum.add(attempt.cost);
}

CostSum Bill::all() const
{
    CostSum sum = useful;
    sum.add(wasted);
    return sum;
}

Totals::Totals(const Totals& other) = default;
Totals::Totals(Totals&& other) noexcept = default;
Totals& Totals::operator=(const Totals& other) = default;
Totals& Totals::operator=(Totals&& other) noexcept = default;
Totals::~Totals() = default;

void Totals::add(const AttemptRecord& attempt, const Scenario& scenario, const std::string& askedModel)
{
    ModelTotals& model = models[attempt.model];
    const bool answered = attempt.error == ErrorClass::None;
    bill.add(attempt);
    model.bill.add(attempt);
    if (answered && attempt.model != attempt.preferred) {
        const auto& firstPrice = scenario.models[attempt.preferred].price;
        failoverExtra.add(
            firstPrice && attempt.cost
                ? std::optional(*attempt.cost - firstPrice->costOf(attempt.tokens, attempt.serviceTier))
                : std::nullopt);
    }
    noteDoubts(model, attempt, askedModel, scenario.models[attempt.model].price);
    if (attempt.error != ErrorClass::Cancelled && attempt.ended() >= model.lastAt) {
        model.lastAt = attempt.ended();
        model.lastError = attempt.error;
        model.quotaLeft = attempt.quotaLeft ? attempt.quotaLeft : model.quotaLeft;
    }
    if (attempt.warmup)
        return;
    costAfterWarmup.add(attempt.cost);
    tokensAfterWarmup += attempt.tokens.input + attempt.tokens.output;
    ++attemptKinds[attempt.kind];
    ++attemptErrors[attempt.error];
    ++model.attempts;
    ++model.errors[attempt.error];
    model.retries += attempt.kind == AttemptKind::Retry ? 1 : 0;
    if (answered) {
        ++model.answers;
        model.answerTokens += attempt.tokens;
        ++model.finishes[finishKindOf(attempt.finishReason)];
        model.attemptLatency.add(attempt.duration);
        answerTokens += attempt.tokens.output;
        answerInputTokens += attempt.tokens.input;
        answerLimits += std::max<std::int64_t>(attempt.outputLimit, attempt.tokens.output);
    } else {
        cutTokens += attempt.decision == Decision::Stopped ? attempt.tokens.output : 0;
        group(attempt.model, attempt.error, attempt.status, attempt.message, attempt.ended());
    }
}

void CallerTotals::add(const RequestRecord& request)
{
    ++outcomes[request.outcome];
    if (request.outcome != Outcome::Ok && request.outcome != Outcome::Cut)
        ++errors[request.error];
    inputTokens += request.inputTokens;
    outputTokens += request.outputTokens;
    cost.add(request.cost);
}

void Totals::add(const RequestRecord& request, const GoodputLimits& limits)
{
    ++ended;
    sizes.add(request);
    if (request.warmup)
        return;
    squares.cost += std::pow(request.cost.value_or(0), 2);
    squares.tokens += std::pow(request.inputTokens + request.outputTokens, 2);
    squares.outputTokens += std::pow(request.outputTokens, 2);
    ++outcomes[request.outcome];
    callers[request.caller].add(request);
    ++requestErrors[request.error];
    if (request.model != kNoModel)
        ++models[request.model].outcomes[request.outcome];
    if (endsOnlyRequests(request.error))
        group(kNoModel, request.error, 0, {}, request.ended());
    if (request.outcome != Outcome::Ok)
        return;
    const auto note = [](Histogram& histogram, std::optional<Duration> value) {
        if (value)
            histogram.add(*value);
    };
    okByFallback += request.model != request.preferred ? 1 : 0;
    okByDedup += request.attempts == 0 ? 1 : 0;
    latency.add(request.latency);
    note(ttft, request.ttft);
    note(firstAnswer, request.firstAnswer);
    note(tpot, request.tpot);
    note(longestGap, request.longestGap);
    request.chunkGaps.addTo(chunkGap);
    models[request.model].latency.add(request.latency);
    note(models[request.model].ttft, request.ttft);
    // Without a stream, the first token comes with the last.
    const bool isGood = request.latency <= limits.latency.value_or(kForever) &&
                        request.ttft.value_or(request.latency) <= limits.ttft.value_or(kForever) &&
                        request.tpot.value_or(0s) <= limits.tpot.value_or(kForever);
    good += isGood ? 1 : 0;
}

void Totals::group(int model, ErrorClass error, int status, const std::string& message, Instant at)
{
    const bool isFull = errorGroups.size() >= kMostErrorGroups;
    ErrorGroup* found = nullptr;
    for (ErrorGroup& candidate : errorGroups) {
        if (candidate.model != model || candidate.error != error || candidate.status != status)
            continue;
        const bool matches = differOnlyInNumbers(candidate.message, message);
        if (matches || (isFull && !found))
            found = &candidate;
        if (matches)
            break;
    }
    if (!found)
        found = &errorGroups.emplace_back(ErrorGroup{model, error, status, message, 0, at, at});
    ++found->count;
    found->first = std::min(found->first, at);
    found->last = std::max(found->last, at);
}

std::int64_t Totals::requests() const
{
    return outcomes.all();
}

std::int64_t Totals::attempts() const
{
    return sumOf(attemptKinds);
}

std::optional<double> Totals::successRate() const
{
    return ratio(outcomes[Outcome::Ok], outcomes.judged());
}

std::optional<double> Totals::amplification() const
{
    return ratio(attempts(), requests());
}

std::optional<double> Totals::goodput() const
{
    return ratio(good, outcomes.judged());
}

std::optional<double> Totals::answerShare(int model) const
{
    return ratio(models[model].outcomes[Outcome::Ok], outcomes[Outcome::Ok]);
}

std::optional<double> Totals::fallbackShare() const
{
    return ratio(okByFallback, outcomes[Outcome::Ok]);
}

std::optional<double> Totals::cacheHitShare() const
{
    return ratio(bill.tokens.cached, bill.tokens.input);
}

std::optional<double> Totals::costPerOk() const
{
    return costAfterWarmup.complete ? ratio(costAfterWarmup.known, outcomes[Outcome::Ok]) : std::nullopt;
}

std::optional<double> Totals::streamTokensPerSecond() const
{
    return ratio(1, toSeconds(tpot.mean().value_or(0s)));
}

} // namespace bw
