#include "core/mock/provider.h"

#include "core/base/random.h"

#include <cmath>

namespace bw {
namespace {

constexpr double kMostInputTokens = 1e9;

std::optional<Quota> quotaOf(const MockModel& settings, std::optional<double> perMinute)
{
    if (!perMinute)
        return std::nullopt;
    return Quota(settings.quota, *perMinute, *perMinute * toSeconds(settings.bucket) / 60);
}

} // namespace

int MockPlan::refusal() const
{
    if (is(FaultKind::Quota))
        return 429;
    return is(FaultKind::Status) ? fault->status : 0;
}

ErrorReply MockPlan::error(Api format) const
{
    if (is(FaultKind::Quota) && format == Api::Anthropic)
        return {400, "Your credit balance is too low for the mock provider.", "invalid_request_error", ""};
    if (is(FaultKind::Quota))
        return {429, "The mock account is out of credit.", "insufficient_quota", "insufficient_quota"};
    const int status = refusal();
    if (status == 429)
        return {status, "The mock provider's rate limit was reached.", "rate_limit_error", "rate_limit_exceeded"};
    if (status == 401)
        return {status, "The mock provider does not accept this API key.", "invalid_request_error",
                "invalid_api_key"};
    if (is(FaultKind::StreamError) || status == 503 || status == 529)
        return {status, "The mock provider is overloaded.", "overloaded_error", "overloaded"};
    return {status, "The mock provider was told to fail.", "mock_error", ""};
}

MockProvider::MockProvider(const Scenario& scenario, Clock& clock)
    : m_clock(clock), m_seed(scenario.seed), m_incidents(scenario.incidents)
{
    for (const Model& model : scenario.models) {
        const MockModel& mock = model.mock;
        // What was measured is the quota of all the keys that were used.
        const std::vector<Quotas> quotas(mock.isMeasured() ? 1 : model.endpoint.keyCount(),
                                         {quotaOf(mock, mock.rpm), quotaOf(mock, mock.tpm)});
        m_models.push_back({model.label, mock,
                            mock.batches() ? makeBatchEngine(mock, clock) : makePacedEngine(mock, clock),
                            Bursts(mock, Random(m_seed, Purpose::Burst, 0, m_models.size())), quotas,
                            PrefixCache(mock.cacheTtl.value_or(0s))});
    }
}

MockPlan MockProvider::decide(const MockAsk& ask)
{
    const MockModel& settings = m_models[ask.model].settings;
    const Instant now = m_clock.now();
    MockPlan plan;
    plan.inputTokens =
        static_cast<int>(std::min(std::round(ask.inputTokens * settings.tokenRatio), kMostInputTokens));
    plan.outputTokens = ask.outputTokens;
    if (settings.answerTokens)
        plan.outputTokens = std::min(settings.answerTokens->drawn(Random(m_seed, Purpose::AnswerSize, ask.request)),
                                     ask.outputLimit);
    plan.ttft = settings.ttft;
    if (settings.spread > 0 && settings.ttft > 0s)
        plan.ttft =
            scaled(settings.ttft,
                   std::exp(settings.spread *
                            Random(m_seed, Purpose::Latency, ask.request, ask.model, ask.attempt).normal()));
    applyIncidents(ask, now, plan);
    if (plan.generates())
        applyQuotas(ask, now, plan);
    if (plan.generates()) {
        applyCache(ask, now, plan);
        plan.ttft += timeForTokens(settings.ttftPer1k, plan.inputTokens - plan.cachedTokens);
        plan.tokens = plan.fault ? (plan.outputTokens + 1) / 2 : plan.outputTokens;
    }
    return plan;
}

std::unique_ptr<Generation> MockProvider::generate(int model, const MockPlan& plan, Timer& wake)
{
    return m_models[model].engine->generate({plan.ttft, plan.inputTokens - plan.cachedTokens, plan.tokens}, wake);
}

void MockProvider::applyCache(const MockAsk& ask, Instant now, MockPlan& plan)
{
    PlayedModel& played = m_models[ask.model];
    const MockModel& settings = played.settings;
    plan.cachedTokens = static_cast<int>(plan.inputTokens * settings.cachedShare);
    if (!settings.cacheTtl)
        return;
    const double known =
        std::min<double>(played.cache.use(ask.prompt, now) * settings.tokenRatio, plan.inputTokens);
    if (Random(m_seed, Purpose::CacheHit, ask.request, ask.model, ask.attempt).uniform() < settings.cacheHitRate)
        plan.cachedTokens =
            std::max(plan.cachedTokens, static_cast<int>(known) / settings.cacheBlock * settings.cacheBlock);
}

void MockProvider::applyIncidents(const MockAsk& ask, Instant now, MockPlan& plan)
{
    PlayedModel& played = m_models[ask.model];
    const MockModel& settings = played.settings;
    Random random(m_seed, Purpose::Fault, ask.request, ask.model, ask.attempt);
    if (random.uniform() <
        (played.bursts.isBadAt(now) ? std::max(settings.burstShare, settings.errorRate) : settings.errorRate)) {
        plan.fault = Fault{FaultKind::Status, settings.errorStatus};
        plan.delay = settings.errorDelay;
    }
    bool isCounted = false;
    for (Incident& incident : m_incidents) {
        // Drawn whether or not it is under way, so that one incident's luck does not depend on another's timing.
        const bool strikes = random.uniform() < incident.share;
        const Duration since = now.time_since_epoch() - incident.at;
        if (!strikes || since < 0s || since >= incident.duration ||
            (!incident.model.isEmpty() &&
             incident.model != (ask.name.empty() ? played.label : QString::fromUtf8(ask.name))) ||
            incident.count == 0 || isCounted)
            continue;
        // Incidents with a count take their turns.
        isCounted = incident.count.has_value();
        if (isCounted)
            --*incident.count;
        if (incident.fault.kind == FaultKind::Slow) {
            plan.ttft = scaled(plan.ttft, incident.slowdown);
        } else {
            plan.fault = incident.fault;
            plan.retryAfter = incident.retryAfter;
            plan.delay = incident.delay;
        }
    }
}

void MockProvider::applyQuotas(const MockAsk& ask, Instant now, MockPlan& plan)
{
    PlayedModel& played = m_models[ask.model];
    const MockModel& settings = played.settings;
    if (settings.maxActive && settings.maxWaiting &&
        std::cmp_greater_equal(played.engine->load(), *settings.maxActive + *settings.maxWaiting)) {
        plan = {.fault = Fault{FaultKind::Status, 503}};
        return;
    }
    const double tokens =
        plan.inputTokens + (settings.tpmCounts == TokenCounting::Reserved ? ask.outputLimit : plan.outputTokens);
    Quotas& quotas = played.quotas[static_cast<std::size_t>(ask.key) % played.quotas.size()];
    Instant ready = now;
    if (quotas.requests)
        ready = std::max(ready, quotas.requests->readyAt(now, 1));
    if (quotas.tokens)
        ready = std::max(ready, tokens > *settings.tpm ? now + 1min : quotas.tokens->readyAt(now, tokens));
    if (ready > now) {
        plan = {.fault = Fault{FaultKind::Status, 429}, .retryAfter = ready - now};
        return;
    }
    if (quotas.tokens)
        quotas.tokens->take(now, tokens, now);
    if (!quotas.requests)
        return;
    quotas.requests->take(now, 1, now);
    // The headers speak of a minute's quota, which a smaller bucket never holds.
    if (settings.quota == LimitAlgorithm::SlidingWindow || settings.bucket == 1min)
        plan.requestQuota = {*settings.rpm, std::floor(quotas.requests->left(now))};
}

} // namespace bw
