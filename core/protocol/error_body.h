#pragma once

#include "core/protocol/answer.h"

namespace bw {

class Json;

/// Whether an "error" member says anything. Some relays send an empty one with every answer.
bool isError(const Json& member);

/// Classifies an error body of any known shape. Under a 2xx status the error's own code or type decides.
Problem problemIn(const Json& body, int status);

/// The same for a body that may not be JSON.
Problem problemInText(std::string_view body, int status);

/// The start of a text or web page, on one line, for a message.
std::string excerptOf(std::string_view body);

} // namespace bw
