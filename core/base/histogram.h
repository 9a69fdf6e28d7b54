#pragma once

#include "core/base/time.h"

#include <cstdint>
#include <optional>
#include <vector>

namespace bw {

/// Durations in logarithmic bins: percentiles within 0.4%, in memory that depends only on their spread.
class Histogram {
public:
    struct Bin {
        Duration middle;
        std::int64_t count;
    };

    void add(Duration value, std::int64_t times = 1);
    void merge(const Histogram& other);

    [[nodiscard]] std::int64_t count() const { return m_count; }
    [[nodiscard]] std::optional<Duration> mean() const;
    [[nodiscard]] std::optional<Duration> max() const;
    /// Nearest rank; `percent` is in (0, 100].
    [[nodiscard]] std::optional<Duration> percentile(double percent) const;
    /// Those that hold anything, in order.
    [[nodiscard]] std::vector<Bin> bins() const;

private:
    void cover(int lowest, int highest);
    [[nodiscard]] Duration middleOf(std::size_t slot) const;

    std::vector<std::int64_t> m_counts;
    int m_firstBin = 0;
    std::int64_t m_count = 0;
    double m_sumSeconds = 0;
    Duration m_min = Duration::max();
    Duration m_max = Duration::zero();
};

} // namespace bw
