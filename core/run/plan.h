#pragma once

#include "core/client/client.h"
#include "core/input/workload.h"
#include "core/scenario/targets.h"

namespace bw {

/// One exact share of a load that several machines make together.
struct Shard {
    int index = 0; // from 0
    int count = 1;
    bool isSet = false;

    [[nodiscard]] bool owns(std::int64_t ordinal) const { return ordinal % count == index; }
    /// Shares differ by at most one, and add up to the whole.
    template <std::integral Whole>
    [[nodiscard]] Whole shareOf(Whole whole) const
    {
        return whole / count + (index < whole % count ? 1 : 0);
    }
};

/// A scenario with all that it needs looked up and checked: nothing about it can now be bad input.
struct Plan {
    std::shared_ptr<const Scenario> scenario;
    std::shared_ptr<const Workload> workload;
    std::vector<Target> targets; // empty for a simulation
    Shard shard{};
    QJsonObject baseline{}; // the summary of the run that relative thresholds compare with

    /// These throw BadInput.
    static Plan live(const Scenario& scenario, const PastedKeys& keys = {},
                     std::shared_ptr<const Workload> workload = {});
    static Plan simulated(const Scenario& scenario, std::shared_ptr<const Workload> workload = {});
    /// A live plan without its keys, which is enough to forecast.
    static Plan draft(const Scenario& scenario, std::shared_ptr<const Workload> workload = {});
    [[nodiscard]] Plan sharded(Shard share) const;

    [[nodiscard]] Plan reseeded(std::int64_t offset) const;

    [[nodiscard]] bool isSimulated() const { return targets.empty(); }
    /// The cap in force, in the scenario's currency, for all shards together.
    [[nodiscard]] std::optional<double> spendCap() const;
    /// This shard's share of it.
    [[nodiscard]] std::shared_ptr<RunCap> newRunCap() const;
    /// What holds a client to that cap, which must outlive it.
    [[nodiscard]] Spending spendingFrom(SpendCap& cap) const;
    /// The scenario with this shard's share of each limit.
    [[nodiscard]] Scenario shareOfScenario() const;
    /// What in its files will not be sent, a sentence each.
    [[nodiscard]] QStringList workloadNotices() const;
    /// When arrivals end, if that is known.
    [[nodiscard]] std::optional<Duration> length() const;
};

} // namespace bw
