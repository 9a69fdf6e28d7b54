#include "core/scenario/codecs.h"
#include "core/scenario/keys.h"

namespace bw::keys {

using namespace codec;
using enum Prominence;

namespace {

using M = MockModel;

KeyTable<M> times()
{
    return {
        key("ttft", &M::ttft, Span(), Tr::later("First token"),
            Tr::later("The mock's median time to first token.")),
        key("token_gap", &M::tokenGap, Span(), Tr::later("Between tokens"),
            Tr::later("The time from one token to the next.")),
        key("spread", &M::spread, Real(0, 5), Tr::later("Spread"),
            Tr::later("Sigma of the log-normal on the time to first token; 0 is exact."), Advanced),
        key("ttft_per_1k", &M::ttftPer1k, Span(), Tr::later("Per 1,000 input tokens"),
            Tr::later("Added to the time to first token for each 1,000 uncached input tokens."), Advanced),
        key("gap_per_stream", &M::gapPerStream, Span(), Tr::later("Gap per stream"),
            Tr::later("Added to the time between tokens for each answer that is being made."), Advanced),
        key("prefill_per_1k", &M::prefillPer1k, Span(), Tr::later("Prefill per 1,000"),
            Tr::later("How long every answer is held up while the server reads 1,000 uncached input tokens."),
            Advanced),
        key("prefill_chunk", &M::prefillChunk, Whole(16, 10'000'000), Tr::later("Prefill chunk"),
            Tr::later("The most input tokens that are read between one output token and the next."), Advanced),
        key("slots", &M::maxActive, OrOff(Whole(1, 1'000'000)), Tr::later("Slots"),
            Tr::later("Answers made at once. Others queue, so overload feeds itself."), Advanced),
        key("queue", &M::maxWaiting, OrOff(Whole(0, 1'000'000)), Tr::later("Queue length"),
            Tr::later("How many requests may wait for a slot. Further ones are answered 503."), Advanced),
    };
}

KeyTable<M> errors()
{
    constexpr Duration kShortestSpell = 10ms;
    return {
        key("error_rate", &M::errorRate, Real(0, 1), Tr::later("Error rate"),
            Tr::later("The share of attempts that fail, each independently of the others.")),
        key("error_status", &M::errorStatus, Whole(400, 599), Tr::later("Error status"),
            Tr::later("The HTTP status of those errors, and of bursts."), Advanced),
        key("error_delay", &M::errorDelay, Span(), Tr::later("Error delay"),
            Tr::later("How long such an error takes to come back."), Advanced),
        key("burst_length", &M::burstLength, OrOff(Span(kShortestSpell)), Tr::later("Burst length"),
            Tr::later("The mean length of a burst of errors. Without it there are no bursts."), Advanced),
        key("burst_gap", &M::burstGap, Span(kShortestSpell), Tr::later("Between bursts"),
            Tr::later("The mean time from the end of one burst to the start of the next."), Advanced),
        key("burst_share", &M::burstShare, Real(0, 1), Tr::later("Share in a burst"),
            Tr::later("The share of attempts that fail during a burst."), Advanced),
    };
}

KeyTable<M> quotas()
{
    constexpr const char* kMeaning = Tr::later("A quota, enforced with 429 and a true Retry-After.");
    return {
        key("rpm", &M::rpm, OrOff(Real(1, 1e9)), Tr::later("Requests a minute"), kMeaning, Advanced),
        key("tpm", &M::tpm, OrOff(Real(1, 1e12)), Tr::later("Tokens a minute"), kMeaning, Advanced),
        key("tpm_counts", &M::tpmCounts, Choice<TokenCounting>(), Tr::later("Tokens counted"),
            Tr::later("reserved: input plus the output limit, as OpenAI counts. used: what the answer took."),
            Advanced),
        key("quota", &M::quota, Choice<LimitAlgorithm>(), Tr::later("Kind of quota"),
            Tr::later("A count over the last 60 s, or a bucket that refills steadily."), Advanced),
        key("bucket", &M::bucket, Span(1ms), Tr::later("Bucket size"),
            Tr::later("For a token bucket: how long it takes to refill from empty."), Advanced),
    };
}

KeyTable<M> tokens()
{
    return {
        key("cache_ttl", &M::cacheTtl, OrOff(Span(1ms)), Tr::later("Cache lifetime"),
            Tr::later(
                "How long the start of a prompt stays cached after its last use. Without it nothing is cached."),
            Advanced),
        key("cache_block", &M::cacheBlock, Whole(1, 100'000), Tr::later("Cache block"),
            Tr::later("Cached tokens come in multiples of this."), Advanced),
        key("cache_hit_rate", &M::cacheHitRate, Real(0, 1), Tr::later("Cache hit rate"),
            Tr::later("The share of attempts that reach the machine which holds their cached prefix."), Advanced),
        key("cached_share", &M::cachedShare, Real(0, 1), Tr::later("Cached share"),
            Tr::later("The least share of each prompt that is cached, for traffic whose prompts are not known."),
            Advanced),
        key("token_ratio", &M::tokenRatio, Real(0.01, 1000), Tr::later("Token ratio"),
            Tr::later("The input tokens that it counts for each one that Breakwater estimates."), Advanced),
        key("answer_tokens", &M::answerTokens, OrOff(Size()), Tr::later("Answer length"),
            Tr::later("Where the model stops by itself, within the output limit. Otherwise as the prompt says."),
            Advanced),
    };
}

KeyTable<Measured> measured()
{
    return {
        key("answers", &Measured::answers, OrOff(Whole(1, 1'000'000'000'000)), "",
            "Written by calibrate: the answers that the settings were fitted to.", FileOnly),
        key("rate", &Measured::rate, OrOff(Real(0, 1e9)), "", "Requests a second, in their busiest half minute.",
            FileOnly),
        key("users", &Measured::users, OrOff(Whole(1, kMostUsers)), "", "The number of users, if it never changed.",
            FileOnly),
        key("input_tokens", &Measured::input, OrOff(Size()), "", "The range of their input tokens.", FileOnly),
        key("output_tokens", &Measured::output, OrOff(Size()), "", "The range of their output tokens.", FileOnly),
        key("stream", &Measured::stream, OptionalFlag(), "", "Whether they were streamed.", FileOnly),
        key("shared_prefix", &Measured::sharedPrefix, OptionalFlag(), "", "Whether they could show a prefix cache.",
            FileOnly),
        key("error_share", &Measured::errorShare, OrOff(Real(0, 1)), "", "The share of attempts that failed.",
            FileOnly),
        key("ttft", &Measured::medianTtft, OrOff(Span()), "", "The median time to their first token.", FileOnly),
        key("tokens_per_s", &Measured::tokensPerSecond, OrOff(Real(0, 1e15)), "",
            "Their pace, once they had begun.", FileOnly),
        key("poor_fit", &Measured::fitIsPoor, OptionalFlag(), "",
            "Whether their simulation was far from what was measured.", FileOnly),
    };
}

} // namespace

const KeyTable<MockModel>& mock()
{
    static const auto table = [] {
        KeyTable<M> keys;
        for (const KeyTable<M>& part : {times(), errors(), quotas(), tokens()})
            keys.insert(keys.end(), part.begin(), part.end());
        include(keys, {"measured"}, &M::measured, measured());
        return keys;
    }();
    return table;
}

const KeyTable<Incident>& incident()
{
    using I = Incident;
    static const KeyTable<I> table{
        key("at", &I::at, Span(), Tr::later("At"),
            Tr::later("When the incident begins, from the start of the run.")),
        key("duration", &I::duration, TimeLimit(), Tr::later("For"),
            Tr::later("How long it lasts. Otherwise to the end.")),
        key("fault", &I::fault, FaultName(), Tr::later("Fault"),
            Tr::later("Any HTTP status, or out of credit, slow, no answer, a reset, a cut stream, an error in the "
                      "stream, garbage, or an early end that looks like a clean one.")),
        key("model", &I::model, Text(), Tr::later("Model"),
            Tr::later("The label of the model that it strikes. Otherwise all.")),
        key("share", &I::share, Real(0, 1), Tr::later("Share"),
            Tr::later("The share of attempts that it strikes.")),
        key("count", &I::count, OrOff(Whole(1, 1'000'000'000)), Tr::later("Attempts struck"),
            Tr::later("It ends once it has struck so many attempts.")),
        key("slowdown", &I::slowdown, Real(1, 10'000), Tr::later("Slowdown"),
            Tr::later("For the slow fault: how many times longer the first token takes.")),
        key("retry_after", &I::retryAfter, OrOff(Span()), Tr::later("Retry-After"),
            Tr::later("For a status: the wait that the answer names.")),
        key("delay", &I::delay, Span(), Tr::later("Error delay"),
            Tr::later("For a status, a reset or garbage: how long the error takes to come back.")),
        key("measured", &I::isMeasured, OptionalFlag(), "",
            "Written by calibrate, which replaces such incidents when it runs again.", FileOnly),
    };
    return table;
}

} // namespace bw::keys
