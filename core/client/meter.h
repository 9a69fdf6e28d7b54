#pragma once

#include "core/client/client_config.h"
#include "core/client/records.h"
#include "core/protocol/answer.h"
#include "core/protocol/chat.h"

namespace bw {

/// Counts and prices one model's tokens for the reports, and learns from reported usage how far off the estimates
/// are.
class Meter {
public:
    Meter(const ClientConfig& config, const UpstreamConfig& model);

    [[nodiscard]] int inputOf(const ChatRequest& request) const { return m_input.applied(request.inputTokens); }
    /// Whether the provider has counted prompts of this size.
    [[nodiscard]] bool knowsInputOf(const ChatRequest& request) const
    {
        return m_input.hasLearnt(request.inputTokens);
    }
    /// Of the body and the client's extra fields together.
    [[nodiscard]] BodyFacts factsOf(const ChatRequest& request) const
    {
        const BodyFacts* own = request.body->facts();
        return (own ? BodyFacts(*own) : BodyFacts()) += m_extraFacts;
    }
    [[nodiscard]] std::int64_t extraBytes() const { return m_extraFacts.textBytes; }

    /// Fills in the record's tokens, usage and costs. Its output limit must be set.
    void bill(const ChatRequest& request, const Answer& answer, AttemptRecord& record);

private:
    /// Long texts teach a ratio. Short ones teach an offset, since a chat template's tokens would swamp a ratio.
    struct Correction {
        double estimated = 0;
        double reported = 0;
        std::optional<double> offset;

        [[nodiscard]] bool hasLearnt(double estimate) const;

        void learn(double estimate, std::int64_t truth);
        [[nodiscard]] int applied(double estimate) const;
    };

    void countTokens(const ChatRequest& request, const Answer& answer, AttemptRecord& record);

    std::optional<Price> m_price;
    std::optional<double> m_usdRate;
    BodyFacts m_extraFacts;
    Correction m_input;
    Correction m_output;
    int m_answersSeen = 0;
};

} // namespace bw
