#include "core/input/dialogue.h"

#include "core/protocol/chat_reader.h"

#include <fmt/format.h>

#include <algorithm>

namespace bw {

void Dialogue::addAnswer(const Answer* answer, std::string_view text, int tokens, const std::string& model)
{
    Message message{Role::Assistant, {{text}}};
    if (answer && options && !options->tools.empty())
        message.calls = answer->calls;
    std::erase_if(message.calls, [](const ToolCall& call) { return call.name.empty(); });
    for (ToolCall& call : message.calls) {
        call.arguments = argumentsOrNone(call.arguments);
        if (call.id.empty())
            call.id = fmt::format("call_{}_{}", turn.number, &call - message.calls.data());
    }
    if (!message.calls.empty() && !answer->reasoning.empty())
        message.thought = std::make_shared<const Thought>(Thought{model, answer->reasoning, answer->signature});
    // Providers refuse a message that is blank.
    if (message.calls.empty() && text.find_first_not_of(" \t\r\n") == std::string_view::npos)
        message.passages = {{{}, !answer || answer->simulatedTokens > 0 ? std::max(tokens, 1) : 1}};
    history.push_back(std::move(message));
}

std::span<const ToolCall> Dialogue::openCalls() const
{
    return history.empty() ? std::span<const ToolCall>() : history.back().calls;
}

void Dialogue::addTurn(std::vector<Message> messages)
{
    std::vector<Message> results;
    for (const ToolCall& call : openCalls()) {
        const auto recorded = std::ranges::find(messages, Role::Tool, &Message::role);
        results.push_back({Role::Tool, {{"No result."}}, {}, call.id});
        if (recorded == messages.end())
            continue;
        results.back().passages = std::move(recorded->passages);
        messages.erase(recorded);
    }
    std::ranges::move(results, std::back_inserter(history));
    for (Message& message : messages) {
        if (message.role == Role::Tool) {
            message.role = Role::User;
            message.callId.clear();
            if (!message.hasContent())
                message.passages = {{"No result."}};
        }
        history.push_back(std::move(message));
    }
}

std::vector<std::vector<Message>> turnsIn(std::vector<Message> history)
{
    std::vector<std::vector<Message>> turns(1);
    bool isAsked = false;
    for (Message& message : history) {
        if (message.role != Role::Assistant) {
            isAsked = isAsked || message.role != Role::System;
            turns.back().push_back(std::move(message));
        } else if (std::exchange(isAsked, false)) {
            turns.emplace_back();
        }
    }
    if (!isAsked && turns.size() > 1)
        turns.pop_back();
    return turns;
}

} // namespace bw
