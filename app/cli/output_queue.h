#pragma once

#include <QByteArray>

#include <condition_variable>
#include <cstdio>
#include <mutex>

namespace bw::cli {

/// Writes to a stream on a thread of its own, so that a reader that has stalled cannot block the caller.
class OutputQueue {
public:
    /// The queue is never destroyed, since its thread can be blocked in a write until the process exits.
    static OutputQueue* create(std::FILE* stream);

    /// Past 4 MB of pending output, lines are dropped, and then counted in a `lines_dropped` line.
    void enqueue(const QByteArray& bytes);
    /// Waits for the pending output. False if a write has failed, or none has completed for 5 s.
    bool flush();

private:
    OutputQueue() = default;
    [[noreturn]] void writeForever(int descriptor);

    std::mutex m_mutex;
    std::condition_variable m_changed;
    QByteArray m_pending; // includes the block that is being written
    qsizetype m_droppedLineCount = 0;
    qint64 m_writeCount = 0;
    bool m_hasFailed = false;
    bool m_isStalled = false;
};

} // namespace bw::cli
