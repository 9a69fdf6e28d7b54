#pragma once

#include "core/client/client_config.h"
#include "core/client/transport.h"
#include "core/net/secrets.h"
#include "core/protocol/dialect.h"

#include <QNetworkProxy>
#include <QNetworkRequest>
#include <QSslCertificate>
#include <QUrl>

namespace bw {

/// Where one model's attempts go, with every secret and file looked up.
struct Target {
    bool isMock = false;
    QUrl base; // for the mock, set once it listens
    Api api = Api::OpenAi;
    QByteArray key;
    QList<QByteArray> moreKeys; // the rest of a pool
    Headers headers;
    QNetworkProxy proxy{QNetworkProxy::NoProxy};
    QList<QSslCertificate> authorities;
    bool http2 = false;
    bool usesQtStack = false;
    BodyShape body;
    Secrets secrets;
    /// Adds headers that differ from one attempt to the next.
    std::function<void(QNetworkRequest&, const Dispatch&)> addHeaders;

    [[nodiscard]] QUrl urlOf(const QString& path) const;
    /// The same server, in another of its APIs and with another of its keys.
    [[nodiscard]] Target variant(Api format, int keyIndex) const;
};

/// `key` comes before the variable that the endpoint names. Throws BadInput, under the name of the setting at
/// fault.
Target resolveTarget(const UpstreamConfig& upstream, const QJsonObject& extraFields = {}, const QString& key = {});

/// The text with each `${NAME}` replaced from the environment. Throws BadInput if one is unset or empty.
QString expandVariables(const QString& text);
/// The trimmed value of a variable that holds a secret. Throws BadInput.
QByteArray secretIn(const QString& variable);

/// What the usual environment variables say for this URL. Never a proxy for loopback.
QNetworkProxy environmentProxy(const QUrl& url);

} // namespace bw
