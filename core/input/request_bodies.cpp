#include "core/input/request_bodies.h"

#include "core/base/failure.h"
#include "core/protocol/answer.h"
#include "core/protocol/chat_reader.h"
#include "core/protocol/dialect.h"
#include "core/protocol/json.h"
#include "core/protocol/json_slices.h"
#include "core/protocol/request_reader.h"

#include <QByteArrayList>

#include <algorithm>

namespace bw {

namespace {

bool hasRequestField(const Json& record)
{
    static const QByteArrayList kFields =
        QByteArray("model tools tool_choice functions response_format max_tokens max_completion_tokens "
                   "max_output_tokens n_predict temperature top_p top_k min_p seed n stop stop_sequences stream "
                   "frequency_penalty presence_penalty repetition_penalty logit_bias logprobs ignore_eos "
                   "chat_template_kwargs reasoning_effort thinking service_tier instructions "
                   "previous_response_id encoding_format dimensions")
            .split(' ');
    return std::ranges::any_of(
        kFields, [&](const QByteArray& field) { return static_cast<bool>(record[field.constData()]); });
}

/// Such as an image, a tool call or its result.
bool isMoreThanText(const Json& message)
{
    bool isMore = message["tool_calls"].first() || message["function_call"] || message["role"].text() == "tool" ||
                  message["call_id"];
    message["content"].forEachItem([&](const Json& part) { isMore = isMore || !part["text"].isString(); });
    return isMore;
}

bool endsWithAnswer(const Json& body)
{
    bool isAnswer = false;
    body["messages"].forEachItem([&](const Json& message) { isAnswer = message["role"].text() == "assistant"; });
    return isAnswer;
}

/// A fine-tuning example ends with the answer that the model is to give.
std::string withoutLastAnswers(std::string_view body)
{
    const std::string_view list = valueOf(body, "messages");
    std::vector<std::string_view> messages = itemsOf(list);
    while (!messages.empty() && valueOf(messages.back(), "role") == R"("assistant")")
        messages.pop_back();
    if (messages.empty())
        throw BadInput(Tr::tr("There is no prompt here."));
    return std::string(body.begin(), messages.back().end()).append("]").append(list.end(), body.end());
}

} // namespace

std::optional<Api> BodyCollector::apiOfBody(const Json& record) const
{
    const Api first = formatOf(m_use.apis.front());
    const Json list = record["messages"] ? record["messages"] : record["input"];
    bool isBody = hasRequestField(record);
    if (list.first().isObject()) {
        list.forEachItem([&](const Json& message) { isBody = isBody || isMoreThanText(message); });
        const Api plain = first == Api::Anthropic ? first : Api::OpenAi;
        return isBody ? std::optional(apiShownBy(record).value_or(plain)) : std::nullopt;
    }
    if (!isBody || record["messages"] || record["instruction"])
        return std::nullopt;
    // A data set's rows have such fields too, so one text is a body only in the API that it shows or is sent to.
    if (record["prompt"])
        return first == Api::Completions ? std::optional(first) : std::nullopt;
    if (const auto shown = apiShownBy(record))
        return shown;
    return list && isOneOf(first, Api::Responses, Api::Embeddings) ? std::optional(first) : std::nullopt;
}

bool BodyCollector::take(const Json& record, std::string_view text)
{
    if (const Json body = record["body"]; body.isObject()) {
        const auto api = record["url"] ? apiAt(record["url"].text()) : apiOfBody(body);
        if (!api)
            throw BadInput(Tr::tr(
                "This request is not for chat completions, Responses, Messages, completions or embeddings."));
        add(*api, body, valueOf(text, "body"));
    } else if (record["custom_id"] && record["params"]["messages"]) {
        add(Api::Anthropic, record["params"], valueOf(text, "params"));
    } else if (const auto api = apiOfBody(record); !api) {
        return false;
    } else if (!record["model"] && endsWithAnswer(record)) {
        const std::string shorter = withoutLastAnswers(text);
        const JsonDocument document(shorter);
        add(*api, document.root(), shorter);
    } else {
        add(*api, record, text);
    }
    return true;
}

void BodyCollector::add(Api api, const Json& body, std::string_view text)
{
    if (!body["messages"].first() && !body["input"] && !body["prompt"])
        throw BadInput(Tr::tr("There is no prompt here."));
    if (body["n"].count() > kMostChoices)
        throw BadInput(Tr::tr("A request can ask for at most %1 choices.").arg(kMostChoices));
    checkTranslations(api, body);
    m_into.addBody(api, text, body);
    ++bodies;
    withoutLimit += outputLimitIn(api, body) > 0 || api == Api::Embeddings ? 0 : 1;
    const bool lacksUsage =
        Dialect::of(api).needsUsageOption() && !body["stream_options"]["include_usage"].isTrue();
    streamsWithoutUsage += body["stream"].isTrue() && lacksUsage ? 1 : 0;
}

void BodyCollector::checkTranslations(Api api, const Json& body)
{
    std::optional<Chat> chat;
    for (const Api other : m_use.apis) {
        const bool isSame = formatOf(other) == api;
        if (isSame && !m_use.playsTurns)
            continue;
        if ((api == Api::Embeddings) != (other == Api::Embeddings))
            throw BadInput(
                Tr::tr("This request is for the %1 API, but a model speaks %2.").arg(textOf(api), textOf(other)));
        QString obstacle;
        try {
            if (!chat)
                chat = readChat(api, body);
            obstacle = Dialect::of(other).obstacleIn(*chat);
        } catch (const BadInput& error) {
            obstacle = error.problem();
        }
        if (!obstacle.isEmpty())
            throw BadInput(isSame ? Tr::tr("This request has %1, so it cannot be played turn by turn. Remove "
                                           "[session] to send it as it is.")
                                        .arg(obstacle)
                                  : Tr::tr("This request is for the %1 API and has %2, which cannot be translated "
                                           "for a model that speaks %3.")
                                        .arg(textOf(api), obstacle, textOf(other)));
        for (const ChatOptions::OwnMember& member : chat->options.ownMembers) {
            constexpr qsizetype kMostListed = 20;
            const QString field = QString::fromStdString(member.key).left(60);
            if (!isSame && untranslatedFields.size() < kMostListed && !untranslatedFields.contains(field))
                untranslatedFields << field;
        }
    }
}

} // namespace bw
