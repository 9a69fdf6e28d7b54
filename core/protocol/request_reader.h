#pragma once

#include "core/protocol/endpoint.h"
#include "core/protocol/request_body.h"
#include "core/protocol/response_writer.h"

#include <optional>
#include <string>

namespace bw {

/// What a server needs to know of a request in any API.
struct RequestOutline {
    std::string model;
    int inputTokens = 0;          // an estimate
    std::int64_t outputLimit = 0; // 0 if it names none
    bool stream = false;
    bool asksForUsage = false;
    std::string tool{};      // that the answer may call
    bool needsCall = false;  // the request insists on a call, or has not just brought the result of one
    std::string arguments{}; // that the tool accepts
    std::string json{};      // an answer in the format that it asks for
    EmbeddingShape embeddings{};
};

/// Nothing if the body is not a JSON object.
std::optional<RequestOutline> outlineOf(std::string_view body);

/// The text of the body's tools and messages, cut into pieces of about so many tokens.
std::vector<PromptPiece> promptPiecesOf(std::string_view body, int tokens);

/// The API whose requests are posted to this path.
std::optional<Api> apiAt(std::string_view path);

} // namespace bw
