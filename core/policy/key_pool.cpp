#include "core/policy/key_pool.h"

#include <algorithm>
#include <utility>

namespace bw {

int KeyPool::take(Instant now, std::optional<int> favoured)
{
    if (favoured && *favoured < size() && m_keys[*favoured].restsUntil <= now)
        return *favoured;
    for (int looked = 0; looked < size(); ++looked) {
        const int key = std::exchange(m_next, (m_next + 1) % size());
        if (m_keys[key].restsUntil <= now)
            return key;
    }
    const auto standing = [](const Key& key) { return std::pair(key.isRejected, key.restsUntil); };
    return static_cast<int>(std::ranges::min_element(m_keys, {}, standing) - m_keys.begin());
}

void KeyPool::noteLimited(int key, Instant until)
{
    m_keys[key] = {until, false};
}

bool KeyPool::noteRejected(int key, Instant until)
{
    m_keys[key].restsUntil = until;
    return !std::exchange(m_keys[key].isRejected, true);
}

Instant KeyPool::readyAt(Instant now) const
{
    Instant ready = kNever;
    for (const Key& key : m_keys) {
        if (!key.isRejected || key.restsUntil <= now)
            ready = std::min(ready, std::max(key.restsUntil, now));
    }
    return ready;
}

} // namespace bw
