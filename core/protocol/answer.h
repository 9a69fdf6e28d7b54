#pragma once

#include "core/base/gap_counts.h"
#include "core/base/time.h"
#include "core/protocol/error_table.h"
#include "core/protocol/message.h"

#include <bitset>
#include <string>
#include <utility>
#include <vector>

namespace bw {

inline constexpr int kMostChoices = 128;

/// As the provider reported it. For each field the last value wins.
struct Usage {
    std::optional<std::int64_t> input;
    std::optional<std::int64_t> cached;
    std::optional<std::int64_t> cacheWrite;
    std::optional<std::int64_t> cacheWriteHour;
    std::optional<std::int64_t> output;
    std::optional<std::int64_t> reasoning;
    std::optional<std::int64_t> audioInput;
    std::optional<std::int64_t> audioOutput;
    std::optional<std::int64_t> total;
    std::optional<double> cost;
    bool inputLeavesOutCache = false;
};

struct Problem {
    ErrorClass error = ErrorClass::None;
    std::string message{};
    std::optional<bool> shouldRetry{};    // the server's word, where it gives one
    std::optional<Duration> headerWait{}; // from retry-after-ms or Retry-After, which SDKs read too
    std::optional<Duration> otherWait{};  // from anywhere else
    RefusedField refusedField = RefusedField::None;
    /// The provider's own members, to pass on to a caller.
    std::string type{};
    std::string code{};
    std::string param{};
    bool exceedsSizeLimit = false; // another attempt would be billed for the same response

    explicit operator bool() const { return error != ErrorClass::None; }
    [[nodiscard]] std::optional<Duration> wait() const { return headerWait ? headerWait : otherWait; }
};

/// When things happened in an attempt.
struct Progress {
    bool sent = false;
    bool connected = false; // for an attempt that is held back on purpose; one that was sent is connected too
    std::optional<Instant> firstOutput; // of a stream
    std::optional<Instant> firstAnswer; // output that is not reasoning
    Instant lastOutput{};
    Duration longestGap{};
    GapCounts gaps;
    std::optional<Instant> fellSilent; // when a whole stream that was never closed truly ended
};

/// All that has come of one attempt so far.
struct Answer {
    int status = 0;
    Problem problem;
    Progress progress;
    std::string text;
    std::string reasoning;
    std::string toolCalls;
    std::vector<ToolCall> calls; // the same, call by call
    std::string signature;       // of the reasoning
    int vectors = 0;             // of embeddings
    std::size_t mediaBytes = 0;  // of audio and images, which are not kept
    int simulatedTokens = 0;     // output that a simulation counts without spelling it out
    Usage usage;
    std::string servedModel;
    std::string serviceTier;
    std::string requestId; // the provider's own
    std::string quotaHeaders;
    std::vector<std::string> storedIds; // by which a later request may name this answer, or a part of it
    bool streamed = false;
    std::string finishReason; // of several choices, the worst
    int choices = 1;          // as asked for
    std::bitset<kMostChoices> begunChoices;
    std::bitset<kMostChoices> finishedChoices;
    bool hasEndMarker = false;
    /// The rate that the provider's headers say can be kept up, once little of the quota is left.
    std::optional<double> sustainablePerMinute;
    std::optional<double> quotaLeft; // the smallest remaining share of any quota in the headers
    /// For callers that pass the answer on: the body, or the stream's events but for its end marker.
    std::string raw;
    std::string rawFields; // and the headers that they pass on, as whole lines

    /// A whole tool call, or a piece of one. A name begins a call, unless the piece repeats the id of one.
    void noteCall(std::optional<std::int64_t> index, std::string_view id, std::string_view name,
                  std::string_view arguments);
    /// A reason that means failure becomes the problem.
    void noteFinishReason(std::string_view reason, std::size_t choice = 0);
    /// Every choice that has begun has its finish reason.
    [[nodiscard]] bool hasFinished() const { return finishedChoices.any() && finishedChoices == begunChoices; }
    /// The same, and no more choices are to come.
    [[nodiscard]] bool hasFinishedAll() const
    {
        return hasFinished() && std::cmp_greater_equal(finishedChoices.count(), choices);
    }

    [[nodiscard]] std::size_t answerBytes() const { return text.size() + toolCalls.size() + mediaBytes; }
    [[nodiscard]] std::size_t outputBytes() const { return answerBytes() + reasoning.size(); }
    [[nodiscard]] bool hasTokens() const { return outputBytes() > 0 || simulatedTokens > 0; }
    [[nodiscard]] bool hasOutput() const { return hasTokens() || vectors > 0; }
};

} // namespace bw
