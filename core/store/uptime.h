#pragma once

#include "core/metrics/minute_counter.h"
#include "core/store/history.h"

namespace bw {

/// What monitoring saw of one model in each minute of a stretch of the wall clock.
struct ModelUptime {
    QString label;
    QString provider;
    /// The share of attempts that answered in each minute; NaN where it was not watched. A probe stands for the
    /// minutes until the next.
    std::vector<float> shares{};
    /// How much of each minute was watched, from 0 to 1.
    std::vector<float> weights{};
    std::int64_t answers = 0;
    std::int64_t failures = 0;
    Duration wait{};
    QMap<QString, CostSum> costs{};    // by currency
    std::optional<double> quotaLeft{}; // the latest
    QStringList runFiles{};

    /// Over the time that was watched.
    [[nodiscard]] std::optional<double> uptime() const;
};

/// All gateways and watches of the history together, whichever program ran them.
struct Uptime {
    QDateTime from; // on a whole minute
    std::vector<ModelUptime> models{};
    QStringList problems{}; // of runs that could not be read

    /// The `span` that ends with the minute of `now`.
    static Uptime read(const History& history, std::chrono::minutes span, const QDateTime& now);
};

} // namespace bw
