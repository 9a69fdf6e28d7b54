#include "core/probe/doctor.h"
#include "tests/support/scripted_server.h"
#include "tests/support/support.h"

#include <QProcess>
#include <QStandardPaths>

using namespace bw;
using namespace bw::test;

namespace {

bool isListening(quint16 port)
{
    QTcpSocket socket;
    socket.connectToHost(QHostAddress::LocalHost, port);
    return socket.waitForConnected(200);
}

QString firstFailure(const QString& toml, const QString& key = {})
{
    const Checkup checkup = Checkup::of(scenarioOf(toml), 0, {key, {}});
    return checkup.passed() ? "none" : checkup.steps.back().name + ": " + checkup.steps.back().detail;
}

} // namespace

/// TLS, HTTP/2 and proxies, against nginx, tinyproxy and microsocks.
class MiddleboxTest : public QObject {
    Q_OBJECT

    ScriptedServer m_origin{[](QTcpSocket& socket, const ScriptedServer::Received& request) {
        if (request.head.startsWith("GET"))
            socket.write(httpAnswer(200, R"({"data":[{"id":"right-model"}]})"));
        else if (request.header("authorization") == "Bearer wrong")
            socket.write(httpAnswer(401, "no"));
        else
            socket.write(request.body.contains("wrong-model") ? httpAnswer(404, "no") : goodStream());
    }};
    quint16 m_tlsPort = findFreePort();
    quint16 m_proxyPort = findFreePort();
    quint16 m_socksPort = findFreePort();
    std::deque<QProcess> m_processes;

    [[nodiscard]] QString secure(bool trusts = true) const
    {
        return QString("model=[{name='right-model'}]\nendpoint.url='https://localhost:%1'\n").arg(m_tlsPort) +
               (trusts ? "endpoint.ca_file='" + scratch("cert.pem") + "'\n" : "");
    }

private slots:
    void initTestCase()
    {
        const auto program = [](const char* name) {
            return QStandardPaths::findExecutable(name, qEnvironmentVariable("PATH").split(':') << "/usr/sbin");
        };
        for (const char* name : {"openssl", "nginx", "tinyproxy", "microsocks"}) {
            if (program(name).isEmpty())
                QSKIP("openssl, nginx, tinyproxy and microsocks are needed");
        }
        QCOMPARE(QProcess::execute("openssl",
                                   {"req", "-x509", "-newkey", "ec", "-pkeyopt", "ec_paramgen_curve:P-256",
                                    "-nodes", "-subj", "/CN=localhost", "-addext", "subjectAltName=DNS:localhost",
                                    "-keyout", scratch("key.pem"), "-out", scratch("cert.pem")}),
                 0);
        const QString nginx = fileWith(
            "nginx.conf",
            QString(
                "daemon off; master_process off; pid nginx.pid; events { worker_connections 2048; } http { "
                "log_format protocol $server_protocol; access_log access.log protocol;"
                "client_body_temp_path t; proxy_temp_path t; fastcgi_temp_path t; uwsgi_temp_path t; "
                "scgi_temp_path t;"
                "server { listen 127.0.0.1:%1 ssl http2; ssl_certificate cert.pem; ssl_certificate_key key.pem;"
                "location / { proxy_pass http://127.0.0.1:%2; proxy_http_version 1.1; proxy_buffering off; } } }")
                .arg(m_tlsPort)
                .arg(m_origin.serverPort())
                .toUtf8());
        const QString tinyproxy = fileWith(
            "tinyproxy.conf", QString("Port %1\nListen 127.0.0.1\nLogLevel Critical\nBasicAuth user hushpass\n")
                                  .arg(m_proxyPort)
                                  .toUtf8());
        m_processes.emplace_back().start(program("nginx"),
                                         {"-p", scratch(), "-c", nginx, "-e", scratch("error.log")});
        m_processes.emplace_back().start(program("tinyproxy"), {"-d", "-c", tinyproxy});
        m_processes.emplace_back().start(program("microsocks"),
                                         {"-i", "127.0.0.1", "-p", QString::number(m_socksPort)});
        QTRY_VERIFY(isListening(m_tlsPort) && isListening(m_proxyPort) && isListening(m_socksPort));
    }

    void cleanupTestCase()
    {
        for (QProcess& process : m_processes) {
            process.kill();
            process.waitForFinished();
        }
    }

    void everyWayCarriesEachRequestOnce_data()
    {
        QTest::addColumn<QString>("toml");
        const QString plain = "model=[{name='m'}]\nendpoint.url='" + m_origin.url() + "'\n";
        const QString proxy = QString("endpoint.proxy='http://user:hushpass@127.0.0.1:%1'\n").arg(m_proxyPort);
        QTest::newRow("TLS") << secure();
        QTest::newRow("TLS by Qt") << secure() + "endpoint.transport='qt'\n";
        QTest::newRow("HTTP/2") << secure() + "endpoint.http2=true\n";
        QTest::newRow("a proxy") << plain + proxy;
        QTest::newRow("TLS through a proxy") << secure() + proxy;
        QTest::newRow("SOCKS") << secure() + QString("endpoint.proxy='socks5://127.0.0.1:%1'\n").arg(m_socksPort);
    }
    void everyWayCarriesEachRequestOnce()
    {
        QFETCH(QString, toml);
        m_origin.received.clear();
        const qsizetype loggedBefore = readFile(scratch("access.log")).count("HTTP/2");
        const Ran ran = live(toml + "load={users=20, requests=100}\npolicy.preset='none'");
        QVERIFY2(ran.records.count(Outcome::Ok) == 100, ran.snapshot->totals.errorGroups.empty()
                                                            ? ""
                                                            : ran.snapshot->totals.errorGroups[0].message.c_str());
        QCOMPARE(m_origin.received.size(), 100);
        QCOMPARE(readFile(scratch("access.log")).count("HTTP/2") > loggedBefore + 50, toml.contains("http2"));
        QVERIFY(!readDatabaseFiles(ran.file).contains("hushpass"));
    }

    void theCommonNameCountsOnlyWithoutAlternativeNames_data()
    {
        QTest::addColumn<QString>("host");
        QTest::addColumn<QStringList>("extensions");
        QTest::addColumn<bool>("isAccepted");
        const QStringList otherAddress{"-addext", "subjectAltName=IP:192.0.2.1"};
        for (const char* host : {"127.0.0.1", "localhost"}) {
            QTest::addRow("%s alone", host) << host << QStringList() << true;
            QTest::addRow("%s beside another address", host) << host << otherAddress << false;
        }
    }

    void theCommonNameCountsOnlyWithoutAlternativeNames()
    {
        QFETCH(const QString, host);
        QFETCH(const QStringList, extensions);
        QFETCH(const bool, isAccepted);
        QCOMPARE(QProcess::execute("openssl", QStringList{"req", "-x509", "-key", scratch("key.pem"), "-subj",
                                                          "/CN=" + host, "-out", scratch("named.pem")} +
                                                  extensions),
                 0);
        const quint16 port = findFreePort();
        m_processes.emplace_back().start("openssl",
                                         {"s_server", "-www", "-accept", QString("127.0.0.1:%1").arg(port), "-key",
                                          scratch("key.pem"), "-cert", scratch("named.pem")});
        QTRY_VERIFY(isListening(port));
        // The server never answers a POST, so an accepted certificate ends in a timeout.
        const Ran ran =
            live(QString("model=[{name='m'}]\nload.requests=1\npolicy={preset='none', timeout.attempt='2s'}\n"
                         "endpoint={url='https://%1:%2', ca_file='%3'}")
                     .arg(host, QString::number(port), scratch("named.pem")));
        QCOMPARE(ran.records.attempts.size(), 1U);
        QCOMPARE(ran.records.count(ErrorClass::Tls), isAccepted ? 0 : 1);
    }

    void anUntrustedCertificateGetsNoRequest()
    {
        m_origin.received.clear();
        for (const char* transport : {"auto", "qt"}) {
            for (const QString& toml : {secure(false), secure().replace("localhost", "127.0.0.1")})
                QCOMPARE(live(toml + "load.requests=1\nendpoint.transport='" + transport + "'")
                             .records.count(ErrorClass::Tls),
                         1);
        }
        QVERIFY(m_origin.received.isEmpty());
    }

    void theEnvironmentNamesAProxyExceptForLoopback()
    {
        qputenv("https_proxy", "proxy.example:3128");
        qputenv("no_proxy", ".inside.example, 10.0.0.0/8");
        const auto restore = qScopeGuard([] { qunsetenv("https_proxy"); });
        QCOMPARE(environmentProxy(QUrl("https://a.example")).port(), 3128);
        for (const char* direct :
             {"https://localhost", "https://127.0.0.9", "https://a.inside.example", "https://10.1.2.3"})
            QVERIFY2(environmentProxy(QUrl(direct)).type() == QNetworkProxy::NoProxy, direct);
    }

    void theDoctorNamesTheFirstStepThatFails()
    {
        const QString closed = QString::number(findFreePort());
        QCOMPARE(firstFailure(secure()), "none");
        QCOMPARE(firstFailure(""), "none");
        QVERIFY_HAS(firstFailure(secure() + "endpoint.proxy='127.0.0.1:" + closed + "'"), "Proxy: The proxy at");
        QVERIFY_HAS(firstFailure("model=[{name='m', url='127.0.0.1:" + closed + "'}]"), "TCP: Nothing accepted");
        QVERIFY_HAS(firstFailure(secure(false)), "TLS: No trusted");
        QVERIFY_HAS(firstFailure(secure(), "wrong"), "Key: The key was refused");
        QVERIFY_HAS(firstFailure(secure().replace("right-model", "wrong-model")), "Did you mean \"right-model\"?");
    }

    void realServersListsOfModelsAreRead()
    {
        NEED_SHARED(folder, "real-servers/captures");
        for (const char* name : {"/llama-models.http", "/litellm-models.http"}) {
            const ScriptedServer server(answering(readFile(folder + name)));
            QVERIFY(listModels(resolveTarget(scenarioOf("model=[{name='m', url='" + server.url() + "'}]"), 0))
                        .names.contains("tiny"));
        }
    }
};

BREAKWATER_TEST_MAIN(QCoreApplication, MiddleboxTest)
#include "tst_middleboxes.moc"
