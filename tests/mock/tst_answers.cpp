#include "core/probe/doctor.h"
#include "core/protocol/json.h"
#include "core/protocol/request_reader.h"
#include "core/protocol/schema_example.h"
#include "tests/support/support.h"

using namespace bw;
using namespace bw::test;

namespace {

QString exampleFor(std::string_view schema)
{
    const JsonDocument document(schema);
    return QString::fromStdString(exampleOf(document.root()));
}

} // namespace

class AnswersTest : public QObject {
    Q_OBJECT

private slots:
    void examplesFitTheirSchemas()
    {
        QCOMPARE(
            exampleFor(
                R"({"type":"object","properties":{"a":{"type":"integer","exclusiveMinimum":4,"multipleOf":3},"b":{"enum":["x","y"]},"c":{"type":"string"},)"
                R"("d":{"type":"array","minItems":2,"items":{"$ref":"#/$defs/D"}},"e":{"anyOf":[{"type":"string","maxLength":2},{"type":"null"}]}},)"
                R"("required":["a","b","d","e"],"$defs":{"D":{"type":"number","maximum":-2}}})"),
            R"({"a":6,"b":"x","d":[-2,-2],"e":"ex"})");
        QCOMPARE(exampleFor(R"({"properties":{"kids":{"type":"array","items":{"$ref":"#"}}},"required":["kids"]})"),
                 R"({"kids":[{"kids":[]}]})");
        QVERIFY(exampleFor(R"({"properties":{"a":{"$ref":"#"},"b":{"$ref":"#"}},"required":["a","b"]})").size() <
                200'000);
    }

    void aToolIsCalledUntilItsResultComes()
    {
        const auto callIn = [](const std::string& members) {
            const auto outline = outlineOf(
                R"({"tools":[{"type":"web_search"},{"type":"function","function":{"name":"a"}},{"type":"function","function":{"name":"b"}}],)" +
                members + '}');
            return QString::fromStdString(outline->needsCall ? outline->tool + outline->arguments : "");
        };
        QCOMPARE(callIn(R"("messages":[{"role":"user"}])"), "a{}");
        QCOMPARE(callIn(R"("messages":[{"role":"tool"}])"), "");
        QCOMPARE(callIn(R"("messages":[{"role":"user"}],"tool_choice":"none")"), "");
        QCOMPARE(callIn(R"("messages":[{"role":"tool"}],"tool_choice":{"function":{"name":"b"}})"), "b{}");
    }

    void completionsAndEmbeddingsAreAnsweredAndPriced()
    {
        const QString common =
            "load={users=1, requests=2}\nprompt.input_tokens=1000\nmock={ttft='0s', token_gap='0s'}\n";
        const QString embeddings = common + "model=[{name='text-embedding-3-small', api='embeddings'}]";
        const QString completions = common + "model=[{name='gpt-3.5-turbo-instruct', api='completions'}]";
        for (const auto& [toml, cost] :
             {std::pair{embeddings, 2000 * 0.02e-6}, {completions, 2000 * 1.5e-6 + 256 * 2e-6}}) {
            for (const Ran& ran : {live(toml), simulated(toml)}) {
                QCOMPARE(ran.records.count(Outcome::Ok), 2);
                QCOMPARE(ran.records.attempts[0].usage, UsageSource::Reported);
                QVERIFY_NEAR(*ran.snapshot->totals.bill.all().total(), cost, 1e-12);
            }
            QVERIFY(Checkup::of(scenarioOf(toml), 0).passed());
        }
    }
};

BREAKWATER_TEST_MAIN(QCoreApplication, AnswersTest)
#include "tst_answers.moc"
