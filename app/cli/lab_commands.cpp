#include "app/cli/commands.h"
#include "app/cli/terminal.h"
#include "core/base/text_file.h"
#include "core/lab/calibrate.h"
#include "core/lab/policy_export.h"
#include "core/lab/sweep.h"
#include "core/lab/tune.h"
#include "core/report/display.h"
#include "core/report/export.h"
#include "core/report/text_report.h"
#include "core/scenario/notices.h"
#include "core/store/history.h"

#include <QFileInfo>
#include <QJsonDocument>

namespace bw::cli {
namespace {

QStringList listOf(const std::vector<std::string>& names)
{
    QStringList list;
    for (const std::string& name : names)
        list << QString::fromStdString(name).trimmed();
    return list;
}

/// A setting is unused only if none of the contenders uses it.
void printLabNotices(const Scenario& scenario, Use use, const std::vector<Contender>& contenders = {})
{
    QStringList notices = noticesAbout(scenario, use);
    for (const Contender& contender : contenders) {
        const QStringList its = noticesAbout(contender.scenario, use);
        notices.removeIf([&](const QString& notice) { return !its.contains(notice); });
    }
    tellEach(notices);
    if (scenario.prompt.file.isEmpty())
        return;
    Scenario asRun = scenario;
    if (isOneOf(use, Use::UsersSweep, Use::SimulatedUsersSweep))
        asRun.load.users = 1;
    tellEach(Plan::simulated(asRun).workloadNotices());
}

LabSetup setupOf(const Options& options)
{
    LabSetup setup{options.simulate, {}, options.out.empty() ? QString() : History().folder()};
    const auto rest = options.rest ? parseDuration(QString::fromStdString(*options.rest)) : setup.rest;
    if (!rest)
        throw BadInput("--rest takes a duration, such as 30s or 0s.");
    setup.rest = *rest;
    return setup;
}

/// Empty ones are left out.
void printParagraphs(QStringList paragraphs)
{
    paragraphs.removeAll(QString());
    for (QString& each : paragraphs)
        each += each.endsWith('\n') ? "" : "\n";
    print(paragraphs.join('\n'));
}

/// A run's id, or the --out folder of a run or a sweep.
QStringList runsNamedBy(const QString& source)
{
    if (!QFileInfo(source).isDir())
        return {source};
    QFile summary(source + "/summary.json");
    if (summary.open(QIODevice::ReadOnly))
        return {QJsonDocument::fromJson(summary.readAll())["run"].toString(source)};
    return Sweep::runsIn(source);
}

Calibration calibrationOf(const Options& options, const std::optional<ScenarioFile>& own)
{
    const QStringList sources = listOf(options.sources);
    const auto isLog = [](const QString& source) {
        const QFileInfo file(source);
        return file.isFile() || (!file.isDir() && (source.contains('.') || source.contains('/')));
    };
    if (std::ranges::any_of(sources, isLog)) {
        if (sources.size() > 1)
            throw BadInput("A log is calibrated alone. Name only that file.");
        const QString model = own ? own->read().models.front().name : "logged-model";
        ScenarioFile base =
            ScenarioFile::ofLog(sources.first(), options.model ? QString::fromStdString(*options.model) : model);
        for (const std::string& assignment : options.assignments)
            base.assign(QString::fromStdString(assignment));
        return Calibration::ofLog(base.read());
    }
    if (options.model || !options.assignments.empty())
        throw BadInput("--set and --model describe a log. A stored run has its own settings.");
    QStringList files;
    for (const QString& source : sources) {
        for (const QString& run : runsNamedBy(source))
            files << History().find(run);
    }
    files.removeDuplicates();
    return Calibration::ofRuns(files);
}

} // namespace

ExitCode compare(const Options& options, const ScenarioFile& file)
{
    const bool ofModels = !options.models.empty();
    const Scenario scenario = file.read();
    const QStringList policies = options.policies.empty()
                                     ? QStringList{"current", "none", "openai-sdk"} + scenario.variants.keys()
                                     : listOf(options.policies);
    const auto contenders =
        ofModels ? modelContenders(scenario, listOf(options.models)) : policyContenders(file, policies);
    printLabNotices(scenario, options.simulate ? Use::Simulation : Use::Load, contenders);
    const LabSetup setup = setupOf(options);
    if (!options.simulate && !ofModels && !scenario.usesOnlyMock() && setup.rest > 0s)
        tell("The policies run one after another, with a rest of " + spellDuration(setup.rest) +
             " between them (--rest).");
    Contest contest;
    runInterruptibly("Comparing", [&](const ProgressFn& progress) {
        contest =
            Contest::run(ofModels ? Contest::Of::Models : Contest::Of::Policies, contenders,
                         setup.reportingTo(progress), options.seeds > 0 ? options.seeds : Contest::kDefaultSeeds);
    });
    if (options.json)
        printJson(QJsonDocument(contest.json()));
    else
        printParagraphs({display::sentences(contest.caveats()), contest.verdict().text, textOf(contest.table()),
                         contest.note()});
    return afterWriting(contest.exitCode(), options.out,
                        [&](const QString& folder) { contest.exportTo(folder, options.monthlyRequests); });
}

ExitCode sweep(const Options& options, const ScenarioFile& file)
{
    Sweep::Range range{options.from, options.to, options.factor};
    if (options.sweptUsers)
        range.users = parseUsers(QString::fromStdString(*options.sweptUsers));
    printLabNotices(file.read(), range.use(options.simulate));
    const LabSetup setup = setupOf(options);
    Sweep result;
    runInterruptibly("Sweeping", [&](const ProgressFn& progress) {
        result = Sweep::run(file.read(), range, setup.reportingTo(progress));
    });
    if (options.json)
        printJson(QJsonDocument(result.json()));
    else
        printParagraphs({display::sentences(result.caveats()), result.verdict(), textOf(result.table())});
    return afterWriting(result.exitCode(), options.out, [&](const QString& folder) { result.exportTo(folder); });
}

ExitCode tune(const Options& options, const ScenarioFile& file)
{
    printLabNotices(file.read(), Use::Simulation);
    Tuning tuning;
    runInterruptibly("Tuning", [&](const ProgressFn& progress) {
        tuning = Tuning::search(file, enumNamed<Library>(options.library), progress);
    });
    QStringList text{display::sentences(tuning.caveats()), tuning.verdict().text};
    for (const Tuning::Choice& choice : tuning.choices)
        text << tuning.sentenceOn(choice);
    printParagraphs(text +
                    QStringList{textOf(tuning.figuresTable()), textOf(tuning.troubleTable()), tuning.method()});
    if (options.out.empty())
        tell("With --out DIR it also writes each choice as a scenario, and decision.html.");
    return afterWriting(
        tuning.choices.front().trial.meetsThresholds() ? ExitCode::Success : ExitCode::ThresholdFailed, options.out,
        [&](const QString& folder) { tuning.exportTo(folder, options.monthlyRequests); });
}

ExitCode policy(const Options& options, const ScenarioFile& file)
{
    print(policyWithForecast(*enumNamed<Library>(options.library), file.read(), options.replicas));
    return ExitCode::Success;
}

ExitCode calibrate(const Options& options)
{
    std::optional<ScenarioFile> own;
    if (options.into)
        own = ScenarioFile::open(QString::fromStdString(*options.into));
    const Calibration calibration = calibrationOf(options, own);
    if (own)
        own = calibration.attachedTo(*own);
    if (!options.out.empty()) {
        print(calibration.report());
    } else if (own) {
        tell(calibration.report());
        print(own->document.text().remove('\r'));
    } else {
        print(calibration.text());
    }
    return afterWriting(ExitCode::Success, options.out, [&](const QString& folder) {
        prepareFolder(folder);
        if (own)
            own->saveAs(folder + "/calibrated.toml");
        else
            saveFile(folder + "/calibrated.toml", calibration.text().toUtf8());
    });
}

} // namespace bw::cli
