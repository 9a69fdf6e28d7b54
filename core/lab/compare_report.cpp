#include "core/base/text_file.h"
#include "core/lab/compare.h"
#include "core/lab/decision_page.h"
#include "core/metrics/sample_size.h"
#include "core/report/csv_writer.h"
#include "core/report/display.h"
#include "core/report/event_detail.h"
#include "core/report/export.h"
#include "core/report/findings.h"
#include "core/report/simulation_caveats.h"
#include "core/scenario/writer.h"

#include <QJsonArray>
#include <QRegularExpression>

namespace bw {
namespace {

using enum Measure;

constexpr std::array kOfPolicies{Success,       Mean, P99,    TtftP95,   FallbackShare,
                                 Amplification, Cost, Wasted, CostPerOk, Recovery};
constexpr std::array kOfModels{Success, TtftP50, TtftP95, Mean, P99, Pace, Billed, Cost, Wasted, CostPerOk};

/// What was done by hand during the run, which its scenario does not show.
QString formatEvents(const Snapshot& run, EventKind kind)
{
    QStringList changes;
    for (const EventRecord& event : run.events) {
        const bool wasPlanned =
            kind == EventKind::IncidentStart &&
            std::ranges::count(run.scenario->incidents, event.at.time_since_epoch(), &Incident::at) > 0;
        if (event.kind == kind && !wasPlanned)
            changes << Tr::tr("%1 at %2")
                           .arg(detailText(*run.scenario, event), display::clockTime(toSeconds(event.at)));
    }
    return changes.isEmpty() ? QStringLiteral("–") : changes.join("; ");
}

QString signTextOf(double difference)
{
    if (difference == 0)
        return {};
    return difference > 0 ? "+" : "−";
}

QString folderNameOf(QString name)
{
    static const QRegularExpression unsafe(R"([/\\:*?"<>|\x00-\x1f]|^\.)");
    return name.replace(unsafe, "_");
}

Finding winnerText(const Contest& contest, const Contest::Entry& winner, const Contest::Leaders& leaders)
{
    const Contest::Entry& next = *leaders.runnerUp;
    const auto filled = [&](const QString& sentence, Measure which) {
        const auto textOf = [&](const Contest::Entry& entry) {
            return figureText(figureOf(which).unit, entry.estimate(which).mean,
                              winner.snapshot->scenario->currency);
        };
        return sentence.arg(contest.titleOf(winner), textOf(winner), textOf(next), contest.titleOf(next));
    };
    const Measure reason = *leaders.decidedBy;
    QString sentence =
        Tr::tr("%1 is best: it answers as many requests as soon, for %2 per 1,000 against %3 for %4.");
    if (reason == Success)
        sentence = Tr::tr("%1 is best: it answers %2 of the requests, against %3 for %4.");
    else if (reason == Mean)
        sentence = Tr::tr("%1 is best: it answers as many requests, in %2 on average against %3 for %4.");
    else if (reason == P99)
        sentence = Tr::tr("%1 is best: it answers as many requests, with a p99 of %2 against %3 for %4.");
    Finding verdict{Severity::Good, filled(sentence, reason)};
    const auto add = [&](const QString& more) { verdict.text = display::sentences({verdict.text, more}); };
    constexpr double kVisibleGap = 0.005;
    if (reason != Success &&
        std::abs(winner.estimate(Success).mean.value_or(0) - next.estimate(Success).mean.value_or(0)) > kVisibleGap)
        add(filled(Tr::tr("The success of %1, %2, is within the noise of %3 for %4."), Success));
    if (winner.estimate(SessionsOk).mean)
        add(filled(Tr::tr("%1 finishes %2 of the sessions, against %3 for %4."), SessionsOk));
    if (winner.isClearlyWorseThan(next, P99, kUsualConfidence))
        add(filled(Tr::tr("The p99 of %1 is higher, %2 against %3 for %4."), P99));
    if (!winner.estimate(SessionsOk).mean && winner.isClearlyWorseThan(next, CostPerOk, kUsualConfidence))
        add(filled(Tr::tr("%1 costs more, %2 per 1,000 successes against %3 for %4."), CostPerOk));
    if (std::ranges::count(winner.held, 0) > 0) {
        verdict.severity = Severity::Warning;
        add(Tr::tr("Even so, it does not always meet the thresholds."));
    }
    return verdict;
}

Recommendation recommendationOf(const Contest& contest)
{
    const Contest::Entry& chosen = *contest.leaders().entries.front();
    const Scenario& scenario = *chosen.snapshot->scenario;
    QStringList order = scenario.labelsInOrder();
    if (contest.of == Contest::Of::Models) {
        std::vector<Contest::Entry> others = contest.entries;
        std::ranges::stable_sort(others, std::greater(),
                                 [](const Contest::Entry& each) { return each.estimate(Success).mean; });
        std::ranges::transform(others, std::back_inserter(order), &Contest::Entry::name);
        order.removeDuplicates();
    }
    if (contest.comparesDefaults())
        order.clear();
    QString subject = contest.winner() ? Tr::tr("The figures and settings below are those of %1.")
                                       : Tr::tr("The figures and settings below are those of %1, as one of "
                                                "the options that nothing clearly beat.");
    std::vector<Model> models;
    if (contest.of == Contest::Of::Models) {
        subject = contest.winner()
                      ? Tr::tr("The figures below are those of %1 alone, with no retries and no fallback.")
                      : Tr::tr("The figures below are those of %1 alone, with no retries and no fallback, as one "
                               "of the models that nothing clearly beat.");
        for (const NamedRun& run : contest.runs())
            models.push_back(run.snapshot->scenario->models.front());
    }
    return {contest.verdict(),
            contest.caveats(),
            subject.arg(contest.titleOf(chosen)),
            chosen.snapshot,
            order,
            chosen.estimate(Success).mean,
            chosen.estimate(Mean).mean,
            chosen.estimate(P99).mean,
            chosen.estimate(CostPerOk).mean,
            {},
            {{Tr::tr("All that were compared"), contest.table()}},
            {contest.note()},
            models};
}

} // namespace

TextTable Contest::table() const
{
    const Scenario& scenario = *entries.front().snapshot->scenario;
    TextTable table{{{Tr::tr("Figure"), false}}};
    for (const Entry& entry : entries)
        table.columns.append({titleOf(entry)});
    QStringList sizes{entries.front().isOneRun() ? Tr::tr("Requests") : Tr::tr("Requests in a run")};
    for (const Entry& entry : entries)
        sizes << (entry.snapshot ? display::count(entry.snapshot->totals.outcomes.judged()) : Tr::tr("not run"));
    table.rows.append(sizes);
    std::vector<Measure> measures(std::from_range, of == Of::Models ? kOfModels : kOfPolicies);
    if (entries.front().estimate(SessionsOk).mean)
        measures.insert(measures.begin() + 1, {SessionsOk, CostPerSession});
    for (const Measure which : measures) {
        QStringList row{Tr::tr(figureOf(which).label)};
        for (std::size_t index = 0; index < entries.size(); ++index) {
            const Estimate estimate = entries[index].estimate(which);
            QString cell = entries[index].snapshot
                               ? figureText(figureOf(which).unit, estimate.mean, scenario.currency)
                               : Tr::tr("not run");
            if (estimate.margin > std::abs(estimate.mean.value_or(0)) * 1e-6)
                cell += " ± " + figureText(figureOf(which).unit, estimate.margin, scenario.currency);
            if (const bool isTail = isOneOf(which, P99, TtftP95); isTail && estimate.mean && !estimate.margin)
                cell += " ?";
            if (const Rank standing = rank(index, which); standing == Rank::Best) {
                cell.prepend(Tr::tr("best") + " · ");
                table.tones[{table.rows.size(), row.size()}] = Severity::Good;
            } else if (standing == Rank::Tie) {
                cell.prepend(Tr::tr("tie") + " · ");
            }
            row << cell;
        }
        table.add(row, Tr::tr(figureOf(which).meaning));
    }
    if (!scenario.thresholds.empty()) {
        QStringList row{Tr::tr("Thresholds")};
        for (const Entry& entry : entries)
            row << (entry.snapshot
                        ? Tr::tr("held in %1 of %2").arg(std::ranges::count(entry.held, 1)).arg(entry.held.size())
                        : Tr::tr("not run"));
        table.rows.append(row);
    }
    return table;
}

QJsonObject Contest::json() const
{
    QJsonArray all;
    for (const Entry& entry : entries) {
        if (!entry.snapshot)
            continue;
        QJsonObject figures{{"name", entry.name},
                            {"requests", static_cast<qint64>(entry.snapshot->totals.outcomes.judged())}};
        for (const Measure which : allOf<Measure>()) {
            figures[textOf(which)] = jsonNumber(entry.estimate(which).mean);
            figures[textOf(which) + "_margin"] = jsonNumber(entry.estimate(which).margin);
        }
        all.append(figures);
    }
    const Snapshot& first = *entries.front().snapshot;
    return {{"verdict", verdict().text},
            {"winner", winner() ? winner()->name : QJsonValue()},
            {"caveats", QJsonArray::fromStringList(caveats())},
            {"simulated", first.info.simulated},
            {"currency", first.scenario->currency},
            {"entries", all}};
}

QString Contest::note() const
{
    const Snapshot& first = *entries.front().snapshot;
    QStringList method{
        first.info.simulated
            ? Tr::tr("Simulated under %1 seeds: means with 95% intervals.").arg(entries.front().held.size())
            : Tr::tr("Live, one run each, with 95% intervals. A percentile marked ? has too few answers: p95 needs "
                     "59 and p99 needs 299."),
        Tr::tr("A difference within the noise is a tie. Time and cost are ranked only among those that answer the "
               "most requests. Latency is over ok requests only.")};
    if (!first.info.simulated && of == Of::Policies && !first.scenario->usesOnlyMock())
        method << Tr::tr("The policies ran one after another, so a change in the provider itself would look like a "
                         "difference between them.");
    QString text = display::sentences(method);
    for (const NamedRun& run : runs()) {
        if (run.snapshot->info.stopReason != StopReason::Completed || !run.snapshot->keptUp())
            text += '\n' + run.name + ": " + headline(*run.snapshot).text;
    }
    return text;
}

QStringList Contest::caveats() const
{
    QList<SnapshotPtr> snapshots;
    for (const NamedRun& run : runs())
        snapshots << run.snapshot;
    QStringList text = caveatsOf(snapshots);
    const auto isThin = [](const SnapshotPtr& run) {
        const Measured& measured = run->scenario->models.front().mock.measured;
        return run->info.simulated && measured.answers && *measured.answers < samplesToShow(0.99);
    };
    if (of == Of::Models && std::ranges::any_of(snapshots, isThin))
        text << Tr::tr("The measurements are too short to tell success rates apart by a few percent, whatever the "
                       "intervals below say. A longer live comparison can.");
    return text;
}

Finding Contest::verdict() const
{
    if (comparesDefaults())
        return {Severity::Warning,
                Tr::tr("There is no winner: these providers have not been measured, so the simulation knows "
                       "nothing about them. Compare them live, or calibrate first.")};
    const Leaders best = leaders();
    const Entry* first = winner();
    if (first)
        return winnerText(*this, *first, best);
    if (best.entries.size() < 2)
        return {Severity::Warning,
                Tr::tr("There is no winner, because not every run was completed and kept up with.")};
    QStringList names;
    QStringList behind;
    for (const Entry& entry : entries)
        (std::ranges::contains(best.entries, &entry) ? names : behind) << titleOf(entry);
    QStringList text{Tr::tr("There is no winner: the data cannot separate %1.").arg(names.join(", "))};
    if (!behind.isEmpty())
        text = {Tr::tr("These are ahead of %1, but with no winner among them: %2.")
                    .arg(behind.join(", "), names.join(", "))};
    if (entries.front().isOneRun())
        text << Tr::tr("A longer run might find one.");
    return {Severity::Note, display::sentences(text)};
}

void Contest::exportTo(const QString& folder, std::optional<double> monthlyRequests) const
{
    exportSummaryTo(folder, monthlyRequests);
    QStringList folders;
    for (const Entry& entry : entries) {
        if (!entry.snapshot)
            continue;
        QString own = folderNameOf(entry.name);
        while (folders.contains(own, Qt::CaseInsensitive))
            own += '_';
        folders << own;
        exportRun(entry.runFile, folder + '/' + own, {}, entry.snapshot);
    }
}

void Contest::exportSummaryTo(const QString& folder, std::optional<double> monthlyRequests) const
{
    prepareFolder(folder);
    std::string header = of == Of::Models ? "model" : "policy";
    for (const char* suffix : {"", "_margin"}) {
        for (const Measure which : allOf<Measure>())
            header += ',' + std::string(nameOf(which)) + suffix;
    }
    CsvWriter file(folder + "/compare.csv", header + ",seeds,simulated,currency,requests,winner");
    for (const Entry& entry : entries) {
        if (!entry.snapshot)
            continue;
        file.add(entry.name.toStdString());
        for (const auto part : {&Estimate::mean, &Estimate::margin}) {
            for (const Measure which : allOf<Measure>())
                file.add(entry.estimate(which).*part);
        }
        file.row(entry.held.size(), entry.snapshot->info.simulated,
                 entry.snapshot->scenario->currency.toStdString(), entry.snapshot->totals.outcomes.judged(),
                 &entry == winner());
    }
    file.commit();
    saveFile(folder + "/decision.html", decisionPage(recommendationOf(*this), monthlyRequests));
}

TextTable figureDifferences(const NamedRun& one, const NamedRun& other)
{
    TextTable table{{{Tr::tr("Figure"), false}, {one.name}, {other.name}, {Tr::tr("Difference")}}};
    const QString& currency = one.snapshot->scenario->currency;
    const QString& otherCurrency = other.snapshot->scenario->currency;
    const std::int64_t more = other.snapshot->totals.requests() - one.snapshot->totals.requests();
    table.rows.append({Tr::tr("Requests"), display::count(one.snapshot->totals.requests()),
                       display::count(other.snapshot->totals.requests()),
                       signTextOf(static_cast<double>(more)) + display::count(std::abs(more))});
    for (const Measure which : kOfPolicies) {
        const auto before = figureOf(which).value(*one.snapshot);
        const auto after = figureOf(which).value(*other.snapshot);
        const bool isComparable = before && after &&
                                  (currency == otherCurrency ||
                                   !isOneOf(figureOf(which).unit, FigureUnit::Money, FigureUnit::MoneyPerRequest));
        QString difference =
            figureText(figureOf(which).unit,
                       isComparable ? std::optional(std::abs(*after - *before)) : std::nullopt, currency);
        if (isComparable)
            difference.prepend(signTextOf(*after - *before));
        table.add({Tr::tr(figureOf(which).label), figureText(figureOf(which).unit, before, currency),
                   figureText(figureOf(which).unit, after, otherCurrency), difference},
                  Tr::tr(figureOf(which).meaning));
    }
    return table;
}

TextTable settingDifferences(const NamedRun& one, const NamedRun& other)
{
    const auto before = flatSettings(*one.snapshot->scenario);
    const auto after = flatSettings(*other.snapshot->scenario);
    QStringList keys = before.keys() + after.keys();
    keys.removeDuplicates();
    keys.sort();
    TextTable table{{{Tr::tr("Setting"), false}, {one.name, false}, {other.name, false}}};
    const auto spelt = [](const QJsonValue& value) {
        return value.isNull() ? QStringLiteral("–") : spellValue(value);
    };
    for (const QString& key : std::as_const(keys)) {
        if (before.value(key) != after.value(key))
            table.rows.append({key, spelt(before.value(key)), spelt(after.value(key))});
    }
    for (const auto& [key, kind] : {std::pair{"load", EventKind::LoadChange}, {"mock", EventKind::IncidentStart}}) {
        const QStringList row{key, formatEvents(*one.snapshot, kind), formatEvents(*other.snapshot, kind)};
        if (row[1] != row[2])
            table.rows.append(row);
    }
    return table;
}

} // namespace bw
