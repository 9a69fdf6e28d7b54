#pragma once

#include "core/protocol/chat_options.h"
#include "core/protocol/message.h"
#include "core/protocol/request_body.h"

namespace bw {

/// Messages and their options, which can be written in any API.
class MessageBody final : public RequestBody {
public:
    /// `options` may be null.
    MessageBody(std::vector<Message> messages, std::shared_ptr<const ChatOptions> options)
        : m_messages(std::move(messages)), m_options(std::move(options))
    {
    }

    [[nodiscard]] const std::vector<Message>& messages() const { return m_messages; }

    void write(std::string& out, const Dialect& dialect, const BodyShape& shape, const ChatRequest& request,
               const Fitting& fitting) const override;
    void addTo(QCryptographicHash& fingerprint) const override;
    [[nodiscard]] Trimmed trimmed(const ContextPolicy& policy) const override;
    [[nodiscard]] std::int64_t generousTokens() const override;
    [[nodiscard]] MessageBound messageBound() const override;
    [[nodiscard]] std::vector<PromptPiece> pieces() const override;
    [[nodiscard]] const BodyFacts* facts() const override { return m_options ? &m_options->ownFacts : nullptr; }

private:
    [[nodiscard]] const ChatOptions& options() const;

    std::vector<Message> m_messages;
    std::shared_ptr<const ChatOptions> m_options;
};

} // namespace bw
