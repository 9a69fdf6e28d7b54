#include "core/net/http_server.h"

#include "core/base/failure.h"
#include "core/base/json_text.h"
#include "core/base/platform.h"

#include <QNetworkProxy>

#include <fmt/compile.h>

namespace bw {
namespace {

constexpr qint64 kRequestBufferSize = 256 << 10;
constexpr std::size_t kLargestKeptBuffer = 64 << 10;
/// With the most connections that the gateway allows, bodies of this size fill a quarter of its limit.
constexpr std::uint64_t kMaxUnfilteredBodySize = 16 << 10;
/// A client that sends requests without reading the answers is not read past this.
constexpr qint64 kMostUnsent = 256 << 10;
/// How long the rest of a refused request is read and dropped, so that its sender gets to read the refusal.
constexpr Duration kLingering = 10s;
/// How long a retiring server keeps an idle connection, on which a request may be on its way.
constexpr Duration kLastCall = 1s;

} // namespace

std::string_view HttpRequest::header(std::string_view name) const
{
    std::optional<std::string_view> first;
    forEachHeader([&](std::string_view each, std::string_view value) {
        if (!first && each == name)
            first = value;
    });
    return first.value_or("");
}

HttpConnection::HttpConnection(HttpServer& server, qintptr descriptor)
    : QObject(&server), m_server(server), m_socket(
                                              descriptor, [this] { read(); }, [this] { onDrained(); }),
      m_parser(HttpParser::Kind::Request, *this, server.m_limits.largestBody), m_idleSince(server.m_clock.now()),
      m_timer(server.m_clock, [this] { onTimer(); })
{
    m_timer.startAt(m_idleSince + server.m_limits.patience);
    if (++server.m_connections > server.m_limits.mostConnections)
        respond({503, "Too many connections.", "server_error", "too_many_connections"});
}

void HttpConnection::onDrained()
{
    if (m_isEnding)
        hangUp();
    else if (m_responder)
        m_responder->onDrained();
    else
        resume();
    leaveIfIdle();
}

void HttpConnection::onRequestLine(std::string_view method, std::string_view target, bool isHttp10)
{
    m_isHttp10 = isHttp10;
    m_request.method = method;
    m_request.path = target.substr(0, target.find('?'));
    m_request.fields.clear();
}

void HttpConnection::onField(std::string_view name, std::string_view value)
{
    for (const char letter : name)
        m_request.fields += letter >= 'A' && letter <= 'Z' ? static_cast<char>(letter - 'A' + 'a') : letter;
    m_request.fields.append(":").append(value).append("\n");
}

void HttpConnection::onHeadDone()
{
    const std::uint64_t length = QByteArrayView(m_request.header("content-length")).toULongLong();
    const bool isFiltered = m_server.m_bodyFilter &&
                            (length > kMaxUnfilteredBodySize || !m_request.header("transfer-encoding").empty());
    m_isBodyRejected = isFiltered && !m_server.m_bodyFilter(m_request);
    if (m_isBodyRejected || length > m_server.m_limits.largestBody || !holdBody(length))
        return;
    m_request.body.reserve(length);
    if (QByteArrayView(m_request.header("expect")).compare("100-continue", Qt::CaseInsensitive) == 0)
        m_socket.write("HTTP/1.1 100 Continue\r\n\r\n");
}

void HttpConnection::onBody(std::string_view bytes)
{
    if (!m_isBodyRejected && holdBody(m_request.body.size() + bytes.size()))
        m_request.body += bytes;
}

bool HttpConnection::holdBody(std::uint64_t bytes)
{
    const std::uint64_t more = bytes - std::min(bytes, m_heldBytes);
    m_lacksRoom = m_lacksRoom || m_server.m_heldBytes + more > m_server.m_limits.mostBodyBytes;
    if (!m_lacksRoom) {
        m_heldBytes += more;
        m_server.m_heldBytes += more;
    }
    return !m_lacksRoom;
}

void HttpConnection::releaseBody()
{
    m_server.m_heldBytes -= std::exchange(m_heldBytes, 0);
}

void HttpConnection::refuse(HttpParser::State state)
{
    const HttpLimits& limits = m_server.m_limits;
    if (state == HttpParser::State::TooLarge) {
        const std::string message =
            fmt::format("The request is larger than the limit of {} MB.", limits.largestBody >> 20U);
        respond({413, message, "invalid_request_error", "request_too_large"});
    } else if (m_lacksRoom) {
        const std::string message =
            fmt::format("The requests under way already hold the limit of {} MB.", limits.mostBodyBytes >> 20U);
        respond({503, message, "server_error", "too_many_bytes"}, "Retry-After: 1\r\n");
    } else {
        m_discardsInput = false;
        respond({400, "This is not an HTTP/1.1 request.", "invalid_request_error", "bad_http"});
    }
}

bool HttpConnection::takesInput() const
{
    return !m_answering && !m_discardsInput && !m_isEnding && unsentBytes() <= kMostUnsent && m_socket.isOpen();
}

void HttpConnection::read()
{
    thread_local std::array<char, kRequestBufferSize> buffer;
    const auto size = m_socket.read(buffer);
    if (!size) {
        // One that has only stopped sending may still be reading the end of its answer.
        m_isEnding = !size.error() && !m_answering && unsentBytes() > 0;
        m_socket.setReading(false);
        if (!m_isEnding)
            hangUp();
    } else if (takesInput() && m_early.empty()) {
        parse({buffer.data(), *size});
    } else if (!m_discardsInput && !m_isEnding) {
        m_early.append(buffer.data(), *size);
        m_socket.setReading(std::ssize(m_early) < kRequestBufferSize);
    }
}

void HttpConnection::resume()
{
    if (!takesInput())
        return;
    m_socket.setReading(true);
    parse(std::exchange(m_early, {}));
}

void HttpConnection::parse(std::string_view bytes)
{
    while (takesInput()) {
        m_isReceiving = m_isReceiving || !bytes.empty() || m_parser.hasKeptBytes();
        const HttpParser::State state = m_parser.feed(std::exchange(bytes, {}));
        if (state == HttpParser::State::NeedsMore && !m_lacksRoom && !m_isBodyRejected)
            return;
        m_isReceiving = false;
        m_answering = true;
        const bool isWhole = state == HttpParser::State::Done && !m_lacksRoom;
        m_keepAlive = isWhole && !m_isHttp10 && m_parser.keepsAlive();
        m_finished.reset();
        m_discardsInput = !isWhole;
        if (std::exchange(m_isBodyRejected, false) || isWhole)
            m_server.m_handler(m_request, *this);
        else
            refuse(state);
        std::string().swap(m_request.body);
    }
}

void HttpConnection::writeHead(int status, std::string_view contentType, std::string_view fields)
{
    if (m_server.m_isRetiring && !m_server.m_heir)
        m_keepAlive = false;
    fmt::format_to(std::back_inserter(m_output), FMT_COMPILE("HTTP/1.1 {} {}\r\nContent-Type: {}\r\n{}"), status,
                   status == 200 ? "OK" : "Error", contentType, m_keepAlive ? "" : "Connection: close\r\n");
    m_output += fields;
}

void HttpConnection::respond(int status, std::string_view contentType, std::string_view body,
                             std::string_view fields)
{
    writeHead(status, contentType, fields);
    fmt::format_to(std::back_inserter(m_output), FMT_COMPILE("Content-Length: {}\r\n\r\n"), body.size());
    if (m_request.method != "HEAD")
        m_output += body;
    finishAnswer();
}

void HttpConnection::respond(const ErrorReply& error, std::string_view fields)
{
    const bool isAnthropic = m_request.path.contains("/messages") || !m_request.header("anthropic-version").empty();
    respond(error.status, kJsonContentType, error.body(isAnthropic ? Api::Anthropic : Api::OpenAi), fields);
}

void HttpConnection::beginStream(std::string_view contentType, std::string_view fields)
{
    writeHead(200, contentType, fields);
    // HTTP/1.0 has no chunks: there the end of the connection ends the answer.
    m_output += m_isHttp10 ? "Cache-Control: no-cache\r\n\r\n"
                           : "Cache-Control: no-cache\r\nTransfer-Encoding: chunked\r\n\r\n";
}

void HttpConnection::writeChunk(std::string_view bytes)
{
    if (bytes.empty() || m_isHttp10) {
        m_output += bytes;
        return;
    }
    fmt::format_to(std::back_inserter(m_output), FMT_COMPILE("{:x}\r\n"), bytes.size());
    m_output += bytes;
    m_output += "\r\n";
}

void HttpConnection::flush()
{
    m_socket.write(m_output);
    m_output.clear();
    if (m_output.capacity() > kLargestKeptBuffer)
        m_output.shrink_to_fit();
}

void HttpConnection::endStream()
{
    if (!m_isHttp10)
        m_output += "0\r\n\r\n";
    finishAnswer();
}

void HttpConnection::cut()
{
    m_keepAlive = false;
    finishAnswer();
}

void HttpConnection::reset()
{
    m_socket.abort();
    hangUp();
}

void HttpConnection::finishAnswer()
{
    m_finished = std::move(m_responder);
    flush();
    m_idleSince = m_server.m_clock.now();
    m_answering = false;
    releaseBody();
    if (m_discardsInput) {
        m_timer.startAt(m_idleSince + kLingering);
        m_socket.setReading(true);
        return;
    }
    if (!m_keepAlive) {
        m_isEnding = true;
        if (unsentBytes() == 0)
            hangUp();
        return;
    }
    m_parser.restart();
    if (!m_early.empty() || m_parser.hasKeptBytes())
        QMetaObject::invokeMethod(this, &HttpConnection::resume, Qt::QueuedConnection);
    else
        leaveIfIdle();
}

void HttpConnection::leaveIfIdle()
{
    if (!m_server.m_isRetiring || !takesInput() || m_isReceiving || unsentBytes() > 0 || !m_early.empty() ||
        m_parser.hasKeptBytes())
        return;
    const qintptr copy = m_server.m_heir ? platform::duplicate(m_socket.descriptor()) : -1;
    if (copy < 0) {
        m_timer.startIn(kLastCall);
        return;
    }
    hangUp();
    m_server.m_heir(copy);
}

Duration HttpConnection::patience() const
{
    const bool isIdle = !m_answering && !m_isReceiving && unsentBytes() == 0;
    return m_server.m_isRetiring && isIdle ? kLastCall : m_server.m_limits.patience;
}

void HttpConnection::onTimer()
{
    const Instant now = m_server.m_clock.now();
    const Instant givesUpAt = (m_answering ? now : m_idleSince) + patience();
    if (givesUpAt > now && !m_discardsInput)
        m_timer.startAt(givesUpAt);
    else
        hangUp();
}

void HttpConnection::hangUp()
{
    m_socket.close();
    QMetaObject::invokeMethod(this, &HttpConnection::close, Qt::QueuedConnection);
}

void HttpConnection::close()
{
    if (std::exchange(m_closed, true))
        return;
    if (m_responder)
        m_responder->onHangUp();
    m_responder.reset();
    releaseBody();
    deleteLater();
    if (--m_server.m_connections == 0 && m_server.m_onEmpty)
        m_server.m_onEmpty();
}

HttpServer::HttpServer(Clock& clock, Handler handler, HttpLimits limits)
    : m_clock(clock), m_handler(std::move(handler)), m_limits(limits),
      m_acceptAgain(clock, [this] { resumeAccepting(); })
{
    setListenBacklogSize(std::numeric_limits<quint16>::max());
    setProxy(QNetworkProxy::NoProxy);
    // Qt stops accepting for good after running out of descriptors.
    connect(this, &QTcpServer::acceptError, this, [this] { m_acceptAgain.startIn(100ms); });
}

HttpServer::~HttpServer()
{
    // Responders may use what the handler owns, so they go first.
    for (QObject* child : QObjectList(children())) {
        if (dynamic_cast<HttpConnection*>(child))
            delete child;
    }
}

quint16 HttpServer::listen(const QHostAddress& address, quint16 port)
{
    if (!QTcpServer::listen(address, port))
        throw Failure(Tr::tr("Cannot listen on %1 port %2: %3.")
                          .arg(address.toString(), QString::number(port), errorString()));
    return serverPort();
}

quint16 HttpServer::share(qintptr listener)
{
    if (!setSocketDescriptor(platform::duplicate(listener)))
        throw Failure(Tr::tr("Cannot take over the listening socket: %1.").arg(errorString()));
    return serverPort();
}

void HttpServer::retire(Heir heir, std::function<void()> onEmpty)
{
    if (isListening() && !heir)
        waitForNewConnection(0); // closing would reset those that the kernel has accepted
    close();
    m_acceptAgain.stop();
    m_isRetiring = true;
    m_heir = std::move(heir);
    m_onEmpty = std::move(onEmpty);
    for (QObject* child : children()) {
        if (auto* connection = dynamic_cast<HttpConnection*>(child))
            connection->leaveIfIdle();
    }
    if (m_connections == 0)
        m_onEmpty();
}

void HttpServer::incomingConnection(qintptr descriptor)
{
    (new HttpConnection(*this, descriptor))->leaveIfIdle();
}

} // namespace bw
