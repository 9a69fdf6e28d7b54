#include "core/gateway/relay.h"

#include "core/base/json_text.h"
#include "core/protocol/reshape.h"
#include "core/protocol/response_writer.h"

#include <fmt/format.h>

namespace bw {
namespace {

constexpr std::string_view kEvents = "text/event-stream";
/// Past this, the provider is not read until the caller catches up.
constexpr qint64 kMostUnsent = 128 << 10;

struct ErrorShape {
    int status;
    std::string_view type;
    std::string_view code;
    std::string_view param{};
};

ErrorShape shapeOf(ErrorClass error, int providerStatus)
{
    const std::string_view name = nameOf(error);
    const int own = providerStatus >= 400 && providerStatus < 500 ? providerStatus : 400;
    switch (error) {
    case ErrorClass::RateLimit:
    case ErrorClass::QueueFull:
    case ErrorClass::QueueTimeout:
        return {429, "rate_limit_error", error == ErrorClass::RateLimit ? "rate_limit_exceeded" : name};
    case ErrorClass::Quota:
    case ErrorClass::SpendCap:
        return {429, "insufficient_quota", "insufficient_quota"};
    case ErrorClass::Auth:
        return {providerStatus == 403 ? 403 : 401, "authentication_error", name};
    case ErrorClass::NotFound:
        return {404, "invalid_request_error", "model_not_found"};
    case ErrorClass::ContextLength:
        return {400, "invalid_request_error", "context_length_exceeded"};
    case ErrorClass::BadRequest:
    case ErrorClass::ContentFilter:
        return {own, "invalid_request_error", name};
    case ErrorClass::Overloaded:
    case ErrorClass::BreakerOpen:
    case ErrorClass::ClientLimit:
    case ErrorClass::Cancelled:
        return {503, "server_error", name};
    default:
        return {isTimeout(error) || error == ErrorClass::Deadline ? 504 : 502, "server_error", name};
    }
}

/// Callers branch on the provider's own words, where it gave any.
ErrorShape withOwnWords(ErrorShape shape, const Problem& problem)
{
    // A code that only repeats the status says less than ours.
    const int number = QByteArray::fromStdString(problem.code).toInt();
    const bool hasCode = !problem.code.empty() && (number < 400 || number > 599);
    shape.code = hasCode ? problem.code : shape.code;
    shape.type = problem.type.empty() ? shape.type : problem.type;
    shape.param = problem.param;
    return shape;
}

} // namespace

std::string Relay::fieldsFor(int model, int attempts, bool degraded) const
{
    const QByteArray label =
        model == kNoModel ? QByteArray() : m_scenario.models[model].label.toUtf8().toPercentEncoding("/:@+");
    return fmt::format("x-breakwater-model: {}\r\nx-breakwater-attempts: {}\r\nx-breakwater-degraded: {}\r\n",
                       label.constData(), attempts, degraded);
}

void Relay::onOutput(const Output& output)
{
    if (!std::exchange(m_hasBegun, true))
        m_connection.beginStream(kEvents, fieldsFor(output.model, output.attempts, false).append(output.rawFields));
    m_connection.writeChunk(output.raw);
    m_connection.flush();
    if (m_connection.unsentBytes() > kMostUnsent && !std::exchange(m_isPaused, true))
        m_handle.setPaused(true);
}

void Relay::onDrained()
{
    if (std::exchange(m_isPaused, false))
        m_handle.setPaused(false);
}

std::string Relay::fixedAnswer(std::string_view text) const
{
    const ResponseFacts facts{jsonString(m_scenario.models[m_asked.firstModel].name.toStdString()), 0, 0, false,
                              false};
    const auto writer = ResponseWriter::of(m_asked.format, facts);
    std::string escaped;
    std::string body;
    appendEscaped(escaped, text);
    if (!m_asked.stream) {
        writer->writeWhole(body, escaped);
        return body;
    }
    writer->open(body);
    writer->add(body, escaped);
    writer->close(body);
    return body;
}

void Relay::onResult(const Result& result)
{
    m_handle = {};
    const RequestRecord& record = result.record;
    const bool degraded = record.outcome == Outcome::Degraded;
    const bool hasStandIn = degraded && (m_asked.takesFixedAnswer || !result.raw.empty());
    if (record.outcome != Outcome::Ok && !hasStandIn) {
        fail(result);
        return;
    }
    if (result.last && !degraded)
        remember(result);
    std::string fields = m_hasBegun ? "" : fieldsFor(degraded ? kNoModel : record.model, record.attempts, degraded);
    if (result.last && !degraded)
        fields += result.last->rawFields;
    const bool isEvents = m_hasBegun || result.raw.starts_with("data: ") || result.raw.starts_with("event: ");
    const bool isChat = m_asked.format == Api::OpenAi;
    if (degraded && result.raw.empty()) {
        m_connection.respond(200, m_asked.stream ? kEvents : kJsonContentType, fixedAnswer(result.text), fields);
    } else if (isChat && isEvents && !m_asked.stream) {
        m_connection.respond(200, kJsonContentType, asCompletion(result.raw), fields);
    } else if (isChat && !isEvents && m_asked.stream) {
        m_connection.respond(200, kEvents, asStream(result.raw), fields);
    } else if (!isEvents) {
        m_connection.respond(200, kJsonContentType, result.raw, fields);
    } else {
        if (!m_hasBegun)
            m_connection.beginStream(kEvents, fields);
        m_connection.writeChunk(result.raw);
        if (isChat || m_asked.format == Api::Completions)
            m_connection.writeChunk("data: [DONE]\n\n");
        m_connection.endStream();
    }
}

void Relay::remember(const Result& result)
{
    const Model& model = m_scenario.models[result.record.model];
    if (m_asked.conversation)
        m_affinity.remember(*m_asked.conversation, model, result.key);
    for (const std::string& id : result.last->storedIds)
        m_affinity.remember(std::hash<std::string>()(id), model, result.key);
}

void Relay::fail(const Result& result)
{
    const ErrorClass error = result.record.error;
    const Problem* problem = result.last && result.last->problem.error == error ? &result.last->problem : nullptr;
    ErrorShape shape = problem ? withOwnWords(shapeOf(error, result.last->status), *problem) : shapeOf(error, 0);
    std::string message = problem ? problem->message : adviceFor(error).toStdString();
    if (error == ErrorClass::SpendCap && !m_cap.problem().isEmpty()) {
        shape = {503, "server_error", "spending_not_recorded"};
        message = "The gateway cannot record its spending, so it sends nothing. Its log says why.";
    } else if (error == ErrorClass::SpendCap) {
        message = fmt::format("This request could cost {:.4g} {}, and the day's spend cap (load.max_spend) has "
                              "{:.4g} left. One that names a lower output limit reserves less.",
                              m_cap.shortfall().needed, m_scenario.currency.toStdString(), m_cap.shortfall().left);
    }
    // Anthropic's clients know overload by its own status.
    const bool keepsStatus = m_asked.format == Api::Anthropic && problem && result.last->status == 529;
    const ErrorReply reply{keepsStatus ? 529 : shape.status, message, shape.type, shape.code, shape.param};
    if (m_hasBegun) {
        // An error event and a broken connection: no client can take this for a clean end.
        m_connection.writeChunk(result.raw);
        m_connection.writeChunk(reply.event(m_asked.format));
        m_connection.cut();
        return;
    }
    std::string fields = fieldsFor(result.record.model, result.record.attempts, false);
    if (problem)
        fields += result.last->rawFields;
    const bool neverFits =
        error == ErrorClass::SpendCap && m_cap.problem().isEmpty() && !m_cap.shortfall().fitsInADay;
    if ((shape.status == 429 || shape.status >= 500) && !neverFits) {
        Duration wait = problem ? problem->wait().value_or(1s) : 1s;
        if (error == ErrorClass::BreakerOpen)
            wait = m_scenario.models[m_asked.firstModel].policy.breaker.openFor;
        else if (error == ErrorClass::SpendCap && m_cap.problem().isEmpty())
            wait = DailyCap::timeToMidnight();
        fields += fmt::format("Retry-After: {}\r\n", std::chrono::ceil<std::chrono::seconds>(wait).count());
    }
    // The policy has done the retrying; the SDKs would multiply it.
    m_connection.respond(reply.status, kJsonContentType, reply.body(m_asked.format),
                         fields + "x-should-retry: false\r\n");
}

} // namespace bw
