#pragma once

#include "core/base/time.h"

#include <deque>

namespace bw {

/// The sum of what was added within a sliding window.
class WindowSum {
public:
    explicit WindowSum(Duration window) : m_window(window) {}

    void add(Instant now, double amount = 1);
    /// Corrects what was added at `then`, if that is still within the window.
    void amend(Instant then, double change);
    void clear();

    double sum(Instant now);
    /// The first moment, from `now` on, when the sum is no more than `level`.
    Instant fallsTo(Instant now, double level);

private:
    struct Entry {
        Instant at;
        double amount;
    };

    void expire(Instant now);

    Duration m_window;
    std::deque<Entry> m_entries;
    double m_sum = 0;
};

} // namespace bw
