#include "core/gateway/access.h"

#include "core/base/failure.h"
#include "core/net/target.h"
#include "core/protocol/providers.h"

#include <QCryptographicHash>
#include <QRegularExpression>
#include <QUrl>

namespace bw {

namespace {

/// Tokens are compared by digest, so that the time taken says nothing about where they differ.
QByteArray digestOf(QByteArrayView token)
{
    return QCryptographicHash::hash(token, QCryptographicHash::Sha256);
}

} // namespace

Access::Access(const Monitoring& settings)
{
    const auto add = [this](const QString& variable, const QString& caller) {
        const QByteArray digest = digestOf(secretIn(variable));
        if (m_tokens.contains(digest))
            throw BadInput(Tr::tr("Another caller has the same token."));
        m_tokens[digest] = caller.toStdString();
    };
    if (!settings.tokenEnv.isEmpty())
        readingAt({"gateway", "token_env"}, [&] { add(settings.tokenEnv, {}); });
    for (const QString& caller : settings.tokens.keys())
        readingAt({"gateway", "tokens", caller}, [&] { add(settings.tokens[caller], caller); });
}

std::string Access::nameIn(const HttpRequest& request)
{
    static const QRegularExpression unprintable(R"(\p{C})");
    const std::string_view given = request.header("x-breakwater-caller");
    if (given.empty())
        return {};
    std::string name = QString::fromUtf8(given).remove(unprintable).left(kLongestName).toStdString();
    if (m_names.size() < kMostNames)
        m_names.insert(name);
    return m_names.contains(name) ? name : "(others)";
}

std::expected<std::string, Refusal> Access::admit(const HttpRequest& request)
{
    const std::string_view site = request.header("sec-fetch-site");
    if (!request.header("origin").empty() || (!site.empty() && site != "none"))
        return std::unexpected(
            Refusal{403, "web_page_refused", "The gateway does not take requests from web pages."});
    if (needsToken()) {
        const std::string_view bearer = request.header("authorization");
        for (const std::string_view given :
             {bearer.substr(bearer.rfind(' ') + 1), request.header("api-key"), request.header("x-api-key")}) {
            if (const auto found = m_tokens.constFind(digestOf(given)); found != m_tokens.cend())
                return found->empty() ? nameIn(request) : *found;
        }
        return std::unexpected(Refusal{401, "invalid_api_key", "Send the gateway's access token as the API key."});
    }
    // A page whose own name has been pointed at this machine would name itself here.
    const std::string_view host = request.header("host");
    if (host.starts_with("127.0.0.1:") || isLoopback(QUrl("http://" + QString::fromLatin1(host)).host()))
        return nameIn(request);
    return std::unexpected(
        Refusal{403, "foreign_host", "Without an access token, the gateway answers only to localhost."});
}

} // namespace bw
