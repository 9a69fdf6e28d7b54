#pragma once

#include <string>

namespace bw {

/// Why a server of ours will not take a request.
struct Refusal {
    int status;
    std::string code;
    std::string message;
};

} // namespace bw
