#include "core/lab/fit_report.h"

#include "core/base/failure.h"
#include "core/lab/statistics.h"
#include "core/report/display.h"
#include "core/report/terms.h"

namespace bw {

namespace {

constexpr std::int64_t kFewAnswers = 100;

struct Checked {
    QString name;
    FigureUnit unit;
    std::function<std::optional<double>(const Totals&)> value;
    double tolerance; // of the measured value; for a share, of the whole
    bool isMain = false;
};

std::vector<Checked> checkedFigures(const FitCheck& check)
{
    const auto percentile = [](Histogram Totals::* times, int percent) {
        return [=](const Totals& totals) { return toMillis((totals.*times).percentile(percent)); };
    };
    // A few slow answers decide the tail of a small run, and a few bursts its success.
    const std::int64_t answers = check.measured.latency.count();
    const double ofTail = answers < 3 * kFewAnswers ? HUGE_VAL : 0.3;
    const double luck = 1 / std::sqrt(static_cast<double>(std::max<std::int64_t>(check.measured.requests(), 1)));
    const double ofSuccess = (check.simulated.size() > 1 ? 0.1 : 0.02) + luck / 2;
    using enum FigureUnit;
    return {{Tr::tr("Success"), Share, &Totals::successRate, ofSuccess, true},
            {Tr::tr("Latency") + " p50", Milliseconds, percentile(&Totals::latency, 50), 0.1, true},
            {Tr::tr("Latency") + " p95", Milliseconds, percentile(&Totals::latency, 95),
             answers < kFewAnswers ? HUGE_VAL : 0.25},
            {Tr::tr("Latency") + " p99", Milliseconds, percentile(&Totals::latency, 99), ofTail},
            {Tr::tr("TTFT p50"), Milliseconds, percentile(&Totals::ttft, 50), 0.25},
            {Tr::tr("TTFT p95"), Milliseconds, percentile(&Totals::ttft, 95), HUGE_VAL},
            {Tr::tr("Tokens/s per user"), Rate, &Totals::streamTokensPerSecond, 0.15},
            {Tr::tr("Attempts per request"), Ratio,
             [](const Totals& totals) { return totals.attempts() > 0 ? totals.amplification() : std::nullopt; },
             0.25},
            {Tr::tr("Cost per 1,000 successes"), MoneyPerRequest, &Totals::costPerOk, 0.1, true}};
}

struct Difference {
    QString name;
    FigureUnit unit;
    double measured;
    std::optional<double> simulated;
    double error;
    bool isPoor;
    bool isListed;
};

std::vector<Difference> comparisonsOf(const std::vector<FitCheck>& checks)
{
    constexpr double kNoiseMs = 5;
    std::vector<Difference> all;
    for (const FitCheck& check : checks) {
        const bool isFirst = &check == &checks.front();
        for (const Checked& figure : checkedFigures(check)) {
            const auto measured = figure.value(check.measured);
            if (!measured || (*measured == 0 && figure.unit != FigureUnit::Share))
                continue;
            std::vector<double> values;
            for (const SnapshotPtr& run : check.simulated) {
                if (const auto value = figure.value(run->totals))
                    values.push_back(*value);
            }
            if (values.empty() && !figure.isMain)
                continue;
            const double gap = meanOf(values) - *measured;
            const double error = figure.unit == FigureUnit::Share ? gap : gap / *measured;
            const bool isNoise = figure.unit == FigureUnit::Milliseconds && std::abs(gap) < kNoiseMs;
            const bool isPoor = std::abs(error) > figure.tolerance && !isNoise;
            all.push_back({isFirst ? figure.name : check.name + ": " + figure.name, figure.unit, *measured,
                           values.empty() ? std::nullopt : std::optional(meanOf(values)), error, isPoor,
                           isFirst || figure.isMain || isPoor});
        }
    }
    return all;
}

QString errorText(const Difference& each)
{
    const QString size = (each.error < 0 ? "−" : "+") + display::number(std::abs(each.error) * 100, 1);
    return each.unit == FigureUnit::Share ? Tr::tr("%1 points").arg(size) : size + '%';
}

QString spelledRange(const TokenSize& size)
{
    return size.min == size.max ? display::count(size.min)
                                : display::count(size.min) + "–" + display::count(size.max);
}

QStringList troubleIn(const MockFit& fit)
{
    const MockModel& mock = fit.settings;
    QStringList text;
    if (mock.errorRate > 0)
        text << Tr::tr("%1 of attempts fail with %2.")
                    .arg(display::percent(mock.errorRate), QString::number(mock.errorStatus));
    if (mock.errorDelay > 0s)
        text << Tr::tr("An error takes %1 to come back.").arg(display::span(mock.errorDelay));
    if (mock.burstLength)
        text << Tr::tr("Errors come in bursts of about %1, about %2 apart.")
                    .arg(display::span(mock.burstLength), display::span(mock.burstGap));
    for (const Incident& incident : fit.incidents) {
        if (incident.duration == kForever)
            text << Tr::tr("%1 of attempts meet this fault: %2.")
                        .arg(display::percent(incident.share), termOf(incident.fault.name()));
    }
    if (const auto count =
            std::ranges::count_if(fit.incidents, [](const Incident& each) { return each.duration < kForever; }))
        text << Tr::tr("Outages and slow periods, kept as incidents: %1.").arg(count);
    return text;
}

QStringList limitsIn(const MockModel& mock)
{
    QStringList text;
    if (mock.batches())
        text << Tr::tr("Its answers slow down as more are made at once.");
    if (mock.maxActive)
        text << Tr::tr("It makes %1 answers at once, and queues the rest.").arg(*mock.maxActive);
    if (mock.rpm)
        text << Tr::tr("It has a quota of %1 requests a minute.").arg(display::number(mock.rpm, 0));
    if (mock.tpm)
        text << Tr::tr("It has a quota of %1 tokens a minute.").arg(display::number(mock.tpm, 0));
    if (mock.rpm && mock.measured.input->max < 2 * mock.measured.input->min)
        text << Tr::tr("The requests were all of about one size, so that may really be a quota of tokens.");
    if (!mock.hasHardLimit())
        text << Tr::tr("No limit was reached, so its capacity is not known.");
    return text;
}

} // namespace

TextTable fitTable(const std::vector<FitCheck>& checks)
{
    const QString& currency = checks.front().simulated.front()->scenario->currency;
    TextTable table{
        {{Tr::tr("Figure"), false}, {Tr::tr("Measured")}, {Tr::tr("Simulated")}, {Tr::tr("Difference")}}};
    for (const Difference& each : comparisonsOf(checks)) {
        if (each.isPoor)
            table.tones[{table.rows.size(), table.columns.size() - 1}] = Severity::Bad;
        if (each.isListed)
            table.rows.append({each.name, figureText(each.unit, each.measured, currency),
                               figureText(each.unit, each.simulated, currency), errorText(each)});
    }
    return table;
}

Finding fitVerdict(const std::vector<FitCheck>& checks)
{
    constexpr qsizetype kMostNamed = 3;
    QStringList poor;
    for (const Difference& each : comparisonsOf(checks)) {
        if (each.isPoor)
            poor << each.name + ' ' + errorText(each);
    }
    if (poor.isEmpty())
        return {Severity::Good,
                Tr::tr("The fit is good: a simulation of the measured traffic gives nearly the same figures.")};
    return {Severity::Bad, Tr::tr("The fit is poor, so do not rely on its simulations. It is off in: %1.")
                               .arg(poor.mid(0, kMostNamed).join("; "))};
}

std::vector<Finding> fitFindings(const QString& label, const MockFit& fit)
{
    const MockModel& mock = fit.settings;
    const Measured& measured = mock.measured;
    QStringList text{Tr::tr("%1 was measured on %2 answers, at up to %3 requests/s, with %4 tokens in and %5 out.")
                         .arg(label, display::count(*measured.answers), QString::number(*measured.rate),
                              spelledRange(*measured.input), spelledRange(*measured.output))};
    text << limitsIn(mock) << troubleIn(fit);
    if (mock.cacheTtl || mock.cachedShare > 0)
        text << Tr::tr("It reads part of each prompt from a cache.");
    std::vector<Finding> all{{Severity::Note, display::sentences(text)}};
    if (measured.answers < kFewAnswers)
        all.push_back(
            {Severity::Warning,
             Tr::tr("That is too few answers from %1 to show slow tails or rare errors. A few hundred would.")
                 .arg(label)});
    if (measured.users)
        all.push_back({Severity::Warning, Tr::tr("%1 always had the same number of users, which does not show how "
                                                 "it does under another load. Add a run at a steady rate.")
                                              .arg(label)});
    if (fit.assumesPace)
        all.push_back({Severity::Warning, Tr::tr("The answers from %1 were not streamed, and too few differed in "
                                                 "length, so the time that a longer one takes is an assumption.")
                                              .arg(label)});
    return all;
}

} // namespace bw
