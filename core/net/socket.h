#pragma once

#include <QSocketNotifier>

#include <expected>
#include <functional>
#include <span>
#include <string>
#include <system_error>

namespace bw {

/// A connected TCP socket with nothing between its owner and the kernel. QTcpSocket's signals and buffers cost as
/// much as the reading itself.
class Socket {
public:
    /// It owns the descriptor. Neither call may destroy it.
    Socket(qintptr descriptor, std::function<void()> onReadable, std::function<void()> onDrained);
    ~Socket() { close(); }
    Q_DISABLE_COPY_MOVE(Socket)

    /// The bytes read, which may be none, or why the connection is over: no error if the peer closed it.
    std::expected<std::size_t, std::error_code> read(std::span<char> into) const;
    void setReading(bool isReading) { m_readable.setEnabled(isReading && isOpen()); }

    /// What the kernel does not take at once is sent later, and then `onDrained` is called. A failure shows in
    /// reading.
    void write(std::string_view first, std::string_view second = {});
    [[nodiscard]] qint64 unsentBytes() const { return std::ssize(m_unsent) - m_sent; }
    [[nodiscard]] bool hasFailedToWrite() const { return m_hasFailedToWrite; }

    [[nodiscard]] bool isOpen() const { return m_descriptor >= 0; }
    [[nodiscard]] qintptr descriptor() const { return m_descriptor; }
    void close();
    /// The peer sees a reset.
    void abort();

private:
    class Notifier final : public QSocketNotifier {
    public:
        Notifier(qintptr descriptor, Type type, std::function<void()> action);

    private:
        bool event(QEvent* event) override;

        std::function<void()> m_action;
    };

    std::size_t send(std::string_view first, std::string_view second);
    void sendRest();

    qintptr m_descriptor;
    std::function<void()> m_onDrained;
    std::string m_unsent;
    qint64 m_sent = 0;
    bool m_hasFailedToWrite = false;
    Notifier m_readable;
    Notifier m_writable;
};

} // namespace bw
