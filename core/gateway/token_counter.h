#pragma once

#include "core/net/connection_pool.h"
#include "core/net/http_server.h"

namespace bw {

/// Passes on Anthropic's count_tokens. It is free, so it is not recorded and no policy applies to it: each upstream
/// of the route is asked once, with each of its keys if one is turned away.
class TokenCounter {
public:
    TokenCounter(const std::vector<Target>& targets, Clock& clock)
        : m_targets(targets), m_clock(clock), m_pools(targets.size())
    {
    }

    void count(ChatRequest chat, const Route& route, HttpConnection& connection);

private:
    class Counting;

    const std::vector<Target>& m_targets;
    Clock& m_clock;
    std::vector<std::unique_ptr<ConnectionPool>> m_pools; // made when first needed
};

} // namespace bw
