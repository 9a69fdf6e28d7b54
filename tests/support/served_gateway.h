#pragma once

#include "core/gateway/gateway.h"
#include "core/store/run_reader.h"
#include "tests/support/scripted_server.h"
#include "tests/support/support.h"

namespace bw::test {

using Received = ScriptedServer::Received;

inline const QByteArray kAsk =
    R"({"model":"a","stream":true,"max_tokens":50,"messages":[{"role":"user","content":"private words"}]})";

/// A running gateway, and callers on raw sockets.
class Served {
public:
    explicit Served(const QString& toml, const FailureLog::Writer& log = {})
        : run(Plan::live(forGateway(scenarioOf("gateway.port=0\n" + toml)), {"provider-key", {}}),
              {RunKind::Gateway,
               [log](const RunContext& context) {
                   return std::make_unique<Gateway>(context, Inheritance{.log = log});
               },
               storage},
              [this](const SnapshotPtr& snapshot) { last = snapshot; })
    {
        std::ignore = QTest::qWaitFor([this] { return last != nullptr; });
    }

    std::unique_ptr<QTcpSocket> call(const QByteArray& body, const QByteArray& fields = "Host: localhost\r\n",
                                     const QByteArray& line = "POST /v1/chat/completions")
    {
        auto socket = std::make_unique<QTcpSocket>();
        socket->connectToHost(QHostAddress::LocalHost, QUrl(last->info.address).port());
        socket->write(line + " HTTP/1.1\r\nConnection: close\r\n" + fields +
                      "Content-Length: " + QByteArray::number(body.size()) + "\r\n\r\n" + body);
        return socket;
    }
    static QString answerOn(const std::unique_ptr<QTcpSocket>& socket)
    {
        std::ignore = QTest::qWaitFor([&] { return socket->state() == QAbstractSocket::UnconnectedState; }, 30'000);
        return socket->readAll();
    }
    template <class... Parts>
    QString ask(const Parts&... parts)
    {
        return answerOn(call(parts...));
    }
    /// The gateway has one thread, so a response shows that it has handled earlier socket events, such as a close.
    void waitForPendingEvents() { QVERIFY_HAS(ask("", "Host: localhost\r\n", "GET /health"), "HTTP/1.1 200"); }

    Records stopAndReadRecords()
    {
        run.stop();
        std::ignore = QTest::qWaitFor([this] { return last->info.stopReason.has_value(); }, 30'000);
        Records records;
        RunReader(storage.file).replay({.sink = &records});
        return records;
    }

    Storage storage = Storage::inHistory();
    SnapshotPtr last;
    LiveRun run;
};

inline QString at(const ScriptedServer& server, const char* models = "[{name='a', price={input=1, output=1}}]")
{
    return "endpoint.url='" + server.url() + "'\nmodel=" + models + "\npolicy.retry.base='1ms'\n";
}

} // namespace bw::test
