#include "core/protocol/written_body.h"

#include "core/base/quote_mask.h"
#include "core/protocol/body_writer.h"
#include "core/protocol/chat_reader.h"
#include "core/protocol/json.h"
#include "core/protocol/message_body.h"
#include "core/protocol/request_reader.h"

#include <QCryptographicHash>

#include <algorithm>

namespace bw {
namespace {

using Kind = WrittenText::Kind;

constexpr int kTypicalAnswer = 256; // what a limiter reserves for a request that names no limit
constexpr std::int64_t kLargestLimit = 100'000'000;

/// A server ignores another API's name for it. llama.cpp obeys its own before any other.
bool isLimit(Api format, std::string_view key)
{
    if (format == Api::Responses)
        return key == "max_output_tokens" || key == "n_predict";
    return key == "max_tokens" || key == "n_predict" || (key == "max_completion_tokens" && format == Api::OpenAi);
}

Kind kindOf(Api format, std::string_view key, const Json& value)
{
    if (isLimit(format, key))
        return Kind::OutputLimit;
    if ((key == "messages" || key == "input") && value.first().isObject())
        return Kind::Messages;
    if (key == "model" || key == "stream")
        return key == "model" ? Kind::Model : Kind::Stream;
    return key == "stream_options" ? Kind::StreamOptions : Kind::Other;
}

/// Most of a large request is its messages, which need not be read again.
std::vector<MemberSlice> slicesOf(std::string_view text, const Json& body)
{
    std::size_t count = 0;
    std::optional<std::size_t> largest;
    body.forEachMember([&](std::string_view key, const Json& /*value*/) {
        if (key == "messages" || key == "input")
            largest = count;
        ++count;
    });
    return largest ? membersAround(text, *largest, count - *largest - 1) : membersOf(text);
}

Role roleOf(const Json& message)
{
    const std::string_view role = message["role"].text();
    if (role == "system" || role == "developer")
        return Role::System;
    // A tool's result belongs to the turn that called it.
    return role == "user" && message["content"].first()["type"].text() != "tool_result" ? Role::User
                                                                                        : Role::Assistant;
}

/// Appends the list without the messages that the policy drops. Returns their tokens.
int appendTrimmed(std::string& out, std::string_view list, const ContextPolicy& policy)
{
    const JsonDocument document(list);
    std::vector<MessageSize> sizes;
    document.root().forEachItem(
        [&](const Json& message) { sizes.push_back({roleOf(message), estimateTokensIn(message)}); });
    const std::vector<std::string_view> texts = itemsOf(list);
    out += '[';
    const int dropped =
        forEachKeptMessage(sizes, policy, [&](std::size_t index) { append(out, texts[index], ','); });
    out.back() = ']';
    return dropped;
}

/// The author's stream options, with usage asked for.
std::string askingForUsage(std::string_view options)
{
    std::string object = "{";
    for (const MemberSlice& member : membersOf(options)) {
        if (member.key != "include_usage")
            append(object, member.whole, ',');
    }
    return object + R"("include_usage":true})";
}

/// Just inside the first string of some content, of its first part or of its first message; null if it has none.
const char* startOfWords(std::string_view content)
{
    if (content.starts_with('"'))
        return content.data() + 1;
    if (content.starts_with('{')) {
        const std::string_view text = valueOf(content, "text");
        return startOfWords(text.empty() ? valueOf(content, "content") : text);
    }
    const std::vector<std::string_view> items = itemsOf(content);
    return items.empty() ? nullptr : startOfWords(items.front());
}

void addStrings(const Json& value, QuoteMask& mask)
{
    // Their values are the API's own words, which an error needs in order to be understood.
    static constexpr std::array kEnumKeys{"model",  "role",       "type", "service_tier", "reasoning_effort",
                                          "effort", "tool_choice"};
    mask.add(value.text());
    value.forEachItem([&](const Json& item) { addStrings(item, mask); });
    value.forEachMember([&](std::string_view key, const Json& member) {
        if (!member.isString() || !std::ranges::contains(kEnumKeys, key))
            addStrings(member, mask);
    });
}

} // namespace

std::int64_t outputLimitIn(Api format, const Json& body)
{
    std::int64_t limit = 0;
    body.forEachMember([&](std::string_view key, const Json& value) {
        if (isLimit(format, key))
            limit = std::max(limit, value.count().value_or(0));
    });
    return body["n_predict"].number().value_or(0) < 0 ? 0 : limit;
}

WrittenText::WrittenText(Api api, std::string body, const Json& json)
    : format(formatOf(api)), text(std::move(body)), facts(BodyFacts::of(json, text.size())),
      inputTokens(estimateTokensIn(json)), outputLimit(outputLimitIn(format, json)),
      choices(static_cast<int>(std::max<std::int64_t>(json["n"].count().value_or(1), 1))),
      stream(json["stream"].isTrue()), asksForUsage(json["stream_options"]["include_usage"].isTrue())
{
    const std::vector<MemberSlice> slices = slicesOf(text, json);
    members.reserve(slices.size());
    json.forEachMember([&](std::string_view key, const Json& value) {
        members.push_back({slices[members.size()], kindOf(format, key, value)});
    });
    if (format != Api::Completions)
        return;
    // Each prompt of a list is answered, and `best_of` makes answers that are billed but not sent.
    std::int64_t prompts = 0;
    json["prompt"].forEachItem([&](const Json& prompt) { prompts += prompt.number() ? 0 : 1; });
    const std::int64_t each = std::max<std::int64_t>(choices, json["best_of"].count().value_or(1));
    choices = static_cast<int>(std::min(each * std::max<std::int64_t>(prompts, 1), kLargestLimit));
}

void WrittenText::prepareForReplay()
{
    if (!facts.hasAttachments)
        facts.textBytes = mostTokensIn(text);
    const auto valueAt = [this](std::string_view key) {
        const auto found = std::ranges::find(members, key, &Member::key);
        return found == members.end() ? std::string_view() : found->value;
    };
    const bool hasMessages = format == Api::OpenAi || format == Api::Anthropic;
    const std::string_view prompt = valueAt(hasMessages                  ? "messages"
                                            : format == Api::Completions ? "prompt"
                                                                         : "input");
    const char* system = startOfWords(valueAt(format == Api::Anthropic ? "system" : "instructions"));
    if (format == Api::OpenAi)
        systemWords = {prompt.data() + 1, R"({"role":"system","content":")", R"("},)"};
    else if (format == Api::Completions || format == Api::Embeddings)
        systemWords = {startOfWords(prompt), "", "\\n\\n"};
    else if (system)
        systemWords = {system, "", "\\n\\n"};
    else
        systemWords = {nullptr, format == Api::Anthropic ? R"("system":")" : R"("instructions":")", "\","};
    const char* first = system && format != Api::OpenAi ? system : startOfWords(prompt);
    firstWords = first ? Slot{first} : systemWords;
}

ChatRequest WrittenBody::requestOf(std::shared_ptr<const WrittenText> text, Changes changes)
{
    ChatRequest request;
    request.inputTokens = text->inputTokens;
    for (const Passage& passage : changes.opening)
        request.inputTokens += passage.tokens();
    request.stream = text->stream;
    request.choices = text->choices;
    request.outputLimit = text->format == Api::Embeddings
                              ? 1
                              : static_cast<int>(std::min(text->outputLimit * text->choices, kLargestLimit));
    request.expectedOutput = request.outputLimit > 0 ? request.outputLimit : kTypicalAnswer;
    request.body = std::make_shared<WrittenBody>(std::move(text), std::move(changes));
    return request;
}

bool WrittenBody::lacksUsageOption() const
{
    return m_changes.addsUsage && !m_text->asksForUsage && Dialect::of(m_text->format).needsUsageOption();
}

void WrittenBody::writeOpening(std::string& out, const WrittenText::Slot& slot) const
{
    out += slot.before;
    for (const Passage& passage : m_changes.opening) {
        out += passage.text.escaped();
        appendFiller(out, passage.fillerStart, passage.fillerTokens);
    }
    out += slot.after;
}

void WrittenBody::write(std::string& out, const Dialect& dialect, const BodyShape& shape,
                        const ChatRequest& request, const Fitting& fitting) const
{
    if (dialect.format() != m_text->format) {
        writeTranslated(out, dialect, shape, request, fitting);
        return;
    }
    const bool addsUsage =
        request.stream && shape.asksForUsage && !fitting.workarounds.omitsStreamOptions && lacksUsageOption();
    const bool changesStream = request.stream != m_text->stream;
    const std::int64_t ownLimit = m_text->outputLimit;
    const std::int64_t limit = fitting.outputLimit.value_or(request.outputLimit / request.choices);
    const char* limitKey = dialect.limitKey(shape, fitting.workarounds.swapsLimitField);
    const bool changesLimit =
        limitKey && (fitting.outputLimit || (limit != ownLimit && request.outputLimit < kLargestLimit));
    const WrittenText::Slot& slot = m_changes.hasSystem ? m_text->systemWords : m_text->firstWords;
    const bool hasOpening = !m_changes.opening.empty();
    if (hasOpening && !slot.at && *slot.before != '\0')
        writeOpening(out, slot);
    std::string_view streamOptions;
    for (const WrittenText::Member& member : m_text->members) {
        streamOptions = member.kind == Kind::StreamOptions ? member.value : streamOptions;
        if (member.kind == Kind::Model || shape.sets(member.key) ||
            (member.kind == Kind::OutputLimit && changesLimit) || (member.kind == Kind::Stream && changesStream) ||
            (member.kind == Kind::StreamOptions && (addsUsage || (changesStream && !request.stream))))
            continue;
        std::string_view rest = member.whole;
        if (hasOpening && slot.at && slot.at > rest.data() && slot.at < rest.data() + rest.size()) {
            out.append(rest.data(), slot.at);
            writeOpening(out, slot);
            rest.remove_prefix(slot.at - rest.data());
        }
        append(out, rest, ',');
    }
    BodyWriter body(out, shape);
    if (changesStream)
        body.add("stream", request.stream ? "true" : "false");
    if (changesLimit)
        body.add(limitKey, std::to_string(limit));
    if (addsUsage)
        body.add("stream_options", askingForUsage(streamOptions));
}

void WrittenBody::writeTranslated(std::string& out, const Dialect& dialect, const BodyShape& shape,
                                  const ChatRequest& request, const Fitting& fitting) const
{
    const JsonDocument document(m_text->text);
    Chat chat = readChat(m_text->format, document.root());
    if (m_changes.hasSystem || chat.messages.empty())
        chat.messages.insert(chat.messages.begin(), {Role::System, {}});
    std::vector<Passage>& first = chat.messages.front().passages;
    first.insert(first.begin(), m_changes.opening.begin(), m_changes.opening.end());
    // Other providers cache without being told.
    chat.options.marksCache = std::ranges::count(chat.messages, Role::Assistant, &Message::role) > 0;
    dialect.writeChat(
        out, shape,
        {chat.messages, chat.options, fitting.outputLimit.value_or(request.outputLimit), request.stream});
}

void WrittenBody::addTo(QCryptographicHash& fingerprint) const
{
    for (const WrittenText::Member& member : m_text->members) {
        if (member.kind != Kind::Model)
            fingerprint.addData(QByteArrayView(member.whole));
    }
    fingerprint.addData(QByteArrayView(nameOf(m_text->format)));
}

RequestBody::Trimmed WrittenBody::trimmed(const ContextPolicy& policy) const
{
    std::string text = "{";
    int dropped = 0;
    for (const WrittenText::Member& member : m_text->members) {
        separate(text);
        if (member.kind != Kind::Messages) {
            text += member.whole;
            continue;
        }
        append(text, '"', member.key, "\":");
        dropped += appendTrimmed(text, member.value, policy);
    }
    const JsonDocument document(text += '}');
    auto shorter = std::make_shared<WrittenText>(m_text->format, std::move(text), document.root());
    if (!m_changes.opening.empty())
        shorter->prepareForReplay();
    return {std::make_shared<WrittenBody>(std::move(shorter), m_changes), dropped};
}

RequestBody::MessageBound WrittenBody::messageBound() const
{
    if (m_changes.opening.empty())
        return {};
    return MessageBody({{Role::System, m_changes.opening}}, {}).messageBound();
}

std::vector<PromptPiece> WrittenBody::pieces() const
{
    constexpr int kTokensInAPiece = 64;
    // As a temporary, it gets a false warning from GCC 16 in a unity build.
    const MessageBody opening({{Role::System, m_changes.opening}}, {});
    std::vector<PromptPiece> all = opening.pieces();
    int left = m_text->inputTokens;
    // The pieces hold ids and the data of images too, which the estimate leaves out.
    for (const PromptPiece& piece : promptPiecesOf(m_text->text, kTokensInAPiece))
        left -= all.emplace_back(PromptPiece{piece.hash, std::min(piece.tokens, left)}).tokens;
    return all;
}

std::string WrittenBody::maskQuotations(const std::string& message) const
{
    if (!isPassedOn())
        return message;
    QuoteMask mask;
    const JsonDocument document(m_text->text);
    addStrings(document.root(), mask);
    return mask.masked(message);
}

std::int64_t WrittenBody::generousTokens() const
{
    const MessageBound opening = messageBound();
    return countTokensGenerously(m_text->text) + opening.text + opening.filler;
}

} // namespace bw
