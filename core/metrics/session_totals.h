#pragma once

#include "core/base/histogram.h"
#include "core/client/records.h"
#include "core/scenario/scenario.h"

#include <unordered_map>
#include <vector>

namespace bw {

struct TurnTotals {
    std::int64_t ok = 0;
    std::int64_t failed = 0;
    std::int64_t byFallback = 0;
    std::int64_t inputTokens = 0; // these two are of the attempts that answered
    std::int64_t cachedTokens = 0;
    Histogram ttft;
    CostSum cost;
};

/// Of the sessions that began after the warm-up.
struct SessionTotals {
    /// Later turns are counted with this one.
    static constexpr int kMostTurnsListed = 50;

    /// Turns after the first, with what the turn before had sent, and so could have been cached.
    struct Reuse {
        std::int64_t turns = 0;
        std::int64_t cacheable = 0;
        std::int64_t cached = 0;
    };

    std::int64_t begun = 0;
    std::int64_t ok = 0;
    std::int64_t failed = 0;
    Histogram time; // of the ok ones
    CostSum cost;
    CostSum costOfOk;
    CostSum costOfFailed;
    std::vector<TurnTotals> turns;
    Reuse stayed; // on the model that answered the turn before
    Reuse moved;

    [[nodiscard]] std::optional<double> okShare() const;
    /// What the turns that moved would have had cached, going by those that stayed.
    [[nodiscard]] std::optional<double> lostCacheTokens() const;
    /// At the first model's prices, so that it adds to the extra cost of a dearer fallback.
    [[nodiscard]] std::optional<double> lostCacheCost(const Scenario& scenario) const;
};

/// Follows each session from turn to turn. It keeps only those that are under way.
class SessionTracker {
public:
    void add(const AttemptRecord& attempt);
    void add(const RequestRecord& request, SessionTotals& totals);

private:
    struct Open {
        Instant began{};
        CostSum cost{};
        int model = kNoModel;
        std::int64_t inputTokens = 0;
    };

    void addAnswer(const RequestRecord& request, Open& session, TurnTotals& turn, SessionTotals& totals) const;

    std::unordered_map<std::int64_t, Open> m_open;
    RequestId m_lastAnswered = 0; // a request's record follows that of the attempt that answered it
    Tokens m_lastTokens;
};

} // namespace bw
