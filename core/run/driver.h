#pragma once

#include "core/metrics/snapshot.h"
#include "core/run/plan.h"

namespace bw {

/// What a run's traffic is made with, live or simulated.
struct RunContext {
    const Plan& plan;
    Clock& clock;
    Transport& transport;
    RecordSink& sink;
    RunInfo& info;
    /// Called once, when nothing more will be recorded.
    std::function<void(StopReason)> onFinished;
    std::function<SnapshotPtr()> snapshot;
};

/// Something that drives the client: a load test, the gateway, probes or the playground.
class Driver {
public:
    Driver() = default;
    virtual ~Driver() = default;
    Q_DISABLE_COPY_MOVE(Driver)

    virtual void start() = 0;
    virtual void stop() = 0;
    /// Requests a second for an open loop; users for a closed one.
    virtual void setPace(double /*pace*/) {}
    /// For the store, in case the program is killed.
    virtual UnderWay underWay() { return {}; }
};

using DriverFactory = std::function<std::unique_ptr<Driver>(const RunContext&)>;

template <class Kind>
DriverFactory driverOf()
{
    return [](const RunContext& context) { return std::make_unique<Kind>(context); };
}

} // namespace bw
