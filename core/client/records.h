#pragma once

#include "core/base/gap_counts.h"
#include "core/base/time.h"
#include "core/policy/price.h"
#include "core/protocol/endpoint.h"
#include "core/protocol/error_class.h"

#include <string>
#include <vector>

/// The ledger's rows. Every figure, in every view, is computed from these.
namespace bw {

using RequestId = std::int64_t;

inline constexpr int kNoModel = -1;
inline constexpr int kNoRule = -1;

enum class Outcome : std::uint8_t { Ok, Degraded, Partial, Failed, Rejected, Cut };
constexpr auto namesOf(Outcome /*tag*/)
{
    return names("ok", "degraded", "partial", "failed", "rejected", "cut");
}

enum class AttemptKind : std::uint8_t { First, Retry, Fallback, Hedge };
constexpr auto namesOf(AttemptKind /*tag*/)
{
    return names("first", "retry", "fallback", "hedge");
}

enum class UsageSource : std::uint8_t { None, Reported, Estimated };
constexpr auto namesOf(UsageSource /*tag*/)
{
    return names("none", "reported", "estimated");
}

/// What the client made of an attempt's ending.
enum class Decision : std::uint8_t {
    Answered,
    Retry,
    MoveOn,
    NotRetryable,
    OutOfRetries,
    OutOfBudget,
    BreakerOpen,
    WaitTooLong,
    OutOfAttempts,
    OutputBegan,
    Hopeless,
    LostRace,
    RaceGoesOn,
    Deadline,
    Stopped,
};
constexpr auto namesOf(Decision /*tag*/)
{
    return names("answered", "retry", "move_on", "not_retryable", "out_of_retries", "out_of_budget", "breaker_open",
                 "wait_too_long", "out_of_attempts", "output_began", "hopeless", "lost_race", "race_goes_on",
                 "deadline", "stopped");
}

struct AttemptRecord {
    RequestId request = 0;
    int attempt = 0; // from 1
    int model = kNoModel;
    int preferred = 0; // the model that the request asked for: the first, unless it named another
    AttemptKind kind = AttemptKind::First;
    ErrorClass cause = ErrorClass::None; // of the failure that this attempt follows
    bool warmup = false;
    Duration backoff{}; // waited just before this attempt, as is the next
    Duration queue{};
    Instant sent{};
    Duration duration{};
    std::optional<Duration> ttft;
    int status = 0;
    ErrorClass error = ErrorClass::None;
    std::string message;
    Decision decision = Decision::Answered;
    Tokens tokens;
    int outputLimit = 0;
    UsageSource usage = UsageSource::None;
    std::optional<double> cost;
    std::string servedModel;
    std::optional<double> reportedCost;
    std::optional<double> quotaLeft;
    std::string finishReason;
    std::string serviceTier; // empty for the standard one
    std::string providerRequestId;
    std::string quotaHeaders; // "name: value; name: value"

    [[nodiscard]] Instant ended() const { return sent + duration; }
};

/// A request's place in a session.
struct Turn {
    std::int64_t session = 0; // from 1; 0 for a request that stands alone
    int number = 0;           // from 1
    int count = 0;            // that the session is to have
};

struct RequestRecord {
    RequestId request = 0;
    Instant due{};
    Duration latency{}; // this and the times to output count from `due`
    bool warmup = false;
    Outcome outcome = Outcome::Failed;
    int model = kNoModel;
    int preferred = 0;
    int attempts = 0;
    std::optional<Duration> ttft;
    std::optional<Duration> firstAnswer;
    std::optional<Duration> tpot;
    std::optional<Duration> longestGap;
    GapCounts chunkGaps;
    Duration queue{};
    Duration backoff{};
    std::int64_t inputTokens = 0; // these four are sums over the attempts
    std::int64_t cachedTokens = 0;
    std::int64_t outputTokens = 0;
    std::optional<double> cost = 0;
    ErrorClass error = ErrorClass::None;
    int askedInput = 0;
    int askedOutput = 0;
    Turn turn;
    std::string caller; // of the gateway

    [[nodiscard]] Instant ended() const { return due + latency; }
};

enum class EventKind : std::uint8_t {
    BreakerOpen,
    BreakerHalfOpen,
    BreakerClosed,
    IncidentStart,
    IncidentEnd,
    LoadChange,
    SpendCap,
    Alert,
    AlertResolved,
    Gap,
    WebhookFailed,
    KeyRejected,
};
constexpr auto namesOf(EventKind /*tag*/)
{
    return names("breaker_open", "breaker_half_open", "breaker_closed", "incident_start", "incident_end",
                 "load_change", "spend_cap", "alert", "alert_resolved", "gap", "webhook_failed", "key_rejected");
}

constexpr bool isBreakerChange(EventKind kind)
{
    return isOneOf(kind, EventKind::BreakerOpen, EventKind::BreakerHalfOpen, EventKind::BreakerClosed);
}

struct EventRecord {
    Instant at{};
    EventKind kind = EventKind::Alert;
    int model = kNoModel;
    std::string detail{};
    int alertRule = kNoRule; // for an alert, the index of its rule
    double alertValue = 0;   // and the value of that rule's figure
};

/// One reading of a server's own metrics.
struct ServerSample {
    Instant at{};
    int model = 0; // the first at that server
    PerEnum<ServerMetric, std::optional<double>> values{};
    std::string problem{}; // why there are none
};

/// What has not ended yet, as it would be recorded if it were cut now.
struct UnderWay {
    std::vector<RequestRecord> requests;
    std::vector<AttemptRecord> attempts;
};

/// Takes records as they happen.
class RecordSink {
public:
    RecordSink() = default;
    RecordSink(const RecordSink&) = default;
    RecordSink& operator=(const RecordSink&) = default;
    virtual ~RecordSink() = default;

    /// A request has arrived. Its record follows when it ends.
    virtual void arrived(Instant /*due*/) {}
    /// An attempt has been sent. Likewise; so far only how and when it began is known.
    virtual void sent(const AttemptRecord& /*attempt*/) {}
    virtual void add(const AttemptRecord& /*attempt*/) {}
    virtual void add(const RequestRecord& /*request*/) {}
    virtual void add(const EventRecord& /*event*/) {}
    virtual void sampled(const ServerSample& /*sample*/) {}
};

/// Hands each record to several sinks, in order.
class RecordFanOut final : public RecordSink {
public:
    void attach(RecordSink& sink) { m_sinks.push_back(&sink); }

    void arrived(Instant due) override
    {
        for (RecordSink* sink : m_sinks)
            sink->arrived(due);
    }
    void sent(const AttemptRecord& attempt) override
    {
        for (RecordSink* sink : m_sinks)
            sink->sent(attempt);
    }
    void add(const AttemptRecord& attempt) override { pass(attempt); }
    void add(const RequestRecord& request) override { pass(request); }
    void add(const EventRecord& event) override { pass(event); }
    void sampled(const ServerSample& sample) override
    {
        for (RecordSink* sink : m_sinks)
            sink->sampled(sample);
    }

private:
    template <class Record>
    void pass(const Record& record)
    {
        for (RecordSink* sink : m_sinks)
            sink->add(record);
    }

    std::vector<RecordSink*> m_sinks;
};

} // namespace bw
