#include "core/net/net_transport.h"

#include "core/protocol/answer_reader.h"

#include <QRandomGenerator>
#include <QTimer>

#include <fmt/compile.h>

namespace bw {
namespace {

constexpr qint64 kReplyBufferSize = 64 << 10;
/// An answer is read ahead of its reader by no more than this.
constexpr qint64 kReadAhead = 256 << 10;
constexpr std::size_t kLargestScratch = 4 << 20;
constexpr int kMostHandovers = 5;
constexpr Duration kGraceAfterUsage = 1s;
constexpr Duration kGraceForUsage = 5s;

AnswerReader::PassOn passOnFor(const Dispatch& dispatch, const Target& target)
{
    const auto& body = dispatch.chat.body;
    return {body->isPassedOn() ? &target.secrets.ofAnswers() : nullptr, body->lacksUsageOption()};
}

} // namespace

class NetExchange final : public Exchange {
public:
    NetExchange(NetTransport& transport, const Dispatch& dispatch, const QNetworkRequest& request,
                const QByteArray& body, const Dialect& dialect, ExchangeListener& listener)
        : m_transport(transport), m_destination(transport.m_destinations[dispatch.model]), m_listener(listener),
          m_isObserved(dispatch.isObserved), m_requestTokens(dispatch.chat.inputTokens + dispatch.chat.outputLimit),
          m_reader(dialect, passOnFor(dispatch, m_destination.target)),
          m_grace(transport.m_clock, [this] { endUnclosedStream(); })
    {
        m_reader.answer().choices = dispatch.chat.choices;
        post(request, body);
        if (m_destination.target.usesQtStack)
            m_unsent.emplace(request, body);
    }
    ~NetExchange() override { release(); }
    Q_DISABLE_COPY_MOVE(NetExchange)

    Answer& answer() override
    {
        Progress& progress = m_reader.answer().progress;
        progress.sent = progress.sent || (m_reply && wasSent(*m_reply));
        return m_reader.answer();
    }

    void abandon(Problem why) override
    {
        if (!m_reply)
            return;
        readHead();
        conclude(std::move(why));
    }

    void setPaused(bool paused) override
    {
        m_isPaused = paused;
        if (!paused && m_reply)
            QMetaObject::invokeMethod(m_reply, &QNetworkReply::readyRead, Qt::QueuedConnection);
    }

private:
    void post(const QNetworkRequest& request, const QByteArray& body)
    {
        m_reply = m_destination.pool->send(request, body);
        m_reply->setReadBufferSize(kReadAhead);

        m_connections = {QObject::connect(m_reply, &QNetworkReply::readyRead, [this] { read(); }),
                         QObject::connect(m_reply, &QNetworkReply::finished, [this] { read(); })};
    }

    void readHead()
    {
        if (m_reader.answer().status != 0)
            return;
        const int status = m_reply->attribute(QNetworkRequest::HttpStatusCodeAttribute).toInt();
        if (status < 200)
            return;
        m_reader.begin(status, m_reply->rawHeaderPairs(), m_requestTokens);
        m_unsent.reset();
    }

    void read()
    {
        thread_local std::array<char, kReplyBufferSize> buffer;
        if (m_isPaused && !m_reply->isFinished())
            return;
        const Instant now = m_transport.m_clock.now();
        const std::optional<Instant>& firstOutput = m_reader.answer().progress.firstOutput;
        const bool hadOutput = firstOutput.has_value();
        readHead();
        for (qint64 size = kReplyBufferSize;
             size == kReplyBufferSize && !m_reader.isSettled() && m_reply->isOpen();) {
            size = std::max<qint64>(m_reply->read(buffer.data(), kReplyBufferSize), 0);
            m_reader.feed({buffer.data(), static_cast<std::size_t>(size)}, now);
        }
        if (firstOutput && (!hadOutput || m_isObserved))
            m_listener.onOutput();
        if ((m_reply->isFinished() || m_reader.isSettled()) && !handOverAgain()) {
            conclude(networkProblemOf(*m_reply, answer().progress.sent));
            m_listener.onEnd();
        } else if (const Answer& soFar = m_reader.answer(); soFar.hasFinishedAll()) {
            m_lastRead = now;
            m_grace.startAt(now + (soFar.usage.output ? kGraceAfterUsage : kGraceForUsage));
        }
    }

    /// Some servers leave a finished stream open, with no end marker.
    void endUnclosedStream()
    {
        if (m_isPaused)
            return;
        m_reader.answer().progress.fellSilent = m_lastRead;
        conclude({});
        m_listener.onEnd();
    }

    /// When one of its connections drops, Qt also fails the requests that were still waiting for another.
    /// Not a byte of those has left, so posting them again sends nothing twice.
    bool handOverAgain()
    {
        if (!m_unsent || answer().progress.sent || m_reply->error() != QNetworkReply::RemoteHostClosedError ||
            ++m_handovers > kMostHandovers)
            return false;
        release();
        post(m_unsent->first, m_unsent->second);
        return true;
    }

    void conclude(Problem broken)
    {
        Answer& ended = answer();
        m_reader.finish(std::move(broken), m_transport.m_clock.now());
        scrub(ended);
        release();
    }

    void scrub(Answer& answer)
    {
        const Secrets& secrets = m_destination.target.secrets;
        if (Problem& problem = answer.problem) {
            for (std::string* text : {&problem.message, &problem.type, &problem.code, &problem.param})
                *text = secrets.scrubbed(*text);
        }
        for (std::string* text : {&answer.requestId, &answer.quotaHeaders}) {
            if (!text->empty())
                *text = secrets.scrubbed(*text);
        }
        // These seldom change, and scrubbing takes time.
        auto known = m_destination.cleanWords.begin();
        for (std::string* word : {&answer.servedModel, &answer.finishReason, &answer.serviceTier}) {
            if (*word != *known) {
                *word = secrets.scrubbed(*word);
                *known = *word;
            }
            ++known;
        }
    }

    void release()
    {
        if (!m_reply)
            return;
        m_grace.stop();
        for (const auto& connection : m_connections)
            QObject::disconnect(connection);
        QNetworkReply* reply = std::exchange(m_reply, nullptr);
        if (!reply->isFinished() && m_reader.answer().hasEndMarker) {
            linger(reply);
            return;
        }
        if (!reply->isFinished())
            reply->abort();
        reply->deleteLater();
    }

    /// The end of the HTTP message is usually a moment behind, and waiting for it saves the connection.
    void linger(QNetworkReply* reply)
    {
        auto* patience = new QTimer(&m_transport.m_lingering);
        reply->setParent(patience);
        reply->setReadBufferSize(kReadAhead);
        QObject::connect(reply, &QNetworkReply::finished, patience, &QObject::deleteLater);
        patience->callOnTimeout(reply, &QNetworkReply::abort);
        patience->start(1s);
    }

    NetTransport& m_transport;
    NetTransport::Destination& m_destination;
    ExchangeListener& m_listener;
    bool m_isObserved;
    bool m_isPaused = false;
    int m_requestTokens;
    int m_handovers = 0;
    AnswerReader m_reader;
    Instant m_lastRead{};
    Timer m_grace;
    QNetworkReply* m_reply = nullptr;
    std::array<QMetaObject::Connection, 2> m_connections;
    std::optional<std::pair<QNetworkRequest, QByteArray>> m_unsent;
};

NetTransport::NetTransport(const std::vector<Target>& targets, Clock& clock)
    : m_clock(clock), m_runToken(fmt::format("{:016x}", QRandomGenerator::system()->generate64()))
{
    m_destinations.reserve(targets.size());
    for (const Target& target : targets) {
        m_destinations.push_back({target, {}, ConnectionPool::to(target, clock)});
        m_destinations.back().requests[{formatOf(target.api), 0}] =
            requestFor(target, Dialect::of(target.api).path());
    }
}

Duration NetTransport::handOverLag() const
{
    Duration worst{};
    for (const Destination& destination : m_destinations)
        worst = std::max(worst, destination.pool->handOverLag());
    return worst;
}

std::unique_ptr<Exchange> NetTransport::send(const Dispatch& dispatch, ExchangeListener& listener)
{
    Destination& destination = m_destinations[dispatch.model];
    const Dialect& dialect = Dialect::of(dispatch.chat.body->sentAs(destination.target.api));
    const auto [prepared, isNew] = destination.requests.try_emplace({dialect.format(), dispatch.key});
    if (isNew)
        prepared->second = requestFor(destination.target.variant(dialect.format(), dispatch.key), dialect.path());
    QNetworkRequest request = prepared->second;
    if (dispatch.chat.isCompaction)
        request.setUrl(
            destination.target.variant(Api::Responses, dispatch.key).urlOf(QString::fromLatin1(kCompactionPath)));
    addCallersHeaders(request, destination.target, dispatch.chat.headers);
    std::string key = fmt::format(FMT_COMPILE("bw-{}-{}-{}"), m_runToken, dispatch.request, dispatch.model);
    // Another body under the same key would be refused, or be given the first one's answer.
    if (const Workarounds& around = dispatch.fitting.workarounds;
        around.omitsStreamOptions || around.swapsLimitField)
        key += fmt::format("-{:d}{:d}", around.omitsStreamOptions, around.swapsLimitField);
    if (dispatch.isHedge)
        key += "-hedge" + std::to_string(dispatch.attemptOnModel);
    request.setRawHeader("Idempotency-Key", QByteArray::fromStdString(key));
    if (destination.target.addHeaders)
        destination.target.addHeaders(request, dispatch);
    m_scratch.clear();
    dialect.writeBody(m_scratch, destination.target.body, dispatch.chat, dispatch.fitting);
    // Our own sockets are done with the body at once, so only Qt's stack needs a copy.
    const QByteArray body = destination.target.usesQtStack
                                ? QByteArray::fromStdString(m_scratch)
                                : QByteArray::fromRawData(m_scratch.data(), std::ssize(m_scratch));
    auto exchange = std::make_unique<NetExchange>(*this, dispatch, request, body, dialect, listener);
    if (m_scratch.capacity() > kLargestScratch)
        std::string().swap(m_scratch);
    return exchange;
}

} // namespace bw
