#include "core/report/terms.h"
#include "tests/support/scripted_server.h"
#include "tests/ui/window_driver.h"
#include "ui/charts/chart_view.h"
#include "ui/charts/lanes_view.h"
#include "ui/form/key_titles.h"
#include "ui/widgets/table_view.h"

#include <QAbstractButton>
#include <QDialog>
#include <QHeaderView>
#include <QMenu>
#include <QScrollBar>
#include <QStyleOptionComboBox>

using namespace bw;
using namespace bw::test;

namespace {

/// In so narrow a window, a table may scroll sideways.
constexpr int kSmallestWidth = 960;

/// Its own words are single letters, so that any English in the window is ours.
constexpr auto kScenario = R"(
name = "Primary outage"
load = { rate = 20, duration = "20s" }
prompt = { input_tokens = 400, output_tokens = 60 }
policy.breaker.open_for = "4s"
thresholds.success_rate = ">= 0.99"
watch.every = "1s"
gateway.port = 0
alert = [{ on = "p99_ms", limit = 1, min_requests = 1 }, { on = "spend_per_hour", limit = 900 }]
model = [{ name = "gpt-4.1" }, { name = "claude-sonnet-4-5" }]
[mock]
ttft = "200ms"
token_gap = "2ms"
slots = 40
incident = [{ at = "3s", duration = "5s", model = "gpt-4.1", fault = "stream_error", share = 0.05 },
            { at = "9s", duration = "6s", model = "gpt-4.1", fault = "503", share = 0.45 }]
)";

/// What a Chinese reader expects in Latin letters: names, units, keys as the file has them, and servers' words.
QString withoutNames(QString text)
{
    static const QRegularExpression names(
        R"(The mock provider[^.]*\.|(https?://|/tmp/)\S+|[a-z_]+(\.[a-z_0-9]+)+|success_rate|gpt-4\.1|claude-[\w-]+|)"
        R"(tune --for|litellm|openai(-sdk)?|anthropic|azure|responses|completions|embeddings|metrics|max_\w*tokens|json|slack|mock|auto|curl|false|true|tokens?|Webhook|)"
        R"(req_\d+|结束原因 \w+|Retry-After|Breakwater|Language|English|Ctrl|Enter|Shift|LiteLLM|OpenAI|tenacity|Resilience4j|[A-Z]{2,}|)"
        R"(\b(p\d\d|[a-z]{1,2}|kB)\b)");
    return text.remove(names);
}

QStringList textsOf(const QAbstractItemModel& model)
{
    QStringList texts;
    for (int column = 0; column < model.columnCount(); ++column) {
        texts << model.headerData(column, Qt::Horizontal).toString();
        for (int row = 0; row < std::min(model.rowCount(), 40); ++row)
            texts << model.index(row, column).data().toString();
    }
    return texts;
}

QStringList textsOf(const QWidget* widget)
{
    QStringList texts{widget->accessibleName()};
    if (widget->property("role") == "help")
        return {}; // it quotes keys and values as the file has them
    if (const auto* line = qobject_cast<const QLineEdit*>(widget))
        texts << line->placeholderText();
    else if (qobject_cast<const QLabel*>(widget) || qobject_cast<const QAbstractButton*>(widget))
        texts << widget->property("text").toString();
    if (const auto* box = qobject_cast<const QComboBox*>(widget); box && !box->objectName().endsWith("service"))
        texts << textsOf(*box->model());
    if (const auto* table = qobject_cast<const QTableView*>(widget))
        texts << textsOf(*table->model());
    if (widget->objectName() == "configExport.text")
        texts << widget->property("plainText").toString().split('\n').filter("# ");
    if (const auto* view = qobject_cast<const ChartView*>(widget)) {
        texts << view->chart().note << view->chart().x.title << view->chart().whenEmpty;
        for (const Series& series : view->chart().series)
            texts << series.name;
    }
    if (const auto* lanes = qobject_cast<const LanesView*>(widget)) {
        for (const BandRow& row : lanes->rows()) {
            texts << row.name;
            for (const Band& band : row.bands)
                texts << band.label;
        }
    }
    return texts;
}

/// The text that does not fit its widget, if any.
QString clippedIn(const QWidget* widget)
{
    const auto unlessFits = [&](const QString& text, int room) {
        return widget->fontMetrics().horizontalAdvance(text) > room ? text : QString();
    };
    if (const auto* label = qobject_cast<const QLabel*>(widget);
        label && !label->text().isEmpty() && !label->property("elides").toBool()) {
        const bool fits = label->wordWrap() ? label->heightForWidth(label->width()) <= label->height()
                                            : label->sizeHint().width() <= label->width();
        return fits ? QString() : label->text();
    }
    if (const auto* button = qobject_cast<const QAbstractButton*>(widget))
        return unlessFits(button->text().remove('&'), button->width() - 4);
    if (const auto* line = qobject_cast<const QLineEdit*>(widget); line && line->text().isEmpty())
        return unlessFits(line->placeholderText(), line->width() - 16);
    QString clipped;
    if (const auto* box = qobject_cast<const QComboBox*>(widget)) {
        QStyleOptionComboBox option;
        option.initFrom(box);
        const int room =
            box->style()->subControlRect(QStyle::CC_ComboBox, &option, QStyle::SC_ComboBoxEditField, box).width();
        for (int index = 0; index < box->count(); ++index)
            clipped += unlessFits(box->itemText(index), room);
    }
    if (const auto* table = qobject_cast<const QTableView*>(widget);
        table && table->horizontalScrollBar()->maximum() > 0 && table->window()->width() > kSmallestWidth)
        return "the last column of " + table->objectName();
    if (const auto* header = qobject_cast<const QHeaderView*>(widget)) {
        for (int section = 0; section < header->count(); ++section) {
            if (header->sectionSizeHint(section) > header->sectionSize(section))
                clipped += header->model()->headerData(section, Qt::Horizontal).toString();
        }
    }
    if (const auto* area = qobject_cast<const QScrollArea*>(widget);
        area && area->horizontalScrollBarPolicy() == Qt::ScrollBarAlwaysOff &&
        area->horizontalScrollBar()->maximum() > 0)
        return "the right edge of a scrolling area";
    return clipped;
}

void saveScreenshot(const QString& view, QWidget* widget)
{
    if (const QString directory = qEnvironmentVariable("BREAKWATER_SHOTS"); !directory.isEmpty())
        widget->grab().save(QString("%1/%2-%3.png").arg(directory, view, QTest::currentDataTag()));
}

} // namespace

/// Every view on a small screen, in each language and theme: nothing clipped, untranslated or without a name for a
/// screen reader. With BREAKWATER_SHOTS set to a folder, it leaves a picture of each there.
class ViewsTest : public WindowDriver {
    Q_OBJECT

    QStringList m_faults;
    QSize m_size;

    void look(const QString& view, QWidget* top = nullptr)
    {
        QFETCH(const QString, language);
        top = top ? top : &window();
        waitUntilIdle();
        saveScreenshot(view, top);
        const auto fault = [&](const char* kind, const QString& what) {
            if (!std::ranges::any_of(m_faults, [&](const QString& known) { return known.endsWith(kind + what); }))
                m_faults << view + kind + what;
        };
        if (top == &window() && top->size() != m_size)
            fault(" needs a window that is wider: ", QString::number(top->width()));
        static const QRegularExpression latin("[A-Za-z]{3}");
        for (const QWidget* widget : top->findChildren<QWidget*>()) {
            if (!widget->isVisible())
                continue;
            if (const QString clipped = clippedIn(widget); !clipped.isEmpty())
                fault(" clips ", clipped);
            const bool isInput = qobject_cast<const QLineEdit*>(widget) || qobject_cast<const QComboBox*>(widget) ||
                                 qobject_cast<const QTableView*>(widget);
            if (isInput && widget->accessibleName().isEmpty() && widget->parentWidget()->accessibleName().isEmpty())
                fault(" has no accessible name for ", widget->objectName());
            for (const QString& text : language == "en" ? QStringList() : textsOf(widget)) {
                if (withoutNames(text).contains(latin))
                    fault(" does not translate ", text);
            }
        }
    }

    void lookAtTabs(const QString& view, std::initializer_list<int> tabs)
    {
        for (const int tab : tabs) {
            clickTab("tabs", tab);
            look(view + QString::number(tab));
        }
    }

    void lookAtEmptyPages()
    {
        for (const Page page : allOf<Page>()) {
            click("page." + textOf(page));
            look("empty-" + textOf(page));
        }
        click("page.test");
    }

    void lookAtARun()
    {
        click("simulate");
        runToTheEnd();
        look("run");
        click("expandTables");
        lookAtTabs("run", {3, 4, 5, 6, 1});
        click("expandTables");
        click("page.requests");
        click("slowestFirst");
        find("waterfall");
        look("story");
        chooseUnder("export", 1);
        QTRY_VERIFY(!session().isUnkept());
    }

    void lookAtTheLab()
    {
        click("page.lab");
        int tab = 0;
        for (const QString tool : {"compare", "tune", "sweep"}) {
            clickTab("labTabs", tab++);
            click(tool + ".start");
            find(tool + ".text");
            look(tool);
        }
        // The search must have offered a change, or its button and table were not checked.
        QVERIFY(window().findChild<QPushButton*>("tune.apply"));
        clickTab("labTabs", tab);
        look("export-config");
        lookAtTheDrill(tab + 1);
    }

    void lookAtTheDrill(int tab)
    {
        clickTab("labTabs", tab);
        look("drill-empty");
        choose("drill.subject", Tr::tr("A running program"));
        const quint16 port = findFreePort();
        type("drill.port", QString::number(port));
        click("drill.start");
        for (const QString ending : {"drill.answered", "drill.reported"}) {
            QTRY_VERIFY(!find(ending)->isEnabled());
            QTcpSocket program;
            program.connectToHost(QHostAddress::LocalHost, port);
            program.write("POST /v1/chat/completions HTTP/1.1\r\nContent-Length: 2\r\n\r\n{}");
            QTRY_VERIFY(program.bytesAvailable() > 0 && find(ending)->isEnabled());
            click(ending);
        }
        QCOMPARE(text("drill.healthy"), Tr::tr("Passed"));
        QCOMPARE(text("drill.server_error"), Tr::tr("Failed"));
        look("drill-running");
        click("drill.cancel");
        QVERIFY(find("drill.export")->isEnabled());
    }

    void lookAtSessionsAndSizing()
    {
        ScriptedServer server(answering(httpAnswer(
            200, "vllm:num_requests_running 4\nvllm:num_requests_waiting 2\nvllm:kv_cache_usage_perc 0.4\n")));
        open("name='Agent sessions'\nendpoint.metrics='" + server.url().toUtf8() +
             "'\nload={users=4, duration='2s'}\nprompt.output_tokens=10\n"
             "mock={ttft='20ms', token_gap='5ms', gap_per_stream='1ms', slots=8, cache_ttl='1m'}\n");
        click("page.test");
        edit("prompt");
        click("session.on");
        type("session.turns", "4");
        look("setup-sessions");
        click("setup.done");
        click("simulate");
        click("start");
        QTRY_VERIFY_WITH_TIMEOUT(
            session().shown() && session().shown()->totals.sessions.ok > 0 && !session().isLive(), 60'000);
        click("showTokens");
        find("serverQueue");
        look("server");
        clickTab("tabs", 2);
        click("expandTables");
        QCOMPARE(find<TableView>("turns")->table().rows.size(), 4);
        look("sessions");
        click("expandTables");

        click("page.lab");
        clickTab("labTabs", 2);
        QTest::keyClick(find("sweep.kind"), Qt::Key_Down);
        type("sweep.users", "1 2 4 8 16");
        click("sweep.start");
        find("sweep.export"); // shown again once the sweep has ended
        QCOMPARE(find<TableView>("sweep.table")->table().rows.size(), 5);
        look("sizing");
    }

    void lookAtLiveRuns()
    {
        click("page.playground");
        type("playground.prompt", "?");
        click("playground.send");
        find("waterfall");
        look("playground");
        edit("models");
        click("testConnection");
        QTRY_VERIFY_WITH_TIMEOUT(text("doctorStatus") == Tr::tr("Every model answers."), 30'000);
        look("doctor", find("doctor"));
        find("doctor")->close();
        window().activateWindow();
        click("page.monitor");
        click("gateway.toggle");
        click("watch.toggle");
        QTRY_VERIFY_WITH_TIMEOUT(text("monitor.1.uptime") == "100%", 30'000);
        look("monitor");
        click("watch.charts");
        lookAtTabs("watch", {0});
        click("page.monitor");
        click("gateway.toggle");
        click("watch.toggle");
        QTRY_VERIFY(!workspace().isMonitoring());
    }

    void lookAtTheProviders()
    {
        addProvider("a", "mock", {});
        addProvider("b", "http://127.0.0.1:1/v1", "k", [this] {
            choose("provider.currency", "CNY");
            type("usd_rate", "7.2");
            type("model.0.price.input", "10");
            look("provider-dialog", find("providerDialog"));
        });
        answerNext([this](QWidget* dialog) {
            type("measure.rate", "40\t");
            look("measure", dialog);
            click("measure.start");
            find("measure.result");
            look("measured", dialog);
            dialog->close();
        });
        click("providers.a.measure");
        QTRY_VERIFY(workspace().providers.all().front().measuredAt.isValid());
        window().activateWindow();
        look("providers");
        editor().load(ScenarioFile::demo());
        click("providers.use");
        look("setup-providers");
    }

    void lookAtTheHistory()
    {
        click("page.history");
        clickRow("history", 0);
        clickRow("history", 2, Qt::ControlModifier);
        click("history.compare");
        find("historyResults.table");
        look("history");
        clickRow("history", 2);
        click("history.calibrate");
        find("history.attach");
        look("calibration");
        answerNext([this](QWidget* dialog) {
            look("limits", dialog);
            dialog->close();
        });
        click("history.limits");
        window().activateWindow();
        clickTab("historyTabs", 1);
        clickRow("labHistory", 1);
        look("lab-history");
    }

    void lookAtTheWholeForm()
    {
        for (const Section section : allOf<Section>()) {
            click(section == Section::Monitoring ? "page.monitor" : "page.test");
            edit(textOf(section));
            look("setup-" + textOf(section));
            QWidget* form = find("setup")->findChild<QStackedWidget*>()->currentWidget();
            for (int depth = 0; depth < 3; ++depth) {
                for (QPushButton* fold :
                     form->findChildren<QPushButton*>(QRegularExpression(R"(^fold\.(?!model\.1))")))
                    fold->setChecked(true);
            }
            look("whole-" + textOf(section), form->findChild<QWidget*>("content"));
        }
        edit("load");
        for (const QString kind : {"users", "ramps", "trace"}) {
            QTest::keyClick(find("load.kind"), Qt::Key_Down);
            look("setup-" + kind);
        }
    }

private slots:
    void cleanup() { quit(); }

    void everyViewIsWhole_data()
    {
        QTest::addColumn<QString>("language");
        QTest::addColumn<QString>("theme");
        for (const char* language : {"en", "zh_CN"}) {
            for (const char* theme : {"light", "dark"})
                QTest::addRow("%s-%s", language, theme) << language << theme;
        }
    }

    void everyViewIsWhole()
    {
        QFETCH(const QString, language);
        QFETCH(const QString, theme);
        QSettings().clear();
        QSettings().setValue("language", language);
        QSettings().setValue("theme", theme);
        qputenv("BREAKWATER_DATA", scratch(QTest::currentDataTag()).toUtf8());
        m_faults.clear();
        launch();
        m_size = theme == "light" ? QSize(1366, 728) : QSize(kSmallestWidth, 600);
        if (const QStringList size = qEnvironmentVariable("BREAKWATER_SHOT_SIZE").split('x'); size.size() == 2)
            m_size = {size[0].toInt(), size[1].toInt()};
        window().resize(m_size);
        lookAtEmptyPages();
        open(kScenario);
        lookAtARun();
        lookAtTheLab();
        lookAtLiveRuns();
        lookAtTheHistory();
        lookAtTheWholeForm();
        lookAtTheProviders();
        lookAtSessionsAndSizing();
        QTest::keyClick(&window(), Qt::Key_F1);
        look("manual", find("manual"));
        for (const QString& fault : std::as_const(m_faults))
            qWarning().noquote() << fault;
        QCOMPARE(m_faults.size(), 0);
    }

    void liveRunFitsTheSmallestWindow_data()
    {
        QTest::addColumn<QString>("language");
        QTest::addRow("en") << "en";
        QTest::addRow("zh_CN") << "zh_CN";
    }

    /// With every indicator of the run bar visible, and with latencies of each text width.
    void liveRunFitsTheSmallestWindow()
    {
        QFETCH(const QString, language);
        QSettings().clear();
        QSettings().setValue("language", language);
        launch();
        window().resize(kSmallestWidth, 600);
        open("name='Primary outage'\nload={users=1, duration='10m'}\nmodel=[{name='gpt-4.1'}]\n");
        click("start");
        QTRY_VERIFY(session().whole());
        Snapshot laggingRun = *session().whole();
        laggingRun.info.lag.longest = 1h;
        for (Duration latency = 235us; latency < 1h; latency *= 10) {
            laggingRun.totals.latency = {};
            laggingRun.totals.latency.add(latency);
            session().follow(std::make_shared<const Snapshot>(laggingRun));
            for (const QLabel* tile : window().findChildren<QLabel*>(QRegularExpression(R"(^tile\.\w+$)")))
                QCOMPARE(clippedIn(tile), "");
        }
        session().zoomTo({Instant{}, Instant{1s}});
        find("zoomBack");
        session().follow(std::make_shared<const Snapshot>(laggingRun));
        QCOMPARE(window().findChild<QLabel*>("badge")->text(), Tr::tr("Client lagging"));
        // Only layout events, since the live run's next snapshot would remove the badge.
        for (const QWidget* widget = find("badge"); widget; widget = widget->parentWidget())
            QCoreApplication::sendPostedEvents(nullptr, QEvent::LayoutRequest);
        saveScreenshot("lagging", &window());
        QCOMPARE(window().width(), kSmallestWidth);
    }

    void everyErrorAndKeyHasANameInChinese()
    {
        QSettings().setValue("language", "zh_CN");
        launch();
        for (const ErrorClass error : allOf<ErrorClass>())
            QVERIFY2(error == ErrorClass::None || termOf(error) != textOf(error), nameOf(error).data());
        QCOMPARE(titleOf({"model", "1", "policy", "retry", "base"}), "模型 2 › 重试 › 首次等待");
        QCOMPARE(titleOf({"mock", "models", "gpt-4.1", "ttft"}), "模拟服务 › gpt-4.1 › 首 token");
        QCOMPARE(titleOf({"thresholds", "cost.total"}), "阈值 › cost.total");
        QCOMPARE(titleOf({"load", "nonsense"}), "");
    }
};

BREAKWATER_TEST_MAIN(QApplication, ViewsTest)
#include "tst_views.moc"
