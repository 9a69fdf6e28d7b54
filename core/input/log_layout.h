#pragma once

#include "core/base/enum_names.h"
#include "core/base/time.h"

#include <QStringList>

#include <optional>
#include <string>
#include <vector>

namespace bw {

enum class LogColumn {
    Time,
    Input,
    Output,
    Id,
    Status,
    Latency,
    Ttft,
    Cached,
    Model,
    Message,
    End,
    FirstOutput,
    Outcome,
    Kind,
    Skip,
    CacheWrite,
    InputOmitsCache
};
constexpr auto namesOf(LogColumn /*tag*/)
{
    return names("time", "input_tokens", "output_tokens", "request_id", "status", "latency", "ttft",
                 "cached_tokens", "model", "message", "end", "first_output", "outcome", "kind", "skip",
                 "cache_write_tokens", "input_omits_cache");
}

/// How one tool writes its request log. resources/log_layouts.toml lists them.
struct LogLayout {
    std::vector<std::vector<std::string>> signatures; // plain headings
    PerEnum<LogColumn, QStringList> fields;
    PerEnum<LogColumn, std::optional<Duration>> units;
    bool timeIsEnd = false;
    QStringList failed;
    QStringList kinds;

    /// Null if the plain headings are those of no known tool.
    static const LogLayout* of(const std::vector<std::string>& headings);
    /// Whether a member of this name holds the records.
    static bool isWrapper(std::string_view key);
};

/// Plain headings that most logs use, the likeliest first.
const std::vector<std::string>& usualHeadings(LogColumn column);

} // namespace bw
