#pragma once

#include "core/client/request.h"
#include "core/scenario/scenario.h"

#include <mutex>
#include <unordered_map>

namespace bw {

/// Remembers which upstream and key answered a conversation, or stored a response. It outlasts a reload, when two
/// gateways use it at once, so it goes by names and not by places in a scenario.
class Affinity {
public:
    /// At least so many of the latest are kept, and at most twice as many.
    static constexpr std::size_t kKept = 100'000;

    void remember(std::size_t hash, const Model& model, int key);
    /// The same model, if the route has it; else one of the route's that has the same account.
    std::optional<Placement> find(std::size_t hash, const Scenario& scenario, const Route& route);

    bool knows(std::size_t hash) { return holderOf(hash).has_value(); }

private:
    struct Holder {
        QString label;
        QString url;
        QString keyEnv;
    };

    std::optional<Holder> holderOf(std::size_t hash);

    std::mutex m_mutex;
    std::unordered_map<std::size_t, Holder> m_recent;
    std::unordered_map<std::size_t, Holder> m_older;
};

} // namespace bw
