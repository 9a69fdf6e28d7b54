#include "core/net/direct_reply.h"

#include "core/net/connection_pool.h"
#include "core/net/direct_connection.h"

namespace bw {

DirectReply::DirectReply(QObject* parent, const QNetworkRequest& request,
                         QNetworkAccessManager::Operation operation)
    : QNetworkReply(parent)
{
    setUrl(request.url());
    setOperation(operation);
    open(ReadOnly | Unbuffered);
}

DirectReply::~DirectReply()
{
    if (m_connection)
        m_connection->drop();
}

DirectReply* DirectReply::outOfDescriptors(QObject* parent, const QNetworkRequest& request)
{
    auto* reply = new DirectReply(parent, request, QNetworkAccessManager::PostOperation);
    reply->setAttribute(kHitClientLimit, true);
    reply->fail(UnknownNetworkError, "This machine has no file descriptor left for another connection.");
    return reply;
}

void DirectReply::abort()
{
    if (m_connection)
        m_connection->drop();
    if (!isFinished()) {
        setError(OperationCanceledError, "Cancelled.");
        finish();
    }
}

void DirectReply::finish()
{
    setFinished(true);
    emit finished();
}

void DirectReply::fail(NetworkError error, const QString& message)
{
    const auto announce = [this, error, message] {
        if (isFinished())
            return;
        setError(error, message);
        finish();
    };
    QMetaObject::invokeMethod(this, announce, Qt::QueuedConnection);
}

qint64 DirectReply::readData(char* data, qint64 most)
{
    const bool wasFull = isFull();
    const qint64 size = std::min(most, bytesAvailable());
    std::copy_n(m_body.data() + m_read, size, data);
    m_read += size;
    if (m_read == std::ssize(m_body)) {
        m_body.clear();
        m_read = 0;
    }
    if (wasFull && m_connection)
        m_connection->readSoon();
    return size;
}

} // namespace bw
