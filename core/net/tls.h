#pragma once

#include <QList>
#include <QSslCertificate>
#include <QString>

#include <expected>
#include <memory>
#include <span>
#include <string_view>

struct ssl_st;
struct ssl_ctx_st;
struct ssl_session_st;

namespace bw {

class Socket;

/// Some systems put first a curve that takes milliseconds to compute.
inline constexpr const char* kKeyExchanges = "X25519:P-256:P-384:P-521";

/// What all connections to one server share: the authorities to trust, and a session to resume. QSslSocket builds
/// this anew for each connection, which takes milliseconds.
class TlsContext {
public:
    /// `authorities` are trusted besides the system's, or in their place for a local host.
    TlsContext(const QString& host, const QList<QSslCertificate>& authorities);
    ~TlsContext();
    Q_DISABLE_COPY_MOVE(TlsContext)

private:
    friend class TlsSession;

    static int keepSession(ssl_st* connection, ssl_session_st* session);

    QByteArray m_host;
    bool m_isAddress;
    ssl_ctx_st* m_context;
    ssl_session_st* m_session = nullptr;
};

/// A client's TLS over a socket, by OpenSSL. The certificate is always checked.
class TlsSession {
public:
    /// Sends the first message of the handshake.
    TlsSession(const TlsContext& context, Socket& socket);
    ~TlsSession();
    Q_DISABLE_COPY_MOVE(TlsSession)

    [[nodiscard]] bool isEstablished() const;
    /// Takes bytes that came from the socket.
    void feed(std::string_view bytes);
    /// The bytes decrypted, which are none once more must be fed; or why the session is over.
    std::expected<std::size_t, QString> read(std::span<char> into);
    /// For an established session.
    void write(std::string_view first, std::string_view second);

private:
    void flush();
    [[nodiscard]] QString failure() const;

    Socket& m_socket;
    ssl_st* m_connection;
};

} // namespace bw
