#include "core/metrics/server_history.h"

#include <algorithm>

namespace bw {

namespace {

constexpr qsizetype kMostSamples = 1024;

void keepPeaks(ServerSample& sample, const ServerSample& next)
{
    for (const ServerMetric metric : allOf<ServerMetric>())
        sample.values[metric] = std::max(sample.values[metric], next.values[metric]);
}

} // namespace

void ServerHistory::add(const ServerSample& sample)
{
    if (!sample.problem.empty()) {
        m_problem = sample.problem;
        ++m_failures;
    }
    for (const ServerMetric metric : allOf<ServerMetric>()) {
        const auto value = sample.values[metric];
        if (!value)
            continue;
        const double before = std::exchange(m_latest[metric], value).value_or(*value);
        // A counter that has fallen began again from zero.
        if (isOneOf(metric, ServerMetric::InputTokens, ServerMetric::OutputTokens))
            m_summary[metric] = m_summary[metric].value_or(0) + *value - (*value < before ? 0 : before);
        else
            m_summary[metric] = std::max(m_summary[metric], value);
    }
    if (m_count++ % m_stride != 0) {
        keepPeaks(m_samples.last(), sample);
        return;
    }
    if (m_samples.size() == kMostSamples) {
        for (qsizetype index = 0; index < kMostSamples / 2; ++index) {
            m_samples[index] = ServerSample(m_samples.at(2 * index));
            keepPeaks(m_samples[index], m_samples.at(2 * index + 1));
        }
        m_samples.resize(kMostSamples / 2);
        m_stride *= 2;
    }
    m_samples.append(sample);
}

} // namespace bw
