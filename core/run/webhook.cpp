#include "core/run/webhook.h"

#include "core/net/target.h"
#include "core/report/event_detail.h"
#include "core/scenario/key.h"

#include <QDateTime>
#include <QJsonDocument>
#include <QMetaEnum>
#include <QNetworkReply>

namespace bw {
namespace {

struct DeliveryError {
    std::string reason; // empty if the message was delivered
    bool isTransient = false;
};

DeliveryError readDeliveryError(QNetworkReply& reply)
{
    const int status = reply.attribute(QNetworkRequest::HttpStatusCodeAttribute).toInt();
    if (status == 0)
        return {QMetaEnum::fromType<QNetworkReply::NetworkError>().valueToKey(reply.error()), true};
    if (status >= 300)
        return {"HTTP " + std::to_string(status), status >= 500 || status == 408 || status == 429};
    // Bots report errors in a 200, whichever format they were sent: DingTalk and WeCom in `errcode`, and Feishu in
    // `code`, where other servers repeat the HTTP status.
    const QJsonDocument response = QJsonDocument::fromJson(reply.read(4096));
    const int code = response["errcode"].toInt(response["code"].toInt());
    if (code == 0 || (code >= 200 && code < 300))
        return {};
    // Their codes for "busy" and for rate limits.
    return {"code " + std::to_string(code), isOneOf(code, -1, 11232, 45009, 130101, 410100)};
}

} // namespace

QUrl webhookUrl(const Scenario& scenario)
{
    QUrl url;
    readingAt({"notify", "webhook"}, [&] {
        url = QUrl(expandVariables(scenario.monitoring.webhook));
        if (!scenario.monitoring.webhook.isEmpty() && (url.host().isEmpty() || !url.scheme().startsWith("http")))
            throw BadInput(Tr::tr("Expected a URL that begins with https:// or http://."));
    });
    return url;
}

QByteArray webhookBody(const Scenario& scenario, const EventRecord& alert, RunKind source)
{
    const bool isTest = !isOneOf(alert.kind, EventKind::Alert, EventKind::AlertResolved);
    const bool isFiring = alert.kind == EventKind::Alert;
    const QString model = alert.model == kNoModel ? QString() : scenario.models[alert.model].label;
    const QString detail = plainDetail(scenario, alert);
    const QString heading = isTest ? "Breakwater test:" : isFiring ? "Breakwater alert:" : "Breakwater resolved:";
    const QString text = QStringList{heading, source == RunKind::Load ? "[load test]" : "", detail, model,
                                     scenario.name.isEmpty() ? "" : '(' + scenario.name + ')'}
                             .join(' ')
                             .simplified();
    // Slack and Feishu read <…> as links and mentions.
    const QString inert = QString(text).replace('&', "&amp;").replace('<', "&lt;").replace('>', "&gt;");
    QJsonObject body;
    switch (scenario.monitoring.webhookFormat) {
    case WebhookFormat::Json:
        body = {{"state", isTest     ? "test"
                          : isFiring ? "firing"
                                     : "resolved"},
                {"source", isTest ? "test" : textOf(source)},
                {"scenario", scenario.name},
                {"model", model},
                {"detail", detail},
                {"text", text},
                {"at", QDateTime::currentDateTimeUtc().toString(Qt::ISODate)}};
        break;
    case WebhookFormat::Slack:
        body = {{"text", inert}};
        break;
    case WebhookFormat::Feishu:
        body = {{"msg_type", "text"}, {"content", QJsonObject{{"text", inert}}}};
        break;
    case WebhookFormat::DingTalk:
        body = {{"msgtype", "text"}, {"text", QJsonObject{{"content", text}}}};
        break;
    }
    return QJsonDocument(body).toJson(QJsonDocument::Compact);
}

Webhook::Webhook(const Scenario& scenario, int maxAttempts)
    : m_scenario(scenario), m_maxAttempts(maxAttempts), m_url(webhookUrl(scenario))
{
    if (m_url.isEmpty())
        return;
    m_network = std::make_unique<QNetworkAccessManager>();
    m_network->setProxy(environmentProxy(m_url));
    m_network->setRedirectPolicy(QNetworkRequest::ManualRedirectPolicy);
    m_network->setTransferTimeout(10'000);
    m_network->setAutoDeleteReplies(true);
    m_retryTimer.setSingleShot(true);
    m_retryTimer.callOnTimeout([this] { sendNext(); });
    QObject::connect(m_network.get(), &QNetworkAccessManager::finished, &m_retryTimer,
                     [this](QNetworkReply* reply) { handleReply(*reply); });
}

Webhook::~Webhook()
{
    if (m_queue.empty())
        return;
    QEventLoop loop;
    m_closingLoop = &loop;
    if (m_retryTimer.isActive())
        m_retryTimer.start(0ms);
    QTimer::singleShot(2s, &loop, &QEventLoop::quit);
    loop.exec();
    m_network->disconnect(&m_retryTimer);
}

void Webhook::post(const EventRecord& alert, RunKind source, AttemptCallback onAttemptEnd)
{
    constexpr std::size_t kMaxQueueSize = 1000;
    if (!m_network)
        return;
    if (m_queue.size() == kMaxQueueSize) {
        onAttemptEnd("1000 earlier messages are undelivered");
        return;
    }
    m_queue.push_back({webhookBody(m_scenario, alert, source), std::move(onAttemptEnd)});
    if (m_queue.size() == 1)
        sendNext();
}

void Webhook::sendNext()
{
    QNetworkRequest request(m_url);
    request.setHeader(QNetworkRequest::ContentTypeHeader, "application/json");
    ++m_queue.front().attemptCount;
    m_network->post(request, m_queue.front().body);
}

void Webhook::handleReply(QNetworkReply& reply)
{
    const DeliveryError error = readDeliveryError(reply);
    const Message message = m_queue.front();
    const bool willRetry = error.isTransient && message.attemptCount < m_maxAttempts && !m_closingLoop;
    if (willRetry) {
        m_retryTimer.start(std::min(1s * (1 << std::min(message.attemptCount, 6)), 60s));
    } else {
        m_queue.pop_front();
        if (!m_queue.empty())
            sendNext();
    }
    if (!m_closingLoop)
        message.onAttemptEnd(willRetry ? error.reason + ", retrying" : error.reason);
    else if (m_queue.empty())
        m_closingLoop->quit();
}

QString testWebhook(const Scenario& scenario)
{
    if (scenario.monitoring.webhook.isEmpty())
        throw BadInput({"notify", "webhook"}, Tr::tr("This is required."));
    Webhook webhook(scenario, 1);
    QEventLoop loop;
    QString problem;
    webhook.post({.kind = EventKind::Gap, .detail = "Alerts will arrive here."}, RunKind::Watch,
                 [&](const std::string& reason) {
                     problem = QString::fromStdString(reason);
                     loop.quit();
                 });
    loop.exec();
    return problem;
}

} // namespace bw
