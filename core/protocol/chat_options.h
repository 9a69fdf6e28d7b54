#pragma once

#include "core/protocol/endpoint.h"
#include "core/protocol/message.h"
#include "core/protocol/tokens.h"

#include <optional>
#include <string>
#include <vector>

namespace bw {

struct Tool {
    std::string name;
    Passage description{};
    std::string schema{}; // of its arguments, as JSON
    bool isStrict = false;
};

enum class ToolChoice { Unsaid, Auto, None, Required, Named };
enum class AnswerFormat { Text, Json, Schema };

/// What a request asks for besides its messages, in no API's own words.
struct ChatOptions {
    std::vector<Tool> tools{};
    ToolChoice toolChoice = ToolChoice::Unsaid;
    std::string chosenTool{};
    bool forbidsParallelCalls = false;
    std::optional<double> temperature{};
    std::optional<double> topP{};
    std::vector<std::string> stop{};
    AnswerFormat format = AnswerFormat::Text;
    std::string schemaName{};
    std::string schema{};
    bool isSchemaStrict = false;
    /// Later requests will begin with this one, so it says so where a provider must be told to cache.
    bool marksCache = false;

    /// Members that only the API of the original body understands.
    struct OwnMember {
        std::string key;
        std::string text;
    };
    Api ownApi = Api::OpenAi;
    std::vector<OwnMember> ownMembers{};
    BodyFacts ownFacts{};

    /// An estimate of what the tools and the schema add to the input.
    [[nodiscard]] int tokens() const
    {
        constexpr int kTokensAroundATool = 18;
        int sum = estimateTokens(schema);
        for (const Tool& tool : tools)
            sum += kTokensAroundATool + estimateTokens(tool.name) + tool.description.tokens() +
                   estimateTokens(tool.schema);
        return sum;
    }
};

/// A request that can be written in any API.
struct Chat {
    std::vector<Message> messages;
    ChatOptions options{};
};

} // namespace bw
