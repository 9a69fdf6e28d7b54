#pragma once

#include <functional>

namespace bw {

/// Reports the share of a long job that is done. Returning false cancels the job, which then throws Cancelled.
using ProgressFn = std::function<bool(double)>;
struct Cancelled {};

} // namespace bw
