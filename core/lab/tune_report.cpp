#include "core/base/text_file.h"
#include "core/lab/decision_page.h"
#include "core/lab/measure.h"
#include "core/lab/policy_export.h"
#include "core/lab/tune.h"
#include "core/metrics/sample_size.h"
#include "core/report/display.h"
#include "core/report/export.h"
#include "core/report/simulation_caveats.h"
#include "core/report/svg_chart.h"
#include "core/report/terms.h"
#include "core/scenario/writer.h"

#include <QRegularExpression>

namespace bw {
namespace {

using Choice = Tuning::Choice;

std::vector<const Choice*> changingChoices(const Tuning& tuning)
{
    std::vector<const Choice*> changing;
    for (const Choice& choice : tuning.choices) {
        if (!choice.changes.empty())
            changing.push_back(&choice);
    }
    return changing;
}

TextTable tableOfChoices(const Tuning& tuning, const QString& heading)
{
    TextTable table{{{heading, false}, {Tr::tr("Now")}}};
    for (const Choice* choice : changingChoices(tuning))
        table.columns.append({Tuning::titleOf(*choice)});
    return table;
}

std::vector<const Trial*> trialsOf(const Tuning& tuning)
{
    std::vector<const Trial*> trials{&tuning.present};
    for (const Choice* choice : changingChoices(tuning))
        trials.push_back(&choice->trial);
    return trials;
}

QString valueText(const QJsonValue& value)
{
    if (value.isUndefined())
        return Tr::tr("not set");
    return value.isString() ? termOf(value.toString()) : spellValue(value);
}

bool isOfOrder(const PolicyChange& change)
{
    return change.key.last() == "label";
}

QString changesText(const Choice& choice)
{
    QStringList settings;
    QStringList text;
    for (const PolicyChange& change : choice.changes) {
        const QString key = spellKey(change.key).remove(QRegularExpression("^policy\\."));
        if (isOfOrder(change))
            text << Tr::tr("It asks %1 first, whose answers may not be as good as those of %2.")
                        .arg(change.to.toString(), change.from.toString());
        else if (change.to.isUndefined())
            settings << Tr::tr("%1 back to its default").arg(key);
        else
            settings << Tr::tr("%1 to %2").arg(key, valueText(change.to));
        if (change.key.last() == "mid_stream" && change.to == true)
            text << Tr::tr("Your application must be able to start a half-shown answer again.");
    }
    if (!settings.isEmpty())
        text.prepend(Tr::tr("It sets %1.").arg(settings.join(Tr::tr(", ", "between the items of a list"))));
    return display::sentences(text);
}

/// The kinds of trouble in which `one` is clearly worse than `other`.
QStringList troublesLost(const Trial& one, const Trial& other, std::optional<Harm> only = {})
{
    QStringList titles;
    for (const Trouble trouble : allOf<Trouble>()) {
        const Harm harm = harmOf(*one.inTrouble[trouble], *other.inTrouble[trouble]);
        if (only ? harm == *only : harm != Harm::None)
            titles << titleOf(trouble);
    }
    return titles;
}

Recommendation recommendTunedPolicy(const Tuning& tuning)
{
    // Another model's answers are for a person to judge, so the page never leads with them unless it must.
    const auto better = std::ranges::find_if(tuning.choices, [](const Choice& each) {
        return !each.changes.empty() && std::ranges::none_of(each.changes, isOfOrder);
    });
    const Choice& first = better == tuning.choices.end() || !tuning.choices.front().changes.empty()
                              ? tuning.choices.front()
                              : *better;
    const Score& score = first.trial.own;
    const Scenario& scenario = first.trial.scenario;
    Recommendation page{
        tuning.verdict(),
        tuning.caveats(),
        Tr::tr("The figures and settings below are those of this choice: %1.").arg(Tuning::titleOf(first)),
        score.firstRun,
        scenario.labelsInOrder(),
        score.success(),
        score.meanMs(),
        score.p99Ms(),
        score.costPerOk()};
    for (const Choice& choice : tuning.choices)
        page.points << tuning.sentenceOn(choice);
    page.tables = {{Tr::tr("In your scenario"), tuning.figuresTable()},
                   {Tr::tr("In other trouble"), tuning.troubleTable()}};
    page.assumptions << tuning.method();
    return page;
}

} // namespace

QStringList Tuning::caveats() const
{
    QStringList caveats = caveatsOf(*present.own.firstRun, Considered::Reachable).details;
    // All seeds together.
    const Score& score = choices.front().trial.own;
    Snapshot pooled = *score.firstRun;
    pooled.totals.latency = score.latency;
    pooled.totals.outcomes = {};
    pooled.totals.outcomes[Outcome::Ok] = score.latency.count();
    pooled.totals.outcomes[Outcome::Failed] = score.requests - score.latency.count();
    for (const ThresholdResult& result : checkThresholds(pooled)) {
        const bool isPooled =
            result.threshold.path == "success_rate" || result.threshold.path.startsWith("latency_ms");
        if (const auto thin = isPooled ? thinSampleOf(pooled, result) : std::nullopt)
            caveats << Tr::tr("%1 simulated requests are too few to show that %2 holds. Make the load longer.")
                           .arg(display::count(thin->seen), result.threshold.path + ' ' + result.threshold.rule());
    }
    return caveats;
}

Finding Tuning::verdict() const
{
    const Trial& first = choices.front().trial;
    if (!first.meetsThresholds()) {
        QStringList rules;
        for (const Threshold& threshold : first.missed)
            rules << threshold.path + ' ' + threshold.rule();
        return {Severity::Warning, Tr::tr("No policy met the thresholds with a margin and stayed safe in other "
                                          "trouble. The nearest misses %1.")
                                       .arg(rules.join(", "))};
    }
    if (changingChoices(*this).empty())
        return {
            Severity::Note,
            Tr::tr(
                "Keep the present policy: nothing that was tried is better without being worse somewhere else.")};
    return {Severity::Good, present.scenario.thresholds.empty()
                                ? Tr::tr("A better policy was found. No choice below is clearly worse than the "
                                         "present one in any kind of trouble.")
                                : Tr::tr("A better policy was found. Each choice below meets the thresholds, and "
                                         "is not clearly worse than the present one in any kind of trouble.")};
}

QString Tuning::method() const
{
    QStringList text{Tr::tr("Policies simulated: %1. The figures come from seeds that the search never saw. "
                            "Trouble strikes the first model.")
                         .arg(tried.size())};
    if (!present.scenario.thresholds.empty())
        text << Tr::tr("Meeting the thresholds comes before each goal.");
    if (library)
        text << Tr::tr("Every policy, the present one too, ran as %1 would run it once exported.")
                    .arg(bw::titleOf(*library));
    if (std::ranges::any_of(present.scenario.models, [](const Model& model) { return !model.price; }))
        text << Tr::tr("There is no cheapest choice, because a price is unknown.");
    return display::sentences(text);
}

QString Tuning::titleOf(const Choice& choice)
{
    static constexpr PerEnum<Goal, const char*> kTitles{
        {Tr::later("Most reliable"), Tr::later("Fastest"), Tr::later("Cheapest")}};
    QStringList titles;
    for (const Goal goal : choice.goals)
        titles << Tr::tr(kTitles[goal]);
    return titles.join(" + ");
}

QString Tuning::sentenceOn(const Choice& choice) const
{
    return Tr::tr("%1: %2").arg(titleOf(choice), describe(choice));
}

QString Tuning::describe(const Choice& choice) const
{
    QStringList text;
    const Score& before = present.own;
    const Score& after = choice.trial.own;
    if (choice.changes.empty()) {
        text << Tr::tr("This is the present policy.");
    } else {
        const auto cost = [&](const Score& score) {
            return figureText(FigureUnit::MoneyPerRequest, score.costPerOk(), present.scenario.currency);
        };
        text << changesText(choice)
             << Tr::tr(
                    "Success goes from %1 to %2, p99 from %3 to %4, and the cost of 1,000 successes from %5 to %6.")
                    .arg(display::percent(before.success()), display::percent(after.success()),
                         display::millis(before.p99Ms()), display::millis(after.p99Ms()), cost(before),
                         cost(after));
        if (const QStringList gains = troublesLost(present, choice.trial, Harm::FewerAnswers); !gains.isEmpty())
            text << Tr::tr("Kinds of trouble in which it answers more requests: %1.").arg(gains.size());
    }
    if (const QStringList harms = recommended ? troublesLost(*recommended, present) : QStringList();
        !harms.isEmpty() && &choice == &choices.front() && harmOf(after, recommended->own) == Harm::FewerAnswers)
        text << Tr::tr("The preset recommended would answer %1 here. It is not offered because it is worse than "
                       "your policy in: %2.")
                    .arg(display::percent(recommended->own.success()), harms.join("; "));
    if (const QStringList losses = recommended ? troublesLost(choice.trial, *recommended) : QStringList();
        !losses.isEmpty())
        text << Tr::tr("The preset recommended does better in: %1.").arg(losses.join("; "));
    return display::sentences(text);
}

TextTable Tuning::changesTable() const
{
    TextTable table = tableOfChoices(*this, Tr::tr("Setting"));
    qsizetype column = 2;
    for (const Choice* choice : changingChoices(*this)) {
        for (const PolicyChange& change : choice->changes) {
            const QString key = spellKey(change.key);
            auto row = std::ranges::find(table.rows, key, [](const QStringList& cells) { return cells.first(); });
            if (row == table.rows.end())
                row = table.rows.insert(row, QStringList{key} +
                                                 QStringList(table.columns.size() - 1, valueText(change.from)));
            (*row)[column] = valueText(change.to);
        }
        ++column;
    }
    return table;
}

TextTable Tuning::figuresTable() const
{
    TextTable table = tableOfChoices(*this, Tr::tr("Figure"));
    const auto add = [&](const QString& label, const QString& meaning, auto textOf) {
        QStringList row{label};
        for (const Trial* trial : trialsOf(*this))
            row << textOf(*trial);
        table.add(row, meaning);
    };
    const auto addFigure = [&](Measure which, auto value) {
        const Figure& figure = figureOf(which);
        add(Tr::tr(figure.label), Tr::tr(figure.meaning), [&](const Trial& trial) {
            return figureText(figure.unit, std::invoke(value, trial.own), trial.scenario.currency);
        });
    };
    addFigure(Measure::Success, &Score::success);
    addFigure(Measure::Mean, &Score::meanMs);
    addFigure(Measure::P99, &Score::p99Ms);
    addFigure(Measure::CostPerOk, &Score::costPerOk);
    addFigure(Measure::Amplification, &Score::amplification);
    for (const QString& label : present.scenario.models.size() > 1 ? present.scenario.labels() : QStringList()) {
        add(Tr::tr("Answered by %1").arg(label), {}, [&](const Trial& trial) {
            return display::percent(ratio(trial.own.answersByModel.value(label), trial.own.latency.count()));
        });
    }
    if (!present.scenario.thresholds.empty())
        add(Tr::tr("Thresholds"), {},
            [](const Trial& trial) { return trial.meetsThresholds() ? Tr::tr("held") : Tr::tr("broke"); });
    return table;
}

TextTable Tuning::troubleTable() const
{
    TextTable table = tableOfChoices(*this, Tr::tr("Success · p99 · attempts per request"));
    std::vector<const Trial*> trials = trialsOf(*this);
    if (recommended) {
        table.columns.append({termOf(Preset::Recommended)});
        trials.push_back(&*recommended);
    }
    for (const Trouble trouble : allOf<Trouble>()) {
        QStringList row{bw::titleOf(trouble)};
        for (const Trial* trial : trials) {
            const Score& score = *trial->inTrouble[trouble];
            if (harmOf(score, *present.inTrouble[trouble]) != Harm::None)
                table.tones[{table.rows.size(), row.size()}] = Severity::Bad;
            else if (harmOf(*present.inTrouble[trouble], score) != Harm::None)
                table.tones[{table.rows.size(), row.size()}] = Severity::Good;
            row << QStringList{display::percent(score.success()), display::millis(score.p99Ms()),
                               display::number(score.amplification(), 2)}
                       .join(" · ");
        }
        table.rows.append(row);
    }
    return table;
}

QList<Chart> Tuning::charts() const
{
    const auto scatter = [&](const QString& title, Unit unit, auto figure) {
        Chart chart{.title = title,
                    .x = {.unit = Unit::Money, .title = Tr::tr("cost of 1,000 ok requests")},
                    .y = {unit},
                    .currency = present.scenario.currency,
                    .whenEmpty = Tr::tr("a price is unknown")};
        chart.x.fitsData = chart.y.fitsData = true;
        chart.series = {{Tr::tr("worse somewhere"), Ink::Grey, Stroke::Dots},
                        {Tr::tr("others tried"), Ink::Green, Stroke::Dots},
                        {Tr::tr("Now"), Ink::Orange, Stroke::Marker},
                        {Tr::tr("Tuned"), Ink::Blue, Stroke::Marker}};
        const auto plot = [&](int series, const Dot& dot) {
            if (dot.costPerOk && dot.p99Ms)
                chart.series[series].points.append({*dot.costPerOk * 1000, *std::optional<double>(dot.*figure)});
        };
        for (const Dot& dot : tried)
            plot(dot.isRuledOut ? 0 : 1, dot);
        for (const Trial* trial : trialsOf(*this))
            plot(trial == &present ? 2 : 3,
                 {trial->own.costPerOk(), trial->own.p99Ms(), trial->own.success(), false});
        return chart;
    };
    return {scatter(Tr::tr("Latency p99"), Unit::Millis, &Dot::p99Ms),
            scatter(Tr::tr("Success"), Unit::Share, &Dot::success)};
}

void Tuning::exportTo(const QString& folder, std::optional<double> monthlyRequests) const
{
    constexpr QSize kChartSize{720, 400};
    constexpr PerEnum<Library, const char*> kSuffixes{{".py", ".py", ".yaml", ".yaml"}};
    prepareFolder(folder);
    for (const Choice& choice : choices) {
        const Scenario scenario = choice.file.read();
        const QByteArray text = ("# " + sentenceOn(choice).simplified() + '\n' + writeScenario(scenario)).toUtf8();
        if (&choice == &choices.front())
            saveFile(folder + "/tuned.toml", text);
        for (const Goal goal : choice.goals) {
            const QString stem = folder + "/tuned-" + textOf(goal);
            saveFile(stem + ".toml", text);
            if (library)
                saveFile(stem + kSuffixes[*library],
                         policyWithForecast(*library, scenario, 1, {}, Tuned::Yes).toUtf8());
        }
    }
    const QList<Chart> both = charts();
    saveFile(folder + "/tune-p99.svg", svgOf(both[0], kChartSize).toUtf8());
    saveFile(folder + "/tune-success.svg", svgOf(both[1], kChartSize).toUtf8());
    saveFile(folder + "/decision.html", decisionPage(recommendTunedPolicy(*this), monthlyRequests));
}

} // namespace bw
