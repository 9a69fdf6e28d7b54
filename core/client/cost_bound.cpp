#include "core/client/cost_bound.h"

#include <cmath>

namespace bw {
namespace {

constexpr int kMostInputIfUnknown = 200'000;
constexpr int kMostOutputIfUnknown = 128'000;
constexpr int kTemplateTokens = 32;
/// Generated words are one token each in every common vocabulary.
constexpr double kFillerMargin = 1.25;
constexpr double kMarginOnceCounted = 1.05;
constexpr double kMostTokensASecond = 2000;
/// A fee on a tiny request is no multiple of its price.
constexpr double kHighestMarkup = 10;

/// No proxy gives up on a working model sooner.
constexpr Duration kShortestProxyTimeout = 5s;

/// A proxy gave up waiting, and the model behind it may well have gone on.
bool isProxyTimeout(const AttemptRecord& record)
{
    return (record.status == 504 || record.status == 524) && record.duration >= kShortestProxyTimeout;
}

/// Whether the provider itself ended a failed attempt, and so generated nothing after it.
bool wasEndedByProvider(const AttemptRecord& record)
{
    if (record.error == ErrorClass::Disconnected)
        return record.status == 0 && record.duration < 1s; // it turned the connection away
    if (record.error == ErrorClass::BadResponse)
        return !record.ttft; // a page in place of an answer, as against a stream that we gave up on
    return !isTimeout(record.error) && record.error != ErrorClass::Cancelled;
}

} // namespace

CostBound::CostBound(const ClientConfig& config, const UpstreamConfig& model, Price price, const Meter& meter)
    : m_meter(meter), m_price(std::move(price)), m_usdRate(config.usdRate.value_or(1)),
      m_mostInput(model.maxInput.value_or(kMostInputIfUnknown)),
      m_mostOutput(model.maxOutput.value_or(kMostOutputIfUnknown)), m_knowsContext(model.maxInput.has_value()),
      m_reasons(model.reasoning)
{
}

Tokens CostBound::mostTokensOf(const ChatRequest& request, int outputLimit) const
{
    const BodyFacts facts = m_meter.factsOf(request);
    const RequestBody::MessageBound messages = request.body->messageBound();
    std::int64_t text = facts.textBytes + kTemplateTokens + messages.text;
    if (messages.filler > 0) {
        const double learnt = m_meter.inputOf(request) / std::max<double>(request.inputTokens, 1);
        const double ratio =
            m_meter.knowsInputOf(request) ? std::max(learnt, 1.0) * kMarginOnceCounted : kFillerMargin;
        text += std::llround(static_cast<double>(messages.filler) * ratio);
    }
    Tokens most;
    most.input = text + facts.mostOtherTokens + facts.mostAudioTokens;
    if (facts.hasUnknownInput)
        most.input = std::max<std::int64_t>(most.input, m_mostInput);
    if (m_knowsContext)
        most.input = std::max(text, std::min<std::int64_t>(most.input, m_mostInput));
    most.audioInput = std::min(facts.mostAudioTokens, most.input);
    most.output =
        std::max(outputLimit > 0 ? outputLimit : std::int64_t{m_mostOutput} * request.choices, m_longestOverrun);
    most.audioOutput = facts.asksForAudio ? most.output : 0;
    return most;
}

double CostBound::worstCaseOf(const ChatRequest& request, int outputLimit) const
{
    const std::string tier = m_meter.factsOf(request).serviceTier;
    return m_price.worstCase(mostTokensOf(request, outputLimit), tier) * m_markup + m_surcharge;
}

std::int64_t CostBound::generousInputOf(const ChatRequest& request) const
{
    const BodyFacts facts = m_meter.factsOf(request);
    const std::int64_t added = request.body->isPassedOn() ? 0 : m_meter.extraBytes() + kTemplateTokens;
    return request.body->generousTokens() + facts.mostOtherTokens + added;
}

Tokens CostBound::mostTokensBilled(const ChatRequest& request, const Answer& answer,
                                   const AttemptRecord& record) const
{
    const BodyFacts facts = m_meter.factsOf(request);
    const Tokens most = mostTokensOf(request, record.outputLimit);
    Tokens tokens = record.tokens;
    if (answer.usage.input.value_or(0) == 0 && tokens.cached + tokens.cacheWrite == 0) {
        tokens.input = facts.hasAttachments
                           ? most.input
                           : std::max(tokens.input, std::min(generousInputOf(request), most.input));
        tokens.audioInput = most.audioInput;
    }
    const bool isWhole = !answer.problem || answer.hasFinishedAll();
    std::int64_t output = countTokensGenerously(answer.text) + countTokensGenerously(answer.reasoning) +
                          countTokensGenerously(answer.toolCalls);
    if (isWhole && answer.usage.output > 0)
        return tokens;
    if (isWhole ? m_reasons || answer.mediaBytes > 0 || !answer.hasOutput() : !wasEndedByProvider(record))
        output = most.output;
    else if (!isWhole)
        output = std::max<std::int64_t>(output, std::llround(toSeconds(record.duration) * kMostTokensASecond));
    tokens.output = std::max(tokens.output, std::min(output, most.output));
    tokens.audioOutput = facts.asksForAudio ? tokens.output : 0;
    return tokens;
}

double CostBound::settle(const ChatRequest& request, const Answer& answer, const AttemptRecord& record)
{
    if (record.usage == UsageSource::None)
        return answer.progress.sent && isProxyTimeout(record) ? worstCaseOf(request, record.outputLimit) : 0;
    if (record.tokens.output > mostTokensOf(request, record.outputLimit).output)
        m_longestOverrun = record.tokens.output;

    const bool isCounted = record.usage == UsageSource::Reported && (!answer.problem || answer.hasFinishedAll());
    const double priced = isCounted
                              ? m_price.costOf(record.tokens, record.serviceTier)
                              : m_price.worstCase(mostTokensBilled(request, answer, record), record.serviceTier);
    const double reported = record.reportedCost.value_or(0) * m_usdRate;
    if (isCounted && priced > 0)
        m_markup = std::clamp(reported / priced, m_markup, kHighestMarkup);
    const double cost = std::max(isCounted && record.reportedCost ? priced : priced * m_markup, reported);
    m_surcharge += std::max(cost - worstCaseOf(request, record.outputLimit), 0.0);
    return cost;
}

} // namespace bw
