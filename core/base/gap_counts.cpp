#include "core/base/gap_counts.h"

#include "core/base/histogram.h"

#include <algorithm>
#include <bit>

namespace bw {
namespace {

constexpr Duration kUnit = 10us;
constexpr int kGapPrecisionBits = 5;
constexpr int kGapBinsPerDoubling = 1 << kGapPrecisionBits;
constexpr int kMostShift = 30;
constexpr std::size_t kEntryBytes = 4;
constexpr std::int64_t kMostInAnEntry = 0xffff;

int wordAt(const std::string& bytes, std::size_t at)
{
    return static_cast<unsigned char>(bytes[at]) | static_cast<unsigned char>(bytes[at + 1]) << 8;
}

void setWordAt(std::string& bytes, std::size_t at, std::int64_t word)
{
    bytes[at] = static_cast<char>(word);
    bytes[at + 1] = static_cast<char>(word >> 8);
}

} // namespace

void GapCounts::add(Duration gap, std::int64_t times)
{
    const auto units = static_cast<std::uint64_t>(std::max(gap + kUnit / 2, Duration()) / kUnit);
    const int shift = std::max(static_cast<int>(std::bit_width(units)) - kGapPrecisionBits - 1, 0);
    const int bin = shift * kGapBinsPerDoubling + static_cast<int>(units >> shift);
    for (std::size_t at = 0; times > 0; at += kEntryBytes) {
        if (at == bytes.size()) {
            bytes.resize(at + kEntryBytes);
            setWordAt(bytes, at, bin);
        }
        if (wordAt(bytes, at) != bin)
            continue;
        const std::int64_t added = std::min(times, kMostInAnEntry - wordAt(bytes, at + 2));
        setWordAt(bytes, at + 2, wordAt(bytes, at + 2) + added);
        times -= added;
    }
}

void GapCounts::addTo(Histogram& histogram) const
{
    for (std::size_t at = 0; at + kEntryBytes <= bytes.size(); at += kEntryBytes) {
        const std::int64_t bin = wordAt(bytes, at);
        const std::int64_t shift = std::max<std::int64_t>(bin / kGapBinsPerDoubling - 1, 0);
        if (shift <= kMostShift)
            histogram.add(kUnit * (((bin - shift * kGapBinsPerDoubling) << shift) + (std::int64_t{1} << shift) / 2),
                          wordAt(bytes, at + 2));
    }
}

} // namespace bw
