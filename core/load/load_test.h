#pragma once

#include "core/run/simulation.h"

namespace bw {

/// The driver of a load test with a spend cap of its own.
DriverFactory loadTest();
/// The same, which notes what it sends and receives.
DriverFactory loadKeepingTextsIn(const std::shared_ptr<class Transcript>& transcript);
/// A load test that spends from an allowance shared with others.
DriverFactory loadSpendingFrom(const std::shared_ptr<RunCap>& cap);

/// The same, with its records also given to `observer`, on the run's thread. It is for one run, and must outlive
/// it.
DriverFactory loadObservedBy(RecordSink& observer, const std::shared_ptr<RunCap>& cap,
                             const std::shared_ptr<class TokenFit>& fit);

SnapshotPtr simulateLoad(const Plan& plan, const SimulationOptions& options = {});

} // namespace bw
