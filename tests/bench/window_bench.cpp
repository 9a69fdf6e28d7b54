// Times the window: its first paint, its longest stall during a run, and a large stored run. Prints JSON.
// Usage: window_bench run SCENARIO | window_bench open | window_bench store-week | window_bench monitor

#include "core/base/platform.h"
#include "core/base/random.h"
#include "core/report/summary.h"
#include "core/store/history.h"
#include "core/store/run_writer.h"
#include "ui/window/console.h"

#include <QAbstractButton>
#include <QApplication>
#include <QElapsedTimer>
#include <QJsonDocument>
#include <QLabel>
#include <QScrollBar>
#include <QTableView>

#include <cstdio>

using namespace bw;

namespace {

double millisOf(const QElapsedTimer& timer)
{
    return static_cast<double>(timer.nsecsElapsed()) / 1e6;
}

/// Runs the event loop until `isDone`. Returns the time taken and the longest that the loop went without turning.
std::pair<double, double> waitUntil(const std::function<bool()>& isDone)
{
    QEventLoop loop;
    QElapsedTimer all;
    QElapsedTimer sinceTurn;
    double longest = 0;
    QTimer beat;
    beat.setTimerType(Qt::PreciseTimer);
    beat.callOnTimeout([&] {
        longest = std::max(longest, millisOf(sinceTurn));
        sinceTurn.start();
        if (isDone())
            loop.quit();
    });
    all.start();
    sinceTurn.start();
    beat.start(2ms);
    loop.exec();
    return {millisOf(all), longest};
}

class PaintWatcher final : public QObject {
public:
    bool eventFilter(QObject* /*watched*/, QEvent* event) override
    {
        hasPainted = hasPainted || event->type() == QEvent::Paint;
        return false;
    }

    bool hasPainted = false;
};

Scenario watched()
{
    return ScenarioFile{
        TomlDocument("watch.every = '1s'\nalert = [{ on = 'success_rate', limit = 0.9 }]\n"
                     "model = [{ name = 'gpt-4.1' }, { name = 'claude-sonnet-4-5' }, { name = 'deepseek-chat' }]")}
        .read();
}

/// The last week of a watch or a gateway, with one request in each `every`.
void storeWeek(RunKind kind, Duration every)
{
    const Scenario scenario = watched();
    RunInfo info;
    info.id = History::newId();
    info.kind = kind;
    info.simulated = true; // so that the writer is waited for
    info.startedAt = QDateTime::currentDateTimeUtc().addDays(-7);
    info.elapsed = 7 * 24h;
    info.stopReason = StopReason::Completed;
    RunWriter writer(History().pathOf(info.id), scenario, info);
    Random random(1, Purpose::Fault, 0);
    for (RequestId id = 1; id * every < info.elapsed; ++id) {
        AttemptRecord attempt;
        attempt.request = id;
        attempt.attempt = 1;
        attempt.model = static_cast<int>(id % 3);
        attempt.sent = Instant{id * every};
        attempt.duration = 400ms + attempt.model * 230ms;
        const bool isInOutage = attempt.model == 0 && id * every > 100h && id * every < 104h;
        attempt.error = isInOutage || random() % 500 == 0 ? ErrorClass::Overloaded : ErrorClass::None;
        attempt.cost = attempt.error == ErrorClass::None ? 0.0001 * (attempt.model + 1) : 0;
        writer.add(attempt);
    }
    writer.finish(info, Totals(scenario.models.size()));
}

void timeMonitor(Console& console, QJsonObject& figures)
{
    const MainWindow& window = console.window();
    console.workspace().settings.setValue("monitor/span", 2);
    QElapsedTimer timer;
    timer.start();
    window.findChild<QAbstractButton*>("page.monitor")->click();
    waitUntil([&] { return window.findChild<QLabel*>("monitor.0.uptime")->text().contains('%'); });
    console.window().repaint();
    figures["monitor_ms"] = millisOf(timer);
}

void timeRun(Console& console, const QString& scenario, QJsonObject& figures)
{
    const RunSession& session = console.workspace().session;
    console.workspace().watch.start(watched(), {}, {});
    console.window().openScenario(scenario);
    console.window().start();
    figures["longest_stall_ms"] = waitUntil([&] { return !session.isRunning(); }).second;
    figures["summary"] = summaryJson(*session.whole());
}

void timeStoredRun(Console& console, QJsonObject& figures)
{
    RunSession& session = console.workspace().session;
    const MainWindow& window = console.window();
    session.open(History().find("last"));
    figures["open_ms"] = waitUntil([&] { return session.whole() != nullptr; }).first;
    window.findChild<QAbstractButton*>("page.requests")->click();
    auto* table = window.findChild<QTableView*>("requestTable");
    figures["list_ms"] = waitUntil([&] { return table->model()->rowCount() > 0; }).first;
    window.findChild<QAbstractButton*>("slowestFirst")->click();
    figures["sort_ms"] = waitUntil([&] { return table->currentIndex().isValid(); }).first;
    QScrollBar* bar = table->verticalScrollBar();
    figures["longest_scroll_frame_ms"] = waitUntil([&] {
                                             bar->setValue(bar->value() + bar->maximum() / 200);
                                             return bar->value() == bar->maximum();
                                         }).second;
    const int all = table->model()->rowCount();
    auto* errors = window.findChild<QComboBox*>("filter.error");
    errors->setCurrentIndex(1);
    emit errors->activated(1);
    figures["filter_ms"] = waitUntil([&] { return table->model()->rowCount() < all; }).first;
}

} // namespace

int main(int argc, char** argv)
{
    platform::prepareProcess();
    const QApplication application(argc, argv);
    QApplication::setOrganizationName("breakwater-bench");
    const QStringList arguments = QApplication::arguments();
    if (arguments.value(1) == "store-week") {
        storeWeek(RunKind::Watch, 20s);
        storeWeek(RunKind::Gateway, 500ms);
        return 0;
    }
    QSettings().clear();
    Console console;
    PaintWatcher watcher;
    console.window().installEventFilter(&watcher);
    waitUntil([&] { return watcher.hasPainted; });
    QJsonObject figures{{"painted_at_epoch_ms", QDateTime::currentMSecsSinceEpoch()}};
    if (arguments.value(1) == "run")
        timeRun(console, arguments.value(2), figures);
    else if (arguments.value(1) == "monitor")
        timeMonitor(console, figures);
    else
        timeStoredRun(console, figures);
    std::puts(QJsonDocument(figures).toJson(QJsonDocument::Compact).constData());
    return 0;
}
