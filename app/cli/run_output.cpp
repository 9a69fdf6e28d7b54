#include "app/cli/run_output.h"

#include "app/cli/terminal.h"
#include "core/report/event_detail.h"
#include "core/report/export.h"
#include "core/report/text_report.h"

#include <QJsonDocument>

namespace bw::cli {

ExitCode conclude(const Snapshot& snapshot, const Storage& storage, const Options& options, ExitCode code)
{
    if (options.json)
        printJson(QJsonDocument(summaryJson(snapshot)));
    else
        print(textReport(snapshot));
    const ExitCode written = afterWriting(code, options.out, [&](const QString& folder) {
        runInterruptibly("Writing reports", [&](const ProgressFn& progress) {
            exportRun(storage.file, folder, progress, std::make_shared<const Snapshot>(snapshot));
        });
    });
    if (!storage.id.isEmpty() && (options.out.empty() || written == ExitCode::CouldNot))
        tell("The run is stored. To write its reports: breakwater-cli export " + storage.id + " --out DIR");
    return written;
}

void tellNotices(Scenario scenario, Use use, const Options& options)
{
    if (options.duration)
        scenario.load.duration.reset();
    tellEach(noticesAbout(scenario, use));
}

std::optional<Duration> limitFrom(const Options& options, const Scenario& scenario)
{
    return options.duration ? scenario.load.duration : std::nullopt;
}

void tellOfStorage(const Snapshot& before, const Snapshot& now)
{
    if (const QString problem = now.info.storeProblem();
        problem != before.info.storeProblem() && !now.info.stopReason)
        tell(problem.isEmpty() ? "Records are being stored again, and none was lost." : problem);
}

void EventLog::show(const Snapshot& snapshot)
{
    for (const EventRecord& event :
         snapshot.events.last(std::min<qsizetype>(snapshot.totals.events - m_shown, snapshot.events.size()))) {
        print(QStringList{
                  snapshot.info.startedAt.addMSecs(event.at.time_since_epoch() / 1ms).toString(Qt::ISODateWithMs),
                  textOf(event.kind), snapshot.labelOf(event.model), plainDetail(*snapshot.scenario, event)}
                  .join(' ')
                  .simplified() +
              '\n');
    }
    m_shown = snapshot.totals.events;
}

} // namespace bw::cli
