#include "core/base/failure.h"
#include "core/protocol/body_writer.h"
#include "core/protocol/dialect.h"
#include "core/protocol/error_body.h"
#include "core/protocol/json.h"

namespace bw {
namespace {

/// OpenAI chat completions, and the many servers that copy it.
class ChatDialect : public Dialect {
public:
    [[nodiscard]] Api format() const override { return Api::OpenAi; }
    [[nodiscard]] const char* path() const override { return "/chat/completions"; }
    [[nodiscard]] bool needsUsageOption() const override { return true; }

    [[nodiscard]] const char* limitKey(const BodyShape& shape, bool isSwapped) const override
    {
        return shape.usesCompletionCap == isSwapped ? "max_tokens" : "max_completion_tokens";
    }

    [[nodiscard]] QString obstacleIn(const Chat& chat) const override
    {
        const auto isImageResult = [](const Message& message) {
            return message.role == Role::Tool && message.hasImage();
        };
        return std::ranges::any_of(chat.messages, isImageResult) ? Tr::tr("an image in a tool's result")
                                                                 : QString();
    }

    void readEvent(const Json& event, Answer& answer) const override
    {
        // One pass over the members: this runs for every token.
        event.forEachMember([&](std::string_view key, const Json& value) {
            if (key == "choices")
                value.forEachItem([&](const Json& choice) { readChoice(choice, answer); });
            else if (key == "usage")
                readUsage(value, answer.usage);
            else if (key == "model")
                noteModel(value, answer);
            else if (key == "service_tier")
                noteServiceTier(value, answer);
            else if ((key == "error" && isError(value)) || (key == "object" && value.text() == "error"))
                answer.problem = problemIn(event, answer.status);
        });
    }

    bool readWhole(const Json& body, Answer& answer) const override
    {
        readEvent(body, answer);
        return body["choices"].isArray();
    }

private:
    void writeFields(BodyWriter& body, const ChatView& chat) const override
    {
        const ChatOptions& options = chat.options;
        body.strings("stop", options.stop);
        body.list("tools", options.tools, [](std::string& out, const Tool& tool) {
            separate(out);
            out += R"({"type":"function","function":{)";
            appendTool(out, tool, "parameters");
            out += tool.isStrict ? R"(,"strict":true}})" : "}}";
        });
        if (options.toolChoice == ToolChoice::Named)
            body.add("tool_choice",
                     R"({"type":"function","function":{"name":)" + jsonString(options.chosenTool) + "}}");
        else if (options.toolChoice != ToolChoice::Unsaid)
            body.add("tool_choice", wordFor(options.toolChoice));
        if (options.forbidsParallelCalls)
            body.add("parallel_tool_calls", "false");
        if (options.format == AnswerFormat::Json)
            body.add("response_format", R"({"type":"json_object"})");
        else if (options.format == AnswerFormat::Schema)
            body.add("response_format", R"({"type":"json_schema","json_schema":{)" + schemaMembers(options) + "}}");
        body.list("messages", chat.messages, [&](std::string& out, const Message& message) {
            writeMessage(out, message, message.isThoughtOf(body.model()));
        });
    }

    static void writePart(std::string& out, std::span<const Passage> part)
    {
        separate(out);
        out += part.front().isImage() ? R"({"type":"image_url","image_url":{"url":)" : R"({"type":"text","text":)";
        appendWords(out, part);
        if (part.front().isImage())
            out += part.front().kind == Passage::Kind::SmallImage ? R"(,"detail":"low"})" : "}";
        out += '}';
    }

    static void writeMessage(std::string& out, const Message& message, bool isOwn)
    {
        separate(out);
        append(out, R"({"role":")", nameOf(message.role), R"(","content":)");
        if (message.hasImage()) {
            out += '[';
            message.forEachPart([&](std::span<const Passage> part) { writePart(out, part); });
            out += ']';
        } else if (message.calls.empty() || message.hasContent()) {
            appendWords(out, message.passages);
        } else {
            out += "null";
        }
        if (message.role == Role::Tool)
            append(out, R"(,"tool_call_id":)", jsonString(message.callId));
        if (isOwn && !message.thought->text.empty())
            append(out, R"(,"reasoning_content":")", message.thought->text.escaped(), '"');
        for (const ToolCall& call : message.calls) {
            append(out, &call == message.calls.data() ? R"(,"tool_calls":[)" : ",", R"({"id":)",
                   jsonString(call.id), R"(,"type":"function","function":{"name":)", jsonString(call.name),
                   R"(,"arguments":)", jsonString(call.arguments), '}');
            if (isOwn && !call.extraContent.empty())
                append(out, R"(,"extra_content":)", call.extraContent);
            out += '}';
        }
        out += message.calls.empty() ? "}" : "]}";
    }

    static void readCall(const Json& call, const Json& function, Answer& answer)
    {
        // A custom tool's call has `input` in place of arguments.
        answer.noteCall(call["index"].count(), call["id"].text(), function["name"].text(),
                        (function["input"] ? function["input"] : function["arguments"]).spelled());
        if (call["extra_content"] && !answer.calls.empty())
            answer.calls.back().extraContent = call["extra_content"].asJson();
    }

    static void readChoice(const Json& choice, Answer& answer)
    {
        const std::size_t outputBefore = answer.outputBytes();
        std::size_t index = 0;
        std::string_view finishReason;
        choice.forEachMember([&](std::string_view key, const Json& value) {
            if (key == "delta" || key == "message")
                readMessage(value, answer);
            else if (key == "text" && !choice["message"] && !choice["delta"]) // as completions have it
                answer.text += value.text();
            else if (key == "index" && answer.choices > 1) // some servers number the chunks of a single choice
                index = value.count().value_or(0) % kMostChoices;
            else if (key == "finish_reason")
                finishReason = value.text();
            else if (key == "usage")
                readUsage(value, answer.usage);
            else if (key == "error" && isError(value))
                answer.problem = problemIn(choice, answer.status);
        });
        if (answer.outputBytes() > outputBefore)
            answer.begunChoices.set(index);
        answer.noteFinishReason(finishReason, index);
    }

    static void readPart(const Json& part, Answer& answer)
    {
        const std::string_view type = part["type"].text();
        if (type == "thinking" || type == "reasoning") {
            // Mistral nests a list of texts; others give one.
            for (const Json& thought : {part[type], part["text"]}) {
                answer.reasoning += thought.text();
                thought.forEachItem([&](const Json& inner) { answer.reasoning += inner["text"].text(); });
            }
        } else {
            answer.text += part["text"].text();
            answer.text += part["refusal"].text();
            answer.mediaBytes += part["image_url"]["url"].text().size();
        }
    }

    static void readMessage(const Json& message, Answer& answer)
    {
        std::string_view reasoning; // some servers send it under both names
        message.forEachMember([&](std::string_view key, const Json& value) {
            if (key == "content" || key == "refusal") {
                answer.text += value.text();
                value.forEachItem([&](const Json& part) { readPart(part, answer); });
            } else if ((key == "reasoning_content" || key == "reasoning") && reasoning.empty()) {
                reasoning = value.text();
                answer.reasoning += reasoning;
            } else if (key == "tool_calls") {
                value.forEachItem([&](const Json& call) {
                    readCall(call, call["function"] ? call["function"] : call["custom"], answer);
                });
            } else if (key == "function_call") {
                readCall({}, value, answer);
            } else if (key == "audio") {
                answer.text += value["transcript"].text();
                answer.mediaBytes += value["data"].text().size();
            } else if (key == "images") {
                value.forEachItem([&](const Json& image) { readPart(image, answer); });
            }
        });
    }

    static void readUsage(const Json& reported, Usage& usage)
    {
        if (!reported)
            return;
        keepLatest(usage.input, reported["prompt_tokens"]);
        keepLatest(usage.output, reported["completion_tokens"]);
        keepLatest(usage.total, reported["total_tokens"]);
        // Vendors' own names first: where both are given they are the same tokens, and the standard one wins.
        keepLatest(usage.cached, reported["cached_tokens"]);
        keepLatest(usage.cached, reported["prompt_cache_hit_tokens"]);
        keepLatest(usage.cached, reported["prompt_tokens_details"]["cached_tokens"]);
        keepLatest(usage.cacheWrite, reported["cache_creation_input_tokens"]);
        keepLatest(usage.cacheWrite, reported["prompt_tokens_details"]["cache_write_tokens"]);
        keepLatest(usage.reasoning, reported["completion_tokens_details"]["reasoning_tokens"]);
        keepLatest(usage.audioInput, reported["prompt_tokens_details"]["audio_tokens"]);
        keepLatest(usage.audioOutput, reported["completion_tokens_details"]["audio_tokens"]);
        if (const auto cost = reported["cost"].number())
            usage.cost = cost;
    }
};

/// For the APIs that take one text in place of messages.
class PlainTextDialect : public ChatDialect {
public:
    [[nodiscard]] QString obstacleIn(const Chat& chat) const override
    {
        if (!chat.options.tools.empty() || std::ranges::count(chat.messages, Role::Tool, &Message::role) > 0)
            return Tr::tr("tools");
        if (chat.options.format != AnswerFormat::Text)
            return Tr::tr("a format for the answer");
        return std::ranges::any_of(chat.messages, &Message::hasImage) ? Tr::tr("an image") : QString();
    }

protected:
    static void writeText(BodyWriter& body, std::string_view key, const std::vector<Message>& messages)
    {
        static const Passage between{"\n\n"};
        std::vector<Passage> passages;
        for (const Message& message : messages) {
            if (!passages.empty())
                passages.push_back(between);
            passages.insert(passages.end(), message.passages.begin(), message.passages.end());
        }
        body.write(key, [&](std::string& out) { appendWords(out, passages); });
    }
};

class CompletionsDialect final : public PlainTextDialect {
public:
    [[nodiscard]] Api format() const override { return Api::Completions; }
    [[nodiscard]] const char* path() const override { return "/completions"; }
    [[nodiscard]] const char* limitKey(const BodyShape& /*shape*/, bool /*isSwapped*/) const override
    {
        return "max_tokens";
    }

private:
    void writeFields(BodyWriter& body, const ChatView& chat) const override
    {
        body.strings("stop", chat.options.stop);
        writeText(body, "prompt", chat.messages);
    }
};

class EmbeddingsDialect final : public PlainTextDialect {
public:
    [[nodiscard]] Api format() const override { return Api::Embeddings; }
    [[nodiscard]] const char* path() const override { return "/embeddings"; }
    [[nodiscard]] const char* limitKey(const BodyShape& /*shape*/, bool /*isSwapped*/) const override
    {
        return nullptr;
    }

    bool readWhole(const Json& body, Answer& answer) const override
    {
        readEvent(body, answer);
        body["data"].forEachItem([&](const Json& item) {
            answer.vectors += item["embedding"].first() || !item["embedding"].text().empty() ? 1 : 0;
        });
        if (!answer.usage.input)
            answer.usage.input = answer.usage.total;
        answer.usage.total.reset();
        answer.usage.output = 0;
        return body["data"].isArray();
    }

private:
    void writeFields(BodyWriter& body, const ChatView& chat) const override
    {
        writeText(body, "input", chat.messages);
    }
};

class AzureDialect final : public ChatDialect {
public:
    [[nodiscard]] Headers headers(const QByteArray& key) const override
    {
        const bool isEntraToken = key.startsWith("eyJ") && key.count('.') == 2;
        return key.isEmpty() || isEntraToken ? Dialect::headers(key) : Headers{{"api-key", key}};
    }
};

} // namespace

const Dialect& chatDialect()
{
    static const ChatDialect dialect;
    return dialect;
}

const Dialect& completionsDialect()
{
    static const CompletionsDialect dialect;
    return dialect;
}

const Dialect& embeddingsDialect()
{
    static const EmbeddingsDialect dialect;
    return dialect;
}

const Dialect& azureDialect()
{
    static const AzureDialect dialect;
    return dialect;
}

} // namespace bw
