#pragma once

#include "core/client/records.h"
#include "core/protocol/refusal.h"
#include "core/scenario/scenario.h"

#include <functional>

namespace bw {

/// Describes each failed attempt, and each request that got no whole answer, in a line.
class FailureLog final : public RecordSink {
public:
    using Writer = std::function<void(const QString&)>;

    FailureLog(const Scenario& scenario, Writer write) : m_scenario(scenario), m_write(std::move(write)) {}

    using RecordSink::add;
    void add(const AttemptRecord& attempt) override;
    void add(const RequestRecord& request) override;
    /// One that reached no model, and so has no record.
    void add(const Refusal& refusal, std::string_view path);

private:
    const Scenario& m_scenario;
    Writer m_write;
};

} // namespace bw
