#include "core/base/failure.h"
#include "core/protocol/body_writer.h"
#include "core/protocol/dialect.h"
#include "core/protocol/error_body.h"
#include "core/protocol/json.h"

#include <cctype>

namespace bw {
namespace {

constexpr std::string_view kBreakpoint = R"(,"cache_control":{"type":"ephemeral"}})";

/// Has the provider cache everything up to the block that was written last.
void markCache(std::string& out)
{
    if (out.back() == '}')
        out.replace(out.size() - 1, 1, kBreakpoint);
}

void writeImage(std::string& out, std::string_view url)
{
    constexpr std::string_view kData = "data:";
    out += R"({"type":"image","source":{"type":)";
    if (url.starts_with(kData)) {
        const std::string_view type = url.substr(kData.size(), url.find_first_of(";,") - kData.size());
        append(out, R"("base64","media_type":")", type, R"(","data":")", url.substr(url.find(',') + 1));
    } else {
        append(out, R"("url","url":")", url);
    }
    out += R"("}})";
}

void writeParts(std::string& out, const Message& message)
{
    message.forEachPart([&](std::span<const Passage> part) {
        separate(out);
        if (part.front().isImage()) {
            writeImage(out, part.front().text.escaped());
            return;
        }
        out += R"({"type":"text","text":)";
        appendWords(out, part);
        out += '}';
    });
}

/// Other providers put colons and dots in ids, which this one refuses.
std::string quotedId(std::string id)
{
    std::ranges::replace_if(id, [](unsigned char byte) { return std::isalnum(byte) == 0 && byte != '-'; }, '_');
    return '"' + id + '"';
}

void writeBlocks(std::string& out, const Message& message, std::string_view model)
{
    if (message.role == Role::Tool) {
        separate(out);
        append(out, R"({"type":"tool_result","tool_use_id":)", quotedId(message.callId), R"(,"content":[)");
        writeParts(out, message);
        out += "]}";
        return;
    }
    if (message.isThoughtOf(model) && !message.thought->signature.empty()) {
        separate(out);
        append(out, R"({"type":"thinking","thinking":")", message.thought->text.escaped(), R"(","signature":)",
               jsonString(message.thought->signature), '}');
    }
    writeParts(out, message);
    for (const ToolCall& call : message.calls) {
        separate(out);
        append(out, R"({"type":"tool_use","id":)", quotedId(call.id), R"(,"name":)", jsonString(call.name),
               R"(,"input":)", call.arguments, '}');
    }
}

void writeMessages(std::string& out, const ChatView& chat, std::string_view model)
{
    out += '[';
    const Message* open = nullptr; // whose list of blocks is not closed yet
    for (const Message& message : chat.messages) {
        const bool isAssistant = message.role == Role::Assistant;
        if (message.role == Role::System || (isAssistant && !message.hasContent() && message.calls.empty()))
            continue;
        // The results of one turn's calls must all be in one message.
        if (!open || open->role != Role::Tool || isAssistant) {
            out += std::exchange(open, nullptr) ? "]}" : "";
            separate(out);
            out += isAssistant ? R"({"role":"assistant","content":)" : R"({"role":"user","content":)";
            if (!chat.options.marksCache && message.role != Role::Tool && message.calls.empty() &&
                !message.hasImage()) {
                appendWords(out, message.passages);
                out += '}';
                continue;
            }
            out += '[';
            open = &message;
        }
        writeBlocks(out, message, model);
    }
    if (open && chat.options.marksCache)
        markCache(out);
    out += open ? "]}]" : "]";
}

void writeSystem(BodyWriter& body, const ChatView& chat)
{
    Message system;
    for (const Message& message : chat.messages) {
        if (message.role != Role::System)
            continue;
        if (!system.passages.empty())
            system.passages.push_back({"\n\n"});
        system.passages.insert(system.passages.end(), message.passages.begin(), message.passages.end());
    }
    if (!system.hasContent())
        return;
    body.write("system", [&](std::string& out) {
        if (!chat.options.marksCache) {
            appendWords(out, system.passages);
            return;
        }
        out += '[';
        writeParts(out, system);
        markCache(out);
        out += ']';
    });
}

std::string toolChoiceOf(const ChatOptions& options)
{
    std::string choice = R"({"type":"auto")";
    if (options.toolChoice == ToolChoice::None)
        return R"({"type":"none"})";
    if (options.toolChoice == ToolChoice::Required)
        choice = R"({"type":"any")";
    else if (options.toolChoice == ToolChoice::Named)
        choice = R"({"type":"tool","name":)" + jsonString(options.chosenTool);
    return choice + (options.forbidsParallelCalls ? R"(,"disable_parallel_tool_use":true})" : "}");
}

void writeAnthropicFields(BodyWriter& body, const ChatView& chat)
{
    const ChatOptions& options = chat.options;
    if (chat.outputLimit == 0)
        body.add("max_tokens", "4096"); // this API requires a limit, and every model allows this one
    body.strings("stop_sequences", options.stop);
    body.list("tools", options.tools, [&](std::string& out, const Tool& tool) {
        separate(out);
        out += '{';
        appendTool(out, tool, "input_schema");
        out += tool.isStrict ? R"(,"strict":true})" : "}";
        if (options.marksCache && &tool == &options.tools.back())
            markCache(out);
    });
    if (!options.tools.empty() && (options.toolChoice != ToolChoice::Unsaid || options.forbidsParallelCalls))
        body.add("tool_choice", toolChoiceOf(options));
    if (options.format == AnswerFormat::Schema)
        body.add("output_config", R"({"format":{"type":"json_schema","schema":)" + options.schema + "}}");
    writeSystem(body, chat);
    body.write("messages", [&](std::string& out) { writeMessages(out, chat, body.model()); });
}

class AnthropicDialect final : public Dialect {
public:
    [[nodiscard]] Api format() const override { return Api::Anthropic; }
    [[nodiscard]] const char* path() const override { return "/messages"; }

    [[nodiscard]] Headers headers(const QByteArray& key) const override
    {
        Headers all{{"anthropic-version", "2023-06-01"}};
        if (!key.isEmpty())
            all.append({"x-api-key", key});
        return all;
    }

    void readEvent(const Json& event, Answer& answer) const override
    {
        const std::string_view type = event["type"].text();
        if (type == "content_block_delta") {
            readBlock(event["delta"], event["index"].count(), answer);
        } else if (type == "content_block_start") {
            readBlock(event["content_block"], event["index"].count(), answer);
        } else if (type == "message_start") {
            noteModel(event["message"]["model"], answer);
            readUsage(event["message"]["usage"], answer.usage);
            noteServiceTier(event["message"]["usage"]["service_tier"], answer);
            answer.usage.output.reset(); // a placeholder until message_delta
        } else if (type == "message_delta") {
            answer.noteFinishReason(event["delta"]["stop_reason"].text());
            readUsage(event["usage"], answer.usage);
        } else if (type == "message_stop") {
            answer.hasEndMarker = true;
        } else if (type == "error" || isError(event["error"])) {
            answer.problem = problemIn(event, answer.status);
        }
    }

    bool readWhole(const Json& body, Answer& answer) const override
    {
        readEvent(body, answer);
        noteModel(body["model"], answer);
        readUsage(body["usage"], answer.usage);
        noteServiceTier(body["usage"]["service_tier"], answer);
        answer.noteFinishReason(body["stop_reason"].text());
        body["content"].forEachItem([&](const Json& block) { readBlock(block, {}, answer); });
        return body["content"].isArray();
    }

    [[nodiscard]] QString obstacleIn(const Chat& chat) const override
    {
        if (chat.options.format == AnswerFormat::Json)
            return Tr::tr("JSON mode without a schema");
        return chat.options.temperature > 1 ? Tr::tr("a temperature above 1") : QString();
    }

private:
    void writeFields(BodyWriter& body, const ChatView& chat) const override { writeAnthropicFields(body, chat); }

    static void readBlock(const Json& block, std::optional<std::int64_t> index, Answer& answer)
    {
        constexpr std::size_t kLongestSignature = 1 << 20;
        block.forEachMember([&](std::string_view key, const Json& value) {
            if (key == "text")
                answer.text += value.text();
            else if (key == "thinking")
                answer.reasoning += value.text();
            else if (key == "signature")
                answer.signature = value.text().substr(0, kLongestSignature);
            else if (key == "partial_json")
                answer.noteCall(index, {}, {}, value.text());
            else if (key == "name" && block["type"].text() != "tool_use")
                answer.toolCalls += value.text(); // the provider runs this tool itself
            else if (key == "name")
                answer.noteCall(index, block["id"].text(), value.text(), index ? "" : block["input"].spelled());
        });
    }

    static void readUsage(const Json& reported, Usage& usage)
    {
        usage.inputLeavesOutCache = true;
        keepLatest(usage.input, reported["input_tokens"]);
        keepLatest(usage.output, reported["output_tokens"]);
        keepLatest(usage.cached, reported["cache_read_input_tokens"]);
        keepLatest(usage.cacheWrite, reported["cache_creation_input_tokens"]);
        keepLatest(usage.cacheWriteHour, reported["cache_creation"]["ephemeral_1h_input_tokens"]);
        keepLatest(usage.reasoning, reported["output_tokens_details"]["thinking_tokens"]);
        if (const auto cost = reported["cost"].number())
            usage.cost = cost;
    }
};

} // namespace

const Dialect& anthropicDialect()
{
    static const AnthropicDialect dialect;
    return dialect;
}

} // namespace bw
