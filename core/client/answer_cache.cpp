#include "core/client/answer_cache.h"

namespace bw {
namespace {

std::size_t bytesOf(const AnswerCache::Entry& entry)
{
    constexpr std::size_t kBookkeeping = 320;
    return entry.text.size() + entry.raw.size() + kBookkeeping;
}

} // namespace

const AnswerCache::Entry* AnswerCache::find(const std::string& fingerprint) const
{
    const auto found = m_byFingerprint.find(fingerprint);
    return found == m_byFingerprint.end() ? nullptr : &*found->second;
}

void AnswerCache::store(Entry entry)
{
    if (const auto old = m_byFingerprint.find(entry.fingerprint); old != m_byFingerprint.end())
        erase(old->second);
    m_bytes += bytesOf(entry);
    const auto stored = m_oldestFirst.insert(m_oldestFirst.end(), std::move(entry));
    m_byFingerprint.emplace(stored->fingerprint, stored);
    while (m_bytes > kMostBytes)
        erase(m_oldestFirst.begin());
}

void AnswerCache::erase(std::list<Entry>::iterator entry)
{
    m_bytes -= bytesOf(*entry);
    m_byFingerprint.erase(entry->fingerprint);
    m_oldestFirst.erase(entry);
}

} // namespace bw
