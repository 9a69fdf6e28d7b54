#include "core/probe/playground.h"

#include <QRegularExpression>

namespace bw {
namespace {

/// A person asking a question wants more than a load test's short answers.
constexpr int kLeastLimit = 1024;

/// Route N goes to model N alone, and the last route goes through the policy.
ClientConfig clientConfigOf(const Scenario& scenario)
{
    ClientConfig config = scenario.clientConfig();
    config.routes = Route::oneForEach(scenario.models.size());
    config.routes.push_back(Route::overAll(scenario.models.size()));
    return config;
}

} // namespace

ChatRequest typedRequest(const Scenario& scenario, const QStringList& turns)
{
    const Prompt& prompt = scenario.prompt;
    std::vector<Message> messages;
    if (!prompt.system.isEmpty())
        messages.push_back({Role::System, {{prompt.system.toStdString()}}});
    for (qsizetype turn = 0; turn < turns.size(); ++turn)
        messages.push_back({turn % 2 == 0 ? Role::User : Role::Assistant, {{turns[turn].toStdString()}}});
    ChatRequest request = ChatRequest::ofMessages(
        std::move(messages), prompt.maxTokens.value_or(std::max(prompt.output.max, kLeastLimit)));
    request.inputTokens += estimateTokens(prompt.extra);
    request.expectedOutput = std::min(prompt.output.max, request.outputLimit);
    request.stream = prompt.stream;
    return request;
}

Playground::Playground(RunContext context, const std::vector<Question>& questions, Callbacks callbacks)
    : m_context(std::move(context)), m_callbacks(std::move(callbacks)),
      m_client(clientConfigOf(*m_context.plan.scenario), m_context.clock, m_context.transport, *this,
               m_context.plan.spendingFrom(*m_cap))
{
    for (const Question& question : questions)
        m_askers.emplace_back(*this, m_askers.size(), question);
}

void Playground::start()
{
    for (Asker& asker : m_askers) {
        const auto& [chat, model] = asker.question;
        m_client.submit({.id = static_cast<RequestId>(asker.index + 1),
                         .due = m_context.clock.now(),
                         .chat = chat,
                         .route = model.value_or(static_cast<int>(m_context.plan.scenario->models.size())),
                         .requester = &asker,
                         .isObserved = true});
    }
}

void Playground::stop()
{
    m_client.stop();
    if (std::exchange(m_answered, m_askers.size()) < m_askers.size())
        m_context.onFinished(StopReason::Interrupted); // before it had started
}

void Playground::add(const AttemptRecord& attempt)
{
    m_context.sink.add(attempt);
    auto& attempts = m_askers[attempt.request - 1].story.attempts;
    attempts.insert(std::ranges::upper_bound(attempts, attempt.attempt, {}, &AttemptRecord::attempt), attempt);
}

void Playground::add(const EventRecord& event)
{
    m_context.sink.add(event);
    for (Asker& asker : m_askers)
        asker.story.breakerChanges.push_back(event);
}

void Playground::Asker::onOutput(const Output& output)
{
    if (owner.m_callbacks.onText && !output.text.empty())
        owner.m_callbacks.onText(index, QString::fromUtf8(output.text));
}

void Playground::Asker::onResult(const Result& result)
{
    story.request = result.record;
    story.runStart = owner.m_context.info.startedAt;
    owner.m_callbacks.onEnd(index, QString::fromUtf8(result.text), story);
    if (++owner.m_answered == owner.m_askers.size())
        owner.m_context.onFinished(StopReason::Completed);
}

} // namespace bw
