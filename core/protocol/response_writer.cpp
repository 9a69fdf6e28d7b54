#include "core/protocol/response_writer.h"

#include "core/base/json_text.h"
#include "core/protocol/body_writer.h"
#include "core/protocol/json.h"

#include <QByteArray>
#include <QRandomGenerator>

#include <fmt/format.h>

#include <atomic>
#include <cmath>

namespace bw {

namespace {

/// A member of the usage, after its comma; nothing if no token was cached.
std::string cacheDetails(const char* name, const ResponseFacts& facts)
{
    return facts.cachedTokens == 0 ? "" : fmt::format(R"(,"{}":{{"cached_tokens":{}}})", name, facts.cachedTokens);
}

std::string chatUsage(const ResponseFacts& facts)
{
    return fmt::format(R"("usage":{{"prompt_tokens":{},"completion_tokens":{},"total_tokens":{}{}}})",
                       facts.inputTokens, facts.outputTokens, facts.inputTokens + facts.outputTokens,
                       cacheDetails("prompt_tokens_details", facts));
}

void appendEvent(std::string& out, std::string_view type, std::string_view members)
{
    append(out, "event: ", type, "\ndata: {\"type\":\"", type, "\"", members, "}\n\n");
}

/// What chat completions and plain completions share.
class ChoicesWriter : public ResponseWriter {
public:
    using ResponseWriter::ResponseWriter;

protected:
    void begin(std::string& out, const char* object) const
    {
        append(out, R"({"id":"chatcmpl-)", m_id, R"(","object":")", object, R"(","created":1700000000,"model":)",
               m_facts.quotedModel, R"(,"choices":[)");
    }

    template <class... Parts>
    void chunk(std::string& out, const char* object, const char* finishReason, const Parts&... members) const
    {
        begin(out += "data: ", object);
        append(out, R"({"index":0,)", members..., R"(,"finish_reason":)", finishReason, "}]}\n\n");
    }

    void end(std::string& out, const char* object) const
    {
        if (m_facts.reportsUsage) {
            begin(out += "data: ", object);
            append(out, "],", chatUsage(m_facts), "}\n\n");
        }
        out += "data: [DONE]\n\n";
    }

    [[nodiscard]] const char* reason() const
    {
        if (isCall())
            return R"("tool_calls")";
        return m_facts.reachedLimit ? R"("length")" : R"("stop")";
    }
};

class ChatWriter final : public ChoicesWriter {
public:
    using ChoicesWriter::ChoicesWriter;

    void open(std::string& out) override
    {
        chunk(out, kChunk, "null", R"("delta":{"role":"assistant","content":""})");
    }

    void add(std::string& out, std::string_view text) override
    {
        if (!isCall())
            chunk(out, kChunk, "null", R"("delta":{"content":")", text, "\"}");
        else if (std::exchange(m_hasNamedCall, true))
            chunk(out, kChunk, "null", R"("delta":{"tool_calls":[{"index":0,"function":{"arguments":")", text,
                  "\"}}]}");
        else
            chunk(out, kChunk, "null", R"("delta":{"tool_calls":[{"index":0,)", call(text), "}]}");
    }

    void close(std::string& out) override
    {
        chunk(out, kChunk, reason(), R"("delta":{})");
        end(out, kChunk);
    }

    void writeWhole(std::string& out, std::string_view text) override
    {
        begin(out, "chat.completion");
        out += R"({"index":0,"message":{"role":"assistant","content":)";
        if (isCall())
            append(out, R"(null,"tool_calls":[{)", call(text), "}]");
        else
            append(out, '"', text, '"');
        append(out, R"(},"finish_reason":)", reason(), "}],", chatUsage(m_facts), '}');
    }

private:
    static constexpr const char* kChunk = "chat.completion.chunk";

    [[nodiscard]] std::string call(std::string_view arguments) const
    {
        return fmt::format(R"("id":"call_{}","type":"function","function":{{"name":{},"arguments":"{}"}})", m_id,
                           m_facts.quotedTool, arguments);
    }

    bool m_hasNamedCall = false;
};

class CompletionWriter final : public ChoicesWriter {
public:
    using ChoicesWriter::ChoicesWriter;

    void add(std::string& out, std::string_view text) override
    {
        chunk(out, kObject, "null", R"("text":")", text, '"');
    }

    void close(std::string& out) override
    {
        chunk(out, kObject, reason(), R"("text":"")");
        end(out, kObject);
    }

    void writeWhole(std::string& out, std::string_view text) override
    {
        begin(out, kObject);
        append(out, R"({"index":0,"text":")", text, R"(","finish_reason":)", reason(), "}],", chatUsage(m_facts),
               '}');
    }

private:
    static constexpr const char* kObject = "text_completion";
};

class EmbeddingWriter final : public ResponseWriter {
public:
    using ResponseWriter::ResponseWriter;

    void writeWhole(std::string& out, std::string_view /*text*/) override
    {
        const std::string vector = unitVector();
        out += R"({"object":"list","data":[)";
        for (int index = 0; index < m_facts.embeddings.count; ++index) {
            separate(out);
            append(out, R"({"object":"embedding","index":)", std::to_string(index), R"(,"embedding":)", vector,
                   '}');
        }
        out += fmt::format(R"(],"model":{0},"usage":{{"prompt_tokens":{1},"total_tokens":{1}}}}})",
                           m_facts.quotedModel, m_facts.inputTokens);
    }

private:
    [[nodiscard]] std::string unitVector() const
    {
        const int size = m_facts.embeddings.dimensions;
        const float each = 1 / std::sqrt(static_cast<float>(size));
        if (m_facts.embeddings.isBase64)
            return '"' +
                   QByteArray(reinterpret_cast<const char*>(&each), sizeof each)
                       .repeated(size)
                       .toBase64()
                       .toStdString() +
                   '"';
        std::string list = '[' + QByteArray::fromStdString(fmt::format("{:f},", each)).repeated(size).toStdString();
        list.back() = ']';
        return list;
    }
};

class AnthropicWriter final : public ResponseWriter {
public:
    using ResponseWriter::ResponseWriter;

    void open(std::string& out) override
    {
        appendEvent(out, "message_start", ",\"message\":" + message("", "null", 1));
    }

    void add(std::string& out, std::string_view text) override
    {
        if (!std::exchange(m_hasBlock, true))
            appendEvent(out, "content_block_start", R"(,"index":0,"content_block":)" + block(isCall() ? "{}" : ""));
        appendEvent(out, "content_block_delta",
                    fmt::format(R"(,"index":0,"delta":{{"type":{}:"{}"}})",
                                isCall() ? R"("input_json_delta","partial_json")" : R"("text_delta","text")",
                                text));
    }

    void close(std::string& out) override
    {
        if (m_hasBlock)
            appendEvent(out, "content_block_stop", R"(,"index":0)");
        appendEvent(
            out, "message_delta",
            fmt::format(R"(,"delta":{{"stop_reason":{},"stop_sequence":null}},"usage":{{"output_tokens":{}}})",
                        reason(), m_facts.outputTokens));
        appendEvent(out, "message_stop", "");
    }

    void writeWhole(std::string& out, std::string_view text) override
    {
        const JsonDocument quoted(isCall() ? fmt::format("\"{}\"", text) : "0");
        out += message(block(isCall() ? quoted.root().text() : text), reason(), m_facts.outputTokens);
    }

private:
    [[nodiscard]] const char* reason() const
    {
        if (isCall())
            return R"("tool_use")";
        return m_facts.reachedLimit ? R"("max_tokens")" : R"("end_turn")";
    }

    [[nodiscard]] std::string block(std::string_view content) const
    {
        if (!isCall())
            return fmt::format(R"({{"type":"text","text":"{}"}})", content);
        return fmt::format(R"({{"type":"tool_use","id":"toolu_{}","name":{},"input":{}}})", m_id,
                           m_facts.quotedTool, content);
    }

    [[nodiscard]] std::string message(std::string_view content, const char* stopReason, int outputTokens) const
    {
        return fmt::format(
            R"({{"id":"msg_{}","type":"message","role":"assistant","model":{},"content":[{}],"stop_reason":{},)"
            R"("stop_sequence":null,"usage":{{"input_tokens":{},"output_tokens":{},"cache_read_input_tokens":{}}}}})",
            m_id, m_facts.quotedModel, content, stopReason, m_facts.inputTokens - m_facts.cachedTokens,
            outputTokens, m_facts.cachedTokens);
    }

    bool m_hasBlock = false;
};

class ResponsesWriter final : public ResponseWriter {
public:
    using ResponseWriter::ResponseWriter;

    void open(std::string& out) override
    {
        for (const char* type : {"response.created", "response.in_progress"})
            event(out, type, ",\"response\":" + response("in_progress", "", "null"));
    }

    void add(std::string& out, std::string_view text) override
    {
        if (!std::exchange(m_hasItem, true)) {
            event(out, "response.output_item.added", R"(,"output_index":0,"item":)" + item("in_progress", ""));
            if (!isCall())
                event(out, "response.content_part.added", place() + R"(,"part":)" + part(""));
        }
        m_text += text;
        event(out, isCall() ? "response.function_call_arguments.delta" : "response.output_text.delta",
              fmt::format(R"({},"delta":"{}"{})", place(), text, isCall() ? "" : R"(,"logprobs":[])"));
    }

    void close(std::string& out) override
    {
        if (isCall()) {
            event(out, "response.function_call_arguments.done",
                  fmt::format(R"({},"name":{},"arguments":"{}")", place(), m_facts.quotedTool, m_text));
        } else {
            event(out, "response.output_text.done",
                  fmt::format(R"({},"text":"{}","logprobs":[])", place(), m_text));
            event(out, "response.content_part.done", place() + R"(,"part":)" + part(m_text));
        }
        event(out, "response.output_item.done", R"(,"output_index":0,"item":)" + item("completed", m_text));
        std::string members = ",\"response\":";
        writeWhole(members, m_text);
        event(out, "response.completed", members);
    }

    void writeWhole(std::string& out, std::string_view text) override
    {
        out += response(
            "completed", item("completed", text),
            fmt::format(
                R"({{"input_tokens":{},"output_tokens":{},"total_tokens":{},"input_tokens_details":{{"cached_tokens":{}}},)"
                R"("output_tokens_details":{{"reasoning_tokens":0}}}})",
                m_facts.inputTokens, m_facts.outputTokens, m_facts.inputTokens + m_facts.outputTokens,
                m_facts.cachedTokens));
    }

private:
    void event(std::string& out, const char* type, std::string_view members)
    {
        appendEvent(out, type, fmt::format(R"(,"sequence_number":{}{})", m_sequence++, members));
    }

    [[nodiscard]] std::string itemId() const { return (isCall() ? "fc_" : "msg_") + m_id; }

    [[nodiscard]] std::string place() const
    {
        return fmt::format(R"(,"item_id":"{}","output_index":0{})", itemId(),
                           isCall() ? "" : R"(,"content_index":0)");
    }

    static std::string part(std::string_view text)
    {
        return fmt::format(R"({{"type":"output_text","text":"{}","annotations":[]}})", text);
    }

    [[nodiscard]] std::string item(const char* status, std::string_view text) const
    {
        if (isCall())
            return fmt::format(
                R"({{"type":"function_call","id":"{}","status":"{}","call_id":"call_{}","name":{},"arguments":"{}"}})",
                itemId(), status, m_id, m_facts.quotedTool, text);
        return fmt::format(R"({{"type":"message","id":"{}","status":"{}","role":"assistant","content":[{}]}})",
                           itemId(), status, text.empty() ? "" : part(text));
    }

    [[nodiscard]] std::string response(const char* status, std::string_view output, std::string_view usage) const
    {
        return fmt::format(
            R"({{"id":"resp_{}","object":"response","created_at":1700000000,"status":"{}","model":{},"output":[{}],)"
            R"("error":null,"incomplete_details":null,"parallel_tool_calls":true,"tool_choice":"auto","tools":[],"usage":{}}})",
            m_id, status, m_facts.quotedModel, output, usage);
    }

    std::string m_text;
    int m_sequence = 0;
    bool m_hasItem = false;
};

std::string newId()
{
    static std::atomic<std::uint64_t> next = QRandomGenerator::system()->generate64();
    return fmt::format("{:016x}", next++);
}

} // namespace

ResponseWriter::ResponseWriter(ResponseFacts facts) : m_facts(std::move(facts)), m_id(newId()) {}

std::unique_ptr<ResponseWriter> ResponseWriter::of(Api api, ResponseFacts facts)
{
    switch (api) {
    case Api::Anthropic:
        return std::make_unique<AnthropicWriter>(std::move(facts));
    case Api::Responses:
        return std::make_unique<ResponsesWriter>(std::move(facts));
    case Api::Completions:
        return std::make_unique<CompletionWriter>(std::move(facts));
    case Api::Embeddings:
        return std::make_unique<EmbeddingWriter>(std::move(facts));
    case Api::OpenAi:
    case Api::Azure:
        break;
    }
    return std::make_unique<ChatWriter>(std::move(facts));
}

} // namespace bw
