#pragma once

#include "core/report/request_story.h"
#include "core/run/driver.h"

namespace bw {

/// One prompt, sent through the whole policy or to one model alone.
struct Question {
    ChatRequest chat;
    std::optional<int> model{};
};

/// The user's turns and the answers between them, with the scenario's system message, limit and streaming.
ChatRequest typedRequest(const Scenario& scenario, const QStringList& turns);

/// Asks a few questions at once, and reports each answer as it comes. The callbacks run on the run's thread.
class Playground final : public Driver, private RecordSink {
public:
    struct Callbacks {
        std::function<void(std::size_t question, const QString& more)> onText;
        std::function<void(std::size_t question, const QString& all, const RequestStory& story)> onEnd;
    };

    Playground(RunContext context, const std::vector<Question>& questions, Callbacks callbacks);

    void start() override;
    void stop() override;

private:
    struct Asker final : Requester {
        Asker(Playground& playground, std::size_t place, Question asked)
            : owner(playground), index(place), question(std::move(asked))
        {
        }
        void onOutput(const Output& output) override;
        void onResult(const Result& result) override;

        Playground& owner;
        std::size_t index;
        Question question;
        RequestStory story;
    };

    void arrived(Instant due) override { m_context.sink.arrived(due); }
    void sent(const AttemptRecord& attempt) override { m_context.sink.sent(attempt); }
    void add(const AttemptRecord& attempt) override;
    void add(const RequestRecord& request) override { m_context.sink.add(request); }
    void add(const EventRecord& event) override;

    RunContext m_context;
    Callbacks m_callbacks;
    std::shared_ptr<RunCap> m_cap = m_context.plan.newRunCap();
    Client m_client;
    std::deque<Asker> m_askers;
    std::size_t m_answered = 0;
};

} // namespace bw
