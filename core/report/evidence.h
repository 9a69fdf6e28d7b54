#pragma once

#include "core/base/failure.h"
#include "core/base/progress.h"
#include "core/metrics/totals.h"

#include <QDateTime>

namespace bw {

/// What one provider did, in a form that is safe to send to it: no prompt, and nothing about other providers.
struct Evidence {
    struct Sample {
        qint64 sentMs; // since 1970
        qint64 endedMs;
        float waitMs; // until the first output of an answer
        ErrorClass error;
        std::optional<double> cost;

        /// It was not given up by us, nor refused for what it asked.
        [[nodiscard]] bool isJudged() const
        {
            return !isRequestFault(error) && !isOneOf(error, ErrorClass::Cancelled, ErrorClass::ContextLength);
        }
        [[nodiscard]] bool isFailure() const { return isJudged() && error != ErrorClass::None; }
    };
    struct OfModel {
        std::vector<Sample> samples{}; // in order
        Duration longestPause{};       // between the attempts of one period
        std::optional<double> usualWaitMs{};
    };
    /// A time in which a model failed, or was slow.
    struct Period {
        QString model;
        bool isSlow = false;
        qint64 fromMs = 0;
        qint64 toMs = 0;
        std::int64_t attempts = 0;
        std::int64_t affected = 0;
        ErrorClass error = ErrorClass::None; // the commonest
        std::optional<double> waitMs{};      // the median of the slow answers
        CostSum cost{};                      // of those affected
    };
    struct Example {
        qint64 sentMs;
        QString model;
        AttemptRecord attempt;
    };

    QString provider;
    QString currency{};              // the provider's own
    QMap<QString, OfModel> models{}; // by the name that the provider knows
    std::vector<Period> periods{};
    std::vector<Example> firstFailures{};
    std::int64_t injected = 0; // attempts that were left out
    bool isFromALog = false;

    /// Writes evidence.html, attempts.csv, failures.csv and periods.csv, of the attempts that were sent from
    /// `since` on. Throws Failure or Cancelled.
    static Evidence write(const QStringList& runFiles, const QString& provider, const QString& folder,
                          const ProgressFn& progress = {}, const QDateTime& since = {});

    /// How many failed, and what was billed for those.
    [[nodiscard]] QString summary() const;
    [[nodiscard]] QByteArray page() const;
};

inline constexpr int kSlowTimesUsual = 3;

} // namespace bw
