#pragma once

#include "core/base/clock.h"

#include <QHostAddress>
#include <QTcpSocket>

#include <memory>

namespace bw {

/// Connects to whichever of a host's addresses answers first, as RFC 8305 does. Qt alone would wait 30 s on a
/// silent one before trying the next.
class AddressRace {
public:
    /// Gets the socket that connected, or else the last that failed. That socket is in the middle of its own
    /// signal, and neither it nor the race may be destroyed yet.
    using Ending = std::function<void(std::unique_ptr<QTcpSocket>)>;

    AddressRace(Clock& clock, Ending onEnd);
    ~AddressRace() { cancel(); }
    Q_DISABLE_COPY_MOVE(AddressRace)

    /// There must be an address. The first has a head start, and then the two families take turns.
    void start(QList<QHostAddress> addresses, quint16 port);
    /// Nothing more is tried or reported.
    void cancel();

private:
    void tryNext();
    void end(std::size_t runner);

    Ending m_onEnd;
    QList<QHostAddress> m_untried;
    quint16 m_port = 0;
    std::vector<std::unique_ptr<QTcpSocket>> m_runners;
    std::size_t m_failures = 0;
    QObject m_listener;
    Timer m_next;
};

} // namespace bw
