#include "core/load/load_test.h"

#include "core/load/load_driver.h"

namespace bw {

DriverFactory loadTest()
{
    return driverOf<LoadDriver>();
}

DriverFactory loadKeepingTextsIn(const std::shared_ptr<Transcript>& transcript)
{
    return [transcript](const RunContext& context) {
        auto driver = std::make_unique<LoadDriver>(context);
        driver->keepTextsIn(transcript);
        return driver;
    };
}

DriverFactory loadSpendingFrom(const std::shared_ptr<RunCap>& cap)
{
    return [cap](const RunContext& context) { return std::make_unique<LoadDriver>(context, cap); };
}

DriverFactory loadObservedBy(RecordSink& observer, const std::shared_ptr<RunCap>& cap,
                             const std::shared_ptr<TokenFit>& fit)
{
    return [&observer, cap, fit, sinks = std::make_shared<RecordFanOut>()](const RunContext& context) {
        sinks->attach(context.sink);
        sinks->attach(observer);
        const RunContext observed{context.plan, context.clock,      context.transport, *sinks,
                                  context.info, context.onFinished, context.snapshot};
        return std::make_unique<LoadDriver>(observed, cap, fit);
    };
}

SnapshotPtr simulateLoad(const Plan& plan, const SimulationOptions& options)
{
    return simulate(plan, loadTest(), options);
}

} // namespace bw
