#pragma once

#include "core/base/histogram.h"
#include "core/net/connection_pool.h"

#include <QNetworkAccessManager>

#include <deque>

namespace bw {

/// Qt's own HTTP stack, for proxies and HTTP/2. A manager opens six connections and queues the rest unseen,
/// so this keeps as many managers as it takes.
///
/// Qt cannot rest a connection, or be told not to reuse one. So until the origin has been seen to keep its
/// connections, each manager carries one request at a time, and it is the manager that rests.
class QtPool final : public ConnectionPool {
public:
    QtPool(const Target& target, Clock& clock);

    QNetworkReply* send(const QNetworkRequest& request, const QByteArray& body) override;
    [[nodiscard]] Duration handOverLag() const override;

private:
    struct Manager {
        QNetworkAccessManager access;
        int places = 0;
        bool speaksHttp2 = false;
    };
    /// Room for one request on a manager.
    struct Place {
        Manager* manager;
        Instant freeSince{-kForever};
        bool lastSucceeded = false;
    };

    Place takePlace();
    Place newPlace();
    void watchHandOver(QNetworkReply* reply, OneShotBody& body, Manager& manager);
    void watchForReuse(QNetworkReply* reply, Manager& manager);

    Clock& m_clock;
    QNetworkProxy m_proxy;
    bool m_originKeeps = false;
    int m_unconnected = 0;
    bool m_hasResolved = false; // until then, a request also waits for DNS
    Histogram m_handOvers;
    std::deque<Place> m_free; // the longest free first
    std::deque<Manager> m_managers;
};

} // namespace bw
