#pragma once

#include "core/base/enum_names.h"

#include <cstdint>

namespace bw {

enum class ErrorClass : std::uint8_t {
    None,
    RateLimit,
    Overloaded,
    Server,
    Dns,
    Connect,
    Disconnected,
    BadResponse,
    TimeoutConnect,
    TimeoutFirstToken,
    TimeoutIdle,
    TimeoutAttempt,
    Auth,
    Quota,
    NotFound,
    Tls,
    Redirect,
    ContextLength,
    EmptyAnswer,
    BadRequest,
    ContentFilter,
    Cancelled,
    ClientLimit, // this machine ran out of descriptors or ports
    BreakerOpen,
    QueueFull,
    QueueTimeout,
    Deadline,
    SpendCap,
};
constexpr auto namesOf(ErrorClass /*tag*/)
{
    return names("", "rate_limit", "overloaded", "server", "dns", "connect", "disconnected", "bad_response",
                 "timeout_connect", "timeout_first_token", "timeout_idle", "timeout_attempt", "auth", "quota",
                 "not_found", "tls", "redirect", "context_length", "empty_answer", "bad_request", "content_filter",
                 "cancelled", "client_limit", "breaker_open", "queue_full", "queue_timeout", "deadline",
                 "spend_cap");
}

constexpr bool isTimeout(ErrorClass error)
{
    using enum ErrorClass;
    return isOneOf(error, TimeoutConnect, TimeoutFirstToken, TimeoutIdle, TimeoutAttempt);
}

/// The provider is unwell: this counts against its breaker.
constexpr bool isProviderFault(ErrorClass error)
{
    using enum ErrorClass;
    return isTimeout(error) || isOneOf(error, Overloaded, Server, Dns, Connect, Disconnected, BadResponse);
}

constexpr bool isRetryable(ErrorClass error)
{
    return error == ErrorClass::RateLimit || isProviderFault(error);
}

/// The URL, key or model is wrong, or there is no credit: trying again cannot help.
constexpr bool isRefusal(ErrorClass error)
{
    using enum ErrorClass;
    return isOneOf(error, Auth, Quota, NotFound, Tls, Redirect);
}

constexpr bool allowsNextModel(ErrorClass error)
{
    return isRetryable(error) || isRefusal(error) ||
           isOneOf(error, ErrorClass::ContextLength, ErrorClass::EmptyAnswer);
}

/// A request can end with it, but an attempt cannot.
constexpr bool endsOnlyRequests(ErrorClass error)
{
    using enum ErrorClass;
    return isOneOf(error, BreakerOpen, QueueFull, QueueTimeout, Deadline, SpendCap);
}

ErrorClass classOfStatus(int status);

/// The request itself may be at fault, so no stand-in answer may hide it.
constexpr bool isRequestFault(ErrorClass error)
{
    return error == ErrorClass::BadRequest || error == ErrorClass::ContentFilter;
}

/// What the error means and what to do about it, in a sentence or two. The server's message can sharpen it.
QString adviceFor(ErrorClass error, const QString& serverMessage = {});

} // namespace bw
