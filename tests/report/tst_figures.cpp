#include "core/load/load_test.h"
#include "core/metrics/ledger.h"
#include "core/report/event_detail.h"
#include "core/report/lag_text.h"
#include "core/report/prometheus.h"
#include "core/report/run_charts.h"
#include "core/report/summary.h"
#include "core/report/tables.h"
#include "core/scenario/tree.h"
#include "core/store/run_reader.h"
#include "tests/support/support.h"

#include <QRandomGenerator>

using namespace bw;
using namespace bw::test;

namespace {

/// The area under a series as it is drawn.
double areaOf(const Series& series, qsizetype mostPoints)
{
    double area = 0;
    for (const QList<QPointF>& line : stretchesOf(series, mostPoints)) {
        for (qsizetype index = 1; index < line.size(); ++index)
            area += (line[index].x() - line[index - 1].x()) * (line[index].y() + line[index - 1].y()) / 2;
    }
    return area;
}

/// Requests at random moments, of which two in five are ok.
SnapshotPtr randomRun(Duration length, int requests, QRandomGenerator random)
{
    Ledger ledger(std::make_shared<const Scenario>(scenarioOf("")));
    std::vector<Instant> times(requests);
    std::ranges::generate(times, [&] { return Instant{scaled(length, random.generateDouble())}; });
    std::ranges::sort(times);
    for (const Instant due : times) {
        RequestRecord request;
        request.due = due;
        request.model = 0;
        request.outcome = random.bounded(5) < 2 ? Outcome::Ok : Outcome::Failed;
        ledger.arrived(due);
        ledger.add(request);
        ledger.advanceTo(due);
    }
    ledger.finish(Instant{length});
    RunInfo info;
    info.elapsed = length;
    return ledger.snapshot(info);
}

} // namespace

class FiguresTest : public QObject {
    Q_OBJECT

private slots:
    void aChartsMeanIsTheLedgersAtAnyLength()
    {
        QRandomGenerator random(1);
        for (int round = 0; round < 40; ++round) {
            // From half a minute to eleven days.
            const Duration length = 1s * std::llround(std::pow(10, 1.5 + 4.5 * round / 39));
            const int points = random.bounded(100, 800);
            const SnapshotPtr run = randomRun(length, 6000, QRandomGenerator(round));
            const auto requests = static_cast<double>(run->totals.requests());
            const auto ok = static_cast<double>(run->totals.outcomes[Outcome::Ok]);
            const QList<Series> layers = requestsChart(*run).drawnSeries();
            QVERIFY_NEAR(areaOf(layers.first(), points) / ok, 1, 0.005);
            QVERIFY_NEAR(areaOf(layers.last(), points) / requests, 1, 0.005);

            // Each drawn share, by the requests that it stands for, gives back the ok requests.
            const Series success = overlaidCharts({{"run", run}}).first().series.first();
            QVERIFY_NEAR(stretchesOf(success, 1).first().first().y(), ok / requests, 1e-9);
            double sum = 0;
            int count = 0;
            for (const QList<QPointF>& line : stretchesOf(success, 100)) {
                for (const QPointF& point : line)
                    sum += point.y();
                count += static_cast<int>(line.size());
            }
            QVERIFY_NEAR(sum / count, ok / requests, 0.01);
        }
    }

    void onlyATailKeepsItsPeakAndSaysSo()
    {
        const SnapshotPtr run = simulateLoad(
            Plan::simulated(scenarioOf("load={rate=2, duration='2h'}\nmock.spread=1\nprompt.output_tokens=1")));
        const Chart chart = latencyChart(*run);
        QVERIFY_HAS(chart.note, "peaks");
        const double median = toMillis(*run->totals.latency.percentile(50));
        QVERIFY_NEAR(areaOf(chart.series.first(), 200) / 7200 / median, 1, 0.1);
    }

    void aRetryIsDrawnWhenItIsSent()
    {
        const Ran ran = simulated("load={requests=1, arrivals='constant'}\npolicy.retry={jitter='none', "
                                  "base='1500ms'}\nmock.incident=[{duration='1ms'}]");
        for (const SnapshotPtr& run : {ran.snapshot, RunReader(ran.file).snapshot()}) {
            QList<std::int64_t> seconds;
            for (const Interval& interval : run->timeline.intervals()) {
                if (interval.attempts[AttemptKind::Retry] > 0)
                    seconds << interval.second;
            }
            QCOMPARE(seconds, QList<std::int64_t>{1});
        }
    }

    void theRateOfUsersIsWhatTheyAchieved()
    {
        const SnapshotPtr run =
            simulated("load={users=10, requests=10}\nmock={ttft='2s', spread=0, token_gap='0s'}").snapshot;
        QVERIFY_NEAR(summaryJson(*run)["offered_per_s"].toDouble(), 5, 0.01);
        QVERIFY_NEAR(summaryJson(*run)["achieved_per_s"].toDouble(), 5, 0.01);
        QCOMPARE(tilesOf(*run)[1].detail, "5.0/s achieved");
    }

    void theTokenRateCountsStreamsThatWereCut()
    {
        const Plan plan = Plan::simulated(
            scenarioOf("load.users=2\nprompt.output_tokens=9000\nmock={ttft='0s', token_gap='10ms'}"));
        QVERIFY_NEAR(*simulateLoad(plan, {.stopAfter = 10s})->outputTokenRate(), 200, 0.5);
    }

    void everyFigureIsInTheSummaryOnceAndCanBeAThreshold()
    {
        const SnapshotPtr run = simulated("load.requests=5").snapshot;
        const auto summary = flattened(summaryJson(*run));
        const QStringList allowed = figurePaths(*run->scenario);
        for (const Figure& figure : figures()) {
            QCOMPARE(&figureAt(figure.path), &figure);
            QVERIFY2(allowed.contains(figure.path), qPrintable(figure.path));
            QVERIFY_NEAR(summary[figure.path].toDouble(-1), figure.value(*run).value_or(-1), 0.001);
            if (figure.isListed) {
                QVERIFY2(figure.label, qPrintable(figure.path));
                QVERIFY2(figure.meaning, qPrintable(figure.path));
            }
        }
    }

    void prometheusHistogramsAgreeWithTheRequests()
    {
        const Ran ran = simulated("model=[{name='a'}]\nload.requests=500\nmock={ttft='400ms', spread=1}");
        const QString text = QString::fromStdString(prometheusText(*ran.snapshot));
        const auto valueOf = [&](const QString& series) {
            return text.section("\nbreakwater_" + series + ' ', 1).section('\n', 0, 0).toDouble();
        };
        const auto check = [&](const QString& name, const std::function<double(const RequestRecord&)>& secondsOf) {
            const auto within = [&](double bound) {
                return static_cast<double>(
                    std::ranges::count_if(ran.records.requests, [&](const RequestRecord& request) {
                        return secondsOf(request) <= bound;
                    }));
            };
            double sum = 0;
            for (const RequestRecord& request : ran.records.requests)
                sum += secondsOf(request);
            QVERIFY_NEAR(valueOf(name + "_sum{model=\"a\"}"), sum, 0.001);
            QCOMPARE(valueOf(name + "_count{model=\"a\"}"), 500.0);
            QCOMPARE(valueOf(name + R"(_bucket{model="a",le="+Inf"})"), 500.0);
            for (const double bound : {0.25, 0.5, 1.0, 2.5, 5.0}) {
                // Times are kept to within 0.4%.
                const double bucket = valueOf(name + QString(R"(_bucket{model="a",le="%1"})").arg(bound));
                QCOMPARE_GE(bucket, within(bound * 0.996));
                QCOMPARE_LE(bucket, within(bound * 1.004));
            }
        };
        check("request_duration_seconds", [](const RequestRecord& request) { return toSeconds(request.latency); });
        check("time_to_first_token_seconds", [](const RequestRecord& request) { return toSeconds(*request.ttft); });
    }

    void anAlertIsStoredAsValuesAndWordedWhenShown()
    {
        const Ran ran = simulated("load.duration='5s'\npolicy.preset='none'\nmock.incident=[{}]\n"
                                  "alert=[{on='p99_ms', limit=1}, {on='success_rate', limit=0.9}]");
        const auto alert = std::ranges::find(ran.records.events, EventKind::Alert, &EventRecord::kind);
        QVERIFY(alert != ran.records.events.end());
        QCOMPARE(alert->alertRule, 1);
        QCOMPARE(plainDetail(*ran.snapshot->scenario, *alert), "success_rate = 0% over 300s (limit 90.0%)");
        // As formats 1 and 2 hold one.
        const EventRecord earlier{.kind = EventKind::Alert, .detail = "p99_ms = 2 s over 5m (limit 1 s)"};
        QCOMPARE(detailText(*ran.snapshot->scenario, earlier), "p99_ms = 2 s over 5m (limit 1 s)");
    }

    void aLateHttpStackIsNotKeepingUp()
    {
        Snapshot run = *simulated("load.requests=5").snapshot;
        QCOMPARE(lagText(run), "");
        run.info.lag.stackP95 = 60ms;
        QVERIFY_HAS(lagText(run), "HTTP threads");
        const Ran onQt =
            live("load={rate=300, requests=150}\nendpoint.transport='qt'\nprompt.output_tokens=1\nmock.ttft='0s'");
        QVERIFY(onQt.snapshot->info.lag.stackP95 > 0s);
        QCOMPARE(RunReader(onQt.file).info().lag.stackP95.count(), onQt.snapshot->info.lag.stackP95.count());
    }
};

BREAKWATER_TEST_MAIN(QCoreApplication, FiguresTest)
#include "tst_figures.moc"
