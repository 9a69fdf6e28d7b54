#pragma once

#include "core/client/records.h"

#include <list>
#include <unordered_map>

namespace bw {

/// The last good answer to each request, within a fixed amount of memory: the oldest go first.
class AnswerCache {
public:
    static constexpr std::size_t kMostBytes = 32 << 20;

    struct Entry {
        std::string fingerprint;
        Instant at;
        int model;
        bool streamed;
        std::string text;
        std::string raw;
    };

    /// Valid until the next store().
    [[nodiscard]] const Entry* find(const std::string& fingerprint) const;
    void store(Entry entry);

private:
    void erase(std::list<Entry>::iterator entry);

    std::list<Entry> m_oldestFirst;
    std::unordered_map<std::string_view, std::list<Entry>::iterator> m_byFingerprint;
    std::size_t m_bytes = 0;
};

} // namespace bw
