#include "core/protocol/chat_reader.h"

#include "core/base/failure.h"
#include "core/base/json_text.h"
#include "core/protocol/json.h"

#include <fmt/format.h>

#include <algorithm>
#include <array>

namespace bw {
namespace {

bool isAmong(std::string_view word, std::initializer_list<std::string_view> words)
{
    return std::ranges::count(words, word) > 0;
}

[[noreturn]] void refuse(const QString& what, std::string_view name)
{
    throw BadInput(what.arg(QString::fromUtf8(name.substr(0, 60))));
}

class ChatReader {
public:
    explicit ChatReader(Api api) { m_options.ownApi = api; }

    Chat read(const Json& body)
    {
        if (const Json system = body["system"] ? body["system"] : body["instructions"])
            addMessage(Role::System, system);
        std::string own = "{";
        body.forEachMember([&](std::string_view key, const Json& value) {
            if (!value || readMember(key, value))
                return;
            m_options.ownMembers.push_back({std::string(key), value.asJson()});
            own += (own.size() > 1 ? "," : "") + jsonString(key) + ':' + m_options.ownMembers.back().text;
        });
        const JsonDocument ownDocument(own += '}');
        m_options.ownFacts = BodyFacts::of(ownDocument.root(), own.size());
        return {std::move(m_messages), std::move(m_options)};
    }

private:
    /// False for one that only this API understands.
    bool readMember(std::string_view key, const Json& value)
    {
        if (isAmong(key, {"previous_response_id", "conversation", "functions", "audio", "suffix", "mcp_servers",
                          "web_search_options"}) ||
            (key == "n" && value.count() > 1) || (key == "prompt" && !value.isString()))
            refuse(Tr::tr("the field \"%1\""), key);
        if (value.isString() && (key == "input" || key == "prompt"))
            addMessage(Role::User, value);
        else if (key == "messages" || key == "input")
            value.forEachItem([this](const Json& item) { readItem(item); });
        else if (key == "tools")
            value.forEachItem([this](const Json& tool) { readTool(tool); });
        else if (key == "tool_choice")
            readToolChoice(value);
        else if (key == "parallel_tool_calls")
            m_options.forbidsParallelCalls = !value.isTrue();
        else if (key == "temperature" || key == "top_p")
            (key == "top_p" ? m_options.topP : m_options.temperature) = value.number();
        else if (key == "stop" || key == "stop_sequences")
            readStop(value);
        else if (key == "response_format")
            readFormat(value, value["json_schema"]);
        else if ((key == "text" || key == "output_config") && value["format"])
            readFormat(value["format"], value["format"]);
        else
            return isAmong(key, {"model", "system", "instructions", "stream", "stream_options", "n", "max_tokens",
                                 "max_completion_tokens", "max_output_tokens", "n_predict"});
        return true;
    }

    void readStop(const Json& stop)
    {
        if (stop.isString())
            m_options.stop.emplace_back(stop.text());
        stop.forEachItem([this](const Json& item) { m_options.stop.emplace_back(item.text()); });
    }

    void readFormat(const Json& format, const Json& details)
    {
        const std::string_view type = format["type"].text();
        if (type == "json_object") {
            m_options.format = AnswerFormat::Json;
        } else if (type == "json_schema" && details["schema"]) {
            m_options.format = AnswerFormat::Schema;
            m_options.schemaName = details["name"].text();
            m_options.schema = details["schema"].asJson();
            m_options.isSchemaStrict = details["strict"].isTrue();
        } else if (type != "text") {
            refuse(Tr::tr("an answer in the format \"%1\""), type);
        }
    }

    void readTool(const Json& tool)
    {
        const Json function = tool["function"] ? tool["function"] : tool;
        if (tool["type"].text() != "function" && !tool["input_schema"])
            refuse(Tr::tr("a tool of type \"%1\""), tool["type"].text());
        const Json schema = tool["input_schema"] ? tool["input_schema"] : function["parameters"];
        m_options.tools.push_back({std::string(function["name"].text()),
                                   {Text::counted(function["description"].text())},
                                   schema.isObject() ? schema.asJson() : "",
                                   function["strict"].isTrue()});
    }

    void readToolChoice(const Json& choice)
    {
        const std::string_view word = (choice.isString() ? choice : choice["type"]).text();
        m_options.chosenTool = (choice["function"] ? choice["function"] : choice)["name"].text();
        m_options.forbidsParallelCalls |= choice["disable_parallel_tool_use"].isTrue();
        if (!m_options.chosenTool.empty())
            m_options.toolChoice = ToolChoice::Named;
        else if (word == "required" || word == "any")
            m_options.toolChoice = ToolChoice::Required;
        else if (word == "auto" || word == "none")
            m_options.toolChoice = word == "auto" ? ToolChoice::Auto : ToolChoice::None;
        else
            refuse(Tr::tr("the tool choice \"%1\""), word);
    }

    static Role roleOf(std::string_view name)
    {
        const auto role = name == "developer" ? Role::System : enumNamed<Role>(name);
        if (!role)
            refuse(Tr::tr("a message with the role \"%1\""), name);
        return *role;
    }

    void readItem(const Json& item)
    {
        const std::string_view type = item["type"].text();
        if (type == "function_call") {
            if (m_messages.empty() || m_messages.back().role != Role::Assistant)
                m_messages.push_back({Role::Assistant, {}});
            m_messages.back().calls.push_back(callOf(item["call_id"], item["name"], item["arguments"]));
        } else if (type == "function_call_output") {
            addMessage(Role::Tool, item["output"], item["call_id"].text());
        } else if (type.empty() || type == "message") {
            readMessage(item);
        } else if (type != "reasoning") { // which only the model that thought it can read
            refuse(Tr::tr("an item of type \"%1\""), type);
        }
    }

    void readMessage(const Json& message)
    {
        if (message["function_call"] || message["audio"])
            refuse(Tr::tr("the field \"%1\""), message["audio"] ? "audio" : "function_call");
        addMessage(roleOf(message["role"].text()), message["content"], message["tool_call_id"].text());
        message["tool_calls"].forEachItem([this](const Json& call) {
            if (!call["function"])
                refuse(Tr::tr("a tool of type \"%1\""), call["type"].text());
            m_messages.back().calls.push_back(
                callOf(call["id"], call["function"]["name"], call["function"]["arguments"]));
        });
    }

    static ToolCall callOf(const Json& id, const Json& name, const Json& arguments)
    {
        return {std::string(id.text()), std::string(name.text()), argumentsOrNone(arguments.spelled())};
    }

    void addMessage(Role role, const Json& content, std::string_view callId = {})
    {
        Message message{role, {}, {}, std::string(callId)};
        const std::size_t before = m_messages.size();
        if (content.isString())
            message.passages.push_back({Text::counted(content.text())});
        content.forEachItem([&](const Json& part) { readPart(part, message); });
        // One that held only the results of tools has become those.
        if (m_messages.size() == before || !message.passages.empty())
            m_messages.push_back(std::move(message));
    }

    static std::string imageUrlOf(const Json& part)
    {
        const Json source = part["source"];
        if (source["data"])
            return fmt::format("data:{};base64,{}", source["media_type"].text(), source["data"].text());
        const Json image = part["image_url"];
        return std::string((image.isString() ? image : (image ? image : source)["url"]).text());
    }

    void readPart(const Json& part, Message& message)
    {
        const std::string_view type = part["type"].text();
        if (part["text"].isString() || type == "refusal") {
            if (!message.passages.empty() && !message.passages.back().isImage())
                message.passages.push_back({"\n"});
            message.passages.push_back({Text::counted(part[type == "refusal" ? "refusal" : "text"].text())});
        } else if (const std::string url =
                       isAmong(type, {"image_url", "input_image", "image"}) ? imageUrlOf(part) : "";
                   !url.empty()) {
            const bool isSmall = part["detail"].text() == "low" || part["image_url"]["detail"].text() == "low";
            message.passages.push_back(
                {.text = url, .kind = isSmall ? Passage::Kind::SmallImage : Passage::Kind::Image});
        } else if (type == "tool_use") {
            message.calls.push_back(callOf(part["id"], part["name"], part["input"]));
        } else if (type == "tool_result") {
            addMessage(Role::Tool, part["content"], part["tool_use_id"].text());
        } else if (type != "thinking" && type != "redacted_thinking") {
            refuse(Tr::tr("a part of type \"%1\""), type);
        }
    }

    std::vector<Message> m_messages;
    ChatOptions m_options;
};

std::optional<Api> apiShownByMessage(const Json& message)
{
    if (message["tool_calls"] || isAmong(message["role"].text(), {"tool", "system", "developer", "function"}))
        return Api::OpenAi;
    std::optional<Api> api;
    message["content"].forEachItem([&](const Json& part) {
        const std::string_view type = part["type"].text();
        if (isAmong(type, {"image_url", "input_audio", "file"}))
            api = Api::OpenAi;
        else if (isAmong(type, {"tool_use", "tool_result", "image", "document", "redacted_thinking"}) ||
                 part["signature"])
            api = Api::Anthropic;
    });
    return api;
}

} // namespace

Chat readChat(Api api, const Json& body)
{
    return ChatReader(formatOf(api)).read(body);
}

std::optional<Api> apiShownBy(const Json& body)
{
    const auto hasAny = [&](std::initializer_list<std::string_view> keys) {
        return std::ranges::any_of(keys, [&](std::string_view key) { return static_cast<bool>(body[key]); });
    };
    if (!body["messages"]) {
        if (body["input"].first().isObject() ||
            (body["input"] && hasAny({"instructions", "max_output_tokens", "previous_response_id", "tools"})))
            return Api::Responses;
        return body["input"] && hasAny({"encoding_format", "dimensions"}) ? std::optional(Api::Embeddings)
                                                                          : std::nullopt;
    }
    std::optional<Api> api;
    body["messages"].forEachItem([&](const Json& message) { api = api ? api : apiShownByMessage(message); });
    if (const Json tool = body["tools"].first(); !api && tool)
        api = tool["function"] || tool["custom"] ? Api::OpenAi : Api::Anthropic;
    if (!api && (hasAny({"system", "stop_sequences", "output_config"}) || body["thinking"]["budget_tokens"]))
        api = Api::Anthropic;
    if (!api && hasAny({"max_completion_tokens", "response_format", "stream_options", "stop", "n", "seed", "user",
                        "logprobs", "reasoning_effort", "frequency_penalty", "presence_penalty", "functions"}))
        api = Api::OpenAi;
    return api;
}

std::string argumentsOrNone(std::string_view arguments)
{
    const JsonDocument document(arguments);
    return std::string(document.root().isObject() ? arguments : "{}");
}

} // namespace bw
