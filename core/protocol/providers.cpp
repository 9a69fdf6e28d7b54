#include "core/protocol/providers.h"

#include "core/base/failure.h"

#include <QHostAddress>
#include <QRegularExpression>
#include <QUrlQuery>

namespace bw {
namespace {

constexpr std::array kProviders{
    Provider{"OpenAI", "https://api.openai.com/v1", Api::OpenAi, "openai", "gpt-5.4-mini"},
    Provider{"Anthropic", "https://api.anthropic.com/v1", Api::Anthropic, "anthropic", "claude-haiku-4-5"},
    Provider{"Azure OpenAI", "https://RESOURCE.openai.azure.com/openai/v1", Api::Azure, "azure", ""},
    Provider{"Gemini", "https://generativelanguage.googleapis.com/v1beta/openai", Api::OpenAi, "gemini",
             "gemini-3.5-flash-lite"},
    Provider{"DeepSeek", "https://api.deepseek.com/v1", Api::OpenAi, "deepseek", "deepseek-flash"},
    Provider{"OpenRouter", "https://openrouter.ai/api/v1", Api::OpenAi, "openrouter", ""},
    Provider{"HolySheep", "https://api.holysheep.ai/v1", Api::OpenAi, "holysheep", ""},
    Provider{"vLLM", "http://127.0.0.1:8000/v1", Api::OpenAi, "", ""},
    Provider{"llama.cpp", "http://127.0.0.1:8080/v1", Api::OpenAi, "", ""},
    Provider{"Ollama", "http://127.0.0.1:11434/v1", Api::OpenAi, "", ""},
};

QUrl withScheme(const QString& typed)
{
    if (typed.contains("://"))
        return {typed, QUrl::StrictMode};
    // A key must not cross the internet in the clear because a scheme was left out.
    QUrl url("https://" + typed, QUrl::StrictMode);
    if (isLocal(url.host()) && url.port() != 443)
        url.setScheme("http");
    return url;
}

} // namespace

std::span<const Provider> knownProviders()
{
    return kProviders;
}

const Provider* providerAt(const QString& url)
{
    const bool isAzure = withScheme(url).host().endsWith(".openai.azure.com");
    const auto found = std::ranges::find_if(kProviders, [&](const Provider& provider) {
        return isAzure ? provider.api == Api::Azure : sameOrigin(provider.url, url);
    });
    return found == kProviders.end() ? nullptr : &*found;
}

QStringList secretsInQuery(const QString& url)
{
    static const QRegularExpression secret(
        "[?&](?:code|pwd|pass|passwd|[^=&]*(?:auth|signature|credential)[^=&]*)=([^&#]+)",
        QRegularExpression::CaseInsensitiveOption);
    QStringList values;
    for (const auto& match : secret.globalMatch(url))
        values << match.captured(1);
    return values;
}

QUrl baseUrlOf(const QString& typed)
{
    static const QRegularExpression operation(
        "(/(chat/completions|completions|embeddings|messages|responses))?/*$");
    static const QRegularExpression secretName("key|token|secret|password|^sig$",
                                               QRegularExpression::CaseInsensitiveOption);
    QUrl url = withScheme(typed);
    if (!url.isValid() || url.host().isEmpty() || (url.scheme() != "http" && url.scheme() != "https") ||
        typed.startsWith("sk-"))
        throw BadInput(Tr::tr("Expected a URL such as https://api.openai.com/v1, or mock."));
    const auto query = QUrlQuery(url).queryItems();
    if (!url.userInfo().isEmpty() ||
        std::ranges::any_of(query, [](const auto& item) { return item.first.contains(secretName); }))
        throw BadInput(Tr::tr("A secret in the URL would end up in reports. Give it as the key or in a header."));
    if (url.host() == "resource.openai.azure.com")
        throw BadInput(Tr::tr("Put the name of your Azure resource in place of RESOURCE."));
    QString path = url.path();
    if (path.isEmpty() || path == "/")
        path = url.host().endsWith(".openai.azure.com") ? "/openai/v1" : "/v1";
    url.setPath(path.remove(operation));
    url.setFragment({});
    return url;
}

std::optional<Api> apiOf(const QString& typed)
{
    const QString path = withScheme(typed).adjusted(QUrl::StripTrailingSlash).path();
    if (path.endsWith("/messages"))
        return Api::Anthropic;
    if (path.endsWith("/responses"))
        return Api::Responses;
    if (path.endsWith("/embeddings"))
        return Api::Embeddings;
    if (path.endsWith("/completions") && !path.endsWith("/chat/completions"))
        return Api::Completions;
    const Provider* provider = providerAt(typed);
    if (!provider || (provider->api == Api::Anthropic && path.endsWith("/chat/completions")))
        return std::nullopt;
    return provider->api;
}

QString originOf(const QUrl& url)
{
    return url.scheme() + "://" + url.host() + ':' + QString::number(url.port(url.scheme() == "https" ? 443 : 80));
}

bool sameOrigin(const QString& oneUrl, const QString& otherUrl)
{
    return originOf(withScheme(oneUrl)) == originOf(withScheme(otherUrl));
}

bool isLoopback(const QString& host)
{
    return host == "localhost" || host.endsWith(".localhost") || QHostAddress(host).isLoopback();
}

bool isLocal(const QString& host)
{
    const QHostAddress address(host);
    if (address.isNull())
        return isLoopback(host) || !host.contains('.');
    return address.isLoopback() ||
           std::ranges::any_of(
               std::array{"10.0.0.0/8", "172.16.0.0/12", "192.168.0.0/16", "fc00::/7"},
               [&](const char* subnet) { return address.isInSubnet(QHostAddress::parseSubnet(subnet)); });
}

} // namespace bw
