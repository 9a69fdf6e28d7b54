#include "core/protocol/message_body.h"

#include "core/protocol/dialect.h"

#include <fmt/format.h>

namespace bw {

namespace {

/// The most tokens that a message can have besides its words.
std::int64_t mostBesideWords(const Message& message)
{
    std::int64_t tokens = std::ssize(message.callId) + (message.thought ? message.thought->text.mostTokens() : 0);
    for (const ToolCall& call : message.calls)
        tokens += std::ssize(call.id) + std::ssize(call.name) + std::ssize(call.arguments);
    return tokens + std::ranges::count_if(message.passages, &Passage::isImage) * kMostImageTokens;
}

RequestBody::MessageBound boundOf(const ChatOptions& options)
{
    constexpr int kMostTokensAroundATool = 40;
    RequestBody::MessageBound bound{std::ssize(options.schema), 0};
    for (const Tool& tool : options.tools) {
        bound.text += kMostTokensAroundATool + std::ssize(tool.name) + std::ssize(tool.schema) +
                      tool.description.text.mostTokens();
        bound.filler += tool.description.fillerTokens;
    }
    bound.text += bound.text > 0 ? kMostToolPromptTokens : 0;
    return bound;
}

} // namespace

const ChatOptions& MessageBody::options() const
{
    static const ChatOptions none;
    return m_options ? *m_options : none;
}

void MessageBody::write(std::string& out, const Dialect& dialect, const BodyShape& shape,
                        const ChatRequest& request, const Fitting& fitting) const
{
    dialect.writeChat(out, shape,
                      {m_messages, options(), fitting.outputLimit.value_or(request.outputLimit), request.stream});
}

void MessageBody::addTo(QCryptographicHash& fingerprint) const
{
    const auto add = [&](std::string_view text) {
        fingerprint.addData(QByteArrayView(fmt::format(" {} ", text.size())));
        fingerprint.addData(QByteArrayView(text));
    };
    for (const Message& message : m_messages) {
        add(nameOf(message.role));
        for (const Passage& part : message.passages) {
            add(fmt::format("{} {}", part.fillerTokens, part.fillerStart));
            add(part.kind == Passage::Kind::Marker ? std::string_view() : part.text.escaped());
        }
        for (const ToolCall& call : message.calls)
            add(call.name + call.arguments);
    }
    if (!m_options)
        return;
    std::string written;
    chatDialect().writeChat(written, {}, {{}, *m_options, 0, false});
    add(written);
    for (const ChatOptions::OwnMember& member : m_options->ownMembers)
        add(member.text);
}

RequestBody::Trimmed MessageBody::trimmed(const ContextPolicy& policy) const
{
    std::vector<MessageSize> sizes;
    sizes.reserve(m_messages.size());
    for (const Message& message : m_messages)
        sizes.push_back({message.role, message.tokens()});
    std::vector<Message> kept;
    const int dropped =
        forEachKeptMessage(sizes, policy, [&](std::size_t index) { kept.push_back(m_messages[index]); });
    return {std::make_shared<MessageBody>(std::move(kept), m_options), dropped};
}

std::int64_t MessageBody::generousTokens() const
{
    const MessageBound tools = boundOf(options());
    std::int64_t tokens = tools.text + tools.filler + options().ownFacts.textBytes;
    for (const Message& message : m_messages) {
        tokens += mostBesideWords(message);
        for (const Passage& passage : message.passages)
            tokens += passage.isImage() ? 0 : countTokensGenerously(passage.text.escaped()) + passage.fillerTokens;
    }
    return tokens;
}

RequestBody::MessageBound MessageBody::messageBound() const
{
    constexpr int kTemplateTokensOfAMessage = 8;
    MessageBound bound = boundOf(options());
    for (const Message& message : m_messages) {
        bound.text += kTemplateTokensOfAMessage + mostBesideWords(message);
        for (const Passage& passage : message.passages) {
            bound.text += passage.isImage() ? 0 : passage.text.mostTokens();
            bound.filler += passage.fillerTokens;
        }
    }
    return bound;
}

std::vector<PromptPiece> MessageBody::pieces() const
{
    const std::hash<std::string_view> hash;
    std::vector<PromptPiece> pieces;
    for (const Message& message : m_messages) {
        for (const Passage& passage : message.passages) {
            if (!passage.text.empty())
                pieces.push_back({hash(passage.text.escaped()), passage.tokens() - passage.fillerTokens});
            if (passage.fillerTokens > 0)
                pieces.push_back({passage.fillerStart, passage.fillerTokens});
        }
        for (const ToolCall& call : message.calls)
            pieces.push_back({hash(call.arguments), estimateTokens(call.name) + estimateTokens(call.arguments)});
    }
    return pieces;
}

} // namespace bw
