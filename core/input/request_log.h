#pragma once

#include "core/scenario/scenario.h"

#include <functional>
#include <span>

namespace bw {

/// One row of a trace or request log. The views last only as long as the visit.
struct LogRow {
    Duration time{}; // from any fixed moment
    int inputTokens = 0;
    int outputTokens = 0;
    int cachedTokens = 0;
    std::string_view id;
    std::string_view model;
    std::string_view message;              // of an error
    std::span<const std::uint32_t> blocks; // of one size; equal ids are a shared prefix
    std::optional<int> status;             // 0 for a request that got no answer
    std::optional<Duration> latency;
    std::optional<Duration> ttft;
};

enum class LogOutcomes { Skipped, Required };

/// Reads the layouts of known tools and traces, and any CSV or JSONL whose columns have usual or
/// given names. Returns what the user should know of it. Throws BadInput, naming the line.
QStringList readRequestLog(const TraceSource& source, LogOutcomes outcomes,
                           const std::function<void(const LogRow&)>& visit);

} // namespace bw
