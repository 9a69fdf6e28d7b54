#include "core/mock/call_log.h"

#include <QJsonObject>

#include <fmt/format.h>

namespace bw {

QString MockCall::result() const
{
    if (fault)
        return fault->name();
    if (!ended)
        return "open";
    return hungUp ? "hung_up" : "ok";
}

std::shared_ptr<MockCall> CallLog::add(MockCall call)
{
    ++m_count;
    ++m_totals[{call.api, call.fault ? call.fault->name() : "none"}];
    if (m_calls.size() == kMostKept)
        m_calls.pop_front();
    return m_calls.emplace_back(std::make_shared<MockCall>(std::move(call)));
}

std::vector<MockCall> CallLog::calls() const
{
    std::vector<MockCall> all;
    all.reserve(m_calls.size());
    for (const auto& call : m_calls)
        all.push_back(*call);
    return all;
}

void CallLog::clear()
{
    m_calls.clear();
    m_count = 0;
}

QJsonArray CallLog::json() const
{
    QJsonArray all;
    qint64 number = m_count - std::ssize(m_calls);
    for (const auto& call : m_calls)
        all.append(
            QJsonObject{{"call", ++number},
                        {"at_ms", toMillis(call->at.time_since_epoch())},
                        {"duration_ms", call->ended ? QJsonValue(toMillis(*call->ended - call->at)) : QJsonValue()},
                        {"api", textOf(call->api)},
                        {"model", call->model},
                        {"stream", call->stream},
                        {"input_tokens", call->inputTokens},
                        {"result", call->result()}});
    return all;
}

std::string CallLog::prometheusText() const
{
    std::string text = "# HELP breakwater_mock_requests_total Requests that the mock provider was sent.\n"
                       "# TYPE breakwater_mock_requests_total counter\n";
    for (const auto& [labels, count] : m_totals)
        text += fmt::format("breakwater_mock_requests_total{{api=\"{}\",fault=\"{}\"}} {}\n", nameOf(labels.first),
                            labels.second.toStdString(), count);
    return text;
}

} // namespace bw
