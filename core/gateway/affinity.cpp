#include "core/gateway/affinity.h"

#include <ranges>
#include <utility>

namespace bw {

void Affinity::remember(std::size_t hash, const Model& model, int key)
{
    const std::scoped_lock lock(m_mutex);
    if (m_recent.size() >= kKept)
        m_older = std::exchange(m_recent, {});
    m_recent.insert_or_assign(hash, Holder{model.label, model.endpoint.url, model.endpoint.keyEnvAt(key)});
}

std::optional<Affinity::Holder> Affinity::holderOf(std::size_t hash)
{
    const std::scoped_lock lock(m_mutex);
    for (const auto* holders : {&m_recent, &m_older}) {
        if (const auto found = holders->find(hash); found != holders->end())
            return found->second;
    }
    return std::nullopt;
}

std::optional<Placement> Affinity::find(std::size_t hash, const Scenario& scenario, const Route& route)
{
    const auto holder = holderOf(hash);
    if (!holder)
        return std::nullopt;
    std::optional<Placement> best;
    for (const int index : route.ranks | std::views::join) {
        const Model& model = scenario.models[index];
        for (int key = 0; key < model.endpoint.keyCount(); ++key) {
            const bool isSameAccount =
                model.endpoint.url == holder->url && model.endpoint.keyEnvAt(key) == holder->keyEnv;
            if (isSameAccount && (!best || model.label == holder->label))
                best = Placement{index, key};
        }
    }
    return best;
}

} // namespace bw
