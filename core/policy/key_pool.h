#pragma once

#include "core/base/time.h"

#include <optional>
#include <vector>

namespace bw {

/// Takes a provider's keys in turn, and rests one that has been rate-limited or rejected.
class KeyPool {
public:
    static constexpr Duration kUsualRest = 10s;
    static constexpr Duration kRestWhenRejected = 5min;

    explicit KeyPool(int size) : m_keys(size) {}

    [[nodiscard]] int size() const { return static_cast<int>(m_keys.size()); }
    /// The favoured key, unless it rests. If all do, the one whose rest ends first.
    int take(Instant now, std::optional<int> favoured);
    void noteLimited(int key, Instant until);
    /// True unless it was rejected the last time too.
    bool noteRejected(int key, Instant until);
    void noteAccepted(int key) { m_keys[key].isRejected = false; }
    /// When the next key is worth trying; never, if all have just been rejected.
    [[nodiscard]] Instant readyAt(Instant now) const;

private:
    struct Key {
        Instant restsUntil{-kForever};
        bool isRejected = false;
    };

    std::vector<Key> m_keys;
    int m_next = 0;
};

} // namespace bw
