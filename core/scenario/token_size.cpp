#include "core/scenario/token_size.h"

#include <algorithm>
#include <cmath>

namespace bw {

int TokenSize::drawn(Random random) const
{
    if (!mean)
        return min + static_cast<int>(random.uniform() * (max - min + 1));
    const double variance = std::log1p(std::pow(deviation / *mean, 2));
    const double value = *mean * std::exp(std::sqrt(variance) * random.normal() - variance / 2);
    return static_cast<int>(std::clamp<double>(std::round(value), min, max));
}

} // namespace bw
