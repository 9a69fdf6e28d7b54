#include "core/net/qt_pool.h"

#include "core/base/platform.h"
#include "core/net/direct_reply.h"

namespace bw {
namespace {

constexpr int kConnectionsOfAManager = 6;
/// Well under the 100 that servers are advised to allow.
constexpr int kHttp2Streams = 64;

} // namespace

QtPool::QtPool(const Target& target, Clock& clock) : m_clock(clock), m_proxy(target.proxy)
{
    m_free.push_back(newPlace()); // the first manager is slow to make
}

QtPool::Place QtPool::newPlace()
{
    const auto hasRoom = [this](const Manager& manager) {
        return m_originKeeps && manager.places < (manager.speaksHttp2 ? kHttp2Streams : kConnectionsOfAManager);
    };
    const auto found = std::ranges::find_if(m_managers, hasRoom);
    Manager& manager = found == m_managers.end() ? m_managers.emplace_back() : *found;
    manager.access.setProxy(m_proxy);
    ++manager.places;
    return {&manager};
}

QtPool::Place QtPool::takePlace()
{
    if (m_free.empty() || (!m_originKeeps && m_clock.now() < m_free.front().freeSince + kRest))
        return newPlace();
    const Place place = m_originKeeps ? m_free.back() : m_free.front();
    m_originKeeps ? m_free.pop_back() : m_free.pop_front();
    return place;
}

QNetworkReply* QtPool::send(const QNetworkRequest& request, const QByteArray& body)
{
    // Each manager's thread takes descriptors later, on its own time, and Qt aborts if it cannot have them.
    if (platform::descriptorsAreNearlyGone(2 * m_unconnected))
        return DirectReply::outOfDescriptors(nullptr, request);
    const Place place = takePlace();
    Manager& manager = *place.manager;
    QNetworkReply* reply = nullptr;
    if (body.isEmpty()) {
        reply = manager.access.get(request);
    } else {
        auto* device = new OneShotBody(body);
        QNetworkRequest sized = request;
        sized.setHeader(QNetworkRequest::ContentLengthHeader, body.size());
        reply = manager.access.post(sized, device);
        device->setParent(reply);
        watchHandOver(reply, *device, manager);
    }
    ++m_unconnected;
    const auto noteConnected = [this, isCounted = std::make_shared<bool>(true)] {
        m_unconnected -= std::exchange(*isCounted, false) ? 1 : 0;
    };
    QObject::connect(reply, &QNetworkReply::requestSent, &manager.access, noteConnected);
    QObject::connect(reply, &QNetworkReply::finished, &manager.access, [this, &manager, reply, noteConnected] {
        noteConnected();
        m_free.push_back({&manager, m_clock.now(), reply->error() == QNetworkReply::NoError});
        if (reply->attribute(QNetworkRequest::Http2WasUsedAttribute).toBool())
            manager.speaksHttp2 = m_originKeeps = true;
    });
    if (!m_originKeeps && place.lastSucceeded)
        watchForReuse(reply, manager);
    return reply;
}

/// A manager's thread takes up a request by connecting or by asking for its body. The server has no part in either.
void QtPool::watchHandOver(QNetworkReply* reply, OneShotBody& body, Manager& manager)
{
    body.onFirstRead = [this, reply, postedAt = m_clock.now(), counts = std::make_shared<bool>(m_hasResolved)] {
        // The thread forgets a limit that is set earlier, and is too busy to hear of one once a flood has begun.
        reply->setReadBufferSize(reply->readBufferSize());
        m_hasResolved = true;
        if (std::exchange(*counts, false))
            m_handOvers.add(m_clock.now() - postedAt);
    };
    QObject::connect(reply, &QNetworkReply::socketStartedConnecting, &manager.access, body.onFirstRead);
}

Duration QtPool::handOverLag() const
{
    constexpr int kFewestSamples = 100;
    return m_handOvers.count() < kFewestSamples ? 0s : *m_handOvers.percentile(95);
}

void QtPool::watchForReuse(QNetworkReply* reply, Manager& manager)
{
    const auto reconnected = std::make_shared<bool>(false);
    QObject::connect(reply, &QNetworkReply::socketStartedConnecting, &manager.access,
                     [reconnected] { *reconnected = true; });
    QObject::connect(reply, &QNetworkReply::metaDataChanged, &manager.access,
                     [this, reconnected] { m_originKeeps = m_originKeeps || !*reconnected; });
}

} // namespace bw
