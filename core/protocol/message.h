#pragma once

#include "core/base/enum_names.h"
#include "core/policy/settings.h"
#include "core/protocol/text.h"

#include <cstdint>
#include <functional>
#include <memory>
#include <span>
#include <string>
#include <vector>

namespace bw {

enum class Role : std::uint8_t { System, User, Assistant, Tool };
constexpr auto namesOf(Role /*tag*/)
{
    return names("system", "user", "assistant", "tool");
}

/// Literal text, then generated words. Those are spelt out only as a body is written, so a long prompt that
/// waits in a queue, or is only simulated, takes no memory.
struct Passage {
    enum class Kind : std::uint8_t {
        Words,
        Marker, // only there to defeat providers' caches
        Image,  // the text is its URL, which may hold the data
        SmallImage,
    };

    Text text{};
    int fillerTokens = 0;
    std::uint32_t fillerStart = 0;
    Kind kind = Kind::Words;

    [[nodiscard]] bool isImage() const { return kind == Kind::Image || kind == Kind::SmallImage; }
    /// An estimate.
    [[nodiscard]] int tokens() const;
};

/// Appends the words of the passages as one JSON string.
void appendWords(std::string& json, std::span<const Passage> passages);

struct ToolCall {
    std::string id{};
    std::string name{};
    std::string arguments{};    // a JSON object
    std::string extraContent{}; // JSON that Gemini wants back with the call
    std::int64_t index = -1;    // by which a stream names it
};

/// The reasoning behind an answer. A model that calls tools wants it back, and other models refuse it.
struct Thought {
    std::string model;
    Text text{};
    std::string signature{};
};

struct Message {
    Role role = Role::User;
    std::vector<Passage> passages;
    std::vector<ToolCall> calls{};
    std::string callId{}; // of the call whose result this is
    std::shared_ptr<const Thought> thought{};

    /// An estimate.
    [[nodiscard]] int tokens() const;
    [[nodiscard]] bool hasImage() const;
    [[nodiscard]] bool hasContent() const;
    [[nodiscard]] bool isThoughtOf(std::string_view model) const { return thought && thought->model == model; }
    /// Gives each image alone, and each run of words that is not empty.
    void forEachPart(const std::function<void(std::span<const Passage>)>& visit) const;
};

/// `tokens` common words of one token each.
void appendFiller(std::string& out, std::uint32_t start, int tokens);

struct MessageSize {
    Role role;
    int tokens;
};

/// Calls `keep` with the index of each message that a context policy keeps. Returns the tokens of the others.
int forEachKeptMessage(const std::vector<MessageSize>& messages, const ContextPolicy& policy,
                       const std::function<void(std::size_t)>& keep);

} // namespace bw
