#include "core/protocol/dialect.h"

#include "core/base/json_text.h"
#include "core/protocol/body_writer.h"
#include "core/protocol/json.h"
#include "core/protocol/providers.h"

#include <QJsonDocument>
#include <QRegularExpression>

#include <fmt/format.h>

namespace bw {
namespace {

/// OpenAI's reasoning models refuse max_tokens, wherever they are served; DeepSeek and Ollama ignore the other.
bool wantsCompletionCap(const QString& model, const Endpoint& endpoint)
{
    static const QRegularExpression openAiReasoning(R"(^(o\d|gpt-[5-9]))");
    if (endpoint.capField != CapField::Auto)
        return endpoint.capField == CapField::MaxCompletionTokens;
    if (endpoint.api == Api::Azure)
        return true;
    if (const Provider* provider = providerAt(endpoint.url))
        return std::string_view(provider->vendor) == "openai";
    return model.contains(openAiReasoning);
}

} // namespace

bool ignoresCompletionCap(const QString& model, const Endpoint& endpoint)
{
    const Provider* provider = providerAt(endpoint.url);
    const QString names = model + ' ' + (provider ? provider->name : "");
    return !wantsCompletionCap(model, endpoint) &&
           (names.contains("deepseek", Qt::CaseInsensitive) || names.contains("ollama", Qt::CaseInsensitive));
}

BodyShape::BodyShape(const QString& model, const Endpoint& endpoint, const QJsonObject& extra)
    : opening("{\"model\":" + jsonString(model.toStdString()) + ','), model(model.toStdString()),
      usesCompletionCap(wantsCompletionCap(model, endpoint)), asksForUsage(endpoint.streamOptions)
{
    for (const QString& key : extra.keys())
        extraKeys.push_back(key.toStdString());
    if (!extra.isEmpty())
        opening += QJsonDocument(extra).toJson(QJsonDocument::Compact).sliced(1).chopped(1).toStdString() + ',';
}

const Dialect& Dialect::of(Api api)
{
    switch (api) {
    case Api::Anthropic:
        return anthropicDialect();
    case Api::Azure:
        return azureDialect();
    case Api::Responses:
        return responsesDialect();
    case Api::Completions:
        return completionsDialect();
    case Api::Embeddings:
        return embeddingsDialect();
    case Api::OpenAi:
        break;
    }
    return chatDialect();
}

Headers Dialect::headers(const QByteArray& key) const
{
    return key.isEmpty() ? Headers() : Headers{{"Authorization", "Bearer " + key}};
}

void Dialect::writeBody(std::string& out, const BodyShape& shape, const ChatRequest& request,
                        const Fitting& fitting) const
{
    out += shape.opening;
    request.body->write(out, *this, shape, request, fitting);
    out.back() = '}';
}

void Dialect::writeChat(std::string& out, const BodyShape& shape, const ChatView& chat) const
{
    BodyWriter body(out, shape);
    if (const char* key = limitKey(shape, false)) {
        body.add("stream", chat.stream ? "true" : "false");
        if (chat.stream && shape.asksForUsage && needsUsageOption())
            body.add("stream_options", R"({"include_usage":true})");
        if (chat.outputLimit > 0)
            body.add(key, std::to_string(std::max(chat.outputLimit, leastOutputLimit())));
    }
    if (chat.options.temperature)
        body.add("temperature", fmt::to_string(*chat.options.temperature));
    if (chat.options.topP)
        body.add("top_p", fmt::to_string(*chat.options.topP));
    for (const auto& [key, text] : chat.options.ownMembers) {
        if (chat.options.ownApi == format())
            body.add(key, text);
    }
    writeFields(body, chat);
}

void Dialect::keepLatest(std::optional<std::int64_t>& field, const Json& value)
{
    if (const auto count = value.count())
        field = count;
}

void Dialect::noteModel(const Json& name, Answer& answer)
{
    constexpr std::size_t kLongestName = 200;
    if (answer.servedModel.empty() && name.text().size() <= kLongestName)
        answer.servedModel = name.text();
}

void Dialect::noteServiceTier(const Json& name, Answer& answer)
{
    constexpr std::size_t kLongestName = 64;
    if (name.isString())
        answer.serviceTier = name.text().substr(0, kLongestName);
}

} // namespace bw
