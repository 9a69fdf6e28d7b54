#pragma once

#include <QStringList>

/// Each of these fails the current test if `path` is missing, so that a leak check cannot pass on a wrong path.
namespace bw::test {

QByteArray readFile(const QString& path);
/// The bytes of an SQLite database and of its write-ahead log, which holds the newest rows while it is open.
QByteArray readDatabaseFiles(const QString& path);
/// Both recurse into subdirectories. An empty directory also fails the test.
QStringList listFiles(const QString& path);
QStringList findFilesContaining(const QByteArray& text, const QString& path);

} // namespace bw::test
