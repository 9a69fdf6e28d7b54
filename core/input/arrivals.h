#pragma once

#include "core/scenario/scenario.h"

namespace bw {

/// A stretch in which the rate changes in a straight line.
struct Ramp {
    double seconds;
    double from;
    double to;

    [[nodiscard]] double rateAt(double elapsed) const { return from + (to - from) * elapsed / seconds; }
    [[nodiscard]] double arrivalsBy(double elapsed) const
    {
        return elapsed * (from + (to - from) * elapsed / seconds / 2);
    }
};

/// For a load with a rate or stages.
std::vector<Ramp> rampsOf(const Load& load);

/// When each request of an open loop is due. Times come from a count, never from the last one, so they cannot
/// drift.
class ArrivalSchedule {
public:
    /// For a load with a rate or stages.
    ArrivalSchedule(const Load& load, std::uint64_t seed);

    /// kNever once the stages are over.
    [[nodiscard]] Instant due() const;
    void advance();
    /// From now on, in place of the rate or the stages that remain.
    void setRate(Instant now, double rate);

private:
    [[nodiscard]] double gap() const;
    void skipFinishedRamps();

    Arrivals m_kind;
    double m_shape;
    std::uint64_t m_seed;
    std::vector<Ramp> m_ramps;
    std::size_t m_ramp = 0;
    double m_rampStart = 0; // in seconds
    double m_position = 0;  // of the next arrival, in expected arrivals since the ramp began
    std::uint64_t m_count = 0;
};

/// How long a load's stages take together.
Duration lengthOf(const std::vector<Stage>& stages);

} // namespace bw
