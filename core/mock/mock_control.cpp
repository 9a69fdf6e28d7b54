#include "core/mock/mock_control.h"

#include "core/base/failure.h"
#include "core/scenario/keys.h"

#include <QJsonDocument>

namespace bw {

bool MockControl::handle(const HttpRequest& request, HttpConnection& connection)
{
    if (!request.path.starts_with("/mock/") && request.path != "/metrics")
        return false;
    const std::string action = request.method + ' ' + request.path;
    const auto answer = [&](std::string_view json) { connection.respond(200, kJsonContentType, json); };
    try {
        if (!request.header("origin").empty()) {
            connection.respond(
                {403, "The mock is not controlled from web pages.", "invalid_request_error", "web_page_refused"});
        } else if (action == "POST /mock/faults") {
            addFaults(request.body);
            answer("{}");
        } else if (action == "DELETE /mock/faults") {
            reset();
            answer("{}");
        } else if (action == "GET /mock/calls") {
            answer(QJsonDocument(m_log.json()).toJson(QJsonDocument::Compact).toStdString());
        } else if (action == "GET /metrics") {
            connection.respond(200, "text/plain; version=0.0.4", m_log.prometheusText());
        } else {
            connection.respond(
                {404, "The mock is controlled by POST and DELETE /mock/faults, GET /mock/calls and GET /metrics.",
                 "invalid_request_error", "unknown_url"});
        }
    } catch (const BadInput& error) {
        connection.respond({400, error.message().toStdString(), "invalid_request_error", "bad_fault"});
    }
    return true;
}

void MockControl::reset()
{
    m_provider.resetIncidents(m_scripted);
    m_log.clear();
    m_added = 0;
}

void MockControl::addFaults(const std::string& body)
{
    constexpr qsizetype kMostFaults = 10'000;
    const QJsonDocument document = QJsonDocument::fromJson(QByteArray::fromStdString(body));
    if (document.isNull())
        throw BadInput(R"(Expected JSON, such as {"fault": 503, "count": 2}, or a list of such objects.)");
    const QJsonArray rows = document.isArray() ? document.array() : QJsonArray{document.object()};
    if (m_added + rows.size() > kMostFaults)
        throw BadInput(QString("There can be %1 faults between resets.").arg(kMostFaults));
    std::vector<Incident> incidents;
    readRows(rows, {}, [&](const QJsonValue& row, const KeyPath& /*at*/) {
        Incident& incident = incidents.emplace_back();
        readKeys(keys::incident(), row, {}, incident);
        if (!incident.model.isEmpty() && !m_labels.isEmpty() && !m_labels.contains(incident.model))
            throw BadInput({"model"}, "The mock's scenario has these labels: " + m_labels.join(", ") + '.');
        incident.at += m_clock.now().time_since_epoch();
    });
    m_added += rows.size();
    for (const Incident& incident : incidents)
        m_provider.inject(incident);
}

} // namespace bw
