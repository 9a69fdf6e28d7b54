#pragma once

#include "core/base/clock.h"
#include "core/net/address_race.h"
#include "core/net/http_parser.h"
#include "core/net/socket.h"
#include "core/net/tls.h"

#include <QHostInfo>
#include <QNetworkReply>
#include <QNetworkRequest>
#include <QTcpSocket>

#include <optional>

namespace bw {

class DirectReply;
class DirectPool;

/// One HTTP/1.1 connection, plain or TLS, that carries one request at a time.
class DirectConnection final : public QObject, private HttpParser::Handler {
public:
    DirectConnection(DirectPool& pool, Clock& clock);
    ~DirectConnection() override;
    Q_DISABLE_COPY_MOVE(DirectConnection)

    /// Connects first if it has to.
    void send(const QNetworkRequest& request, std::string_view head, std::string_view body, DirectReply& reply);
    void readSoon();
    /// Closes the connection, and tells no reply.
    void drop();

private:
    enum class State { New, Busy, Resting, Idle, Closed };

    void onStatus(int status) override;
    void onField(std::string_view name, std::string_view value) override;
    void onBody(std::string_view bytes) override;

    void open(const QNetworkRequest& request);
    void race(QList<QHostAddress> addresses, const QNetworkRequest& request);
    void adopt(std::unique_ptr<QTcpSocket> socket);
    void write(std::string_view head, std::string_view body);
    void read();
    void decrypt(std::string_view bytes);
    void deliver(std::string_view bytes);
    void take(std::string_view bytes);
    void complete(bool reusable);
    void onClosed(QNetworkReply::NetworkError error, const QString& why);
    void onTimer();

    DirectPool& m_route;
    Clock& m_clock;
    State m_state = State::New;
    std::unique_ptr<AddressRace> m_race;
    std::optional<Socket> m_socket; // once the race has ended
    std::optional<TlsSession> m_tls;
    HttpParser m_parser;
    std::string m_unsent; // until there is a connection

    DirectReply* m_reply = nullptr;
    int m_status = 0;
    bool m_isStream = false;
    bool m_closesAfter = false;
    Instant m_answeredAt{-kForever};
    Timer m_timer;
};

} // namespace bw
