#pragma once

#include "core/client/request.h"

#include <QString>

#include <deque>
#include <mutex>

namespace bw {

/// What a load test's latest requests sent and received. It is kept in memory only, and any thread may use it.
class Transcript {
public:
    /// These hold for the requests that went well at once, and again for the others, so that a flood of the first
    /// does not push out the failures.
    static constexpr std::size_t kMostRequests = 2000;
    static constexpr std::size_t kMostBytes = 32 << 20;
    static constexpr std::size_t kLongestText = 64 << 10;

    struct Entry {
        RequestId request = 0;
        ChatRequest chat;
        std::string answer;
        bool isAnswerCut = false;
    };

    void add(ChatRequest chat, const Result& result);
    [[nodiscard]] std::optional<Entry> find(RequestId request) const;
    [[nodiscard]] std::vector<Entry> all() const;

private:
    struct Queue {
        std::deque<Entry> entries;
        std::size_t bytes = 0;
    };

    mutable std::mutex m_mutex;
    std::array<Queue, 2> m_queues;
};

} // namespace bw
