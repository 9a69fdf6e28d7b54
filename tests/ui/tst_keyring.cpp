#include "core/base/text_file.h"
#include "core/store/history.h"
#include "tests/support/scripted_server.h"
#include "tests/ui/window_driver.h"

#include <QProcess>
#include <QStandardPaths>

using namespace bw;
using namespace bw::test;

class KeyringTest : public WindowDriver {
    Q_OBJECT

    QProcess m_keyring;

    static bool isKeyringUp()
    {
        return QProcess::execute("dbus-send",
                                 {"--session", "--print-reply=literal", "--dest=org.freedesktop.DBus", "/",
                                  "org.freedesktop.DBus.GetNameOwner", "string:org.freedesktop.secrets"}) == 0;
    }

private slots:
    void initTestCase()
    {
        if (!qEnvironmentVariableIsSet("BREAKWATER_PRIVATE_BUS") ||
            QStandardPaths::findExecutable("gnome-keyring-daemon").isEmpty())
            QSKIP("It needs gnome-keyring, and the bus that ctest gives it");
        qputenv("XDG_DATA_HOME", scratch("keyrings").toUtf8());
        qputenv("XDG_CURRENT_DESKTOP", "GNOME");
        m_keyring.start("gnome-keyring-daemon", {"--foreground", "--unlock", "--components=secrets"});
        m_keyring.write("password");
        m_keyring.closeWriteChannel();
        QTRY_VERIFY_WITH_TIMEOUT(isKeyringUp(), 30'000);
    }
    void cleanupTestCase()
    {
        m_keyring.terminate();
        m_keyring.waitForFinished();
    }
    void init() { launchAfresh(); }
    void cleanup() { quit(); }

    void aRememberedKeySurvivesARestartAndIsInNoFile()
    {
        const ScriptedServer server(answering(goodStream()));
        addProvider("kept", server.url(), "hush-kept", [this] { click("provider.remember"); });
        addProvider("forgotten", server.url(), "hush-forgotten");
        QTRY_COMPARE_WITH_TIMEOUT(text("providers.kept.key"), "key in the keyring", 30'000);
        relaunch();
        QTRY_COMPARE_WITH_TIMEOUT(text("providers.kept.key"), "key in the keyring", 30'000);
        QCOMPARE(text("providers.forgotten.key"), "key missing");
        click("page.test");
        edit("models");
        choose("model.0.provider", "kept");
        edit("load");
        type("load.requests", "1");
        runToTheEnd();
        QCOMPARE(server.received.first().header("authorization"), "Bearer hush-kept");
        relaunch();
        QCOMPARE(findFilesContaining("hush", scratch()), QStringList());
    }

    void aKeyLeavesTheKeyringWithItsProvider()
    {
        addProvider("relay", "http://127.0.0.1:1/v1", "hush", [this] { click("provider.remember"); });
        QTRY_COMPARE_WITH_TIMEOUT(text("providers.relay.key"), "key in the keyring", 30'000);
        const QString file = History().besideRuns("providers/" + workspace().providers.all().front().id + ".json");
        const QByteArray saved = readFile(file);
        pressNext(QMessageBox::Yes);
        click("providers.relay.remove");
        QTRY_VERIFY(!QFile::exists(file));
        // The keyring does its jobs in turn, so the file that is put back asks after the removal.
        saveFile(file, saved);
        relaunch();
        QTRY_COMPARE_WITH_TIMEOUT(text("providers.relay.key"), "key missing", 30'000);
    }
};

BREAKWATER_TEST_MAIN(QApplication, KeyringTest)
#include "tst_keyring.moc"
