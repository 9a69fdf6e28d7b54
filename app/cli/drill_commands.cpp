#include "app/cli/commands.h"
#include "app/cli/terminal.h"
#include "core/base/platform.h"
#include "core/drill/drill_report.h"
#include "core/drill/drill_run.h"
#include "core/report/export.h"
#include "core/scenario/codecs.h"

#include <QEventLoop>
#include <QJsonDocument>

namespace bw::cli {

namespace {

DrillOptions drillOptionsFrom(const Options& options)
{
    DrillOptions chosen;
    for (const std::string& word : options.command)
        chosen.command << QString::fromStdString(word);
    for (const std::string& name : options.keptVariables)
        chosen.keptVariables << QString::fromStdString(name);
    for (const std::string& name : options.drills)
        readingAt({"--only"},
                  [&] { chosen.only.push_back(codec::Choice<Drill>::read(QString::fromStdString(name))); });
    readingAt({"--patience"},
              [&] { chosen.patience = codec::Span(1s).read(QString::fromStdString(options.patience)); });
    return chosen;
}

} // namespace

ExitCode mock(const Options& options, const ScenarioFile& file)
{
    const Scenario scenario = file.read();
    if (!options.out.empty())
        prepareFolder(QString::fromStdString(options.out));
    LiveClock clock;
    MockServer server(scenario, clock, !file.document.tree().contains("model"));
    MockControl& control = server.openControl(scenario);
    QEventLoop loop;
    platform::onInterrupt(&loop, [&] { loop.quit(); });
    print(QString("The mock provider is at http://127.0.0.1:%1/v1\n")
              .arg(server.listen(options.port.value_or(8000))));
    loop.exec();
    return afterWriting(ExitCode::Success, options.out,
                        [&](const QString& folder) { exportCalls(control.log(), folder); });
}

ExitCode drill(const Options& options)
{
    const DrillOptions chosen = drillOptionsFrom(options);
    if (!options.out.empty())
        prepareFolder(QString::fromStdString(options.out));
    if (const QStringList names = chosen.findReplacedVariables(); !names.isEmpty())
        tell("The program gets a dummy value in " + names.join(", ") +
             ". To pass one unchanged, add --keep-env NAME.");
    ReportCard card;
    QString problem;
    QEventLoop loop;
    const auto onResult = [&](const DrillResult& result) {
        card.push_back(result);
        if (!options.json)
            print(textOf(result));
    };
    const auto onEnd = [&](const QString& why) {
        problem = why;
        loop.quit();
    };
    const DrillRun run(chosen, {onResult, onEnd});
    QTimer progress;
    progress.callOnTimeout([&] {
        if (const auto seen = run.current())
            showProgress(QString("  …     %1%2 s").arg(textOf(seen->drill).leftJustified(14)).arg(seen->took / 1s));
    });
    progress.start(1s);
    // The program has a process group of its own, so it would outlive a terminal that is closed.
    platform::onSignals(&loop, [&](platform::Signal /*signal*/) { loop.exit(1); });
    if (loop.exec() != 0)
        throw Cancelled();
    if (!problem.isEmpty())
        throw BadInput(problem);
    const Finding verdict = verdictOf(card);
    if (options.json)
        printJson(QJsonDocument(jsonOf(card)));
    else
        print('\n' + verdict.text + '\n');
    return afterWriting(verdict.severity == Severity::Good ? ExitCode::Success : ExitCode::ThresholdFailed,
                        options.out,
                        [&](const QString& folder) { exportReportCard(card, chosen.command.first(), folder); });
}

} // namespace bw::cli
