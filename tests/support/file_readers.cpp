#include "tests/support/file_readers.h"

#include <QDirIterator>
#include <QTest>

namespace bw::test {
namespace {

/// Closing a database deletes its `-wal` and `-shm` files, which another thread may do at any time.
QByteArray readIfPresent(const QString& path)
{
    QFile file(path);
    if (file.open(QIODevice::ReadOnly))
        return file.readAll();
    return file.exists() ? readFile(path) : QByteArray();
}

void verifyCondition(bool condition, const QString& message)
{
    QVERIFY2(condition, qPrintable(message));
}

} // namespace

QByteArray readFile(const QString& path)
{
    QFile file(path);
    const bool isOpen = file.open(QIODevice::ReadOnly);
    verifyCondition(isOpen, "Cannot read " + path + ": " + file.errorString());
    return isOpen ? file.readAll() : QByteArray();
}

QByteArray readDatabaseFiles(const QString& path)
{
    // Read the log first: a checkpoint moves pages from it to the database, so the other order could miss them.
    const QByteArray log = readIfPresent(path + "-wal");
    const QByteArray database = readIfPresent(path);
    verifyCondition(database.startsWith("SQLite format 3"), "No SQLite database at " + path);
    return database + log;
}

QStringList listFiles(const QString& path)
{
    QStringList files;
    for (QDirIterator entries(path, QDir::Files | QDir::Hidden, QDirIterator::Subdirectories); entries.hasNext();)
        files << entries.next();
    verifyCondition(!files.isEmpty(), "No files in directory " + path);
    return files;
}

QStringList findFilesContaining(const QByteArray& text, const QString& path)
{
    QStringList files = listFiles(path);
    files.removeIf([&](const QString& file) {
        const QByteArray log = readIfPresent(file + "-wal");
        return !(log + readIfPresent(file)).contains(text);
    });
    return files;
}

} // namespace bw::test
