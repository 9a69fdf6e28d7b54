#pragma once

#include <string>
#include <string_view>

namespace bw {

/// Appends UTF-8 text as the inside of a JSON string, which is also the inside of a TOML basic string.
void appendEscaped(std::string& out, std::string_view text);

/// The text escaped and in quotes.
std::string jsonString(std::string_view text);

} // namespace bw
