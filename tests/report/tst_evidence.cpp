#include "core/base/quote_mask.h"
#include "core/report/evidence.h"
#include "core/report/export.h"
#include "core/store/log_import.h"
#include "core/store/run_reader.h"
#include "core/store/run_writer.h"
#include "tests/support/scripted_server.h"
#include "tests/support/support.h"

#include <QRandomGenerator>

using namespace bw;
using namespace bw::test;

class EvidenceTest : public QObject {
    Q_OBJECT

private slots:
    void itIsAboutOneProviderAndHoldsNoPrompt()
    {
        int served = 0;
        const ScriptedServer failing([&](QTcpSocket& socket, const ScriptedServer::Received&) {
            const QByteArray id = "X-Request-Id: =id-" + QByteArray::number(++served) + "\r\n";
            socket.write(
                served % 2 == 0
                    ? httpAnswer(422, R"({"error":{"message":"Bad input: my secret"}})", id)
                    : httpAnswer(503,
                                 R"({"error":{"message":"<b>Busy</b> with: my secret business plan, in full"}})",
                                 id));
        });
        const ScriptedServer other(answering(goodStream()));
        const Ran ran =
            live(QString("name='ours against rival'\nprovider={ours.url='%1', rival.url='%2'}\nmodel=[{name='a', "
                         "provider='ours'}, {name='rival-model', provider='rival'}]\n"
                         "load={users=1, requests=4}\nprompt.text='my secret business plan, in "
                         "full'\npolicy.retry.max_retries=0")
                     .arg(failing.url(), other.url()));
        const QString folder = scratch("ours");
        QCOMPARE(Evidence::write({ran.file}, "OURS", folder).summary(), "2 of 2 attempts failed (100%).");
        for (const QByteArray& word : {QByteArray("rival"), QByteArray("secret"), QByteArray("fallback"),
                                       QByteArray("<b>Busy"), QByteArray::number(other.serverPort()).prepend(':')})
            QCOMPARE(findFilesContaining(word, folder).filter(word == "<b>Busy" ? ".html" : "."), QStringList());
        const CsvRow first = readCsv(folder + "/failures.csv").first();
        QCOMPARE(first["provider_request_id"], "'=id-1");
        QVERIFY_HAS(first["message"], "Busy");
        QVERIFY(std::abs(QDateTime::fromString(first["sent_at"], Qt::ISODateWithMs)
                             .secsTo(ran.snapshot->info.startedAt)) <= 2);
        QVERIFY_HAS(failureOf([&] { Evidence::write({ran.file}, "theirs", folder); }), "It has: ours, rival");

        exportRun(ran.file, scratch("whole"));
        QCOMPARE(readCsv(scratch("whole/attempts.csv")).first()["sent_at"], first["sent_at"]);
        QVERIFY_HAS(failureOf([&] { Evidence::write({ran.file}, "ours", scratch("whole")); }),
                    "a folder of its own");
        QVERIFY_HAS(failureOf([&] { Evidence::write({simulated("load.requests=1").file}, "mock", folder); }),
                    "no evidence");
    }

    void ourOwnFaultsAreLeftOutAndCostsAreInTheProvidersCurrency()
    {
        const Scenario scenario =
            scenarioOf("usd_rate=8\nprovider.p={url='p.example', currency='CNY'}\nmodel=[{name='m', provider='p', "
                       "price={input=8, output=8}}]");
        RunInfo info;
        info.startedAt = QDateTime::fromString("2026-03-01T12:00:00Z", Qt::ISODate);
        info.elapsed = 1min;
        RunWriter writer(scratch("injected.sqlite"), scenario, info);
        writer.add(EventRecord{Instant{10s}, EventKind::IncidentStart, 0});
        writer.add(EventRecord{Instant{20s}, EventKind::IncidentEnd, 0});
        for (const Duration sent : {9s, 15s, 20s}) {
            AttemptRecord attempt;
            attempt.request = sent / 1s;
            attempt.model = 0;
            attempt.sent = Instant{sent};
            attempt.error = ErrorClass::TimeoutIdle;
            attempt.cost = 0.25;
            writer.add(attempt);
        }
        writer.finish(info, Totals(1));
        const Evidence evidence = Evidence::write({scratch("injected.sqlite")}, "p", scratch("injected"));
        QCOMPARE(evidence.summary(), "2 of 2 attempts failed (100%). They cost about 4.00 CNY.");
        QCOMPARE(evidence.injected, 1);
    }

    void aLogBecomesARunWithItsPeriodsInUtc()
    {
        QByteArray log = "time,model,prompt_tokens,completion_tokens,status,latency_ms,request_id\n";
        for (int second = 0; second < 600; ++second) {
            log += QString("2026-03-01T20:%1:%2+08:00,%3,1000,%4,%5,r%6\n")
                       .arg(second / 60, 2, 10, QChar('0'))
                       .arg(second % 60, 2, 10, QChar('0'))
                       .arg(second % 2 == 0 ? "gpt-4.1" : "gpt-4o")
                       .arg(second >= 100 && second < 160 && second % 2 == 0 ? "0,503" : "100,200")
                       .arg(second >= 300 && second < 320 && second % 2 == 1 ? 9000 : 500)
                       .arg(second)
                       .toUtf8();
        }
        log += "2026-03-01T20:01:41+08:00,gpt-4.1,1000,100,200,500,r100\n2026-03-01T20:01:41+08:00,gpt-4.1,1000,"
               "100,200,,late\n";
        const ImportedLog imported =
            importLog(ScenarioFile::ofLog(fileWith("march.csv", log), "unknown"), "vendor", History());
        QVERIFY_HAS(imported.notices.join(' '), "left out: 1");
        const SnapshotPtr run = exportRun(imported.file, scratch("march"));
        QCOMPARE(run->totals.requests(), 600);
        QCOMPARE(run->totals.attempts(), 601);
        QCOMPARE(run->totals.outcomes[Outcome::Failed], 29);
        QVERIFY_NEAR(*run->totals.bill.all().total(), (271 * (2000 + 800) + 300 * (2500 + 1000)) / 1e6, 1e-9);
        QVERIFY(!readFile(scratch("march/report.html")).contains("built-in mock"));

        Evidence::write({imported.file}, "vendor", scratch("vendor"));
        QStringList periods;
        for (const CsvRow& row : readCsv(scratch("vendor/periods.csv")))
            periods << QStringList{row["from"], row["to"], row["model"], row["kind"], row["affected"]}.join(' ');
        QCOMPARE(periods, (QStringList{"2026-03-01T12:01:40.000Z 2026-03-01T12:02:38.500Z gpt-4.1 failures 30",
                                       "2026-03-01T12:05:01.000Z 2026-03-01T12:05:28.000Z gpt-4o slow 10"}));
    }

    void noQuotationOfARandomPromptSurvives()
    {
        QRandomGenerator random(1);
        const QString alphabet = "abcXYZ019é我们密";
        for (int round = 0; round < 300; ++round) {
            QString prompt;
            while (prompt.size() < 200)
                prompt += alphabet[random.bounded(alphabet.size())];
            QuoteMask mask;
            mask.add(prompt.toStdString());
            const QString quotation = prompt.mid(random.bounded(100), random.bounded(12, 100));
            QCOMPARE(mask.masked(("[" + quotation + "] 错误").toStdString()), "[***] 错误");
        }
    }

    void aQuotedPromptIsMaskedInAnyScript()
    {
        QuoteMask mask;
        mask.add("我们将在周五秘密收购华星科技");
        mask.add("Ann, 1980, diabetic, Leeds");
        QCOMPARE(mask.masked("无法处理：周五秘密收购华星，请重试"), "无法处理：***，请重试");
        QCOMPARE(mask.masked("Crashed on ANN, 1980,  diabetic, Leeds. Sorry"), "Crashed on ***. Sorry");
        QCOMPARE(mask.masked("'\\u5468\\u4e94\\u79d8\\u5bc6' and 'Ann,\\n1980,\\ndiabetic'"), "'***' and '***'");
        mask.add("Hi!");
        QCOMPARE(mask.masked("This failed on 'hi'"), "This failed on '***'");
        QCOMPARE(QuoteMask::beforeAnyQuotation("Worker died on input: my plan"), "Worker died on input…");
        QCOMPARE(QuoteMask::beforeAnyQuotation("We can't serve that until 12:30."),
                 "We can't serve that until 12:30.");
    }

    void aPlaceholderIsNoRequestId()
    {
        const QString log =
            fileWith("dashes.csv", "time,input_tokens,output_tokens,status,latency_ms,request_id,error\n"
                                   "1700000000,1,0,503,5,-,Too busy\n1700000009,1,1,200,5,-,\n");
        const SnapshotPtr run =
            RunReader(importLog(ScenarioFile::ofLog(log, "m"), "vendor", History()).file).snapshot();
        QCOMPARE(run->totals.successRate(), 0.5);
        QCOMPARE(run->totals.errorGroups.front().message, "Too busy");
    }

    void aLogWithoutDatesIsNoEvidence()
    {
        const QString log =
            fileWith("relative.csv", "time_ms,input_tokens,output_tokens,status,latency_ms\n0,1,1,200,5\n");
        const QString file = importLog(ScenarioFile::ofLog(log, "m"), "vendor", History()).file;
        QCOMPARE(RunReader(file).snapshot()->totals.requests(), 1);
        QVERIFY_HAS(failureOf([&] { Evidence::write({file}, "vendor", scratch("relative")); }), "date and time");
    }
};

BREAKWATER_TEST_MAIN(QCoreApplication, EvidenceTest)
#include "tst_evidence.moc"
