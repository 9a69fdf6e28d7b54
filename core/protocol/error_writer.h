#pragma once

#include "core/protocol/endpoint.h"

#include <string>
#include <string_view>

namespace bw {

/// An error for a caller, in OpenAI's words unless they are the provider's own.
struct ErrorReply {
    int status = 500;
    std::string_view message;
    std::string_view type;
    std::string_view code;
    std::string_view param{};

    /// In that API's own shape.
    [[nodiscard]] std::string body(Api format) const;
    /// For a stream that has begun.
    [[nodiscard]] std::string event(Api format) const;
};

} // namespace bw
