#pragma once

#include "core/client/records.h"
#include "core/metrics/run_info.h"
#include "core/scenario/scenario.h"

#include <QEventLoop>
#include <QNetworkAccessManager>
#include <QTimer>
#include <QUrl>

#include <deque>

namespace bw {

/// The webhook's URL with its variables looked up; empty if there is none. Throws BadInput.
QUrl webhookUrl(const Scenario& scenario);

/// An event of another kind than an alert or its end stands for a test of the webhook.
QByteArray webhookBody(const Scenario& scenario, const EventRecord& alert, RunKind source);

/// Posts a test message, and blocks until it is answered. Returns why it failed, or nothing. Throws BadInput.
QString testWebhook(const Scenario& scenario);

/// Posts alerts to the scenario's webhook, if it has one, in order. A transient failure is retried with backoff.
class Webhook {
public:
    /// Gets why an attempt failed, or an empty string. The reason does not hold the URL, which is a secret.
    using AttemptCallback = std::function<void(const std::string&)>;

    /// The default spans about ten minutes.
    explicit Webhook(const Scenario& scenario, int maxAttempts = 15);
    /// Gives each undelivered message one more attempt, for up to 2 s in all.
    ~Webhook();
    Q_DISABLE_COPY_MOVE(Webhook)

    void post(const EventRecord& alert, RunKind source, AttemptCallback onAttemptEnd);

private:
    struct Message {
        QByteArray body;
        AttemptCallback onAttemptEnd;
        int attemptCount = 0;
    };

    void sendNext();
    void handleReply(QNetworkReply& reply);

    const Scenario& m_scenario;
    int m_maxAttempts;
    QUrl m_url;
    std::deque<Message> m_queue; // the first is in flight, or waits for the timer
    QTimer m_retryTimer;
    QEventLoop* m_closingLoop = nullptr;
    std::unique_ptr<QNetworkAccessManager> m_network;
};

} // namespace bw
