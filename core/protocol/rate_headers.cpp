#include "core/protocol/rate_headers.h"

#include <QDateTime>
#include <QLocale>
#include <QTimeZone>

#include <cmath>

namespace bw {
namespace {

/// Below this share of a quota, the adaptive limiter keeps to the rate at which it refills.
constexpr double kQuotaNearlyGone = 0.2;

QByteArray findHeaderValue(const Headers& headers, QByteArrayView name)
{
    for (const auto& [key, value] : headers) {
        if (key.size() == name.size() && key.compare(name, Qt::CaseInsensitive) == 0)
            return value.trimmed();
    }
    return {};
}

std::optional<double> numberIn(const QByteArray& value)
{
    bool isNumber = false;
    const double number = value.toDouble(&isNumber);
    return isNumber && std::isfinite(number) && number >= 0 ? std::optional(number) : std::nullopt;
}

std::optional<QDateTime> httpDate(const QByteArray& value)
{
    // The day's name is left out, since with a two-digit year it would be checked against the wrong century.
    const QString text = QString::fromLatin1(value).simplified().section(' ', 1).remove(" GMT") + " Z";
    for (const char* format : {"d MMM yyyy hh:mm:ss t", "dd-MMM-yy hh:mm:ss t", "MMM d hh:mm:ss yyyy t"}) {
        if (const QDateTime date = QLocale::c().toDateTime(text, format); date.isValid())
            return date.date().year() < 1970 ? date.addYears(100) : date;
    }
    return std::nullopt;
}

std::optional<Duration> retryAfter(const Headers& headers, QByteArrayView name)
{
    const QByteArray value = findHeaderValue(headers, name);
    if (const auto seconds = numberIn(value))
        return fromSeconds(*seconds);
    const auto date = value.isEmpty() ? std::nullopt : httpDate(value);
    if (!date)
        return std::nullopt;
    // Against the server's own clock where it gives one, since ours may differ.
    const QDateTime now = httpDate(findHeaderValue(headers, "date")).value_or(QDateTime::currentDateTimeUtc());
    return fromSeconds(static_cast<double>(now.msecsTo(*date)) / 1000);
}

std::optional<Duration> timeToRefill(const QByteArray& value)
{
    if (const auto seconds = numberIn(value))
        return fromSeconds(*seconds);
    if (const QDateTime at = QDateTime::fromString(value, Qt::ISODateWithMs); at.isValid())
        return fromSeconds(static_cast<double>(QDateTime::currentDateTimeUtc().msecsTo(at)) / 1000);
    return parseDuration(value);
}

} // namespace

std::optional<Duration> waitUntilReset(const QByteArray& value)
{
    constexpr double kLeastEpochSeconds = 1e9;
    const auto number = numberIn(value);
    if (!number || *number < kLeastEpochSeconds)
        return number ? std::optional(fromSeconds(*number)) : std::nullopt;
    const double epochMillis = *number < kLeastEpochSeconds * 1000 ? *number * 1000 : *number;
    return fromSeconds((epochMillis - static_cast<double>(QDateTime::currentMSecsSinceEpoch())) / 1000);
}

void readRetryHeaders(const Headers& headers, Problem& problem)
{
    const auto millis = numberIn(findHeaderValue(headers, "retry-after-ms"));
    problem.headerWait = millis ? fromSeconds(*millis / 1000) : retryAfter(headers, "retry-after");
    if (const auto relayed = retryAfter(headers, "llm_provider-retry-after"))
        problem.otherWait = relayed;
    // Some servers name their quota's reset on every answer. It is a wait only when the quota is the cause.
    else if (!problem.otherWait && problem.error == ErrorClass::RateLimit)
        problem.otherWait = waitUntilReset(findHeaderValue(headers, "x-ratelimit-reset"));
    if (const QByteArray word = findHeaderValue(headers, "x-should-retry"); word == "true" || word == "false")
        problem.shouldRetry = word == "true";
}

std::string fieldsToPassOn(const Headers& headers)
{
    constexpr std::array kEndings{"request-id", "requestid", "trace-id", "processing-ms"};
    std::string lines;
    for (const auto& [name, value] : headers) {
        const QByteArray lower = name.toLower();
        if (lower.contains("ratelimit") ||
            std::ranges::any_of(kEndings, [&](const char* ending) { return lower.endsWith(ending); }))
            lines += (lower + ": " + value.simplified() + "\r\n").toStdString();
    }
    return lines;
}

void keepTraceableHeaders(const Headers& headers, Answer& answer)
{
    constexpr qsizetype kShortestName = 9;
    // The earlier in the list, the likelier it is what the provider's support asks for.
    constexpr std::array kIdEndings{"x-request-id", "request-id", "requestid", "trace-id", "call-id"};
    auto best = kIdEndings.end();
    for (const auto& [name, value] : headers) {
        if (name.size() < kShortestName)
            continue;
        const QLatin1StringView text(name);
        const auto found = std::find_if(kIdEndings.begin(), best, [&](const char* ending) {
            return text.endsWith(QLatin1StringView(ending), Qt::CaseInsensitive);
        });
        if (found != best && !value.isEmpty()) {
            best = found;
            answer.requestId = value.toStdString();
        } else if (text.contains(QLatin1StringView("ratelimit"), Qt::CaseInsensitive) ||
                   text.contains(QLatin1StringView("retry-after"), Qt::CaseInsensitive)) {
            answer.quotaHeaders +=
                (answer.quotaHeaders.empty() ? "" : "; ") + (name.toLower() + ": " + value).toStdString();
        }
    }
}

void noteQuota(double limit, double remaining, Duration timeToRefill, double perRequest, Answer& answer)
{
    const double left = std::min(remaining / limit, 1.0);
    answer.quotaLeft = std::min(left, answer.quotaLeft.value_or(1));
    if (left >= kQuotaNearlyGone)
        return;
    // A quota that takes longer than a minute to refill is a day's, or an hour's.
    const double requests = limit * 60 / toSeconds(std::max<Duration>(timeToRefill, 1min)) / perRequest;
    answer.sustainablePerMinute = std::min(requests, answer.sustainablePerMinute.value_or(requests));
}

void readQuotaHeaders(const Headers& headers, int requestTokens, Answer& answer)
{
    const auto isAboutQuota = [](const auto& header) {
        return header.first.size() > 20 && header.first.toLower().contains("ratelimit-");
    };
    if (std::ranges::none_of(headers, isAboutQuota))
        return;
    for (const QByteArray kind : {"requests", "tokens", "input-tokens", "output-tokens"}) {
        const auto field = [&](const char* part) {
            const QByteArray openAi = findHeaderValue(headers, QByteArray("x-ratelimit-") + part + '-' + kind);
            return openAi.isEmpty() ? findHeaderValue(headers, "anthropic-ratelimit-" + kind + '-' + part) : openAi;
        };
        const auto limit = numberIn(field("limit"));
        const auto remaining = numberIn(field("remaining"));
        if (!limit || !remaining || *limit == 0)
            continue;
        noteQuota(*limit, *remaining, timeToRefill(field("reset")).value_or(1min),
                  kind == "requests" ? 1 : std::max(requestTokens, 1), answer);
    }
}

} // namespace bw
