#include "core/store/database.h"
#include "tests/support/support.h"

#include <QDir>

using namespace bw;
using namespace bw::test;

class FileReadersTest : public QObject {
    Q_OBJECT

private slots:
    // QEXPECT_FAIL fails the test if the next verification passes.
    void failsOnMissingPath()
    {
        QEXPECT_FAIL("", "The file is missing", Continue);
        readFile(scratch("missing"));
        QEXPECT_FAIL("", "The database is missing", Continue);
        readDatabaseFiles(scratch("missing"));
        QEXPECT_FAIL("", "The directory is missing", Continue);
        findFilesContaining("secret", scratch("missing"));
    }

    void failsOnEmptyDatabaseOrDirectory()
    {
        const QString emptyFile = fileWith("empty.sqlite", {});
        QVERIFY(QDir().mkpath(scratch("empty")));
        QEXPECT_FAIL("", "The file is not a database", Continue);
        readDatabaseFiles(emptyFile);
        QEXPECT_FAIL("", "The directory is empty", Continue);
        findFilesContaining("secret", scratch("empty"));
    }

    void findsRowsInWriteAheadLog()
    {
        QVERIFY(QDir().mkpath(scratch("open")));
        const QString path = scratch("open/run.sqlite");
        Database database(path, Database::Mode::Create);
        database.execute("PRAGMA journal_mode=WAL; CREATE TABLE t(text); INSERT INTO t VALUES('secret')");
        QVERIFY(!readFile(path).contains("secret"));
        QVERIFY(readDatabaseFiles(path).contains("secret"));
        QVERIFY(findFilesContaining("secret", scratch("open")).contains(path));
    }
};

BREAKWATER_TEST_MAIN(QCoreApplication, FileReadersTest)
#include "tst_file_readers.moc"
