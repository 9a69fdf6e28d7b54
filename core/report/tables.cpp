#include "core/report/tables.h"

#include "core/base/failure.h"
#include "core/report/display.h"
#include "core/report/event_detail.h"
#include "core/report/terms.h"

namespace bw {

using namespace display;

namespace {

QString priceSourceText(QString source)
{
    return source.replace("assumed list price: ", Tr::tr("assumed list price: "))
        .replace("set in the scenario", Tr::tr("set in the scenario"))
        .replace("list prices of 2026", Tr::tr("list prices of 2026"))
        .replace("LiteLLM 1.82.6 price list, March 2026", Tr::tr("LiteLLM 1.82.6 price list, March 2026"));
}

QString textIn(const Snapshot& snapshot, const Figure& figure)
{
    return figureText(figure.unit, figure.value(snapshot), snapshot.scenario->currency);
}

} // namespace

void TextTable::add(const QStringList& row, const QString& meaning)
{
    meanings[rows.size()] = meaning;
    rows.append(row);
}

QString figureText(FigureUnit unit, std::optional<double> value, const QString& currency)
{
    switch (unit) {
    case FigureUnit::Count:
        return value ? count(std::llround(*value)) : number(value, 0);
    case FigureUnit::Share:
        return percent(value);
    case FigureUnit::Rate:
        return number(value, 1);
    case FigureUnit::Ratio:
        return number(value, 2);
    case FigureUnit::Milliseconds:
        return millis(value);
    case FigureUnit::Seconds:
        return number(value, 1) + (value ? " s" : "");
    case FigureUnit::MoneyPerRequest: // shown for a thousand, since one costs a fraction of a cent
        return money(value ? std::optional(*value * 1000) : std::nullopt, currency);
    case FigureUnit::Money:
        break;
    }
    return money(value, currency);
}

std::vector<Tile> tilesOf(const Snapshot& snapshot)
{
    const auto text = [&](const QString& path) { return textIn(snapshot, figureAt(path)); };
    const auto tile = [&](const char* key, const QString& path, const QString& detail) {
        const Figure& figure = figureAt(path);
        return Tile{key, Tr::tr(figure.label), textIn(snapshot, figure), detail, Tr::tr(figure.meaning)};
    };
    const bool knowsCost = snapshot.totals.bill.all().complete;
    return {
        tile("success", "success_rate",
             Tr::tr("%1 of %2 ok").arg(text("requests.ok"), count(snapshot.totals.outcomes.judged()))),
        tile("requests", "requests.total", Tr::tr("%1/s achieved").arg(text("achieved_per_s"))),
        tile("latency", "latency_ms.p99", "p50 " + text("latency_ms.p50")),
        tile("ttft", "ttft_ms.p99", "p50 " + text("ttft_ms.p50")),
        tile("attempts", "attempts", Tr::tr("%1 per request").arg(text("amplification"))),
        tile("cost", "cost.total",
             knowsCost ? Tr::tr("%1 wasted").arg(text("cost.wasted")) : Tr::tr("a price is unknown")),
    };
}

TextTable timesTable(const Snapshot& snapshot)
{
    TextTable table{
        {{Tr::tr("Time"), false}, {Tr::tr("Mean")}, {"p50"}, {"p90"}, {"p95"}, {"p99"}, {Tr::tr("Max")}}};
    for (const TimeDistribution& times : timeDistributions()) {
        if ((snapshot.totals.*times.histogram).count() == 0)
            continue;
        QStringList row{Tr::tr(times.label)};
        for (const char* statistic : {".mean", ".p50", ".p90", ".p95", ".p99", ".max"})
            row << textIn(snapshot, figureAt(QString(times.path) + statistic));
        table.add(row, Tr::tr(times.meaning));
    }
    return table;
}

TextTable figuresTable(const Snapshot& snapshot)
{
    TextTable table{{{Tr::tr("Figure"), false}, {Tr::tr("Value")}}};
    for (const Figure& figure : figures()) {
        if (figure.isListed && figure.isListed(snapshot))
            table.add({Tr::tr(figure.label), textIn(snapshot, figure)}, Tr::tr(figure.meaning));
    }
    return table;
}

TextTable modelsTable(const Snapshot& snapshot)
{
    TextTable table{{{Tr::tr("Model"), false}}};
    for (const QString& label : snapshot.scenario->labels())
        table.rows.append({label});
    for (const ModelFigure& figure : modelFigures()) {
        if (!figure.heading)
            continue;
        table.columns.append({Tr::tr(figure.heading), true, Tr::tr(figure.meaning)});
        for (int model = 0; model < table.rows.size(); ++model)
            table.rows[model] << figureText(figure.unit, figure.value(snapshot, model),
                                            snapshot.scenario->currency);
    }
    return table;
}

TextTable pricesTable(const Scenario& scenario)
{
    TextTable table{{{Tr::tr("Price for a million tokens"), false},
                     {Tr::tr("Input")},
                     {Tr::tr("Cached")},
                     {Tr::tr("Output")},
                     {Tr::tr("Source"), false}}};
    for (const Model& model : scenario.models) {
        const auto cash = [&](auto rate) {
            return money(model.price ? std::optional<double>(model.price->rates.*rate) : std::nullopt,
                         scenario.currency);
        };
        table.rows.append({model.label, cash(&Rates::input), cash(&Rates::cachedInput), cash(&Rates::output),
                           model.price ? priceSourceText(model.price->source) : Tr::tr("unknown")});
    }
    return table;
}

std::vector<ErrorGroup> errorGroupsByCount(const Totals& totals)
{
    std::vector<ErrorGroup> groups = totals.errorGroups;
    std::ranges::stable_sort(groups, std::greater(), &ErrorGroup::count);
    return groups;
}

TextTable errorsTable(const Snapshot& snapshot)
{
    TextTable table{
        {{Tr::tr("Count"), true, Tr::tr("Each time counts, so a request that met it twice counts twice.")},
         {Tr::tr("Error"), false},
         {Tr::tr("Model"), false},
         {Tr::tr("Status")},
         {Tr::tr("First")},
         {Tr::tr("Last")},
         {Tr::tr("Message"), false}}};
    for (const ErrorGroup& group : errorGroupsByCount(snapshot.totals)) {
        table.rows.append({count(group.count), termOf(group.error), snapshot.labelOf(group.model),
                           group.status > 0 ? QString::number(group.status) : "", clockTime(toSeconds(group.first)),
                           clockTime(toSeconds(group.last)),
                           group.message.empty() ? adviceFor(group.error) : QString::fromStdString(group.message)});
    }
    return table;
}

TextTable eventsTable(const Snapshot& snapshot, qsizetype most)
{
    TextTable table{
        {{Tr::tr("At")}, {Tr::tr("Event"), false}, {Tr::tr("Model"), false}, {Tr::tr("Detail"), false}}};
    for (auto event = snapshot.events.rbegin(); event != snapshot.events.rend() && table.rows.size() < most;
         ++event) {
        if (snapshot.range.contains(event->at))
            table.rows.append({clockTime(toSeconds(event->at)), eventText(event->kind),
                               snapshot.labelOf(event->model), detailText(*snapshot.scenario, *event)});
    }
    return table;
}

QString outcomeText(Outcome outcome)
{
    static constexpr PerEnum<Outcome, const char*> kTexts{{Tr::later("ok"), Tr::later("degraded"),
                                                           Tr::later("partial"), Tr::later("failed"),
                                                           Tr::later("rejected"), Tr::later("cut")}};
    return Tr::tr(kTexts[outcome]);
}

QString eventText(EventKind kind)
{
    static constexpr PerEnum<EventKind, const char*> kTexts{
        {Tr::later("Breaker opened"), Tr::later("Breaker half-open"), Tr::later("Breaker closed"),
         Tr::later("Incident began"), Tr::later("Incident ended"), Tr::later("Load changed"),
         Tr::later("Spend cap reached"), Tr::later("Alert"), Tr::later("Alert resolved"),
         Tr::later("Gap: the machine slept"), Tr::later("Webhook failed"), Tr::later("Key rejected")}};
    return Tr::tr(kTexts[kind]);
}

QString attemptKindText(AttemptKind kind)
{
    static constexpr PerEnum<AttemptKind, const char*> kTexts{
        {Tr::later("first"), Tr::later("retry"), Tr::later("fallback"), Tr::later("hedge")}};
    return Tr::tr(kTexts[kind]);
}

QString decisionText(Decision decision)
{
    static constexpr PerEnum<Decision, const char*> kTexts{{
        Tr::later("The answer was complete."),
        Tr::later("This is a temporary error, so the same model was tried again after a wait."),
        Tr::later("After a 429 or a timeout, the next model is tried at once."),
        Tr::later("Trying this model again could not help."),
        Tr::later("This model's retries were used up."),
        Tr::later("This model's retry budget was empty."),
        Tr::later("This model's breaker was open."),
        Tr::later("The wait for a retry would have passed the deadline."),
        Tr::later("The request had used all its attempts."),
        Tr::later("Output had begun, so the partial answer is final."),
        Tr::later("No retry and no other model could help."),
        Tr::later("The other attempt of the hedge answered first."),
        Tr::later("The other attempt of the hedge was still running."),
        Tr::later("The request's deadline passed."),
        Tr::later("The run was stopped, or the caller hung up."),
    }};
    return Tr::tr(kTexts[decision]);
}

} // namespace bw
