// What to expect of exported settings.
#include "core/base/failure.h"
#include "core/lab/policy_export.h"
#include "core/lab/score.h"
#include "core/report/display.h"
#include "core/report/simulation_caveats.h"

namespace bw {
namespace {

QString figuresOf(const Score& score)
{
    return Tr::tr("%1 success, a p99 of %2, %3 attempts per request")
        .arg(display::percent(score.success()), display::millis(score.p99Ms()),
             display::number(score.amplification(), 2));
}

QStringList forecastOf(Library library, const Scenario& scenario, const ProgressFn& progress, Tuned tuned)
{
    constexpr std::int64_t kEnoughRequests = 20'000;
    constexpr int kMostSeeds = 8;
    const Plan own = Plan::simulated(scenario);
    const Plan exported = Plan::simulated(asRunBy(library, scenario), own.workload);
    Score ofOwn;
    Score ofExported;
    for (int seed = 0; seed < kMostSeeds && ofOwn.requests < kEnoughRequests; ++seed) {
        ofOwn.add(own.reseeded(seed), progress);
        ofExported.add(exported.reseeded(seed), progress);
    }
    QStringList lines = caveatsOf(*ofExported.firstRun).details;
    lines << Tr::tr("What to expect, from a simulation of this scenario:")
          << "- " + Tr::tr("%1 with these settings: %2").arg(titleOf(library), figuresOf(ofExported))
          << "- " + Tr::tr("Breakwater's own client with the whole policy: %1").arg(figuresOf(ofOwn));
    if (tuned == Tuned::No && harmOf(ofExported, ofOwn) != Harm::None)
        lines
            << Tr::tr(
                   "That is clearly worse. To find the best that this library can do, tune for it (tune --for %1).")
                   .arg(textOf(library));
    return lines;
}

} // namespace

QString policyWithForecast(Library library, const Scenario& scenario, int replicas, const ProgressFn& progress,
                           Tuned tuned)
{
    QStringList lines;
    try {
        lines = forecastOf(library, scenario, progress, tuned);
    } catch (const BadInput& error) {
        lines << Tr::tr("These settings could not be simulated: %1").arg(error.message());
    }
    QString comment;
    for (const QString& line : std::as_const(lines))
        comment += "# " + line.simplified() + '\n';
    return comment + '\n' + policyFor(library, scenario, replicas);
}

} // namespace bw
