#include "core/input/tiny_request.h"

#include "core/protocol/tokens.h"

namespace bw {

ChatRequest tinyRequest(const Model& model, const Prompt& prompt)
{
    const bool isEmbedding = model.endpoint.api == Api::Embeddings;
    const int outputLimit = model.reasoning ? 512 : 16; // thinking counts toward the limit
    ChatRequest request = ChatRequest::ofPrompt("Reply with the one word OK.", isEmbedding ? 1 : outputLimit);
    request.inputTokens += estimateTokens(prompt.extra);
    request.expectedOutput = std::min(2, request.outputLimit);
    request.stream = prompt.stream && !isEmbedding;
    return request;
}

} // namespace bw
