#include "core/base/failure.h"
#include "core/protocol/body_writer.h"
#include "core/protocol/dialect.h"
#include "core/protocol/error_body.h"
#include "core/protocol/json.h"

namespace bw {
namespace {

class ResponsesDialect final : public Dialect {
public:
    [[nodiscard]] Api format() const override { return Api::Responses; }
    [[nodiscard]] const char* path() const override { return "/responses"; }
    [[nodiscard]] int leastOutputLimit() const override { return 16; }
    [[nodiscard]] const char* limitKey(const BodyShape& /*shape*/, bool /*isSwapped*/) const override
    {
        return "max_output_tokens";
    }

    [[nodiscard]] QString obstacleIn(const Chat& chat) const override
    {
        return chat.options.stop.empty() ? QString() : Tr::tr("stop sequences");
    }

    void readEvent(const Json& event, Answer& answer) const override
    {
        const std::string_view type = event["type"].text();
        if (type == "response.output_text.delta" || type == "response.refusal.delta") {
            answer.text += event["delta"].text();
        } else if (type == "response.reasoning_text.delta" || type == "response.reasoning_summary_text.delta") {
            answer.reasoning += event["delta"].text();
        } else if (type == "response.function_call_arguments.delta" ||
                   type == "response.custom_tool_call_input.delta") {
            answer.noteCall(event["output_index"].count(), {}, {}, event["delta"].text());
        } else if (type == "response.output_item.added") {
            answer.noteCall(event["output_index"].count(), event["item"]["call_id"].text(),
                            event["item"]["name"].text(), {});
        } else if (type == "response.completed" || type == "response.incomplete" || type == "response.failed") {
            readWhole(event["response"], answer);
            answer.hasEndMarker = true;
            if (answer.finishReason.empty())
                answer.noteFinishReason(type.substr(type.find('.') + 1));
            if (type == "response.failed" && !answer.problem)
                answer.problem = {ErrorClass::Server, "response.failed"};
        } else if (type == "error" || isError(event["error"])) {
            answer.problem = problemIn(event, answer.status);
        }
    }

    bool readWhole(const Json& body, Answer& answer) const override
    {
        if (isError(body["error"]))
            answer.problem = problemIn(body, answer.status);
        else if (const auto status = body["status"].text(); status == "failed" || status == "cancelled")
            answer.problem = {ErrorClass::Server, "status: " + std::string(status)};
        const Json reason = body["incomplete_details"]["reason"];
        answer.noteFinishReason((reason ? reason : body["status"]).text());
        if (body["object"].text() == "response.compaction") // which has no status
            answer.noteFinishReason("completed");
        noteModel(body["model"], answer);
        noteServiceTier(body["service_tier"], answer);
        readUsage(body["usage"], answer.usage);
        const auto noteId = [&](const Json& owner) {
            if (const std::string_view id = owner["id"].text(); !id.empty())
                answer.storedIds.emplace_back(id);
        };
        noteId(body);
        noteId(body["conversation"]);
        body["output"].forEachItem(noteId);
        // A stream's last event repeats all that its deltas gave.
        if (!answer.hasOutput())
            body["output"].forEachItem([&](const Json& item) { readItem(item, answer); });
        return body["output"].isArray();
    }

private:
    void writeFields(BodyWriter& body, const ChatView& chat) const override
    {
        const ChatOptions& options = chat.options;
        body.list("tools", options.tools, [](std::string& out, const Tool& tool) {
            separate(out);
            out += R"({"type":"function",)";
            appendTool(out, tool, "parameters");
            out += tool.isStrict ? R"(,"strict":true})" : R"(,"strict":false})";
        });
        if (options.toolChoice == ToolChoice::Named)
            body.add("tool_choice", R"({"type":"function","name":)" + jsonString(options.chosenTool) + '}');
        else if (options.toolChoice != ToolChoice::Unsaid)
            body.add("tool_choice", wordFor(options.toolChoice));
        if (options.forbidsParallelCalls)
            body.add("parallel_tool_calls", "false");
        if (options.format == AnswerFormat::Json)
            body.add("text", R"({"format":{"type":"json_object"}})");
        else if (options.format == AnswerFormat::Schema)
            body.add("text", R"({"format":{"type":"json_schema",)" + schemaMembers(options) + "}}");
        body.list("input", chat.messages, writeItems);
    }

    static void writeContent(std::string& out, const Message& message)
    {
        if (!message.hasImage()) {
            appendWords(out, message.passages);
            return;
        }
        out += '[';
        message.forEachPart([&](std::span<const Passage> part) {
            separate(out);
            if (part.front().isImage())
                append(out, R"({"type":"input_image","detail":)",
                       part.front().kind == Passage::Kind::SmallImage ? R"("low")" : R"("auto")",
                       R"(,"image_url":)");
            else
                out += R"({"type":"input_text","text":)";
            appendWords(out, part);
            out += '}';
        });
        out += ']';
    }

    static void writeItems(std::string& out, const Message& message)
    {
        if (message.calls.empty() || message.hasContent()) {
            separate(out);
            if (message.role == Role::Tool)
                append(out, R"({"type":"function_call_output","call_id":)", jsonString(message.callId),
                       R"(,"output":)");
            else
                append(out, R"({"role":")", nameOf(message.role), R"(","content":)");
            writeContent(out, message);
            out += '}';
        }
        for (const ToolCall& call : message.calls) {
            separate(out);
            append(out, R"({"type":"function_call","call_id":)", jsonString(call.id), R"(,"name":)",
                   jsonString(call.name), R"(,"arguments":)", jsonString(call.arguments), '}');
        }
    }

    static void readItem(const Json& item, Answer& answer)
    {
        std::string& into = item["type"].text() == "reasoning" ? answer.reasoning : answer.text;
        for (const char* parts : {"content", "summary"})
            item[parts].forEachItem([&](const Json& part) {
                into += part["text"].text();
                into += part["refusal"].text();
            });
        answer.noteCall({}, item["call_id"].text(), item["name"].text(), item["arguments"].text());
        answer.mediaBytes += item["result"].text().size();
    }

    static void readUsage(const Json& reported, Usage& usage)
    {
        keepLatest(usage.input, reported["input_tokens"]);
        keepLatest(usage.output, reported["output_tokens"]);
        keepLatest(usage.total, reported["total_tokens"]);
        keepLatest(usage.cached, reported["input_tokens_details"]["cached_tokens"]);
        keepLatest(usage.cacheWrite, reported["input_tokens_details"]["cache_write_tokens"]);
        keepLatest(usage.reasoning, reported["output_tokens_details"]["reasoning_tokens"]);
        if (const auto cost = reported["cost"].number())
            usage.cost = cost;
    }
};

} // namespace

const Dialect& responsesDialect()
{
    static const ResponsesDialect dialect;
    return dialect;
}

} // namespace bw
