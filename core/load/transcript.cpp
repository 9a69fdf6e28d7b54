#include "core/load/transcript.h"

#include <algorithm>

namespace bw {

namespace {

std::size_t bytesOf(const Transcript::Entry& entry)
{
    constexpr std::size_t kBytesInAToken = 4;
    return kBytesInAToken * entry.chat.inputTokens + entry.answer.size();
}

} // namespace

void Transcript::add(ChatRequest chat, const Result& result)
{
    const RequestRecord& record = result.record;
    const std::string_view text = result.text.empty() && result.last ? result.last->toolCalls : result.text;
    Entry entry{record.request, std::move(chat), std::string(text.substr(0, kLongestText)),
                text.size() > kLongestText};
    const std::scoped_lock lock(m_mutex);
    Queue& queue = m_queues[record.outcome == Outcome::Ok && record.attempts <= 1 ? 0 : 1];
    queue.bytes += bytesOf(queue.entries.emplace_back(std::move(entry)));
    while (queue.entries.size() > kMostRequests || queue.bytes > kMostBytes) {
        queue.bytes -= bytesOf(queue.entries.front());
        queue.entries.pop_front();
    }
}

std::optional<Transcript::Entry> Transcript::find(RequestId request) const
{
    const std::scoped_lock lock(m_mutex);
    for (const Queue& queue : m_queues) {
        if (const auto found = std::ranges::find(queue.entries, request, &Entry::request);
            found != queue.entries.end())
            return *found;
    }
    return std::nullopt;
}

std::vector<Transcript::Entry> Transcript::all() const
{
    std::vector<Entry> entries;
    const std::scoped_lock lock(m_mutex);
    for (const Queue& queue : m_queues)
        entries.insert(entries.end(), queue.entries.begin(), queue.entries.end());
    return entries;
}

} // namespace bw
