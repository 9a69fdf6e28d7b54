#include "core/net/address_race.h"

#include <QNetworkProxy>

namespace bw {
namespace {

constexpr Duration kHeadStart = 200ms;

} // namespace

AddressRace::AddressRace(Clock& clock, Ending onEnd)
    : m_onEnd(std::move(onEnd)), m_next(clock, [this] { tryNext(); })
{
}

void AddressRace::start(QList<QHostAddress> addresses, quint16 port)
{
    m_untried = std::move(addresses);
    m_port = port;
    tryNext();
}

void AddressRace::tryNext()
{
    const QHostAddress address = m_untried.takeFirst();
    const auto ofOtherFamily = std::ranges::find_if(
        m_untried, [&](const QHostAddress& other) { return other.protocol() != address.protocol(); });
    if (ofOtherFamily != m_untried.end())
        std::rotate(m_untried.begin(), ofOtherFamily, ofOtherFamily + 1);
    if (!m_untried.isEmpty())
        m_next.startIn(kHeadStart);

    const std::size_t runner = m_runners.size();
    QTcpSocket* socket = m_runners.emplace_back(std::make_unique<QTcpSocket>()).get();
    socket->setProxy(QNetworkProxy::NoProxy);
    QObject::connect(socket, &QTcpSocket::connected, &m_listener, [this, runner] { end(runner); });
    QObject::connect(socket, &QTcpSocket::errorOccurred, &m_listener, [this, runner] {
        ++m_failures;
        if (!m_untried.isEmpty())
            m_next.startIn(0s);
        else if (m_failures == m_runners.size())
            end(runner);
    });
    socket->connectToHost(address.toString(), m_port, QIODevice::ReadWrite | QIODevice::Unbuffered);
}

void AddressRace::end(std::size_t runner)
{
    std::unique_ptr<QTcpSocket> socket = std::move(m_runners[runner]);
    socket->disconnect(&m_listener);
    cancel();
    m_onEnd(std::move(socket));
}

void AddressRace::cancel()
{
    m_next.stop();
    m_runners.clear();
}

} // namespace bw
