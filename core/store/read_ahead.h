#pragma once

#include <functional>
#include <future>
#include <vector>

namespace bw {

/// Gives a query's records one by one, while the next batch of them is read.
template <class Record>
class ReadAhead {
public:
    /// `read` returns false after the last record. With std::launch::deferred it runs on the caller's thread.
    ReadAhead(std::launch launch, std::function<bool(Record&)> read) : m_launch(launch), m_read(std::move(read))
    {
        order();
    }

    /// Throws what `read` threw.
    bool next(Record& record)
    {
        if (m_taken == m_batch.size() && m_coming.valid()) {
            m_batch = m_coming.get();
            m_taken = 0;
            if (m_batch.size() == kBatchSize)
                order();
        }
        if (m_taken == m_batch.size())
            return false;
        record = std::move(m_batch[m_taken++]);
        return true;
    }

private:
    static constexpr std::size_t kBatchSize = 4096;

    void order()
    {
        m_coming = std::async(m_launch, [read = m_read] {
            std::vector<Record> batch(kBatchSize);
            std::size_t count = 0;
            while (count < kBatchSize && read(batch[count]))
                ++count;
            batch.resize(count);
            return batch;
        });
    }

    std::launch m_launch;
    std::function<bool(Record&)> m_read;
    std::vector<Record> m_batch;
    std::size_t m_taken = 0;
    std::future<std::vector<Record>> m_coming;
};

} // namespace bw
