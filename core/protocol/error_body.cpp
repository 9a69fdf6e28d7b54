#include "core/protocol/error_body.h"

#include "core/protocol/json.h"
#include "core/protocol/rate_headers.h"

#include <QRegularExpression>

#include <fmt/format.h>

namespace bw {
namespace {

constexpr std::size_t kLongestExcerpt = 4096;

using Phrases = std::initializer_list<std::string_view>;

/// What an error says, in lower case: its codes, types and message.
class Wording {
public:
    explicit Wording(std::string_view text)
        : m_text(QByteArray(text.data(), static_cast<qsizetype>(std::min(text.size(), kLongestExcerpt)))
                     .toLower()
                     .toStdString())
    {
    }

    [[nodiscard]] bool has(Phrases phrases) const
    {
        return std::ranges::any_of(phrases,
                                   [this](auto phrase) { return m_text.find(phrase) != std::string::npos; });
    }

private:
    std::string m_text;
};

/// For an error inside a 200 that has no status of its own.
ErrorClass classOfType(const Wording& type)
{
    if (type.has({"rate_limit", "throttling", "resource_exhausted"}))
        return ErrorClass::RateLimit;
    if (type.has({"overloaded", "unavailable"}))
        return ErrorClass::Overloaded;
    if (type.has({"authentication", "auth_error", "permission", "invalid_api_key", "unauthenticated"}))
        return ErrorClass::Auth;
    if (type.has({"not_found"}))
        return ErrorClass::NotFound;
    return type.has({"invalid_request", "invalid_argument", "invalid_prompt"}) ? ErrorClass::BadRequest
                                                                               : ErrorClass::Server;
}

void classify(const ErrorReport& report, ErrorClass otherwise, Problem& problem)
{
    const KnownError known = lookUpError(report).value_or(KnownError{otherwise});
    problem.error = known.error;
    problem.refusedField = known.field;
}

std::vector<std::string> codesOf(const Json& error)
{
    std::vector<std::string> codes;
    const auto add = [&](const Json& code) {
        if (code && !code.isObject())
            codes.push_back(code.spelled());
    };
    for (const Json& code : {error["code"], error["type"], error["status"], error["details"]["error_code"],
                             error["innererror"]["code"]})
        add(code);
    error["details"].forEachItem([&](const Json& detail) { add(detail["reason"]); });
    return codes;
}

/// OpenAI's 429 for a request that is larger than the whole quota.
bool canNeverFit(const std::string& message)
{
    static const QRegularExpression sizes(R"(Request too large.*Limit:? (\d+).*Requested:? (\d+))");
    if (message.find("Request too large") == std::string::npos)
        return false;
    const auto match = sizes.match(QString::fromStdString(message));
    return match.captured(2).toLongLong() > match.captured(1).toLongLong();
}

/// Google words every 429 as billing; the details tell a minute's quota from a day's.
void readGoogleDetails(const Json& details, Problem& problem)
{
    details.forEachItem([&](const Json& detail) {
        if (const auto delay = parseDuration(QString::fromUtf8(detail["retryDelay"].text())))
            problem.otherWait = delay;
        detail["violations"].forEachItem([&](const Json& violation) {
            if (Wording(violation["quotaId"].text()).has({"perday"}))
                problem.error = ErrorClass::Quota;
        });
    });
}

} // namespace

bool isError(const Json& member)
{
    bool saysSomething = !member.text().empty();
    member.forEachMember([&](std::string_view /*key*/, const Json& value) {
        saysSomething =
            saysSomething || !value.text().empty() || value.number().value_or(0) != 0 || value.isObject();
    });
    return saysSomething;
}

Problem problemIn(const Json& body, int status)
{
    const Json outer = body.isArray() ? body.first() : body;
    const Json error = outer["error"].isObject() ? outer["error"] : outer;
    Problem problem;
    for (const Json& message : {error["message"], error["error"], error["detail"], error["msg"], outer}) {
        if (problem.message.empty())
            problem.message = message.spelled().substr(0, kLongestExcerpt);
    }
    // OpenRouter says only "Provider returned error", and quotes the provider beside that.
    if (const std::string_view quoted = error["metadata"]["raw"].text(); !quoted.empty())
        problem.message.append(": ").append(quoted.substr(0, kLongestExcerpt));
    problem.code = error["code"].spelled();
    problem.type = error["type"].text();
    problem.param = error["param"].text();
    ErrorReport report{status, codesOf(error), problem.message};
    if (const int own = QByteArray::fromStdString(problem.code).toInt(); status < 300 && own >= 300 && own < 600)
        report.status = own;
    classify(report,
             report.status >= 300 ? classOfStatus(report.status)
                                  : classOfType(Wording(fmt::to_string(fmt::join(report.codes, " ")))),
             problem);
    readGoogleDetails(error["details"], problem);
    if (!problem.otherWait)
        problem.otherWait =
            waitUntilReset(QByteArray::fromStdString(error["metadata"]["headers"]["X-RateLimit-Reset"].spelled()));
    if (canNeverFit(problem.message))
        problem.shouldRetry = false;
    return problem;
}

Problem problemInText(std::string_view body, int status)
{
    const JsonDocument document(body);
    if (const Json json = document.root(); json.isObject() || json.isArray())
        return problemIn(json, status);
    const std::string message = excerptOf(body);
    Problem problem{.message = message.empty() ? "HTTP " + std::to_string(status) : message};
    classify({.status = status, .message = message}, classOfStatus(status), problem);
    return problem;
}

std::string excerptOf(std::string_view body)
{
    static const QRegularExpression title("<title[^>]*>([^<]*)", QRegularExpression::CaseInsensitiveOption);
    const QString text = QString::fromUtf8(body.substr(0, kLongestExcerpt));
    const auto match = title.match(text);
    return (match.hasMatch() ? match.captured(1) : text).simplified().toStdString();
}

} // namespace bw
