#include "tests/support/scripted_server.h"

#include <QNetworkProxy>

namespace bw::test {

QByteArray ScriptedServer::Received::header(const QByteArray& name) const
{
    for (const QByteArray& line : head.split('\n')) {
        if (line.toLower().startsWith(name + ':'))
            return line.mid(name.size() + 1).trimmed();
    }
    return {};
}

ScriptedServer::ScriptedServer(ResponseFacts script) : m_script(std::move(script))
{
    m_clock.start();
    setListenBacklogSize(4096);
    setMaxPendingConnections(4096);
    setProxy(QNetworkProxy::NoProxy);
    listen(QHostAddress::LocalHost);
    connect(this, &QTcpServer::newConnection, this, [this] {
        while (QTcpSocket* socket = nextPendingConnection()) {
            socket->setSocketOption(QAbstractSocket::LowDelayOption, 1);
            connect(socket, &QTcpSocket::readyRead, this,
                    [this, socket, buffer = QByteArray(), number = ++connections]() mutable {
                        read(*socket, buffer, number);
                    });
            connect(socket, &QTcpSocket::disconnected, socket, &QObject::deleteLater);
        }
    });
}

void ScriptedServer::read(QTcpSocket& socket, QByteArray& buffer, int connection)
{
    buffer += socket.readAll();
    const qsizetype headEnd = buffer.indexOf("\r\n\r\n");
    Received request{buffer.left(headEnd), {}, m_clock.elapsed(), connection};
    const int length = request.header("content-length").toInt();
    if (headEnd < 0 || buffer.size() < headEnd + 4 + length)
        return;
    request.body = buffer.mid(headEnd + 4, length);
    buffer.remove(0, headEnd + 4 + length);
    received << request;
    m_script(socket, request);
}

quint16 findFreePort()
{
    return ScriptedServer({}).serverPort();
}

QByteArray httpAnswer(int status, const QByteArray& body, const QByteArray& fields)
{
    return "HTTP/1.1 " + QByteArray::number(status) + " X\r\nContent-Type: application/json\r\n" + fields +
           "Content-Length: " + QByteArray::number(body.size()) + "\r\n\r\n" + body;
}

QByteArray chunk(const QByteArray& bytes)
{
    return QByteArray::number(bytes.size(), 16) + "\r\n" + bytes + "\r\n";
}

QByteArray streamHead()
{
    return "HTTP/1.1 200 OK\r\nContent-Type: text/event-stream\r\nTransfer-Encoding: chunked\r\n\r\n";
}

QByteArray textEvent(const QByteArray& text)
{
    return R"(data: {"choices":[{"delta":{"content":")" + text + "\"}}]}\n\n";
}

QByteArray closingEvents()
{
    return R"(data: {"choices":[{"delta":{},"finish_reason":"stop"}]})"
           "\n\n"
           R"(data: {"choices":[],"usage":{"prompt_tokens":10,"completion_tokens":2}})"
           "\n\ndata: [DONE]\n\n";
}

QByteArray goodStream()
{
    return streamHead() + chunk(textEvent("Hel")) + chunk(textEvent("lo")) + chunk(closingEvents()) + chunk({});
}

QByteArray goodAnswer()
{
    return httpAnswer(
        200,
        R"({"choices":[{"message":{"content":"Hello"},"finish_reason":"stop"}],"usage":{"prompt_tokens":10,"completion_tokens":2}})");
}

ScriptedServer::ResponseFacts answering(const QByteArray& bytes, bool thenCloses)
{
    return [bytes, thenCloses](QTcpSocket& socket, const ScriptedServer::Received&) {
        socket.write(bytes);
        if (thenCloses)
            socket.disconnectFromHost();
    };
}

} // namespace bw::test
