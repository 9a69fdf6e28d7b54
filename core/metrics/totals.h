#pragma once

#include "core/base/histogram.h"
#include "core/client/records.h"
#include "core/metrics/outcome_counts.h"
#include "core/metrics/server_history.h"
#include "core/metrics/session_totals.h"
#include "core/policy/breaker.h"
#include "core/protocol/error_table.h"
#include "core/scenario/scenario.h"

#include <map>

namespace bw {

/// Tokens and money. Warm-up counts here.
struct Bill {
    Tokens tokens;
    CostSum useful; // of attempts that gave an ok answer
    CostSum wasted;

    void add(const AttemptRecord& attempt);
    [[nodiscard]] CostSum all() const;
};

struct ModelTotals {
    Bill bill;
    std::int64_t attempts = 0;
    std::int64_t answers = 0; // attempts that gave a whole answer
    Tokens answerTokens;      // of those
    std::int64_t retries = 0;
    PerEnum<ErrorClass, std::int64_t> errors;
    OutcomeCounts outcomes; // of the requests that ended on this model
    std::int64_t breakerOpens = 0;
    BreakerState breaker = BreakerState::Closed;
    Histogram latency; // of the ok requests that it answered, from when they were due
    Histogram ttft;
    Histogram attemptLatency; // of its whole answers, from when they were sent
    ServerHistory server;

    // What can make its figures doubtful.
    std::int64_t withReportedUsage = 0;
    std::int64_t withEstimatedUsage = 0; // whole answers only
    std::int64_t overLimit = 0;
    std::int64_t servedByOther = 0;
    std::string otherModel;
    PerEnum<FinishKind, std::int64_t> finishes; // of its whole answers
    std::int64_t withUnpricedAudio = 0;
    std::int64_t inUnpricedTier = 0;
    std::string unpricedTier;
    double reportedCost = 0;
    double ourCostOfReported = 0; // of the same attempts

    // The latest attempt, for a status board.
    std::optional<Instant> lastAt;
    ErrorClass lastError = ErrorClass::None;
    std::optional<double> quotaLeft;
};

struct CallerTotals {
    OutcomeCounts outcomes;
    PerEnum<ErrorClass, std::int64_t> errors;
    std::int64_t inputTokens = 0;
    std::int64_t outputTokens = 0;
    CostSum cost;

    void add(const RequestRecord& request);
};

/// Failures that differ only in their numbers.
struct ErrorGroup {
    int model = kNoModel;
    ErrorClass error = ErrorClass::None;
    int status = 0;
    std::string message; // the first one
    std::int64_t count = 0;
    Instant first{};
    Instant last{};
};

/// Sums of squares over the requests, for the sampling error of their sums.
struct Squares {
    double cost = 0;
    double tokens = 0;
    double outputTokens = 0;
};

/// The sizes that were asked for and those that were counted, over first attempts that the first model answered.
struct SizeCheck {
    /// Until so many have been answered, prompts are still being fitted.
    static constexpr int kSettling = 3;
    std::optional<Instant> settledAt;
    int answersBefore = 0;
    std::int64_t askedInput = 0;
    std::int64_t input = 0;
    std::int64_t askedOutput = 0;
    std::int64_t output = 0;

    void add(const RequestRecord& request);
};

/// Sums and distributions over a whole run. Warm-up is in the bills only.
struct Totals {
    OutcomeCounts outcomes;
    PerEnum<AttemptKind, std::int64_t> attemptKinds;
    PerEnum<ErrorClass, std::int64_t> attemptErrors;
    PerEnum<ErrorClass, std::int64_t> requestErrors;
    std::int64_t arrivals = 0; // these two count warm-up too
    std::int64_t ended = 0;

    std::int64_t offered = 0; // arrivals after the warm-up
    std::int64_t events = 0;
    std::int64_t good = 0;
    std::int64_t okByFallback = 0;
    std::int64_t okByDedup = 0;
    std::int64_t tokensAfterWarmup = 0;
    std::int64_t answerTokens = 0; // the output of whole answers
    std::int64_t cutTokens = 0;    // the output of attempts until the run stopped, or their caller left
    std::int64_t answerInputTokens = 0;
    std::int64_t answerLimits = 0; // their output limits, or the output itself where that is more
    std::optional<Duration> recoveryTime;
    Histogram latency; // all six are of ok requests
    Histogram ttft;
    Histogram firstAnswer;
    Histogram tpot;
    Histogram longestGap;
    Histogram chunkGap;
    SessionTotals sessions;
    Squares squares;
    SizeCheck sizes;
    Bill bill;
    CostSum failoverExtra;
    CostSum costAfterWarmup;
    std::vector<ModelTotals> models;
    std::vector<ErrorGroup> errorGroups;
    std::map<std::string, CallerTotals> callers; // by name, which is empty for those that gave none

    explicit Totals(std::size_t modelCount = 0) : models(modelCount) {}

    // Out of line: these are large, and nearly every translation unit would compile them.
    Totals(const Totals& other);
    Totals(Totals&& other) noexcept;
    Totals& operator=(const Totals& other);
    Totals& operator=(Totals&& other) noexcept;
    ~Totals();

    void add(const AttemptRecord& attempt, const Scenario& scenario, const std::string& askedModel);
    void add(const RequestRecord& request, const GoodputLimits& limits);

    [[nodiscard]] std::int64_t requests() const;
    [[nodiscard]] std::int64_t attempts() const;
    [[nodiscard]] std::optional<double> successRate() const;
    [[nodiscard]] std::optional<double> amplification() const;
    [[nodiscard]] std::optional<double> goodput() const;
    /// Of ok requests, the share that a model other than the preferred one answered.
    [[nodiscard]] std::optional<double> fallbackShare() const;
    [[nodiscard]] std::optional<double> answerShare(int model) const;
    [[nodiscard]] std::optional<double> cacheHitShare() const;
    [[nodiscard]] std::optional<double> costPerOk() const;
    /// The pace within one stream.
    [[nodiscard]] std::optional<double> streamTokensPerSecond() const;

private:
    void group(int model, ErrorClass error, int status, const std::string& message, Instant at);
};

/// Unknown when there is nothing to divide by.
template <class Part, class Whole>
std::optional<double> ratio(Part part, Whole whole)
{
    return whole > 0 ? std::optional(static_cast<double>(part) / static_cast<double>(whole)) : std::nullopt;
}

inline std::optional<double> toMillis(std::optional<Duration> span)
{
    return span ? std::optional(toMillis(*span)) : std::nullopt;
}

} // namespace bw
