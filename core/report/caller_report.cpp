#include "core/report/caller_report.h"

#include "core/base/failure.h"
#include "core/report/csv_writer.h"
#include "core/report/display.h"
#include "core/report/terms.h"

#include <algorithm>

namespace bw {

namespace {

bool hasNames(const Totals& totals)
{
    return totals.callers.size() > totals.callers.count("");
}

ErrorClass commonestError(const CallerTotals& caller)
{
    const auto& counts = caller.errors.values;
    const auto most = std::ranges::max_element(counts);
    return *most == 0 ? ErrorClass::None : static_cast<ErrorClass>(most - counts.begin());
}

std::int64_t failuresOf(const CallerTotals& caller)
{
    return caller.outcomes.judged() - caller.outcomes[Outcome::Ok];
}

} // namespace

TextTable callersTable(const Snapshot& snapshot)
{
    TextTable table{{{Tr::tr("Caller"), false},
                     {Tr::tr("Requests")},
                     {Tr::tr("Failed")},
                     {Tr::tr("Input tokens")},
                     {Tr::tr("Output tokens")},
                     {Tr::tr("Cost")},
                     {Tr::tr("Commonest error"), false}}};
    if (!hasNames(snapshot.totals))
        return table;
    for (const auto& [name, caller] : snapshot.totals.callers) {
        const ErrorClass error = commonestError(caller);
        table.rows.append({name.empty() ? Tr::tr("(no name)") : QString::fromStdString(name),
                           display::count(caller.outcomes.all()), display::count(failuresOf(caller)),
                           display::count(caller.inputTokens), display::count(caller.outputTokens),
                           display::money(caller.cost.total(), snapshot.scenario->currency),
                           error == ErrorClass::None ? QString() : termOf(error)});
    }
    return table;
}

void writeCallers(const QString& path, const Snapshot& snapshot)
{
    if (!hasNames(snapshot.totals))
        return;
    CsvWriter file(path, "caller,requests,ok,failed,input_tokens,output_tokens,cost,currency,commonest_error");
    for (const auto& [name, caller] : snapshot.totals.callers)
        file.row(name, caller.outcomes.all(), caller.outcomes[Outcome::Ok], failuresOf(caller), caller.inputTokens,
                 caller.outputTokens, caller.cost.total(), snapshot.scenario->currency.toStdString(),
                 nameOf(commonestError(caller)));
    file.commit();
}

} // namespace bw
