#include "ui/state/lab_archive.h"

#include "core/base/failure.h"
#include "core/base/text_file.h"
#include "core/report/export.h"
#include "core/store/history.h"

#include <QDir>
#include <QJsonDocument>

namespace bw {

namespace {

constexpr int kLabResultFormatVersion = 1;
constexpr auto kFileName = "result.json";
constexpr qsizetype kMaxLabResultFileSize = 64 << 20;

LabResult read(const QString& folder)
{
    const QJsonDocument json =
        QJsonDocument::fromJson(TextFile(QDir(folder).filePath(kFileName)).readAll(kMaxLabResultFileSize));
    if (json["format"] != kLabResultFormatVersion)
        throw Failure(Tr::tr("This file is damaged, or is from a later version of Breakwater."));
    return {folder,
            QDateTime::fromString(json["at"].toString(), Qt::ISODate),
            json["tool"].toString(),
            json["scenario"].toString(),
            json["verdict"].toString(),
            json["parts"].toArray()};
}

} // namespace

LabResult LabResult::fresh()
{
    return {History().besideRuns("lab") + '/' + History::newId(), QDateTime::currentDateTimeUtc()};
}

std::vector<LabResult> LabResult::all()
{
    std::vector<LabResult> results;
    for (const QFileInfo& folder :
         QDir(History().besideRuns("lab"))
             .entryInfoList(QDir::Dirs | QDir::NoDotAndDotDot, QDir::Name | QDir::Reversed)) {
        try {
            results.push_back(read(folder.filePath()));
        } catch (const Failure& failure) {
            results.push_back({.folder = folder.filePath(), .verdict = failure.message()});
        }
    }
    return results;
}

void LabResult::save() const
{
    prepareFolder(folder);
    const QJsonObject json{{"format", kLabResultFormatVersion},
                           {"at", at.toString(Qt::ISODate)},
                           {"tool", tool},
                           {"scenario", scenario},
                           {"verdict", verdict},
                           {"parts", parts}};
    saveFile(QDir(folder).filePath(kFileName), QJsonDocument(json).toJson(QJsonDocument::Compact));
}

void LabResult::remove() const
{
    if (!QDir(folder).removeRecursively())
        throw Failure(Tr::tr("Cannot delete %1.").arg(folder));
}

void LabResult::copyFilesTo(const QString& target) const
{
    prepareFolder(target);
    for (const QString& name : QDir(folder).entryList(QDir::Files)) {
        if (name != kFileName && !QFile::copy(QDir(folder).filePath(name), QDir(target).filePath(name)))
            throw Failure(Tr::tr("Cannot write %1.").arg(QDir(target).filePath(name)));
    }
}

QJsonObject toJson(const TextTable& table)
{
    QJsonArray columns;
    for (const TextTable::Column& column : table.columns)
        columns.append(QJsonArray{column.heading, column.isNumber});
    QJsonArray rows;
    for (const QStringList& row : table.rows)
        rows.append(QJsonArray::fromStringList(row));
    QJsonArray tones;
    for (const auto& [cell, tone] : table.tones.asKeyValueRange())
        tones.append(QJsonArray{cell.first, cell.second, static_cast<int>(tone)});
    return {{"columns", columns}, {"rows", rows}, {"tones", tones}};
}

TextTable tableIn(const QJsonValue& json)
{
    TextTable table;
    for (const QJsonValue column : json["columns"].toArray())
        table.columns.append({column[0].toString(), column[1].toBool()});
    for (const QJsonValue row : table.columns.isEmpty() ? QJsonArray() : json["rows"].toArray())
        table.rows.emplace_back(row.toVariant().toStringList()).resize(table.columns.size());
    for (const QJsonValue tone : json["tones"].toArray())
        table.tones[{tone[0].toInt(), tone[1].toInt()}] =
            static_cast<Severity>(std::clamp(tone[2].toInt(), 0, static_cast<int>(Severity::Bad)));
    return table;
}

} // namespace bw
