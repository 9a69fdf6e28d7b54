#include "core/protocol/tokens.h"

#include "core/protocol/json.h"
#include "core/protocol/json_escapes.h"

#include <QJsonArray>
#include <QJsonDocument>

#include <algorithm>
#include <array>
#include <cstring>

namespace bw {
namespace {

constexpr int kMostLowDetailTokens = 3000;
/// On top of a token for each byte of a file, since each page is also read as an image.
constexpr int kMostPageTokens = 25'000;
constexpr int kMostSearchTokens = 50'000;
/// Bytes of Base64: at 8 kbit/s, a second has 1,333, and no provider counts over 32 tokens for it.
constexpr int kLeastBytesOfAnAudioToken = 40;
constexpr int kUsualBytesOfAMediaToken = 400;

using namespace std::string_view_literals;
constexpr std::array kTextFields{"content"sv,      "messages"sv, "text"sv,   "system"sv,   "input"sv,
                                 "instructions"sv, "prompt"sv,   "output"sv, "arguments"sv};
constexpr std::array<std::string_view, 7> kDefinitionFields{
    "tools", "functions", "tool_calls", "function_call", "response_format", "prediction", "documents"};

constexpr std::uint64_t kLowBits = 0x0101'0101'0101'0101;
constexpr std::uint64_t kHighBits = kLowBits << 7U;

/// The filler is the one ASCII byte whose high bit is set by adding 1.
std::size_t fillersIn(const std::array<std::uint64_t, 4>& ascii)
{
    std::uint64_t byLane = 0;
    for (const std::uint64_t word : ascii)
        byLane += ((word + kLowBits) & kHighBits) >> 7U;
    return (byLane * kLowBits) >> 56U;
}

/// A model reads a definition as JSON, in which an escape has two characters.
int estimateTokensOfDefinition(const Json& value)
{
    std::string text = value.spelled();
    if (!value.isString())
        std::ranges::replace(text, kEscapeFiller, 'n');
    return estimateTokens(text);
}

std::string_view urlOf(const Json& image)
{
    return image.isString() ? image.text() : image["url"].text();
}

/// The Base64 of an attached file, in any API; empty if it is only named.
std::string_view fileDataOf(const Json& part)
{
    for (const Json& data : {part["file"]["file_data"], part["file_data"], part["source"]["data"]}) {
        if (!data.text().empty() && !data.text().starts_with("http"))
            return data.text();
    }
    return {};
}

void notePart(const Json& part, BodyFacts& facts)
{
    constexpr std::array kTextTypes{"",         "text",     "input_text",  "output_text",       "refusal",
                                    "thinking", "tool_use", "tool_result", "redacted_thinking", "reasoning_text"};
    const std::string_view type = part["type"].text();
    if (type == "tool_result")
        part["content"].forEachItem([&](const Json& inner) { notePart(inner, facts); });
    if (std::ranges::contains(kTextTypes, type) && !part["image_url"])
        return;
    facts.hasAttachments = true;
    if (const Json image = part["image_url"]; image || type == "image" || type == "input_image") {
        facts.textBytes -= std::ssize(urlOf(image)) + std::ssize(fileDataOf(part));
        const bool isSmall = image["detail"].text() == "low" || part["detail"].text() == "low";
        facts.mostOtherTokens += isSmall ? kMostLowDetailTokens : kMostImageTokens;
        // Some servers take any kind of file in this part.
        facts.hasUnknownInput |= urlOf(image).starts_with("data:") && !urlOf(image).starts_with("data:image/");
    } else if (const std::string_view audio = part["input_audio"]["data"].text();
               !audio.empty() && !audio.starts_with("http")) {
        facts.textBytes -= std::ssize(audio);
        facts.mostAudioTokens += std::ssize(audio) / kLeastBytesOfAnAudioToken + 1;
    } else if (const std::string_view file = fileDataOf(part); !file.empty()) {
        facts.textBytes -= std::ssize(file);
        facts.mostOtherTokens += std::ssize(file) + kMostPageTokens;
    } else {
        facts.hasUnknownInput = true;
    }
}

void noteMember(std::string_view key, const Json& value, BodyFacts& facts)
{
    constexpr std::array kSearchFields{"web_search_options", "search_parameters", "enable_search", "plugins",
                                       "data_sources",       "mcp_servers"};
    constexpr std::array kStoredInputFields{"previous_response_id", "conversation", "cached_content"};
    if (key == "messages" || key == "input") {
        value.forEachItem([&](const Json& message) {
            for (const char* parts : {"content", "output"})
                message[parts].forEachItem([&](const Json& part) { notePart(part, facts); });
            facts.hasUnknownInput |= message["audio"].isObject() || message["type"].text() == "item_reference";
        });
    } else if (std::ranges::contains(kDefinitionFields, key)) {
        facts.isPlainText = false;
        facts.mostOtherTokens += kMostToolPromptTokens;
        value.forEachItem([&](const Json& tool) {
            const bool isHosted = !std::ranges::contains(std::array{"", "function", "custom"}, tool["type"].text());
            facts.mostOtherTokens += isHosted ? kMostSearchTokens : 0;
            facts.hasAttachments |= isHosted;
        });
    } else if (std::ranges::contains(kSearchFields, key) && (value.isTrue() || value.isObject() || value.first())) {
        facts.mostOtherTokens += kMostSearchTokens;
        facts.hasAttachments = true;
    } else if (std::ranges::contains(kStoredInputFields, key) || (key == "prompt" && value.isObject())) {
        facts.hasUnknownInput = true;
    } else if (key == "audio") {
        facts.asksForAudio = true;
    } else if (key == "service_tier") {
        facts.serviceTier = value.text().substr(0, 64);
    }
}

} // namespace

int estimateTokens(std::string_view text)
{
    // In twentieths of a token. A character's first byte in UTF-8 says how long it is.
    constexpr int kToken = 20;
    constexpr int kAscii = 5;
    constexpr int kTwoBytes = 10;
    constexpr int kThreeBytes = 16;
    constexpr int kFourBytes = 40;

    constexpr std::size_t kStretch = 32;
    std::int64_t twentieths = 0;
    for (; !text.empty(); text.remove_prefix(std::min(kStretch, text.size()))) {
        if (std::array<std::uint64_t, 4> words; text.size() >= kStretch) {
            std::memcpy(words.data(), text.data(), kStretch);
            if (((words[0] | words[1] | words[2] | words[3]) & kHighBits) == 0) {
                twentieths += (kStretch - fillersIn(words)) * kAscii;
                continue;
            }
        }
        for (const unsigned char byte : text.substr(0, kStretch)) {
            twentieths += (byte < kEscapeFiller ? kAscii : 0) + (byte >= 0xc0 ? kTwoBytes : 0) +
                          (byte >= 0xe0 ? kThreeBytes - kTwoBytes : 0) +
                          (byte >= 0xf0 ? kFourBytes - kThreeBytes : 0);
        }
    }
    return static_cast<int>((twentieths + kToken - 1) / kToken);
}

int estimateTokensIn(const Json& request)
{
    int tokens = estimateTokens(request.text());
    // A number in a list is a token's id.
    request.forEachItem([&](const Json& item) { tokens += item.number() ? 1 : estimateTokensIn(item); });
    request.forEachMember([&](std::string_view key, const Json& value) {
        if (key == "role" || key == "model")
            return;
        if (std::ranges::contains(kDefinitionFields, key) || (key == "input" && value.isObject()))
            tokens += estimateTokensOfDefinition(value);
        else if (std::ranges::contains(kTextFields, key))
            tokens += estimateTokensIn(value);
        else if (key == "image_url" || key == "source")
            tokens += kUsualImageTokens;
        else if (key == "file" || key == "input_audio")
            tokens +=
                kUsualImageTokens + static_cast<int>(value[key == "file" ? "file_data" : "data"].text().size() /
                                                     kUsualBytesOfAMediaToken);
    });
    return tokens;
}

int estimateTokens(const QJsonObject& extra)
{
    int tokens = 0;
    for (const char* field :
         {"tools", "functions", "system", "instructions", "response_format", "text", "documents"}) {
        if (extra.contains(field))
            tokens += estimateTokens(
                QJsonDocument(QJsonArray{extra[field]}).toJson(QJsonDocument::Compact).toStdString());
    }
    return tokens;
}

std::int64_t countTokensGenerously(std::string_view text)
{
    // A token for up to three lower-case letters and the space before them, for two bytes of three in other
    // scripts, and for each byte of anything else.
    constexpr int kLettersInAToken = 3;
    std::int64_t thirds = 0;
    int letters = 0;
    unsigned char previous = 0;
    for (const unsigned char byte : text) {
        const bool isLetter = byte >= 'a' && byte <= 'z';
        letters = isLetter ? letters + 1 : 0;
        if (isLetter)
            thirds += letters % kLettersInAToken == 1 && (letters > 1 || previous != ' ') ? 3 : 0;
        else
            thirds += byte >= 0x80 ? 2 : 3;
        previous = byte;
    }
    return (thirds + 2) / 3;
}

std::int64_t mostTokensIn(std::string_view text)
{
    return std::min<std::int64_t>(countTokensGenerously(text) * 3 / 2 + 1, std::ssize(text));
}

BodyFacts& BodyFacts::operator+=(const BodyFacts& more)
{
    textBytes += more.textBytes;
    mostOtherTokens += more.mostOtherTokens;
    mostAudioTokens += more.mostAudioTokens;
    hasUnknownInput |= more.hasUnknownInput;
    hasAttachments |= more.hasAttachments;
    isPlainText &= more.isPlainText;
    asksForAudio |= more.asksForAudio;
    if (!more.serviceTier.empty())
        serviceTier = more.serviceTier;
    return *this;
}

BodyFacts BodyFacts::of(const Json& body, std::size_t bytes)
{
    BodyFacts facts;
    facts.textBytes = static_cast<std::int64_t>(bytes);
    body.forEachMember([&](std::string_view key, const Json& value) {
        if (value)
            noteMember(key, value, facts);
    });
    facts.hasAttachments |= facts.hasUnknownInput;
    facts.isPlainText &= !facts.hasAttachments;
    return facts;
}

BodyFacts BodyFacts::of(const QJsonObject& extra)
{
    const std::string text = QJsonDocument(extra).toJson(QJsonDocument::Compact).toStdString();
    const JsonDocument document(text);
    return of(document.root(), text.size());
}

} // namespace bw
