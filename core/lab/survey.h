#pragma once

#include "core/base/failure.h"
#include "core/base/progress.h"
#include "core/lab/calibrate.h"
#include "core/run/plan.h"
#include "core/scenario/provider_file.h"

namespace bw {

/// A short, capped test of some of a provider's models, one after another, to fit the mock to them.
class Survey {
public:
    static constexpr int kRequests = 40; // for each model

    struct Result {
        ProviderFile provider; // with the fits
        std::vector<Finding> findings;
        int fits = 0; // how many models have a new one
    };

    /// `models` are indexes into the provider's. Throws BadInput.
    Survey(ProviderFile provider, const std::vector<int>& models, double rate);

    /// If every answer reaches its limit. Unknown if a price is.
    [[nodiscard]] std::optional<double> mostCost() const;
    [[nodiscard]] std::optional<double> cap() const;
    [[nodiscard]] Duration length() const
    {
        return fromSeconds(static_cast<double>(kRequests * m_tests.size()) / m_rate);
    }

    /// Blocks, and stores each test as a run. Throws Failure or Cancelled.
    [[nodiscard]] Result run(const PastedKeys& keys, const ProgressFn& progress) const;

private:
    ProviderFile m_provider;
    double m_rate;
    std::vector<Scenario> m_tests;
};

} // namespace bw
