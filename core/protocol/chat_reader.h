#pragma once

#include "core/protocol/chat_options.h"

#include <optional>
#include <string>
#include <string_view>

namespace bw {

class Json;

/// A request body in no API's own words. Throws BadInput, whose message names what has no such form.
Chat readChat(Api api, const Json& body);

/// The API that a body is written for, if anything in it tells.
std::optional<Api> apiShownBy(const Json& body);

/// The arguments of a call as a JSON object. A model that was cut short leaves none.
std::string argumentsOrNone(std::string_view arguments);

} // namespace bw
