#include "core/report/terms.h"

#include <QCoreApplication>

#include <algorithm>

namespace bw {
namespace {

/// A context of its own, since a name such as "none" or "auto" means something else as a word.
struct Term {
    Q_DECLARE_TR_FUNCTIONS(Term)

public:
    static constexpr const char* later(const char* name) { return name; }
};

constexpr std::array kTerms{
    // Classes of error
    Term::later("rate_limit"),
    Term::later("overloaded"),
    Term::later("server"),
    Term::later("dns"),
    Term::later("connect"),
    Term::later("disconnected"),
    Term::later("bad_response"),
    Term::later("timeout_connect"),
    Term::later("timeout_first_token"),
    Term::later("timeout_idle"),
    Term::later("timeout_attempt"),
    Term::later("auth"),
    Term::later("quota"),
    Term::later("not_found"),
    Term::later("tls"),
    Term::later("redirect"),
    Term::later("context_length"),
    Term::later("empty_answer"),
    Term::later("bad_request"),
    Term::later("content_filter"),
    Term::later("cancelled"),
    Term::later("client_limit"),
    Term::later("breaker_open"),
    Term::later("queue_full"),
    Term::later("queue_timeout"),
    Term::later("deadline"),
    Term::later("spend_cap"),
    // Policies, and the choices within them
    Term::later("current"),
    Term::later("recommended"),
    Term::later("none"),
    Term::later("fixed"),
    Term::later("linear"),
    Term::later("exponential"),
    Term::later("exponential-breaker"),
    Term::later("proportional"),
    Term::later("equal"),
    Term::later("full"),
    Term::later("decorrelated"),
    Term::later("downward"),
    Term::later("standard"),
    Term::later("token_bucket"),
    Term::later("sliding_window"),
    Term::later("reserved"),
    Term::later("used"),
    Term::later("priority"),
    Term::later("cheapest"),
    Term::later("fastest"),
    // Loads
    Term::later("auto"),
    Term::later("poisson"),
    Term::later("constant"),
    Term::later("gamma"),
    Term::later("s"),
    Term::later("ms"),
    Term::later("us"),
    Term::later("ns"),
    Term::later("dmy"),
    Term::later("mdy"),
    Term::later("rate"),
    Term::later("users"),
    // Faults
    Term::later("slow"),
    Term::later("hang"),
    Term::later("reset"),
    Term::later("cut_stream"),
    Term::later("stream_error"),
    Term::later("early_end"),
    Term::later("garbage"),
    // Alerts
    Term::later("success_rate"),
    Term::later("p99_ms"),
    Term::later("retry_rate"),
    Term::later("spend_per_hour"),
    Term::later("feishu"),
    Term::later("dingtalk"),
    // Keys that findings name
    Term::later("ttft"),
    Term::later("token_gap"),
    Term::later("spread"),
    Term::later("error_rate"),
    Term::later("timeout.attempt"),
    Term::later("timeout.first_token"),
    // The examples' names
    Term::later("Primary outage"),
    Term::later("Rate-limit squeeze"),
    Term::later("Flaky provider"),
    Term::later("Retry storm"),
    Term::later("Slow tail"),
    Term::later("Agent sessions"),
    Term::later("CI gate"),
};

} // namespace

QString termOf(const QString& name)
{
    const auto known = std::ranges::find_if(kTerms, [&](const char* term) { return name == QLatin1String(term); });
    return known == kTerms.end() ? name : Term::tr(*known);
}

} // namespace bw
