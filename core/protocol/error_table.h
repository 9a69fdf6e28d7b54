#pragma once

#include "core/protocol/error_class.h"

#include <string>
#include <vector>

/// What providers' errors and finish reasons mean, from resources/provider_errors.toml.
namespace bw {

/// A field that we chose to send, and that a server may not know.
enum class RefusedField : std::uint8_t { None, StreamOptions, OutputLimit };
constexpr auto namesOf(RefusedField /*tag*/)
{
    return names("", "stream_options", "output_limit");
}

/// What an error says of itself.
struct ErrorReport {
    int status = 0;
    std::vector<std::string> codes{}; // its code, type and the like
    std::string_view message{};
};

struct KnownError {
    ErrorClass error = ErrorClass::None;
    RefusedField field = RefusedField::None;
};

/// The first row of the table that matches.
std::optional<KnownError> lookUpError(const ErrorReport& report);

/// From best to worst.
enum class FinishKind : std::uint8_t { Complete, Truncated, Filtered, Overloaded, Failed };
constexpr auto namesOf(FinishKind /*tag*/)
{
    return names("complete", "truncated", "filtered", "overloaded", "failed");
}

constexpr bool isWorse(FinishKind one, FinishKind other)
{
    return one > other;
}

/// A reason that the table does not list is complete.
FinishKind finishKindOf(std::string_view reason);

} // namespace bw
