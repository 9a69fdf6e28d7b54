#pragma once

#include "core/client/records.h"
#include "core/protocol/answer.h"
#include "core/protocol/chat.h"

namespace bw {

/// An upstream, and one of its keys.
struct Placement {
    int model = 0;
    int key = 0;
};

/// How a request ended. The views last only as long as the callback.
struct Result {
    const RequestRecord& record;
    std::string_view text; // of a broken stream, all that came
    std::string_view raw;  // for an observed request: what it has not been given yet
    const Answer* last;    // the last attempt's answer, if there was one
    std::int64_t answerTokens;
    int key = 0; // of the last attempt
};

/// More of an answer. The views last only as long as the callback.
struct Output {
    std::string_view text;
    std::string_view raw;
    std::string_view rawFields;
    int model;
    int attempts;
};

/// Follows one request. Both calls may use its handle; only onResult may submit another, and neither may stop the
/// client.
class Requester {
public:
    /// For an observed request that asked for a stream.
    virtual void onOutput(const Output& /*output*/) {}
    virtual void onResult(const Result& result) = 0;

protected:
    ~Requester() = default;
};

struct Request {
    RequestId id = 0;
    Instant due{};
    ChatRequest chat;
    bool warmup = false;
    int route = 0; // an index into ClientConfig::routes
    Requester* requester = nullptr;
    bool isObserved = false;
    Turn turn{};
    std::optional<int> askedInput{}; // if the prompt was resized for the server's tokenizer
    std::string caller{};
    /// Where its conversation was last answered, and so is cached. It comes first within its rank.
    std::optional<Placement> favoured{};
    /// It names state that is stored there, so it can go nowhere else.
    bool isPinned = false;
};

} // namespace bw
