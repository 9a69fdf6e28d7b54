#include "core/run/server_watch.h"

#include "core/metrics/metrics_page.h"
#include "core/net/connection_pool.h"
#include "core/protocol/providers.h"

#include <QEventLoop>
#include <QNetworkReply>
#include <QTimer>

#include <algorithm>

namespace bw {

namespace {

constexpr std::chrono::milliseconds kEvery = 1s;
constexpr std::chrono::milliseconds kPatience = 5s;
constexpr qint64 kLargestPage = 16 << 20;

/// The key and headers go only to the server that they are for.
Target targetOfPage(const Model& model, const Target& own)
{
    const bool isOwn = !own.isMock && sameOrigin(model.endpoint.metrics, model.endpoint.url);
    Target target = isOwn ? own : Target();
    target.base = QUrl(model.endpoint.metrics);
    target.api = Api::OpenAi;
    target.authorities = own.authorities;
    if (!isOwn && !own.isMock && !isLoopback(target.base.host()))
        target.proxy = own.proxy;
    target.usesQtStack = target.usesQtStack || target.proxy.type() != QNetworkProxy::NoProxy;
    return target;
}

} // namespace

class ServerWatch::Reader {
public:
    Reader(const Plan& plan, ServerWatch& watch) : m_watch(watch)
    {
        QStringList pages;
        for (const int index : plan.scenario->reachableIndexes()) {
            const Model& model = plan.scenario->models[index];
            if (model.endpoint.metrics.isEmpty() || pages.contains(model.endpoint.metrics))
                continue;
            pages << model.endpoint.metrics;
            const Target target = targetOfPage(model, plan.targets[index]);
            m_servers.push_back({index, model.endpoint.metricNames, target, ConnectionPool::to(target, m_clock)});
        }
        m_timer.callOnTimeout([this] { askAll(); });
        m_timer.start(kEvery);
    }

    /// Waits for readings that begin after this call.
    void readNow()
    {
        wait();
        askAll();
        wait();
    }

    void stop() { m_timer.stop(); }

private:
    struct Server {
        int model;
        QMap<QString, QString> names;
        Target target;
        std::unique_ptr<ConnectionPool> pool;
        bool isAsked = false;
    };

    void wait()
    {
        if (std::ranges::any_of(m_servers, &Server::isAsked))
            m_waiting.exec();
    }

    void askAll()
    {
        for (Server& server : m_servers) {
            if (!std::exchange(server.isAsked, true))
                ask(server);
        }
    }

    void ask(Server& server)
    {
        QNetworkRequest request = requestFor(server.target, {});
        request.setRawHeader("Accept", "text/plain");
        QNetworkReply* reply = server.pool->send(request, {});
        reply->setParent(&m_replies);
        QTimer::singleShot(kPatience, reply, &QNetworkReply::abort);
        QObject::connect(reply, &QNetworkReply::readyRead, &m_replies, [reply] {
            if (reply->bytesAvailable() > kLargestPage)
                reply->abort();
        });
        QObject::connect(reply, &QNetworkReply::finished, &m_replies, [this, reply, &server] {
            ServerSample sample = sampleIn(*reply, server);
            sample.model = server.model;
            m_watch.keep(std::chrono::steady_clock::now(), std::move(sample));
            reply->deleteLater();
            server.isAsked = false;
            if (std::ranges::none_of(m_servers, &Server::isAsked))
                m_waiting.quit();
        });
    }

    static ServerSample sampleIn(QNetworkReply& reply, const Server& server)
    {
        const int status = reply.attribute(QNetworkRequest::HttpStatusCodeAttribute).toInt();
        if (reply.error() == QNetworkReply::OperationCanceledError)
            return {.problem = "The page took over 5 s, or is over 16 MB."};
        if (status >= 300)
            return {.problem = "The server answered " + std::to_string(status) + '.'};
        if (const Problem problem = networkProblemOf(reply, true))
            return {.problem = server.target.secrets.scrubbed(problem.message)};
        return readMetricsPage(reply.readAll(), server.names);
    }

    ServerWatch& m_watch;
    LiveClock m_clock;
    std::vector<Server> m_servers;
    QEventLoop m_waiting;
    QObject m_replies;
    QTimer m_timer;
};

std::unique_ptr<ServerWatch> ServerWatch::of(const Plan& plan)
{
    const auto hasPage = [](const Model& model) { return !model.endpoint.metrics.isEmpty(); };
    return std::ranges::any_of(plan.scenario->models, hasPage) ? std::make_unique<ServerWatch>(plan) : nullptr;
}

ServerWatch::ServerWatch(const Plan& plan)
{
    m_thread.call([&] {
        m_reader = std::make_unique<Reader>(plan, *this);
        m_reader->readNow();
    });
}

ServerWatch::~ServerWatch()
{
    m_thread.call([this] { m_reader.reset(); });
}

void ServerWatch::finish()
{
    m_thread.call([this] {
        m_reader->stop();
        m_reader->readNow();
    });
}

void ServerWatch::keep(SteadyTime at, ServerSample sample)
{
    const std::scoped_lock lock(m_mutex);
    m_samples.emplace_back(at, std::move(sample));
}

void ServerWatch::deliver(RecordSink& sink, SteadyTime start, Instant latest)
{
    const std::scoped_lock lock(m_mutex);
    for (auto& [at, sample] : std::exchange(m_samples, {})) {
        sample.at = std::max(std::min(Instant{at - start}, latest), Instant());
        sink.sampled(sample);
    }
}

} // namespace bw
