#pragma once

#include "core/policy/settings.h"
#include "core/scenario/token_size.h"

namespace bw {

/// The traffic that a model's mock settings were fitted to.
struct Measured {
    std::optional<std::int64_t> answers{}; // none if they were not fitted
    std::optional<double> rate{};          // of requests, in the busiest half minute
    std::optional<int> users{};            // if that many were always under way
    std::optional<TokenSize> input{};
    std::optional<TokenSize> output{};
    std::optional<bool> stream{};
    std::optional<bool> sharedPrefix{};
    std::optional<double> errorShare{};
    std::optional<Duration> medianTtft{};
    std::optional<double> tokensPerSecond{}; // within a stream
    std::optional<bool> fitIsPoor{};
};

/// How the mock provider plays one model.
struct MockModel {
    Duration ttft = 300ms;
    Duration tokenGap = 20ms;
    double spread = 0.3;
    Duration ttftPer1k{};

    Duration gapPerStream{};
    Duration prefillPer1k{};
    int prefillChunk = 2048;
    std::optional<int> maxActive{};
    std::optional<int> maxWaiting{};

    std::optional<Duration> cacheTtl{};
    int cacheBlock = 128;
    double cacheHitRate = 1;
    double cachedShare = 0;

    double errorRate = 0;
    int errorStatus = 503;
    Duration errorDelay{};
    std::optional<Duration> burstLength{};
    Duration burstGap = 1min;
    double burstShare = 1;

    std::optional<double> rpm{};
    std::optional<double> tpm{};
    TokenCounting tpmCounts = TokenCounting::Reserved;
    LimitAlgorithm quota = LimitAlgorithm::SlidingWindow;
    Duration bucket = 1min;

    double tokenRatio = 1;
    std::optional<TokenSize> answerTokens{};
    Measured measured{};

    /// Its answers slow each other down.
    [[nodiscard]] bool batches() const { return gapPerStream > 0s || prefillPer1k > 0s; }
    [[nodiscard]] bool hasHardLimit() const { return maxActive || rpm || tpm; }
    [[nodiscard]] bool isMeasured() const { return measured.answers.has_value(); }
};

/// The time for so many tokens, given the time for a thousand.
inline Duration timeForTokens(Duration per1k, double tokens)
{
    return scaled(per1k, tokens / 1000);
}

enum class FaultKind { Status, Quota, Slow, Hang, Reset, CutStream, StreamError, Garbage, EarlyEnd };
constexpr auto namesOf(FaultKind /*tag*/)
{
    return names("status", "quota", "slow", "hang", "reset", "cut_stream", "stream_error", "garbage", "early_end");
}

struct Fault {
    FaultKind kind = FaultKind::Status;
    int status = 503;

    [[nodiscard]] QString name() const
    {
        return kind == FaultKind::Status ? QString::number(status) : textOf(kind);
    }
};

struct Incident {
    Duration at{};
    Duration duration = kForever;
    QString model{}; // a label; empty for all
    Fault fault{};
    double share = 1;
    double slowdown = 10;
    std::optional<Duration> retryAfter{};
    Duration delay{};
    std::optional<bool> isMeasured{};
    std::optional<int> count{}; // of the attempts that it may still strike
};

} // namespace bw
