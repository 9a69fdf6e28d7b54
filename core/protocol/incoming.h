#pragma once

#include "core/protocol/chat.h"
#include "core/protocol/refusal.h"

#include <optional>
#include <string>
#include <variant>
#include <vector>

namespace bw {

/// A caller's request, ready to pass on.
struct Incoming {
    std::string model;
    ChatRequest chat;
    /// Ids of what a provider has stored, which the request builds on.
    std::vector<std::string> storedIds{};
    /// Hashes that tell its conversation from others: by the first question, and by the first answer too.
    std::size_t opening = 0;
    std::optional<std::size_t> conversation{};
};

enum class Conversations : std::uint8_t { Ignored, Hashed };

/// The request's body keeps every byte but the model, and whatever must be fitted to an upstream.
std::variant<Incoming, Refusal> readIncoming(Api api, std::string body, Conversations conversations);

} // namespace bw
