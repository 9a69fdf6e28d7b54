#pragma once

#include "core/base/time.h"
#include "core/protocol/request_body.h"

#include <span>
#include <unordered_map>

namespace bw {

/// The starts of prompts that a provider has lately read.
class PrefixCache {
public:
    explicit PrefixCache(Duration lifetime) : m_lifetime(lifetime) {}

    /// How many leading tokens were cached. From now on, all are.
    int use(std::span<const PromptPiece> prompt, Instant now);

private:
    /// Past this, the entries that were used least recently are dropped early.
    static constexpr std::size_t kMostNewEntries = 500'000;

    struct Entry {
        int tokens = 0;
        Instant usedAt{-kForever};
    };

    Entry& entryAt(std::size_t key);

    Duration m_lifetime;
    std::unordered_map<std::size_t, Entry> m_new; // used since `m_newSince`
    std::unordered_map<std::size_t, Entry> m_old;
    Instant m_newSince{};
};

} // namespace bw
