#include "core/load/load_test.h"
#include "core/metrics/sample_size.h"
#include "core/report/baseline_report.h"
#include "core/report/export.h"
#include "core/report/summary.h"
#include "core/store/run_reader.h"
#include "tests/support/support.h"

using namespace bw;
using namespace bw::test;

namespace {

SnapshotPtr runOf(int seed, int requests, const QString& ttft, const QJsonObject& baseline = {},
                  const Storage& storage = {})
{
    Plan plan = Plan::simulated(
        scenarioOf(QString("seed=%1\nload.requests=%2\nprompt.output_tokens=1\nmock={ttft='%3', spread=0.4}\n"
                           "thresholds={'latency_ms.p99'='<= +10%', 'latency_ms.p50'='<= +0%'}")
                       .arg(seed)
                       .arg(requests)
                       .arg(ttft)));
    plan.baseline = baseline;
    return simulateLoad(plan, {storage});
}

/// The result for p99.
ThresholdResult against(int requests, const QString& ttft)
{
    return checkThresholds(*runOf(2, requests, ttft, summaryJson(*runOf(1, requests, "300ms")))).back();
}

} // namespace

class BaselineTest : public QObject {
    Q_OBJECT

private slots:
    void aClearChangeIsDecidedEitherWay()
    {
        QVERIFY(against(20'000, "300ms").held && !against(20'000, "300ms").isUndecided);
        const ThresholdResult slower = against(20'000, "390ms");
        QVERIFY(!slower.held);
        QVERIFY(slower.change->least < 0.3 && 0.3 < slower.change->most);
    }

    void aShortRunSaysSoUnlessTheChangeIsGross()
    {
        const ThresholdResult unclear = against(50, "340ms");
        QVERIFY(unclear.isUndecided && !unclear.hasFailed());
        QVERIFY_HAS(findingOnChange(unclear).text, "too short to");
        QVERIFY(against(50, "1500ms").hasFailed());
    }

    void aMeasuredValuePastItsLimitNeverPasses()
    {
        std::map<ExitCode, int> counts;
        for (int pair = 0; pair < 40; ++pair) {
            const SnapshotPtr run = runOf(2 * pair, 50, QString("%1ms").arg(240 + 8 * pair),
                                          summaryJson(*runOf(2 * pair + 1, 50, "300ms")));
            const bool isPastALimit = std::ranges::any_of(checkThresholds(*run), [](const ThresholdResult& result) {
                return result.change->share > result.threshold.limit;
            });
            QCOMPARE(exitCodeOf(*run) != ExitCode::Success, isPastALimit);
            ++counts[exitCodeOf(*run)];
        }
        QVERIFY(counts[ExitCode::Success] > 0 && counts[ExitCode::Inconclusive] > 0 &&
                counts[ExitCode::ThresholdFailed] > 0);
    }

    void theGateExampleIsLargeEnoughForItsThresholds()
    {
        const SnapshotPtr run = simulateLoad(Plan::simulated(ScenarioFile::example("ci-gate").read()), {});
        QCOMPARE(checkThresholds(*run).size(), 3U);
        for (const ThresholdResult& result : checkThresholds(*run))
            QVERIFY2(result.held && !thinSampleOf(*run, result), qPrintable(result.threshold.path));
    }

    void noiseAloneSeldomFailsAGate()
    {
        int failures = 0;
        for (int pair = 0; pair < 60; ++pair) {
            const int requests = 20 << (pair % 5);
            for (const ThresholdResult& result : checkThresholds(
                     *runOf(2 * pair, requests, "300ms", summaryJson(*runOf(2 * pair + 1, requests, "300ms")))))
                failures += result.hasFailed() ? 1 : 0;
        }
        QVERIFY2(failures <= 6, qPrintable(QString::number(failures)));
    }

    void aReportFolderIsABaselineAndTheVerdictIsStored()
    {
        const Storage first = Storage::in(scratch("runs"));
        const SnapshotPtr before = runOf(1, 2000, "300ms", {}, first);
        QVERIFY(checkThresholds(*before).empty());
        exportRun(first.file, scratch("before"));
        const Storage second = Storage::in(scratch("runs"));
        runOf(2, 2000, "600ms", readBaseline(scratch("before"), *before->scenario, true), second);
        QCOMPARE(static_cast<int>(exitCodeOf(*RunReader(second.file).snapshot())), 99);
        QVERIFY_HAS(failureOf([&] { readBaseline(scratch("before"), *before->scenario, false); }),
                    "simulated and the other is live");
    }
};

BREAKWATER_TEST_MAIN(QCoreApplication, BaselineTest)
#include "tst_baseline.moc"
