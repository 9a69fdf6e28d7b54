#pragma once

#include "tests/support/support.h"

#include <QProcess>
#include <QRegularExpression>
#include <QTcpSocket>

#include <csignal>

namespace bw::test {

/// `breakwater-cli serve` as a process of its own, which can be killed.
class GatewayProcess {
public:
    GatewayProcess(const QString& scenarioFile, const QString& dataFolder, const QStringList& options = {})
    {
        QProcessEnvironment environment = QProcessEnvironment::systemEnvironment();
        environment.insert("BREAKWATER_DATA", dataFolder);
        process.setProcessEnvironment(environment);
        process.setProcessChannelMode(QProcess::MergedChannels);
        process.start(QCoreApplication::applicationDirPath() + "/breakwater-cli",
                      QStringList{"serve", scenarioFile, "--port", "0"} + options);
        const QRegularExpression address(R"(:(\d+)/v1\n)");
        while (!said().contains(address) && process.waitForReadyRead()) {
        }
        m_port = address.match(said()).captured(1).toUShort();
    }
    ~GatewayProcess()
    {
        process.kill();
        process.waitForFinished();
    }
    Q_DISABLE_COPY_MOVE(GatewayProcess)

    const QString& said() { return m_said += process.readAll(); }
    /// At once, as Ctrl-C does.
    int stop()
    {
        ::kill(static_cast<pid_t>(process.processId()), SIGINT);
        process.waitForFinished();
        return process.exitCode();
    }

    [[nodiscard]] std::unique_ptr<QTcpSocket> call(const QByteArray& body) const
    {
        auto socket = std::make_unique<QTcpSocket>();
        socket->connectToHost(QHostAddress::LocalHost, m_port);
        socket->write(
            "POST /v1/chat/completions HTTP/1.1\r\nHost: localhost\r\nConnection: close\r\nContent-Length: " +
            QByteArray::number(body.size()) + "\r\n\r\n" + body);
        return socket;
    }

    QProcess process;

private:
    QString m_said;
    quint16 m_port = 0;
};

} // namespace bw::test
