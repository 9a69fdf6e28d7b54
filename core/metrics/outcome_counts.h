#pragma once

#include "core/client/records.h"

#include <numeric>

namespace bw {

struct OutcomeCounts : PerEnum<Outcome, std::int64_t> {
    [[nodiscard]] std::int64_t all() const { return std::reduce(values.begin(), values.end()); }
    /// A request that was cut short neither succeeded nor failed, so rates leave it out.
    [[nodiscard]] std::int64_t judged() const { return all() - (*this)[Outcome::Cut]; }
};

} // namespace bw
