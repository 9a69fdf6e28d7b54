#include "core/lab/decision_page.h"

#include "core/load/load_test.h"
#include "core/metrics/sample_size.h"
#include "core/report/display.h"
#include "core/report/html_data.h"
#include "core/report/terms.h"
#include "core/scenario/keys.h"

namespace bw {

using namespace html;

namespace {

constexpr Duration kMonth = 24h * 30;

List listOf(const QStringList& texts)
{
    List list;
    for (const QString& text : texts)
        list.push_back(fields({{"text", text}}));
    return list;
}

/// The preset, and each setting that differs from it.
TextTable settingsTable(const Scenario& scenario)
{
    TextTable table{{{Tr::tr("Setting"), false}, {Tr::tr("Value"), false}, {Tr::tr("Meaning"), false}}};
    const Policy preset = presetPolicy(scenario.policy.preset, {scenario.prompt.stream});
    const QStringList alwaysListed{"preset", "retry.max_retries", "breaker.enabled", "fallback.enabled"};
    const auto add = [&](const QString& owner, const KeyInfo& key, const QJsonValue& value) {
        table.rows.append({owner + key.path.join('.'), value.isUndefined() ? Tr::tr("not set") : spellValue(value),
                           Tr::tr(key.help)});
    };
    for (const auto& key : keys::policy()) {
        if (key.write(scenario.policy) != key.write(preset) || alwaysListed.contains(key.path.join('.')))
            add({}, key, key.write(scenario.policy));
    }
    for (const Model& model : scenario.models) {
        for (const auto& key : keys::modelPolicy()) {
            if (key.write(model.policy) != key.write(scenario.policy.eachModel))
                add(model.label + ": ", key, key.write(model.policy));
        }
    }
    return table;
}

/// What a request costs while no incident is under way, if the run had any.
std::optional<double> healthyCostOf(const Snapshot& run)
{
    Scenario healthy = *run.scenario;
    const bool hasIncidents = run.info.simulated || healthy.usesOnlyMock();
    if (!hasIncidents ||
        std::erase_if(healthy.incidents, [](const Incident& each) { return each.duration < kForever; }) == 0)
        return std::nullopt;
    const Totals totals = simulateLoad(Plan::simulated(healthy))->totals;
    return totals.costPerOk() ? std::optional(*totals.costPerOk() * *totals.successRate()) : std::nullopt;
}

QStringList assumptionsOf(const Recommendation& recommendation, double volume, bool isVolumeGiven)
{
    const Snapshot& run = *recommendation.run;
    const Totals& totals = run.totals;
    const std::int64_t answers = totals.outcomes[Outcome::Ok] - totals.okByDedup;
    QStringList text{
        (isVolumeGiven ? Tr::tr("The volume is %1 requests a month, as you stated.")
                       : Tr::tr("The volume is %1 requests a month, which is the test's rate kept up for 30 days."))
            .arg(display::number(volume, 0)),
        Tr::tr("Requests are like those of the test: %1 a second, with about %2 tokens in and %3 out, and %4 of "
               "the input cached.")
            .arg(QString::number(run.requestRate().value_or(0), 'g', 3),
                 display::number(ratio(totals.answerInputTokens, answers), 0),
                 display::number(ratio(totals.answerTokens, answers), 0), display::percent(totals.cacheHitShare())),
        Tr::tr("Success and latency are those of the test, including its trouble. Latency is over successful "
               "requests."),
        Tr::tr("Costs include retries and other attempts that gave no answer. The quality of the answers was not "
               "compared.")};
    for (const Model& model : run.scenario->models) {
        if (run.info.simulated && model.mock.isMeasured())
            text << Tr::tr("%1 is simulated from %2 measured answers.")
                        .arg(model.label, display::count(*model.mock.measured.answers));
    }
    return text + recommendation.assumptions;
}

} // namespace

QByteArray decisionPage(const Recommendation& recommendation, std::optional<double> monthlyRequests)
{
    const Snapshot& run = *recommendation.run;
    const Scenario& scenario = *run.scenario;
    const double volume = monthlyRequests.value_or(run.requestRate().value_or(0) * toSeconds(kMonth));
    const auto monthly = [&](std::optional<double> perRequest) {
        return display::money(perRequest ? std::optional(*perRequest * volume) : std::nullopt, scenario.currency);
    };
    const auto tested = recommendation.costPerOk && recommendation.success
                            ? std::optional(*recommendation.costPerOk * *recommendation.success)
                            : std::nullopt;
    const auto healthy = healthyCostOf(run);
    const QStringList& order = recommendation.modelOrder;
    const std::vector<Tile> tiles{
        {"first",
         Tr::tr("Ask first"),
         order.value(0),
         order.size() > 1 ? Tr::tr("then %1").arg(order.mid(1).join(", ")) : Tr::tr("with no fallback"),
         {}},
        {"success", Tr::tr("Expected success"), display::percent(recommendation.success), {}, {}},
        {"latency",
         Tr::tr("Latency p99"),
         display::millis(recommendation.p99Ms),
         !run.info.simulated && run.totals.latency.count() < samplesToShow(0.99)
             ? Tr::tr("from too few answers")
             : Tr::tr("mean %1").arg(display::millis(recommendation.meanMs)),
         {}},
        {"cost",
         Tr::tr("Cost for a month"),
         monthly(healthy ? healthy : tested),
         (healthy ? Tr::tr("at %1 requests, with no outage") : Tr::tr("at %1 requests"))
             .arg(display::number(volume, 0)),
         {}}};
    QStringList assumptions = assumptionsOf(recommendation, volume, monthlyRequests.has_value());
    if (healthy)
        assumptions.insert(1, Tr::tr("The cost is for a month without outages. If the test's incidents went on all "
                                     "month, it would be %1.")
                                  .arg(monthly(tested)));

    List tables;
    Scenario priced = scenario;
    if (recommendation.comparedModels.empty())
        tables.push_back(dataOf(Tr::tr("Settings"), settingsTable(scenario)));
    else
        priced.models = recommendation.comparedModels;
    for (const auto& [title, table] : recommendation.tables)
        tables.push_back(dataOf(title, table));
    tables.push_back(dataOf(Tr::tr("Prices"), pricesTable(priced)));
    const QString made = run.info.startedAt.toUTC().toString("yyyy-MM-dd HH:mm");
    Data page =
        fields({{"name", Tr::tr("Decision: %1").arg(termOf(run.info.name.section(" · ", 0, 0)))},
                {"subtitle",
                 (run.info.simulated ? Tr::tr("Simulated on %1 UTC") : Tr::tr("Measured on %1 UTC")).arg(made)},
                {"subject", recommendation.subject},
                {"assumptionsTitle", Tr::tr("Assumptions")}});
    page.set("caveats",
             listOf(recommendation.caveats.isEmpty() ? QStringList()
                                                     : QStringList{display::sentences(recommendation.caveats)}));
    page.set("verdict", dataOf(recommendation.verdict));
    page.set("recommends", !order.isEmpty());
    page.set("tiles", dataOf(tiles));
    page.set("points", listOf(recommendation.points));
    page.set("tables", tables);
    page.set("assumptions", listOf(assumptions));
    return rendered(":/pages/decision.html", page);
}

} // namespace bw
