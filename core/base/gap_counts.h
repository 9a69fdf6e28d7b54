#pragma once

#include "core/base/time.h"

#include <cstdint>
#include <string>

namespace bw {

class Histogram;

/// The gaps between one stream's chunks, within about 1%, in a few bytes that can be stored with the request.
class GapCounts {
public:
    void add(Duration gap, std::int64_t times = 1);
    void addTo(Histogram& histogram) const;

    /// Four for each size of gap: its bin and its count, each with the low byte first.
    std::string bytes;
};

} // namespace bw
