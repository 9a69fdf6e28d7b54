#include "core/protocol/message.h"

#include "core/base/random.h"
#include "core/protocol/tokens.h"

#include <algorithm>
#include <climits>

namespace bw {

namespace {

constexpr std::size_t kFillerWordBytes = 4;
constexpr int kFillerWords = 1 << 16;

/// Three letters and a space: one token in every common vocabulary, and by our own estimate too.
std::string_view fillerText()
{
    static const std::string text = [] {
        constexpr std::string_view kWords =
            " the and for you are not but can all one new use way day out get see now how "
            "its who any may old big top set run map sea sun sky air car job end red key box";
        // Each word comes once in every forty, so that any tokenizer's count grows evenly with the length.
        std::vector<std::string_view> round;
        for (std::size_t at = 0; at < kWords.size(); at += kFillerWordBytes)
            round.push_back(kWords.substr(at, kFillerWordBytes));
        std::string words;
        Random random(0, Purpose::Filler, 0);
        for (std::size_t count = 0; count < kFillerWords; ++count) {
            const std::size_t next = count % round.size();
            std::swap(round[next], round[next + random() % (round.size() - next)]);
            words += round[next];
        }
        return words;
    }();
    return text;
}

/// System messages before it stay too.
std::size_t firstKeptMessage(const std::vector<MessageSize>& messages, const ContextPolicy& policy)
{
    std::int64_t tokens = 0;
    for (const MessageSize& message : messages)
        tokens += message.role == Role::System ? message.tokens : 0;
    std::size_t first = 0;
    int turns = 0;
    for (std::size_t index = messages.size(); index-- > 0;) {
        tokens += messages[index].role == Role::System ? 0 : messages[index].tokens;
        if (messages[index].role != Role::User && index > 0)
            continue;
        turns += messages[index].role == Role::User ? 1 : 0;
        const bool fits =
            tokens <= policy.maxTokens.value_or(INT_MAX) && turns <= policy.keepLast.value_or(INT_MAX);
        if (!fits && first > 0)
            break;
        first = index;
    }
    return first;
}

} // namespace

void appendFiller(std::string& out, std::uint32_t start, int tokens)
{
    std::size_t offset = start * kFillerWordBytes % fillerText().size();
    for (std::size_t left = tokens * kFillerWordBytes; left > 0; offset = 0) {
        const std::string_view piece = fillerText().substr(offset, left);
        out += piece;
        left -= piece.size();
    }
}

int Passage::tokens() const
{
    return isImage() ? kUsualImageTokens : text.tokens() + fillerTokens;
}

void appendWords(std::string& json, std::span<const Passage> passages)
{
    json += '"';
    for (const Passage& passage : passages) {
        json += passage.text.escaped();
        appendFiller(json, passage.fillerStart, passage.fillerTokens);
    }
    json += '"';
}

int Message::tokens() const
{
    int sum = 0;
    for (const Passage& passage : passages)
        sum += passage.tokens();
    for (const ToolCall& call : calls)
        sum += estimateTokens(call.name) + estimateTokens(call.arguments);
    return sum;
}

bool Message::hasImage() const
{
    return std::ranges::any_of(passages, &Passage::isImage);
}

bool Message::hasContent() const
{
    return std::ranges::any_of(passages, &Passage::tokens);
}

void Message::forEachPart(const std::function<void(std::span<const Passage>)>& visit) const
{
    for (auto first = passages.begin(); first != passages.end();) {
        const auto end =
            first->isImage() ? first + 1 : std::find_if(first, passages.end(), std::mem_fn(&Passage::isImage));
        if (std::any_of(first, end, std::mem_fn(&Passage::tokens)))
            visit({first, end});
        first = end;
    }
}

int forEachKeptMessage(const std::vector<MessageSize>& messages, const ContextPolicy& policy,
                       const std::function<void(std::size_t)>& keep)
{
    const std::size_t first = firstKeptMessage(messages, policy);
    int dropped = 0;
    for (std::size_t index = 0; index < messages.size(); ++index) {
        if (index >= first || messages[index].role == Role::System)
            keep(index);
        else
            dropped += messages[index].tokens;
    }
    return dropped;
}

} // namespace bw
