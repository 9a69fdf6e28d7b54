#pragma once

#include "core/scenario/mock_settings.h"

#include <span>

namespace bw {

/// One attempt of a run, or one row of a log.
struct Observation {
    Duration at{};
    std::optional<Fault> fault{};
    std::optional<Duration> latency{};
    std::optional<Duration> ttft{};
    int inputTokens = 0;
    int cachedTokens = 0;
    int outputTokens = 0;
    int askedInput = 0; // by our estimate; these three are 0 if not known
    int askedOutput = 0;
    int outputLimit = 0;
    int sentBefore = 0; // by the last turn of its session, to the same model

    bool isRepeat = false;     // a retry or a hedge
    bool wasCancelled = false; // it loaded the server, but says nothing of how it would have ended

    [[nodiscard]] bool isAnswer() const { return !fault && !wasCancelled && latency; }
    [[nodiscard]] bool is(FaultKind kind) const { return fault && fault->kind == kind; }
    [[nodiscard]] bool isRateLimit() const { return is(FaultKind::Status) && fault->status == 429; }
    [[nodiscard]] int uncachedTokens() const { return std::max(inputTokens - cachedTokens, 0); }
    [[nodiscard]] int laterTokens() const { return std::max(outputTokens - 1, 0); }
    [[nodiscard]] Duration ended() const { return at + latency.value_or(0s); }
};

/// Whether a run of failures or of slow answers may be taken for an incident, which happens once.
enum class Spells { Sought, TakenForChance };

/// In order of time.
using Observations = std::span<const Observation>;

/// `value` of each observation that `counts`.
template <class Counts, class Value>
std::vector<double> valuesOf(Observations all, Counts counts, Value value)
{
    std::vector<double> values;
    for (const Observation& each : all) {
        if (std::invoke(counts, each))
            values.push_back(std::invoke(value, each));
    }
    return values;
}

} // namespace bw
