#pragma once

#include "core/metrics/figures.h"

namespace bw {

/// The figures that are compared, named as the columns of compare.csv.
enum class Measure {
    Success,
    Mean,
    P99,
    TtftP95,
    FallbackShare,
    Amplification,
    Cost,
    Wasted,
    CostPerOk,
    Recovery,
    TtftP50,
    Pace,
    Billed,
    SessionsOk,
    CostPerSession
};
constexpr auto namesOf(Measure /*tag*/)
{
    return names("success_rate", "mean_ms", "p99_ms", "ttft_p95_ms", "fallback_share", "amplification", "cost",
                 "wasted_cost", "cost_per_ok", "recovery_s", "ttft_p50_ms", "stream_tokens_per_s", "tokens_per_ok",
                 "sessions_ok_share", "cost_per_ok_session");
}

const Figure& figureOf(Measure which);

} // namespace bw
