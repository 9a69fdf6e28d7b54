#include "core/store/history.h"

#include "core/base/failure.h"
#include "core/store/run_reader.h"
#include "core/store/schema.h"

#include <QDir>
#include <QLocale>
#include <QRandomGenerator>
#include <QRegularExpression>
#include <QSettings>
#include <QStandardPaths>

namespace bw {
namespace {

constexpr std::array kFileEndings{"", "-wal", "-shm", ".lock"};

constexpr auto kLimitsFile = "limits.ini";

qint64 sizeOfRun(const QString& path)
{
    qint64 bytes = 0;
    for (const char* ending : kFileEndings)
        bytes += QFileInfo(path + ending).size();
    return bytes;
}

/// Reading a run may make an empty log beside it, which does not count.
QDateTime lastWritten(const QString& path)
{
    const QFileInfo log(path + "-wal");
    return std::max(QFileInfo(path).lastModified(), log.size() > 0 ? log.lastModified() : QDateTime());
}

QString defaultDataFolder()
{
    const QString chosen = qEnvironmentVariable("BREAKWATER_DATA");
    return chosen.isEmpty() ? QStandardPaths::writableLocation(QStandardPaths::GenericDataLocation) + "/breakwater"
                            : chosen;
}

} // namespace

History::History() : History(defaultDataFolder()) {}

History::History(const QString& dataFolder) : m_folder(QDir(dataFolder).absoluteFilePath("runs")) {}

QString History::besideRuns(const QString& name) const
{
    const QDir data = QFileInfo(m_folder).dir();
    data.mkpath(".");
    return data.filePath(name);
}

QString History::newId()
{
    return QDateTime::currentDateTimeUtc().toString("yyyyMMdd-HHmmss-zzz") +
           QString::number(QRandomGenerator::system()->bounded(36 * 36, 36 * 36 * 36), 36);
}

QDateTime History::parseCreationTime(const QString& id)
{
    return QDateTime::fromString(id.left(15) + 'Z', "yyyyMMdd-HHmmsst");
}

QStringList History::ids() const
{
    QStringList all = QDir(m_folder).entryList({"*.sqlite"}, QDir::Files, QDir::Name | QDir::Reversed);
    for (QString& name : all)
        name.chop(std::ssize(".sqlite") - 1);
    return all;
}

std::vector<StoredRun> History::list(const QDateTime& writtenSince) const
{
    std::vector<StoredRun> runs;
    for (const QString& id : ids()) {
        StoredRun run{pathOf(id), {}};
        if (writtenSince.isValid() && lastWritten(run.path) < writtenSince)
            continue;
        try {
            const bool isUnderWay = isBeingWritten(run.path);
            Database database(run.path, Database::Mode::Read);
            schema::check(database);
            const auto [info, brief] = schema::readInfo(database);
            run = {run.path, info, brief.requests, brief.successRate, brief.p99Ms, brief.cost, brief.currency};
            run.scenarioText = schema::meta(database, "scenario");
            if (!info.stopReason && !isUnderWay)
                run.info.stopReason = StopReason::Interrupted;
        } catch (const Failure& failure) {
            run.problem = failure.message();
        }
        run.info.id = id;
        run.bytes = sizeOfRun(run.path);
        runs.push_back(run);
    }
    return runs;
}

Retention History::retention() const
{
    const QSettings limits(QFileInfo(m_folder).dir().filePath(kLimitsFile), QSettings::IniFormat);
    Retention retention;
    if (const int days = limits.value("keep_days").toInt(); days > 0)
        retention.age = std::chrono::days(days);
    if (const qint64 bytes = limits.value("keep_bytes").toLongLong(); bytes > 0)
        retention.bytes = bytes;
    return retention;
}

void History::setRetention(const Retention& retention) const
{
    QSettings limits(besideRuns(kLimitsFile), QSettings::IniFormat);
    limits.setValue("keep_days", static_cast<int>(retention.age.value_or(std::chrono::days(0)).count()));
    limits.setValue("keep_bytes", retention.bytes.value_or(0));
    limits.sync();
    if (limits.status() != QSettings::NoError)
        throw Failure(Tr::tr("Cannot write %1.").arg(limits.fileName()));
}

QStringList History::runsBeyond(const Retention& retention) const
{
    if (!retention.age && !retention.bytes)
        return {};
    // A gateway that began long ago may hold the newest records.
    std::vector<std::pair<QDateTime, QString>> runs;
    // Only files that this program named.
    for (const QString& id : ids().filter(QRegularExpression(R"(^\d{8}-\d{6}-\w+$)")))
        runs.emplace_back(lastWritten(pathOf(id)), pathOf(id));
    std::ranges::sort(runs, std::greater());
    const QDateTime now = QDateTime::currentDateTimeUtc();
    QStringList beyond;
    qint64 bytes = 0;
    for (const auto& [written, path] : runs) {
        const std::chrono::seconds age(written.secsTo(now));
        bytes += sizeOfRun(path);
        const bool isBeyond =
            (retention.age && age > *retention.age) || (retention.bytes && bytes > *retention.bytes);
        if (isBeyond && age > 24h && !isBeingWritten(path))
            beyond << path;
    }
    return beyond;
}

void History::prune() const
{
    for (const QString& path : runsBeyond(retention())) {
        for (const char* ending : kFileEndings)
            QFile::remove(path + ending);
    }
}

QString History::find(const QString& run) const
{
    QStringList matching = ids();
    if (matching.isEmpty())
        throw BadInput(Tr::tr("No run is stored in %1.").arg(m_folder));
    if (run == "last")
        return pathOf(matching.first());
    matching.removeIf([&](const QString& id) { return !id.startsWith(run); });
    if (matching.size() != 1)
        throw BadInput(
            Tr::tr("\"%1\" does not name one stored run. \"breakwater-cli history\" lists them.").arg(run));
    return pathOf(matching.first());
}

void History::rename(const QString& path, const QString& name)
{
    Database database(path, Database::Mode::Existing);
    schema::check(database);
    schema::setMeta(database, "name", name);
}

void History::remove(const QString& path)
{
    if (isBeingWritten(path))
        throw Failure(Tr::tr("This run is still under way. Stop it first."));
    for (const char* ending : kFileEndings) {
        if (QFile file(path + ending); file.exists() && !file.remove())
            throw Failure(Tr::tr("Cannot delete %1: %2.").arg(file.fileName(), file.errorString()));
    }
}

} // namespace bw
