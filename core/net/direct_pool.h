#pragma once

#include "core/net/connection_pool.h"
#include "core/net/tls.h"

#include <QHostAddress>
#include <QNetworkAccessManager>

#include <array>
#include <optional>

namespace bw {

class DirectConnection;

/// A QNetworkAccessManager whose replies run over a pool of our own sockets, all to one origin: no thread, no
/// hidden queue and no hidden re-send, for a tenth of the CPU of Qt's HTTP stack.
class DirectPool final : public QNetworkAccessManager, public ConnectionPool {
public:
    DirectPool(const Target& target, Clock& clock);
    ~DirectPool() override;
    Q_DISABLE_COPY_MOVE(DirectPool)

    QNetworkReply* send(const QNetworkRequest& request, const QByteArray& body) override;

    // For the connections.
    QObject& connectionParent() { return *m_connections; }
    /// Null for plain HTTP.
    [[nodiscard]] const TlsContext* tls() const { return m_tls ? &*m_tls : nullptr; }
    void offer(DirectConnection& idle) { m_idle.push_back(&idle); }
    void withdraw(DirectConnection& idle);
    void noteConnected(const QHostAddress& address) { m_lastAddress = address; }
    [[nodiscard]] const QHostAddress& lastAddress() const { return m_lastAddress; }
    [[nodiscard]] bool hasConnected() const { return !m_lastAddress.isNull(); }

    /// Some servers announce keep-alive and then close, llama-server after every stream. So a connection rests
    /// before it is used again, until the origin has been seen to keep one after that kind of answer.
    [[nodiscard]] Duration restAfter(bool stream) const { return m_rest[stream ? 1 : 0]; }
    void noteKept(bool stream) { m_rest[stream ? 1 : 0] = 0s; }
    void noteClosed(bool stream, Duration afterAnswer);

private:
    QNetworkReply* createRequest(Operation operation, const QNetworkRequest& request, QIODevice* body) override;
    const QByteArray& headFor(const QUrl& url);

    Clock& m_clock;
    std::optional<TlsContext> m_tls;
    std::unique_ptr<QObject> m_connections = std::make_unique<QObject>();
    std::vector<DirectConnection*> m_idle; // the latest is used first, so that spare ones expire
    std::array<Duration, 2> m_rest{kRest, kRest};
    QHostAddress m_lastAddress;
    QUrl m_headUrl;
    QByteArray m_head;
};

} // namespace bw
