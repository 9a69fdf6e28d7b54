#include "core/base/virtual_clock.h"
#include "core/mock/sim_transport.h"
#include "core/report/run_charts.h"
#include "core/run/simulation.h"
#include "core/run/webhook.h"
#include "core/watch/watch.h"
#include "tests/support/scripted_server.h"
#include "tests/support/support.h"

#include <QJsonDocument>

using namespace bw;
using namespace bw::test;

class WatchTest : public QObject {
    Q_OBJECT

private slots:
    void aWeekOfWatchingStaysSmall()
    {
        const Plan plan = Plan::simulated(
            forWatching(scenarioOf("model=[{name='gpt-4.1'}, {name='gpt-4o'}]\nalert=[{on='breaker_open'}]\n"
                                   "mock.incident=[{model='gpt-4o', at='2d', duration='1d'}]")));
        const SnapshotPtr week =
            simulate(plan, driverOf<WatchDriver>(), {.kind = RunKind::Watch, .stopAfter = 24h * 7 - 1s});
        const TextTable board = statusTable(*week);
        QCOMPARE(board.rows[0].mid(1, 3), (QStringList{"● up", "100%", "10,080"}));
        QCOMPARE(board.rows[1][2], "85.7%");
        QVERIFY(week->timeline.intervals().size() <= Timeline::kMostIntervals);
        QCOMPARE(stretchesOf(trendChart(*week).series[1], 2000).size(), 2);
        QVERIFY(week->totals.bill.all().known <= 7 * *dailyCostOfWatching(*plan.scenario));
        QCOMPARE(std::ranges::count(week->events, EventKind::Alert, &EventRecord::kind), 1);
    }

    void sleepLeavesAGapNotAnOutageOrABurst()
    {
        const Plan plan = Plan::simulated(forWatching(scenarioOf("mock.ttft='3s'")));
        VirtualClock clock;
        SimTransport transport(*plan.scenario, clock);
        Records records;
        RunInfo info;
        WatchDriver driver({plan, clock, transport, records, info, {}, {}});
        driver.start();
        clock.runFor(60s + 500ms); // the second probe is in flight
        clock.jump(8h);
        clock.runFor(100s);
        QCOMPARE(records.count(EventKind::Gap), 1);
        QCOMPARE(records.count(Outcome::Cut), 1);
        QCOMPARE(records.count(Outcome::Ok), 3);
        QCOMPARE(records.requests.size(), 4U);
    }

    void theDaysCapStartsAgainAtMidnight()
    {
        const Plan plan = Plan::simulated(scenarioOf("load.max_spend=1"));
        VirtualClock clock;
        SimTransport transport(*plan.scenario, clock);
        Records records;
        RunInfo info;
        const RunContext context{plan, clock, transport, records, info, {}, {}};
        DailyCap cap(context);
        QCOMPARE(cap.reserve(0.9, {}), SpendCap::Verdict::Reserved);
        QCOMPARE(cap.reserve(0.5, {}), SpendCap::Verdict::AskAgain);
        cap.settle(0.9, 0.9);
        QCOMPARE(cap.reserve(0.5, {}), SpendCap::Verdict::Refused);
        cap.noteDate(QDate::currentDate().addDays(1));
        QCOMPARE(cap.reserve(0.5, {}), SpendCap::Verdict::Reserved);
    }

    void eachAlertFiresOnceAndResolvesOnce_data()
    {
        QTest::addColumn<QString>("rule");
        QTest::addColumn<QString>("fault");
        QTest::newRow("success, hovering at its limit")
            << "on='success_rate', limit=0.9" << "fault=400, share=0.11";
        QTest::newRow("p99") << "on='p99_ms', limit=5000" << "fault='slow', slowdown=20";
        QTest::newRow("retries") << "on='retry_rate', limit=0.05" << "share=0.15";
        QTest::newRow("a breaker that keeps reopening") << "on='breaker_open'" << "share=1";
    }
    void eachAlertFiresOnceAndResolvesOnce()
    {
        QFETCH(QString, rule);
        QFETCH(QString, fault);
        const Ran ran = simulated(
            QString("load.duration='10m'\nalert=[{%1, window='10s'}]\nmock.incident=[{at='1m', duration='5m', %2}]")
                .arg(rule, fault));
        QCOMPARE(ran.records.count(EventKind::Alert), 1);
        QCOMPARE(ran.records.count(EventKind::AlertResolved), 1);
        QCOMPARE(ran.records.events.front().kind, EventKind::IncidentStart);
        QCOMPARE(ran.records.events.back().kind, EventKind::AlertResolved);
    }

    void spendIsJudgedByTheHour()
    {
        // 10 a second at $0.001424 is $51 an hour.
        const QString rule = "load.arrivals='constant'\nalert=[{on='spend_per_hour', window='20s', limit=%1}]";
        QCOMPARE(simulated(rule.arg(45)).records.count(EventKind::Alert), 1);
        QCOMPARE(simulated(rule.arg(55)).records.count(EventKind::Alert), 0);
    }

    void webhooksGetTheirOwnShapeAndStaySecret()
    {
        for (const auto& [format, path] : {std::pair{"json", "detail"},
                                           {"slack", "text"},
                                           {"feishu", "content.text"},
                                           {"dingtalk", "text.content"}}) {
            const ScriptedServer hook(answering(httpAnswer(400, {})));
            const Ran ran = live(QString("notify={webhook='%1/hush', format='%2'}\nalert=[{on='breaker_open'}]\n")
                                     .arg(hook.url(), format) +
                                 "load={rate=50, duration='1s'}\npolicy.retry.max_retries=0\nmock.error_rate=1");
            QCOMPARE(hook.received.size(), 1);
            QVERIFY_HAS(valueAt(QJsonDocument::fromJson(hook.received[0].body).object(), QString(path).split('.'))
                            .toString(),
                        "breaker_open");
            QCOMPARE(ran.records.count(EventKind::WebhookFailed), 1);
            QVERIFY(!readDatabaseFiles(ran.file).contains("hush"));
        }
    }

    void aWebhookRetriesTransientErrorsInOrder()
    {
        const QByteArrayList responses{httpAnswer(503, {}),
                                       httpAnswer(200, "{\"errcode\":0}"),
                                       httpAnswer(200, "{\"errcode\":310000}"),
                                       httpAnswer(200, "{\"code\":200}"),
                                       httpAnswer(200, "{\"errcode\":45009}"),
                                       httpAnswer(204, {})};
        const ScriptedServer hook([&](QTcpSocket& socket, const ScriptedServer::Received&) {
            socket.write(responses.value(hook.received.size() - 1));
        });
        const Scenario scenario = scenarioOf("notify.webhook='" + hook.url() + "'");
        QStringList results;
        {
            Webhook webhook(scenario);
            for (const char* detail : {"a", "b", "c", "d"})
                webhook.post({.kind = EventKind::Gap, .detail = detail}, RunKind::Gateway,
                             [&](const std::string& reason) { results << QString::fromStdString(reason); });
            QTRY_COMPARE_WITH_TIMEOUT(results.size(), 5, 30'000);
        } // the last retry is sent on closing
        QCOMPARE(results, QStringList({"HTTP 503, retrying", "", "code 310000", "", "code 45009, retrying"}));
        QString order;
        for (const auto& request : hook.received)
            order += QJsonDocument::fromJson(request.body)["detail"].toString();
        QCOMPARE(order, "aabcdd");
    }

    void aWebhookFollowsNoRedirect()
    {
        const ScriptedServer elsewhere(answering(httpAnswer(200, "{}")));
        const ScriptedServer hook(answering(httpAnswer(307, {}, "Location: " + elsewhere.url().toUtf8() + "\r\n")));
        const Ran ran = live(QString("notify.webhook='%1'\nalert=[{on='breaker_open'}]\n").arg(hook.url()) +
                             "load={rate=50, duration='1s'}\npolicy.retry.max_retries=0\nmock.error_rate=1");
        QCOMPARE(hook.received.size(), 1);
        QCOMPARE(elsewhere.connections, 0);
        QCOMPARE(ran.records.count(EventKind::WebhookFailed), 1);
    }
};

BREAKWATER_TEST_MAIN(QCoreApplication, WatchTest)
#include "tst_watch.moc"
