#include "core/protocol/answer_reader.h"
#include "core/protocol/error_body.h"
#include "core/scenario/toml_layout.h"
#include "tests/support/support.h"

using namespace bw;
using namespace bw::test;

namespace {

Answer answerOf(Api api, QByteArray body)
{
    AnswerReader reader(Dialect::of(api), {});
    reader.begin(200, {}, 0);
    reader.feed(body.replace('\'', '"').toStdString(), {});
    reader.finish({}, {});
    return reader.answer();
}

} // namespace

class ErrorTableTest : public QObject {
    Q_OBJECT

private slots:
    void everyCodeAndPhraseCanMatchItsOwnRow()
    {
        const QJsonArray rows = parseToml(readFile(":/provider_errors.toml"), "table").tree["error"].toArray();
        QVERIFY(rows.size() > 50);
        for (const auto& item : rows) {
            const QJsonObject row = item.toObject();
            const int status = row["status"].toArray().isEmpty() ? 400 : row["status"].toArray().last().toInt();
            const auto classOf = [&](const ErrorReport& report) {
                return textOf(lookUpError(report).value_or(KnownError()).error);
            };
            for (const auto& code : row["codes"].toArray())
                QCOMPARE(code.toString() + ": " + classOf({status, {code.toString().toUpper().toStdString()}}),
                         code.toString() + ": " + row["class"].toString());
            for (const auto& phrase : row["says"].toArray())
                QCOMPARE(phrase.toString() + ": " + classOf({status, {}, phrase.toString().toStdString()}),
                         phrase.toString() + ": " + row["class"].toString());
        }
    }

    void providersRefusalsAreToldFromBadRequests_data()
    {
        QTest::addColumn<int>("status");
        QTest::addColumn<QByteArray>("body");
        QTest::addColumn<QString>("error");
        const auto row = [](const char* name, int status, const char* body, const char* error) {
            QTest::newRow(name) << status << QByteArray(body).replace('\'', '"') << error;
        };
        row("a bad key in the details", 400, "[{'error':{'code':400,'details':[{'reason':'API_KEY_INVALID'}]}}]",
            "auth");
        row("a retired model", 400, "{'error':{'message':'gone','code':'model_decommissioned'}}", "not_found");
        row("a rate limit as 413", 413, "{'error':{'message':'big','code':'rate_limit_exceeded'}}", "rate_limit");
        row("a minute's limit worded as credit", 429,
            "{'error':{'message':'see #token-limit','code':'insufficient_quota'}}", "rate_limit");
        row("credit, by number", 429, "{'error':{'code':'1113','message':'x'}}", "quota");
        row("a filter behind a relay", 400,
            "{'error':{'message':'Provider returned error','metadata':{'raw':'Content Exists Risk'}}}",
            "content_filter");
        row("moderation is no bad key", 403, "{'error':{'code':403,'message':'Your input was flagged'}}",
            "content_filter");
        row("a 429 that mentions the context", 429, "{'error':{'message':'maximum context length'}}", "rate_limit");
        row("a request that is quoted back", 422, "{'detail':[{'loc':['body'],'input':'insufficient balance'}]}",
            "bad_request");
        row("an unknown one", 400, "{'error':{'message':'temperature is too high'}}", "bad_request");
    }
    void providersRefusalsAreToldFromBadRequests()
    {
        QFETCH(int, status);
        QFETCH(QByteArray, body);
        QTEST(textOf(problemInText(body.toStdString(), status).error), "error");
    }

    void aQuotasResetIsAWaitOnlyAfterA429()
    {
        for (const int status : {429, 503}) {
            AnswerReader reader(chatDialect(), {});
            reader.begin(status, {{"X-RateLimit-Reset", "3600"}}, 0);
            reader.finish({}, {});
            QCOMPARE(reader.answer().problem.wait().has_value(), status == 429);
        }
    }

    void everyApisFinishReasonIsReadAndJudged()
    {
        const auto judged = [](Api api, const char* body) {
            const Answer answer = answerOf(api, body);
            return QStringList{QString::fromStdString(answer.finishReason),
                               textOf(finishKindOf(answer.finishReason)), textOf(answer.problem.error)}
                .join(' ')
                .trimmed();
        };
        QCOMPARE(judged(Api::OpenAi, "{'choices':[{'finish_reason':'stop'},{'index':1,'finish_reason':'length'}]}"),
                 "length truncated");
        QCOMPARE(judged(Api::OpenAi, "{'choices':[{'finish_reason':'network_error'}]}"),
                 "network_error failed server");
        QCOMPARE(judged(Api::OpenAi, "{'choices':[{'finish_reason':'content_filter: SPII'}]}"),
                 "content_filter: SPII filtered");
        QCOMPARE(judged(Api::Anthropic, "{'content':[],'stop_reason':'refusal'}"), "refusal filtered");
        QCOMPARE(judged(Api::Responses,
                        "{'output':[],'status':'incomplete','incomplete_details':{'reason':'max_output_tokens'}}"),
                 "max_output_tokens truncated");
    }

    void reasoningInTypedPartsIsReasoning()
    {
        const Answer answer = answerOf(
            Api::OpenAi,
            "{'choices':[{'message':{'content':[{'type':'thinking','thinking':[{'type':'text','text':'hm'}]},"
            "{'type':'reasoning','text':'m'},{'type':'text','text':'Yes'}]}}]}");
        QCOMPARE(answer.reasoning, "hmm");
        QCOMPARE(answer.text, "Yes");
    }
};

BREAKWATER_TEST_MAIN(QCoreApplication, ErrorTableTest)
#include "tst_error_table.moc"
