#include "core/net/target.h"

#include "core/base/failure.h"
#include "core/net/secret_fields.h"
#include "core/protocol/providers.h"

#include <QFile>
#include <QHostAddress>
#include <QRegularExpression>

namespace bw {
namespace {

constexpr qsizetype kShortestKeyInText = 16;
const QRegularExpression kReference(R"(\$\{(\w+)\})");

QString environmentValue(const QString& name)
{
    const QString lower = qEnvironmentVariable(name.toLatin1().constData());
    return (lower.isEmpty() ? qEnvironmentVariable(name.toUpper().toLatin1().constData()) : lower).trimmed();
}

QNetworkProxy parseProxy(const QString& text)
{
    const QUrl url(text.contains("://") ? text : "http://" + text);
    const bool isSocks = url.scheme() == "socks5" || url.scheme() == "socks5h" || url.scheme() == "socks";
    if (!url.isValid() || url.host().isEmpty() || (!isSocks && url.scheme() != "http"))
        throw BadInput(
            Tr::tr("A proxy, set here or in the environment, must be http://host:port or socks5://host:port."));
    return {isSocks ? QNetworkProxy::Socks5Proxy : QNetworkProxy::HttpProxy, url.host(),
            static_cast<quint16>(url.port(isSocks ? 1080 : 80)), url.userName(), url.password()};
}

bool isExempt(const QUrl& url, QString pattern)
{
    if (const auto subnet = QHostAddress::parseSubnet(pattern); pattern.contains('/'))
        return QHostAddress(url.host()).isInSubnet(subnet);
    pattern.remove(QRegularExpression(QString(R"(^\*?\.|:%1$)").arg(originOf(url).section(':', -1))));
    return pattern == "*" || url.host() == pattern || url.host().endsWith('.' + pattern);
}

QByteArray headerValue(const QString& text)
{
    if (std::ranges::any_of(text, [](QChar letter) { return letter < u' ' || letter > u'~'; }))
        throw BadInput(
            Tr::tr("A key or header holds a line break or a character that is not plain ASCII. Paste it again."));
    return text.toLatin1();
}

QByteArray bareKey(const QString& given)
{
    const QString scheme = "Bearer ";
    return headerValue(given.startsWith(scheme) ? given.sliced(scheme.size()).trimmed() : given);
}

QList<QSslCertificate> readAuthorities(const QString& path)
{
    QFile file(path);
    if (!file.open(QIODevice::ReadOnly))
        throw BadInput(Tr::tr("Cannot read %1: %2.").arg(path, file.errorString()));
    const auto authorities = QSslCertificate::fromDevice(&file);
    if (authorities.isEmpty())
        throw BadInput(Tr::tr("%1 holds no PEM certificate.").arg(path));
    return authorities;
}

} // namespace

QByteArray secretIn(const QString& variable)
{
    const QString value = qEnvironmentVariable(variable.toLatin1().constData()).trimmed();
    if (!value.isEmpty())
        return value.toUtf8();

    throw BadInput(Tr::tr("The environment variable %1 is not set, or is empty.").arg(variable));
}

QString expandVariables(const QString& text)
{
    QString expanded;
    qsizetype from = 0;
    for (const auto& match : kReference.globalMatch(text)) {
        expanded +=
            text.sliced(from, match.capturedStart() - from) + QString::fromUtf8(secretIn(match.captured(1)));
        from = match.capturedEnd();
    }
    return expanded + text.sliced(from);
}

QNetworkProxy environmentProxy(const QUrl& url)
{
    static const QRegularExpression separator(R"([,\s]+)");
    QString setting = environmentValue(url.scheme() + "_proxy");
    if (setting.isEmpty())
        setting = environmentValue("all_proxy");
    const QStringList exempt = environmentValue("no_proxy").toLower().split(separator, Qt::SkipEmptyParts);
    if (setting.isEmpty() || isLoopback(url.host()) ||
        std::ranges::any_of(exempt, [&](const QString& pattern) { return isExempt(url, pattern); }))
        return {QNetworkProxy::NoProxy};
    return parseProxy(setting);
}

Target resolveTarget(const UpstreamConfig& upstream, const QJsonObject& extraFields, const QString& key)
{
    const Endpoint& endpoint = upstream.endpoint;
    Target target;
    target.isMock = endpoint.isMock();
    target.api = endpoint.api;
    readingAt({"extra"}, [&] {
        const auto expand = [&](const QString& /*path*/, const QString& text) {
            const QString secret = expandVariables(text);
            for (const QString& word : secret.split(' ')) {
                if (word == secret || word.size() >= kShortestKeyInText)
                    target.secrets.addCredential(word.toUtf8());
            }
            return secret;
        };
        target.body = BodyShape(upstream.name, endpoint, withSecretsChanged(extraFields, expand));
    });
    target.usesQtStack = endpoint.transport == HttpStack::Qt;
    if (target.isMock)
        return target;

    target.base = baseUrlOf(endpoint.url);
    readingAt({"key_env"}, [&] {
        const bool readsVariable = key.isEmpty() && !endpoint.keyEnv.isEmpty();
        target.key = bareKey(readsVariable ? QString::fromUtf8(secretIn(endpoint.keyEnv)) : key);
        for (const QString& variable : endpoint.moreKeyEnvs)
            target.secrets.addCredential(
                target.moreKeys.emplace_back(bareKey(QString::fromUtf8(secretIn(variable)))));
    });
    readingAt({"headers"}, [&] {
        for (auto header = endpoint.headers.begin(); header != endpoint.headers.end(); ++header) {
            const QByteArray value = headerValue(expandVariables(*header));
            target.headers.append({header.key().toLatin1(), value});
            target.secrets.addHeader(header.key().toLatin1(), value);
            for (const auto& reference : kReference.globalMatch(*header))
                target.secrets.addCredential(secretIn(reference.captured(1)));
        }
    });
    readingAt({"proxy"}, [&] {
        if (endpoint.proxy != "none")
            target.proxy = endpoint.proxy.isEmpty() ? environmentProxy(target.base)
                                                    : parseProxy(expandVariables(endpoint.proxy));
    });
    if (!endpoint.caFile.isEmpty())
        readingAt({"ca_file"}, [&] { target.authorities = readAuthorities(endpoint.caFile); });
    target.secrets.addCredential(target.key);
    if (!target.proxy.user().isEmpty())
        target.secrets.addLogin(target.proxy.user().toUtf8(), target.proxy.password().toUtf8());
    for (const QString& secret : secretsInQuery(endpoint.url))
        target.secrets.addCredential(secret.toUtf8());
    target.http2 = endpoint.http2 && target.base.scheme() == "https";
    target.usesQtStack = target.usesQtStack || target.http2 || target.proxy.type() != QNetworkProxy::NoProxy;
    return target;
}

QUrl Target::urlOf(const QString& path) const
{
    QUrl url = base;
    url.setPath(base.path() + path);
    return url;
}

Target Target::variant(Api format, int keyIndex) const
{
    Target changed = *this;
    // Azure takes its key in its own header, whichever of OpenAI's APIs is spoken.
    changed.api = api == Api::Azure && format != Api::Anthropic ? api : format;
    changed.key = moreKeys.value(keyIndex - 1, key);
    return changed;
}

} // namespace bw
