#pragma once

#include <QNetworkReply>

#include <string>

namespace bw {

class DirectConnection;

/// A QNetworkReply fed by one of our own connections.
class DirectReply final : public QNetworkReply {
public:
    DirectReply(QObject* parent, const QNetworkRequest& request, QNetworkAccessManager::Operation operation);
    ~DirectReply() override;
    Q_DISABLE_COPY_MOVE(DirectReply)

    /// One that fails, from the event loop, because this machine is out of descriptors.
    static DirectReply* outOfDescriptors(QObject* parent, const QNetworkRequest& request);

    void abort() override;
    [[nodiscard]] bool isSequential() const override { return true; }
    [[nodiscard]] qint64 bytesAvailable() const override { return std::ssize(m_body) - m_read; }

    // For the connection.
    void attach(DirectConnection* connection) { m_connection = connection; }
    using QNetworkReply::setAttribute;
    using QNetworkReply::setRawHeader;
    void append(std::string_view bytes) { m_body += bytes; }
    [[nodiscard]] bool isFull() const { return readBufferSize() > 0 && bytesAvailable() >= readBufferSize(); }
    void finish();
    /// Takes effect from the event loop, since the request may have failed before anyone could listen.
    void fail(NetworkError error, const QString& message);

private:
    qint64 readData(char* data, qint64 most) override;

    DirectConnection* m_connection = nullptr;
    std::string m_body;
    qint64 m_read = 0;
};

} // namespace bw
