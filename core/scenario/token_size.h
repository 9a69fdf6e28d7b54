#pragma once

#include "core/base/random.h"

#include <optional>

namespace bw {

/// A number of tokens: fixed, uniform between `min` and `max`, or log-normal with this mean and deviation.
struct TokenSize {
    int min = 0;
    int max = 0;
    std::optional<double> mean{};
    double deviation = 0;

    [[nodiscard]] int drawn(Random random) const;
};

} // namespace bw
