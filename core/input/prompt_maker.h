#pragma once

#include "core/input/dialogue.h"
#include "core/input/token_fit.h"
#include "core/input/workload.h"
#include "core/protocol/chat.h"

namespace bw {

struct MadeRequest {
    ChatRequest chat;
    int askedInput = 0; // its size before it was fitted to the server's count
    TokenFit::Sent sent{};
};

/// Makes each request's prompt.
class PromptMaker {
public:
    /// `runToken` makes the markers of this run differ from every other's. `fit` must outlive it.
    PromptMaker(const Scenario& scenario, const Workload& workload, std::uint64_t runToken,
                const TokenFit* fit = nullptr);

    /// `number` counts conversations, from 0. With a dialogue, this begins it.
    MadeRequest open(std::int64_t number, std::int64_t request, Dialogue* dialogue = nullptr) const;
    MadeRequest carryOn(Dialogue& dialogue, std::int64_t request) const;
    [[nodiscard]] MadeRequest replay(const Trace::Row& row, std::int64_t request) const;

private:
    [[nodiscard]] Passage marker(std::uint64_t identity, std::uint64_t kind) const;
    [[nodiscard]] std::vector<Passage> opening(std::optional<std::int64_t> markedAs, int& resizedBy) const;
    void addOpening(Dialogue& dialogue, std::optional<std::int64_t> markedAs) const;
    void generate(Dialogue& dialogue, int tokens, std::int64_t markedAs) const;
    void addTools(Dialogue& dialogue) const;
    [[nodiscard]] std::vector<Message> generatedResults(Dialogue& dialogue) const;
    void takeScript(const Conversation& conversation, Dialogue& dialogue) const;
    [[nodiscard]] MadeRequest requestOfBody(const Conversation& conversation, std::int64_t request) const;
    [[nodiscard]] MadeRequest requestOf(const Dialogue& dialogue, std::vector<Message> messages,
                                        int outputTokens) const;
    /// In sessions the draw goes by the turn, so that every policy meets the same sizes.
    [[nodiscard]] int draw(const TokenSize& size, Purpose purpose, std::int64_t request, const Turn& turn) const;

    Prompt m_prompt;
    Sessions m_sessions;
    Text m_system;
    int m_extraTokens = estimateTokens(m_prompt.extra);
    bool m_isEmbedding;
    std::uint64_t m_seed;
    const Workload& m_workload;
    std::uint64_t m_runToken;
    const TokenFit& m_fit;
};

/// Throws BadInput if a model cannot be sent what the scenario generates.
void checkGeneratedRequests(const Scenario& scenario);

} // namespace bw
