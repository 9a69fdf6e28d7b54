#include "core/scenario/codecs.h"
#include "core/scenario/keys.h"

namespace bw::keys {

using namespace codec;
using enum Prominence;

namespace {

KeyTable<TimeoutPolicy> timeout()
{
    using T = TimeoutPolicy;
    return {
        key("connect", &T::connect, TimeLimit(), Tr::later("Connect"),
            Tr::later("To open the connection, TLS included.")),
        key("first_token", &T::firstToken, TimeLimit(), Tr::later("First token"),
            Tr::later("For a stream's first output. Keep-alive comments do not count.")),
        key("idle", &T::idle, TimeLimit(), Tr::later("Between tokens"),
            Tr::later("The longest silence within a stream.")),
        key("attempt", &T::attempt, AutoTimeLimit(), Tr::later("Whole attempt"),
            Tr::later("From sending to the end of the answer. auto allows 60 s and a second for every ten tokens "
                      "of the output limit, and at least 120 s, or 600 s for a stream.")),
    };
}

KeyTable<RetryPolicy> retry()
{
    using R = RetryPolicy;
    return {
        key("max_retries", &R::maxRetries, Whole(0, 999), Tr::later("Retries"),
            Tr::later("The most retries on each model.")),
        key("backoff", &R::backoff, Choice<Backoff>(), Tr::later("Backoff"),
            Tr::later("Wait n is base, base × n, or base × factor^(n − 1); it is capped, then jittered.")),
        key("base", &R::base, Span(), Tr::later("First wait"),
            Tr::later("The wait before the first retry, before jitter.")),
        key("jitter", &R::jitter, Choice<Jitter>(), Tr::later("Jitter"),
            Tr::later("Spreads each wait: proportional ±25%, equal 50–100%, full 0–100%, downward 75–100%, "
                      "decorrelated up to three times the last.")),
        key("factor", &R::factor, Real(1, 100), Tr::later("Factor"), Tr::later("How fast exponential waits grow."),
            Advanced),
        key("cap", &R::cap, Span(), Tr::later("Longest wait"), Tr::later("The cap on a wait, before jitter."),
            Advanced),
        key("rate_limit_wait", &R::rateLimitWait, Span(), Tr::later("Wait after 429"),
            Tr::later("The least wait after a 429 that names none."), Advanced),
        key("budget", &R::budget, OrOff<Real, true>(Real(0, 1000)), Tr::later("Budget"),
            Tr::later("A model's retries in the last 10 s, as a share of its first attempts; false for no budget."),
            Advanced),
        key("budget_floor", &R::budgetFloor, Whole(0, 1'000'000), Tr::later("Budget floor"),
            Tr::later("Retries allowed in 10 s on top of that share."), Advanced),
        key("mid_stream", &R::midStream, Flag(), Tr::later("Retry broken streams"),
            Tr::later("Start again after output has begun. Otherwise a partial answer is final."), Advanced),
        key("rules", &R::rules, Choice<RetryRules>(), Tr::later("Rules"),
            Tr::later("openai-sdk decides by status alone, sleeps the server's wait exactly, and gives up on one "
                      "over 120 s. litellm waits as LiteLLM's router does, and uses up a model's retries before it "
                      "falls back."),
            Advanced),
    };
}

KeyTable<BreakerPolicy> breaker()
{
    using B = BreakerPolicy;
    return {
        key("enabled", &B::enabled, Flag(), Tr::later("Use breakers"),
            Tr::later("Stop sending to a model that keeps failing.")),
        key("failures", &B::failures, Whole(1, 100'000), Tr::later("Failures in a row"),
            Tr::later("Opens after this many failures in a row, if the last 2 s also saw half as many failures as "
                      "attempts sent.")),
        key("open_for", &B::openFor, Span(1ms), Tr::later("Open for"),
            Tr::later("The longest time for which nothing is sent before probing.")),
        key("wait", &B::wait, Span(), Tr::later("Wait if open"),
            Tr::later("A request with no other model waits this long for the breaker, and then for one more probe. "
                      "0s fails at once.")),
        key("first_probe", &B::firstProbe, OrOff<Span, true>(Span(1ms)), Tr::later("First probe"),
            Tr::later("The first open time, which doubles after each failed probe; false keeps it at open_for."),
            Advanced),
        key("failure_rate", &B::failureRate, OrOff(Real(0.001, 1)), Tr::later("Failure rate"),
            Tr::later("Opens at this share of failures in the window, in place of failures in a row."), Advanced),
        key("window", &B::window, Span(1ms), Tr::later("Window"),
            Tr::later("The time over which the failure rate is taken."), Advanced),
        key("min_calls", &B::minCalls, Whole(1, 1'000'000), Tr::later("Minimum calls"),
            Tr::later("The failure rate counts only with this many results in the window."), Advanced),
        key("probes", &B::probes, Whole(1, 100'000), Tr::later("Probes"),
            Tr::later("Attempts in flight at once while half-open."), Advanced),
        key("successes", &B::successes, Whole(1, 100'000), Tr::later("Successes to close"),
            Tr::later("Probes that must succeed before the breaker closes. One is enough if requests are waiting."),
            Advanced),
    };
}

KeyTable<LimitPolicy> limit()
{
    using L = LimitPolicy;
    return {
        key("rpm", &L::rpm, OrOff(Real(0.001, 1e9)), Tr::later("Requests a minute"),
            Tr::later("The most attempts sent to each model in a minute.")),
        key("tpm", &L::tpm, OrOff(Real(1, 1e12)), Tr::later("Tokens a minute"),
            Tr::later("The most tokens sent to each model in a minute.")),
        key("max_concurrent", &L::maxConcurrent, OrOff(Whole(1, 1'000'000)), Tr::later("At once"),
            Tr::later("The most attempts in flight on each model.")),
        key("adaptive", &L::adaptive, Flag(), Tr::later("Adapt to 429s"),
            Tr::later("Slow down on 429s and rate-limit headers, then creep back.")),
        key("algorithm", &L::algorithm, Choice<LimitAlgorithm>(), Tr::later("Algorithm"),
            Tr::later("A token bucket spaces attempts evenly; a sliding window counts the last 60 s."), Advanced),
        key("burst", &L::burst, Whole(1, 1'000'000), Tr::later("Burst"),
            Tr::later("Requests that the token bucket lets go at once."), Advanced),
        key("tpm_counts", &L::tpmCounts, Choice<TokenCounting>(), Tr::later("Tokens counted"),
            Tr::later("reserved: input plus the output limit, as OpenAI counts. used: what the answer took."),
            Advanced),
        key("queue", &L::queue, Whole(0, 1'000'000), Tr::later("Queue"),
            Tr::later("Requests that may wait for each model's limits."), Advanced),
        key("queue_timeout", &L::queueTimeout, TimeLimit(), Tr::later("Max queue time"),
            Tr::later("A request that has waited this long leaves the queue."), Advanced),
    };
}

KeyTable<FallbackPolicy> fallback()
{
    using F = FallbackPolicy;
    return {
        key("enabled", &F::enabled, Flag(), Tr::later("Fall back"),
            Tr::later("Move down the list of models when one fails.")),
        key("routing", &F::routing, Choice<Routing>(), Tr::later("Routing"),
            Tr::later(
                "Which model goes first. By success rate or speed, one request in twenty probes the others.")),
        key("on_rate_limit", &F::onRateLimit, Flag(), Tr::later("Move on after a 429"),
            Tr::later("A 429 moves to the next model at once, if there is one."), Advanced),
        key("spill_after", &F::spillAfter, TimeLimit(), Tr::later("Spill after"),
            Tr::later("Move to the next model if a limiter would hold the request longer than this."), Advanced),
        key("cache", &F::cache, Flag(), Tr::later("Use the last good answer"),
            Tr::later("When all fails, give the last good answer to the same messages."), Advanced),
        key("answer", &F::answer, LongText(), Tr::later("Fixed answer"),
            Tr::later("When all fails, give this text."), Advanced),
    };
}

} // namespace

const KeyTable<ModelPolicy>& modelPolicy()
{
    static const auto table = [] {
        KeyTable<ModelPolicy> keys;
        include(keys, {"timeout"}, &ModelPolicy::timeout, timeout());
        include(keys, {"retry"}, &ModelPolicy::retry, retry());
        include(keys, {"breaker"}, &ModelPolicy::breaker, breaker());
        include(keys, {"limit"}, &ModelPolicy::limit, limit());
        return keys;
    }();
    return table;
}

const KeyTable<Policy>& policy()
{
    static const auto table = [] {
        KeyTable<Policy> keys{
            key("preset", &Policy::preset, Choice<Preset>(), Tr::later("Preset"),
                Tr::later("The settings that all other policy keys override.")),
            key<Policy>(
                "deadline", &Policy::deadline, AutoTimeLimit(), Tr::later("Deadline"),
                Tr::later("For a request, all waits and attempts together, until its answer begins. auto is 300 s, "
                          "or more if two attempts could take longer to begin.")),
            key<Policy>("max_attempts", &Policy::maxAttempts, Whole(1, kMostAttempts), Tr::later("Max attempts"),
                        Tr::later("For a request, over all models.")),
        };
        include(keys, {}, &Policy::eachModel, modelPolicy());
        keys.push_back(key<Policy>(
            "hedge.after", &Policy::hedgeAfter, OrOff(Hedge()), Tr::later("Hedge after"),
            Tr::later(
                "With no first token by then, race a second attempt. A duration, or a percentile such as p95.")));
        keys.push_back(key<Policy>("hedge.budget", &Policy::hedgeBudget, OrOff(Real(0, 1)),
                                   Tr::later("Hedge budget"),
                                   Tr::later("A model's hedges in the last 10 s, as a share of its first attempts, "
                                             "and five more. The retry budget also applies.")));
        include(keys, {"fallback"}, &Policy::fallback, fallback());
        include(keys, {"dedup"}, &Policy::dedup,
                {key("enabled", &DedupPolicy::enabled, Flag(), Tr::later("Share identical requests"),
                     Tr::later("Identical requests share one call, and its answer.")),
                 key("ttl", &DedupPolicy::ttl, Span(), Tr::later("Keep answers for"),
                     Tr::later("How long a shared answer is given again."))});
        include(
            keys, {"context"}, &Policy::context,
            {key("max_tokens", &ContextPolicy::maxTokens, OrOff(Whole(1, 10'000'000)), Tr::later("Trim to tokens"),
                 Tr::later("Drop the oldest turns until the input fits. System messages and the last turn stay.")),
             key("keep_last", &ContextPolicy::keepLast, OrOff(Whole(1, 100'000)), Tr::later("Keep last turns"),
                 Tr::later("Keep at most this many turns, each a user message and what follows it."))});
        return keys;
    }();
    return table;
}

} // namespace bw::keys
