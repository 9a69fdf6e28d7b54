#pragma once

#include <string>
#include <string_view>

/// A provider may answer whole when a stream was asked for, or the reverse. The caller gets what it asked for.
namespace bw {

/// A chat completion as a stream of one event and its end marker.
std::string asStream(std::string_view completion);

/// Events, each `data: …` and a blank line, as one chat completion.
std::string asCompletion(std::string_view events);

} // namespace bw
