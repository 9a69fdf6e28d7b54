#include "core/mock/prefix_cache.h"

#include <QHashFunctions>

namespace bw {

int PrefixCache::use(std::span<const PromptPiece> prompt, Instant now)
{
    if (now - m_newSince > m_lifetime || m_new.size() > kMostNewEntries) {
        m_old = std::exchange(m_new, {});
        m_newSince = now;
    }
    int cached = 0;
    std::size_t before = 0; // stands for all the earlier pieces
    for (const PromptPiece& piece : prompt) {
        const std::size_t key = qHash(piece.hash, before);
        Entry& entry = entryAt(key);
        const int known = now - entry.usedAt < m_lifetime ? entry.tokens : 0;
        cached += std::min(known, piece.tokens);
        entry = {std::max(known, piece.tokens), now};
        before = qHash(key + piece.tokens);
    }
    return cached;
}

PrefixCache::Entry& PrefixCache::entryAt(std::size_t key)
{
    const auto [entry, isNew] = m_new.try_emplace(key);
    if (const auto old = isNew ? m_old.find(key) : m_old.end(); old != m_old.end())
        entry->second = old->second;
    return entry->second;
}

} // namespace bw
