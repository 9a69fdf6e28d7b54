#include "core/input/prompt_file.h"
#include "core/input/trace.h"
#include "core/report/export.h"
#include "tests/support/support.h"

#include <QJsonDocument>
#include <QStringEncoder>

using namespace bw;
using namespace bw::test;

namespace {

Trace traceIn(const QString& path, const QString& keys = {})
{
    return Trace::load(scenarioOf("[load]\ntrace='" + path + "'\n" + keys).load.trace);
}

/// "ms:input:output" for each row, or the error.
QString rowsOf(const QByteArray& content, const QString& keys)
{
    QStringList rows;
    const QString failure = failureOf([&] {
        for (const Trace::Row& row : traceIn(fileWith("trace.txt", content), keys).rows)
            rows << QString("%1:%2:%3").arg(toMillis(row.at)).arg(row.inputTokens).arg(row.outputTokens);
    });
    return failure + rows.join(' ');
}

std::vector<Conversation> conversationsIn(const QString& path, const QString& encoding)
{
    const PromptList prompts = readPromptFile(path, encoding).prompts;
    std::vector<Conversation> all;
    all.reserve(prompts.size());
    for (std::size_t index = 0; index < prompts.size(); ++index)
        all.push_back(*prompts.at(index));
    return all;
}

QByteArray plainTextOf(const Message& message)
{
    std::string json = "[";
    appendWords(json, message.passages);
    return QJsonDocument::fromJson(QByteArray::fromStdString(json + ']'))[0].toString().toUtf8();
}

QString promptsOf(const QString& name, const QByteArray& content, const QString& encoding = {})
{
    QString all;
    const QString failure = failureOf([&] {
        for (const Conversation& conversation : conversationsIn(fileWith(name, content), encoding)) {
            for (const auto& turn : conversation.turns) {
                for (const Message& message : turn)
                    all += QString::fromUtf8(plainTextOf(message)) + '+';
                all.back() = '>';
            }
            all.back() = '|';
        }
    });
    return failure + all;
}

} // namespace

class FilesTest : public QObject {
    Q_OBJECT

private slots:
    void traces_data()
    {
        QTest::addColumn<QByteArray>("content");
        QTest::addColumn<QString>("keys");
        QTest::addColumn<QString>("result");
        const auto row = [](const char* name, const QByteArray& content, const char* result = "0:4808:10 1500:3:8",
                            const char* keys = "") { QTest::newRow(name) << content << keys << result; };
        const QByteArray azure = "TIMESTAMP,ContextTokens,GeneratedTokens\n";
        const auto times = [&](const char* first, const char* second) {
            return azure + first + ",4808,10\n" + second + ",3,8\n";
        };
        const QByteArray clean = times("2023-11-16 23:59:59.0000000", "2023-11-17 00:00:00.5");
        row("Azure", clean);
        row("a title, blank rows and CRLF", QByteArray("My export\n\n" + clean + ",,\n\n").replace('\n', "\r\n"));
        row("UTF-16", QStringEncoder(QStringConverter::Utf16LE, QStringConverter::Flag::WriteBom)(
                          QString::fromLatin1(clean).replace(',', '\t')));
        row("a German spreadsheet", "timestamp;context tokens;generated tokens\n16.11.2023 "
                                    "23:59:59,0;4.808;10\n17.11.2023 00:00:00,5;3;8,0\n");
        row("grouped thousands", QByteArray(clean).replace("4808", "\"4,808\""));
        row("American dates", times("11/16/2023 11:59:59 PM", "11/17/2023 12:00:00.5 AM"));
        row("month names", times("16 Nov 2023 23:59:59", "\"Nov 17, 2023 0:00:00.5\""));
        row("Chinese dates", times("2023年11月16日 下午11:59:59", "2023/11/17 0:00:00.5"));
        row("zones", times("2023-11-17T07:59:59+08:00", "2023-11-17T00:00:00.500Z"));
        row("epoch seconds", times("1700000000", "1700000001.5"));
        row("epoch nanoseconds", times("1700000000000000000", "1700000001500000000"));
        row("BurstGPT", "Timestamp,Model,Request tokens,Response tokens\n5,ChatGPT,4808,10\n6.5,GPT-4,3,8\n");
        row("Mooncake, out of order", R"({"timestamp":1500,"input_length":3,"output_length":8,"hash_ids":[1]})"
                                      "\n\n"
                                      R"({"output_length":10,"timestamp":0,"input_length":4808,"hash_ids":[2]})");
        const QByteArray inSeconds = R"({"timestamp":0,"input_length":4808,"output_length":10})"
                                     "\n"
                                     R"({"timestamp":1.5,"input_length":3,"output_length":8})";
        row("Mooncake's names alone", inSeconds, "Set load.time_unit");
        row("Mooncake's names, in seconds", inSeconds, "0:4808:10 1500:3:8", "time_unit='s'");
        row("nested usage",
            R"([{"created":1700000000000,"usage":{"prompt_tokens":4808,"completion_tokens":10}},{"created":1700000001500,"usage":{"prompt_tokens":3,"completion_tokens":8}}])");
        row("named columns", "when,a,b\n0,4808,10\n3,3,8\n", "0:4808:10 1500:3:8",
            "columns={time='when', input_tokens='a', output_tokens='b'}\ntime_unit='s'\nspeed=2");
        row("attempts of one request",
            "request_id,time_ms,input_tokens,output_tokens\nx,0,4808,0\ny,1500,3,8\nx,900,4808,10\n");
        row("a window", "time_ms,input_tokens,output_tokens\n0,1,1\n1000,4808,10\n2500,3,8\n3000,1,1\n",
            "0:4808:10 1500:3:8", "from='1s'\nto='3s'");
        row("day or month", times("01/02/2023 23:59:59", "02/02/2023 00:00:00.5"),
            "line 3: \"02/02/2023 00:00:00.5\" could be day first");
        row("day first, as told", times("01/02/2023 23:59:59", "02/02/2023 00:00:00.5"), "0:4808:10 1500:3:8",
            "date_order='dmy'");
        row("an unknown unit", times("1", "2"), "line 2: The times are plain numbers");
        row("a time that a spreadsheet shortened", times("17:04.0", "17:05.5"),
            "line 2: \"17:04.0\" is not a time");
        row("four or four thousand", QByteArray(clean).replace("4808", "4.000"),
            "line 2: \"4.000\" is not a number of tokens");
        row("an unquoted comma", QByteArray(clean).replace("4808", "4,808"), "line 2: This row has 4 cells");
        row("a missing column", "time,input_tokens\n1,2\n", "load.columns.output_tokens");
        row("a broken record",
            R"({"timestamp":0,"input_length":1,"output_length":1,"hash_ids":[]})"
            "\n{\"timestamp\":\n",
            "line 2: The record");
    }
    void traces()
    {
        QFETCH(QByteArray, content);
        QFETCH(QString, keys);
        QFETCH(QString, result);
        const QString rows = rowsOf(content, keys);
        QVERIFY2(result.startsWith("0:") ? rows == result : rows.contains(result), qPrintable(rows));
    }

    void ourOwnRequestsReplay()
    {
        const Ran first = simulated("load.duration='5s'\nprompt={input_tokens='10..900', output_tokens='1..50'}");
        exportRun(first.file, scratch("own"));
        const Ran again = simulated("load.trace='" + scratch("own/requests.csv") + "'");
        QCOMPARE(again.records.requests.size(), first.records.requests.size());
        QVERIFY(again.snapshot->totals.bill.tokens == first.snapshot->totals.bill.tokens);
    }

    void publicTracesGiveTheirPublishedSums()
    {
        NEED_SHARED(folder, "data");
        for (const auto& [name, expected] :
             {std::pair{"/azure_llm_2023_code.csv", "8264 16934141 228183 3145381288"},
              {"/mooncake_conversation.jsonl", "1168 16321688 403097 396000000"}}) {
            const Ran ran = simulated("load.trace='" + folder + name + "'");
            const Tokens& tokens = ran.snapshot->totals.bill.tokens;
            QCOMPARE(QString("%1 %2 %3 %4")
                         .arg(ran.records.requests.size())
                         .arg(tokens.input)
                         .arg(tokens.output)
                         .arg(ran.records.requests.back().due.time_since_epoch() / 1us),
                     expected);
        }
    }

    void promptFiles()
    {
        QCOMPARE(promptsOf("p.txt", "\xEF\xBB\xBFone, two\r\n\r\n[three]\r\n"), "one, two|[three]|");
        QCOMPARE(promptsOf("p.csv", "Prompts\nid;Prompt\n1;\"a;\nb\"\n\n2;c\n"), "a;\nb|c|");
        QCOMPARE(promptsOf("p.csv", "prompt\nyes, no\n"), "yes, no|");
        QCOMPARE(
            promptsOf(
                "p.jsonl",
                R"({"Prompt":"a"}{"turns":["b","c"]}{"messages":[{"role":"system","content":"s"},{"role":"user","content":[{"text":"u"}]},{"role":"assistant","content":"x"}]})"),
            "a|b>c|s+u|");
        QCOMPARE(
            promptsOf(
                "p.json",
                R"([{"conversations":[{"from":"human","value":"a"},{"from":"gpt","value":"x"},{"from":"human","value":"b"}]}])"),
            "a>b|");
        QCOMPARE(promptsOf("p.jsonl", R"([{"role":"system","content":"s"},{"role":"user","content":"u"}])"
                                      "\n"
                                      R"([{"role":"user","content":"v"}])"),
                 "s+u|v|");
        QCOMPARE(promptsOf("p.json", R"([{"instruction":"do","input":"this","output":"x","system":"s"}])"),
                 "s+do\n\nthis|");
        QCOMPARE(promptsOf("p.json", R"([{"instruction":"c","history":[["a","b"]]}])"), "a+b+c|");
        QVERIFY_HAS(promptsOf("p.jsonl", "{\"prompt\":\"a\"}\n\n{\"other\":1}\n"), "line 3: There is no prompt");
        QVERIFY_HAS(promptsOf("p.csv", "id,prompt\n1,\"open\n2,b\n"), "line 2: A quote");
        QVERIFY_HAS(promptsOf("p.txt", "ok\n\xC4\xE3\xBA\xC3\n"), "line 2: This is not UTF-8");
        QCOMPARE(promptsOf("p.txt", "\xC4\xE3\xBA\xC3\n", "gbk"), "你好|");
    }

    void publicPromptSetsAreWhole()
    {
        NEED_SHARED(folder, "data");
        for (const auto& [name, expected] :
             {std::pair{"/mt_bench_question.jsonl", "80 160 32399"}, {"/sharegpt_sample.json", "500 1000 16600"}}) {
            const auto conversations = conversationsIn(folder + name, {});
            std::size_t turns = 0;
            std::size_t bytes = 0;
            for (const Conversation& conversation : conversations) {
                turns += conversation.turns.size();
                for (const auto& turn : conversation.turns)
                    bytes += plainTextOf(turn.front()).size();
            }
            QCOMPARE(QString("%1 %2 %3").arg(conversations.size()).arg(turns).arg(bytes), expected);
        }
    }
};

BREAKWATER_TEST_MAIN(QCoreApplication, FilesTest)
#include "tst_files.moc"
