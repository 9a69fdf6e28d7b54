#include "core/gateway/token_counter.h"

#include "core/protocol/error_body.h"
#include "core/protocol/json.h"

#include <QNetworkReply>

#include <deque>
#include <ranges>

namespace bw {

namespace {

constexpr Duration kPatience = 15s;
constexpr qint64 kLargestAnswer = 64 << 10;

} // namespace

class TokenCounter::Counting final : public HttpConnection::Responder {
public:
    Counting(TokenCounter& counter, ChatRequest chat, const Route& route, HttpConnection& connection)
        : m_counter(counter), m_chat(std::move(chat)), m_connection(connection),
          m_timer(counter.m_clock, [this] { judge(); })
    {
        for (const int model : route.ranks | std::views::join)
            m_models.push_back(model);
    }
    ~Counting() override { release(); }
    Q_DISABLE_COPY_MOVE(Counting)

    void ask()
    {
        const Target target = m_counter.m_targets[m_models.front()].variant(Api::Anthropic, m_key);
        auto& pool = m_counter.m_pools[m_models.front()];
        if (!pool)
            pool = ConnectionPool::to(target, m_counter.m_clock);
        QNetworkRequest request = requestFor(target, "/messages/count_tokens");
        addCallersHeaders(request, target, m_chat.headers);
        std::string body;
        anthropicDialect().writeBody(body, target.body, m_chat);
        m_reply = pool->send(request, QByteArray::fromStdString(body));
        m_reply->setReadBufferSize(kLargestAnswer);
        m_finishing = QObject::connect(m_reply, &QNetworkReply::finished, [this] { m_timer.startIn(0s); });
        m_timer.startIn(kPatience);
    }

private:
    void judge()
    {
        const Target& target = m_counter.m_targets[m_models.front()];
        const int status = m_reply->attribute(QNetworkRequest::HttpStatusCodeAttribute).toInt();
        const std::string body = m_reply->isOpen() ? m_reply->read(kLargestAnswer).toStdString() : "";
        release();
        const JsonDocument document(body);
        if (status == 200 && document.root()["input_tokens"].count()) {
            m_connection.respond(200, kJsonContentType, target.secrets.ofAnswers().redacted(body));
            return;
        }
        if (!isOneOf(status, 401, 402, 403, 429) || m_key++ == target.moreKeys.size()) {
            m_key = 0;
            m_models.pop_front();
        }
        if (!m_models.empty() && status != 400) {
            ask();
            return;
        }
        const bool isRefused = status >= 400;
        const std::string message =
            isRefused ? target.secrets.scrubbed(problemInText(body, status).message) : "No upstream gave a count.";
        m_connection.respond({isRefused ? status : 502, message, "", ""});
    }

    void release()
    {
        if (QNetworkReply* reply = std::exchange(m_reply, nullptr)) {
            QObject::disconnect(m_finishing);
            if (!reply->isFinished())
                reply->abort();
            reply->deleteLater();
        }
    }

    TokenCounter& m_counter;
    ChatRequest m_chat;
    HttpConnection& m_connection;
    std::deque<int> m_models;
    int m_key = 0;
    QNetworkReply* m_reply = nullptr;
    QMetaObject::Connection m_finishing;
    Timer m_timer;
};

void TokenCounter::count(ChatRequest chat, const Route& route, HttpConnection& connection)
{
    auto owned = std::make_unique<Counting>(*this, std::move(chat), route, connection);
    Counting& counting = *owned;
    connection.setResponder(std::move(owned));
    counting.ask();
}

} // namespace bw
