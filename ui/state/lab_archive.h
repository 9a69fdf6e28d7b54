#pragma once

#include "core/report/tables.h"

#include <QDateTime>
#include <QJsonArray>

namespace bw {

/// A result of the Lab, as it was shown. Its folder also holds its exported files.
struct LabResult {
    QString folder;
    QDateTime at{};
    QString tool{}; // compare, tune or sweep
    QString scenario{};
    QString verdict{};
    QJsonArray parts{}; // of a ResultsView

    /// With a folder of its own, which is not made yet.
    static LabResult fresh();
    /// Newest first. One that cannot be read has that as its verdict.
    static std::vector<LabResult> all();

    /// These throw Failure.
    void save() const;
    void remove() const;
    void copyFilesTo(const QString& target) const;
};

QJsonObject toJson(const TextTable& table);
TextTable tableIn(const QJsonValue& json);

} // namespace bw
