#pragma once

#include "core/metrics/snapshot.h"
#include "core/report/tables.h"

namespace bw {

/// What a comparison or a tuning comes to, for the person who decides.
struct Recommendation {
    Finding verdict;
    QStringList caveats;
    QString subject;        // says whose figures follow
    SnapshotPtr run;        // of what is recommended
    QStringList modelOrder; // labels; empty if there is nothing to recommend
    std::optional<double> success;
    std::optional<double> meanMs;
    std::optional<double> p99Ms;
    std::optional<double> costPerOk;
    QStringList points{}; // a sentence each
    QList<std::pair<QString, TextTable>> tables{};
    QStringList assumptions{};
    /// If models were compared, all of them. They ran with no policy, so the run's settings are no advice.
    std::vector<Model> comparedModels{};
};

/// One page that needs no network and no script. Without a volume, the run's rate is taken to last all month.
QByteArray decisionPage(const Recommendation& recommendation, std::optional<double> monthlyRequests);

} // namespace bw
