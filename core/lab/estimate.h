#pragma once

#include <cstdint>
#include <optional>
#include <vector>

namespace bw {

/// One figure under each seed, or in each part of a run.
using Samples = std::vector<std::optional<double>>;

inline constexpr double kUsualConfidence = 0.95;

/// A mean with its confidence interval, by Student's t.
struct Estimate {
    std::optional<double> mean;   // unknown if any sample is
    std::optional<double> margin; // unknown with fewer than two

    static Estimate of(const Samples& samples, double confidence = kUsualConfidence);
    /// Of the differences pair by pair, which cancels the luck that both had. Pairs with an unknown are left out.
    static Estimate ofDifference(const Samples& one, const Samples& other, double confidence = kUsualConfidence);
};

/// The margin of a share of independent trials, which is not 0 even if all of them went one way (Agresti and
/// Coull).
double marginOfShare(std::int64_t hits, std::int64_t trials, double confidence = kUsualConfidence);

} // namespace bw
