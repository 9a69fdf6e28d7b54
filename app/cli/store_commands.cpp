#include "app/cli/commands.h"
#include "app/cli/terminal.h"
#include "core/report/display.h"
#include "core/report/evidence.h"
#include "core/report/export.h"
#include "core/report/history_table.h"
#include "core/report/period.h"
#include "core/report/text_report.h"
#include "core/store/log_import.h"
#include "core/store/merge.h"

#include <QFileInfo>
#include <QTemporaryDir>

namespace bw::cli {
namespace {

/// A bare date stands for the start of the day that is `daysLater` after it.
QDateTime momentFrom(const std::optional<std::string>& given, int daysLater)
{
    if (!given)
        return {};
    const QString text = QString::fromStdString(*given).trimmed();
    const QDate date = QDate::fromString(text, "yyyy-MM-dd");
    QDateTime moment =
        date.isValid() ? date.addDays(daysLater).startOfDay() : QDateTime::fromString(text, Qt::ISODateWithMs);
    if (!moment.isValid())
        throw BadInput(
            "--from and --to take a date or a time, such as 2027-01-31, 2027-01-31T12:00 or 2027-01-31T12:00Z.");
    return moment;
}

SnapshotPtr writeReports(const QString& runFile, const QString& folder)
{
    SnapshotPtr snapshot;
    runInterruptibly("Writing reports",
                     [&](const ProgressFn& progress) { snapshot = exportRun(runFile, folder, progress); });
    print(textReport(*snapshot));
    tell("Reports are in " + folder);
    return snapshot;
}

} // namespace

ExitCode history(const Options& options)
{
    const History history;
    if (options.remove)
        History::remove(history.find(QString::fromStdString(*options.remove)));
    if (options.keepDays || options.keepGigabytes) {
        if (std::isnan(options.keepGigabytes.value_or(0)))
            throw BadInput("--keep-gb needs a number.");
        Retention retention = history.retention();
        if (options.keepDays)
            retention.age = std::chrono::days(*options.keepDays);
        if (options.keepGigabytes)
            retention.bytes = std::llround(*options.keepGigabytes * 1e9);
        history.setRetention(retention);
        tell(QString("Runs deleted: %1.").arg(history.runsBeyond(history.retention()).size()));
        history.prune();
    }
    const auto runs = history.list();
    qint64 bytes = 0;
    for (const StoredRun& run : runs) {
        bytes += run.bytes;
        if (!run.problem.isEmpty())
            tell(run.problem);
    }
    if (options.json)
        printJson(QJsonDocument(historyJson(runs)));
    else if (!runs.empty())
        print(textOf(historyTable(runs)));
    tell(QString("Runs stored in %1: %2, in %3.")
             .arg(history.folder(), QString::number(runs.size()), display::bytes(bytes)));
    return ExitCode::Success;
}

ExitCode exportStored(const Options& options)
{
    QString file = History().find(QString::fromStdString(options.subject));
    std::optional<QTemporaryDir> scratch;
    if (options.since || options.until) {
        const Period period{momentFrom(options.since, 0), momentFrom(options.until, 1)};
        if (options.since && options.until && period.from >= period.to)
            throw BadInput("--from must be before --to.");
        const QStringList runs = runsLike(file, History(), period);
        file = scratch.emplace(History().besideRuns("export-XXXXXX")).path();
        if (file.isEmpty())
            throw Failure(scratch->errorString());
        file += "/period.sqlite";
        runInterruptibly("Joining runs",
                         [&](const ProgressFn& progress) { joinRuns(runs, period, file, progress); });
    }
    const QString folder = options.out.empty()
                               ? (options.provider ? "evidence-" : "breakwater-") + RunReader(file).info().id
                               : QString::fromStdString(options.out);
    if (!options.provider) {
        writeReports(file, folder);
        return ExitCode::Success;
    }
    QString summary;
    runInterruptibly("Writing reports", [&](const ProgressFn& progress) {
        summary = Evidence::write({file}, QString::fromStdString(*options.provider), folder, progress).summary();
    });
    print(summary + '\n');
    tell("The evidence is in " + folder);
    return ExitCode::Success;
}

ExitCode importStored(const Options& options)
{
    const QString path = QString::fromStdString(options.subject);
    ScenarioFile base = ScenarioFile::ofLog(path, QString::fromStdString(options.model.value_or("unknown")));
    for (const std::string& assignment : options.assignments)
        base.assign(QString::fromStdString(assignment));
    const QString provider =
        options.provider ? QString::fromStdString(*options.provider) : QFileInfo(path).completeBaseName();
    ImportedLog imported;
    runInterruptibly("Reading the log", [&](const ProgressFn& progress) {
        imported = importLog(base, provider.trimmed(), History(), progress);
    });
    std::ranges::for_each(imported.notices, tell);
    if (options.out.empty())
        print(textReport(*RunReader(imported.file).snapshot()));
    else
        writeReports(imported.file, QString::fromStdString(options.out));
    tell("Stored as run " + QFileInfo(imported.file).completeBaseName());
    return ExitCode::Success;
}

ExitCode merge(const Options& options)
{
    QStringList folders;
    for (const std::string& folder : options.folders)
        folders << QString::fromStdString(folder);
    const QString file = mergeShards(folders, History());
    if (!options.out.empty())
        return exitCodeOf(*writeReports(file, QString::fromStdString(options.out)));
    const SnapshotPtr snapshot = RunReader(file).snapshot();
    print(textReport(*snapshot));
    return exitCodeOf(*snapshot);
}

} // namespace bw::cli
