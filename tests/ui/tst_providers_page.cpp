#include "core/store/history.h"
#include "tests/support/scripted_server.h"
#include "tests/ui/window_driver.h"
#include "ui/widgets/table_view.h"

#include <QCheckBox>

using namespace bw;
using namespace bw::test;

class ProvidersPageTest : public WindowDriver {
    Q_OBJECT

private slots:
    void init() { launchAfresh(); }
    void cleanup() { quit(); }

    void twoRelaysInTwoCurrenciesMakeAScenarioThatStandsAlone()
    {
        const ScriptedServer first(answering(httpAnswer(503, "{}")));
        const ScriptedServer second(answering(goodStream()));
        addProvider("relay-a", first.url(), "hush-a");
        addProvider("relay-b", second.url(), "hush-b", [this] {
            choose("provider.currency", "CNY");
            type("usd_rate", "8");
            type("model.0.price.input", "80");
            type("model.0.price.output", "160");
            QCOMPARE(find("model.0.price.input")->findChild<QLabel*>()->text(), "CNY / 1M");
        });
        click("providers.use");
        QCOMPARE(editor().scenario().labels(), (QStringList{"relay-a/gpt-4.1", "relay-b/gpt-4.1"}));
        edit("load");
        type("load.requests", "1");
        runToTheEnd();
        QCOMPARE(first.received.first().header("authorization"), "Bearer hush-a");
        QCOMPARE(second.received.first().header("authorization"), "Bearer hush-b");
        QVERIFY_NEAR(*session().whole()->totals.bill.all().total(), (10 * 80 + 2 * 160) / 8e6, 1e-12);
        QCOMPARE(scenarioOf(editor().file().document.text()).models[1].endpoint.url, second.url());

        QDir().mkpath(scratch("evidence"));
        chooseNext(scratch("evidence"));
        chooseUnder("export", 2);
        const auto written = [] {
            return scratch("evidence/") + QDir(scratch("evidence")).entryList({"evidence-*"}).value(0);
        };
        QTRY_VERIFY(QFile::exists(written() + "/evidence.html"));
        QCOMPARE(readCsv(written() + "/failures.csv").size(), first.received.size());
        QCOMPARE(findFilesContaining("hush", scratch()), QStringList());
    }

    void withoutAKeyringAKeyIsMissedBeforeStart()
    {
        const ScriptedServer server(answering(goodStream()));
        addProvider("relay", server.url(), "hush", [this] { QVERIFY(!find("provider.remember")->isEnabled()); });
        QVERIFY_HAS(text("providers.relay.key"), "in memory");
        click("providers.use");
        relaunch();
        QVERIFY_HAS(text("forecastWarnings"), "The key of relay is missing");
        click("start");
        QVERIFY(!session().isRunning());
        answerNext([this](QWidget*) {
            type("endpoint.key", "again");
            click("provider.save");
        });
        click("model.0.mend");
        QTRY_VERIFY(editor().missingKeys().empty());
        QVERIFY(window().findChild<QWidget*>("windowNotice")->isHidden());
        QCOMPARE(server.received.size(), 0);
    }

    void aFileCannotAskForAKeyByName()
    {
        const ScriptedServer own(answering(goodStream()));
        const ScriptedServer other(answering(goodStream()));
        addProvider("relay", own.url(), "hush");
        open(QString("provider.relay.url='%1'\nmodel=[{name='a', provider='relay'}]\nload.requests=1")
                 .arg(other.url())
                 .toUtf8());
        click("page.test");
        runToTheEnd();
        QCOMPARE(other.received.first().header("authorization"), "");

        editor().set({"model", "1"}, QJsonObject{{"name", "b"}, {"provider", "relay"}});
        edit("models");
        choose("model.0.provider", "relay");
        QCOMPARE(editor().scenario().models[0].endpoint.url, own.url());
        QCOMPARE(editor().scenario().models[1].endpoint.url, other.url());
    }

    void aKeyDoesNotFollowItsProviderToAnotherHost()
    {
        addProvider("relay", "http://127.0.0.1:1/v1", "hush");
        answerNext([this](QWidget*) {
            type("endpoint.url", "http://127.0.0.1:2/v1");
            click("provider.save");
        });
        click("providers.relay.edit");
        QTRY_COMPARE(text("providers.relay.key"), "no key");
    }

    void aSecretInAUrlIsRefused()
    {
        click("page.providers");
        answerNext([this](QWidget* dialog) {
            const auto close = qScopeGuard([dialog] { dialog->close(); });
            type("name", "relay");
            type("endpoint.url", "https://relay.example/v1?key=hush-hush-hush");
            type("model.0.name", "a");
            click("provider.save");
            QVERIFY_HAS(text("provider.problem"), "secret");
        });
        click("providers.add");
        QVERIFY(workspace().providers.all().empty());
    }

    void aMeasurementReachesTheOpenScenarioAndTheNextLaunch()
    {
        addProvider("rehearsal", "mock", {});
        click("providers.use");
        click("page.providers");
        answerNext([this](QWidget* dialog) {
            const auto close = qScopeGuard([dialog] { dialog->close(); });
            type("measure.rate", "40\t");
            QVERIFY_HAS(text("measure.cost"), "It should cost up to $0.0");
            QCOMPARE(History().list().size(), 0U);
            click("measure.start");
            QVERIFY_HAS(text("measure.result"), "stored with the provider");
        });
        click("providers.rehearsal.measure");
        QTRY_COMPARE(editor().scenario().models[0].mock.measured.answers, 40);
        relaunch();
        QVERIFY_HAS(find<TableView>("providers.rehearsal.models")->table().rows.first().last(), "40 answers");
    }

    void aPastedEndpointIsKeptAsAProvider()
    {
        const ScriptedServer server(answering(goodStream()));
        edit("models");
        type("endpoint.url", server.url());
        type("endpoint.key", "hush");
        type("model.0.name", "mine");
        answerNext([this](QWidget*) {
            type("name", "home");
            click("provider.save");
        });
        click("keepEndpoint");
        QCOMPARE(editor().scenario().labels(), QStringList{"home/mine"});
        QCOMPARE(editor().keysToSend().models.value(0), "hush");
        click("page.providers");
        click("providers.home.test");
        QTRY_VERIFY(text("providers.home.lastTest").contains("Answered"));
    }
};

BREAKWATER_TEST_MAIN(QApplication, ProvidersPageTest)
#include "tst_providers_page.moc"
