#pragma once

#include <QJsonObject>

#include <cstdint>
#include <string>
#include <string_view>

/// Token counts without a tokenizer: likely ones for reports and limiters, and upper bounds for the spend cap.
namespace bw {

class Json;

// Providers charge for an image by its pixels. The bounds are those of gpt-4o-mini, which counts the most.
inline constexpr int kUsualImageTokens = 1000;
inline constexpr int kMostImageTokens = 50'000;
/// Providers add instructions of their own for tools and schemas.
inline constexpr int kMostToolPromptTokens = 1000;

/// Four bytes a token for ASCII; other scripts take more, Chinese about 0.8 for each character.
int estimateTokens(std::string_view text);
/// The estimated tokens of all the input in a message, or in a whole request of any API.
int estimateTokensIn(const Json& request);
/// The input that a scenario's extra fields add to every request, such as tool definitions.
int estimateTokens(const QJsonObject& extra);

/// A count that errs high, and stays so for digits, code and Base64.
std::int64_t countTokensGenerously(std::string_view text);
/// Half as much again, which covers rare characters and random letters.
std::int64_t mostTokensIn(std::string_view text);

/// What in a request's body bears on the most that it can cost.
struct BodyFacts {
    std::int64_t textBytes = 0;       // no token is shorter than a byte
    std::int64_t mostOtherTokens = 0; // of images and files, and of what the provider adds for tools
    std::int64_t mostAudioTokens = 0;
    bool hasUnknownInput = false; // such as a file named by its id, which may fill the model's context
    bool hasAttachments = false;
    bool isPlainText = true; // it has no attachments, tools or schemas
    bool asksForAudio = false;
    std::string serviceTier;

    static BodyFacts of(const Json& body, std::size_t bytes);
    static BodyFacts of(const QJsonObject& extra);
    BodyFacts& operator+=(const BodyFacts& more);
};

} // namespace bw
