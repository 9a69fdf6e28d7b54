#include "core/protocol/answer_reader.h"

#include "core/base/json_text.h"
#include "core/protocol/error_body.h"
#include "core/protocol/json.h"
#include "core/protocol/rate_headers.h"

namespace bw {
namespace {

constexpr std::size_t kKeptForMessage = 1024;
constexpr std::string_view kBlank = " \t\r\n\xEF\xBB\xBF"; // with the bytes of a byte-order mark

std::string_view withoutLeadingBlanks(std::string_view text)
{
    return text.substr(std::min(text.find_first_not_of(kBlank), text.size()));
}

Problem unreadable(std::string_view what, std::string_view body)
{
    return {ErrorClass::BadResponse, std::string(what) + ": " + excerptOf(body.substr(0, kKeptForMessage))};
}

/// For a server that sends no header with a request id.
void noteIdIn(const Json& body, Answer& answer)
{
    if (!answer.requestId.empty())
        return;
    for (const Json& holder : {body, body["message"], body["response"]}) {
        if (answer.requestId.empty())
            answer.requestId = holder["id"].text();
    }
}

/// Whether an event holds anything for the caller but usage, such as annotations.
bool hasDelta(const Json& event)
{
    bool found = false;
    event["choices"].forEachItem([&](const Json& choice) {
        choice["delta"].forEachMember([&](std::string_view key, const Json& value) {
            found = found || (key != "role" && (value.isObject() || value.first() || !value.text().empty()));
        });
    });
    return found;
}

} // namespace

void AnswerReader::begin(int status, const Headers& headers, int requestTokens)
{
    m_answer.status = status;
    m_answer.progress.sent = true;
    readQuotaHeaders(headers, requestTokens, m_answer);
    keepTraceableHeaders(headers, m_answer);
    m_announcedAsStream = std::ranges::any_of(
        headers, [](const auto& header) { return header.second.startsWith("text/event-stream"); });
    if (isRefused())
        m_headers = headers;
    if (m_passOn.redactor)
        m_answer.rawFields = m_passOn.redactor->redacted(fieldsToPassOn(headers));
}

void AnswerReader::feed(std::string_view bytes, Instant now)
{
    if (isSettled())
        return;
    if (isRefused()) {
        m_body += bytes.substr(0, kLargestErrorBody - m_body.size());
        m_full = m_body.size() == kLargestErrorBody;
        return;
    }
    // Servers do not always answer in the form that was asked for, or label it truly.
    if (m_form == Form::Undecided) {
        bytes = withoutLeadingBlanks(bytes);
        if (bytes.empty())
            return;
        m_form = bytes.front() == '{' || bytes.front() == '[' ? Form::Whole : Form::Stream;
        m_answer.streamed = m_form == Form::Stream;
    }
    if (m_form == Form::Stream) {
        feedStream(bytes, now);
        return;
    }
    m_body += bytes;
    if (m_body.size() > kLargestBody)
        refuseSize();
}

void AnswerReader::feedStream(std::string_view bytes, Instant now)
{
    const std::string_view all = bytes;
    while (!isSettled() && m_events.next(bytes))
        readEvent(now, false);
    if (!m_sawEvent)
        m_body += all.substr(0, kKeptForMessage - m_body.size());
    if (std::max(m_events.heldBytes(), m_answer.raw.size()) > kLargestBody ||
        m_answer.outputBytes() - m_answer.mediaBytes > kLargestText)
        refuseSize();
}

void AnswerReader::readEvent(Instant now, bool isUnfinished)
{
    const std::string_view data = m_events.data();
    m_sawEvent = true;
    if (!data.starts_with('{')) {
        const std::string_view word = withoutLeadingBlanks(data);
        m_answer.hasEndMarker = word.starts_with("[DONE]");
        if (m_answer.hasEndMarker || word.empty())
            return;
    }
    if (m_events.isErrorEvent()) {
        m_answer.problem = problemInText(data, m_answer.status);
        return;
    }
    const JsonDocument document(data);
    const Json event = document.root();
    if (!event.isObject()) {
        if (isError(event.first()["error"]))
            m_answer.problem = problemIn(event, m_answer.status);
        else if (!isUnfinished)
            m_answer.problem = unreadable("An event is not a JSON object, or is nested too deeply", data);
        return;
    }
    const std::size_t outputBefore = m_answer.outputBytes();
    const std::array textsBefore{std::pair{&m_answer.text, m_answer.text.size()},
                                 std::pair{&m_answer.reasoning, m_answer.reasoning.size()},
                                 std::pair{&m_answer.toolCalls, m_answer.toolCalls.size()}};
    const auto finishedBefore = m_answer.finishedChoices;
    m_dialect.readEvent(event, m_answer);
    if (!m_answer.progress.firstOutput)
        noteIdIn(event, m_answer);
    if (m_answer.outputBytes() > outputBefore) {
        Progress& progress = m_answer.progress;
        if (progress.firstOutput) {
            progress.longestGap = std::max(progress.longestGap, now - progress.lastOutput);
            progress.gaps.add(now - progress.lastOutput);
        } else {
            progress.firstOutput = now;
        }
        if (!progress.firstAnswer && m_answer.answerBytes() > 0)
            progress.firstAnswer = now;
        progress.lastOutput = now;
    }
    if (!m_passOn.redactor || m_answer.problem)
        return;
    const bool isOnlyUsage = m_passOn.hidesUsage && m_answer.outputBytes() == outputBefore &&
                             m_answer.finishedChoices == finishedBefore && event["usage"].isObject() &&
                             (m_answer.hasFinished() || !event["choices"].first()) && !hasDelta(event);
    if (isOnlyUsage)
        return;
    const std::size_t eventBegins = m_answer.raw.size();
    keepName(event["type"].text());
    keepEvent(data);
    for (const auto& [text, sizeBefore] : textsBefore) {
        if (sizeBefore > 0 && text->size() > sizeBefore)
            maskContinuedSecret(*text, sizeBefore, eventBegins);
    }
}

void AnswerReader::maskContinuedSecret(std::string_view text, std::size_t pieceBegins, std::size_t eventBegins)
{
    if (!m_passOn.redactor->spans(text, pieceBegins))
        return;
    const std::string piece = jsonString(text.substr(pieceBegins));
    std::string& raw = m_answer.raw;
    if (const std::size_t at = raw.rfind(piece); at != std::string::npos && at >= eventBegins)
        raw.replace(at, piece.size(), "\"***\"");
    else if (raw.find("***", eventBegins) == std::string::npos)
        raw.resize(eventBegins); // the server spells the piece in another way
}

void AnswerReader::keepName(std::string_view name)
{
    // In these APIs an event's name repeats its type, and Anthropic's SDKs go by the name.
    if (!isOneOf(m_dialect.format(), Api::Anthropic, Api::Responses) || name.empty() ||
        name.find_first_of("\r\n") != std::string_view::npos)
        return;
    m_passOn.redactor->appendRedacted(m_answer.raw += "event: ", name);
    m_answer.raw += '\n';
}

void AnswerReader::keepEvent(std::string_view data)
{
    std::string& raw = m_answer.raw;
    const auto begin = std::ssize(raw += "data: ");
    m_passOn.redactor->appendRedacted(raw, data);
    std::replace(raw.begin() + begin, raw.end(), '\n', ' ');
    raw += "\n\n";
}

void AnswerReader::finish(Problem broken, Instant now)
{
    if (m_answer.problem)
        return;
    if (isRefused())
        finishRefusal();
    else if (m_form == Form::Stream)
        finishStream(std::move(broken), now);
    else
        finishWhole(std::move(broken));
}

void AnswerReader::finishRefusal()
{
    Problem& problem = m_answer.problem = problemInText(m_body, m_answer.status);
    readRetryHeaders(m_headers, problem);
    // OpenRouter's 402 for too much in flight names a wait, and passes.
    if (m_answer.status == 402 && problem.headerWait)
        problem.error = ErrorClass::RateLimit;
    for (const auto& [name, value] : std::as_const(m_headers)) {
        if (problem.error == ErrorClass::Redirect && name.compare("location", Qt::CaseInsensitive) == 0)
            problem.message = "Redirected to " + value.toStdString();
    }
}

void AnswerReader::finishWhole(Problem broken)
{
    const JsonDocument document(m_body);
    const Json body = document.root();
    if (!body) {
        // Qt's stack can report a cut body as a clean end.
        const std::size_t last = m_body.find_last_not_of(kBlank);
        const bool looksCut = m_body.empty() || (m_body.front() == '{' && m_body[last] != '}');
        if (broken)
            m_answer.problem = std::move(broken);
        else if (looksCut)
            m_answer.problem = {ErrorClass::Disconnected, "The answer ended before it was whole."};
        else
            m_answer.problem = unreadable("The answer is not JSON, or is nested too deeply", m_body);
    } else if (isError(body.first()["error"])) {
        m_answer.problem = problemIn(body, m_answer.status);
    } else if (!m_dialect.readWhole(body, m_answer) && !m_answer.problem) {
        // Some relays refuse under a 200, in a shape of their own.
        const bool explainsItself = body["message"].isString() || body["msg"].isString();
        m_answer.problem =
            explainsItself ? problemIn(body, m_answer.status) : unreadable("Not an answer of this API", m_body);
    }
    noteIdIn(body, m_answer);
    if (m_passOn.redactor)
        m_answer.raw = m_passOn.redactor->redacted(m_body);
    m_body = std::string();
}

bool AnswerReader::isWholeStream(const Problem& broken) const
{
    // A server may ignore a request for several choices, but then it ends the stream properly.
    if (m_answer.finishedChoices.any())
        return m_answer.hasFinishedAll() || (m_answer.hasFinished() && (m_answer.hasEndMarker || !broken));
    return m_answer.hasEndMarker && m_answer.hasOutput();
}

void AnswerReader::finishStream(Problem broken, Instant now)
{
    if (!isSettled() && m_events.flush())
        readEvent(now, true);
    if (m_answer.problem || isWholeStream(broken))
        return;
    if (broken && !m_answer.hasEndMarker)
        m_answer.problem = std::move(broken);
    else if (m_sawEvent || m_body.starts_with(':') || (m_announcedAsStream && m_body.starts_with("event:")))
        m_answer.problem = {ErrorClass::Disconnected, "The stream ended before it was whole."};
    else
        m_answer.problem = unreadable(m_body.starts_with('<') ? "A web page came in place of an answer"
                                                              : "The answer is not JSON or events",
                                      m_body);
}

void AnswerReader::refuseSize()
{
    m_answer.problem = {ErrorClass::BadResponse,
                        "The answer is larger than the limit: 16 MB of text, or 64 MB in one piece."};
    m_answer.problem.exceedsSizeLimit = true;
}

} // namespace bw
