#pragma once

#include <simdjson.h>

#include <memory>
#include <optional>
#include <string_view>

namespace bw {

/// A forgiving view into parsed JSON: what is missing or of another type reads as nothing.
class Json {
public:
    Json() = default;
    explicit Json(simdjson::dom::element element) : m_element(element), m_present(true) {}

    /// False for null too.
    explicit operator bool() const { return m_present && !m_element.is_null(); }
    [[nodiscard]] bool isObject() const { return m_present && m_element.is_object(); }
    [[nodiscard]] bool isArray() const { return m_present && m_element.is_array(); }
    [[nodiscard]] bool isString() const { return m_present && m_element.is_string(); }

    Json operator[](std::string_view key) const
    {
        simdjson::dom::element member;
        return m_present && m_element.at_key(key).get(member) == simdjson::SUCCESS ? Json(member) : Json();
    }
    [[nodiscard]] Json first() const
    {
        simdjson::dom::element item;
        return m_present && m_element.at(0).get(item) == simdjson::SUCCESS ? Json(item) : Json();
    }

    [[nodiscard]] std::string_view text() const { return as<std::string_view>().value_or(std::string_view()); }
    [[nodiscard]] std::optional<double> number() const { return as<double>(); }
    [[nodiscard]] bool isTrue() const { return as<bool>().value_or(false); }
    /// A number of tokens. An absurd one is not believed.
    [[nodiscard]] std::optional<std::int64_t> count() const
    {
        const auto value = number();
        return value && *value >= 0 && *value < kAbsurdCount ? std::optional(static_cast<std::int64_t>(*value))
                                                             : std::nullopt;
    }
    /// A string's text, or any other value as JSON.
    [[nodiscard]] std::string spelled() const;
    [[nodiscard]] std::string asJson() const;

    template <class Visit>
    void forEachItem(Visit visit) const
    {
        if (const auto array = as<simdjson::dom::array>()) {
            for (const simdjson::dom::element item : *array)
                visit(Json(item));
        }
    }
    template <class Visit>
    void forEachMember(Visit visit) const
    {
        if (const auto object = as<simdjson::dom::object>()) {
            for (const auto member : *object)
                visit(member.key, Json(member.value));
        }
    }

private:
    static constexpr double kAbsurdCount = 1e9;

    template <class Value>
    [[nodiscard]] std::optional<Value> as() const
    {
        Value value{};
        return m_present && m_element.get(value) == simdjson::SUCCESS ? std::optional(value) : std::nullopt;
    }

    simdjson::dom::element m_element;
    bool m_present = false;
};

/// Parsed JSON, which its views must not outlive. What JavaScript and Python write is accepted: half a surrogate
/// pair reads as U+FFFD, and a number that is huge or not finite as null.
class JsonDocument {
public:
    static constexpr std::size_t kDeepest = 128;

    /// Undoing escapes is most of the work of parsing source code. Masked, a line break, tab or quote in a string
    /// may read as other bytes, which serves a reader that only measures the texts.
    enum class Escapes : std::uint8_t { Undone, Masked };

    explicit JsonDocument(std::string_view text, Escapes escapes = Escapes::Undone);
    ~JsonDocument();
    JsonDocument(const JsonDocument&) = delete;
    JsonDocument& operator=(const JsonDocument&) = delete;

    /// Absent if the text is not JSON.
    [[nodiscard]] Json root() const& { return m_root; }
    Json root() const&& = delete;

private:
    std::unique_ptr<simdjson::dom::parser> m_parser; // borrowed from the thread, so that its memory is reused
    Json m_root;
};

} // namespace bw
