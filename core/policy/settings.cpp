#include "core/policy/settings.h"

namespace bw {

namespace {

constexpr Duration kReasoningTimeout = 240s;
/// Ten tokens a second is slower than any hosted model.
constexpr Duration kSlowestTokenGap = 100ms;
constexpr Duration kSlowestStart = 60s;
/// Without a stream, nothing tells a long answer from a hang.
constexpr Duration kLongestSilentAnswer = 30min;

} // namespace

Duration attemptTimeout(const TimeoutPolicy& timeouts, Traffic traffic)
{
    if (timeouts.attempt)
        return *timeouts.attempt;
    if (traffic.outputLimit == 0)
        return traffic.streamed ? 1h : 10min;
    const Duration slowest = kSlowestStart + traffic.outputLimit * kSlowestTokenGap;
    if (traffic.streamed)
        return std::max<Duration>(slowest, 10min);
    return std::clamp<Duration>(slowest, traffic.reasoning ? kReasoningTimeout : 2min, kLongestSilentAnswer);
}

Duration deadlineOf(const RequestPolicy& policy, const TimeoutPolicy& timeouts, Traffic traffic)
{
    if (policy.deadline)
        return *policy.deadline;
    Duration timeToBegin = traffic.streamed ? timeouts.firstToken : attemptTimeout(timeouts, traffic);
    if (timeToBegin >= kForever)
        timeToBegin = traffic.streamed ? 0s : attemptTimeout({}, traffic);
    // One attempt may hang, and the next must still have all its time.
    return std::max<Duration>(2 * timeToBegin + 1min, traffic.reasoning ? 10min : 5min);
}

Policy presetPolicy(Preset preset, Traffic traffic)
{
    Policy policy;
    policy.preset = preset;
    auto& [timeout, retry, breaker, limit] = policy.eachModel;
    if (traffic.reasoning)
        timeout.firstToken = timeout.idle = kReasoningTimeout;
    if (preset != Preset::Recommended) {
        retry.maxRetries = 0;
        retry.budget.reset();
        breaker.enabled = false;
        breaker.firstProbe.reset();
        breaker.wait = 0s;
        policy.fallback.enabled = false;
    }
    switch (preset) {
    case Preset::Recommended:
    case Preset::None:
        break;
    case Preset::Fixed:
        retry.maxRetries = 3;
        retry.backoff = Backoff::Fixed;
        retry.base = 2s;
        retry.jitter = Jitter::None;
        break;
    case Preset::ExponentialBreaker:
        breaker.enabled = true;
        breaker.openFor = 60s;
        [[fallthrough]];
    case Preset::Exponential:
        retry.maxRetries = 5;
        retry.jitter = Jitter::Equal;
        break;
    case Preset::OpenAiSdk:
        retry.maxRetries = 2;
        retry.base = 500ms;
        retry.cap = 8s;
        retry.jitter = Jitter::Downward;
        retry.rules = RetryRules::OpenAiSdk;
        // The SDK allows 600 s for each read, and has no limit on the whole.
        timeout = {.connect = 5s, .firstToken = 600s, .idle = 600s, .attempt = traffic.streamed ? kForever : 600s};
        policy.deadline = kForever;
        break;
    }
    return policy;
}

} // namespace bw
