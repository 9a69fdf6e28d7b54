#include "core/lab/library.h"

namespace bw {

namespace {

ModelPolicy asRunBy(Library library, const Scenario& scenario, const Model& model)
{
    const ModelPolicy& own = model.policy;
    ModelPolicy run = presetPolicy(Preset::OpenAiSdk, scenario.trafficOf(model)).eachModel;
    const Duration read = readTimeoutOf(scenario, model);
    run.timeout = {own.timeout.connect, read, read, scenario.prompt.stream ? kForever : read};
    run.retry.maxRetries =
        std::min(scenario.models.front().policy.retry.maxRetries, scenario.policy.maxAttempts - 1);
    if (library == Library::LiteLlm) {
        run.retry.rules = RetryRules::LiteLlm;
        run.retry.jitter = Jitter::None;
        run.limit = {.rpm = own.limit.rpm,
                     .tpm = own.limit.tpm,
                     .maxConcurrent = own.limit.maxConcurrent,
                     .algorithm = LimitAlgorithm::SlidingWindow};
        run.limit.queue = run.limit.rpm || run.limit.tpm ? 0 : run.limit.queue;
    } else if (library != Library::OpenAiSdk) {
        const int retries = run.retry.maxRetries;
        run.retry = own.retry;
        run.retry.maxRetries = retries;
        run.retry.rules = RetryRules::Standard;
        run.retry.budget.reset();
        run.retry.rateLimitWait = 0s;
        run.retry.midStream = true; // they repeat the whole call
        if (run.retry.jitter == Jitter::Decorrelated)
            run.retry.jitter = Jitter::Full;
        if (library == Library::Tenacity && run.retry.backoff == Backoff::Linear)
            run.retry.jitter = Jitter::None;
    }
    if (library == Library::Resilience4j) {
        run.timeout = {kForever, kForever, kForever, attemptTimeout(own.timeout, scenario.trafficOf(model))};
        run.breaker = own.breaker;
        run.breaker.firstProbe.reset();
        run.breaker.wait = 0s;
        run.limit = {.rpm = own.limit.rpm,
                     .tpm = {},
                     .maxConcurrent = own.limit.maxConcurrent,
                     .burst = own.limit.burst,
                     .queueTimeout = own.limit.queueTimeout};
    }
    return run;
}

} // namespace

QString titleOf(Library library)
{
    constexpr PerEnum<Library, const char*> kTitles{{"OpenAI SDK", "tenacity", "LiteLLM", "Resilience4j"}};
    return kTitles[library];
}

Duration readTimeoutOf(const Scenario& scenario, const Model& model)
{
    const TimeoutPolicy& timeout = model.policy.timeout;
    return scenario.prompt.stream ? timeout.firstToken : attemptTimeout(timeout, scenario.trafficOf(model));
}

Scenario asRunBy(Library library, Scenario scenario)
{
    const Scenario own = scenario;
    const Model& first = own.models.front();
    for (Model& model : scenario.models)
        model.policy = asRunBy(library, own, model);
    Policy& policy = scenario.policy;
    policy = presetPolicy(Preset::None, {});
    policy.eachModel = scenario.models.front().policy;
    policy.deadline = library == Library::Tenacity
                          ? deadlineOf(own.policy, first.policy.timeout, own.trafficOf(first))
                          : kForever;
    policy.maxAttempts = kMostAttempts;
    policy.fallback.enabled = library == Library::LiteLlm && own.policy.fallback.enabled;
    policy.fallback.onRateLimit = false;
    return scenario;
}

bool canExpress(Library library, const QString& key)
{
    static const PerEnum<Library, QStringList> keys{{{
        {"timeout.first_token"},
        {"timeout.first_token", "retry.base", "retry.backoff", "retry.jitter"},
        {"timeout.first_token", "fallback.enabled"},
        {"retry.base", "retry.backoff", "retry.jitter", "breaker.enabled", "breaker.failures", "breaker.open_for",
         "limit.rpm", "limit.max_concurrent", "limit.queue_timeout"},
    }}};
    return key == "retry.max_retries" || key == "timeout.attempt" || keys[library].contains(key);
}

} // namespace bw
