#include "core/lab/calibrate.h"

#include "core/input/request_log.h"
#include "core/input/trace.h"
#include "core/lab/fit_report.h"
#include "core/lab/statistics.h"
#include "core/load/load_test.h"
#include "core/report/text_report.h"
#include "core/scenario/writer.h"
#include "core/store/run_reader.h"

#include <climits>
#include <set>
#include <unordered_map>

namespace bw {

namespace {

constexpr int kSeedsForBursts = 8;
/// Between runs that have no true distance in time. No quota or cache lasts as long.
constexpr Duration kLongAfter = 2h;

std::optional<Fault> faultOf(const AttemptRecord& attempt)
{
    if (attempt.error == ErrorClass::None)
        return std::nullopt;
    if (attempt.error == ErrorClass::Quota)
        return Fault{FaultKind::Quota};
    if (attempt.status >= 300 && attempt.status < 600)
        return Fault{FaultKind::Status, attempt.status};
    if (attempt.error == ErrorClass::BadResponse)
        return Fault{FaultKind::Garbage};
    if (attempt.ttft)
        return Fault{attempt.error == ErrorClass::Disconnected || isTimeout(attempt.error)
                         ? FaultKind::CutStream
                         : FaultKind::StreamError};
    if (isTimeout(attempt.error))
        return Fault{FaultKind::Hang};
    return attempt.status == 0 ? Fault{FaultKind::Reset} : Fault{FaultKind::Status, 500};
}

/// Gathers a stored run's attempts.
class Observer final : public RecordSink {
public:
    explicit Observer(std::size_t models) : byModel(models) {}

    void add(const AttemptRecord& attempt) override
    {
        if (attempt.error == ErrorClass::ClientLimit)
            return;
        const auto count = [](std::int64_t tokens) {
            return static_cast<int>(std::min<std::int64_t>(tokens, INT_MAX));
        };
        const bool wasCancelled = attempt.error == ErrorClass::Cancelled;
        byModel[attempt.model].push_back(
            {.at = attempt.sent.time_since_epoch(),
             .fault = wasCancelled ? std::nullopt : faultOf(attempt),
             .latency = attempt.duration,
             .ttft = attempt.ttft,
             .inputTokens = count(attempt.tokens.input),
             .cachedTokens = count(attempt.tokens.cached),
             .outputTokens = count(attempt.tokens.output),
             .outputLimit = attempt.outputLimit,
             .isRepeat = isOneOf(attempt.kind, AttemptKind::Retry, AttemptKind::Hedge),
             .wasCancelled = wasCancelled || (attempt.warmup && attempt.error == ErrorClass::None)});
        m_ofRequest.emplace_back(attempt.model, byModel[attempt.model].size() - 1);
    }

    /// It follows its attempts.
    void add(const RequestRecord& request) override
    {
        for (const auto& [model, index] : std::exchange(m_ofRequest, {})) {
            byModel[model][index].askedInput = request.askedInput;
            byModel[model][index].askedOutput = request.askedOutput;
            if (request.turn.number > 0 && byModel[model][index].isAnswer())
                noteTurn(request.turn, model, byModel[model][index]);
        }
    }

    void noteTurn(const Turn& turn, int model, Observation& answer)
    {
        const auto [lastModel, tokens] = std::exchange(m_lastTurns[turn.session], {model, answer.inputTokens});
        answer.sentBefore = lastModel == model ? tokens : 0;
    }

    std::vector<std::vector<Observation>> byModel;

private:
    std::vector<std::pair<int, std::size_t>> m_ofRequest;
    std::unordered_map<std::int64_t, std::pair<int, int>> m_lastTurns; // the model and the input, by session
};

/// One run, and its place on the clock that all share.
struct MeasuredRun {
    SnapshotPtr snapshot;
    std::vector<std::vector<Observation>> byModel;
    Duration offset{};
};

std::vector<MeasuredRun> readRuns(const QStringList& files)
{
    std::vector<MeasuredRun> runs;
    for (const QString& file : files) {
        RunReader reader(file);
        Observer observer(reader.scenario()->models.size());
        const SnapshotPtr snapshot = reader.replay({.sink = &observer});
        for (std::vector<Observation>& rows : observer.byModel)
            std::ranges::stable_sort(rows, {}, &Observation::at);
        runs.push_back({snapshot, std::move(observer.byModel)});
    }
    return runs;
}

/// Sets each run's offset, and returns them by time. One run's use of a quota or a cache carries over to the next.
std::vector<const MeasuredRun*> placeInTime(std::vector<MeasuredRun>& runs)
{
    std::vector<MeasuredRun*> byTime;
    std::ranges::transform(runs, std::back_inserter(byTime), [](MeasuredRun& run) { return &run; });
    std::ranges::stable_sort(byTime, {}, [](const MeasuredRun* run) { return run->snapshot->info.startedAt; });
    for (std::size_t index = 1; index < byTime.size(); ++index) {
        const RunInfo& before = byTime[index - 1]->snapshot->info;
        const Duration apart =
            std::chrono::milliseconds(before.startedAt.msecsTo(byTime[index]->snapshot->info.startedAt));
        const Duration pause = before.simulated || apart < before.elapsed - 1s
                                   ? kLongAfter
                                   : std::clamp<Duration>(apart - before.elapsed, 1ms, kLongAfter);
        byTime[index]->offset = byTime[index - 1]->offset + before.elapsed + pause;
    }
    return {byTime.begin(), byTime.end()};
}

bool isSameUpstream(const Model& one, const Model& other)
{
    return one.label == other.label && one.name == other.name && one.endpoint.url == other.endpoint.url;
}

bool sharesAPrefix(const Scenario& scenario)
{
    const Prompt& prompt = scenario.prompt;
    return prompt.sharedPrefix > 0 || !prompt.unique || !prompt.extra.isEmpty() || scenario.hasSessions() ||
           (scenario.load.users && !prompt.file.isEmpty()) || scenario.load.trace.path.endsWith(".jsonl");
}

FitInput evidenceOf(const Model& model, const std::vector<const MeasuredRun*>& byTime)
{
    FitInput evidence{.rows = {}, .runStarts = {}, .knowsPrompts = true};
    for (const MeasuredRun* run : byTime) {
        const Scenario& scenario = *run->snapshot->scenario;
        const auto found =
            std::ranges::find_if(scenario.models, [&](const Model& each) { return isSameUpstream(each, model); });
        if (found == scenario.models.end())
            continue;
        const bool hasSameUsers = evidence.runStarts.empty() || evidence.users == scenario.load.users;
        evidence.users = hasSameUsers && scenario.load.users > 1 ? scenario.load.users : std::nullopt;
        evidence.runStarts.push_back(run->offset);
        evidence.knowsPrompts &= run->snapshot->info.kind == RunKind::Load;
        evidence.sharesAPrefix |= sharesAPrefix(scenario);
        for (Observation each : run->byModel[found - scenario.models.begin()]) {
            each.at += run->offset;
            evidence.rows.push_back(each);
        }
    }
    return evidence;
}

std::int64_t answersIn(const FitInput& evidence)
{
    return std::ranges::count_if(evidence.rows, &Observation::isAnswer);
}

void refuseTooFew(std::int64_t answers)
{
    if (answers < kFewestAnswersToFit)
        throw Failure(Tr::tr("There are only %1 complete answers to go by. Calibrating needs at least %2, and does "
                             "better with hundreds.")
                          .arg(answers)
                          .arg(kFewestAnswersToFit));
}

/// Gives the model the fitted behaviour, with the incidents of one stretch of the evidence's time.
void adopt(Scenario& scenario, Model& model, const MockFit& fit, Duration from = 0s, Duration length = kForever)
{
    model.mock = fit.settings;
    for (Incident incident : fit.incidents) {
        incident.model = model.label;
        incident.isMeasured = true;
        if (incident.duration < kForever)
            incident.at -= from;
        if (incident.at >= 0s && incident.at < length)
            scenario.incidents.push_back(incident);
    }
}

void becomeMock(Scenario& scenario)
{
    scenario.endpoint = {};
    scenario.providers.clear();
    for (Model& model : scenario.models) {
        model.provider.clear();
        model.endpoint = {};
    }
    scenario.mock = scenario.models.front().mock;
    scenario.monitoring = {};
    scenario.load.maxSpend.reset();
    scenario.load.maxSpendIsSet = false;
}

/// The run's scenario, with the load as it really was.
Scenario asItRan(const MeasuredRun& run)
{
    const Snapshot& measured = *run.snapshot;
    const RunInfo& info = measured.info;
    Scenario scenario = *measured.scenario;
    scenario.incidents.clear();
    Load& load = scenario.load;
    const bool wasChanged = std::ranges::count(measured.events, EventKind::LoadChange, &EventRecord::kind) > 0;
    if (info.kind != RunKind::Load || (wasChanged && !load.users)) {
        load = {};
        load.rate = std::max(tidy(measured.offeredRate().value_or(1)), 1e-6);
    }
    if (info.stopReason != StopReason::Completed || info.kind != RunKind::Load || wasChanged)
        load.duration = std::chrono::ceil<std::chrono::seconds>(
            std::max(info.arrivalsEnded.value_or(info.elapsed), load.warmup + 1s));
    if (info.kind != RunKind::Load && measured.totals.latency.count() > 0) {
        std::vector<Observation> all;
        for (const std::vector<Observation>& rows : run.byModel)
            all.insert(all.end(), rows.begin(), rows.end());
        const auto isCounted = [](const Observation& each) { return !each.fault; };
        scenario.prompt = {};
        scenario.prompt.input = sizeOf(valuesOf(all, isCounted, &Observation::askedInput));
        scenario.prompt.output = sizeOf(valuesOf(all, isCounted, &Observation::outputTokens));
        scenario.prompt.maxTokens = scenario.prompt.output.max;
        scenario.prompt.stream = measured.totals.ttft.count() * 2 > measured.totals.latency.count();
    }
    return scenario;
}

std::vector<SnapshotPtr> simulationsOf(const Scenario& scenario)
{
    const Plan plan = Plan::simulated(scenario);
    const bool hasBursts =
        std::ranges::any_of(scenario.models, [](const Model& model) { return model.mock.burstLength.has_value(); });
    std::vector<SnapshotPtr> runs(hasBursts ? kSeedsForBursts : 1);
    for (std::size_t seed = 0; seed < runs.size(); ++seed)
        runs[seed] = simulateLoad(plan.reseeded(static_cast<std::int64_t>(seed)));
    return runs;
}

void evaluateFit(Calibration& calibration, const std::vector<FitCheck>& checks)
{
    calibration.fit = fitTable(checks);
    const Finding verdict = fitVerdict(checks);
    calibration.findings.insert(calibration.findings.begin(), verdict);
    for (Model& model : calibration.scenario.models) {
        if (model.mock.isMeasured())
            model.mock.measured.fitIsPoor = verdict.severity == Severity::Bad;
    }
    calibration.scenario.mock = calibration.scenario.models.front().mock;
}

/// Every model of any of the runs, each under a label of its own.
std::vector<Model> modelsOf(const std::vector<MeasuredRun>& runs)
{
    std::vector<Model> models;
    for (const MeasuredRun& run : runs) {
        for (const Model& model : run.snapshot->scenario->models) {
            const auto known = std::ranges::find(models, model.label, &Model::label);
            if (known == models.end())
                models.push_back(model);
            else if (!isSameUpstream(*known, model))
                throw Failure(Tr::tr("In these runs, %1 is not always the same model at the same URL. Calibrate "
                                     "them one at a time.")
                                  .arg(model.label));
        }
    }
    return models;
}

} // namespace

Calibration Calibration::ofRuns(const QStringList& runFiles, Spells spells)
{
    std::vector<MeasuredRun> runs = readRuns(runFiles);
    const std::vector<const MeasuredRun*> byTime = placeInTime(runs);
    const std::vector<Model> models = modelsOf(runs);
    Calibration calibration;
    QMap<QString, MockFit> fits;
    std::int64_t mostAnswers = 0;
    for (const Model& model : models) {
        FitInput evidence = evidenceOf(model, byTime);
        evidence.spells = spells;
        mostAnswers = std::max(mostAnswers, answersIn(evidence));
        const bool isAnySimulated =
            std::ranges::any_of(runs, [](const MeasuredRun& run) { return run.snapshot->info.simulated; });
        calibration.endpoints.push_back(isAnySimulated ? Endpoint() : model.endpoint);
        if (answersIn(evidence) < kFewestAnswersToFit) {
            calibration.findings.push_back(
                {Severity::Warning, Tr::tr("%1 gave too few answers to be measured.").arg(model.label)});
            continue;
        }
        fits[model.label] = fitMock(evidence);
        std::ranges::move(fitFindings(model.label, fits[model.label]), std::back_inserter(calibration.findings));
    }
    refuseTooFew(mostAnswers);

    const auto fitted = [&](Scenario scenario, const MeasuredRun& run) {
        for (Model& model : scenario.models) {
            if (fits.contains(model.label))
                adopt(scenario, model, fits[model.label], run.offset, run.snapshot->info.elapsed);
        }
        becomeMock(scenario);
        return scenario;
    };
    std::vector<FitCheck> checks;
    checks.reserve(runs.size());
    for (const MeasuredRun& run : runs)
        checks.push_back({run.snapshot->info.name, run.snapshot->totals, simulationsOf(fitted(asItRan(run), run))});
    Scenario first = asItRan(runs.front());
    first.name = Tr::tr("%1, calibrated").arg(runs.front().snapshot->info.name);
    first.models = models;
    calibration.scenario = fitted(first, runs.front());
    if (runs.size() > 1)
        calibration.findings.push_back(
            {Severity::Note,
             Tr::tr("The load and the incidents are those of %1.").arg(runs.front().snapshot->info.name)});
    evaluateFit(calibration, checks);
    return calibration;
}

Calibration Calibration::ofLog(Scenario base)
{
    constexpr std::size_t kMostModelsNamed = 5;
    constexpr Duration kLongestReset = 5s;
    FitInput evidence;
    std::set<std::string, std::less<>> loggedModels;
    readRequestLog(base.load.trace, LogOutcomes::Required, [&](const LogRow& row) {
        if (!row.model.empty() && loggedModels.size() < kMostModelsNamed)
            loggedModels.emplace(row.model);
        Observation& each = evidence.rows.emplace_back(
            Observation{row.time, {}, row.latency, row.ttft, row.inputTokens, row.cachedTokens, row.outputTokens});
        if (*row.status >= 300)
            each.fault = Fault{FaultKind::Status, *row.status};
        else if (*row.status < 200)
            each.fault = Fault{row.latency > kLongestReset ? FaultKind::Hang : FaultKind::Reset};
        if (each.fault)
            each.ttft.reset();
    });
    std::ranges::stable_sort(evidence.rows, {}, &Observation::at);
    keepWindow(evidence.rows, base.load.trace);
    // A faster replay is more load on the same provider, so the fit is made at the log's own speed.
    TraceSource ownSpeed = base.load.trace;
    ownSpeed.speed = 1;
    toReplayTime(evidence.rows, ownSpeed);
    refuseTooFew(answersIn(evidence));

    Model& model = base.models.front();
    Totals measured(1);
    for (const Observation& each : evidence.rows) {
        ++measured.outcomes[each.fault ? Outcome::Failed : Outcome::Ok];
        if (!each.isAnswer())
            continue;
        measured.latency.add(*each.latency);
        if (each.ttft)
            measured.ttft.add(*each.ttft);
        const Tokens tokens{.input = each.inputTokens,
                            .cached = std::min(each.cachedTokens, each.inputTokens),
                            .output = each.outputTokens};
        measured.costAfterWarmup.add(model.price ? std::optional(model.price->costOf(tokens)) : std::nullopt);
    }

    const MockFit fit = fitMock(evidence);
    Calibration calibration{{}, {Endpoint{.url = {}}}, {}, fitFindings(model.label, fit)};
    if (loggedModels.size() > 1) {
        QStringList names;
        std::ranges::transform(loggedModels, std::back_inserter(names), &QString::fromStdString);
        calibration.findings.push_back(
            {Severity::Warning, Tr::tr("The log has rows of several models (%1), and all were fitted as one. To "
                                       "fit one model, keep only its rows.")
                                    .arg(names.join(", "))});
    }
    base.incidents.clear();
    adopt(base, model, fit);
    becomeMock(base);

    // A log's rows are what the provider did, so they are set beside a run in which no policy hides it.
    Scenario bare = base;
    bare.load.trace = ownSpeed;
    bare.policy = presetPolicy(Preset::None, {bare.prompt.stream, true});
    bare.models.front().policy = bare.policy.eachModel;
    for (Incident& incident : base.incidents) {
        incident.at = scaled(incident.at, 1 / base.load.trace.speed);
        if (incident.duration < kForever)
            incident.duration = std::max<Duration>(scaled(incident.duration, 1 / base.load.trace.speed), 1ms);
    }
    calibration.scenario = base;
    evaluateFit(calibration, {{base.name, measured, simulationsOf(bare)}});
    return calibration;
}

QString Calibration::report() const
{
    return textOf(findings) + '\n' + textOf(fit);
}

QString Calibration::text() const
{
    return '#' + report().chopped(1).replace('\n', "\n#") + "\n\n" + writeScenario(scenario);
}

} // namespace bw
