#include "core/metrics/timeline.h"

#include <cmath>

namespace bw {
namespace {

template <class Enum, class Count>
void addCounts(PerEnum<Enum, Count>& sum, const PerEnum<Enum, Count>& more)
{
    std::ranges::transform(sum.values, more.values, sum.values.begin(), std::plus());
}

/// `share` is the weight of the other's median.
void merge(Spread& spread, const Spread& other, float share)
{
    if (!spread || !other) {
        spread = spread ? spread : other;
        return;
    }
    const float median = std::lerp(spread->front(), other->front(), share);
    std::ranges::transform(*spread, *other, spread->begin(),
                           [](float one, float two) { return std::max(one, two); });
    spread->front() = median;
}

} // namespace

void Interval::absorb(const Interval& next)
{
    width += next.width;
    started += next.started;
    outputTokens += next.outputTokens;
    addCounts(outcomes, next.outcomes);
    addCounts(attempts, next.attempts);
    addCounts(retriesByCause, next.retriesByCause);
    inFlight = next.inFlight;
    const std::int64_t answers = outcomes[Outcome::Ok];
    const float share =
        answers > 0 ? static_cast<float>(next.outcomes[Outcome::Ok]) / static_cast<float>(answers) : 0.5F;
    merge(latency, next.latency, share);
    merge(recentLatency, next.recentLatency, share);
    merge(recentTtft, next.recentTtft, share);
    cost.add(next.cost);
    models.resize(std::max(models.size(), next.models.size()));
    for (std::size_t index = 0; index < next.models.size(); ++index) {
        OfModel& model = models[index];
        const OfModel& more = next.models[index];
        model = {model.useful + more.useful, model.wasted + more.wasted, model.answers + more.answers,
                 model.failures + more.failures, std::max(model.slowestMs, more.slowestMs)};
    }
}

void Timeline::append(const Interval& second)
{
    if (makeRoom() < m_width)
        m_intervals.last().absorb(second);
    else
        m_intervals.append(second);
}

void Timeline::appendSilence(Interval silence)
{
    for (int left = silence.width; left > 0; left -= silence.width) {
        silence.width = std::min(left, makeRoom());
        append(silence);
        silence.second += silence.width;
    }
}

int Timeline::makeRoom()
{
    if (!m_intervals.isEmpty() && m_intervals.constLast().width < m_width)
        return m_width - m_intervals.constLast().width;
    if (m_intervals.size() == kMostIntervals) {
        for (qsizetype index = 0; index < kMostIntervals / 2; ++index) {
            Interval merged = std::move(m_intervals[2 * index]);
            merged.absorb(m_intervals.at(2 * index + 1));
            m_intervals[index] = std::move(merged);
        }
        m_intervals.resize(kMostIntervals / 2);
        m_width *= 2;
    }
    return m_width;
}

} // namespace bw
