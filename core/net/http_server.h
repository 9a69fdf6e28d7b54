#pragma once

#include "core/base/clock.h"
#include "core/net/http_parser.h"
#include "core/net/socket.h"
#include "core/protocol/error_writer.h"

#include <QTcpServer>

namespace bw {

inline constexpr std::string_view kJsonContentType = "application/json";

struct HttpRequest {
    std::string method;
    std::string path;   // without the query
    std::string fields; // "name:value\n" for each, names in lower case
    std::string body;

    /// `name` is in lower case. Empty if absent.
    [[nodiscard]] std::string_view header(std::string_view name) const;

    template <class Visit>
    void forEachHeader(Visit visit) const
    {
        for (std::string_view rest = fields; !rest.empty();) {
            const std::string_view line = rest.substr(0, rest.find('\n'));
            const std::size_t colon = line.find(':');
            visit(line.substr(0, colon), line.substr(colon + 1));
            rest.remove_prefix(line.size() + 1);
        }
    }
};

struct HttpLimits {
    std::uint64_t largestBody = 32 << 20;
    /// Of all the requests that are arriving or being answered.
    std::uint64_t mostBodyBytes = std::uint64_t{1} << 30U;
    std::size_t mostConnections = 10'000;
    /// For a whole request to arrive, and for a connection to stay idle.
    Duration patience = 60s;
};

class HttpServer;

/// One client's connection, and the means to answer its current request.
class HttpConnection final : public QObject, private HttpParser::Handler {
public:
    /// Answers one request over time. It is destroyed once the answer has ended or the client has gone.
    class Responder {
    public:
        virtual ~Responder() = default;
        /// The client has closed the connection; nothing more can be written.
        virtual void onHangUp() {}
        /// All that was written has left this process.
        virtual void onDrained() {}
    };

    HttpConnection(HttpServer& server, qintptr descriptor);

    void setResponder(std::unique_ptr<Responder> responder) { m_responder = std::move(responder); }

    /// `fields` are whole header lines, each ending in CRLF.
    void respond(int status, std::string_view contentType, std::string_view body, std::string_view fields = {});
    /// In the shape of the API that the request's path belongs to.
    void respond(const ErrorReply& error, std::string_view fields = {});
    /// What these write is sent at flush() or endStream().
    void beginStream(std::string_view contentType, std::string_view fields = {});
    void writeChunk(std::string_view bytes);
    void flush();
    void endStream();
    /// Closes once what was written has gone, without ending the answer.
    void cut();
    void reset();

    [[nodiscard]] const std::string& path() const { return m_request.path; }
    [[nodiscard]] qint64 unsentBytes() const { return m_socket.unsentBytes(); }

private:
    friend class HttpServer;

    void onRequestLine(std::string_view method, std::string_view target, bool isHttp10) override;
    void onField(std::string_view name, std::string_view value) override;
    void onHeadDone() override;
    void onBody(std::string_view bytes) override;

    void read();
    void parse(std::string_view bytes);
    void resume();
    void onDrained();
    [[nodiscard]] bool takesInput() const;

    /// Counts the body against the server's limit. False if there is no room for it.
    bool holdBody(std::uint64_t bytes);
    void releaseBody();
    void refuse(HttpParser::State state);
    void writeHead(int status, std::string_view contentType, std::string_view fields);
    void finishAnswer();
    /// For a server that is retiring.
    void leaveIfIdle();
    [[nodiscard]] Duration patience() const;
    void onTimer();
    /// The responder hears of it from the event loop.
    void hangUp();
    void close();

    HttpServer& m_server;
    Socket m_socket;
    std::string m_early; // what came while a request was being answered

    HttpParser m_parser;
    HttpRequest m_request;
    std::string m_output;
    bool m_isReceiving = false;
    bool m_answering = false;
    bool m_keepAlive = false;
    bool m_isHttp10 = false;
    bool m_lacksRoom = false;
    bool m_isBodyRejected = false;
    bool m_discardsInput = false; // the request was refused before all of it had come
    bool m_isEnding = false;      // it closes once all is sent
    bool m_closed = false;
    std::uint64_t m_heldBytes = 0;
    Instant m_idleSince;
    Timer m_timer;
    std::unique_ptr<Responder> m_responder;
    std::unique_ptr<Responder> m_finished; // may still be on the stack when its answer ends
};

/// The one HTTP/1.1 server: for the mock provider, the gateway and /metrics.
class HttpServer final : private QTcpServer {
public:
    /// The request is valid only during the call, which may take its body.
    using Handler = std::function<void(HttpRequest&, HttpConnection&)>;
    /// Takes over a connection's descriptor.
    using Heir = std::function<void(qintptr)>;

    HttpServer(Clock& clock, Handler handler, HttpLimits limits = {});
    ~HttpServer() override;
    Q_DISABLE_COPY_MOVE(HttpServer)

    /// `filter` gets the head of each request with a large or chunked body. If it returns false, the body is
    /// discarded and the handler is called at once, so the request takes nothing from `mostBodyBytes`.
    void setBodyFilter(std::function<bool(const HttpRequest&)> filter) { m_bodyFilter = std::move(filter); }

    /// Returns the port, which is any free one for 0. Throws Failure.
    quint16 listen(const QHostAddress& address, quint16 port);
    /// Listens on another server's socket as well. Returns the port. Throws Failure.
    quint16 share(qintptr listener);
    [[nodiscard]] qintptr listener() const { return socketDescriptor(); }
    void adopt(qintptr descriptor) { incomingConnection(descriptor); }
    /// Takes no more connections. Once its answer is over, each goes to the heir, or is closed if there is none.
    /// `onEmpty` is called when the last has gone, and may not destroy the server.
    void retire(Heir heir, std::function<void()> onEmpty);

private:
    friend class HttpConnection;

    void incomingConnection(qintptr descriptor) override;

    Clock& m_clock;
    Handler m_handler;
    std::function<bool(const HttpRequest&)> m_bodyFilter;
    HttpLimits m_limits;
    std::size_t m_connections = 0;
    std::uint64_t m_heldBytes = 0;
    Timer m_acceptAgain;
    bool m_isRetiring = false;
    Heir m_heir;
    std::function<void()> m_onEmpty;
};

} // namespace bw
