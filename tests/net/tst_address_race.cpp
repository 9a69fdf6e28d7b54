#include "core/net/address_race.h"
#include "tests/support/support.h"

#include <QTcpServer>

using namespace bw;
using namespace bw::test;

namespace {

/// A loopback address that neither accepts nor refuses, as one behind a firewall: its backlog is full.
class SilentAddress {
public:
    SilentAddress(const QHostAddress& address, quint16 port)
    {
        m_server.setListenBacklogSize(0);
        m_server.listen(address, port);
        m_server.pauseAccepting();
        for (QTcpSocket& filler : m_fillers)
            filler.connectToHost(address, port);
        QTRY_COMPARE(m_fillers.front().state(), QAbstractSocket::ConnectedState);
    }

    [[nodiscard]] bool isSilent() const { return m_fillers.back().state() == QAbstractSocket::ConnectingState; }

private:
    QTcpServer m_server;
    std::array<QTcpSocket, 4> m_fillers;
};

/// The address that won, or the error.
QString raceTo(const QStringList& hosts, quint16 port)
{
    LiveClock clock;
    std::unique_ptr<QTcpSocket> ended;
    AddressRace race(clock, [&](std::unique_ptr<QTcpSocket> socket) { ended = std::move(socket); });
    QList<QHostAddress> addresses;
    for (const QString& host : hosts)
        addresses << QHostAddress(host);
    race.start(addresses, port);
    if (!QTest::qWaitFor([&] { return ended != nullptr; }))
        return "no ending";
    return ended->state() == QAbstractSocket::ConnectedState ? ended->peerAddress().toString()
                                                             : ended->errorString();
}

} // namespace

class AddressRaceTest : public QObject {
    Q_OBJECT

private slots:
    void aHealthyAddressWinsWhereverItStands()
    {
        QTcpServer healthy;
        QVERIFY(healthy.listen(QHostAddress::LocalHost));
        const quint16 port = healthy.serverPort();
        const SilentAddress silent(QHostAddress("127.0.0.2"), port);
        QVERIFY(silent.isSilent());
        QCOMPARE(raceTo({"127.0.0.2", "127.0.0.1"}, port), "127.0.0.1");
        QCOMPARE(raceTo({"::1", "127.0.0.2", "127.0.0.3", "127.0.0.1"}, port), "127.0.0.1");
        QCOMPARE(raceTo({"127.0.0.1", "127.0.0.2"}, port), "127.0.0.1");
        QCOMPARE(raceTo({"127.0.0.3", "127.0.0.4"}, port), "Connection refused");
    }
};

BREAKWATER_TEST_MAIN(QCoreApplication, AddressRaceTest)
#include "tst_address_race.moc"
