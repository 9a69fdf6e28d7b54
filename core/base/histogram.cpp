#include "core/base/histogram.h"

#include <bit>
#include <cmath>

namespace bw {
namespace {

constexpr int kPrecisionBits = 7;
constexpr int kBinsPerDoubling = 1 << kPrecisionBits;

int binOf(Duration value)
{
    const auto ticks = static_cast<std::uint64_t>(value.count());
    const int shift = std::max(static_cast<int>(std::bit_width(ticks)) - kPrecisionBits - 1, 0);
    return shift * kBinsPerDoubling + static_cast<int>(ticks >> shift);
}

} // namespace

void Histogram::add(Duration value, std::int64_t times)
{
    value = std::max(value, Duration::zero());
    const int bin = binOf(value);
    cover(bin, bin);
    m_counts[bin - m_firstBin] += times;
    m_count += times;
    m_sumSeconds += toSeconds(value) * static_cast<double>(times);
    m_min = std::min(m_min, value);
    m_max = std::max(m_max, value);
}

void Histogram::merge(const Histogram& other)
{
    if (other.m_count == 0)
        return;
    cover(other.m_firstBin, other.m_firstBin + static_cast<int>(other.m_counts.size()) - 1);
    for (std::size_t slot = 0; slot < other.m_counts.size(); ++slot)
        m_counts[other.m_firstBin - m_firstBin + slot] += other.m_counts[slot];
    m_count += other.m_count;
    m_sumSeconds += other.m_sumSeconds;
    m_min = std::min(m_min, other.m_min);
    m_max = std::max(m_max, other.m_max);
}

void Histogram::cover(int lowest, int highest)
{
    if (m_counts.empty())
        m_firstBin = lowest;
    if (lowest < m_firstBin) {
        m_counts.insert(m_counts.begin(), m_firstBin - lowest, 0);
        m_firstBin = lowest;
    }
    if (highest - m_firstBin >= std::ssize(m_counts))
        m_counts.resize(highest - m_firstBin + 1);
}

std::optional<Duration> Histogram::mean() const
{
    return m_count == 0 ? std::nullopt : std::optional(fromSeconds(m_sumSeconds / static_cast<double>(m_count)));
}

std::optional<Duration> Histogram::max() const
{
    return m_count == 0 ? std::nullopt : std::optional(m_max);
}

std::optional<Duration> Histogram::percentile(double percent) const
{
    // The allowance keeps 99.9% of 1,000 at rank 999 despite binary fractions.
    auto rank = static_cast<std::int64_t>(std::ceil(percent * static_cast<double>(m_count) / 100 - 1e-9));
    if (rank >= m_count)
        return max();
    for (std::size_t slot = 0;; ++slot) {
        rank -= m_counts[slot];
        if (rank <= 0)
            return middleOf(slot);
    }
}

std::vector<Histogram::Bin> Histogram::bins() const
{
    std::vector<Bin> filled;
    for (std::size_t slot = 0; slot < m_counts.size(); ++slot) {
        if (m_counts[slot] > 0)
            filled.push_back({middleOf(slot), m_counts[slot]});
    }
    return filled;
}

Duration Histogram::middleOf(std::size_t slot) const
{
    const std::int64_t bin = m_firstBin + static_cast<std::int64_t>(slot);
    const std::int64_t shift = std::max<std::int64_t>(bin / kBinsPerDoubling - 1, 0);
    const std::int64_t low = (bin - shift * kBinsPerDoubling) << shift;
    return std::clamp(Duration(low + (std::int64_t{1} << shift) / 2), m_min, m_max);
}

} // namespace bw
