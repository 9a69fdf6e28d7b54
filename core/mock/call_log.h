#pragma once

#include "core/protocol/endpoint.h"
#include "core/scenario/mock_settings.h"

#include <QJsonArray>

#include <deque>
#include <map>
#include <memory>

namespace bw {

/// One request that the mock was sent, without its text.
struct MockCall {
    Instant at{};
    std::optional<Instant> ended{};
    Api api = Api::OpenAi;
    QString model{};
    bool stream = false;
    std::size_t prompt = 0; // a hash, which tells a repeat from another request
    int inputTokens = 0;
    std::optional<Fault> fault{};
    bool hungUp = false; // the caller left before the end

    [[nodiscard]] bool wasAnswered() const { return !fault && ended; }
    /// "ok", the fault, "hung_up" or "open".
    [[nodiscard]] QString result() const;
};

class CallLog {
public:
    static constexpr std::size_t kMostKept = 100'000;

    /// The call can be changed until it ends.
    std::shared_ptr<MockCall> add(MockCall call);
    /// The latest, oldest first.
    [[nodiscard]] std::vector<MockCall> calls() const;
    [[nodiscard]] std::int64_t count() const { return m_count; }
    /// The metrics go on counting.
    void clear();

    [[nodiscard]] QJsonArray json() const;
    [[nodiscard]] std::string prometheusText() const;

private:
    std::deque<std::shared_ptr<MockCall>> m_calls;
    std::int64_t m_count = 0;
    std::map<std::pair<Api, QString>, std::int64_t> m_totals; // by fault
};

} // namespace bw
