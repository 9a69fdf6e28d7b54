#include "core/client/meter.h"

#include <cmath>

namespace bw {
namespace {

constexpr double kShortText = 64;
constexpr double kMostTokens = 1e9;
/// Counting an answer's text costs time, so only so many answers in a row, then one in so many, teach the estimate.
constexpr int kLearnEvery = 32;

int estimateOutput(const Answer& answer)
{
    return estimateTokens(answer.text) + estimateTokens(answer.reasoning) + estimateTokens(answer.toolCalls) +
           answer.simulatedTokens;
}

Tokens reportedTokens(const Usage& usage)
{
    Tokens tokens{usage.input.value_or(0),          usage.cached.value_or(0), usage.cacheWrite.value_or(0),
                  usage.cacheWriteHour.value_or(0), usage.output.value_or(0), usage.reasoning.value_or(0)};
    tokens.audioInput = usage.audioInput.value_or(0);
    tokens.audioOutput = usage.audioOutput.value_or(0);
    tokens.cacheWrite = std::max(tokens.cacheWrite, tokens.cacheWriteHour);
    // Relays that translate from Anthropic can leave the cache out too, which shows when it exceeds the input.
    if (usage.inputLeavesOutCache || tokens.cached + tokens.cacheWrite > tokens.input)
        tokens.input += tokens.cached + tokens.cacheWrite;
    // xAI and Gemini count reasoning in the total only.
    if (const std::int64_t gap = usage.total.value_or(0) - tokens.input - tokens.output;
        gap > 0 && usage.input && usage.output) {
        tokens.output += gap;
        tokens.reasoning = std::max(tokens.reasoning, gap);
    }
    if (tokens.reasoning > tokens.output)
        tokens.output += tokens.reasoning;
    return tokens;
}

} // namespace

void Meter::Correction::learn(double estimate, std::int64_t truth)
{
    constexpr double kKept = 0.99;
    if (estimate < kShortText) {
        const double gap = static_cast<double>(truth) - estimate;
        offset = std::lerp(gap, offset.value_or(gap), kKept);
        return;
    }
    estimated = estimated * kKept + estimate;
    reported = reported * kKept + static_cast<double>(truth);
}

int Meter::Correction::applied(double estimate) const
{
    if (estimate == 0 || !hasLearnt(estimate))
        return static_cast<int>(estimate);
    return static_cast<int>(
        std::clamp(std::round(estimate < kShortText ? estimate + *offset : estimate * reported / estimated), 1.0,
                   kMostTokens));
}

bool Meter::Correction::hasLearnt(double estimate) const
{
    return estimate < kShortText ? offset.has_value() : estimated > 0;
}

Meter::Meter(const ClientConfig& config, const UpstreamConfig& model)
    : m_price(model.price), m_usdRate(config.usdRate), m_extraFacts(BodyFacts::of(config.extraFields))
{
}

void Meter::bill(const ChatRequest& request, const Answer& answer, AttemptRecord& record)
{
    record.cost = 0;
    const ErrorClass error = answer.problem.error;
    const bool isRefusedInA200 = !answer.hasOutput() && !answer.usage.input &&
                                 (isRefusal(error) || error == ErrorClass::RateLimit ||
                                  error == ErrorClass::ContextLength || isRequestFault(error));
    if (!answer.progress.sent || answer.status >= 300 || isRefusedInA200)
        return;
    countTokens(request, answer, record);
    const std::string tier = answer.serviceTier.empty() ? factsOf(request).serviceTier : answer.serviceTier;
    if (!isStandardTier(tier))
        record.serviceTier = tier;
    if (answer.usage.cost >= 0)
        record.reportedCost = answer.usage.cost;
    if (m_price)
        record.cost = m_price->costOf(record.tokens, record.serviceTier);
    else if (record.reportedCost && m_usdRate)
        record.cost = *record.reportedCost * *m_usdRate;
    else
        record.cost.reset();
}

void Meter::countTokens(const ChatRequest& request, const Answer& answer, AttemptRecord& record)
{
    Tokens& tokens = record.tokens = reportedTokens(answer.usage);
    // Relays send zeros where they lost the count.
    const bool inputIsReported = tokens.input > 0;
    const bool outputIsReported = answer.usage.output && (tokens.output > 0 || !answer.hasTokens());
    record.usage = inputIsReported && outputIsReported ? UsageSource::Reported : UsageSource::Estimated;
    // Every request of a load test has the same extra fields, so there they do not distort what is learnt.
    const bool inputTeaches = !request.body->writtenFormat() || request.body->facts()->isPlainText;
    if (!inputIsReported)
        tokens.input = inputTeaches ? inputOf(request) : request.inputTokens;
    else if (inputTeaches)
        m_input.learn(request.inputTokens, tokens.input);

    if (!outputIsReported || answer.problem) {
        // A running total in a broken stream may be behind the text.
        const int estimate = m_output.applied(estimateOutput(answer));
        const int limit = record.outputLimit;
        if (!outputIsReported || (!answer.hasFinished() && estimate > 2 * tokens.output)) {
            tokens.output = limit > 0 && estimate <= 2 * limit ? std::min(estimate, limit) : estimate;
            record.usage = UsageSource::Estimated;
        }
        return;
    }
    const int seen = m_answersSeen++ % (kLearnEvery * kLearnEvery);
    if ((seen < kLearnEvery || seen % kLearnEvery == 0) && answer.hasTokens() && answer.mediaBytes == 0)
        m_output.learn(estimateOutput(answer), tokens.output - (answer.reasoning.empty() ? tokens.reasoning : 0));
}

} // namespace bw
