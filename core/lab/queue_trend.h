#pragma once

#include "core/client/records.h"

namespace bw {

/// Tells from a run's requests whether the server was falling behind.
class QueueTrend final : public RecordSink {
public:
    /// It keeps a sample of bounded size.
    explicit QueueTrend(double expectedRequests);

    void add(const RequestRecord& request) override;

    /// Later requests took ever longer than earlier ones.
    [[nodiscard]] bool isGrowing() const;
    /// Answers a second, leaving out the start and the end.
    [[nodiscard]] double answerRate() const;

private:
    struct Sample {
        double due;
        double latency;
    };

    std::int64_t m_stride;
    std::vector<Sample> m_answers;
};

} // namespace bw
