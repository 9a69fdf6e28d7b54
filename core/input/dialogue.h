#pragma once

#include "core/client/records.h"
#include "core/protocol/answer.h"
#include "core/protocol/chat_options.h"

#include <memory>
#include <vector>

namespace bw {

/// A session under way: what has been said, and what is still to come.
struct Dialogue {
    Turn turn;
    std::vector<Message> history{};
    std::vector<std::vector<Message>> script{}; // every turn, if they come from a file
    std::shared_ptr<const ChatOptions> options{};
    int outputLimit = 0; // of the request body that it plays, if that names one
    bool stream = true;
    int resizedBy = 0; // the tokens that the history lacks, by our estimate, of the size asked for

    [[nodiscard]] bool goesOn() const { return turn.number < turn.count; }
    /// `answer` may be null, and then only its text is known. A simulated one has a length but no text.
    void addAnswer(const Answer* answer, std::string_view text, int tokens, const std::string& model);
    /// The calls that wait for a result.
    [[nodiscard]] std::span<const ToolCall> openCalls() const;
    /// Adds a turn. Its results go to the calls that the model really made, which need not be the recorded ones.
    void addTurn(std::vector<Message> messages);
};

/// A recorded history, cut into the turns between its answers.
std::vector<std::vector<Message>> turnsIn(std::vector<Message> history);

} // namespace bw
