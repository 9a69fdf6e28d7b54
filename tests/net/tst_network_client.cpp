#include "core/net/network_client.h"
#include "tests/support/scripted_server.h"
#include "tests/support/support.h"

using namespace bw;
using namespace bw::test;

namespace {

ClientConfig configOf(const ScriptedServer& server)
{
    const Endpoint endpoint{.url = server.url()};
    return {.upstreams = {{"a", endpoint}, {"b", endpoint}, {"c", endpoint}}};
}

} // namespace

class NetworkClientTest : public QObject {
    Q_OBJECT

private slots:
    void aRequestKeepsToItsRoute()
    {
        const ScriptedServer server(answering(httpAnswer(404, "No such model.")));
        ClientConfig config = configOf(server);
        config.routes = {Route::only(0), {{{2}, {1}}}};
        NetworkClient client(config);
        std::optional<RequestRecord> ended;
        client.send(ChatRequest::ofPrompt("hi", 5),
                    {.onResult = [&](const Result& result) { ended = result.record; }}, 1);
        QTRY_VERIFY(ended);
        QCOMPARE(ended->error, ErrorClass::NotFound);
        QCOMPARE(server.received.size(), 2);
        QVERIFY_HAS(server.received[0].body, "\"model\":\"c\"");
        QVERIFY_HAS(server.received[1].body, "\"model\":\"b\"");
    }

    void aHandleOutlivesItsRequestAndItsClient()
    {
        const ScriptedServer server(answering(goodStream()));
        auto client = std::make_unique<NetworkClient>(configOf(server));
        int results = 0;
        const NetworkClient::Callbacks count{.onResult = [&](const Result&) { ++results; }};
        Client::Handle ended = client->send(ChatRequest::ofPrompt("hi", 5), count);
        QTRY_COMPARE(results, 1);
        ended.cancel();
        Client::Handle underWay = client->send(ChatRequest::ofPrompt("hi", 5), count);
        client.reset();
        underWay.setPaused(true);
        underWay.cancel();
        QCOMPARE(results, 1);
    }

    void aCancelledRequestIsForgotten()
    {
        const ScriptedServer server(answering(streamHead()));
        NetworkClient client(configOf(server));
        const auto held = std::make_shared<int>();
        client.send(ChatRequest::ofPrompt("hi", 5), {.onResult = [held](const Result&) { ++*held; }}).cancel();
        QTRY_COMPARE(held.use_count(), 1);
        QCOMPARE(*held, 0);
    }

    void whatCannotWorkIsRefused()
    {
        const auto refusalOf = [](const ClientConfig& config) {
            return failureOf([&] { const NetworkClient client(config); });
        };
        const ScriptedServer server(answering(goodStream()));
        QVERIFY_HAS(refusalOf({}), "at least one upstream");
        QVERIFY_HAS(refusalOf({.upstreams = {{"a"}}}), "has no URL");
        ClientConfig config = configOf(server);
        NetworkClient client(config);
        QVERIFY_HAS(failureOf([&] { client.send(ChatRequest::ofPrompt("hi", 5), {}, 1); }), "no route 1");
        QVERIFY_HAS(failureOf([&] { client.send(ChatRequest::ofPrompt("hi", 0), {}); }), "output limit");
        config.routes = {Route::only(3)};
        QVERIFY_HAS(refusalOf(config), "A route needs");
    }
};

BREAKWATER_TEST_MAIN(QCoreApplication, NetworkClientTest)
#include "tst_network_client.moc"
