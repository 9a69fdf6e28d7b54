#include "core/protocol/incoming.h"

#include "core/protocol/answer.h"
#include "core/protocol/json.h"
#include "core/protocol/written_body.h"

#include <QHash>

namespace bw {
namespace {

/// The ends of each text are enough, and keep large prompts cheap. Cache marks move from turn to turn.
void addTexts(const Json& value, std::size_t& hash)
{
    constexpr std::size_t kEnd = 512;
    if (const std::string_view text = value.text(); !text.empty()) {
        const std::size_t size = std::min(text.size(), kEnd);
        hash = qHashBits(text.data(), size, qHashBits(text.data() + text.size() - size, size, hash + text.size()));
    }
    value.forEachItem([&](const Json& item) { addTexts(item, hash); });
    value.forEachMember([&](std::string_view key, const Json& member) {
        if (key != "type" && key != "cache_control")
            addTexts(member, hash);
    });
}

void noteConversation(const Json& body, Incoming& incoming)
{
    const Json messages = body["messages"] ? body["messages"] : body["input"];
    messages.forEachItem([&](const Json& message) {
        if (incoming.conversation)
            return;
        if (const std::string_view role = message["role"].text(); role == "user")
            addTexts(message["content"], incoming.opening);
        else if (role != "system" && role != "developer")
            addTexts(message, incoming.conversation.emplace(incoming.opening + 1));
    });
    if (messages.isString())
        addTexts(messages, incoming.opening);
}

void noteStoredIds(const Json& body, std::vector<std::string>& ids)
{
    const auto note = [&](const Json& id) {
        if (!id.text().empty())
            ids.emplace_back(id.text());
    };
    note(body["previous_response_id"]);
    note(body["conversation"]);
    note(body["conversation"]["id"]);
    body["input"].forEachItem([&](const Json& item) {
        if (item["type"].text() == "item_reference")
            note(item["id"]);
    });
}

/// `json` was parsed with masked escapes, which would change a name that has one.
std::string readModelName(const Json& json, const WrittenText& text)
{
    const auto member = std::ranges::find(text.members, WrittenText::Kind::Model, &WrittenText::Member::kind);
    if (member == text.members.end() || !member->value.contains('\\'))
        return std::string(json["model"].text());
    const JsonDocument name(member->value);
    return std::string(name.root().text());
}

} // namespace

std::variant<Incoming, Refusal> readIncoming(Api api, std::string body, Conversations conversations)
{
    if (constexpr std::string_view kByteOrderMark = "\xEF\xBB\xBF"; body.starts_with(kByteOrderMark))
        body.erase(0, kByteOrderMark.size());
    const JsonDocument document(body, JsonDocument::Escapes::Masked);
    const Json json = document.root();
    if (!json.isObject())
        return Refusal{400, "bad_json", "The body must be a JSON object in UTF-8, nested no more than 128 deep."};
    const bool needsMessages = formatOf(api) == Api::OpenAi || api == Api::Anthropic;
    if (!json["model"].isString() || (needsMessages && !json["messages"].first()))
        return Refusal{400, "missing_field",
                       needsMessages ? "The body needs a model and at least one message."
                                     : "The body needs a model."};
    if (api == Api::Responses && json["background"].isTrue())
        return Refusal{400, "unsupported_parameter",
                       "The gateway does not take background requests, since it could not count what they cost."};
    auto text = std::make_shared<const WrittenText>(api, std::move(body), json);
    if (text->choices > kMostChoices)
        return Refusal{400, "too_many_choices", "The gateway passes on at most 128 choices (n)."};
    const bool stream = text->stream;
    std::string model = readModelName(json, *text);
    Incoming incoming{std::move(model),
                      WrittenBody::requestOf(std::move(text), {.isPassedOn = true, .addsUsage = stream})};
    if (conversations == Conversations::Hashed)
        noteConversation(json, incoming);
    if (api == Api::Responses)
        noteStoredIds(json, incoming.storedIds);
    return incoming;
}

} // namespace bw
