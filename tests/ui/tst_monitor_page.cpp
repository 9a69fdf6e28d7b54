#include "tests/support/scripted_server.h"
#include "tests/ui/window_driver.h"
#include "ui/charts/uptime_view.h"
#include "ui/widgets/table_view.h"

#include <QJsonDocument>
#include <QNetworkAccessManager>
#include <QNetworkReply>

using namespace bw;
using namespace bw::test;

class MonitorPageTest : public WindowDriver {
    Q_OBJECT

    QStringList firing()
    {
        QStringList models;
        for (const QStringList& row : find<TableView>("alerts")->table().rows) {
            if (row.last().contains("firing"))
                models << row.first();
        }
        return models;
    }

private slots:
    void init() { launchAfresh(); }
    void cleanup() { quit(); }

    void eachOutageShowsWhileOtherWorkGoesOnAndAfterARestart()
    {
        QStringList down{"a"};
        const ScriptedServer server([&](QTcpSocket& socket, const ScriptedServer::Received& request) {
            const bool fails = down.contains(QJsonDocument::fromJson(request.body)["model"].toString());
            socket.write(fails ? httpAnswer(503, "{}") : goodStream());
        });
        open(QString(
                 "endpoint.url='%1'\nmodel=[{name='a'}, {name='b'}, {name='c'}]\nwatch.every='1s'\ngateway.port=0\n"
                 "alert=[{on='success_rate', limit=0.9, min_requests=1}]")
                 .arg(server.url())
                 .toUtf8());
        click("page.monitor");
        click("watch.toggle");
        const auto today = std::make_shared<QDate>(QDate::currentDate());
        workspace().gateway.today = [today] { return *today; };
        click("gateway.toggle");
        QTRY_COMPARE_WITH_TIMEOUT(firing(), QStringList{"a"}, 20'000);
        QCOMPARE(find<UptimeView>("monitor.0.strip")->bars().last().state, UptimeBar::State::Down);

        click("page.test");
        click("simulate");
        runToTheEnd();
        down << "b";
        QTRY_VERIFY_WITH_TIMEOUT(find("alertNotice")->findChild<QLabel*>()->text().contains("b · Success"), 20'000);
        click("page.monitor");
        QCOMPARE(firing(), (QStringList{"a", "b"}));
        QVERIFY_HAS(text("monitor.2.state"), "up");

        QNetworkAccessManager network;
        QNetworkRequest request(text("gateway.address") + "/chat/completions");
        request.setHeader(QNetworkRequest::ContentTypeHeader, "application/json");
        network.post(request, R"({"model":"c","messages":[{"role":"user","content":"Hi"}]})");
        QTRY_VERIFY_WITH_TIMEOUT(text("gateway.text").contains("100% ok"), 20'000);
        click("gateway.charts");
        QCOMPARE(text("tile.requests"), "1");

        const QString yesterdays = workspace().gateway.file();
        *today = today->addDays(1);
        QTRY_VERIFY_WITH_TIMEOUT(workspace().gateway.file() != yesterdays, 20'000);
        network.post(request, R"({"model":"c","messages":[{"role":"user","content":"Hi"}]})");
        QTRY_COMPARE_WITH_TIMEOUT(workspace().gateway.current()->totals.outcomes[Outcome::Ok], 1, 20'000);

        click("page.monitor");
        pressNext(QMessageBox::Yes);
        relaunch();
        QTRY_COMPARE(text("monitor.0.uptime"), "0%");
        QCOMPARE(text("monitor.2.uptime"), "100%");
        QVERIFY_HAS(text("monitor.2.state"), "not watched");
        QVERIFY(!workspace().isMonitoring());
        editor().loadDemo();
        click("noticeAction");
        QVERIFY(workspace().watch.isRunning() && workspace().gateway.isRunning());
        QTRY_VERIFY(workspace().watch.current());
        QCOMPARE(workspace().watch.current()->scenario->labels(), (QStringList{"a", "b", "c"}));
    }

    void aRunningWatchSaysWhenItIsBehindTheScenario()
    {
        open("watch.every='1h'");
        click("page.monitor");
        click("watch.toggle");
        edit("monitoring");
        type("watch.every", "2h");
        click("setup.done");
        click("watch.restart");
        QTRY_VERIFY(text("watch.text").contains("every 2h") && workspace().watch.current());
        QVERIFY(window().findChild<QWidget*>("watch.restart")->isHidden());
    }

    void theWebhookCanBeTried()
    {
        int status = 200;
        const ScriptedServer hook([&](QTcpSocket& socket, const auto&) { socket.write(httpAnswer(status, "{}")); });
        click("page.monitor");
        click("monitor.editAlerts");
        type("notify.webhook", hook.url());
        click("testWebhook");
        QTRY_COMPARE(text("webhookResult"), "The webhook took the message.");
        QVERIFY_HAS(hook.received.first().body, "Breakwater test");
        status = 404;
        click("testWebhook");
        QTRY_VERIFY(text("webhookResult").contains("HTTP 404"));
    }
};

BREAKWATER_TEST_MAIN(QApplication, MonitorPageTest)
#include "tst_monitor_page.moc"
