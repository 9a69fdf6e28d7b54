#pragma once

#include "core/metrics/run_info.h"

namespace bw {

struct StoredRun {
    QString path;
    RunInfo info; // without a stop reason while it is under way
    std::int64_t requests = 0;
    std::optional<double> successRate{};
    std::optional<double> p99Ms{};
    std::optional<double> cost{};
    QString currency{};
    qint64 bytes = 0;
    QString problem{}; // why it cannot be opened, if it cannot
    QString scenarioText{};
};

/// How much of the history to keep. By default, all of it.
struct Retention {
    std::optional<std::chrono::days> age{};
    std::optional<qint64> bytes{};
};

/// The folder of stored runs: one SQLite file for each, so that any number of programs can write at once.
class History {
public:
    /// BREAKWATER_DATA, or else the platform's application data folder.
    History();
    explicit History(const QString& dataFolder);

    /// An id that sorts by time.
    static QString newId();
    /// Invalid if `id` is not from newId().
    static QDateTime parseCreationTime(const QString& id);

    [[nodiscard]] const QString& folder() const { return m_folder; }
    [[nodiscard]] QString pathOf(const QString& id) const { return m_folder + '/' + id + ".sqlite"; }
    /// Where daily spend caps are kept, beside the folder of runs.
    [[nodiscard]] QString spendingFile() const { return besideRuns("spending.sqlite"); }
    /// A file or folder of this name beside the folder of runs.
    [[nodiscard]] QString besideRuns(const QString& name) const;

    /// Newest first. With a time, only those that were written to since then.
    [[nodiscard]] std::vector<StoredRun> list(const QDateTime& writtenSince = {}) const;

    [[nodiscard]] Retention retention() const;
    /// Throws Failure.
    void setRetention(const Retention& retention) const;
    /// The files of the runs that these limits would delete. What was written in the last day is never among them.
    [[nodiscard]] QStringList runsBeyond(const Retention& retention) const;
    /// Deletes those beyond the limits that are set, as far as it can.
    void prune() const;
    /// The file of an id, the unique start of one, or "last". Throws BadInput.
    [[nodiscard]] QString find(const QString& run) const;

    /// These throw Failure.
    static void rename(const QString& path, const QString& name);
    static void remove(const QString& path);

private:
    [[nodiscard]] QStringList ids() const;

    QString m_folder;
};

} // namespace bw
