#include "core/drill/drill_report.h"

#include "core/base/failure.h"
#include "core/base/text_file.h"
#include "core/report/csv_writer.h"
#include "core/report/display.h"
#include "core/report/export.h"
#include "core/report/html_data.h"

#include <QJsonDocument>

#include <ranges>

namespace bw {

namespace {

const char* verdictWord(const DrillResult& result)
{
    return result.passed ? "pass" : "fail";
}

QString detailOf(const DrillResult& result)
{
    return display::sentences({result.seen, result.fix});
}

QByteArray pageOf(const ReportCard& card, const QString& subject)
{
    TextTable table{{{Tr::tr("Drill"), false},
                     {Tr::tr("Verdict"), false},
                     {Tr::tr("What was seen"), false},
                     {Tr::tr("How to fix it"), false},
                     {Tr::tr("Calls"), false}}};
    for (const DrillResult& result : card) {
        table.tones[{table.rows.size(), 1}] = result.passed ? Severity::Good : Severity::Bad;
        table.rows.append({titleOf(result.drill), result.passed ? Tr::tr("Passed") : Tr::tr("Failed"),
                           display::sentences({troubleIn(result.drill), result.seen}), result.fix,
                           timelineText(result)});
    }
    html::Data page = html::fields({{"name", Tr::tr("Fire drill")}, {"subtitle", subject}});
    page.set("verdict", html::dataOf(verdictOf(card)));
    page.set("tables", html::List{html::dataOf(Tr::tr("Report card"), table)});
    return html::rendered(":/pages/drill.html", page);
}

} // namespace

Finding verdictOf(const ReportCard& card)
{
    const auto failed = std::ranges::count(card, false, &DrillResult::passed);
    if (failed > 0 && card.front().drill == Drill::Healthy && !card.front().passed)
        return {Severity::Bad, Tr::tr("It fails when all is well, so the other drills were not run.")};
    return {failed > 0 ? Severity::Bad : Severity::Good,
            Tr::tr("Drills passed: %1 of %2.").arg(std::ssize(card) - failed).arg(card.size())};
}

QString timelineText(const DrillObservation& observation)
{
    constexpr int kMostShown = 8;
    QStringList calls;
    for (const MockCall& call : observation.calls | std::views::take(kMostShown)) {
        const bool isFallback = call.model != observation.calls.front().model;
        calls << QString("%1 s %2%3")
                     .arg(display::number(toSeconds(call.at.time_since_epoch()), 2),
                          isFallback ? call.model + ' ' : "", call.result());
    }
    if (observation.callCount > kMostShown)
        calls << "…";
    return calls.join(" → ");
}

QString textOf(const DrillResult& result)
{
    const QString indent(22, ' ');
    QStringList lines{
        QString("  %1  %2%3")
            .arg(result.passed ? "pass" : "FAIL", textOf(result.drill).leftJustified(14), result.seen)};
    if (result.passed)
        return lines.first() + '\n';
    lines << "Trouble: " + troubleIn(result.drill);
    if (!result.calls.empty())
        lines << "Calls: " + timelineText(result);
    lines << "Fix: " + result.fix;
    if (result.drill == Drill::Healthy && !result.output.isEmpty())
        lines << "It printed:" << result.output.split('\n');
    return lines.join('\n' + indent) + '\n';
}

QJsonObject jsonOf(const ReportCard& card)
{
    QJsonArray drills;
    for (const DrillResult& result : card) {
        CallLog log;
        for (const MockCall& call : result.calls)
            log.add(call);
        drills.append(QJsonObject{{"drill", textOf(result.drill)},
                                  {"verdict", verdictWord(result)},
                                  {"requests", static_cast<qint64>(result.callCount)},
                                  {"detail", detailOf(result)},
                                  {"duration_ms", toMillis(result.took)},
                                  {"calls", log.json()}});
    }
    return {{"passed", std::ranges::all_of(card, &DrillResult::passed)}, {"drills", drills}};
}

void exportReportCard(const ReportCard& card, const QString& subject, const QString& folder)
{
    prepareFolder(folder);
    CsvWriter file(folder + "/drill.csv", "drill,verdict,requests,detail");
    for (const DrillResult& result : card)
        file.row(nameOf(result.drill), std::string_view(verdictWord(result)), result.callCount,
                 detailOf(result).toStdString());
    file.commit();
    saveFile(folder + "/drill.json", QJsonDocument(jsonOf(card)).toJson());
    saveFile(folder + "/drill.html", pageOf(card, subject));
}

void exportCalls(const CallLog& log, const QString& folder)
{
    prepareFolder(folder);
    CsvWriter file(folder + "/calls.csv", "call,at_ms,duration_ms,api,model,stream,input_tokens,result");
    const std::vector<MockCall> calls = log.calls();
    std::int64_t number = log.count() - std::ssize(calls);
    for (const MockCall& call : calls)
        file.row(++number, call.at, call.ended.transform([&](Instant ended) { return ended - call.at; }),
                 nameOf(call.api), call.model.toStdString(), call.stream, call.inputTokens,
                 call.result().toStdString());
    file.commit();
}

} // namespace bw
