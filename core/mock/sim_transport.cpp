#include "core/mock/sim_transport.h"

#include "core/protocol/error_body.h"
#include "core/protocol/rate_headers.h"

#include <map>

namespace bw {
namespace {

/// Even a refusal takes a moment, or a closed loop would never let time pass.
constexpr Duration kRoundTrip = 200us;
constexpr int kDefaultOutputLimit = 32'768; // for a request that names no limit

class SimExchange final : public Exchange {
public:
    SimExchange(Clock& clock, MockProvider& provider, const MockAsk& ask, bool stream, bool isEmbedding,
                ExchangeListener& listener)
        : m_clock(clock), m_listener(listener), m_plan(provider.decide(ask)), m_outputLimit(ask.outputLimit),
          m_stream(stream), m_isEmbedding(isEmbedding), m_isEvenlyPaced(!provider.settingsOf(ask.model).batches()),
          m_timer(clock, [this] { advance(); })
    {
        m_answer.progress.sent = true;
        if (m_plan.generates()) {
            m_plan.ttft += kRoundTrip;
            m_generation = provider.generate(ask.model, m_plan, m_timer);
            if (m_generation->hasStarted())
                begin();
        } else if (!m_plan.is(FaultKind::Hang)) {
            m_timer.startIn(kRoundTrip + m_plan.delay);
        }
    }

    Answer& answer() override
    {
        if (m_generation && m_answer.progress.firstOutput)
            catchUp();
        return m_answer;
    }

    void abandon(Problem why) override
    {
        answer().problem = std::move(why);
        m_generation.reset();
        m_timer.stop();
    }

private:
    void begin()
    {
        m_hasBegun = true;
        m_answer.streamed = m_stream;
        m_answer.status = m_stream ? 200 : 0;
        m_generation->wakeAtToken(m_stream ? 1 : m_plan.tokens);
    }

    void catchUp()
    {
        m_answer.simulatedTokens = m_generation->tokensMade();
        m_answer.progress.lastOutput = m_generation->lastTokenAt();
        m_answer.progress.longestGap = m_generation->longestGap();
    }

    void advance()
    {
        if (m_generation && !m_hasBegun) {
            begin();
        } else if (m_generation && m_stream && !m_answer.progress.firstOutput) {
            m_answer.progress.firstOutput = m_answer.progress.firstAnswer = m_clock.now();
            m_generation->wakeAtToken(m_plan.tokens);
            m_listener.onOutput();
        } else {
            answer();
            m_generation.reset();
            conclude();
            m_listener.onEnd();
        }
    }

    void conclude()
    {
        m_answer.status = m_plan.is(FaultKind::Reset) ? 0 : std::max(m_plan.refusal(), 200);
        if (!m_plan.fault) {
            m_answer.usage.input = m_plan.inputTokens;
            m_answer.usage.cached = m_plan.cachedTokens;
            m_answer.usage.output = m_answer.simulatedTokens = m_isEmbedding ? 0 : m_plan.tokens;
            m_answer.vectors = m_isEmbedding ? 1 : 0;
            if (!m_isEmbedding)
                m_answer.noteFinishReason(m_plan.tokens == m_outputLimit ? "length" : "stop");
            // The gaps of a server that batches are not kept, since a whole stream is two events.
            if (const Progress& progress = m_answer.progress;
                m_isEvenlyPaced && progress.firstOutput && m_plan.tokens > 1)
                m_answer.progress.gaps.add((progress.lastOutput - *progress.firstOutput) / (m_plan.tokens - 1),
                                           m_plan.tokens - 1);
            if (m_plan.requestQuota)
                noteQuota(m_plan.requestQuota->first, m_plan.requestQuota->second, 1min, 1, m_answer);
        } else {
            m_answer.streamed = m_stream && m_answer.status == 200;
            m_answer.problem = problemOf(m_plan);
        }
    }

    Clock& m_clock;
    ExchangeListener& m_listener;
    MockPlan m_plan;
    int m_outputLimit;
    bool m_stream;
    bool m_isEmbedding;
    bool m_isEvenlyPaced;
    bool m_hasBegun = false;
    Answer m_answer;
    Timer m_timer;
    std::unique_ptr<Generation> m_generation;
};

} // namespace

Problem problemOf(const MockPlan& plan)
{
    if (plan.is(FaultKind::Reset) || plan.is(FaultKind::CutStream) || plan.is(FaultKind::EarlyEnd))
        return {ErrorClass::Disconnected, "The connection was closed."};
    if (plan.is(FaultKind::Garbage))
        return {ErrorClass::BadResponse, "The answer is garbage."};
    // There are only a few error bodies, so each is read once.
    thread_local std::map<std::pair<FaultKind, int>, Problem> known;
    const auto [entry, isNew] = known.try_emplace({plan.fault->kind, plan.fault->status});
    if (isNew)
        entry->second = problemInText(plan.error().body(Api::OpenAi), std::max(plan.refusal(), 200));
    Problem problem = entry->second;
    if (plan.retryAfter && plan.refusal() != 0)
        problem.headerWait = std::chrono::ceil<std::chrono::milliseconds>(*plan.retryAfter);
    return problem;
}

std::unique_ptr<Exchange> SimTransport::send(const Dispatch& dispatch, ExchangeListener& listener)
{
    const ChatRequest& chat = dispatch.chat;
    const int limit =
        dispatch.fitting.outputLimit.value_or(chat.outputLimit > 0 ? chat.outputLimit : kDefaultOutputLimit);
    std::vector<PromptPiece> prompt;
    if (m_provider.settingsOf(dispatch.model).cacheTtl) {
        prompt = chat.body->pieces();
        // The rest of the input is tool definitions and the like, which come first and never change.
        int fixed = chat.inputTokens;
        for (const PromptPiece& piece : prompt)
            fixed -= piece.tokens;
        if (fixed > 0)
            prompt.insert(prompt.begin(), {0, fixed});
    }
    const MockAsk ask{dispatch.model,
                      dispatch.request,
                      dispatch.attemptOnModel,
                      chat.inputTokens,
                      std::min(chat.expectedOutput, limit),
                      limit,
                      prompt,
                      dispatch.key};
    return std::make_unique<SimExchange>(m_clock, m_provider, ask, chat.stream, m_isEmbedding, listener);
}

} // namespace bw
