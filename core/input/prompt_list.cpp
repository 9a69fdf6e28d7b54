#include "core/input/prompt_list.h"

#include "core/protocol/json.h"

#include <algorithm>
#include <array>
#include <bit>
#include <cstring>

namespace bw {

namespace {

// UTF-8 has no byte from 0xF8 up, so those mark where things begin.
constexpr unsigned char kFirstRole = 0xF8;
constexpr unsigned char kNextTurn = 0xFC;
constexpr unsigned char kBody = 0xFD;
constexpr unsigned char kPrepared = 0xFE;

/// From these sizes on, being ready adds under a half to the memory.
constexpr std::size_t kLongMessage = 1024;
constexpr std::size_t kLongBody = 2048;

bool isMark(unsigned char byte)
{
    return byte >= kFirstRole;
}

Conversation conversationOfBody(Api api, std::string_view text, const Json& json)
{
    auto body = std::make_shared<WrittenText>(api, std::string(text), json);
    body->prepareForReplay();
    return {.body = std::move(body)};
}

void addMessage(Conversation& conversation, Role role, std::string_view text, bool beginsTurn)
{
    if (beginsTurn || conversation.turns.empty())
        conversation.turns.emplace_back();
    conversation.turns.back().push_back({role, {{Text::counted(text)}}});
}

Conversation unpacked(std::string_view record)
{
    Conversation conversation;
    do {
        const bool beginsTurn = record.starts_with(static_cast<char>(kNextTurn));
        record.remove_prefix(beginsTurn ? 1 : 0);
        Role role = Role::User;
        if (!record.empty() && isMark(record.front())) {
            role = static_cast<Role>(static_cast<unsigned char>(record.front()) - kFirstRole);
            record.remove_prefix(1);
        }
        const std::string_view text(record.begin(), std::ranges::find_if(record, isMark));
        addMessage(conversation, role, text, beginsTurn);
        record.remove_prefix(text.size());
    } while (!record.empty());
    return conversation;
}

} // namespace

void PromptList::reserve(std::size_t bytes)
{
    // Text grows by at most half on becoming UTF-8. What is never written to takes no memory.
    m_packed.reserve(bytes + bytes / 2);
}

void PromptList::addPrepared(Conversation conversation)
{
    const auto index = static_cast<std::uint32_t>(m_prepared.size());
    m_prepared.push_back(std::make_shared<const Conversation>(std::move(conversation)));
    m_packed += static_cast<char>(kPrepared);
    m_packed += std::string_view(std::bit_cast<std::array<char, sizeof index>>(index).data(), sizeof index);
}

void PromptList::add(std::span<const Said> messages)
{
    m_starts.push_back(static_cast<std::uint32_t>(m_packed.size()));
    std::size_t bytes = 0;
    for (const Said& message : messages) {
        bytes += message.text.size();
        m_hasLaterTurns = m_hasLaterTurns || message.beginsTurn;
    }
    if (bytes >= kLongMessage * messages.size()) {
        Conversation conversation;
        for (const Said& message : messages)
            addMessage(conversation, message.role, message.text, message.beginsTurn);
        addPrepared(std::move(conversation));
        return;
    }
    for (const Said& message : messages) {
        if (message.beginsTurn)
            m_packed += static_cast<char>(kNextTurn);
        if (messages.size() > 1 || message.role != Role::User)
            m_packed += static_cast<char>(kFirstRole + static_cast<int>(message.role));
        m_packed += message.text;
    }
}

void PromptList::addBody(Api api, std::string_view text, const Json& json)
{
    m_starts.push_back(static_cast<std::uint32_t>(m_packed.size()));
    if (text.size() >= kLongBody) {
        addPrepared(conversationOfBody(api, text, json));
        return;
    }
    m_packed += static_cast<char>(kBody);
    m_packed += static_cast<char>(api);
    m_packed += text;
}

std::shared_ptr<const Conversation> PromptList::at(std::size_t index) const
{
    const std::size_t end = index + 1 < size() ? m_starts[index + 1] : m_packed.size();
    const std::string_view record = std::string_view(m_packed).substr(m_starts[index], end - m_starts[index]);
    if (record.starts_with(static_cast<char>(kPrepared))) {
        std::uint32_t prepared = 0;
        std::memcpy(&prepared, &record[1], sizeof prepared);
        return m_prepared[prepared];
    }
    if (!record.starts_with(static_cast<char>(kBody)))
        return std::make_shared<const Conversation>(unpacked(record));
    const JsonDocument document(record.substr(2));
    return std::make_shared<const Conversation>(
        conversationOfBody(static_cast<Api>(record[1]), record.substr(2), document.root()));
}

} // namespace bw
