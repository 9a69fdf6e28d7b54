#include "core/lab/estimate.h"

#include <boost/math/distributions/normal.hpp>
#include <boost/math/distributions/students_t.hpp>

#include <algorithm>
#include <cmath>

namespace bw {
namespace {

/// For a two-sided interval.
double criticalValue(std::size_t degrees, double confidence)
{
    return boost::math::quantile(boost::math::students_t(static_cast<double>(degrees)), (1 + confidence) / 2);
}

} // namespace

Estimate Estimate::of(const Samples& samples, double confidence)
{
    if (samples.empty() || std::ranges::count(samples, std::optional<double>()) > 0)
        return {};
    const auto count = static_cast<double>(samples.size());
    double mean = 0;
    for (const auto& sample : samples)
        mean += *sample - *samples.front();
    mean = *samples.front() + mean / count;
    if (samples.size() < 2)
        return {mean, std::nullopt};
    double squares = 0;
    for (const auto& sample : samples)
        squares += (*sample - mean) * (*sample - mean);
    return {mean, criticalValue(samples.size() - 1, confidence) * std::sqrt(squares / (count - 1) / count)};
}

Estimate Estimate::ofDifference(const Samples& one, const Samples& other, double confidence)
{
    Samples differences;
    for (std::size_t index = 0; index < std::min(one.size(), other.size()); ++index) {
        if (one[index] && other[index])
            differences.emplace_back(*one[index] - *other[index]);
    }
    return of(differences, confidence);
}

double marginOfShare(std::int64_t hits, std::int64_t trials, double confidence)
{
    const double deviations = boost::math::quantile(boost::math::normal(), (1 + confidence) / 2);
    const double count = static_cast<double>(trials) + deviations * deviations;
    const double share = (static_cast<double>(hits) + deviations * deviations / 2) / count;
    return deviations * std::sqrt(share * (1 - share) / count);
}

} // namespace bw
