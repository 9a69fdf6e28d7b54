#include "app/cli/output_queue.h"

#include <QDateTime>
#include <QFile>

#include <thread>
#include <utility>

namespace bw::cli {

OutputQueue* OutputQueue::create(std::FILE* stream)
{
    auto* queue = new OutputQueue;
    std::thread(&OutputQueue::writeForever, queue, fileno(stream)).detach();
    return queue;
}

void OutputQueue::enqueue(const QByteArray& bytes)
{
    constexpr qsizetype kMaxPendingBytes = 4 << 20;
    const std::scoped_lock lock(m_mutex);
    if (m_pending.size() > kMaxPendingBytes) {
        m_droppedLineCount += bytes.count('\n');
        return;
    }
    m_pending += bytes;
    m_changed.notify_all();
}

bool OutputQueue::flush()
{
    constexpr std::chrono::seconds kStallTimeout(5);
    std::unique_lock lock(m_mutex);
    while (!m_pending.isEmpty() && !m_isStalled)
        m_isStalled = !m_changed.wait_for(lock, kStallTimeout,
                                          [this, writeCount = m_writeCount] { return m_writeCount != writeCount; });
    return !m_hasFailed && !m_isStalled;
}

void OutputQueue::writeForever(int descriptor)
{
    constexpr qsizetype kBlockSize = 4096;
    // Not through stdio, whose buffer exit() would flush to the same blocked pipe.
    QFile file;
    const bool isOpen = file.open(descriptor, QIODevice::WriteOnly | QIODevice::Unbuffered);
    std::unique_lock lock(m_mutex);
    while (true) {
        m_changed.wait(lock, [this] { return !m_pending.isEmpty(); });
        const QByteArray block = m_pending.left(kBlockSize);
        lock.unlock();
        const bool isWritten = isOpen && file.write(block) == block.size();
        lock.lock();
        m_hasFailed = m_hasFailed || !isWritten;
        m_pending.remove(0, block.size());
        if (m_pending.isEmpty() && m_droppedLineCount > 0)
            m_pending = QDateTime::currentDateTimeUtc().toString(Qt::ISODateWithMs).toLatin1() +
                        " lines_dropped count=" + QByteArray::number(std::exchange(m_droppedLineCount, 0)) + '\n';
        ++m_writeCount;
        m_changed.notify_all();
    }
}

} // namespace bw::cli
