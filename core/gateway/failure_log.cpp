#include "core/gateway/failure_log.h"

#include "core/base/json_text.h"

#include <QRegularExpression>

#include <fmt/format.h>

namespace bw {

void FailureLog::add(const AttemptRecord& attempt)
{
    if (isOneOf(attempt.error, ErrorClass::None, ErrorClass::Cancelled))
        return;
    m_write(QString::fromStdString(fmt::format(
        "attempt_failed request={} attempt={} model={} status={} error={} ms={} next={} provider_request_id={} "
        "message={}",
        attempt.request, attempt.attempt, jsonString(m_scenario.models[attempt.model].label.toStdString()),
        attempt.status, nameOf(attempt.error), attempt.duration / 1ms, nameOf(attempt.decision),
        jsonString(attempt.providerRequestId), jsonString(attempt.message))));
}

void FailureLog::add(const RequestRecord& request)
{
    if (isOneOf(request.outcome, Outcome::Ok, Outcome::Cut))
        return;
    m_write(QString::fromStdString(
        fmt::format("request_failed request={} caller={} outcome={} error={} attempts={} ms={}", request.request,
                    jsonString(request.caller), nameOf(request.outcome), nameOf(request.error), request.attempts,
                    request.latency / 1ms)));
}

void FailureLog::add(const Refusal& refusal, std::string_view path)
{
    constexpr std::size_t kLongestPath = 200;
    // A token may have been put in the base URL, so only the plain words of a path are shown.
    static const QRegularExpression unusual(R"(/(?!(?:v\d|[a-z_]{0,14})(?:/|$))[^/]*)");
    const QString shown = QString::fromUtf8(path.substr(0, kLongestPath)).replace(unusual, "/*");
    if (m_write)
        m_write(QString::fromStdString(fmt::format("request_refused status={} code={} path={} message={}",
                                                   refusal.status, refusal.code, jsonString(shown.toStdString()),
                                                   jsonString(refusal.message))));
}

} // namespace bw
