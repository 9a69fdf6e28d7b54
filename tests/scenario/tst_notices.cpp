#include "core/scenario/notices.h"
#include "core/scenario/writer.h"
#include "tests/support/support.h"

using namespace bw;
using namespace bw::test;

class NoticesTest : public QObject {
    Q_OBJECT

private slots:
    void whatHasNoEffectIsPointedOut_data()
    {
        QTest::addColumn<int>("use");
        QTest::addColumn<QString>("toml");
        QTest::addColumn<QString>("keys");
        const auto row = [](Use use, const QString& toml, const char* keys) {
            QTest::addRow("%d %s", static_cast<int>(use), qPrintable(toml.simplified()))
                << static_cast<int>(use) << toml << keys;
        };
        const QString real = "endpoint.url='127.0.0.1:1'\nmodel=[{name='m'}]\n";
        row(Use::Load, real + "mock.incident=[{}]", "mock.incident");
        row(Use::Simulation, real + "mock.incident=[{}]", "");
        row(Use::Load, real + "mock.rpm=5\npolicy.fallback.routing='cheapest'", "mock.rpm|policy.fallback.routing");
        row(Use::Load, "mock.incident=[{at='2m'}, {slowdown=3}]", "mock.incident[0]|mock.incident[1].slowdown");
        row(Use::Sweep, "load={users=4, think='1s'}", "load.users, load.think");
        row(Use::Gateway, "policy.fallback.routing='cheapest'\nload={rate=3, max_spend=1}",
            "load.rate|policy.fallback.routing");
        row(Use::Watch, "prompt={text='x', stream=false}", "prompt.text");
        row(Use::Load, "load={think='1s', speed=2, burstiness=2}", "load.think|load.burstiness|load.speed");
        row(Use::Load, "prompt={text='x', input_tokens=9}", "prompt.input_tokens");
        row(Use::Load,
            "policy={preset='none', retry.base='2s', breaker.failures=2}\nmodel=[{name='a'}, {name='b'}]",
            "policy.retry.base|policy.breaker.failures|b");
        row(Use::Load, "notify.webhook='http://127.0.0.1:1'", "notify.webhook");
    }
    void whatHasNoEffectIsPointedOut()
    {
        QFETCH(int, use);
        QFETCH(QString, toml);
        QStringList keys;
        for (const QString& notice : noticesAbout(scenarioOf(toml), static_cast<Use>(use)))
            keys << notice.section(". ", 0, 0).remove("Not used: ");
        QTEST(keys.join('|'), "keys");
    }

    void theExamplesAndTheirResolvedFormsDrawNone()
    {
        for (const QString& name : ScenarioFile::exampleNames()) {
            const Scenario example = ScenarioFile::example(name).read();
            QCOMPARE(noticesAbout(example, Use::Load), QStringList());
            QCOMPARE(noticesAbout(scenarioOf(writeScenario(example)), Use::Load), QStringList());
        }
    }

    void aRetiredModelIsPointedOutOnlyAtItsVendor()
    {
        const auto at = [](const char* host) {
            return noticesAbout(scenarioOf(QString("model=[{name='deepseek-chat', url='%1'}]").arg(host)),
                                Use::Load)
                .join(' ');
        };
        QVERIFY_HAS(at("api.deepseek.com"), "retired deepseek-chat");
        QCOMPARE(at("relay.example.com"), "");
    }

    void whatAPromptFileHoldsButIsNotSentIsPointedOut()
    {
        const auto noticesOf = [](const char* name, const QByteArray& content) {
            return Plan::simulated(scenarioOf("prompt.file='" + fileWith(name, content) + "'"))
                .workloadNotices()
                .join(' ');
        };
        QVERIFY_HAS(noticesOf("a.jsonl", R"({"prompt":"p","id":1,"tools":[{}],"max_tokens":5})"),
                    ": tools, max_tokens.");
        QVERIFY_HAS(noticesOf("a.csv", "question,context\nq,c\n"), ": context.");
        QVERIFY_HAS(noticesOf("b.jsonl", R"({"turns":["a","b"]})"), "Only the first turn");
        QCOMPARE(noticesOf("c.jsonl", R"({"instruction":"i","context":"c","output":"o","tools":[]})"), "");
    }
};

BREAKWATER_TEST_MAIN(QCoreApplication, NoticesTest)
#include "tst_notices.moc"
