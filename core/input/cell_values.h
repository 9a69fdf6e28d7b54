#pragma once

#include "core/scenario/scenario.h"

#include <string_view>

/// Numbers and dates as spreadsheets and logs spell them.
namespace bw {

/// What a lone comma before three digits means, as in "1,234". A file's separator tells.
enum class CommaMeans { Thousands, Decimals, Unknown };

struct CellNumber {
    double value = 0;
    /// If it is written as a whole number. Epoch nanoseconds have more digits than a double holds.
    std::optional<std::int64_t> whole{};
};

/// Unknown if it is not a number, or could be two different ones.
std::optional<CellNumber> readNumber(std::string_view cell, CommaMeans comma);

/// A whole number from 0, where "4,808" and "4.808" can only be grouped thousands.
std::optional<std::int64_t> readCount(std::string_view cell, CommaMeans comma);

/// A date and time with its parts read, but for the order of day and month where the spelling leaves that open.
struct Timestamp {
    int year = 1970;
    int first = 1; // the month, unless orderIsOpen
    int second = 1;
    bool orderIsOpen = false;
    Duration timeOfDay{}; // in UTC, if a zone was given

    /// Unknown if there is no such date in that order.
    [[nodiscard]] std::optional<Duration> sinceEpoch(DateOrder order) const;
};

std::optional<Timestamp> readTimestamp(std::string_view cell);

} // namespace bw
