#include "core/protocol/request_reader.h"

#include "core/protocol/dialect.h"
#include "core/protocol/json.h"
#include "core/protocol/schema_example.h"

#include <algorithm>

namespace bw {
namespace {

bool endsWithResult(const Json& body)
{
    Json last;
    (body["messages"] ? body["messages"] : body["input"]).forEachItem([&](const Json& item) { last = item; });
    return last["role"].text() == "tool" || last["type"].text().ends_with("_output") ||
           last["content"].first()["type"].text() == "tool_result";
}

void readTool(const Json& body, RequestOutline& outline)
{
    const Json choice = body["tool_choice"];
    const std::string_view word = (choice.isString() ? choice : choice["type"]).text();
    const std::string_view chosen = (choice["function"] ? choice["function"] : choice)["name"].text();
    body["tools"].forEachItem([&](const Json& tool) {
        const Json function = tool["function"] ? tool["function"] : tool;
        const bool isFunction = tool["type"].text() == "function" || tool["input_schema"];
        if (word == "none" || !isFunction || !outline.tool.empty() ||
            (!chosen.empty() && function["name"].text() != chosen))
            return;
        outline.tool = function["name"].text();
        outline.arguments = exampleOf(tool["input_schema"] ? tool["input_schema"] : function["parameters"]);
        outline.needsCall = !chosen.empty() || word == "required" || word == "any" || !endsWithResult(body);
    });
}

void readFormat(const Json& body, RequestOutline& outline)
{
    for (const Json& format : {body["response_format"], body["text"]["format"], body["output_config"]["format"],
                               body["output_format"]}) {
        if (format["type"].text() == "json_schema")
            outline.json = exampleOf((format["json_schema"] ? format["json_schema"] : format)["schema"]);
        else if (format["type"].text() == "json_object")
            outline.json = R"({"answer":")" + std::string(kExampleText) + "\"}";
    }
}

EmbeddingShape embeddingsAskedBy(const Json& body)
{
    constexpr std::int64_t kMostDimensions = 8192;
    constexpr int kMostInputs = 2048;
    EmbeddingShape shape{.count = 0, .isBase64 = body["encoding_format"].text() == "base64"};
    body["input"].forEachItem([&](const Json& input) { shape.count += input.number() ? 0 : 1; });
    shape.count = std::clamp(shape.count, 1, kMostInputs);
    shape.dimensions = static_cast<int>(
        std::clamp<std::int64_t>(body["dimensions"].count().value_or(shape.dimensions), 1, kMostDimensions));
    return shape;
}

void appendText(const Json& value, std::string& text)
{
    text += value.text();
    value.forEachItem([&](const Json& item) { appendText(item, text); });
    value.forEachMember([&](std::string_view key, const Json& member) {
        if (key != "role" && key != "type" && key != "cache_control")
            appendText(member, text);
    });
}

} // namespace

std::vector<PromptPiece> promptPiecesOf(std::string_view body, int tokens)
{
    constexpr std::size_t kBytesOfAToken = 4;
    const JsonDocument document(body);
    std::string text = document.root()["tools"].spelled();
    for (const char* member : {"instructions", "system", "messages", "input", "prompt"})
        appendText(document.root()[member], text);
    std::vector<PromptPiece> pieces;
    for (std::size_t at = 0; at < text.size(); at += tokens * kBytesOfAToken) {
        const std::string_view piece = std::string_view(text).substr(at, tokens * kBytesOfAToken);
        pieces.push_back({std::hash<std::string_view>()(piece), estimateTokens(piece)});
    }
    return pieces;
}

std::optional<RequestOutline> outlineOf(std::string_view body)
{
    const JsonDocument document(body);
    const Json json = document.root();
    if (!json.isObject())
        return std::nullopt;
    RequestOutline outline{.model = std::string(json["model"].text()),
                           .inputTokens = estimateTokensIn(json),
                           .stream = json["stream"].isTrue(),
                           .asksForUsage = json["stream_options"]["include_usage"].isTrue()};
    for (const char* field : {"max_tokens", "max_output_tokens", "max_completion_tokens"})
        outline.outputLimit = json[field].count().value_or(outline.outputLimit);
    readTool(json, outline);
    readFormat(json, outline);
    outline.embeddings = embeddingsAskedBy(json);
    return outline;
}

std::optional<Api> apiAt(std::string_view path)
{
    for (const Api api : {Api::OpenAi, Api::Anthropic, Api::Responses, Api::Completions, Api::Embeddings}) {
        if (path.ends_with(Dialect::of(api).path()))
            return api;
    }
    return std::nullopt;
}

} // namespace bw
