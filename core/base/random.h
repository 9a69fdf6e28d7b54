#pragma once

#include <cstdint>
#include <initializer_list>
#include <limits>

namespace bw {

/// The numbers are part of every seed's meaning: append only.
enum class Purpose : std::uint64_t {
    Arrival = 1,
    InputSize,
    OutputSize,
    Jitter,
    Routing,
    Fault,
    Latency,
    Filler,
    Search,
    Release,
    Burst,
    CacheHit,
    AnswerSize,
    Turns,
    ToolSize,
    ResultSize,
    Think
};

/// A stream of draws that is a function of its coordinates alone, so that the same request meets
/// the same luck whatever else happened in the run.
class Random {
public:
    using result_type = std::uint64_t;

    Random(std::uint64_t seed, Purpose purpose, std::uint64_t request, std::uint64_t model = 0,
           std::uint64_t attempt = 0)
    {
        for (const std::uint64_t coordinate : {seed, static_cast<std::uint64_t>(purpose), request, model, attempt})
            m_state = (*this)() ^ coordinate;
    }

    static constexpr result_type min() { return 0; }
    static constexpr result_type max() { return std::numeric_limits<result_type>::max(); }

    /// SplitMix64.
    result_type operator()()
    {
        result_type bits = m_state += 0x9e3779b97f4a7c15U;
        bits = (bits ^ (bits >> 30U)) * 0xbf58476d1ce4e5b9U;
        bits = (bits ^ (bits >> 27U)) * 0x94d049bb133111ebU;
        return bits ^ (bits >> 31U);
    }

    /// In [0, 1).
    double uniform() { return static_cast<double>((*this)() >> 11U) * 0x1p-53; }
    double uniform(double low, double high) { return low + (high - low) * uniform(); }
    double normal();
    /// With a mean of 1. A shape of 1 is the exponential distribution.
    double gamma(double shape);

private:
    std::uint64_t m_state = 0;
};

} // namespace bw
