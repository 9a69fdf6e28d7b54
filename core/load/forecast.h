#pragma once

#include "core/run/plan.h"

namespace bw {

/// What a load test should send and cost, before retries.
struct Forecast {
    double requests = 0;
    std::optional<double>
        leastCost; // every answer from the cheapest model, at its expected length, with history cached
    std::optional<double> mostCost;         // every answer from the dearest, at its limit
    double requestsPerMinute = 0;           // at the peak, as is the next
    double tokensPerMinute = 0;             // input plus the output limit
    std::optional<Duration> assumedLatency; // for a closed loop, whose pace depends on it
    std::optional<double> cap;
    QStringList warnings;
    QStringList notices; // of what in the files will not be sent

    static Forecast of(const Plan& plan);

    [[nodiscard]] QString costText(const QString& currency) const;
    [[nodiscard]] QString loadText() const;
};

} // namespace bw
