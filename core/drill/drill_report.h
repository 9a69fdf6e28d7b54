#pragma once

#include "core/drill/drill.h"
#include "core/report/findings.h"

#include <QJsonObject>

namespace bw {

using ReportCard = std::vector<DrillResult>;

Finding verdictOf(const ReportCard& card);
/// "0 ms 500 → 480 ms ok"
QString timelineText(const DrillObservation& observation);
/// For a terminal.
QString textOf(const DrillResult& result);
QJsonObject jsonOf(const ReportCard& card);

/// These throw Failure. The first writes drill.csv, drill.json and drill.html, and the second calls.csv.
void exportReportCard(const ReportCard& card, const QString& subject, const QString& folder);
void exportCalls(const CallLog& log, const QString& folder);

} // namespace bw
