#pragma once

#include "core/client/records.h"

#include <QList>

namespace bw {

/// What one server said of itself during a run.
class ServerHistory {
public:
    void add(const ServerSample& sample);

    /// At most about a thousand. Where two have been merged, each gauge keeps its peak.
    [[nodiscard]] const QList<ServerSample>& samples() const { return m_samples; }
    /// By how much a counter rose, or a gauge's peak.
    [[nodiscard]] std::optional<double> summary(ServerMetric metric) const { return m_summary[metric]; }
    [[nodiscard]] std::int64_t failures() const { return m_failures; }
    [[nodiscard]] const std::string& problem() const { return m_problem; }

private:
    QList<ServerSample> m_samples;
    int m_stride = 1;
    std::int64_t m_count = 0;
    std::int64_t m_failures = 0;
    PerEnum<ServerMetric, std::optional<double>> m_latest;
    PerEnum<ServerMetric, std::optional<double>> m_summary;
    std::string m_problem; // the latest
};

} // namespace bw
