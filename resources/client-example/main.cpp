// Streams one answer, with retries and a fallback: client-example URL MODEL FALLBACK_MODEL, with the key in
// API_KEY.
#include <QCoreApplication>

#include <core/net/network_client.h>

#include <iostream>

int main(int argc, char** argv)
try {
    const QCoreApplication app(argc, argv);
    const QStringList arguments = QCoreApplication::arguments();
    const bw::Endpoint endpoint{.url = arguments.value(1), .keyEnv = "API_KEY"};

    bw::ClientConfig config;
    config.upstreams = {{arguments.value(2), endpoint}, {arguments.value(3), endpoint}};
    config.upstreams[0].policy.retry.maxRetries = 2;
    bw::NetworkClient client(config);

    const auto onText = [](std::string_view text) { std::cout << text << std::flush; };
    const auto onResult = [](const bw::Result& result) {
        const bw::RequestRecord& record = result.record;
        std::cout << '\n' << nameOf(record.outcome) << " after " << record.attempts << " attempts\n";
        QCoreApplication::exit(record.outcome == bw::Outcome::Ok ? 0 : 1);
    };
    client.send(bw::ChatRequest::ofPrompt("Name three seas.", 20), {onText, onResult});
    return QCoreApplication::exec();
} catch (const std::exception& error) {
    std::cerr << error.what() << '\n';
    return 2;
}
