#include "core/lab/python_export.h"

#include "core/base/failure.h"
#include "core/lab/export_text.h"
#include "core/lab/library.h"
#include "core/net/secret_fields.h"
#include "core/policy/backoff.h"

#include <QUrlQuery>

namespace bw {

using namespace export_text;

namespace {

QString limit(Duration span)
{
    return span < kForever ? seconds(span) : "None";
}

/// Anthropic's SDK retries and times out just as OpenAI's does.
QString moduleOf(const Scenario& scenario)
{
    return scenario.models.front().endpoint.api == Api::Anthropic ? "anthropic" : "openai";
}

QString clientCode(const Scenario& scenario, int retries)
{
    const Model& model = scenario.models.front();
    const Endpoint endpoint = withoutSecrets(model.endpoint);
    QString type = endpoint.api == Api::Anthropic ? "Anthropic" : "OpenAI";
    QStringList arguments;
    if (!endpoint.isMock()) {
        const QUrl url = baseUrlOf(endpoint.url);
        arguments << "base_url=" + quoted(sdkBaseOf(endpoint).toString()) + ',';
        QStringList query;
        for (const auto& [name, value] : QUrlQuery(url).queryItems(QUrl::FullyDecoded)) {
            if (endpoint.api == Api::Azure && name == "api-version") {
                type = "AzureOpenAI";
                arguments << "api_version=" + quoted(value) + ',';
            } else {
                query << quoted(name) + ": " + quoted(value);
            }
        }
        if (!query.isEmpty())
            arguments << "default_query={" + query.join(", ") + "},";
        const QString variable = keyVariableOf(endpoint);
        arguments << "api_key=" + (variable.isEmpty()
                                       ? quoted(kNoKey) + ",  # " +
                                             Tr::tr("put this endpoint's own key here, if it needs one")
                                       : "os.environ[" + quoted(variable) + "],");
    }
    arguments << QString("max_retries=%1,").arg(retries)
              << QString("timeout=%1.Timeout(%2, connect=%3),")
                     .arg(moduleOf(scenario), limit(readTimeoutOf(scenario, model)),
                          limit(model.policy.timeout.connect));
    return QString("client = %1.%2(\n    %3\n)\n").arg(moduleOf(scenario), type, arguments.join("\n    "));
}

QString backoffCode(const RetryPolicy& retry)
{
    if (retry.backoff == Backoff::Linear)
        return QString("tenacity.wait_incrementing(start=%1, increment=%1, max=%2)")
            .arg(seconds(retry.base), seconds(retry.cap));
    const QString growth = number(retry.backoff == Backoff::Exponential ? retry.factor : 1);
    const auto curve = [&](const char* function, double part) {
        return QString("tenacity.%1(multiplier=%2, exp_base=%3, max=%4)")
            .arg(function, seconds(scaled(retry.base, part)), growth, seconds(scaled(retry.cap, part)));
    };
    const auto [sure, random] = rangeOf(retry.jitter);
    QStringList parts;
    if (sure > 0)
        parts << curve("wait_exponential", sure);
    if (random > 0)
        parts << curve("wait_random_exponential", random);
    return parts.join(" + ");
}

constexpr const char* kTenacity = R"(import os
import time

import %1
import tenacity  # 8.3+

%2backoff = %3


def is_temporary(error):
    if isinstance(error, %1.APIStatusError):
        if getattr(error, "code", None) == "insufficient_quota":
            return False
        return error.status_code in (200, 408, 409, 429) or error.status_code >= 500
    # %7
    broke = any(kind.__name__ == "TransportError" for kind in type(error).__mro__)
    return broke or isinstance(error, %1.APIError)


def wait(state):
    response = getattr(state.outcome.exception(), "response", None)
    asked = response.headers.get("retry-after", "") if response is not None else ""
    return max(backoff(state), int(asked) if asked.isdigit() else 0)


def with_retries(ask):
    # %8
    deadline = time.monotonic() + %4
    stop = tenacity.stop_after_attempt(%5) | tenacity.stop_before_delay(%4)
    for attempt in tenacity.Retrying(retry=tenacity.retry_if_exception(is_temporary), stop=stop, wait=wait, reraise=True):
        with attempt:
            read = min(%6, deadline - time.monotonic())
            return ask(client.with_options(timeout=%1.Timeout(read, connect=client.timeout.connect)))
)";

} // namespace

QString sdkCode(const Scenario& scenario)
{
    const int retries = asRunBy(Library::OpenAiSdk, scenario).policy.eachModel.retry.maxRetries;
    return "import os\n\nimport " + moduleOf(scenario) + "\n\n" + clientCode(scenario, retries);
}

QString tenacityCode(const Scenario& scenario)
{
    constexpr Duration kNoLimit = 24h;
    const Policy run = asRunBy(Library::Tenacity, scenario).policy;
    const Duration read = readTimeoutOf(scenario, scenario.models.front());
    return QString(kTenacity).arg(
        moduleOf(scenario), clientCode(scenario, 0), backoffCode(run.eachModel.retry),
        seconds(std::min(*run.deadline, kNoLimit)), QString::number(run.eachModel.retry.maxRetries + 1),
        seconds(std::min(read, kNoLimit)), Tr::tr("A stream that breaks raises the HTTP library's own errors."),
        Tr::tr("ask is your function: it takes a client, calls it, and reads the whole answer."));
}

} // namespace bw
