#pragma once

#include <functional>

/// Long computation, at the lowest priority: a live run on this machine would report the wait for a core as the
/// server's delay.
namespace bw {

/// Calls `work` with each index from 0, on all cores, and rethrows the first exception.
void inParallel(std::size_t count, const std::function<void(std::size_t)>& work);

/// Waits for the work, and rethrows what it throws.
void atLowPriority(const std::function<void()>& work);

} // namespace bw
