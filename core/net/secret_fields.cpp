#include "core/net/secret_fields.h"

#include "core/protocol/providers.h"

#include <QJsonArray>
#include <QRegularExpression>

namespace bw {
namespace {

using Change = std::function<QString(const QString&, const QString&)>;

bool isMadeOfReferences(const QString& value)
{
    static const QRegularExpression referencesOnly(R"(^((Bearer|Basic|Token) )?(\$\{\w+\}:?)*$)");
    return value.contains(referencesOnly);
}

bool looksLikeAKey(const QString& text)
{
    static const QRegularExpression prefixed(R"(\b(sk-|gsk_|xai-|hf_|AIza|AKIA|ghp_)[\w-]{16}|^Bearer \S{16})");
    // Within a URL or a connection string.
    static const QRegularExpression embedded(
        R"((key|token|secret|password|pwd|auth|sig|signature)=[^&;\s]{6}|://[^/\s:@]+:[^/\s@]+@)",
        QRegularExpression::CaseInsensitiveOption);
    return text.contains(prefixed) || text.contains(embedded);
}

QJsonValue changed(const QJsonValue& value, const QString& path, const QString& name, const Change& change)
{
    if (value.isObject()) {
        QJsonObject table = value.toObject();
        for (auto member = table.begin(); member != table.end(); ++member)
            *member = changed(*member, path + ' ' + member.key(), member.key(), change);
        return table;
    }
    if (value.isArray()) {
        QJsonArray items;
        for (const auto& item : value.toArray())
            items.append(changed(item, path + ' ' + QString::number(items.size()), name, change));
        return items;
    }
    const QString text = value.toString();
    const bool isSecret =
        !text.isEmpty() && (isNameOfSecret(name) || looksLikeAKey(text) || isMadeOfReferences(text));
    return isSecret ? change(path, text) : value;
}

} // namespace

bool isNameOfSecret(const QString& name)
{
    static const QRegularExpression secret(
        "(key|key.?id|token|secret|password|passwd|pwd|auth|authorization|cookie|credentials?|signature)s?$",
        QRegularExpression::CaseInsensitiveOption);
    static const QRegularExpression harmless(
        "((cache|sort|primary|partition|foreign).?key|(eos|bos|stop|pad).?token)s?$",
        QRegularExpression::CaseInsensitiveOption);
    return name.contains(secret) && !name.contains(harmless);
}

bool isCredentialVariable(const QString& name, const QString& value)
{
    // As in KEY_2 and OPENAI_KEY_PROD.
    static const QRegularExpression innerWord(R"((^|_|api)(key|token|secret|password)s?\d*(_|$))",
                                              QRegularExpression::CaseInsensitiveOption);
    // As in MAX_TOKENS=500 and USE_AUTH=true.
    static const QRegularExpression setting(R"(^(\d{0,7}|true|false|yes|no|on|off)$)",
                                            QRegularExpression::CaseInsensitiveOption);
    static const QRegularExpression harmlessName(R"(^(OLD)?PWD$|^GIT_CONFIG_KEY_\d+$|_DIR$)");
    if (value.contains(setting) || name.contains(harmlessName))
        return false;
    return isNameOfSecret(name) || name.contains(innerWord) || looksLikeAKey(value);
}

QString masked(const QString& value, const QString& purpose)
{
    static const QRegularExpression notInAName("[^A-Z0-9]");
    return isMadeOfReferences(value) ? value : "${BREAKWATER_" + purpose.toUpper().replace(notInAName, "_") + '}';
}

Endpoint withoutSecrets(Endpoint endpoint)
{
    for (const QString& secret : secretsInQuery(endpoint.url))
        endpoint.url.replace('=' + secret, "=REMOVED");
    for (auto header = endpoint.headers.begin(); header != endpoint.headers.end(); ++header)
        *header = masked(*header, "header " + header.key());
    if (const qsizetype end = endpoint.proxy.lastIndexOf('@'); end >= 0) {
        const qsizetype begin = endpoint.proxy.contains("://") ? endpoint.proxy.indexOf("://") + 3 : 0;
        endpoint.proxy.replace(begin, end - begin, masked(endpoint.proxy.mid(begin, end - begin), "proxy login"));
    }
    return endpoint;
}

QJsonObject withoutSecrets(const QJsonObject& extra)
{
    return withSecretsChanged(extra, [](const QString& path, const QString& text) { return masked(text, path); });
}

QJsonObject withSecretsChanged(const QJsonObject& extra, const Change& change)
{
    return changed(extra, "extra", {}, change).toObject();
}

} // namespace bw
