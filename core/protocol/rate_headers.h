#pragma once

#include "core/protocol/dialect.h"

namespace bw {

/// An X-RateLimit-Reset value as a wait from now: seconds, epoch seconds or epoch milliseconds, by its size.
std::optional<Duration> waitUntilReset(const QByteArray& value);

/// Adds to a problem what the headers say of waiting and retrying.
void readRetryHeaders(const Headers& headers, Problem& problem);

/// The provider's request id and quota headers, as whole lines, for a gateway's caller.
std::string fieldsToPassOn(const Headers& headers);

/// Notes the provider's request id, and its quota headers as they were written.
void keepTraceableHeaders(const Headers& headers, Answer& answer);

/// Notes the state of one quota, of which a request takes `perRequest`.
void noteQuota(double limit, double remaining, Duration timeToRefill, double perRequest, Answer& answer);

/// Notes how much of the provider's quota is left. `requestTokens` is what a request like this one takes of it.
void readQuotaHeaders(const Headers& headers, int requestTokens, Answer& answer);

} // namespace bw
