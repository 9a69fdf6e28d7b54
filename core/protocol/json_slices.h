#pragma once

#include <string_view>
#include <vector>

namespace bw {

/// The text of one member of an object.
struct MemberSlice {
    std::string_view key; // as it is spelled, without its quotes
    std::string_view value;
    std::string_view whole; // with the blanks around it
};

/// These cut valid JSON into its parts without changing a byte. Text of another kind has none.
std::vector<MemberSlice> membersOf(std::string_view object);
/// The same for valid JSON, without reading the one member that has so many others before and after it.
std::vector<MemberSlice> membersAround(std::string_view object, std::size_t before, std::size_t after);
std::vector<std::string_view> itemsOf(std::string_view array);
/// Empty if the object has no such member.
std::string_view valueOf(std::string_view object, std::string_view key);

} // namespace bw
