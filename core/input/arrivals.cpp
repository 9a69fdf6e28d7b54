#include "core/input/arrivals.h"

#include "core/base/random.h"

#include <cmath>

namespace bw {

std::vector<Ramp> rampsOf(const Load& load)
{
    std::vector<Ramp> ramps;
    double rate = 0;
    for (const Stage& stage : load.stages) {
        if (stage.duration > 0s)
            ramps.push_back({toSeconds(stage.duration), rate, stage.rate});
        rate = stage.rate;
    }
    if (load.rate)
        ramps.push_back({toSeconds(kForever), *load.rate, *load.rate});
    return ramps;
}

ArrivalSchedule::ArrivalSchedule(const Load& load, std::uint64_t seed)
    : m_kind(load.arrivals), m_shape(load.arrivals == Arrivals::Gamma ? load.burstiness : 1), m_seed(seed),
      m_ramps(rampsOf(load))
{
    m_position = m_kind == Arrivals::Constant ? 0 : gap();
    skipFinishedRamps();
}

double ArrivalSchedule::gap() const
{
    return m_kind == Arrivals::Constant ? 1 : Random(m_seed, Purpose::Arrival, m_count).gamma(m_shape);
}

Instant ArrivalSchedule::due() const
{
    if (m_ramp == m_ramps.size())
        return kNever;
    const Ramp& ramp = m_ramps[m_ramp];
    const double slope = (ramp.to - ramp.from) / ramp.seconds;
    const double rateThen = std::sqrt(std::max(ramp.from * ramp.from + 2 * slope * m_position, 0.0));
    return Instant{fromSeconds(m_rampStart + (m_position > 0 ? 2 * m_position / (ramp.from + rateThen) : 0))};
}

void ArrivalSchedule::advance()
{
    ++m_count;
    m_position += gap();
    skipFinishedRamps();
}

void ArrivalSchedule::skipFinishedRamps()
{
    for (; m_ramp < m_ramps.size(); ++m_ramp) {
        const Ramp& ramp = m_ramps[m_ramp];
        const double arrivals = ramp.arrivalsBy(ramp.seconds);
        if (m_position < arrivals - 1e-9)
            return;
        m_position = std::max(m_position - arrivals, 0.0);
        m_rampStart += ramp.seconds;
    }
}

void ArrivalSchedule::setRate(Instant now, double rate)
{
    m_ramps = {{toSeconds(kForever), rate, rate}};
    m_ramp = 0;
    m_rampStart = toSeconds(now);
    m_position = gap();
}

Duration lengthOf(const std::vector<Stage>& stages)
{
    Duration length{};
    for (const Stage& stage : stages)
        length = std::min(length + stage.duration, kForever);
    return length;
}

} // namespace bw
