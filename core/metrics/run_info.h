#pragma once

#include "core/base/enum_names.h"
#include "core/base/time.h"

#include <QDateTime>
#include <QJsonObject>

#include <vector>

namespace bw {

enum class RunKind { Load, Gateway, Watch, Playground, Log };
constexpr auto namesOf(RunKind /*tag*/)
{
    return names("load", "gateway", "watch", "playground", "log");
}

enum class StopReason { Completed, Interrupted, SpendCap, Refused, Overrun };
constexpr auto namesOf(StopReason /*tag*/)
{
    return names("completed", "interrupted", "spend_cap", "refused", "overrun");
}

/// How late the client's own event loop ran.
struct ClientLag {
    Duration p50{};
    Duration p99{};
    Duration longest{};
    double busyShare = 0; // of one core, over the run
    Duration stackP95{};  // for Qt's HTTP threads to take up a request
};

/// How one alert rule stands for one model, or for all together.
struct AlertState {
    int rule = 0;
    int model = 0;               // kNoModel for all
    std::optional<double> value; // unknown with too few requests
    bool isFiring = false;
};

inline constexpr const char* kMergedShards = "merged";

/// What is known of a run besides its records.
struct RunInfo {
    QString id; // empty unless it is stored
    QString name;
    RunKind kind = RunKind::Load;
    bool simulated = false;
    QDateTime startedAt;
    std::optional<StopReason> stopReason; // none while it runs
    Duration elapsed{};
    std::optional<Duration> arrivalsEnded;
    std::optional<Duration> plannedLength;
    ClientLag lag;
    QString shard;   // "K/N", or kMergedShards
    QString address; // where the gateway listens
    QString metricsAddress;
    QJsonObject baseline; // the summary of the run that it is compared with

    std::vector<AlertState> alerts; // of a run under way
    QString recordProblem;          // why records cannot be stored, if they cannot
    QString spendingProblem;        // why the day's spending could not be, if that turned requests away

    [[nodiscard]] bool isOneOfSeveralShards() const { return shard.contains('/') && shard != "1/1"; }
    [[nodiscard]] bool isMonitoring() const { return kind == RunKind::Gateway || kind == RunKind::Watch; }
    /// A log whose times count from its own start has none.
    [[nodiscard]] bool hasWallClock() const { return !simulated && startedAt.date().year() >= 2000; }
    [[nodiscard]] QString storeProblem() const { return (spendingProblem + ' ' + recordProblem).trimmed(); }
};

} // namespace bw
