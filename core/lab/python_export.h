#pragma once

#include "core/scenario/scenario.h"

namespace bw {

/// Python that makes a client of the first model's official SDK.
QString sdkCode(const Scenario& scenario);
/// The same with the SDK's retries off, and a function that retries with tenacity.
QString tenacityCode(const Scenario& scenario);

} // namespace bw
