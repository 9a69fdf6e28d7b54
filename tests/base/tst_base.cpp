#include "core/base/virtual_clock.h"
#include "core/base/worker_thread.h"
#include "core/report/chart.h"
#include "core/report/display.h"
#include "tests/support/support.h"

#include <QNetworkDatagram>
#include <QTimer>
#include <QUdpSocket>

using namespace bw;

class BaseTest : public QObject {
    Q_OBJECT

private slots:
    void aWorkersTimersFireInOrderAndStopWhenTold()
    {
        QStringList log;
        WorkerThread("timers").call([&] {
            QEventLoop loop;
            QTimer repeating;
            QTimer stopped;
            stopped.callOnTimeout([&] { log << "stopped"; });
            repeating.callOnTimeout([&] {
                log << "tick";
                stopped.stop();
                if (log.count("tick") == 3)
                    loop.quit();
            });
            QTimer::singleShot(0, &loop, [&] { log << "posted"; });
            repeating.start(2ms);
            stopped.start(3ms);
            loop.exec();
        });
        QCOMPARE(log.join(' '), "posted tick tick tick");
    }

    /// Each socket is closed before the next is opened, so they all get the same descriptor.
    void aWorkerHearsASocketWhoseNumberWasJustInUse()
    {
        QByteArray heard;
        WorkerThread("sockets").call([&] {
            for (const char* word : {"a", "b", "c"}) {
                QEventLoop loop;
                QUdpSocket socket;
                socket.bind(QHostAddress::LocalHost);
                connect(&socket, &QUdpSocket::readyRead, &loop, [&] {
                    heard += socket.receiveDatagram().data();
                    loop.quit();
                });
                socket.writeDatagram(word, QHostAddress::LocalHost, socket.localPort());
                QTimer::singleShot(10s, &loop, &QEventLoop::quit);
                loop.exec();
            }
        });
        QCOMPARE(heard, "abc");
    }
    void timersFireInOrderWhateverIsMovedOrStopped()
    {
        QVERIFY(rc::check([](const std::vector<std::pair<std::uint8_t, std::uint16_t>>& commands) {
            VirtualClock clock;
            std::deque<Timer> timers;
            std::map<int, Instant> expected;
            std::map<int, Instant> fired;
            for (int index = 0; index < 32; ++index)
                timers.emplace_back(clock, [&, index] { fired[index] = clock.now(); });
            for (const auto& [which, when] : commands) {
                const int index = which % 32;
                if (when % 4 == 0) {
                    timers[index].stop();
                    expected.erase(index);
                } else {
                    timers[index].startAt(expected[index] = Instant{Duration(when)});
                }
            }
            clock.runFor(1s);
            RC_ASSERT(fired == expected);
        }));
    }

    void percentilesAreNearestRankWithinHalfAPercent()
    {
        QVERIFY(rc::check([] {
            auto values = *rc::gen::nonEmpty(rc::gen::container<std::vector<std::int64_t>>(
                rc::gen::inRange<std::int64_t>(0, 1'000'000'000'000)));
            std::array<Histogram, 2> halves;
            for (const std::int64_t value : values)
                halves[value % 2].add(Duration(value));
            halves[0].merge(halves[1]);
            std::ranges::sort(values);
            for (const int percent : {1, 50, 90, 99, 100}) {
                const std::int64_t truth = values[(values.size() * percent + 99) / 100 - 1];
                RC_ASSERT(std::abs(halves[0].percentile(percent)->count() - truth) <= truth / 200);
            }
        }));
        QVERIFY(!Histogram().percentile(50));
    }

    void durationsNeedAUnitAndReadBack()
    {
        QVERIFY(parseDuration("1.5s") == 1500ms);
        QVERIFY(parseDuration("6m0s") == 6min);
        for (const char* bad : {"", "5", "-1s", "1 second", "s"})
            QVERIFY2(!parseDuration(bad), bad);
        QVERIFY(rc::check([](std::uint32_t micros) {
            const Duration span = std::chrono::microseconds(micros);
            RC_ASSERT(parseDuration(spellDuration(span)) == span);
        }));
    }

    void figuresNeverRoundAwayAFailureOrACost()
    {
        QCOMPARE(display::percent(0.99999), "99.999%");
        QCOMPARE(display::percent(1), "100%");
        QCOMPARE(display::money(0.0000123, "USD"), "$0.0000123");
        QCOMPARE(display::money(1234.5, "CNY"), "1,234.50 CNY");
        QCOMPARE(display::money(std::nullopt, "USD"), "–");
    }

    void thinningKeepsGapsAndOnlyATailsPeaks()
    {
        Series series;
        for (int x = 0; x < 1000; ++x)
            series.points.append({1.0 * x, x == 333 ? 99 : x >= 600 && x < 700 ? NAN : 1.0});
        const auto stretches = stretchesOf(series, 50);
        QCOMPARE(stretches.size(), 2);
        QCOMPARE(std::ranges::max(stretches[0], {}, &QPointF::y).y(), (99 + 19) / 20.0);
        series.keepsPeaks = true;
        QCOMPARE(std::ranges::max(stretchesOf(series, 50)[0], {}, &QPointF::y).y(), 99);
    }
};

BREAKWATER_TEST_MAIN(QCoreApplication, BaseTest)
#include "tst_base.moc"
