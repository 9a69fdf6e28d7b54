#include "core/lab/measure.h"

namespace bw {

const Figure& figureOf(Measure which)
{
    static constexpr PerEnum<Measure, const char*> kPaths{
        {"success_rate", "latency_ms.mean", "latency_ms.p99", "ttft_ms.p95", "fallback_share", "amplification",
         "cost.total", "cost.wasted", "cost.per_ok", "recovery_s", "ttft_ms.p50", "stream_tokens_per_s",
         "tokens.per_ok", "sessions.ok_share", "sessions.cost_per_ok"}};
    return figureAt(kPaths[which]);
}

} // namespace bw
