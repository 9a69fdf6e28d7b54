#include "core/protocol/error_class.h"

#include "core/base/failure.h"
#include "core/protocol/error_table.h"

namespace bw {

ErrorClass classOfStatus(int status)
{
    switch (status) {
    case 401:
    case 403:
    case 407:
        return ErrorClass::Auth;
    case 402:
        return ErrorClass::Quota;
    case 404:
        return ErrorClass::NotFound;
    case 408:
    case 409:
        return ErrorClass::Server;
    case 429:
        return ErrorClass::RateLimit;
    case 503:
    case 529:
        return ErrorClass::Overloaded;
    default:
        break;
    }
    if (status >= 300 && status < 400)
        return ErrorClass::Redirect;
    return status >= 400 && status < 500 ? ErrorClass::BadRequest : ErrorClass::Server;
}

namespace {

QString adviceForBadRequest(const QString& message)
{
    const KnownError known = lookUpError({.status = 400, .message = message.toStdString()}).value_or(KnownError());
    if (known.field == RefusedField::StreamOptions)
        return Tr::tr(
            "The server refuses stream_options. Turn off asking for usage in streams (stream_options = false).");
    if (known.field == RefusedField::OutputLimit)
        return Tr::tr("The server wants the other output limit field. Change it (cap_field) for this endpoint.");
    // A stored run may have been classed before the table knew this message.
    if (known.error != ErrorClass::None && known.error != ErrorClass::BadRequest)
        return adviceFor(known.error);
    return Tr::tr("The server refused the request as malformed. Its message says why.");
}

} // namespace

QString adviceFor(ErrorClass error, const QString& serverMessage)
{
    switch (error) {
    case ErrorClass::None:
        break;
    case ErrorClass::RateLimit:
        return Tr::tr(
            "The provider's rate limit was reached. Set a limit just under your quota, or add a fallback.");
    case ErrorClass::Overloaded:
        return Tr::tr("The provider was overloaded or down.");
    case ErrorClass::Server:
        return Tr::tr("The provider reported an error of its own.");
    case ErrorClass::Dns:
        return Tr::tr("The host name was not found. Check the URL's spelling.");
    case ErrorClass::Connect:
        return Tr::tr(
            "Nothing accepted the connection. Check the URL's host and port, and that the server is running.");
    case ErrorClass::Disconnected:
        return Tr::tr("The connection ended before the answer was complete.");
    case ErrorClass::BadResponse:
        return Tr::tr(
            "The answer could not be read. Check that the URL is the API's base, which usually ends in /v1.");
    case ErrorClass::TimeoutConnect:
        return Tr::tr("The connection did not open in time. Check the URL, the firewall and the proxy.");
    case ErrorClass::TimeoutFirstToken:
        return Tr::tr("No output came within the first-token timeout.");
    case ErrorClass::TimeoutIdle:
        return Tr::tr("The stream fell silent for longer than the idle timeout.");
    case ErrorClass::TimeoutAttempt:
        return Tr::tr("The answer did not end within the attempt timeout.");
    case ErrorClass::Auth:
        return Tr::tr("The key was refused or is missing. Check the key, and that it may use this model.");
    case ErrorClass::Quota:
        return Tr::tr("The account is out of credit or over its spending limit.");
    case ErrorClass::NotFound:
        return Tr::tr("The server does not know this model or path. Check the model's name and the URL.");
    case ErrorClass::Tls:
        return Tr::tr("No trusted TLS connection could be made. For a private authority give its CA certificate "
                      "(ca_file); for a plain "
                      "server use http://.");
    case ErrorClass::Redirect:
        return Tr::tr("The server redirects elsewhere, and a key is never sent on. Use the URL that it names.");
    case ErrorClass::ContextLength:
        return Tr::tr("The prompt is longer than the model's context. Shorten it, or set context trimming.");
    case ErrorClass::EmptyAnswer:
        return Tr::tr("The answer was empty, and was billed. A reasoning model may need a higher output limit.");
    case ErrorClass::BadRequest:
        return adviceForBadRequest(serverMessage);
    case ErrorClass::ContentFilter:
        return Tr::tr("The provider's content filter refused the prompt or the answer. No other model is tried.");
    case ErrorClass::Cancelled:
        return Tr::tr("Breakwater ended the attempt: it lost a hedge, the deadline passed, or the run stopped.");
    case ErrorClass::ClientLimit:
        return Tr::tr("This machine ran out of file descriptors or ports. Raise ulimit -n, or lower the load.");
    case ErrorClass::BreakerOpen:
        return Tr::tr("Every model's breaker was open, so nothing was sent.");
    case ErrorClass::QueueFull:
        return Tr::tr("The limiter's queue was full, so nothing was sent.");
    case ErrorClass::QueueTimeout:
        return Tr::tr("The request waited too long in the limiter's queue.");
    case ErrorClass::Deadline:
        return Tr::tr("The request's deadline passed before its answer began.");
    case ErrorClass::SpendCap:
        return Tr::tr("Sending it could have taken the cost past the spend cap.");
    }
    return {};
}

} // namespace bw
