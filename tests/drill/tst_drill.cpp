#include "core/drill/drill_report.h"
#include "core/drill/drill_run.h"
#include "tests/support/support.h"

#include <QJsonDocument>
#include <QProcess>
#include <QTcpSocket>

using namespace bw;
using namespace bw::test;

// The slots are defined apart, since moc cannot read raw strings.
class DrillTest : public QObject {
    Q_OBJECT

private slots:
    void eachCarelessClientFailsJustItsOwnDrills();
    void aProgramThatNeverCallsIsNotGraded();
    void credentialVariablesAreReplaced();
    void aDetachedChildEndsWithTheDrill();
    void aFallbackIsNotARetry();
    void hammeringFailsHoweverItIsDressed();
    void aProgramsOtherQuestionsAreNotRetries();
    void theCommandWritesItsReportCard();
    void theMockFailsByCountInTurn();
};

namespace {

const QStringList kClient{"python3", BREAKWATER_SOURCE "/tests/drill/client.py"};

struct Drilled {
    explicit Drilled(const DrillOptions& options)
        : run(options, {[this](const DrillResult& result) { card.push_back(result); },
                        [this](const QString& why) { problem = why; }})
    {
    }

    [[nodiscard]] bool wait() const
    {
        return QTest::qWaitFor([this] { return problem.has_value(); }, 300'000);
    }
    [[nodiscard]] QString failed() const
    {
        QStringList names;
        for (const DrillResult& result : card) {
            if (!result.passed)
                names << textOf(result.drill);
        }
        return names.join(' ');
    }

    ReportCard card;
    std::optional<QString> problem;
    DrillRun run;
};

MockCall callAt(Duration at, const char* model, std::optional<int> status = {}, std::size_t prompt = 0)
{
    return {.at = Instant{at},
            .ended = Instant{at},
            .model = model,
            .prompt = prompt,
            .fault = status.transform([](int code) { return Fault{FaultKind::Status, code}; })};
}

QString exchange(quint16 port, const QByteArray& line, const QByteArray& body = {}, const QByteArray& fields = {})
{
    QTcpSocket socket;
    socket.connectToHost(QHostAddress::LocalHost, port);
    socket.write(line + " HTTP/1.1\r\nConnection: close\r\n" + fields +
                 "Content-Length: " + QByteArray::number(body.size()) + "\r\n\r\n" + body);
    std::ignore = QTest::qWaitFor([&] { return socket.state() == QAbstractSocket::UnconnectedState; });
    return socket.readAll();
}

} // namespace

void DrillTest::eachCarelessClientFailsJustItsOwnDrills()
{
    const QMap<QString, QString> failures{{"careful", ""},
                                          {"no_retries", "server_error retry_after"},
                                          {"ignores_retry_after", "retry_after"},
                                          {"retries_everything", "wrong_key no_credit"},
                                          {"no_backoff", "outage"},
                                          {"no_timeout", "hang"},
                                          {"ignores_error_events", "stream_error"},
                                          {"trusts_any_end", "cut_stream early_end"},
                                          {"swallows_errors", "wrong_key no_credit outage"}};
    std::map<QString, Drilled> all;
    for (const QString& flaw : failures.keys())
        all.try_emplace(flaw, DrillOptions{.command = kClient + QStringList{flaw}, .patience = 8s});
    for (const auto& [flaw, drilled] : all) {
        QVERIFY(drilled.wait());
        QCOMPARE(drilled.card.size(), allOf<Drill>().size());
        QCOMPARE(flaw + ": " + drilled.failed(), flaw + ": " + failures[flaw]);
    }
}

void DrillTest::credentialVariablesAreReplaced()
{
    const QByteArrayList credentials{"RELAY_API_KEY",         "KEY_2",         "OPENAI_KEY_PROD", "HF_TOKEN",
                                     "AWS_SECRET_ACCESS_KEY", "CLIENT_SECRET", "relayApiKey"};
    for (const QByteArray& name : credentials)
        qputenv(name.constData(), "real-value");
    qputenv("RELAY", "sk-real-value-0123456789abcdef");
    qputenv("KEPT_TOKEN", "kept-value");
    qputenv("MAX_TOKENS", "500");
    qputenv("TIKTOKEN_CACHE_DIR", "cache");
    Drilled drilled({.command = {"sh", "-c", "env > " + scratch("environment")}, .keptVariables = {"KEPT_TOKEN"}});
    QVERIFY(drilled.wait());
    const QString environment = readFile(scratch("environment"));
    QVERIFY(!environment.contains("real-value"));
    QVERIFY(environment.contains("TIKTOKEN_CACHE_DIR=cache"));
    QVERIFY(environment.contains("KEPT_TOKEN=kept-value") && environment.contains("MAX_TOKENS=500"));
}

void DrillTest::aDetachedChildEndsWithTheDrill()
{
    // The child holds a lock for as long as it runs.
    const QString lock = scratch("child.lock");
    const QString script = "setsid flock $0 sh -c \"touch $0.held; sleep 60\" >/dev/null 2>&1 & until [ -e $0.held "
                           "]; do sleep 0.05; done";
    Drilled drilled({.command = {"sh", "-c", script, lock}});
    QVERIFY(drilled.wait());
    QVERIFY(QFile::exists(lock + ".held"));
    QCOMPARE(QProcess::execute("flock", {"--wait", "20", lock, "true"}), 0);
}

void DrillTest::aProgramThatNeverCallsIsNotGraded()
{
    Drilled silent({.command = {"sh", "-c", "echo no module; exit 1"}, .only = {Drill::WrongKey}});
    QVERIFY(silent.wait());
    QCOMPARE(silent.card.size(), 1U);
    QVERIFY_HAS(textOf(silent.card[0]), "failed before it made any call");
    QVERIFY_HAS(textOf(silent.card[0]), "no module");
    Drilled idle({.command = {"true"}});
    QVERIFY(idle.wait());
    QVERIFY_HAS(textOf(idle.card[0]), "no call to the mock");
    Drilled missing({.command = {"no-such-program"}});
    QVERIFY(missing.wait());
    QVERIFY_HAS(missing.problem.value_or(""), "Cannot start no-such-program");
}

void DrillTest::aFallbackIsNotARetry()
{
    const DrillResult moved = grade({Drill::RetryAfter, {callAt(0s, "a", 429), callAt(5ms, "b")}, 2}, {});
    QVERIFY(moved.passed);
    QVERIFY_HAS(moved.seen, "fell back to b");
    const DrillResult refused =
        grade({Drill::WrongKey, {callAt(0s, "a", 401), callAt(5ms, "b", 401)}, 2, Ending::ReportedError}, {});
    QVERIFY(refused.passed);
    QVERIFY_HAS(refused.seen, "also tried b");
}

void DrillTest::aProgramsOtherQuestionsAreNotRetries()
{
    for (const std::size_t second : {1U, 2U}) {
        const std::vector usual{callAt(0s, "a", {}, 1), callAt(5ms, "a", {}, second)};
        QVERIFY(grade({Drill::WrongKey,
                       {callAt(0s, "a", 401, 1), callAt(5ms, "a", 401, second)},
                       2,
                       Ending::ReportedError},
                      usual)
                    .passed);
        QVERIFY(
            !grade({Drill::ServerError, {callAt(0s, "a", 500, 1), callAt(5ms, "a", {}, second)}, 2}, usual).passed);
    }
}

void DrillTest::hammeringFailsHoweverItIsDressed()
{
    DrillObservation fallback{Drill::Outage, {callAt(0s, "a", 503)}, 9, Ending::ReportedError};
    DrillObservation reworded = fallback;
    for (int call = 1; call <= 7; ++call) {
        fallback.calls.push_back(callAt(call * 1ms, "b", 503));
        reworded.calls.push_back(callAt(call * 1ms, "a", 503, call));
    }
    fallback.calls.push_back(callAt(1s, "b", 503));
    QVERIFY_HAS(grade(fallback, {}).fix, "Wait before each retry");
    QVERIFY_HAS(grade(reworded, {callAt(0s, "a", {}, 90), callAt(0s, "a", {}, 91)}).fix, "Wait before each retry");
    QVERIFY(!grade({Drill::CutStream, {callAt(0s, "a", 500)}, 1, Ending::Crashed}, {}).passed);
}

void DrillTest::theCommandWritesItsReportCard()
{
    QProcess cli;
    cli.start(QCoreApplication::applicationDirPath() + "/breakwater-cli",
              QStringList{"drill", "--json", "--only", "server_error,wrong_key", "--out", scratch("card"), "--"} +
                  kClient + QStringList{"no_retries"});
    QVERIFY(cli.waitForFinished());
    QCOMPARE(cli.exitCode(), 99);
    QCOMPARE(QJsonDocument::fromJson(cli.readAllStandardOutput())["drills"][1]["verdict"], "pass");
    const QList<CsvRow> rows = readCsv(scratch("card/drill.csv"));
    QCOMPARE(rows.size(), 2);
    QCOMPARE(rows[0]["drill"] + ' ' + rows[0]["verdict"] + ' ' + rows[0]["requests"], "server_error fail 1");
    QVERIFY_HAS(readFile(scratch("card/drill.html")), "Retry a 5xx");
}

void DrillTest::theMockFailsByCountInTurn()
{
    const Scenario scenario = scenarioOf("mock={ttft='0s', token_gap='0s'}");
    LiveClock clock;
    MockServer mock(scenario, clock, true);
    mock.openControl(scenario);
    const quint16 port = mock.listen();
    const auto ask = [&] { return exchange(port, "POST /v1/messages", R"({"model":"m"})"); };
    QVERIFY_HAS(exchange(port, "POST /mock/faults", R"([{"fault":429,"count":2},{"fault":500,"count":1}])"),
                "200 OK");
    for (const char* expected : {"rate_limit_error", "rate_limit_error", "api_error", "end_turn"})
        QVERIFY_HAS(ask(), expected);
    QCOMPARE(exchange(port, "GET /mock/calls").count("\"result\":\"429\""), 2);
    QVERIFY_HAS(exchange(port, "GET /metrics"), "{api=\"anthropic\",fault=\"429\"} 2");

    QVERIFY_HAS(exchange(port, "POST /mock/faults", R"({"fualt":500})"), "400 Error");
    QVERIFY_HAS(exchange(port, "POST /mock/faults", "{}", "Origin: null\r\n"), "403 Error");
    QVERIFY_HAS(ask(), "end_turn");
    QVERIFY_HAS(exchange(port, "POST /mock/faults", R"({"fault":500,"model":"other"})"), "200 OK");
    QVERIFY_HAS(exchange(port, "POST /v1/messages", R"({"model":"other"})"), "api_error");
    QVERIFY_HAS(ask(), "end_turn");
    QVERIFY_HAS(exchange(port, "GET /v1/models/any%2Fname"), R"("id":"any/name")");
    exchange(port, "POST /mock/faults", R"({"fault":503})");
    QVERIFY_HAS(ask(), "overloaded_error");
    exchange(port, "DELETE /mock/faults");
    QVERIFY(exchange(port, "GET /mock/calls").endsWith("[]"));
    QVERIFY_HAS(ask(), "end_turn");
}

BREAKWATER_TEST_MAIN(QCoreApplication, DrillTest)
#include "tst_drill.moc"
