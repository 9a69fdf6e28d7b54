#include "core/probe/doctor.h"

#include "core/input/tiny_request.h"
#include "core/metrics/figures.h"
#include "core/net/address_race.h"
#include "core/net/connection_pool.h"
#include "core/net/secret_fields.h"
#include "core/probe/playground.h"
#include "core/protocol/error_body.h"
#include "core/protocol/model_list.h"
#include "core/protocol/providers.h"
#include "core/report/display.h"
#include "core/run/run_to_end.h"

#include <QEventLoop>
#include <QHostInfo>
#include <QJsonArray>
#include <QSslCipher>
#include <QSslSocket>

namespace bw {
namespace {

constexpr qint64 kLargestListing = 16 << 20;
constexpr Duration kLongestCompletion = 60s;

using StepResult = Checkup::Result;

class Examination {
public:
    Examination(const Scenario& scenario, int model, const PastedKeys& keys)
        : m_plan(planFor(scenario, model, keys)), m_target(m_plan.targets.front())
    {
        const Endpoint shown = withoutSecrets(scenario.models[model].endpoint);
        m_checkup.title =
            scenario.models[model].label + " · " + (m_target.isMock ? "mock" : baseUrlOf(shown.url).toString());
    }

    Checkup run(const ProgressFn& progress)
    {
        if (m_target.isMock || (reachServer() && shakeHands()))
            askServer(progress);
        return m_checkup;
    }

private:
    static Plan planFor(Scenario scenario, int model, const PastedKeys& keys)
    {
        resolveTarget(scenario, model, keys); // so that an error names the model's true place
        scenario.keepOnly(model);
        scenario.showEveryFailure();
        scenario.dropWorkload();
        scenario.thresholds.clear();
        scenario.incidents.clear();
        scenario.monitoring = {};
        scenario.load.maxSpend.reset();
        scenario.load.maxSpendIsSet = true;
        scenario.policy.deadline = std::min(scenario.policy.deadline.value_or(kForever), kLongestCompletion);
        return Plan::live(scenario, {keys.endpoint, {{0, keys.models.value(model)}}});
    }

    Duration lap() { return m_clock.now() - std::exchange(m_lapStart, m_clock.now()); }
    [[nodiscard]] int connectMillis() const
    {
        return static_cast<int>(std::min<Duration>(m_plan.scenario->models.front().policy.timeout.connect, 1min) /
                                1ms);
    }

    bool note(const QString& name, StepResult result, std::optional<Duration> took, const QString& detail)
    {
        m_checkup.steps.push_back({name, result, took, detail});
        return result != StepResult::Failed;
    }

    bool fail(const QString& name, std::optional<Duration> took, ErrorClass error, const QString& message)
    {
        return note(name, StepResult::Failed, took,
                    adviceFor(error, message) + " (" +
                        QString::fromStdString(m_target.secrets.scrubbed(message.toStdString())) + ')');
    }

    bool reachServer()
    {
        const QNetworkProxy& proxy = m_target.proxy;
        const bool isProxied = proxy.type() != QNetworkProxy::NoProxy;
        const bool isSecure = m_target.base.scheme() == "https";
        const QString host = isProxied ? proxy.hostName() : m_target.base.host();
        lap();
        const QHostInfo found = QHostAddress(host).isNull() ? QHostInfo::fromName(host) : QHostInfo();
        if (found.error() != QHostInfo::NoError)
            return fail("DNS", lap(), ErrorClass::Dns, host + ": " + found.errorString());
        note("DNS", StepResult::Passed, lap(),
             found.addresses().isEmpty() ? host : host + " → " + found.addresses().first().toString());

        if (isProxied) {
            QTcpSocket toProxy;
            toProxy.setProxy(QNetworkProxy::NoProxy);
            toProxy.connectToHost(host, proxy.port());
            const QString address = host + ':' + QString::number(proxy.port());
            if (!toProxy.waitForConnected(connectMillis()))
                return note(Tr::tr("Proxy"), StepResult::Failed, lap(),
                            Tr::tr("The proxy at %1 does not answer. Check it, or set proxy = \"none\". (%2)")
                                .arg(address, toProxy.errorString()));
            note(Tr::tr("Proxy"), StepResult::Passed, lap(), address);
            if (!isSecure && proxy.type() == QNetworkProxy::HttpProxy)
                return note("TCP", StepResult::Skipped, {}, Tr::tr("The proxy connects."));
        } else {
            note(Tr::tr("Proxy"), StepResult::Skipped, {}, Tr::tr("None is used."));
        }
        const int port = m_target.base.port(isSecure ? 443 : 80);
        m_socket.setProxy(proxy);
        QString address = m_target.base.host();
        m_socket.setPeerVerifyName(address);
        if (!isProxied && found.addresses().size() > 1)
            address = firstToAccept(found.addresses(), port).value_or(found.addresses().first()).toString();
        m_socket.connectToHost(address, port);
        if (!m_socket.waitForConnected(connectMillis()))
            return fail("TCP", lap(),
                        m_socket.error() == QAbstractSocket::SocketTimeoutError ? ErrorClass::TimeoutConnect
                                                                                : ErrorClass::Connect,
                        m_socket.errorString());
        return note("TCP", StepResult::Passed, lap(), Tr::tr("Port %1 is open.").arg(port));
    }

    std::optional<QHostAddress> firstToAccept(const QList<QHostAddress>& addresses, int port)
    {
        QEventLoop loop;
        std::optional<QHostAddress> winner;
        AddressRace race(m_clock, [&](std::unique_ptr<QTcpSocket> socket) {
            if (socket->state() == QAbstractSocket::ConnectedState)
                winner = socket->peerAddress();
            socket.release()->deleteLater();
            loop.quit();
        });
        Timer timeout(m_clock, [&] { loop.quit(); });
        timeout.startIn(std::chrono::milliseconds(connectMillis()));
        race.start(addresses, port);
        loop.exec();
        return winner;
    }

    bool shakeHands()
    {
        const auto hangUp = qScopeGuard([this] { m_socket.abort(); });
        if (m_target.base.scheme() != "https")
            return note("TLS", StepResult::Skipped, {}, Tr::tr("Plain HTTP."));
        m_socket.setSslConfiguration(requestFor(m_target, {}).sslConfiguration());
        lap();
        m_socket.startClientEncryption();
        if (!m_socket.waitForEncrypted(connectMillis()))
            return fail("TLS", lap(), ErrorClass::Tls, m_socket.errorString());
        return note("TLS", StepResult::Passed, lap(),
                    Tr::tr("The certificate is trusted, until %1.")
                        .arg(m_socket.peerCertificate().expiryDate().date().toString(Qt::ISODate)));
    }

    /// /models may need no key, or be closed to one that works, so only the completion can settle key and model.
    void askServer(const ProgressFn& progress)
    {
        const Model& model = m_plan.scenario->models.front();
        const ModelListing listing = m_target.isMock ? ModelListing{{}, {model.name}} : listModels(m_target);
        const Duration listed = lap();
        RequestStory story;
        const DriverFactory ask = [&](const RunContext& context) {
            return std::make_unique<Playground>(
                context, std::vector<Question>{{tinyRequest(model, m_plan.scenario->prompt)}},
                Playground::Callbacks{
                    {}, [&](std::size_t, const QString&, const RequestStory& ended) { story = ended; }});
        };
        if (!progress || progress(0))
            runToEnd({{m_plan, {.kind = RunKind::Playground, .driver = ask}}}, progress);
        if (story.attempts.empty())
            throw Cancelled();
        const AttemptRecord& attempt = story.attempts.front();
        const QString message = (attempt.status >= 300 ? QString::number(attempt.status) + ": " : "") +
                                QString::fromStdString(attempt.message);
        const ErrorClass cause = attempt.error;
        const bool answered = cause == ErrorClass::None;

        if (cause == ErrorClass::Auth || cause == ErrorClass::Quota) {
            fail(Tr::tr("Key"), attempt.duration, cause, message);
            return;
        }
        note(Tr::tr("Key"), answered ? StepResult::Passed : StepResult::Skipped, listed,
             m_target.key.isEmpty() ? Tr::tr("None was sent.")
             : answered             ? Tr::tr("Accepted.")
                                    : Tr::tr("Not refused."));
        const bool isListed = listing.names.contains(model.name);
        const QString offer = isListed || listing.names.isEmpty()
                                  ? QString()
                                  : suggestion(model.name, listing.names) + ' ' +
                                        Tr::tr("The server lists: %1.").arg(listing.names.mid(0, 8).join(", "));
        if (cause == ErrorClass::NotFound) {
            fail(Tr::tr("Model"), attempt.duration, cause, message);
            m_checkup.steps.back().detail += offer;
            return;
        }
        if (listing.names.isEmpty())
            note(Tr::tr("Model"), StepResult::Skipped, {}, Tr::tr("The server gives no list of models."));
        else
            note(Tr::tr("Model"), isListed ? StepResult::Passed : StepResult::Doubtful, listed,
                 isListed ? Tr::tr("Listed.") : Tr::tr("Not listed; another may answer in its place.") + offer);
        const QString answerStep =
            model.endpoint.api == Api::Embeddings ? Tr::tr("Embedding") : Tr::tr("Completion");
        if (!answered) {
            fail(answerStep, attempt.duration, story.request.error, message);
            return;
        }
        const bool hasUsage = attempt.usage == UsageSource::Reported;
        note(answerStep, hasUsage ? StepResult::Passed : StepResult::Doubtful, attempt.duration,
             hasUsage ? Tr::tr("%1 tokens in, %2 out.").arg(attempt.tokens.input).arg(attempt.tokens.output)
                      : Tr::tr("It answered without usage, so tokens and cost will be estimates."));
    }

    Plan m_plan;
    const Target& m_target;
    LiveClock m_clock;
    Instant m_lapStart{};
    QSslSocket m_socket;
    Checkup m_checkup;
};

} // namespace

ModelListing listModels(const Target& target, Duration patience)
{
    LiveClock clock;
    const auto pool = ConnectionPool::to(target, clock);
    const std::unique_ptr<QNetworkReply> reply(pool->send(requestFor(target, "/models"), {}));
    QEventLoop loop;
    QObject::connect(reply.get(), &QNetworkReply::finished, &loop, &QEventLoop::quit);
    reply->setReadBufferSize(kLargestListing);
    Timer timeout(clock, [&] { loop.quit(); });
    timeout.startIn(patience);
    loop.exec();

    const int status = reply->attribute(QNetworkRequest::HttpStatusCodeAttribute).toInt();
    const std::string body = status > 0 ? reply->read(kLargestListing).toStdString() : "";
    ModelListing listing;
    if (status >= 300)
        listing.problem = problemInText(body, status);
    else if (!reply->isFinished())
        listing.problem = {ErrorClass::TimeoutAttempt};
    else
        listing.problem = networkProblemOf(*reply, status > 0);
    listing.problem.message = target.secrets.scrubbed(listing.problem.message);
    if (!listing.problem) {
        for (const std::string& name : namesInModelList(body))
            listing.names << QString::fromStdString(target.secrets.scrubbed(name));
    }
    listing.names.sort();
    return listing;
}

Checkup Checkup::of(const Scenario& scenario, int model, const PastedKeys& keys, const ProgressFn& progress)
{
    return Examination(scenario, model, keys).run(progress);
}

TextTable Checkup::table() const
{
    static constexpr std::array kWords{Tr::later("ok"), Tr::later("doubtful"), Tr::later("FAILED"),
                                       Tr::later("skipped")};
    TextTable table{
        {{Tr::tr("Step"), false}, {Tr::tr("Result"), false}, {Tr::tr("Time")}, {Tr::tr("Detail"), false}}};
    for (const Step& step : steps)
        table.rows.append({step.name, Tr::tr(kWords[static_cast<int>(step.result)]),
                           step.took ? display::span(step.took) : "", step.detail});
    return table;
}

QJsonObject Checkup::json() const
{
    static constexpr std::array kWords{"ok", "doubtful", "failed", "skipped"};
    QJsonArray all;
    for (const Step& step : steps)
        all.append(QJsonObject{{"step", step.name},
                               {"result", kWords[std::to_underlying(step.result)]},
                               {"ms", jsonNumber(toMillis(step.took))},
                               {"detail", step.detail}});
    return {{"model", title}, {"passed", passed()}, {"steps", all}};
}

} // namespace bw
