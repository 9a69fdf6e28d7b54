#include "core/lab/queue_trend.h"

#include "core/lab/statistics.h"

#include <span>

namespace bw {

QueueTrend::QueueTrend(double expectedRequests)
{
    constexpr double kMostSamples = 50'000;
    m_stride = static_cast<std::int64_t>(expectedRequests / kMostSamples) + 1;
}

void QueueTrend::add(const RequestRecord& request)
{
    if (request.outcome == Outcome::Ok && !request.warmup && request.request % m_stride == 0)
        m_answers.push_back({toSeconds(request.due), toSeconds(request.latency)});
}

bool QueueTrend::isGrowing() const
{
    constexpr std::size_t kFewestInAQuarter = 4;
    constexpr double kLeastSlope = 0.03; // the share by which the load is over the capacity
    constexpr double kLeastRise = 1.4;
    constexpr double kLuck = 7; // median deviations of one answer
    const std::size_t size = m_answers.size() / 4;
    if (size < kFewestInAQuarter)
        return false;
    std::vector<Sample> byDue = m_answers;
    std::ranges::sort(byDue, {}, &Sample::due);
    const auto latencies = [&](std::size_t quarter) {
        std::vector<double> values;
        std::ranges::transform(std::span(byDue).subspan(quarter * size, size), std::back_inserter(values),
                               &Sample::latency);
        return values;
    };
    // The first quarter finds the server idle, whatever the load.
    const std::vector<double> earlyLatencies = latencies(1);
    const double early = median(earlyLatencies);
    const double late = median(latencies(3));
    const double apart = byDue[3 * size + size / 2].due - byDue[size + size / 2].due;
    const double noise = kLuck * medianDeviation(earlyLatencies) / std::sqrt(static_cast<double>(size));
    return late > kLeastRise * early && late - early > std::max(kLeastSlope * apart, noise) &&
           median(latencies(2)) >= early;
}

double QueueTrend::answerRate() const
{
    constexpr double kLeftOut = 0.15;
    std::vector<double> ends;
    ends.reserve(m_answers.size());
    for (const Sample& answer : m_answers)
        ends.push_back(answer.due + answer.latency);
    const double seconds = quantile(ends, 1 - kLeftOut) - quantile(ends, kLeftOut);
    return seconds > 0 ? (1 - 2 * kLeftOut) * static_cast<double>(std::ssize(ends) * m_stride) / seconds : 0;
}

} // namespace bw
