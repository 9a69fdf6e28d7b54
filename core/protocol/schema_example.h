#pragma once

#include <string>
#include <string_view>

namespace bw {

class Json;

/// A JSON value that the schema accepts, unless it needs text of a pattern.
std::string exampleOf(const Json& schema);

/// What such a value has wherever any text will do. An agent may run it as a command, so it names none.
inline constexpr std::string_view kExampleText = "example";

} // namespace bw
