#pragma once

#include "core/protocol/chat_options.h"
#include "core/protocol/message.h"
#include "core/protocol/request_body.h"

#include <QByteArray>
#include <QList>

#include <memory>

namespace bw {

inline constexpr std::string_view kCompactionPath = "/responses/compact";

/// A body, and the few facts about it that the client's policies need.
struct ChatRequest {
    std::shared_ptr<const RequestBody> body;
    int inputTokens = 0; // an estimate
    int outputLimit = 0; // of all choices together; 0 if a caller's body names none
    int choices = 1;
    int expectedOutput = 0;
    bool stream = true;
    bool isCompaction = false; // a Responses conversation to be shortened, which has a path of its own
    QList<std::pair<QByteArray, QByteArray>> headers{}; // a caller's own, to pass on

    /// To be answered as a stream.
    static ChatRequest ofMessages(std::vector<Message> messages, int outputLimit,
                                  std::shared_ptr<const ChatOptions> options = {});
    /// The same, for one user message.
    static ChatRequest ofPrompt(std::string_view text, int outputLimit);
    /// Equal for requests that ask the same thing, whatever their markers.
    [[nodiscard]] std::string fingerprint() const;
};

void trimContext(ChatRequest& request, const ContextPolicy& policy);

} // namespace bw
