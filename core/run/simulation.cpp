#include "core/run/simulation.h"

#include "core/base/parallel.h"
#include "core/base/virtual_clock.h"
#include "core/mock/sim_transport.h"

namespace bw {
namespace {

SnapshotPtr runInVirtualTime(const Plan& plan, const DriverFactory& makeDriver, const SimulationOptions& options)
{
    constexpr int kStepsBetweenUpdates = 4096;
    VirtualClock clock;
    SimTransport transport(plan.shareOfScenario(), clock);
    RunRecorder recorder(plan, options.kind, options.storage, clock);
    std::optional<StopReason> reason;
    const RunContext context{plan,
                             clock,
                             transport,
                             recorder.sink(),
                             recorder.info(),
                             [&](StopReason why) { reason = why; },
                             [&] { return recorder.snapshot(); }};
    const std::unique_ptr<Driver> driver = makeDriver(context);

    Timer end(clock, [&] { driver->stop(); });
    end.startAt(Instant{options.stopAfter.value_or(kForever)});
    recorder.open();
    driver->start();
    for (int steps = 1; !reason; ++steps) {
        // With its timeouts off, a hung request would wait for ever.
        if (clock.next() > clock.now() + kForever / 4)
            driver->stop();
        else
            clock.step();
        if (steps == kStepsBetweenUpdates) {
            steps = 0;
            recorder.update();
            if (options.progress && !options.progress(recorder.snapshot()->progress().value_or(0)))
                driver->stop();
        }
    }
    return recorder.close(*reason, clock.now());
}

} // namespace

SnapshotPtr simulate(const Plan& plan, const DriverFactory& makeDriver, const SimulationOptions& options)
{
    SnapshotPtr ended;
    atLowPriority([&] { ended = runInVirtualTime(plan, makeDriver, options); });
    return ended;
}

} // namespace bw
