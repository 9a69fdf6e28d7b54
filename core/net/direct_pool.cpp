#include "core/net/direct_pool.h"

#include "core/base/platform.h"
#include "core/net/direct_connection.h"
#include "core/net/direct_reply.h"

namespace bw {
namespace {

/// An origin that has closed a connection this soon after an answer must keep one this long to be trusted again.
constexpr Duration kRestWhenSuspect = 1s;

} // namespace

DirectPool::DirectPool(const Target& target, Clock& clock) : m_clock(clock)
{
    if (target.base.scheme() == "https")
        m_tls.emplace(target.base.host(), target.authorities);
}

DirectPool::~DirectPool()
{
    m_connections.reset();
}

QNetworkReply* DirectPool::send(const QNetworkRequest& request, const QByteArray& body)
{
    OneShotBody device(body);
    return body.isEmpty() ? get(request) : post(request, &device);
}

QNetworkReply* DirectPool::createRequest(Operation operation, const QNetworkRequest& request, QIODevice* body)
{
    if (m_idle.empty() && platform::descriptorsAreNearlyGone())
        return DirectReply::outOfDescriptors(nullptr, request);
    const auto* own = dynamic_cast<const OneShotBody*>(body);
    const std::string_view content = own ? own->bytes() : std::string_view();
    QByteArray bytes;
    bytes.reserve(512);
    bytes.append(operation == GetOperation ? "GET " : "POST ").append(headFor(request.url()));
    for (const QByteArray& name : request.rawHeaderList())
        bytes.append(name).append(": ").append(request.rawHeader(name)).append("\r\n");
    if (body)
        bytes.append("Content-Length: ").append(QByteArray::number(std::ssize(content))).append("\r\n");
    bytes.append("\r\n");

    auto* reply = new DirectReply(nullptr, request, operation);
    DirectConnection* connection = m_idle.empty() ? new DirectConnection(*this, m_clock) : m_idle.back();
    if (!m_idle.empty())
        m_idle.pop_back();
    connection->send(request, {bytes.begin(), bytes.end()}, content, *reply);
    return reply;
}

const QByteArray& DirectPool::headFor(const QUrl& url)
{
    if (url != m_headUrl) {
        m_headUrl = url;
        m_head = url.toEncoded(QUrl::RemoveScheme | QUrl::RemoveAuthority) +
                 " HTTP/1.1\r\nHost: " + url.authority(QUrl::FullyEncoded).toLatin1() + "\r\n";
    }
    return m_head;
}

void DirectPool::withdraw(DirectConnection& idle)
{
    m_idle.erase(std::ranges::find(m_idle, &idle));
}

void DirectPool::noteClosed(bool stream, Duration afterAnswer)
{
    if (afterAnswer < kRestWhenSuspect)
        m_rest[stream ? 1 : 0] = kRestWhenSuspect;
}

} // namespace bw
