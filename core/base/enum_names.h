#pragma once

#include <QString>

#include <array>
#include <concepts>
#include <optional>
#include <string_view>

namespace bw {

/// An enum gets its public spellings from an overload of `namesOf`, listed in the order of its values.
template <class... Names>
constexpr auto names(Names... each)
{
    return std::array<std::string_view, sizeof...(Names)>{each...};
}

template <class Enum>
inline constexpr auto kNames = namesOf(Enum{});

template <class Enum>
constexpr std::string_view nameOf(Enum value)
{
    return kNames<Enum>[static_cast<std::size_t>(value)];
}

template <class Enum>
QString textOf(Enum value)
{
    return QString::fromLatin1(nameOf(value));
}

template <class Enum>
constexpr std::optional<Enum> enumNamed(std::string_view name)
{
    for (std::size_t index = 0; index < kNames<Enum>.size(); ++index) {
        if (kNames<Enum>[index] == name)
            return static_cast<Enum>(index);
    }
    return std::nullopt;
}

template <class Enum>
constexpr auto allOf()
{
    std::array<Enum, kNames<Enum>.size()> values{};
    for (std::size_t index = 0; index < values.size(); ++index)
        values[index] = static_cast<Enum>(index);
    return values;
}

template <class Enum, std::same_as<Enum>... Choices>
constexpr bool isOneOf(Enum value, Choices... choices)
{
    return ((value == choices) || ...);
}

/// One value for each member of an enum.
template <class Enum, class Value>
struct PerEnum {
    std::array<Value, kNames<Enum>.size()> values{};

    Value& operator[](Enum key) { return values[static_cast<std::size_t>(key)]; }
    const Value& operator[](Enum key) const { return values[static_cast<std::size_t>(key)]; }
    bool operator==(const PerEnum&) const = default;
};

} // namespace bw
