#pragma once

#include "core/input/arrivals.h"
#include "core/input/prompt_maker.h"
#include "core/load/transcript.h"
#include "core/run/driver.h"

#include <unordered_map>

namespace bw {

/// A load test: makes requests arrive, and decides when the run is over.
class LoadDriver final : public Driver, private RecordSink, private Requester {
public:
    /// A run stops rather than hold more requests than this at once.
    static constexpr std::size_t kMostUnderWay = 250'000;

    /// With `sharedCap`, several runs spend from one allowance; with `sharedFit`, each begins with what the last
    /// learnt of the server's count.
    explicit LoadDriver(RunContext context, std::shared_ptr<RunCap> sharedCap = {},
                        std::shared_ptr<TokenFit> sharedFit = {});

    void keepTextsIn(std::shared_ptr<Transcript> transcript) { m_transcript = std::move(transcript); }

    void start() override;
    void stop() override { end(StopReason::Interrupted); }
    void setPace(double pace) override;
    UnderWay underWay() override { return m_client.underWay(); }

private:
    /// Sends again once it has its answer: one of a load's users, or a session that arrived at a rate.
    class User final : public Requester {
    public:
        User(LoadDriver& driver, int index);
        /// Sends now, unless it is already busy or thinking.
        void wake();
        /// Holds this one session, and then leaves.
        void visit(std::int64_t number, Instant due);

    private:
        void send();
        void begin(std::int64_t number);
        void onResult(const Result& result) override;
        [[nodiscard]] Duration pauseAfter(const Result& result) const;

        LoadDriver& m_driver;
        int m_index;
        bool m_isBusy = false;
        Instant m_due{};
        Dialogue m_dialogue{};
        std::optional<Placement> m_placement; // of its last answer
        Timer m_timer;
    };

    void onResult(const Result& result) override;
    void arrived(Instant due) override { m_context.sink.arrived(due); }
    void sent(const AttemptRecord& attempt) override { m_context.sink.sent(attempt); }
    void add(const AttemptRecord& attempt) override;
    void add(const RequestRecord& request) override;
    void add(const EventRecord& event) override { m_context.sink.add(event); }

    [[nodiscard]] Instant nextDue() const;
    void scheduleArrival();
    void arrive();
    bool isOverrun(Instant due);
    [[nodiscard]] bool takesMore(Instant due) const;
    RequestId takeId();
    /// Counts requests against the load's number of them. Returns how many of those wanted there is room for.
    int reserve(int wanted, Instant now);
    void submit(RequestId id, Instant due, MadeRequest made, const Turn& turn, Requester* requester,
                std::optional<Placement> favoured = {});
    void setUsers(int count);
    void endArrivals(Instant at);
    void checkState();
    void end(StopReason reason);

    RunContext m_context;
    const Scenario& m_scenario;
    const Load& m_load;
    std::shared_ptr<RunCap> m_cap;
    std::shared_ptr<Transcript> m_transcript;
    std::unordered_map<RequestId, ChatRequest> m_unanswered; // for the transcript
    std::shared_ptr<TokenFit> m_fit;                         // null if prompts are not resized
    std::unordered_map<RequestId, TokenFit::Sent> m_teaching;
    Client m_client;
    PromptMaker m_prompts;
    ArrivalSchedule m_schedule;
    Instant m_arrivalsEnd;
    std::int64_t m_ordinal = 0; // of the next arrival, among all shards', from 0
    std::int64_t m_conversations = 0;
    std::int64_t m_idsTaken = 0; // in a closed loop, as is the next
    std::int64_t m_requestsLeft;
    std::deque<User> m_users;
    std::vector<User*> m_idleVisitors;
    std::size_t m_openSessions = 0;
    int m_activeUsers = 0;
    int m_lateArrivals = 0;      // in a row
    std::vector<int> m_refusals; // for each model, how many of its first attempts; -1 once one was anything else
    bool m_isArriving = true;
    bool m_capAnnounced = false;
    bool m_hasEnded = false;
    Timer m_arrival;
    Timer m_check;
};

} // namespace bw
