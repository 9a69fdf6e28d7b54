#pragma once

#include "core/base/clock.h"
#include "core/mock/bursts.h"
#include "core/mock/generation.h"
#include "core/mock/prefix_cache.h"
#include "core/policy/quota.h"
#include "core/protocol/error_writer.h"
#include "core/scenario/scenario.h"

#include <deque>

namespace bw {

/// One request, as the mock provider sees it.
struct MockAsk {
    int model = 0;
    std::int64_t request = 0;
    int attempt = 0;
    int inputTokens = 0;
    int outputTokens = 0;
    int outputLimit = 0;
    std::span<const PromptPiece> prompt{}; // needed only by a model with a cache
    int key = 0;
    std::string_view name{}; // if one model plays every name, incidents go by this
};

/// What the mock will do with a request.
struct MockPlan {
    std::optional<Fault> fault{}; // never Slow, which only lengthens the time to first token
    std::optional<Duration> retryAfter{};
    Duration delay{}; // of a fault that comes in place of an answer
    Duration ttft{};
    int inputTokens = 0; // as the provider counts them
    int cachedTokens = 0;
    int outputTokens = 0; // of the whole answer
    int tokens = 0;       // sent before the ending, be that whole or broken
    /// The request quota's size and what is left of it, if there is one.
    std::optional<std::pair<double, double>> requestQuota{};

    [[nodiscard]] bool is(FaultKind kind) const { return fault && fault->kind == kind; }
    /// An error status; 0 if there is none.
    [[nodiscard]] int refusal() const;
    [[nodiscard]] bool generates() const
    {
        return !fault || is(FaultKind::CutStream) || is(FaultKind::StreamError) || is(FaultKind::EarlyEnd);
    }
    /// Of a refusal, or of an error in the stream.
    [[nodiscard]] ErrorReply error(Api format = Api::OpenAi) const;
};

/// A provider's behaviour, on any clock: latency, errors, quotas, slots and incidents.
class MockProvider {
public:
    MockProvider(const Scenario& scenario, Clock& clock);

    MockPlan decide(const MockAsk& ask);
    /// For a plan that generates. `wake` is the timer that the answer fires, never from within this call.
    std::unique_ptr<Generation> generate(int model, const MockPlan& plan, Timer& wake);
    [[nodiscard]] const MockModel& settingsOf(int model) const { return m_models[model].settings; }
    /// Takes precedence over the scenario's own incidents.
    void inject(const Incident& incident) { m_incidents.push_back(incident); }

    void resetIncidents(const std::vector<Incident>& incidents) { m_incidents = incidents; }

private:
    struct Quotas {
        std::optional<Quota> requests;
        std::optional<Quota> tokens;
    };
    struct PlayedModel {
        QString label;
        MockModel settings;
        std::unique_ptr<Engine> engine;
        Bursts bursts;
        std::vector<Quotas> quotas; // for each key
        PrefixCache cache;
    };

    void applyIncidents(const MockAsk& ask, Instant now, MockPlan& plan);
    void applyCache(const MockAsk& ask, Instant now, MockPlan& plan);
    void applyQuotas(const MockAsk& ask, Instant now, MockPlan& plan);

    Clock& m_clock;
    std::uint64_t m_seed;
    std::deque<PlayedModel> m_models;
    std::vector<Incident> m_incidents;
};

} // namespace bw
