#include "core/report/session_report.h"

#include "core/base/failure.h"
#include "core/metrics/figures.h"
#include "core/report/display.h"

#include <cmath>

namespace bw {

TextTable sessionsTable(const Snapshot& snapshot)
{
    TextTable table{{{Tr::tr("Figure"), false}, {Tr::tr("Value")}}};
    for (const Figure& figure : figures()) {
        if (snapshot.totals.sessions.begun > 0 && figure.path.startsWith("sessions.") && figure.label)
            table.add({Tr::tr(figure.label),
                       figureText(figure.unit, figure.value(snapshot), snapshot.scenario->currency)},
                      Tr::tr(figure.meaning));
    }
    return table;
}

TextTable turnsTable(const Snapshot& snapshot)
{
    TextTable table{{{Tr::tr("Turn")},
                     {Tr::tr("Ok")},
                     {Tr::tr("Failed")},
                     {Tr::tr("By a fallback")},
                     {Tr::tr("Tokens in"), true, Tr::tr("The mean, over the attempts that answered.")},
                     {Tr::tr("Cached")},
                     {Tr::tr("TTFT p50")},
                     {Tr::tr("Cost")}}};
    for (const TurnTotals& turn : snapshot.totals.sessions.turns) {
        const qsizetype number = table.rows.size() + 1;
        table.rows.append({QString::number(number) + (number == SessionTotals::kMostTurnsListed ? "+" : ""),
                           display::count(turn.ok), display::count(turn.failed), display::count(turn.byFallback),
                           display::number(ratio(turn.inputTokens, turn.ok), 0),
                           display::percent(ratio(turn.cachedTokens, turn.inputTokens)),
                           display::span(turn.ttft.percentile(50)),
                           display::money(turn.cost.total(), snapshot.scenario->currency)});
    }
    return table;
}

Chart cacheByTurnChart(const Snapshot& snapshot)
{
    const auto& turns = snapshot.totals.sessions.turns;
    Chart chart{.title = Tr::tr("Cache hits by turn"),
                .x = {.from = 1, .to = std::max<double>(turns.size(), 2), .title = Tr::tr("turn"), .isWhole = true},
                .y = {Unit::Share, 0, 1},
                .whenEmpty = Tr::tr("No answers")};
    Series cached{Tr::tr("input cached"), Ink::Teal};
    Series byFallback{Tr::tr("answered by a fallback"), Ink::Violet, Stroke::Dashed};
    for (const TurnTotals& turn : turns) {
        const auto number = static_cast<double>(cached.points.size() + 1);
        cached.points.append({number, ratio(turn.cachedTokens, turn.inputTokens).value_or(std::nan(""))});
        byFallback.points.append({number, ratio(turn.byFallback, turn.ok).value_or(std::nan(""))});
    }
    chart.series = {cached};
    if (snapshot.totals.okByFallback > 0)
        chart.series << byFallback;
    return chart;
}

std::vector<Finding> sessionFindings(const Snapshot& snapshot)
{
    const SessionTotals& sessions = snapshot.totals.sessions;
    const auto money = [&](std::optional<double> amount) {
        return display::money(amount, snapshot.scenario->currency);
    };
    std::vector<Finding> all;
    if (sessions.failed > 0)
        all.push_back(
            {Severity::Warning, Tr::tr("Sessions lost to one failed turn: %1. Their turns had cost %2.")
                                    .arg(display::count(sessions.failed), money(sessions.costOfFailed.total()))});
    if (sessions.lostCacheTokens() >= 1) {
        QStringList text{
            Tr::tr("Failover lost cache hits: the %1 turns that changed model read about %2 input tokens afresh.")
                .arg(display::count(sessions.moved.turns), display::number(sessions.lostCacheTokens(), 0))};
        if (const auto cost = sessions.lostCacheCost(*snapshot.scenario); cost > 0)
            text << Tr::tr("That cost %1.").arg(money(cost));
        all.push_back({Severity::Note, display::sentences(text)});
    }
    if (sessions.stayed.turns > 0 && sessions.stayed.cached == 0 && snapshot.info.stopReason)
        all.push_back(
            {Severity::Note, snapshot.info.simulated || snapshot.scenario->usesOnlyMock()
                                 ? Tr::tr("No turn was cached. The mock has a cache only with mock.cache_ttl, so "
                                          "the cost is that of a provider without one.")
                                 : Tr::tr("No turn was cached. The provider may have no cache, not report it, or "
                                          "need a longer prompt.")});
    return all;
}

} // namespace bw
