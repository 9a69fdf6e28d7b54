#include "core/net/direct_connection.h"

#include "core/base/platform.h"
#include "core/net/direct_pool.h"
#include "core/net/direct_reply.h"

#include <QSslConfiguration>

namespace bw {
namespace {

constexpr qint64 kSocketBufferSize = 64 << 10;
/// One fast stream must not keep the others from being read.
constexpr int kReadsInATurn = 4;

QNetworkReply::NetworkError replyErrorOf(QAbstractSocket::SocketError error)
{
    switch (error) {
    case QAbstractSocket::HostNotFoundError:
        return QNetworkReply::HostNotFoundError;
    case QAbstractSocket::ConnectionRefusedError:
        return QNetworkReply::ConnectionRefusedError;

    default:
        return QNetworkReply::RemoteHostClosedError;
    }
}

} // namespace

DirectConnection::DirectConnection(DirectPool& pool, Clock& clock)
    : QObject(&pool.connectionParent()), m_route(pool), m_clock(clock),
      m_parser(HttpParser::Kind::Response, *this, std::numeric_limits<std::uint64_t>::max()),
      m_timer(clock, [this] { onTimer(); })
{
}

DirectConnection::~DirectConnection()
{
    if (m_reply)
        m_reply->attach(nullptr);
}

void DirectConnection::send(const QNetworkRequest& request, std::string_view head, std::string_view body,
                            DirectReply& reply)
{
    m_reply = &reply;
    reply.attach(this);

    m_status = 0;
    m_closesAfter = request.rawHeader("Connection").compare("close", Qt::CaseInsensitive) == 0;
    if (std::exchange(m_state, State::Busy) != State::New) {
        write(head, body);
        return;
    }
    m_unsent.append(head).append(body);
    open(request);
}

void DirectConnection::open(const QNetworkRequest& request)
{
    const QString host = request.url().host();
    if (const QHostAddress address(host); !address.isNull()) {
        race({address}, request);
        return;
    }
    QHostInfo::lookupHost(host, this, [this, request](const QHostInfo& found) {
        if (m_state == State::Closed)
            return;
        if (!found.addresses().isEmpty()) {
            race(found.addresses(), request);
            return;
        }
        m_reply->fail(QNetworkReply::HostNotFoundError, found.errorString());
        drop();
    });
}

void DirectConnection::race(QList<QHostAddress> addresses, const QNetworkRequest& request)
{
    if (const qsizetype proven = addresses.indexOf(m_route.lastAddress()); proven > 0)
        addresses.move(proven, 0);
    m_race = std::make_unique<AddressRace>(
        m_clock, [this](std::unique_ptr<QTcpSocket> socket) { adopt(std::move(socket)); });
    errno = 0;
    m_race->start(std::move(addresses), request.url().port(request.url().scheme() == "https" ? 443 : 80));
}

void DirectConnection::adopt(std::unique_ptr<QTcpSocket> socket)
{
    const bool isOutOfPorts = platform::lastErrorWasOutOfPorts() && m_route.hasConnected();
    const bool isConnected = socket->state() == QAbstractSocket::ConnectedState;
    const qintptr descriptor = isConnected ? platform::duplicate(socket->socketDescriptor()) : -1;
    if (descriptor >= 0) {
        m_route.noteConnected(socket->peerAddress());
        m_socket.emplace(descriptor, [this] { read(); }, nullptr);
    } else if (isConnected || isOutOfPorts) {
        m_reply->setAttribute(kHitClientLimit, true);
        onClosed(QNetworkReply::UnknownNetworkError,
                 isConnected ? "This machine has no file descriptor left for another connection."
                             : "This machine has no local port left for another connection.");
    } else {
        onClosed(replyErrorOf(socket->error()), socket->errorString());
    }
    socket->abort();
    socket.release()->deleteLater(); // it is in the middle of its own signal
    if (m_socket && m_route.tls())
        m_tls.emplace(*m_route.tls(), *m_socket);
    else if (m_socket)
        write(std::exchange(m_unsent, {}), {});
}

void DirectConnection::write(std::string_view head, std::string_view body)
{
    if (m_tls)
        m_tls->write(head, body);
    else
        m_socket->write(head, body);
    m_reply->setAttribute(kWasSent, !m_socket->hasFailedToWrite() || m_tls);
}

void DirectConnection::readSoon()
{
    QMetaObject::invokeMethod(this, &DirectConnection::read, Qt::QueuedConnection);
}

void DirectConnection::read()
{
    thread_local std::array<char, kSocketBufferSize> buffer;
    for (int turn = 0; turn < kReadsInATurn && m_state != State::Closed; ++turn) {
        const bool hasRoom = !m_reply || !m_reply->isFull();
        m_socket->setReading(hasRoom);
        if (!hasRoom)
            return;
        const auto size = m_socket->read(buffer);
        if (!size) {
            onClosed(QNetworkReply::RemoteHostClosedError, size.error()
                                                               ? QString::fromStdString(size.error().message())
                                                               : "The server closed the connection.");
            return;
        }
        if (m_tls)
            decrypt({buffer.data(), *size});
        else
            deliver({buffer.data(), *size});
        if (*size < buffer.size())
            return;
    }
}

void DirectConnection::decrypt(std::string_view bytes)
{
    thread_local std::array<char, kSocketBufferSize> buffer;
    m_tls->feed(bytes);
    while (m_state != State::Closed) {
        const auto size = m_tls->read(buffer);
        if (!size) {
            onClosed(m_unsent.empty() ? QNetworkReply::RemoteHostClosedError
                                      : QNetworkReply::SslHandshakeFailedError,
                     size.error());
            return;
        }
        if (!m_unsent.empty() && m_tls->isEstablished())
            write(std::exchange(m_unsent, {}), {});
        if (*size == 0)
            return;
        deliver({buffer.data(), *size});
    }
}

void DirectConnection::deliver(std::string_view bytes)
{
    if (bytes.empty())
        return;
    if (m_reply)
        take(bytes);
    else
        onClosed(QNetworkReply::ProtocolFailure, {});
}

void DirectConnection::take(std::string_view bytes)
{
    HttpParser::State state = m_parser.feed(bytes);
    while (state == HttpParser::State::Done && m_status < 200) {
        m_parser.restart();
        state = m_parser.feed({});
    }
    if (state == HttpParser::State::Done) {
        complete(m_parser.keepsAlive() && !m_parser.hasKeptBytes() && !m_closesAfter &&
                 m_socket->unsentBytes() == 0);
    } else if (state != HttpParser::State::NeedsMore) {
        m_reply->fail(QNetworkReply::ProtocolFailure, "The answer is not valid HTTP/1.1.");
        drop();
    } else if (m_reply->bytesAvailable() > 0) {
        emit m_reply->readyRead();
    }
}

void DirectConnection::onStatus(int status)
{
    m_status = status;
    m_isStream = false;
    if (status >= 200)
        m_reply->setAttribute(QNetworkRequest::HttpStatusCodeAttribute, status);
}

void DirectConnection::onField(std::string_view name, std::string_view value)
{
    m_isStream = m_isStream || value.starts_with("text/event-stream");
    if (m_status >= 200)
        m_reply->setRawHeader(QByteArray(name.data(), std::ssize(name)),
                              QByteArray(value.data(), std::ssize(value)));
}

void DirectConnection::onBody(std::string_view bytes)
{
    m_reply->append(bytes);
}

void DirectConnection::complete(bool reusable)
{
    DirectReply* reply = std::exchange(m_reply, nullptr);
    reply->attach(nullptr);
    m_answeredAt = m_clock.now();
    if (!reusable) {
        drop();
    } else if (const Duration rest = m_route.restAfter(m_isStream); rest > 0s) {
        m_parser.restart();
        m_state = State::Resting;
        m_timer.startAt(m_answeredAt + rest);
    } else {
        m_parser.restart();
        m_state = State::Idle;
        m_route.offer(*this);
        if (!m_timer.isRunning())
            m_timer.startAt(m_answeredAt + kLongestIdle);
    }
    reply->finish();
}

void DirectConnection::onTimer()
{
    if (m_state == State::Resting) {
        read(); // a close may have come that the event loop has not shown yet
        if (m_state != State::Resting)
            return;
        m_route.noteKept(m_isStream);
        m_state = State::Idle;
        m_route.offer(*this);
    }
    if (m_state != State::Idle)
        return;
    if (m_answeredAt + kLongestIdle <= m_clock.now())
        drop();
    else
        m_timer.startAt(m_answeredAt + kLongestIdle);
}

void DirectConnection::onClosed(QNetworkReply::NetworkError error, const QString& why)
{
    if (!m_reply) {
        m_route.noteClosed(m_isStream, m_clock.now() - m_answeredAt);
        drop();
    } else if (m_status >= 200 && m_parser.finish()) {
        complete(false);
    } else {
        m_reply->fail(error, why);
        drop();
    }
}

void DirectConnection::drop()
{
    if (m_reply)
        std::exchange(m_reply, nullptr)->attach(nullptr);
    if (std::exchange(m_state, State::Closed) == State::Idle)
        m_route.withdraw(*this);
    m_timer.stop();
    if (m_socket)
        m_socket->close();
    else if (m_race)
        m_race->cancel();
    deleteLater();
}

} // namespace bw
