#include "core/net/connection_pool.h"

#include "core/net/direct_pool.h"
#include "core/net/qt_pool.h"
#include "core/net/tls.h"
#include "core/protocol/providers.h"

#include <QSslConfiguration>
#include <QSslDiffieHellmanParameters>

namespace bw {

std::unique_ptr<ConnectionPool> ConnectionPool::to(const Target& target, Clock& clock)
{
    if (target.usesQtStack)
        return std::make_unique<QtPool>(target, clock);
    return std::make_unique<DirectPool>(target, clock);
}

QNetworkRequest requestFor(const Target& target, const QString& path)
{
    QNetworkRequest request(target.urlOf(path));
    request.setRawHeader("User-Agent", "Breakwater/" BREAKWATER_VERSION);
    request.setRawHeader("Content-Type", "application/json");
    request.setRawHeader("Accept-Encoding", "identity");
    for (const auto& [name, value] : Dialect::of(target.api).headers(target.key) + target.headers)
        request.setRawHeader(name, value);
    // Qt would wait for a 407 and send the request again. Over TLS it logs in as it opens the tunnel instead.
    const QNetworkProxy& proxy = target.proxy;
    if (proxy.type() == QNetworkProxy::HttpProxy && !proxy.user().isEmpty() && target.base.scheme() == "http")
        request.setRawHeader("Proxy-Authorization",
                             "Basic " + QString(proxy.user() + ':' + proxy.password()).toUtf8().toBase64());
    request.setAttribute(QNetworkRequest::RedirectPolicyAttribute, QNetworkRequest::ManualRedirectPolicy);
    request.setAttribute(QNetworkRequest::Http2AllowedAttribute, target.http2);
    request.setAttribute(QNetworkRequest::DoNotBufferUploadDataAttribute, true);
    request.setAttribute(QNetworkRequest::CookieLoadControlAttribute, QNetworkRequest::Manual);
    request.setAttribute(QNetworkRequest::CookieSaveControlAttribute, QNetworkRequest::Manual);
    request.setAttribute(QNetworkRequest::ConnectionCacheExpiryTimeoutSecondsAttribute,
                         static_cast<int>(kLongestIdle / 1s));
    if (target.base.scheme() == "https") {
        // This also loads the TLS library and the system's authorities now, rather than in the first request's
        // time.
        QSslConfiguration tls = QSslConfiguration::defaultConfiguration();
        tls.setBackendConfigurationOption("Groups", QByteArray(kKeyExchanges));
        tls.setDiffieHellmanParameters({}); // of use only to a server
        // Each connection pays for every authority listed, and no public one can vouch for a local host.
        if (!target.authorities.isEmpty())
            tls.setCaCertificates(isLocal(target.base.host())
                                      ? target.authorities
                                      : target.authorities + QSslConfiguration::systemCaCertificates());
        request.setSslConfiguration(tls);
    }
    return request;
}

void addCallersHeaders(QNetworkRequest& request, const Target& target, const Headers& headers)
{
    for (const auto& [name, value] : headers) {
        const auto isSame = [&](const auto& own) { return own.first.compare(name, Qt::CaseInsensitive) == 0; };
        if (name.endsWith("-beta") && request.hasRawHeader(name))
            request.setRawHeader(name, request.rawHeader(name) + ',' + value);
        else if (std::ranges::none_of(target.headers, isSame))
            request.setRawHeader(name, value);
    }
}

bool wasSent(const QNetworkReply& reply)
{
    // Qt's stack reads the body only once it has a connection to write it to.
    return reply.attribute(kWasSent).toBool() || std::ranges::any_of(reply.children(), [](const QObject* child) {
               const auto* body = dynamic_cast<const OneShotBody*>(child);
               return body && !body->isUntouched();
           });
}

Problem networkProblemOf(const QNetworkReply& reply, bool hasLeft)
{
    if (reply.error() == QNetworkReply::NoError)
        return {};
    ErrorClass error = hasLeft ? ErrorClass::Disconnected : ErrorClass::Connect;
    switch (reply.error()) {
    case QNetworkReply::HostNotFoundError:
    case QNetworkReply::ProxyNotFoundError:
        error = ErrorClass::Dns;
        break;
    case QNetworkReply::SslHandshakeFailedError:
        error = ErrorClass::Tls;
        break;
    case QNetworkReply::ProxyAuthenticationRequiredError:
        error = ErrorClass::Auth;
        break;
    case QNetworkReply::ProtocolFailure:
        error = ErrorClass::BadResponse;
        break;
    default:
        break;
    }
    return {reply.attribute(kHitClientLimit).toBool() ? ErrorClass::ClientLimit : error,
            reply.errorString().toStdString()};
}

OneShotBody::OneShotBody(QByteArray bytes) : m_bytes(std::move(bytes))
{
    open(ReadOnly | Unbuffered);
}

qint64 OneShotBody::readData(char* data, qint64 most)
{
    if (isUntouched() && onFirstRead)
        onFirstRead();
    const qint64 size = std::min(most, bytesAvailable());
    std::copy_n(m_bytes.constData() + m_read, size, data);
    m_read += size;
    return size == 0 && most > 0 ? -1 : size;
}

} // namespace bw
