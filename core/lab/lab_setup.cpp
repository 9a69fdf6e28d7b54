#include "core/lab/lab_setup.h"

#include <thread>

namespace bw {

bool LabSetup::takeARest(double progressSoFar) const
{
    constexpr Duration kBetweenLooks = 50ms;
    const auto until = std::chrono::steady_clock::now() + rest;
    while (std::chrono::steady_clock::now() < until) {
        if (progress && !progress(progressSoFar))
            return false;
        std::this_thread::sleep_for(kBetweenLooks);
    }
    return true;
}

} // namespace bw
