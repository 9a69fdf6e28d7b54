#include "core/report/evidence.h"

#include "core/base/quote_mask.h"
#include "core/base/text_file.h"
#include "core/metrics/injected_faults.h"
#include "core/report/csv_writer.h"
#include "core/report/export.h"
#include "core/report/wall_clock.h"
#include "core/store/run_reader.h"

#include <QDir>

#include <span>

namespace bw {

namespace {

using Sample = Evidence::Sample;

constexpr std::size_t kMostExamples = 100;
constexpr Duration kLongestPause = 30s;
constexpr double kLeastDelayMs = 1000;
constexpr std::int64_t kFewestSlowAnswers = 3;
constexpr auto kAttemptColumns =
    "sent_at,model,duration_ms,ttft_ms,status,error,message,provider_request_id,finish_reason,"
    "input_tokens,cached_tokens,output_tokens,usage,cost,currency,reported_cost,quota_headers";

bool isOf(const Model& model, const QString& provider)
{
    return model.providerName().compare(provider, Qt::CaseInsensitive) == 0;
}

const Model* firstModelOf(const Scenario& scenario, const QString& provider)
{
    const auto found =
        std::ranges::find_if(scenario.models, [&](const Model& model) { return isOf(model, provider); });
    return found == scenario.models.end() ? nullptr : &*found;
}

/// What turns the run's costs into that currency; unknown if nothing can.
std::optional<double> rateInto(const QString& currency, const Scenario& scenario, const Model& model)
{
    if (currency == scenario.currency)
        return 1;
    if (!scenario.usdRate || currency != scenario.providers.value(model.provider).currency)
        return std::nullopt;
    if (scenario.currency == "USD")
        return scenario.usdRate;
    return currency == "USD" ? std::optional(1 / *scenario.usdRate) : std::nullopt;
}

QString currencyOf(const Scenario& scenario, const Model& model)
{
    const QString own = scenario.providers.value(model.provider).currency;
    return rateInto(own, scenario, model) ? own : scenario.currency;
}

/// Takes one run's attempts on the provider.
class Collector final : public RecordSink {
public:
    Collector(const RunReader& run, const QDateTime& since, Evidence& evidence, CsvWriter& attempts,
              CsvWriter& failures)
        : m_scenario(*run.scenario()), m_clock(run.info()),
          m_sinceMs(since.isValid() ? since.toMSecsSinceEpoch() : 0), m_injected(m_scenario), m_evidence(evidence),
          m_attempts(attempts), m_failures(failures)
    {
        m_prompts.add(m_scenario.prompt.text.toStdString());
        m_prompts.add(m_scenario.prompt.system.toStdString());
        m_knowsPrompts =
            !isOneOf(run.info().kind, RunKind::Gateway, RunKind::Log) && m_scenario.prompt.file.isEmpty();
        const Duration betweenProbes =
            run.info().kind == RunKind::Watch ? m_scenario.monitoring.probeEvery * 3 / 2 : 0s;
        for (const Model& model : m_scenario.models) {
            m_models.push_back(isOf(model, evidence.provider) ? &evidence.models[model.name] : nullptr);
            m_rates.push_back(rateInto(evidence.currency, m_scenario, model));
            if (Evidence::OfModel* own = m_models.back())
                own->longestPause = std::max({own->longestPause, kLongestPause, betweenProbes});
        }
    }

    void add(const RequestRecord& /*request*/) override {}
    void add(const EventRecord& event) override { m_injected.add(event); }
    void add(const AttemptRecord& attempt) override
    {
        const qint64 sentMs = m_clock.epochMsOf(attempt.sent);
        if (!m_models[attempt.model] || sentMs < m_sinceMs || attempt.error == ErrorClass::ClientLimit)
            return;
        if (m_injected.mayHaveStruck(attempt)) {
            ++m_evidence.injected;
            return;
        }
        const AttemptRecord shown = fitToSend(attempt);
        const Sample sample{sentMs, m_clock.epochMsOf(attempt.ended()),
                            static_cast<float>(toMillis(attempt.ttft.value_or(attempt.duration))), attempt.error,
                            shown.cost};
        m_models[attempt.model]->samples.push_back(sample);
        write(shown, m_attempts);
        if (!sample.isFailure())
            return;
        write(shown, m_failures);
        if (m_evidence.firstFailures.size() < kMostExamples)
            m_evidence.firstFailures.push_back({sentMs, m_scenario.models[attempt.model].name, shown});
    }

private:
    [[nodiscard]] AttemptRecord fitToSend(AttemptRecord attempt) const
    {
        const std::optional<double> rate = m_rates[attempt.model];
        attempt.cost = attempt.cost && rate ? std::optional(*attempt.cost * *rate) : std::nullopt;
        // An error about a request may quote it, and so may an answer that could not be read.
        const bool mayQuote =
            isRequestFault(attempt.error) ||
            isOneOf(attempt.error, ErrorClass::ContextLength, ErrorClass::BadResponse, ErrorClass::Cancelled);
        const QString message = mayQuote ? QString() : QString::fromStdString(m_prompts.masked(attempt.message));
        attempt.message = (m_knowsPrompts ? message : QuoteMask::beforeAnyQuotation(message)).toStdString();
        return attempt;
    }

    void write(const AttemptRecord& row, CsvWriter& file)
    {
        file.row(m_clock.isoOf(row.sent), m_scenario.models[row.model].name.toStdString(), row.duration, row.ttft,
                 row.status > 0 ? std::optional(row.status) : std::nullopt, nameOf(row.error), row.message,
                 row.providerRequestId, row.finishReason, row.tokens.input, row.tokens.cached, row.tokens.output,
                 nameOf(row.usage), row.cost, m_evidence.currency.toStdString(), row.reportedCost,
                 row.quotaHeaders);
    }

    const Scenario& m_scenario;
    WallClock m_clock;
    qint64 m_sinceMs;
    InjectedFaults m_injected;
    QuoteMask m_prompts;
    bool m_knowsPrompts = false;
    Evidence& m_evidence;
    CsvWriter& m_attempts;
    CsvWriter& m_failures;
    std::vector<Evidence::OfModel*> m_models; // null for another provider's
    std::vector<std::optional<double>> m_rates;
};

template <class Predicate>
std::optional<double> medianWait(std::span<const Sample> samples, Predicate isCounted)
{
    std::vector<float> waits;
    for (const Sample& sample : samples) {
        if (sample.error == ErrorClass::None && isCounted(sample))
            waits.push_back(sample.waitMs);
    }
    if (waits.empty())
        return std::nullopt;
    const auto middle = waits.begin() + std::ssize(waits) / 2;
    std::ranges::nth_element(waits, middle);
    return *middle;
}

template <class Predicate>
Evidence::Period periodOf(Evidence::Period period, std::span<const Sample> samples, Predicate isAffected)
{
    PerEnum<ErrorClass, std::int64_t> errors;
    period.fromMs = samples.front().sentMs;
    period.attempts = std::ssize(samples);
    for (const Sample& sample : samples) {
        if (!isAffected(sample))
            continue;
        ++period.affected;
        ++errors[sample.error];
        period.toMs = std::max(period.toMs, sample.endedMs);
        period.cost.add(sample.cost);
    }
    period.error = static_cast<ErrorClass>(std::ranges::max_element(errors.values) - errors.values.begin());
    period.waitMs = medianWait(samples, isAffected);
    return period;
}

/// A period goes from one affected attempt to the last that follows it without a long pause.
template <class Predicate>
void addPeriods(std::vector<Evidence::Period>& periods, const Evidence::Period& blank,
                const Evidence::OfModel& model, Predicate isAffected)
{
    const std::vector<Sample>& samples = model.samples;
    for (auto first = std::ranges::find_if(samples, isAffected); first != samples.end();) {
        auto last = first;
        auto next = std::find_if(last + 1, samples.end(), isAffected);
        for (; next != samples.end() && next->sentMs - last->sentMs <= model.longestPause / 1ms;
             next = std::find_if(last + 1, samples.end(), isAffected))
            last = next;
        if (const auto period = periodOf(blank, {first, last + 1}, isAffected);
            !period.isSlow || period.affected >= kFewestSlowAnswers)
            periods.push_back(period);
        first = next;
    }
}

void findPeriods(Evidence& evidence)
{
    for (auto [name, model] : evidence.models.asKeyValueRange()) {
        std::ranges::stable_sort(model.samples, {}, &Sample::sentMs);
        model.usualWaitMs = medianWait(model.samples, [](const Sample&) { return true; });
        const double usual = model.usualWaitMs.value_or(0);
        const double slow = std::max(kSlowTimesUsual * usual, usual + kLeastDelayMs);
        addPeriods(evidence.periods, {name, false}, model, std::mem_fn(&Sample::isFailure));
        addPeriods(evidence.periods, {name, true}, model, [slow](const Sample& sample) {
            return sample.error == ErrorClass::None && sample.waitMs > slow;
        });
    }
    std::ranges::stable_sort(evidence.periods, {}, &Evidence::Period::fromMs);
}

void writePeriods(const Evidence& evidence, const QString& path)
{
    const auto iso = [](qint64 millis) {
        return QDateTime::fromMSecsSinceEpoch(millis).toUTC().toString(Qt::ISODateWithMs).toStdString();
    };
    CsvWriter file(path, "from,to,model,kind,attempts,affected,error,median_wait_ms,cost,currency");
    for (const Evidence::Period& period : evidence.periods)
        file.row(iso(period.fromMs), iso(period.toMs), period.model.toStdString(),
                 std::string_view(period.isSlow ? "slow" : "failures"), period.attempts, period.affected,
                 nameOf(period.error), period.waitMs, period.cost.total(), evidence.currency.toStdString());
    file.commit();
}

/// Its name and currency, as the latest run has them.
Evidence blankFor(const QStringList& runFiles, const QString& provider)
{
    std::optional<Evidence> evidence;
    QStringList known;
    for (const QString& file : runFiles) {
        const RunReader run(file);
        if (run.info().simulated)
            throw BadInput(Tr::tr("A simulation is no evidence of what a provider did."));
        if (!run.info().hasWallClock())
            throw BadInput(
                Tr::tr("This log does not give the date and time of its requests, which evidence needs."));
        for (const Model& model : run.scenario()->models)
            known << model.providerName();
        if (const Model* model = firstModelOf(*run.scenario(), provider))
            evidence = {.provider = model->providerName(),
                        .currency = currencyOf(*run.scenario(), *model),
                        .isFromALog = run.info().kind == RunKind::Log};
    }
    known.removeDuplicates();
    if (!evidence)
        throw BadInput(Tr::tr("This run has no provider \"%1\". It has: %2.").arg(provider, known.join(", ")));
    return *evidence;
}

/// The folder is meant to be sent whole.
void refuseOtherFiles(const QDir& folder)
{
    const QStringList ours{"evidence.html", "attempts.csv", "failures.csv", "periods.csv"};
    for (const QString& name : folder.entryList(QDir::AllEntries | QDir::NoDotAndDotDot)) {
        if (!ours.contains(name))
            throw BadInput(Tr::tr("%1 holds other files, such as %2. Evidence needs a folder of its own.")
                               .arg(folder.path(), name));
    }
}

} // namespace

Evidence Evidence::write(const QStringList& runFiles, const QString& provider, const QString& folder,
                         const ProgressFn& progress, const QDateTime& since)
{
    Evidence evidence = blankFor(runFiles, provider);
    const QDir out(folder);
    refuseOtherFiles(out);
    prepareFolder(folder);
    CsvWriter attempts(out.filePath("attempts.csv"), kAttemptColumns);
    CsvWriter failures(out.filePath("failures.csv"), kAttemptColumns);
    for (const QString& file : runFiles) {
        RunReader run(file);
        Collector collector(run, since, evidence, attempts, failures);
        run.replay({.sink = &collector, .progress = progress});
    }
    evidence.models.removeIf([](const auto& model) { return model->samples.empty(); });
    if (evidence.models.isEmpty())
        throw BadInput(Tr::tr("Nothing was sent to %1 in this time.").arg(evidence.provider));
    findPeriods(evidence);
    attempts.commit();
    failures.commit();
    writePeriods(evidence, out.filePath("periods.csv"));
    saveFile(out.filePath("evidence.html"), evidence.page());
    return evidence;
}

} // namespace bw
