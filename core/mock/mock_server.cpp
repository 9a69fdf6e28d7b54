#include "core/mock/mock_server.h"

#include "core/base/json_text.h"
#include "core/protocol/chat.h"
#include "core/protocol/model_list.h"
#include "core/protocol/request_reader.h"
#include "core/protocol/response_writer.h"
#include "core/protocol/schema_example.h"
#include "core/protocol/tokens.h"

#include <fmt/format.h>

#include <atomic>
#include <charconv>

namespace bw {
namespace {

constexpr std::string_view kEvents = "text/event-stream";
constexpr std::int64_t kMaxOutputTokens = 1'000'000;
constexpr int kShortestPiece = 16;
constexpr int kMostTokensInATurn = 1024;
/// A stream is written ahead of its reader by no more than this.
constexpr qint64 kMostUnsent = 256 << 10;

std::string usualFields(const MockPlan& plan)
{
    static std::atomic<std::int64_t> responses = 0;
    std::string id = fmt::format("x-request-id: req_{}\r\n", ++responses);
    if (!plan.requestQuota)
        return id;
    return id + fmt::format("x-ratelimit-limit-requests: {}\r\nx-ratelimit-remaining-requests: "
                            "{}\r\nx-ratelimit-reset-requests: 60s\r\n",
                            plan.requestQuota->first, plan.requestQuota->second);
}

/// What an answer says, token by token.
struct Content {
    std::string json; // empty for plain words
    int tokens = 0;

    /// Lengthens a text in the JSON, so that the whole has as many tokens as the answer.
    void pad()
    {
        const std::size_t at = json.find(jsonString(kExampleText));
        std::string words;
        appendFiller(words, 0, std::max(tokens - estimateTokens(json), 0));
        if (at != std::string::npos)
            json.insert(at + 1 + kExampleText.size(), words);
    }

    /// Escaped, from the token `first` up to `end`.
    void append(std::string& out, int first, int end) const
    {
        if (json.empty())
            appendFiller(out, first, end - first);
        else
            appendEscaped(out, std::string_view(json).substr(startOf(first), startOf(end) - startOf(first)));
    }

    [[nodiscard]] std::size_t startOf(int token) const
    {
        std::size_t at = json.size() * token / std::max(tokens, 1);
        while (at < json.size() && (static_cast<unsigned char>(json[at]) & 0xC0U) == 0x80U)
            ++at; // within a character
        return at;
    }
};

/// Notes in the log, if there is one, how a call ends.
class LoggedResponse : public HttpConnection::Responder {
public:
    LoggedResponse(Clock& clock, std::shared_ptr<MockCall> call) : m_clock(clock), m_call(std::move(call)) {}

    void onHangUp() override { noteEnd(true); }

protected:
    void noteEnd(bool hungUp = false)
    {
        if (const auto call = std::exchange(m_call, {})) {
            call->ended = m_clock.now();
            call->hungUp = hungUp;
        }
    }

private:
    Clock& m_clock;
    std::shared_ptr<MockCall> m_call;
};

/// How one request is to be answered.
struct Reply {
    MockPlan plan;
    bool stream = false;
    Api errorFormat = Api::OpenAi;
    std::shared_ptr<MockCall> call;
};

/// Plays out one answer in time.
class TimedResponse final : public LoggedResponse {
public:
    TimedResponse(HttpConnection& connection, Clock& clock, std::unique_ptr<ResponseWriter> writer, Content content,
                  const Reply& reply)
        : LoggedResponse(clock, reply.call), m_connection(connection), m_writer(std::move(writer)),
          m_content(std::move(content)), m_plan(reply.plan), m_stream(reply.stream),
          m_errorFormat(reply.errorFormat), m_timer(clock, [this] { advance(); })
    {
    }

    void start(MockProvider& provider, int model)
    {
        m_generation = provider.generate(model, m_plan, m_timer);
        if (m_generation->hasStarted())
            advance();
    }

    void onDrained() override
    {
        if (std::exchange(m_waitsForReader, false))
            m_timer.startIn(0s);
    }

private:
    void advance()
    {
        if (m_stream && !std::exchange(m_hasBegun, true)) {
            m_connection.beginStream(kEvents, usualFields(m_plan));
            write(&ResponseWriter::open);
        }
        const int due = m_generation->tokensMade();
        const int last = std::min(due, m_sent + kMostTokensInATurn);
        for (thread_local std::string word; m_stream && m_sent < last; word.clear()) {
            m_content.append(word, m_sent, m_sent + 1);
            ++m_sent;
            write(&ResponseWriter::add, word);
        }
        const int finished = m_stream ? m_sent : due;
        if (finished == m_plan.tokens) {
            end();
            return;
        }
        m_connection.flush();
        m_waitsForReader = m_connection.unsentBytes() > kMostUnsent;
        if (!m_waitsForReader)
            m_generation->wakeAtToken(m_stream ? m_sent + 1 : m_plan.tokens);
    }

    template <class Write, class... Text>
    void write(Write append, const Text&... text)
    {
        thread_local std::string event;
        event.clear();
        std::invoke(append, *m_writer, event, text...);
        m_connection.writeChunk(event);
    }

    void end()
    {
        m_generation.reset();
        noteEnd();
        if (m_plan.is(FaultKind::CutStream) || m_plan.is(FaultKind::EarlyEnd)) {
            if (!m_stream) {
                m_connection.beginStream(kJsonContentType);
                m_connection.writeChunk(R"({"id":"mock","content":"cut sho)");
            }
            if (m_plan.is(FaultKind::CutStream))
                m_connection.cut();
            else
                m_connection.endStream();
        } else if (m_stream) {
            if (m_plan.fault)
                m_connection.writeChunk(m_plan.error().event(m_errorFormat));
            else
                write(&ResponseWriter::close);
            m_connection.endStream();
        } else {
            std::string text;
            std::string body;
            m_content.append(text, 0, m_plan.tokens);
            m_writer->writeWhole(body, text);
            m_connection.respond(200, kJsonContentType, m_plan.fault ? m_plan.error().body(m_errorFormat) : body,
                                 usualFields(m_plan));
        }
    }

    HttpConnection& m_connection;
    std::unique_ptr<ResponseWriter> m_writer;
    Content m_content;
    MockPlan m_plan;
    bool m_stream;
    Api m_errorFormat;
    bool m_waitsForReader = false;
    bool m_hasBegun = false;
    int m_sent = 0;
    Timer m_timer;
    std::unique_ptr<Generation> m_generation;
};

/// In place of an answer.
void fail(const Reply& reply, HttpConnection& connection)
{
    const MockPlan& plan = reply.plan;
    if (plan.is(FaultKind::Reset)) {
        connection.reset();
        return;
    }
    if (plan.is(FaultKind::Garbage)) {
        connection.respond(200, reply.stream ? kEvents : kJsonContentType,
                           reply.stream ? "data: <<garbage>>\n\n" : "<<garbage>>");
        return;
    }
    std::string fields = usualFields({});
    if (plan.retryAfter) {
        fields += fmt::format("Retry-After: {}\r\nretry-after-ms: {}\r\n",
                              std::chrono::ceil<std::chrono::seconds>(*plan.retryAfter).count(),
                              std::chrono::ceil<std::chrono::milliseconds>(*plan.retryAfter).count());
    }
    const ErrorReply error = plan.error(reply.errorFormat);
    connection.respond(error.status, kJsonContentType, error.status == 304 ? "" : error.body(reply.errorFormat),
                       fields);
}

class FailingResponse final : public LoggedResponse {
public:
    FailingResponse(HttpConnection& connection, Clock& clock, Reply reply)
        : LoggedResponse(clock, reply.call), m_connection(connection), m_reply(std::move(reply)),
          m_timer(clock, [this] { end(); })
    {
    }

    void start()
    {
        if (m_reply.plan.is(FaultKind::Hang))
            return;
        if (m_reply.plan.delay > 0s)
            m_timer.startIn(m_reply.plan.delay);
        else
            end();
    }

private:
    void end()
    {
        noteEnd();
        fail(m_reply, m_connection);
    }

    HttpConnection& m_connection;
    Reply m_reply;
    Timer m_timer;
};

MockCall callOf(Api api, const RequestOutline& body, std::string_view text)
{
    constexpr qsizetype kLongestName = 200;
    MockCall call{.api = api,
                  .model = QString::fromStdString(body.model).left(kLongestName),
                  .stream = body.stream,
                  .inputTokens = body.inputTokens};
    for (const PromptPiece& piece : promptPiecesOf(text, kMaxOutputTokens))
        call.prompt = qHash(piece.hash, call.prompt);
    return call;
}

std::array<std::int64_t, 5> numbersIn(std::string_view text)
{
    std::array<std::int64_t, 5> numbers{};
    const char* end = text.data() + text.size();
    const char* at = text.data();
    for (std::int64_t& number : numbers) {
        at = std::from_chars(at, end, number).ptr;
        at += at == end ? 0 : 1;
    }
    return numbers;
}

} // namespace

MockServer::MockServer(const Scenario& scenario, Clock& clock, bool takesAnyName)
    : m_clock(clock), m_provider(scenario, clock), m_takesAnyName(takesAnyName),
      m_defaultOutput(scenario.prompt.output.max),
      m_http(clock, [this](const HttpRequest& request, HttpConnection& connection) { handle(request, connection); },
             {.largestBody = 64 << 20, .mostConnections = 1'000'000})
{
    for (const Model& model : scenario.models) {
        m_names.push_back(model.name.toStdString());
        m_labels.push_back(model.label.toStdString());
    }
}

void MockServer::handle(const HttpRequest& request, HttpConnection& connection)
{
    const bool isPost = request.method == "POST";
    const std::string named = isPost ? "" : modelInPath(request.path);
    if (m_control && m_control->handle(request, connection))
        return;
    if (const auto api = request.path.ends_with(kCompactionPath) ? Api::Responses : apiAt(request.path);
        api && isPost)
        answer(*api, request, connection);
    else if (isPost && request.path.ends_with("/messages/count_tokens"))
        connection.respond(200, kJsonContentType,
                           fmt::format(R"({{"input_tokens":{}}})",
                                       outlineOf(request.body).value_or(RequestOutline()).inputTokens));
    else if (request.method == "GET" && request.path.ends_with("/models"))
        connection.respond(200, kJsonContentType, modelListJson(m_names));
    else if (request.method == "GET" && !named.empty() && modelNamed(named))
        connection.respond(200, kJsonContentType, modelJson(named));
    else
        connection.respond({404, "The mock provider has no such path.", "invalid_request_error", "unknown_url"});
}

std::optional<int> MockServer::modelNamed(std::string_view name) const
{
    for (const auto* list : {&m_labels, &m_names}) {
        if (const auto found = std::ranges::find(*list, name); found != list->end())
            return static_cast<int>(found - list->begin());
    }
    return m_takesAnyName ? std::optional(0) : std::nullopt;
}

void MockServer::answer(Api api, const HttpRequest& request, HttpConnection& connection)
{
    const auto body = outlineOf(request.body);
    if (!body) {
        connection.respond({400, "The body is not a JSON object.", "invalid_request_error", "bad_json"});
        return;
    }
    const auto [toldModel, toldRequest, toldAttempt, toldOutput, toldKey] = numbersIn(request.header(kMockHeader));
    const bool isTold = toldAttempt > 0 && toldModel >= 0 && toldModel < std::ssize(m_names);
    const auto model = isTold ? std::optional(static_cast<int>(toldModel)) : modelNamed(body->model);
    if (!model) {
        const std::string message =
            fmt::format("The mock provider has no such model. It has: {}.", fmt::join(m_names, ", "));
        connection.respond({404, message, "invalid_request_error", "model_not_found"});
        return;
    }
    // A load test's agents work on, and its answers have the length that it expects.
    const bool isOwnLoad = isTold && toldOutput > 0;
    const bool calls = !body->tool.empty() && (body->needsCall || isOwnLoad);
    Content content{calls ? body->arguments : body->json};
    const std::int64_t limit = api == Api::Embeddings ? 1 : body->outputLimit;
    std::int64_t output = content.json.empty() ? limit : estimateTokens(content.json);
    if (isOwnLoad)
        output = toldOutput;
    output =
        std::min({output > 0 ? output : m_defaultOutput, limit > 0 ? limit : kMaxOutputTokens, kMaxOutputTokens});

    const MockModel& settings = m_provider.settingsOf(*model);
    std::vector<PromptPiece> prompt;
    if (settings.cacheTtl)
        prompt = promptPiecesOf(
            request.body, std::max(static_cast<int>(settings.cacheBlock / settings.tokenRatio), kShortestPiece));
    const MockAsk ask{
        *model,
        isTold ? toldRequest : ++m_received,
        static_cast<int>(toldAttempt),
        body->inputTokens,
        static_cast<int>(output),
        static_cast<int>(limit == 0 && settings.answerTokens ? kMaxOutputTokens : std::max(limit, output)),
        prompt,
        static_cast<int>(toldKey),
        m_takesAnyName ? std::string_view(body->model) : std::string_view()};
    const MockPlan plan = m_provider.decide(ask);
    // Our own client meets the same errors in every API, as it does in a simulation.
    Reply reply{plan, body->stream && api != Api::Embeddings, isTold ? Api::OpenAi : api, nullptr};
    if (m_control) {
        MockCall call = callOf(api, *body, m_control->hashesPrompts ? std::string_view(request.body) : "{}");
        call.at = m_clock.now();
        call.fault = plan.fault;
        reply.call = m_control->log().add(std::move(call));
    }
    if (plan.generates()) {
        ResponseFacts facts{jsonString(body->model),
                            plan.inputTokens,
                            plan.outputTokens,
                            plan.outputTokens == limit && content.json.empty(),
                            body->asksForUsage,
                            plan.cachedTokens,
                            calls ? jsonString(body->tool) : "",
                            body->embeddings};
        content.tokens = plan.outputTokens;
        if (isOwnLoad && calls)
            content.pad();
        auto response = std::make_unique<TimedResponse>(
            connection, m_clock, ResponseWriter::of(api, std::move(facts)), std::move(content), reply);
        TimedResponse& playing = *response;
        connection.setResponder(std::move(response));
        playing.start(m_provider, *model);
    } else {
        auto response = std::make_unique<FailingResponse>(connection, m_clock, std::move(reply));
        FailingResponse& failing = *response;
        connection.setResponder(std::move(response));
        failing.start();
    }
}

} // namespace bw
