#include "core/net/socket.h"

#include "core/base/platform.h"

#include <QEvent>

#include <utility>

namespace bw {

Socket::Notifier::Notifier(qintptr descriptor, Type type, std::function<void()> action)
    : QSocketNotifier(type), m_action(std::move(action))
{
    setSocket(descriptor);
}

bool Socket::Notifier::event(QEvent* event)
{
    if (event->type() != QEvent::SockAct)
        return QSocketNotifier::event(event);
    m_action();
    return true;
}

Socket::Socket(qintptr descriptor, std::function<void()> onReadable, std::function<void()> onDrained)
    : m_descriptor(descriptor), m_onDrained(std::move(onDrained)),
      m_readable(descriptor, QSocketNotifier::Read, std::move(onReadable)),
      m_writable(descriptor, QSocketNotifier::Write, [this] { sendRest(); })
{
    platform::sendWithoutDelay(descriptor);
    setReading(true);
}

std::expected<std::size_t, std::error_code> Socket::read(std::span<char> into) const
{
    return platform::receive(m_descriptor, into);
}

std::size_t Socket::send(std::string_view first, std::string_view second)
{
    const auto sent = platform::send(m_descriptor, first, second);
    m_hasFailedToWrite = m_hasFailedToWrite || !sent;
    return sent.value_or(first.size() + second.size());
}

void Socket::write(std::string_view first, std::string_view second)
{
    if (!isOpen() || (first.empty() && second.empty()))
        return;
    const std::size_t sent = m_unsent.empty() ? send(first, second) : 0;
    if (sent == first.size() + second.size())
        return;
    if (m_sent > unsentBytes())
        m_unsent.erase(0, std::exchange(m_sent, 0));
    m_unsent += first.substr(std::min(sent, first.size()));
    m_unsent += second.substr(sent - std::min(sent, first.size()));
    m_writable.setEnabled(true);
}

void Socket::sendRest()
{
    m_sent += static_cast<qint64>(send(std::string_view(m_unsent).substr(m_sent), {}));
    if (unsentBytes() > 0)
        return;
    std::string().swap(m_unsent);
    m_sent = 0;
    m_writable.setEnabled(false);
    if (m_onDrained)
        m_onDrained();
}

void Socket::close()
{
    m_readable.setEnabled(false);
    m_writable.setEnabled(false);
    if (isOpen())
        platform::closeSocket(std::exchange(m_descriptor, -1));
}

void Socket::abort()
{
    platform::resetOnClose(m_descriptor);
    close();
}

} // namespace bw
