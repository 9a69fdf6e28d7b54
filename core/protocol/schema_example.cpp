#include "core/protocol/schema_example.h"

#include "core/base/json_text.h"
#include "core/protocol/body_writer.h"
#include "core/protocol/json.h"

#include <fmt/format.h>

#include <algorithm>
#include <cmath>
#include <map>

namespace bw {

namespace {

/// Past this depth only what is required is written, which ends a recursive schema.
constexpr int kDepthOfOptions = 4;
constexpr int kDeepest = 32;
constexpr int kMostValues = 10'000;
constexpr double kLongest = 1000;

class ExampleWriter {
public:
    explicit ExampleWriter(const Json& root) : m_root(root) {}

    void write(const Json& schema, int depth)
    {
        const std::string_view type = (schema["type"].isArray() ? schema["type"].first() : schema["type"]).text();
        if (depth > kDeepest || ++m_values > kMostValues || type == "null")
            out += "null";
        else if (schema["$ref"])
            write(referredTo(schema["$ref"].text()), depth + 1);
        else if (const Json fixed = schema["const"] ? schema["const"] : schema["enum"].first())
            out += fixed.asJson();
        else if (type == "object" || schema["properties"])
            writeObject(schema, depth);
        else if (const Json choice = choiceIn(schema, depth))
            write(choice, depth + 1);
        else if (type == "array")
            writeArray(schema, depth);
        else if (type == "integer" || type == "number")
            writeNumber(schema, type == "integer");
        else if (type == "boolean")
            out += "false";
        else if (type == "string" || depth > 0)
            writeString(schema);
        else
            out += "{}";
    }

    std::string out;

private:
    [[nodiscard]] Json referredTo(std::string_view pointer) const
    {
        Json found = m_root;
        for (const QByteArray& key : QByteArray::fromStdString(std::string(pointer)).split('/').mid(1))
            found = found[key.toStdString()];
        return found;
    }

    static Json choiceIn(const Json& schema, int depth)
    {
        Json chosen;
        for (const char* key : {"anyOf", "oneOf", "allOf"}) {
            schema[key].forEachItem([&](const Json& choice) {
                if (!chosen || (depth > kDepthOfOptions && choice["type"].text() == "null"))
                    chosen = choice;
            });
        }
        return chosen;
    }

    void writeObject(const Json& schema, int depth)
    {
        out += '{';
        schema["required"].forEachItem([&](const Json& name) {
            separate(out);
            append(out, jsonString(name.text()), ':');
            write(schema["properties"][name.text()], depth + 1);
        });
        out += '}';
    }

    void writeArray(const Json& schema, int depth)
    {
        const double usual = depth < kDepthOfOptions ? 1 : 0;
        const double wanted =
            std::min(schema["minItems"].number().value_or(usual), schema["maxItems"].number().value_or(kLongest));
        int written = 0;
        const auto writeItem = [&](const Json& item) {
            separate(out);
            write(item, depth + 1);
            ++written;
        };
        out += '[';
        schema["prefixItems"].forEachItem(writeItem);
        while (written < std::min(wanted, kLongest) && m_values <= kMostValues)
            writeItem(schema["items"]);
        out += ']';
    }

    void writeNumber(const Json& schema, bool isWhole)
    {
        const auto bound = [&](const char* closed, const char* open, double step, double none) {
            const auto beyond = schema[open].number();
            return schema[closed].number().value_or(beyond ? *beyond + step : none);
        };
        const double margin = isWhole ? 1 : 1e-3;
        const double step = std::max(schema["multipleOf"].number().value_or(margin), 1e-9);
        const double least = bound("minimum", "exclusiveMinimum", margin, -HUGE_VAL);
        const double most = bound("maximum", "exclusiveMaximum", -margin, HUGE_VAL);
        const double value = std::max(std::min(1.0, most), least);
        out += fmt::format("{:.15g}", (value >= most ? std::floor(value / step) : std::ceil(value / step)) * step);
    }

    void writeString(const Json& schema)
    {
        static const std::map<std::string_view, std::string_view> formats{
            {"date-time", "2026-01-01T00:00:00Z"},
            {"date", "2026-01-01"},
            {"time", "00:00:00Z"},
            {"duration", "PT1S"},
            {"email", "user@example.com"},
            {"uri", "https://example.com"},
            {"hostname", "example.com"},
            {"uuid", "00000000-0000-4000-8000-000000000000"},
            {"ipv4", "192.0.2.1"},
            {"ipv6", "2001:db8::1"}};
        if (const auto format = formats.find(schema["format"].text()); format != formats.end()) {
            out += jsonString(format->second);
            return;
        }
        std::string text(kExampleText);
        const double length = std::max<double>(schema["minLength"].number().value_or(0), kExampleText.size());
        text.resize(static_cast<std::size_t>(
                        std::clamp(std::min(length, schema["maxLength"].number().value_or(length)), 0.0, kLongest)),
                    'x');
        out += jsonString(text);
    }

    Json m_root;
    int m_values = 0;
};

} // namespace

std::string exampleOf(const Json& schema)
{
    ExampleWriter writer(schema);
    writer.write(schema, 0);
    return std::move(writer.out);
}

} // namespace bw
