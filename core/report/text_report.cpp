#include "core/report/text_report.h"

#include "core/report/baseline_report.h"
#include "core/report/caller_report.h"
#include "core/report/display.h"
#include "core/report/findings.h"
#include "core/report/server_charts.h"
#include "core/report/session_report.h"
#include "core/report/simulation_caveats.h"

namespace bw {
namespace {

constexpr qsizetype kMostErrorsShown = 8;

/// Chinese characters take two columns of a terminal.
qsizetype columnsOf(const QString& text)
{
    return text.size() + std::ranges::count_if(text, [](QChar letter) {
               return letter.unicode() >= 0x2e80 && !letter.isSurrogate();
           });
}

} // namespace

QString textOf(const TextTable& table)
{
    QList<QStringList> rows = table.rows;
    rows.prepend({});
    for (const auto& column : table.columns)
        rows.first() << column.heading;
    QList<qsizetype> widths(table.columns.size());
    for (const QStringList& row : std::as_const(rows)) {
        for (qsizetype column = 0; column < row.size(); ++column)
            widths[column] = std::max(widths[column], columnsOf(row[column]));
    }
    QString text;
    for (const QStringList& row : std::as_const(rows)) {
        QString line;
        for (qsizetype column = 0; column < row.size(); ++column) {
            const QString padding(widths[column] - columnsOf(row[column]), ' ');
            line += "  " + (table.columns[column].isNumber ? padding + row[column] : row[column] + padding);
        }
        while (line.endsWith(' '))
            line.chop(1);
        text += line.isEmpty() ? "" : line + '\n';
    }
    return text;
}

QString textReport(const Snapshot& snapshot)
{
    const RunInfo& info = snapshot.info;
    QString text = (info.name.isEmpty() ? "" : info.name + ": ") + headline(snapshot).text +
                   (info.simulated && caveatsOf(snapshot).brief.isEmpty() ? " (simulated)\n\n" : "\n\n");
    TextTable tiles{{{"", false}, {""}, {"", false}}};
    for (const Tile& tile : tilesOf(snapshot))
        tiles.rows.append({tile.label, tile.value, tile.detail});
    QStringList others;
    for (const Outcome outcome : allOf<Outcome>()) {
        if (outcome != Outcome::Ok && snapshot.totals.outcomes[outcome] > 0)
            others << display::count(snapshot.totals.outcomes[outcome]) + ' ' + outcomeText(outcome);
    }
    if (!others.isEmpty())
        tiles.rows.first().last() += ", " + others.join(", ");
    text += textOf(tiles);
    TextTable errors = errorsTable(snapshot);
    errors.rows = errors.rows.mid(0, kMostErrorsShown);
    for (const TextTable& table :
         {timesTable(snapshot), figuresTable(snapshot), sessionsTable(snapshot), turnsTable(snapshot),
          modelsTable(snapshot), callersTable(snapshot), serversTable(snapshot), baselineTable(snapshot),
          pricesTable(*snapshot.scenario), errors}) {
        if (!table.rows.isEmpty())
            text += '\n' + textOf(table);
    }
    const auto all = findings(snapshot);
    return all.empty() ? text : text + '\n' + textOf(all);
}

QString textOf(const std::vector<Finding>& findings)
{
    QString text;
    for (const Finding& finding : findings) {
        constexpr std::array kMarks{"  ok  ", "  -   ", "  !   ", "  !!  "};
        text += kMarks[static_cast<int>(finding.severity)] + finding.text + '\n';
    }
    return text;
}

QString progressLine(const Snapshot& snapshot)
{
    const Totals& totals = snapshot.totals;
    const auto planned = snapshot.info.plannedLength;
    return QString("%1%2  %3 done  %4 open  %5 ok  p99 %6  %7%8")
        .arg(display::clockTime(toSeconds(snapshot.info.elapsed)),
             planned ? " / " + display::clockTime(toSeconds(*planned)) : "", display::count(totals.ended),
             display::count(totals.arrivals - totals.ended), display::percent(totals.successRate()),
             display::span(totals.latency.percentile(99)),
             display::money(totals.bill.all().total(), snapshot.scenario->currency),
             snapshot.keptUp() ? "" : "  CLIENT LAGGING");
}

} // namespace bw
