#pragma once

#include "core/protocol/message.h"
#include "core/protocol/written_body.h"

#include <deque>
#include <memory>
#include <string>
#include <vector>

namespace bw {

/// One record of a prompt file: a request body, or what one user says.
struct Conversation {
    /// A turn is the messages that are added before each request.
    std::vector<std::vector<Message>> turns{};
    std::shared_ptr<const WrittenText> body{};
};

/// A message as a file spells it.
struct Said {
    Role role = Role::User;
    std::string text;
    bool beginsTurn = false;
};

/// The records of a prompt file, in little more memory than their text. Short ones are packed end to end, and
/// unpacked for each request; long ones are made ready once.
class PromptList {
public:
    /// For a file of this size.
    void reserve(std::size_t bytes);
    void add(std::span<const Said> messages);
    /// `json` is `text` parsed.
    void addBody(Api api, std::string_view text, const Json& json);

    [[nodiscard]] std::size_t size() const { return m_starts.size(); }
    [[nodiscard]] bool empty() const { return m_starts.empty(); }
    [[nodiscard]] bool hasLaterTurns() const { return m_hasLaterTurns; }
    [[nodiscard]] std::shared_ptr<const Conversation> at(std::size_t index) const;

private:
    void addPrepared(Conversation conversation);

    std::string m_packed;
    std::deque<std::uint32_t> m_starts;
    std::vector<std::shared_ptr<const Conversation>> m_prepared;
    bool m_hasLaterTurns = false;
};

} // namespace bw
