#pragma once

#include "core/base/clock.h"
#include "core/net/target.h"
#include "core/protocol/answer.h"

#include <QNetworkReply>

#include <memory>

namespace bw {

/// Set on one of our own replies once its request has been written.
inline constexpr auto kWasSent = QNetworkRequest::User;
/// Set on a reply that failed because this machine is out of descriptors or ports.
inline constexpr auto kHitClientLimit = static_cast<QNetworkRequest::Attribute>(QNetworkRequest::User + 1);

/// Servers close idle connections after as little as five seconds, and a request must not race with that.
inline constexpr Duration kLongestIdle = 4s;
/// A server that closes after an answer, despite announcing keep-alive, has done so by then.
inline constexpr Duration kRest = 50ms;

/// The way to one target through QNetworkAccessManager: by our own sockets, or by Qt's HTTP stack.
/// Either way each request is sent at most once, at once, and no redirect is followed.
class ConnectionPool {
public:
    ConnectionPool() = default;
    virtual ~ConnectionPool() = default;
    Q_DISABLE_COPY_MOVE(ConnectionPool)

    static std::unique_ptr<ConnectionPool> to(const Target& target, Clock& clock);

    /// A POST of the body; without one, a GET. The reply does not finish before this returns; the caller deletes
    /// it.
    virtual QNetworkReply* send(const QNetworkRequest& request, const QByteArray& body) = 0;
    /// The p95 of the time that other threads took to pick up a request; 0 if there are none, or too few to tell.
    [[nodiscard]] virtual Duration handOverLag() const { return {}; }
};

/// A request to a path under the target's base, with its key and headers.
QNetworkRequest requestFor(const Target& target, const QString& path);

/// The target's own headers win, but lists of beta features are joined.
void addCallersHeaders(QNetworkRequest& request, const Target& target, const Headers& headers);
/// Whether any of the request may have left. While this is false, none has.
bool wasSent(const QNetworkReply& reply);

/// What went wrong on the network, if anything did, for a finished reply.
Problem networkProblemOf(const QNetworkReply& reply, bool hasLeft);

/// A body that can be read once. Qt re-sends a POST, unseen, whenever it can rewind the body.
class OneShotBody final : public QIODevice {
public:
    explicit OneShotBody(QByteArray bytes);

    [[nodiscard]] bool isSequential() const override { return true; }
    [[nodiscard]] qint64 bytesAvailable() const override { return m_bytes.size() - m_read; }
    bool reset() override { return isUntouched(); }
    [[nodiscard]] std::string_view bytes() const { return {m_bytes.begin(), m_bytes.end()}; }
    [[nodiscard]] bool isUntouched() const { return m_read == 0; }

    std::function<void()> onFirstRead;

private:
    qint64 readData(char* data, qint64 most) override;
    qint64 writeData(const char* /*data*/, qint64 /*size*/) override { return -1; }

    QByteArray m_bytes;
    qint64 m_read = 0;
};

} // namespace bw
