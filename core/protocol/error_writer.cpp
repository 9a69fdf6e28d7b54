#include "core/protocol/error_writer.h"

#include "core/base/json_text.h"

#include <fmt/format.h>

#include <algorithm>
#include <array>

namespace bw {

namespace {

std::string_view anthropicTypeOf(const ErrorReply& error)
{
    using Known = std::pair<int, std::string_view>;
    constexpr std::array kTypes{Known{400, "invalid_request_error"}, Known{401, "authentication_error"},
                                Known{402, "billing_error"},         Known{403, "permission_error"},
                                Known{404, "not_found_error"},       Known{413, "request_too_large"},
                                Known{429, "rate_limit_error"},      Known{503, "overloaded_error"},
                                Known{504, "timeout_error"},         Known{529, "overloaded_error"}};
    if (error.type == "overloaded_error" || error.type == "api_error")
        return error.type;
    if (const auto known = std::ranges::find(kTypes, error.status, &Known::first); known != kTypes.end())
        return known->second;
    return error.status >= 400 && error.status < 500 ? "invalid_request_error" : "api_error";
}

std::string commonMembers(const ErrorReply& error)
{
    return fmt::format(R"("param":{},"code":{})", error.param.empty() ? "null" : jsonString(error.param),
                       jsonString(error.code));
}

} // namespace

std::string ErrorReply::body(Api format) const
{
    if (format == Api::Anthropic)
        return fmt::format(R"({{"type":"error","error":{{"type":"{}","message":{}}}}})", anthropicTypeOf(*this),
                           jsonString(message));
    return fmt::format(R"({{"error":{{"message":{},"type":{},{}}}}})", jsonString(message), jsonString(type),
                       commonMembers(*this));
}

std::string ErrorReply::event(Api format) const
{
    std::string data = body(format);
    // OpenAI documents these members at the top, and its SDKs look for them in `error`.
    if (format == Api::Responses)
        data.insert(1, fmt::format(R"("type":"error","sequence_number":0,"message":{},{},)", jsonString(message),
                                   commonMembers(*this)));
    return (isOneOf(format, Api::Anthropic, Api::Responses) ? "event: error\ndata: " : "data: ") + data + "\n\n";
}

} // namespace bw
