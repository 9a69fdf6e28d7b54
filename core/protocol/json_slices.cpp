#include "core/protocol/json_slices.h"

#include <algorithm>
#include <cstdint>
#include <ranges>

namespace bw {
namespace {

constexpr std::string_view kBlanks = " \t\r\n";

std::string_view trimmed(std::string_view text)
{
    text.remove_prefix(std::min(text.find_first_not_of(kBlanks), text.size()));
    return text.substr(0, text.find_last_not_of(kBlanks) + 1);
}

bool isEscaped(std::string_view json, std::size_t quote)
{
    std::size_t backslashes = 0;
    while (json[quote - backslashes - 1] == '\\')
        ++backslashes;
    return backslashes % 2 == 1;
}

/// Where the string that opens at this quote closes. Most of a request is in strings, so this jumps.
std::size_t closingQuote(std::string_view json, std::size_t opening)
{
    for (std::size_t at = json.find('"', opening + 1); at != std::string_view::npos; at = json.find('"', at + 1)) {
        if (!isEscaped(json, at))
            return at;
    }
    return json.size();
}

std::vector<std::string_view> partsOf(std::string_view json, char opening, std::size_t most = SIZE_MAX)
{
    std::vector<std::string_view> parts;
    json = trimmed(json);
    if (!json.starts_with(opening))
        return parts;
    std::size_t from = 1;
    int depth = 0;
    for (std::size_t at = from; at < json.size() && parts.size() < most; ++at) {
        const char byte = json[at];
        const bool closes = byte == '}' || byte == ']';
        if (byte == '"') {
            at = closingQuote(json, at);
        } else if (byte == '{' || byte == '[') {
            ++depth;
        } else if (closes && depth > 0) {
            --depth;
        } else if (closes || (byte == ',' && depth == 0)) {
            if (const std::string_view part = json.substr(from, at - from); !trimmed(part).empty())
                parts.push_back(part);
            from = at + 1;
        }
    }
    return parts;
}

/// The place of the comma before the last `count` members of a valid object; of its closing brace, for none.
std::size_t commaBeforeLast(std::string_view object, std::size_t count)
{
    std::size_t at = object.size() - 1;
    for (int depth = 0; count > 0;) {
        const char byte = object[--at];
        if (byte == '"') {
            do {
                at = object.rfind('"', at - 1);
            } while (isEscaped(object, at));
        } else if (byte == '}' || byte == ']') {
            ++depth;
        } else if (byte == '{' || byte == '[') {
            --depth;
        } else if (byte == ',' && depth == 0) {
            --count;
        }
    }
    return at;
}

std::vector<MemberSlice> asMembers(const std::vector<std::string_view>& parts)
{
    std::vector<MemberSlice> members;
    members.reserve(parts.size());
    for (const std::string_view whole : parts) {
        const std::string_view part = trimmed(whole);
        const std::size_t keyEnd = closingQuote(part, 0);
        members.push_back({part.substr(1, keyEnd - 1), trimmed(part.substr(part.find(':', keyEnd) + 1)), whole});
    }
    return members;
}

} // namespace

std::vector<MemberSlice> membersOf(std::string_view object)
{
    return asMembers(partsOf(object, '{'));
}

std::vector<MemberSlice> membersAround(std::string_view object, std::size_t before, std::size_t after)
{
    object = trimmed(object);
    std::vector<std::string_view> parts = partsOf(object, '{', before);
    const std::size_t from = parts.empty() ? 1 : parts.back().end() + 1 - object.begin();
    const std::size_t to = commaBeforeLast(object, after);
    parts.push_back(object.substr(from, to - from));
    if (after > 0)
        parts.append_range(partsOf(object.substr(to), ','));
    return asMembers(parts);
}

std::vector<std::string_view> itemsOf(std::string_view array)
{
    return partsOf(array, '[') | std::views::transform(trimmed) | std::ranges::to<std::vector>();
}

std::string_view valueOf(std::string_view object, std::string_view key)
{
    const std::vector<MemberSlice> members = membersOf(object);
    const auto found = std::ranges::find(members, key, &MemberSlice::key);
    return found == members.end() ? std::string_view() : found->value;
}

} // namespace bw
