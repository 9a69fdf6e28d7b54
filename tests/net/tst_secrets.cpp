#include "core/lab/policy_export.h"
#include "core/probe/doctor.h"
#include "core/probe/playground.h"
#include "core/probe/request_text.h"
#include "core/report/export.h"
#include "core/report/text_report.h"
#include "tests/support/served_gateway.h"

#include <QDir>
#include <QJsonDocument>
#include <QRandomGenerator>

using namespace bw;
using namespace bw::test;

namespace {

QByteArray randomSecret(QRandomGenerator& random)
{
    QByteArray bytes(random.bounded(18, 48), 0);
    for (char& byte : bytes)
        byte = static_cast<char>(random.bounded(256));
    const QByteArrayList forms{bytes.toHex(), bytes.toBase64(),
                               "sk-proj-" + bytes.toBase64(QByteArray::Base64UrlEncoding)};
    return forms[random.bounded(3)];
}

QByteArray eachByteAs(const QByteArray& text, const char* format)
{
    QString spelled;
    for (const char byte : text)
        spelled += QString(format).arg(static_cast<int>(byte), 2, 16, QChar('0'));
    return spelled.toUtf8();
}

/// One of the ways in which servers give back what they were sent: all of it, or a part.
QByteArray randomEcho(QRandomGenerator& random, const QByteArray& secret)
{
    const QByteArray part = random.bounded(2) == 0 ? secret : secret.mid(random.bounded(4), random.bounded(20, 40));
    const QByteArrayList forms{
        part,
        part.toUpper(),
        part.toPercentEncoding(),
        part.toPercentEncoding().toPercentEncoding(),
        QByteArray(part).replace('/', "\\/").replace('+', "\\u002b"),
        QByteArray(part).replace('/', "&#x2F;").replace('+', "&#43;").replace('=', "&equals;"),
        QByteArray(part).replace('+', ' ').replace('/', '_'),
        QByteArray(part).insert(10, "\n  "),
        eachByteAs(part, "%%1"),
        eachByteAs(part, "\\u00%1"),
        part.toHex(),
        (QByteArray("user:").left(random.bounded(6)) + part).toBase64()};
    return forms[random.bounded(static_cast<int>(forms.size()))];
}

/// A piece of the secret, or of its echo, that is still in the text and long enough to recognise.
QString pieceLeft(const QByteArray& text, const QByteArray& secret, const QByteArray& echo = {})
{
    const qsizetype stretch = std::max<qsizetype>(echo.size() / 20, 1);
    for (const auto& [whole, length] :
         {std::pair{secret, qsizetype{12}}, {echo, std::min(16 * stretch, echo.size())}}) {
        for (qsizetype at = 0; length > 0 && at + length <= whole.size(); ++at) {
            if (text.contains(whole.mid(at, length)))
                return whole.mid(at, length) + " of " + echo;
        }
    }
    return {};
}

QByteArray inJson(const QByteArray& text)
{
    return QJsonDocument(QJsonArray{QString(text)}).toJson(QJsonDocument::Compact).sliced(1).chopped(1);
}

QByteArray everyFileIn(const QString& folder)
{
    QByteArray all;
    for (const QString& path : listFiles(folder))
        all += readFile(path);
    return all;
}

} // namespace

class SecretsTest : public QObject {
    Q_OBJECT

private slots:
    void noEncodingOrLongFragmentSurvivesInAMessage()
    {
        QRandomGenerator random(1);
        for (int round = 0; round < 3000; ++round) {
            const QByteArray secret = randomSecret(random);
            const QByteArray echo = randomEcho(random, secret);
            Secrets secrets;
            secrets.addCredential(secret);
            const auto clean =
                QByteArray::fromStdString(secrets.scrubbed(("Refused: " + echo + " ; try later").toStdString()));
            QCOMPARE(pieceLeft(clean, secret, echo), "");
            // A neighbouring letter goes too when it happens to continue the secret.
            QVERIFY_HAS(clean, "Refu");
            QVERIFY_HAS(clean, "later");
        }
    }

    void noOutputHoldsASecretHoweverItWasGiven_data()
    {
        QTest::addColumn<QString>("toml"); // %1 is the secret, which BW_SECRET holds too, and %2 the server
        QTest::newRow("a key") << "endpoint={url='%2', key_env='BW_SECRET'}";
        QTest::newRow("part of a header") << "endpoint={url='%2', headers.Cookie='a=b; session=${BW_SECRET}'}";
        QTest::newRow("a literal header") << "endpoint={url='%2', headers.X-Auth='Token %1'}";
        QTest::newRow("the URL's query") << "endpoint.url='%2?code=%1'";
        QTest::newRow("a proxy login") << "endpoint={url='%2', proxy='me:${BW_SECRET}@%3'}";
        QTest::newRow("an extra field") << "endpoint.url='%2'\nprompt.extra={vendor={api_key='%1'}}";
        QTest::newRow("a URL in one") << "endpoint.url='%2'\nprompt.extra={server='https://x/?apiKey=%1'}";
        QTest::newRow("a key's id in one") << "endpoint.url='%2'\nprompt.extra={aws_access_key_id='%1'}";
        QTest::newRow("a password in the query") << "endpoint.url='%2?pwd=%1'";
        QTest::newRow("a variable in one") << "endpoint.url='%2'\nprompt.extra={x='${BW_SECRET}'}";
    }
    void noOutputHoldsASecretHoweverItWasGiven()
    {
        QFETCH(QString, toml);
        QRandomGenerator random(toml.size());
        const QByteArray secret = randomSecret(random).replace('/', 'x');
        qputenv("BW_SECRET", secret);
        QByteArrayList echoes;
        const ScriptedServer server([&](QTcpSocket& socket, const Received&) {
            const QByteArray echo = echoes.emplace_back(randomEcho(random, secret));
            const QByteArray quoted = inJson(echo);
            const QByteArrayList answers{
                httpAnswer(400, R"({"error":{"message":)" + quoted + R"(,"code":)" + quoted + R"(,"param":)" +
                                    quoted + "}}"),
                httpAnswer(400, "<p>" + echo + "</p>"),
                httpAnswer(302, "", "Location: /?k=" + echo.simplified() + "\r\n"),
                httpAnswer(200, R"({"model":)" + quoted +
                                    R"(,"choices":[{"message":{"content":"a"},"finish_reason":)" + quoted + "}]}")};
            socket.write(answers[(echoes.size() - 1) % answers.size()]);
        });
        toml.replace("%1", secret).replace("%2", server.url()).replace("%3", QUrl(server.url()).authority());
        toml += "\nmodel=[{name='a'}]\npolicy.preset='none'\nload={users=1, requests=24}";
        const Ran ran = live(toml);
        QCOMPARE(server.received.size(), 24);
        const QString folder = scratch(QTest::currentDataTag());
        exportRun(ran.file, folder);
        const Scenario scenario = scenarioOf(toml);
        const Checkup checkup = Checkup::of(scenario, 0);
        QString printed = textReport(*ran.snapshot) + checkup.title + textOf(checkup.table()) +
                          curlCommand(scenario, 0, typedRequest(scenario, {"hi"}));
        for (const Library library : allOf<Library>())
            printed += policyFor(library, scenario, 1);
        const QByteArray all = everyFileIn(folder) + readDatabaseFiles(ran.file) + printed.toUtf8();
        for (const QByteArray& echo : std::as_const(echoes))
            QCOMPARE(pieceLeft(all, secret, echo), "");
    }

    void aGatewaysCallerGetsNoKeyInAnErrorAnAnswerOrAHeader()
    {
        QRandomGenerator random(2);
        const QByteArray secret = "Zm9v3J+hYmM/ZGVm8hpamts7bW5vcHFy+3R1dnd4";
        qputenv("BW_SECRET", secret);
        QByteArray echo;
        const ScriptedServer provider([&](QTcpSocket& socket, const Received& request) {
            const QByteArray quoted = inJson(echo);
            const QByteArray id = "x-request-id: " + echo.simplified() + "\r\n";
            const QByteArrayList answers{
                httpAnswer(400, R"({"error":{"message":)" + quoted + R"(,"type":)" + quoted + "}}", id),
                httpAnswer(200, R"({"choices":[{"message":{"content":)" + quoted + R"(},"finish_reason":"stop"}]})",
                           id),
                streamHead() + chunk(textEvent(quoted.sliced(1).chopped(1)) + closingEvents()) + chunk({})};
            socket.write(answers[QJsonDocument::fromJson(request.body)["messages"][0].toInt()]);
        });
        Served gateway(at(provider, "[{name='a', key_env='BW_SECRET'}]"));
        for (int round = 0; round < 90; ++round) {
            echo = randomEcho(random, secret);
            const QString answer =
                gateway.ask(R"({"model":"a","messages":[)" + QByteArray::number(round % 3) + "]}");
            QCOMPARE(pieceLeft(answer.toUtf8(), secret, echo), "");
            QVERIFY2(QJsonDocument::fromJson(answer.section("\r\n\r\n", 1).toUtf8()).isObject(),
                     qPrintable(answer));
            QVERIFY_HAS(answer, "***");
        }
    }

    void aKeyThatIsStreamedInPiecesIsCutShort()
    {
        const QByteArray secret = "sk-Zm9v3JhYmMZGVm8hpamts7bW5vcHFy3R1dnd4";
        qputenv("BW_SECRET", secret);
        QByteArray events;
        for (qsizetype from = 0; from < secret.size(); from += 4)
            events += textEvent(secret.mid(from, 4));
        const ScriptedServer provider(
            answering(streamHead() + chunk(events + textEvent(" is it") + closingEvents()) + chunk({})));
        Served gateway(at(provider, "[{name='a', key_env='BW_SECRET'}]"));
        QVERIFY_HAS(gateway.ask(QByteArray(kAsk).replace("true", "false")),
                    '"' + secret.left(16) + QByteArray("***").repeated(6) + " is it\"");
    }

    void shortAndLowerCaseKeysAreMaskedInAnswers()
    {
        for (const QByteArray key :
             {"sk-Ab3dE6gH9jK2", "x7Qp2Lm9", "qwhzkxvbnmrtplsdfg", "correct-horse-battery"}) {
            Secrets secrets;
            secrets.addCredential(key);
            QCOMPARE(secrets.ofAnswers().redacted("Key " + key.toStdString() + " expired"), "Key *** expired");
        }
    }

    void aPlaceholderKeyLeavesAnswersAlone()
    {
        Secrets secrets;
        secrets.addCredential("no-key-is-required-for-this-server");
        secrets.addCredential("sk-1234567890abcdef");
        secrets.addCredential("sk-" + QByteArray(48, '0'));
        secrets.addCredential("ollama");
        secrets.addCredential("NO-KEY-IS-REQUIRED-FOR-THIS");
        secrets.addHeader("X-Title", "My model");
        QCOMPARE(secrets.scrubbed("model_not_found: try ollama pull"), "model_not_found: try ollama pull");
        const std::string answer =
            R"({"content":"No key is required for this server: 1234567890","created":1234567890,)"
            R"("id":"00000000-0000-0000-0000-000000000000"})";
        QCOMPARE(secrets.ofAnswers().redacted(answer), answer);
    }

    void printedCodeSendsOnlyTheEndpointsOwnKey()
    {
        const auto printed = [](Library library, const char* endpoint) {
            return policyFor(library, scenarioOf(QString("model=[{name='m'}]\nendpoint={%1}").arg(endpoint)), 1);
        };
        for (const Library library : {Library::OpenAiSdk, Library::Tenacity}) {
            QVERIFY_HAS(printed(library, "url='relay.example.com', key_env='RELAY'"),
                        "api_key=os.environ[\"RELAY\"],");
            QVERIFY_HAS(printed(library, "url='relay.example.com'"), "api_key=\"none\",");
            QVERIFY_HAS(printed(library, "url='api.deepseek.com'"), "os.environ[\"DEEPSEEK_API_KEY\"]");
        }
        QVERIFY_HAS(printed(Library::LiteLlm, "url='relay.example.com'"), "api_key: \"none\"");
    }
};

BREAKWATER_TEST_MAIN(QCoreApplication, SecretsTest)
#include "tst_secrets.moc"
