#pragma once

#include "core/base/json_text.h"
#include "core/protocol/dialect.h"

#include <string>
#include <string_view>

namespace bw {

template <class... Parts>
void append(std::string& out, const Parts&... parts)
{
    ((out += parts), ...);
}

/// Puts a comma before an item of a list or an object, unless it is the first.
inline void separate(std::string& out)
{
    if (out.back() != '[' && out.back() != '{')
        out += ',';
}

/// Appends a request's members, each with a comma after it, but for those that the extra fields replace.
class BodyWriter {
public:
    BodyWriter(std::string& out, const BodyShape& shape) : m_out(out), m_shape(shape) {}

    [[nodiscard]] const std::string& model() const { return m_shape.model; }

    void add(std::string_view key, std::string_view json)
    {
        write(key, [&](std::string& out) { out += json; });
    }

    template <class Write>
    void write(std::string_view key, Write writeValue)
    {
        if (m_shape.sets(key))
            return;
        m_out += '"';
        appendEscaped(m_out, key);
        m_out += "\":";
        writeValue(m_out);
        m_out += ',';
    }

    /// Nothing for an empty list.
    template <class Items, class Write>
    void list(std::string_view key, const Items& items, Write writeItem)
    {
        if (items.empty())
            return;
        write(key, [&](std::string& out) {
            out += '[';
            for (const auto& item : items)
                writeItem(out, item);
            out += ']';
        });
    }

    void strings(std::string_view key, const std::vector<std::string>& texts)
    {
        list(key, texts, [](std::string& out, const std::string& text) {
            separate(out);
            out += jsonString(text);
        });
    }

private:
    std::string& m_out;
    const BodyShape& m_shape;
};

/// The members of a tool that every API has, without braces.
inline void appendTool(std::string& out, const Tool& tool, std::string_view schemaKey)
{
    append(out, R"("name":)", jsonString(tool.name), R"(,"description":)");
    appendWords(out, {&tool.description, 1});
    append(out, ",\"", schemaKey,
           "\":", tool.schema.empty() ? R"({"type":"object","properties":{}})" : tool.schema.c_str());
}

/// The same for the schema of an answer, in OpenAI's two APIs.
inline std::string schemaMembers(const ChatOptions& options)
{
    return R"("name":)" + jsonString(options.schemaName.empty() ? "answer" : options.schemaName) +
           (options.isSchemaStrict ? R"(,"strict":true)" : R"(,"strict":false)") + R"(,"schema":)" + options.schema;
}

/// As OpenAI's two APIs spell a choice that names no tool.
inline const char* wordFor(ToolChoice choice)
{
    if (choice == ToolChoice::None)
        return R"("none")";
    return choice == ToolChoice::Required ? R"("required")" : R"("auto")";
}

} // namespace bw
