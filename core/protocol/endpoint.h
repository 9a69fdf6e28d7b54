#pragma once

#include "core/base/enum_names.h"

#include <QMap>
#include <QStringList>

#include <vector>

namespace bw {

enum class Api { OpenAi, Anthropic, Azure, Responses, Completions, Embeddings };
constexpr auto namesOf(Api /*tag*/)
{
    return names("openai", "anthropic", "azure", "responses", "completions", "embeddings");
}

/// Azure's bodies are OpenAI's; only its headers differ.
constexpr Api formatOf(Api api)
{
    return api == Api::Azure ? Api::OpenAi : api;
}

enum class HttpStack { Auto, Qt };
constexpr auto namesOf(HttpStack /*tag*/)
{
    return names("auto", "qt");
}

enum class CapField { Auto, MaxTokens, MaxCompletionTokens };
constexpr auto namesOf(CapField /*tag*/)
{
    return names("auto", "max_tokens", "max_completion_tokens");
}

/// What is read from a server's own metrics.
enum class ServerMetric { Waiting, Running, CacheUse, InputTokens, OutputTokens };
constexpr auto namesOf(ServerMetric /*tag*/)
{
    return names("waiting", "running", "cache_use", "input_tokens", "output_tokens");
}

/// Where a provider is, and how to talk to it.
struct Endpoint {
    QString url = "mock";
    Api api = Api::OpenAi;
    std::vector<Api> otherApis{}; // that the gateway may pass on to it
    QString keyEnv{};
    QStringList moreKeyEnvs{}; // the rest of a pool
    HttpStack transport = HttpStack::Auto;
    QString caFile{};
    QString proxy{};
    QMap<QString, QString> headers{};
    bool http2 = false;
    CapField capField = CapField::Auto;
    bool streamOptions = true;
    QString metrics{}; // the URL of the server's own Prometheus page
    QMap<QString, QString> metricNames{};

    [[nodiscard]] int keyCount() const { return 1 + static_cast<int>(moreKeyEnvs.size()); }
    [[nodiscard]] QString keyEnvAt(int key) const { return key == 0 ? keyEnv : moreKeyEnvs[key - 1]; }
    [[nodiscard]] bool isMock() const { return url == "mock"; }
    /// Unless a list says otherwise, the mock speaks every API, and OpenAI all of its own.
    [[nodiscard]] bool speaks(Api format) const;
};

} // namespace bw
