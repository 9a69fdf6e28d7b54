#pragma once

#include "tests/support/served_gateway.h"

#include <QJsonDocument>
#include <QRandomGenerator>

namespace bw::test {

constexpr double kInputPrice = 2;
constexpr double kOutputPrice = 8;
constexpr int kLongestAnswer = 4000;

/// A body, and what a provider would really count its input as.
struct Ask {
    QByteArray body;
    int inputTokens = 0;
};

inline Ask randomAsk(QRandomGenerator& random, int number)
{
    const int size = random.bounded(1, 3000);
    QByteArray content;
    QByteArray fields;
    int tokens = 8;
    switch (random.bounded(7)) {
    case 0:
        content = '"' + QByteArray("the ").repeated(size) + '"';
        tokens += size;
        break;
    case 1: // a token for each digit and comma
        content = '"' + QByteArray("731,").repeated(size) + '"';
        tokens += 4 * size;
        break;
    case 2:
        content = '"' + QByteArray("龘").repeated(size) + '"';
        tokens += 2 * size;
        break;
    case 3:
        content = R"([{"type":"image_url","image_url":{"url":"https://example.com/a.png"}}])";
        tokens += 15 * size;
        break;
    case 4:
        content = R"([{"type":"file","file":{"file_data":"data:application/pdf;base64,)" +
                  QByteArray(4 * size, 'Q') + "\"}}]";
        tokens += 10'000 + size;
        break;
    case 5:
        content = R"([{"type":"file","file":{"file_id":"file-1"}}])";
        tokens += 20 * size;
        break;
    default:
        content = "\"hi\"";
        fields = R"("response_format":{"json_schema":{"enum":[)" + QByteArray("1,").repeated(size) + "1]}},";
        tokens += 2 * size;
    }
    if (random.bounded(3) > 0)
        fields += "\"max_tokens\":" + QByteArray::number(random.bounded(1, kLongestAnswer)) + ',';
    fields += random.bounded(2) == 0 ? "\"stream\":true," : "";
    fields += random.bounded(5) == 0 ? "\"n\":2," : "";
    return {R"({"model":"m","seed":)" + QByteArray::number(number) + ',' + fields +
                R"("messages":[{"role":"user","content":)" + content + "}]}",
            tokens};
}

/// Bills every request in full as it arrives, whatever then reaches the gateway.
class BillingProvider {
public:
    explicit BillingProvider(QRandomGenerator& random)
        : server([this, &random](QTcpSocket& socket, const Received& request) { answer(random, socket, request); })
    {
    }

    QList<Ask> asks;
    double billed = 0;
    ScriptedServer server;

private:
    void answer(QRandomGenerator& random, QTcpSocket& socket, const Received& request)
    {
        const QJsonDocument body = QJsonDocument::fromJson(request.body);
        const int input = asks[body["seed"].toInt()].inputTokens;
        const int output = body["max_tokens"].toInt(kLongestAnswer) * body["n"].toInt(1);
        billed += (input * kInputPrice + output * kOutputPrice) / 1e6;
        const bool reportsUsage =
            random.bounded(4) > 0 && (!body["stream"].toBool() || body["stream_options"]["include_usage"].toBool());
        const QByteArray usage =
            reportsUsage ? QString(R"({"prompt_tokens":%1,"completion_tokens":%2})").arg(input).arg(output).toUtf8()
                         : "null";
        const QByteArray whole =
            R"({"choices":[{"message":{"content":"a"},"finish_reason":"stop"}],"usage":)" + usage + '}';
        switch (random.bounded(6)) {
        case 0: // it never answers
            break;
        case 1:
            socket.write(streamHead() + chunk(textEvent("a")));
            socket.disconnectFromHost();
            break;
        case 2:
            socket.write(streamHead() + chunk(textEvent("a") + "data: {broken\n\n"));
            break;
        default:
            socket.write(body["stream"].toBool()
                             ? streamHead() + chunk("data: " + whole + "\n\ndata: [DONE]\n\n") + chunk({})
                             : httpAnswer(200, whole));
        }
    }
};

} // namespace bw::test
