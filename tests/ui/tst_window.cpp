#include "core/report/display.h"
#include "core/store/history.h"
#include "tests/support/scripted_server.h"
#include "tests/ui/window_driver.h"
#include "ui/charts/chart_view.h"
#include "ui/charts/lanes_view.h"
#include "ui/widgets/table_view.h"

#include <QAbstractItemModelTester>
#include <QApplication>
#include <QCheckBox>
#include <QClipboard>
#include <QDialog>
#include <QLineEdit>
#include <QListWidget>
#include <QMenu>
#include <QMimeData>
#include <QPlainTextEdit>
#include <QTextBrowser>

using namespace bw;
using namespace bw::test;

/// The window, driven by mouse and key events.
class WindowTest : public WindowDriver {
    Q_OBJECT

private slots:
    void init()
    {
        QSettings().clear();
        launch();
    }
    void cleanup() { quit(); }

    void theDemoRunsAndItsExportAddsUpToTheTiles()
    {
        runToTheEnd();
        QStringList states;
        for (const Band& band : find<LanesView>("breakers")->rows().first().bands)
            states << band.label;
        QVERIFY(states.contains("open"));
        QVERIFY(states.contains("half-open"));
        QCOMPARE(states.last(), "closed");
        QVERIFY(!find<ChartView>("retries")->chart().isEmpty());
        QVERIFY_HAS(text("finding.0"), "100% of");
        QVERIFY_HAS(text("finding.0"), "gpt-4.1 failed");
        const QList<QPointF> errors = find<ChartView>("errorsByModel")->chart().series.first().points;
        QVERIFY(std::ranges::count(errors, 1.0, &QPointF::y) > 0);
        QCOMPARE(find<ChartView>("cost")->chart().series.last().name, "claude-sonnet-4-5");

        QDir().mkpath(scratch("export"));
        chooseNext(scratch("export"));
        chooseUnder("export", 0);
        QTRY_VERIFY_WITH_TIMEOUT(QFile::exists(scratch("export/report.html")), 30'000);
        const auto requests = readCsv(scratch("export/requests.csv"));
        QCOMPARE(text("tile.requests"), display::count(requests.size()));
        QCOMPARE(text("tile.attempts"), display::count(readCsv(scratch("export/attempts.csv")).size()));
        QCOMPARE(text("tile.cost"), display::money(sumOf(requests, "cost"), "USD"));
    }

    void aPastedUrlKeyAndModelStartAfresh()
    {
        const ScriptedServer server(answering(goodStream()));
        edit("models");
        type("endpoint.key", "hush-key");
        type("endpoint.url", server.url());
        click("start");
        QVERIFY(!session().isRunning());
        QVERIFY(find("model.0.name")->property("invalid").toBool());
        type("model.0.name", "<b>mine</b>");
        edit("load");
        type("load.rate", "100");
        runToTheEnd();
        QCOMPARE(server.received.size(), 20);
        QCOMPARE(server.received.first().header("authorization"), "Bearer hush-key");
        QCOMPARE(text("tile.cost"), "–");

        chooseNext(scratch("mine.toml"));
        QTest::keySequence(&window(), QKeySequence::Save);
        QVERIFY(readFile(scratch("mine.toml")).contains("<b>mine</b>"));
        QVERIFY(!(readFile(scratch("mine.toml")) + readDatabaseFiles(session().file())).contains("hush"));
        edit("models");
        type("endpoint.url", "http://127.0.0.2:1");
        QVERIFY(find<QLineEdit>("endpoint.key")->text().isEmpty());
    }

    void theFormChecksAsOneTypesAndKeepsComments()
    {
        open("# mine\n[load]\nrate = 5 # gentle\n");
        edit("load");
        type("load.duration", "3");
        QVERIFY_HAS(text("forecastWarnings"), "with its unit");
        QTest::keyClicks(find("load.duration"), "0s");
        type("load.rate", "2");
        QTRY_VERIFY(text("forecastDetail").contains("About 60 requests"));
        QTest::keySequence(&window(), QKeySequence::Save);
        QCOMPARE(readFile(scratch("opened.toml")), "# mine\n[load]\nrate = 2 # gentle\nduration = \"30s\"\n");
    }

    void listsAndPricesAreEditedWithoutToml()
    {
        edit("models");
        click("model.1.up");
        click("fold.model.0");
        type("model.0.price.output", "9");
        const Model& first = editor().scenario().models.front();
        QCOMPARE(first.name, "claude-sonnet-4-5");
        QCOMPARE(first.price->rates.output, 9);
        QCOMPARE(first.price->rates.input, 3);
        type("model.1.name", "gpt-4o");
        QCOMPARE(editor().scenario().incidents.at(0).model, "gpt-4o");
        click("model.1.remove");
        edit("trouble");
        click("mock.incident.add");
        type("mock.incident.0.share", "0.5");
        edit("thresholds");
        click("thresholds.add");
        choose("thresholds.2.figure", "TTFT p95");
        type("thresholds.2.limit", "5s");
        QCOMPARE(editor().given({"thresholds", "ttft_ms.p95"}), "< 5s");
        QVERIFY(!editor().problem());
        QCOMPARE(editor().scenario().thresholds.size(), 3);
        QCOMPARE(editor().scenario().incidents.at(0).share, 0.5);
    }

    void jsonInAnExtraFieldIsSentAsJson()
    {
        const ScriptedServer server(answering(goodStream()));
        open(QString("endpoint.url='%1'\nmodel=[{name='a'}]\nload.requests=1\n").arg(server.url()).toUtf8());
        edit("prompt");
        click("fold.prompt.more");
        QCoreApplication::processEvents(); // the fold lays itself out
        click("prompt.extra.add");
        type("prompt.extra.0.name", "response_format");
        type("prompt.extra.0.value", R"({"type": )");
        QVERIFY_HAS(text("forecastWarnings"), "not valid JSON");
        type("prompt.extra.0.value", R"({"type": "json_object"})");
        runToTheEnd();
        QVERIFY_HAS(server.received.first().body, R"("response_format":{"type":"json_object"})");
    }

    void aTypedPriceIsConvertedWhenTheCurrencyChanges()
    {
        open("model=[{name='a', price={input=1, output=2}}]\n");
        edit("general");
        type("currency", "CNY");
        type("usd_rate", "7");
        QCOMPARE(editor().scenario().models[0].price->rates.output, 14);
    }

    void aRouteIsTypedInTheFormAndFollowsARenamedModel()
    {
        open("[[model]]\nname='a'\n[[model]]\nname='b'\n");
        edit("models");
        click("routes.add");
        type("routes.0.name", "big");
        type("routes.0.value", "[['b', 'a']]");
        QCOMPARE(editor().scenario().labelsInOrder(), (QStringList{"b", "a"}));
        type("model.1.name", "z");
        QCOMPARE(editor().scenario().labelsInOrder(), (QStringList{"z", "a"}));
        QCOMPARE(find<QLineEdit>("routes.0.value")->text(), "[[\"z\", \"a\"]]");
    }

    void aNewFallbackIsReadyForItsName()
    {
        edit("models");
        click("addModel");
        QTRY_VERIFY(find("model.2.name")->hasFocus());
    }

    void theProviderPickerFillsInTheEndpoint()
    {
        edit("models");
        QTest::keyClicks(find("endpoint.service"), "Ol");
        type("model.0.name", "gpt-4.1");
        QVERIFY(editor().scenario().endpoint.url.contains("11434"));
        QCOMPARE(editor().scenario().models[0].price->rates.output, 0);
        type("endpoint.url", "https://relay.example");
        QCOMPARE(editor().scenario().models[0].price->rates.output, 8);
    }

    void aFaultInAFoldedFieldIsRevealed()
    {
        open("policy.breaker.probes = 0\n");
        click("start");
        QVERIFY(find("policy.breaker.probes")->hasFocus());
        QVERIFY(text("forecastWarnings").startsWith("Policy › Breakers › Probes: "));
        open("policy.breaker.probs = 1\n");
        QVERIFY_HAS(text("forecastWarnings"), "line 1: policy.breaker.probs: Unknown key");
    }

    void aFaultFoundInTheBackgroundLeadsToItsField()
    {
        open("model=[{name='gpt-4.1'}, {name='unlisted'}]\n");
        click("page.lab");
        clickTab("labTabs", 1);
        find("tune.start");
        // No events are processed before the click, so the forecast cannot report the missing file first.
        editor().set({"load", "trace"}, "missing.csv");
        click("tune.start");
        click("noticeAction");
        QVERIFY(find("load.trace")->hasFocus());
    }

    void theManualOpensAndEveryLinkInItLeadsSomewhere()
    {
        QTest::keyClick(&window(), Qt::Key_F1);
        auto* pages = find<QListWidget>("manualPages");
        auto* view = find<QTextBrowser>("manualText");
        const QRegularExpression link("<a href=.([^\"#]+)");
        for (int row = 0; row < pages->count(); ++row) {
            QTest::mouseClick(pages->viewport(), Qt::LeftButton, {},
                              pages->visualItemRect(pages->item(row)).center());
            QVERIFY2(view->toPlainText().size() > 300, qPrintable(view->source().path()));
            for (const auto& match : link.globalMatch(view->toHtml())) {
                const QUrl target = view->source().resolved(match.captured(1));
                QVERIFY2(target.scheme() != "qrc" || QFile::exists(':' + target.path()), qPrintable(target.path()));
            }
        }
        type("manualSearch", "gpl\r");
        QCOMPARE(view->textCursor().selectedText(), "GPL");
    }

    void theLoadAndFaultsChangeDuringARunAndClosingAsks()
    {
        open("load.duration='5m'\nmock.token_gap='0s'\n");
        click("start");
        type("pace", "60\r");
        chooseUnder("inject", 0);
        QTRY_VERIFY_WITH_TIMEOUT(session().whole()->totals.models[0].breakerOpens > 0, 15'000);
        QCOMPARE(session().whole()->events.first().detail, "rate = 60");
        pressNext(QMessageBox::Cancel);
        QVERIFY(!window().close());
        QVERIFY(session().isRunning());
        click("stop");
        QTRY_VERIFY(text("runStatus").startsWith("Stopped"));
    }

    void editsAreNeverLostSilently()
    {
        edit("load");
        type("load.rate", "7");
        QMimeData dropped;
        dropped.setUrls({QUrl::fromLocalFile(fileWith("dropped.toml", "name='dropped'"))});
        for (const auto answer : {QMessageBox::Cancel, QMessageBox::Discard}) {
            QDragEnterEvent enter({500, 300}, Qt::CopyAction, &dropped, Qt::LeftButton, {});
            QDropEvent drop({500, 300}, Qt::CopyAction, &dropped, Qt::LeftButton, {});
            QApplication::sendEvent(&window(), &enter);
            QApplication::sendEvent(&window(), &drop);
            bool isDialogClosed = false;
            pressNext(answer, [&] { isDialogClosed = true; });
            QTRY_VERIFY(isDialogClosed);
            QCOMPARE(editor().scenario().name, answer == QMessageBox::Cancel ? "Primary outage" : "dropped");
        }
    }

    void aSimulationCanBeZoomedAndDrilledInto()
    {
        const std::size_t stored = History().list().size();
        click("simulate");
        runToTheEnd();
        QCOMPARE(text("badge"), "Simulated");
        QCOMPARE(History().list().size(), stored);
        const QString whole = text("tile.requests");
        QWidget* plot = find("requests")->findChild<QAbstractScrollArea*>()->viewport();
        QTest::mousePress(plot, Qt::LeftButton, {}, {150, 70});
        QTest::mouseRelease(plot, Qt::LeftButton, {}, {300, 70});
        QTRY_VERIFY(text("tile.requests") != whole);
        QVERIFY(find<ChartView>("cost")->chart().x.from > 0);
        click("zoomBack");
        QCOMPARE(text("tile.requests"), whole);

        clickTab("tabs", 5);
        clickRow("errors", 0);
        const QAbstractItemModelTester tester(find<QTableView>("requestTable")->model());
        QTRY_VERIFY(text("storyHeadline").startsWith("Request"));
        click("slowestFirst");
        QTRY_VERIFY(text("storyHeadline").contains(display::span(session().whole()->totals.latency.max())));
        click("copyStory");
        QVERIFY_HAS(QApplication::clipboard()->text(), "503 · overloaded");
        QVERIFY_HAS(QApplication::clipboard()->text(), "went on waiting between retries");

        click("page.test");
        auto* lanes = find<LanesView>("breakers");
        QTest::mouseClick(lanes, Qt::LeftButton, {},
                          lanes->rectOfBand(0, lanes->rows().first().bands[1]).center().toPoint());
        QTRY_COMPARE(find<QTableView>("requestTable")->model()->index(0, 3).data().toString(), "claude-sonnet-4-5");
        chooseUnder("export", 1);
        QTRY_COMPARE(History().list().size(), stored + 1);
    }

    void aRemovedModelComesBackWithItsIncidents()
    {
        const QString before = editor().file().document.text();
        edit("models");
        click("model.0.remove");
        QVERIFY(editor().scenario().incidents.empty());
        click("noticeAction");
        QCOMPARE(editor().file().document.text(), before);
        QVERIFY(window().findChild<QWidget*>("undoNotice")->isHidden());
    }

    void theScenarioAndPageComeBackWithoutTheirSecrets()
    {
        open("# Mine.\nload.rate = 3\n");
        edit("load");
        type("load.rate", "4");
        click("page.lab");
        relaunch();
        QVERIFY(find<QAbstractButton>("page.lab")->isChecked());
        QCOMPARE(editor().file().document.text(), "# Mine.\nload.rate = 4\n");
        QCOMPARE(editor().file().path, scratch("opened.toml"));
        QVERIFY(editor().isModified());

        editor().set({"notify", "webhook"}, "https://hooks.example/hush");
        pressNext(QMessageBox::Discard);
        relaunch();
        QCOMPARE(editor().file().document.text(), "# Mine.\nload.rate = 3\n");

        // As after a crash.
        editor().set({"notify", "webhook"}, "https://hooks.example/hush");
        quit();
        launch();
        QCOMPARE(editor().scenario().monitoring.webhook, "${BREAKWATER_WEBHOOK}");
        QCOMPARE(editor().file().path, "");
    }

    void aRequestShowsWhatWasSentAndIsFoundByItsId()
    {
        int served = 0;
        const ScriptedServer server([&](QTcpSocket& socket, const auto&) {
            socket.write(goodStream().replace("200 OK\r\n", "200 OK\r\nX-Request-Id: id-" +
                                                                QByteArray::number(++served) +
                                                                "x\r\nx-ratelimit-remaining-requests: 7\r\n"));
        });
        open(QString("endpoint.url='%1'\nmodel=[{name='a'}]\nload={users=1, requests=5}\nprompt.text='Name a bird'")
                 .arg(server.url())
                 .toUtf8());
        runToTheEnd();
        click("page.requests");
        type("filter.text", "ID-3x");
        QTRY_COMPARE(text("requestCount"), "Requests: 1");
        clickRow("requestTable", 0);
        click("copyStory");
        for (const char* fact : {"10 tokens in, 2 out", "finish reason stop", "request id id-3x",
                                 "x-ratelimit-remaining-requests: 7", " UTC"})
            QVERIFY_HAS(QApplication::clipboard()->text(), fact);
        click("story.sent");
        QVERIFY_HAS(find<QPlainTextEdit>("storyText")->toPlainText(), "Name a bird");
        click("story.received");
        QCOMPARE(find<QPlainTextEdit>("storyText")->toPlainText(), "Hello");
        click("copyCurl");
        QVERIFY_HAS(QApplication::clipboard()->text(), server.url() + "/chat/completions");
        type("filter.text", "hello");
        QTRY_COMPARE(text("requestCount"), "Requests: 5");
        QVERIFY(!readDatabaseFiles(session().file()).contains("Hello"));
    }

    void aChartSavesAsPngAndSvg()
    {
        for (const int choice : {0, 1}) {
            const QString path = scratch(choice == 0 ? "chart.png" : "chart.svg");
            QWidget* plot = find("cost")->findChild<QAbstractScrollArea*>()->viewport();
            // Fires in the menu's own event loop.
            QTimer::singleShot(0, this, [this, choice, path] {
                auto* menu = qobject_cast<QMenu*>(QApplication::activePopupWidget());
                chooseNext(path);
                chooseInMenu(menu, choice);
            });
            QContextMenuEvent request(QContextMenuEvent::Mouse, {50, 50}, {50, 50});
            QApplication::sendEvent(plot, &request);
            QVERIFY(readFile(path).startsWith(choice == 0 ? "\x89PNG" : "<svg"));
        }
    }

    void theLabComparesTunesAndSweeps()
    {
        open("load.duration='10s'\npolicy.preset='none'\nmock={error_rate=0.1, "
             "slots=200}\nthresholds={success_rate='>= 0.97', 'latency_ms.p99'='< 9000'}\n");
        click("page.lab");
        click("compare.start");
        QVERIFY_HAS(text("compare.caveats"), "defaults, not measurements");
        QCOMPARE(find<TableView>("compare.table")->table().columns.size(), 4);
        clickTab("labTabs", 1);
        click("tune.start");
        QVERIFY_HAS(text("tune.text"), "Policies simulated");
        click("tune.apply");
        QVERIFY_HAS(text("tune.stale"), "has been applied");
        QVERIFY(editor().scenario().policy.eachModel.retry.maxRetries > 0);
        QCOMPARE(find<QPushButton>("tune.apply")->text(), "Applied");
        clickTab("labTabs", 2);
        click("sweep.start");
        QVERIFY_HAS(text("sweep.text"), "The highest rate that held");
        edit("load");
        type("load.duration", "11s");
        click("setup.done");
        QVERIFY_HAS(text("sweep.stale"), "has changed");

        click("page.history");
        clickTab("historyTabs", 1);
        clickRow("labHistory", 1);
        QCOMPARE(find<TableView>("labHistory")->table().rows[1][1], "Tune");
        QVERIFY_HAS(text("labResult.text"), "Policies simulated");
        QDir().mkpath(scratch("kept"));
        chooseNext(scratch("kept"));
        click("labHistory.export");
        QVERIFY_HAS(readFile(scratch("kept/decision.html")), "Half fail");
    }

    void realProvidersAreComparedLiveUnlessTheyWereMeasured()
    {
        open("endpoint.url='http://127.0.0.1:1/v1'\nmodel=[{name='a'}, {name='b'}]\n");
        click("page.lab");
        QVERIFY(find<QCheckBox>("compare.simulate")->isChecked());
        QTest::keyClick(find("compare.of"), Qt::Key_Down);
        QVERIFY(!find<QCheckBox>("compare.simulate")->isChecked());
    }

    void theDecisionOnModelsAdvisesNoSettings()
    {
        open("provider={a.url='mock', b.url='mock'}\nmodel=[{name='gpt-4.1', provider='a'}, {name='gpt-4o', "
             "provider='b'}]\n"
             "load.duration='20s'\nmock.models.'a/gpt-4.1'.error_rate=0.3\n");
        click("page.lab");
        click("compare.start");
        click("compare.apply");
        QCOMPARE(editor().scenario().labels().first(), "b/gpt-4o");
        QDir().mkpath(scratch("models"));
        chooseNext(scratch("models"));
        click("compare.export");
        QTRY_VERIFY(QFile::exists(scratch("models/decision.html")));
        QVERIFY(!readFile(scratch("models/decision.html")).contains("max_retries"));
    }

    void aFitJoinsTheOpenScenario()
    {
        open("# Mine.\nload={rate=200, requests=40}\nmock={ttft='5ms', "
             "token_gap='0s'}\npolicy.retry.max_retries=7\n");
        runToTheEnd();
        click("page.history");
        clickRow("history", 0);
        click("history.calibrate");
        click("history.attach");
        QCOMPARE(editor().scenario().models[0].mock.measured.answers, 40);
        QCOMPARE(editor().scenario().policy.eachModel.retry.maxRetries, 7);
        QVERIFY_HAS(editor().file().document.text(), "# Mine.");
    }

    void thePlaygroundStreamsAndCopiesNoKey()
    {
        const ScriptedServer server(answering(goodStream()));
        open("endpoint={url='" + server.url().toUtf8() +
             "', headers={X='hush-header'}}\nmodel=[{name='a'}, {name='b'}]\n");
        edit("models");
        type("endpoint.key", "hush-key");
        click("page.playground");
        type("playground.prompt", "it's me");
        chooseUnder("playground.targets", 1);
        click("playground.send");
        QTRY_COMPARE(find<QPlainTextEdit>("playground.answer.1")->toPlainText(), "it's me\nHello");
        QTRY_VERIFY(find("playground.new")->isEnabled());
        type("playground.prompt", "and then?");
        click("playground.send");
        QTRY_COMPARE(server.received.size(), 4);
        QVERIFY_HAS(server.received.last().body,
                    R"({"role":"assistant","content":"Hello"},{"role":"user","content":"and then?"})");
        type("playground.prompt", "more");
        click("playground.curl");
        const QString command = QApplication::clipboard()->text();
        QVERIFY2(command.contains(R"('Authorization: Bearer '"${API_KEY}")") && command.contains(R"(it'\''s me)") &&
                     !command.contains("hush"),
                 qPrintable(command));
        edit("models");
        click("testConnection");
        QTRY_COMPARE(text("doctorStatus"), "Every model answers.");
    }

    void storedRunsAreOpenedComparedAndDeleted()
    {
        for (const char* rate : {"100", "200"})
            live(QString("load={requests=10, rate=%1}\nmock={ttft='1ms', token_gap='0s'}").arg(rate));
        const std::size_t stored = History().list().size();
        click("page.history");
        clickRow("history", 0);
        QCOMPARE(find<TableView>("history")->table().rows.first().last(), "load.rate 100 → 200");
        clickRow("history", 1, Qt::ControlModifier);
        click("history.compare");
        QCOMPARE(find<TableView>("historyResults.table")->table().rows,
                 (QList<QStringList>{{"Load › Requests/s", "load.rate", "100", "200"}}));
        clickRow("history", 1);
        pressNext(QMessageBox::Yes);
        click("history.delete");
        QTRY_COMPARE(find<TableView>("history")->table().rows.size(), static_cast<qsizetype>(stored) - 1);
        clickRow("history", 0);
        QTest::keyClick(find("history"), Qt::Key_Return);
        QTRY_COMPARE(text("tile.requests"), "10");
    }

    void tabGoesOnceThroughEverythingInReadingOrder()
    {
        edit("models");
        click("addModel");
        find("model.2.name");
        QWidget* first = find("page.test");
        first->setFocus();
        QStringList visited;
        do {
            visited << window().focusWidget()->objectName();
            QTest::keyClick(window().focusWidget(), Qt::Key_Tab);
        } while (!first->hasFocus() && visited.size() < 200);
        const QStringList landmarks{"page.test",    "scenario",          "setup.models", "setup.general",
                                    "start",        "setup.done",        "model.0.name", "model.2.name",
                                    "endpoint.url", "fold.endpoint.more"};
        visited.removeIf([&](const QString& name) { return !landmarks.contains(name); });
        QCOMPARE(visited.join(' '), landmarks.join(' '));
        QTest::keyClick(first, Qt::Key_Tab, Qt::ShiftModifier);
        QCOMPARE(window().focusWidget()->objectName(), "routes.add");
    }

    void withoutATemporaryFolderNoStoredRunIsLost()
    {
        const QByteArray usual = qgetenv("TMPDIR");
        qputenv("TMPDIR", fileWith("not-a-folder", "").toUtf8());
        quit();
        launch();
        usual.isEmpty() ? qunsetenv("TMPDIR") : qputenv("TMPDIR", usual);
        open("load={requests=1, rate=100}\nmock={ttft='1ms', token_gap='0s'}");
        runToTheEnd();
        const QString first = session().file();
        runToTheEnd();
        QVERIFY(session().file() != first);
        QVERIFY(QFile::exists(first));
        click("simulate");
        click("start");
        QVERIFY_HAS(find("windowNotice")->findChild<QLabel*>()->text(), "temporary folder");
    }

    void theLanguageChangesWithoutLosingEdits()
    {
        edit("load");
        type("load.rate", "7");
        click("page.playground");
        QTest::keyClicks(find<QPlainTextEdit>("playground.prompt"), "Hello");
        window().findChild<QAction*>("language.zh_CN")->trigger();
        QCoreApplication::processEvents();
        QCOMPARE(find<QPlainTextEdit>("playground.prompt")->toPlainText(), "Hello");
        find<QPlainTextEdit>("playground.prompt")->clear();
        window().findChild<QAction*>("language.zh_CN")->trigger();
        QTRY_COMPARE(find<QPushButton>("playground.send")->text(), "发送");
        click("page.test");
        edit("load");
        QVERIFY(editor().isModified());
        QCOMPARE(find<QLineEdit>("load.rate")->text(), "7");
        click("fold.load.more");
        QTest::keyClick(find("load.arrivals"), Qt::Key_Down);
        QCOMPARE(find<QComboBox>("load.arrivals")->currentText(), "等间隔");
        QCOMPARE(editor().given({"load", "arrivals"}).toString(), "constant");
        const QByteArray translations = readFile(BREAKWATER_SOURCE "/resources/translations/breakwater_zh_CN.ts");
        QVERIFY(!translations.contains("type=\"unfinished\""));
    }
};

BREAKWATER_TEST_MAIN(QApplication, WindowTest)
#include "tst_window.moc"
