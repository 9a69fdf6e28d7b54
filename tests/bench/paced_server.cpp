// paced_server PORT [CERTIFICATE KEY]: answers every request with 200 ms of silence and then 100 chunks, 20 ms
// apart. It does so little that it fits on one core, with or without TLS, and leaves the other to the client being
// measured.

#include <arpa/inet.h>
#include <fcntl.h>
#include <fmt/format.h>
#include <netinet/tcp.h>
#include <openssl/ssl.h>
#include <sys/epoll.h>
#include <unistd.h>

#include <array>
#include <chrono>
#include <climits>
#include <csignal>
#include <deque>
#include <memory>
#include <string>
#include <unordered_map>

namespace {

using namespace std::chrono_literals;
using Clock = std::chrono::steady_clock;

constexpr auto kSilence = 200ms;
constexpr auto kGap = 20ms;
constexpr int kChunks = 100;
constexpr int kWritesInATurn = 64;

std::string chunk(std::string_view members)
{
    const std::string event = fmt::format(
        R"(data: {{"id":"chatcmpl-0123456789abcdef","object":"chat.completion.chunk","created":1700000000,"model":"gpt-4.1",{}}})"
        "\n\n",
        members);
    return fmt::format("{:x}\r\n{}\r\n", event.size(), event);
}

const std::string kHead =
    "HTTP/1.1 200 OK\r\nContent-Type: text/event-stream\r\nTransfer-Encoding: chunked\r\n\r\n";
const std::string kWord = chunk(R"("choices":[{"index":0,"delta":{"content":" the"},"finish_reason":null}])");
const std::string kEnd = kWord + chunk(R"("choices":[{"index":0,"delta":{},"finish_reason":"length"}])") +
                         chunk(R"("choices":[],"usage":{"prompt_tokens":200,"completion_tokens":100})") +
                         "e\r\ndata: [DONE]\n\n\r\n0\r\n\r\n";

struct Connection {
    int descriptor = -1;
    std::unique_ptr<SSL, decltype(&SSL_free)> tls{nullptr, SSL_free};
    int chunksSent = 0;
    Clock::time_point firstChunkAt{};

    /// A stream is far smaller than a socket's buffer, so a write is never partial.
    void write(std::string_view bytes) const
    {
        std::ignore = tls ? SSL_write(tls.get(), bytes.data(), static_cast<int>(bytes.size()))
                          : ::write(descriptor, bytes.data(), bytes.size());
    }
};

struct Due {
    Clock::time_point at;
    std::weak_ptr<Connection> connection;
};

class Server {
public:
    Server(int port, SSL_CTX* tls) : m_tls(tls)
    {
        const sockaddr_in address{AF_INET, htons(port), {htonl(INADDR_LOOPBACK)}, {}};
        if (bind(m_listener, reinterpret_cast<const sockaddr*>(&address), sizeof address) != 0 ||
            listen(m_listener, SOMAXCONN) != 0)
            throw std::system_error(errno, std::generic_category());
        watch(m_listener);
    }

    void serveOnce()
    {
        std::array<epoll_event, 256> ready{};
        const bool isBehind = !m_speaking.empty() && m_speaking.front().at <= Clock::now();
        const int count = epoll_wait(m_epoll, ready.data(), ready.size(), isBehind ? 0 : 1);
        for (int index = 0; index < count; ++index) {
            if (ready[index].data.fd == m_listener)
                accept();
            else
                read(ready[index].data.fd);
        }
        sendDue(m_silent, INT_MAX);
        sendDue(m_speaking, kWritesInATurn);
    }

private:
    void watch(int descriptor) const
    {
        epoll_event wanted{EPOLLIN, {.fd = descriptor}};
        epoll_ctl(m_epoll, EPOLL_CTL_ADD, descriptor, &wanted);
    }

    void accept()
    {
        for (int descriptor = 0; (descriptor = accept4(m_listener, nullptr, nullptr, SOCK_NONBLOCK)) >= 0;) {
            const int on = 1;
            setsockopt(descriptor, IPPROTO_TCP, TCP_NODELAY, &on, sizeof on);
            const auto connection = m_connections[descriptor] = std::make_shared<Connection>(descriptor);
            watch(descriptor);
            if (!m_tls)
                continue;
            connection->tls.reset(SSL_new(m_tls));
            SSL_set_fd(connection->tls.get(), descriptor);
            SSL_set_accept_state(connection->tls.get());
        }
    }

    void read(int descriptor)
    {
        const std::shared_ptr<Connection> connection = m_connections.at(descriptor);
        SSL* tls = connection->tls.get();
        const auto size = static_cast<int>(tls ? SSL_read(tls, m_buffer.data(), static_cast<int>(m_buffer.size()))
                                               : ::read(descriptor, m_buffer.data(), m_buffer.size()));
        if (size > 0 && m_buffer[size - 1] == '}') { // the end of a body
            connection->chunksSent = 0;
            connection->write(kHead);
            connection->firstChunkAt = Clock::now() + kSilence;
            m_silent.push_back({connection->firstChunkAt, connection});
        } else if (size <= 0 && !(tls && SSL_get_error(tls, size) == SSL_ERROR_WANT_READ)) {
            m_connections.erase(descriptor);
            close(descriptor);
        }
    }

    /// First chunks and new requests are never kept waiting for long. If it falls behind, later chunks share a
    /// write.
    void sendDue(std::deque<Due>& queue, int most)
    {
        const Clock::time_point now = Clock::now();
        for (; most > 0 && !queue.empty() && queue.front().at <= now; queue.pop_front(), --most) {
            const std::shared_ptr<Connection> connection = queue.front().connection.lock();
            if (!connection)
                continue;
            const int due = std::min(static_cast<int>((now - connection->firstChunkAt) / kGap) + 1, kChunks);
            m_output.clear();
            while (connection->chunksSent < due)
                m_output += ++connection->chunksSent == kChunks ? kEnd : kWord;
            connection->write(m_output);
            if (due < kChunks)
                m_speaking.push_back({connection->firstChunkAt + due * kGap, connection});
        }
    }

    SSL_CTX* m_tls;
    int m_listener = socket(AF_INET, SOCK_STREAM | SOCK_NONBLOCK, 0);
    int m_epoll = epoll_create1(0);
    std::unordered_map<int, std::shared_ptr<Connection>> m_connections;
    std::deque<Due> m_silent; // all waits in a queue are about as long, so each is in order
    std::deque<Due> m_speaking;
    std::string m_output;
    std::array<char, 1 << 16> m_buffer{};
};

} // namespace

int main(int argc, char** argv)
{
    if (argc != 2 && argc != 4)
        return 2;
    std::ignore = std::signal(SIGPIPE, SIG_IGN);
    SSL_CTX* tls = argc == 4 ? SSL_CTX_new(TLS_server_method()) : nullptr;
    if (tls && (SSL_CTX_use_certificate_chain_file(tls, argv[2]) != 1 ||
                SSL_CTX_use_PrivateKey_file(tls, argv[3], SSL_FILETYPE_PEM) != 1))
        return 1;
    if (tls)
        SSL_CTX_set1_groups_list(tls, "X25519:P-256");
    Server server(std::stoi(argv[1]), tls);
    for (;;)
        server.serveOnce();
}
