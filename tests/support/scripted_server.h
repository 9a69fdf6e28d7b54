#pragma once

#include "core/base/time.h"

#include <QElapsedTimer>
#include <QTcpServer>
#include <QTcpSocket>

#include <functional>

namespace bw::test {

/// A loopback server that shares no code with the product. It notes what it receives, and answers with raw bytes.
class ScriptedServer : public QTcpServer {
public:
    struct Received {
        QByteArray head;
        QByteArray body;
        qint64 atMs = 0;
        int connection = 0;

        [[nodiscard]] QByteArray header(const QByteArray& name) const;
    };
    using ResponseFacts = std::function<void(QTcpSocket&, const Received&)>;

    explicit ScriptedServer(ResponseFacts script);

    [[nodiscard]] QString url() const { return QString("http://127.0.0.1:%1/v1").arg(serverPort()); }

    QList<Received> received;
    int connections = 0;

private:
    void read(QTcpSocket& socket, QByteArray& buffer, int connection);

    ResponseFacts m_script;
    QElapsedTimer m_clock;
};

/// For a server that cannot listen on port 0 and report its port.
quint16 findFreePort();

QByteArray httpAnswer(int status, const QByteArray& body, const QByteArray& fields = {});
QByteArray chunk(const QByteArray& bytes);
QByteArray streamHead();
QByteArray textEvent(const QByteArray& text);
/// A finish reason, usage of 10 in and 2 out, and the end marker.
QByteArray closingEvents();
/// "Hello", streamed or not, with the same usage.
QByteArray goodStream();
QByteArray goodAnswer();

/// Always the same bytes.
ScriptedServer::ResponseFacts answering(const QByteArray& bytes, bool thenCloses = false);

} // namespace bw::test
