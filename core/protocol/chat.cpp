#include "core/protocol/chat.h"

#include "core/protocol/message_body.h"

#include <QCryptographicHash>

#include <fmt/format.h>

namespace bw {

ChatRequest ChatRequest::ofMessages(std::vector<Message> messages, int outputLimit,
                                    std::shared_ptr<const ChatOptions> options)
{
    ChatRequest request;
    request.inputTokens = options ? options->tokens() : 0;
    for (const Message& message : messages)
        request.inputTokens += message.tokens();
    request.body = std::make_shared<MessageBody>(std::move(messages), std::move(options));
    request.outputLimit = outputLimit;
    request.expectedOutput = outputLimit;
    return request;
}

ChatRequest ChatRequest::ofPrompt(std::string_view text, int outputLimit)
{
    return ofMessages({{Role::User, {{text}}}}, outputLimit);
}

std::string ChatRequest::fingerprint() const
{
    QCryptographicHash hash(QCryptographicHash::Sha256);
    hash.addData(QByteArrayView(fmt::format("{} {} {} ", stream, isCompaction, outputLimit)));
    body->addTo(hash);
    for (const auto& [name, value] : headers)
        hash.addData(name + ':' + value);
    return hash.result().toStdString();
}

void trimContext(ChatRequest& request, const ContextPolicy& policy)
{
    // Its caller keeps only the answer, so whatever was dropped from a compaction would be lost for good.
    if (request.isCompaction || (!policy.maxTokens && !policy.keepLast))
        return;
    auto [body, droppedTokens] = request.body->trimmed(policy);
    request.body = std::move(body);
    request.inputTokens -= droppedTokens;
}

} // namespace bw
