#pragma once

#include "core/base/enum_names.h"
#include "core/base/time.h"

#include <cstdint>
#include <optional>

namespace bw {

struct TimeoutPolicy {
    Duration connect = 10s;
    Duration firstToken = 60s;
    Duration idle = 30s;
    std::optional<Duration> attempt{}; // none: attemptTimeout() fits it to each request
};

enum class Backoff { Fixed, Linear, Exponential };
constexpr auto namesOf(Backoff /*tag*/)
{
    return names("fixed", "linear", "exponential");
}

enum class Jitter { None, Proportional, Equal, Full, Decorrelated, Downward };
constexpr auto namesOf(Jitter /*tag*/)
{
    return names("none", "proportional", "equal", "full", "decorrelated", "downward");
}

/// Which failures are retried, and how a server's wait is taken.
enum class RetryRules { Standard, OpenAiSdk, LiteLlm };
constexpr auto namesOf(RetryRules /*tag*/)
{
    return names("standard", "openai-sdk", "litellm");
}

struct RetryPolicy {
    int maxRetries = 3;
    Backoff backoff = Backoff::Exponential;
    Duration base = 1s;
    double factor = 2;
    Duration cap = 30s;
    Jitter jitter = Jitter::Full;
    Duration rateLimitWait = 0s;
    std::optional<double> budget = 0.2;
    int budgetFloor = 30;
    bool midStream = false;
    RetryRules rules = RetryRules::Standard;
};

struct BreakerPolicy {
    bool enabled = true;
    int failures = 5;
    std::optional<double> failureRate; // when set, it decides in place of `failures`
    Duration window = 10s;
    int minCalls = 20;
    Duration openFor = 5s;
    std::optional<Duration> firstProbe = 500ms; // when set, open times double from this up to `openFor`
    Duration wait = 4s;                         // of a request that has no other model; 0 fails at once
    int probes = 3;
    int successes = 2;
};

enum class LimitAlgorithm { TokenBucket, SlidingWindow };
constexpr auto namesOf(LimitAlgorithm /*tag*/)
{
    return names("token_bucket", "sliding_window");
}

enum class TokenCounting { Reserved, Used };
constexpr auto namesOf(TokenCounting /*tag*/)
{
    return names("reserved", "used");
}

struct LimitPolicy {
    std::optional<double> rpm;
    std::optional<double> tpm;
    std::optional<int> maxConcurrent;
    LimitAlgorithm algorithm = LimitAlgorithm::TokenBucket;
    int burst = 1;
    TokenCounting tpmCounts = TokenCounting::Reserved;
    int queue = 1000;
    Duration queueTimeout = 30s;
    bool adaptive = false;
};

/// The part of a policy that each model may have its own way.
struct ModelPolicy {
    TimeoutPolicy timeout;
    RetryPolicy retry;
    BreakerPolicy breaker;
    LimitPolicy limit;
};

/// A fixed wait, or a percentile of the model's recent times to first token.
struct HedgeDelay {
    Duration fixed{};
    std::optional<double> percentile;
};

enum class Routing { Priority, SuccessRate, Cheapest, Fastest };
constexpr auto namesOf(Routing /*tag*/)
{
    return names("priority", "success_rate", "cheapest", "fastest");
}

struct FallbackPolicy {
    bool enabled = true;
    Routing routing = Routing::Priority;
    bool onRateLimit = true;
    Duration spillAfter = 1s;
    bool cache = false;
    QString answer;
};

struct DedupPolicy {
    bool enabled = false;
    Duration ttl = 300s;
};

struct ContextPolicy {
    std::optional<int> maxTokens;
    std::optional<int> keepLast;
};

enum class Preset { Recommended, None, Fixed, Exponential, ExponentialBreaker, OpenAiSdk };
constexpr auto namesOf(Preset /*tag*/)
{
    return names("recommended", "none", "fixed", "exponential", "exponential-breaker", "openai-sdk");
}

inline constexpr int kMostAttempts = 1000;

/// The part of a policy that holds for a whole request, over all its models.
struct RequestPolicy {
    std::optional<Duration> deadline; // none: deadlineOf() fits it to each request
    int maxAttempts = 11;
    std::optional<HedgeDelay> hedgeAfter;
    std::optional<double> hedgeBudget; // a share of first attempts
    FallbackPolicy fallback;
    DedupPolicy dedup;
    ContextPolicy context;
};

/// A scenario's `[policy]`.
struct Policy : RequestPolicy {
    Preset preset = Preset::Recommended;
    ModelPolicy eachModel; // what each model's own policy starts from
};

/// What the defaults depend on.
struct Traffic {
    bool streamed = false;
    bool reasoning = false;
    int outputLimit = 0; // 0 if the request names none
};

/// From sending an attempt to the end of its answer.
Duration attemptTimeout(const TimeoutPolicy& timeouts, Traffic traffic);

/// From when a request is due until its answer begins, on a model with these timeouts.
Duration deadlineOf(const RequestPolicy& policy, const TimeoutPolicy& timeouts, Traffic traffic);

Policy presetPolicy(Preset preset, Traffic traffic);

} // namespace bw
