#include "core/input/prompt_file.h"
#include "core/run/plan.h"
#include "core/store/run_reader.h"
#include "tests/support/scripted_server.h"
#include "tests/support/support.h"

#include <QJsonArray>
#include <QJsonDocument>

using namespace bw;
using namespace bw::test;

// The slots are defined apart, since moc cannot read raw strings.
class ReplayTest : public QObject {
    Q_OBJECT

private slots:
    void onlyALimitThatTheServerObeysIsReliedOn();
    void aBodyKeepsEveryByteButItsModel_data();
    void aBodyKeepsEveryByteButItsModel();
    void batchFilesAreUnwrapped();
    void whatTheScenarioSetsIsApplied();
    void anExampleLosesItsSampleAnswer();
    void anotherApiGetsATranslation();
    void whatCannotBeTranslatedIsRefusedFirst();
    void aStoredRunDoesNotTurnDefaultsIntoSettings();
    void packedPromptsComeBackWhole();
};

namespace {

const QByteArray kChat =
    R"({"model":"old","messages":[{"role":"system","content":"Be brief."},{"role":"user","content":[{"type":"text","text":"Where?"},)"
    R"({"type":"image_url","image_url":{"url":"data:image/png;base64,AAAA"}}]},{"role":"assistant","content":null,"tool_calls":[{"id":"c1","type":"function",)"
    R"("function":{"name":"find","arguments":"{\"q\":\"é\"}"}}]},{"role":"tool","tool_call_id":"c1","content":"Lyon"}],)"
    R"("tools":[{"type":"function","function":{"name":"find","parameters":{"type":"object"}}}],"max_tokens":9,"seed":12345678901234567890,"x_own":1.50})";

/// What a server of this API receives for the file's first line.
QByteArray sentFor(const QByteArray& line, const QString& api, const QString& more = {})
{
    ScriptedServer server(answering(httpAnswer(400, "{}")));
    live(QString("endpoint={url='%1', api='%2'}\nmodel=[{name='new', price=0}]\nload={users=1, "
                 "requests=1}\npolicy.preset='none'\nprompt.file='%3'\n")
             .arg(server.url(), api, fileWith("bodies.jsonl", line + '\n')) +
         more);
    return server.received.value(0).body;
}

QString refusalOf(const QByteArray& content, const QString& models)
{
    return failureOf([&] {
        Plan::simulated(scenarioOf("prompt.file='" + fileWith("refused.jsonl", content) + "'\n" + models));
    });
}

} // namespace

void ReplayTest::aBodyKeepsEveryByteButItsModel_data()
{
    QTest::addColumn<QString>("api");
    QTest::addColumn<QByteArray>("body");
    QTest::newRow("chat") << "openai" << kChat;
    QTest::newRow("a long one") << "openai" << QByteArray(kChat).replace("Lyon", QByteArray(5000, 'y'));
    QTest::newRow("a stream")
        << "openai"
        << QByteArray(
               R"({"model":"old","stream":true,"messages":[{"role":"user","content":"a"}],"max_completion_tokens":5})");
    QTest::newRow("Messages")
        << "anthropic"
        << QByteArray(
               R"({"model":"old","system":[{"type":"text","text":"s","cache_control":{"type":"ephemeral"}}],"max_tokens":7,"messages":[{"role":"user","content":[{"type":"tool_result","tool_use_id":"t","content":"r"}]}],"top_k":3})");
    QTest::newRow("Responses")
        << "responses"
        << QByteArray(
               R"({"model":"old","input":[{"type":"function_call_output","call_id":"c","output":"r"}],"store":false,"tools":[{"type":"web_search"}]})");
    QTest::newRow("completions") << "completions"
                                 << QByteArray(R"({"model":"old","prompt":["a","b"],"suffix":"z","max_tokens":3})");
    QTest::newRow("embeddings") << "embeddings"
                                << QByteArray(R"({"model":"old","input":["a","b"],"dimensions":8})");
}

void ReplayTest::aBodyKeepsEveryByteButItsModel()
{
    QFETCH(QString, api);
    QFETCH(QByteArray, body);
    QCOMPARE(sentFor(body, api), QByteArray(body).replace("\"old\"", "\"new\""));
}

void ReplayTest::batchFilesAreUnwrapped()
{
    const QByteArray expected = QByteArray(kChat).replace("\"old\"", "\"new\"");
    QCOMPARE(
        sentFor(R"({"custom_id":"1","method":"POST","url":"/v1/chat/completions","body":)" + kChat + '}', "openai"),
        expected);
    QVERIFY_HAS(refusalOf(R"({"url":"/v1/images/generations","body":{"prompt":"a"}})", {}),
                "line 1: This request is not for");
}

void ReplayTest::whatTheScenarioSetsIsApplied()
{
    const QJsonDocument sent = QJsonDocument::fromJson(sentFor(
        kChat, "openai", "prompt.stream=true\nprompt.max_tokens=4\nprompt.system='First.'\nprompt.extra.x_own=2"));
    QCOMPARE(sent["stream_options"]["include_usage"], true);
    QCOMPARE(sent["max_tokens"], 4);
    QCOMPARE(sent["x_own"], 2);
    QCOMPARE(sent["messages"][0]["content"], "First.");
    QCOMPARE(sent["messages"][4]["content"], "Lyon");
}

void ReplayTest::anExampleLosesItsSampleAnswer()
{
    QCOMPARE(
        sentFor(
            R"({"messages":[{"role":"user","content":"a"}, {"role":"assistant","content":"b"}],"temperature":0})",
            "openai"),
        R"({"model":"new","messages":[{"role":"user","content":"a"}],"temperature":0})");
}

void ReplayTest::anotherApiGetsATranslation()
{
    const QJsonDocument messages = QJsonDocument::fromJson(sentFor(kChat, "anthropic"));
    QCOMPARE(messages["max_tokens"], 9);
    QCOMPARE(messages["tools"][0]["input_schema"]["type"], "object");
    QCOMPARE(messages["messages"][0]["content"][1]["source"]["media_type"], "image/png");
    QCOMPARE(messages["messages"][1]["content"][0]["input"]["q"], "é");
    QCOMPARE(messages["messages"][2]["content"][0]["tool_use_id"], "c1");
    QVERIFY(messages["seed"].isUndefined());

    const QJsonDocument back =
        QJsonDocument::fromJson(sentFor(messages.toJson(QJsonDocument::Compact), "responses"));
    QCOMPARE(back["input"][1]["content"][1]["image_url"], "data:image/png;base64,AAAA");
    QCOMPARE(back["input"][2]["name"], "find");
    QCOMPARE(back["input"][3]["output"], "Lyon");
}

void ReplayTest::whatCannotBeTranslatedIsRefusedFirst()
{
    const QString two = "model=[{name='a'}, {name='b', api='anthropic'}]\n";
    const QByteArray audio =
        R"({"model":"m","messages":[{"role":"user","content":[{"type":"input_audio","input_audio":{"data":"AA"}}]}]})";
    QVERIFY_HAS(refusalOf(kChat + '\n' + audio, two),
                "line 2: This request is for the openai API and has a part of type \"input_audio\"");
    QCOMPARE(refusalOf(audio, two + "policy.fallback.enabled=false"), "");
    const Plan plan = Plan::simulated(scenarioOf(two + "prompt.file='" + fileWith("noted.jsonl", kChat) + "'"));
    QVERIFY_HAS(plan.workloadNotices().join(' '), "another API than the prompt file: seed, x_own");
}

void ReplayTest::onlyALimitThatTheServerObeysIsReliedOn()
{
    const auto limitOf = [](const QByteArray& members) {
        const QByteArray body = R"({"messages":[{"role":"user","content":"a"}],)" + members + '}';
        return readPromptFile(fileWith("limit.jsonl", body), {}).prompts.at(0)->body->outputLimit;
    };
    QCOMPARE(limitOf(R"("max_tokens":10,"n_predict":300)"), 300);
    QCOMPARE(limitOf(R"("max_tokens":10,"n_predict":-1)"), 0);
    QCOMPARE(limitOf(R"("max_output_tokens":10)"), 0);
    QCOMPARE(limitOf(R"("seed":1)"), 0);
}

void ReplayTest::aStoredRunDoesNotTurnDefaultsIntoSettings()
{
    const Ran ran = simulated("load.requests=2\nprompt.file='" + fileWith("stored.jsonl", kChat) + "'");
    QCOMPARE(ran.records.count(Outcome::Ok), 2);
    const Prompt prompt = RunReader(ran.file).scenario()->prompt;
    QVERIFY(!prompt.streamIsSet && !prompt.uniqueIsSet && !prompt.outputIsSet);
}

void ReplayTest::packedPromptsComeBackWhole()
{
    Random random(1, Purpose::Filler, 0);
    std::vector<std::vector<Said>> scripts(300);
    PromptList list;
    for (std::vector<Said>& script : scripts) {
        for (auto left = random() % 4 + 1; left > 0; --left) {
            const QString text =
                QStringLiteral("a你😀").repeated(static_cast<int>(random() % 3 * (random() % 200)));
            script.push_back(
                {static_cast<Role>(random() % 3), text.toStdString(), !script.empty() && random() % 2 == 0});
        }
        list.add(script);
    }
    for (std::size_t index = 0; index < scripts.size(); ++index) {
        const auto conversation = list.at(index);
        auto expected = scripts[index].begin();
        for (const std::vector<Message>& turn : conversation->turns) {
            QCOMPARE(expected->beginsTurn, expected != scripts[index].begin());
            for (const Message& message : turn) {
                QCOMPARE(message.role, expected->role);
                QVERIFY(message.passages.front().text.escaped() == expected++->text);
            }
        }
        QVERIFY(expected == scripts[index].end());
    }
}

BREAKWATER_TEST_MAIN(QCoreApplication, ReplayTest)
#include "tst_replay.moc"
