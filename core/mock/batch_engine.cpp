#include "core/mock/generation.h"

#include <climits>
#include <list>
#include <map>

namespace bw {
namespace {

class BatchAnswer;
using Step = std::int64_t; // a count of steps that have ended

/// Steps of equal length are taken together, so the work grows with the answers and not with their tokens.
class BatchEngine final : public Engine {
public:
    BatchEngine(const MockModel& settings, Clock& clock)
        : m_settings(settings), m_clock(clock), m_timer(clock, [this] { endStretch(); })
    {
    }

    std::unique_ptr<Generation> generate(const GenerationJob& job, Timer& wake) override;
    [[nodiscard]] std::size_t load() const override { return m_waiting.size() + running(); }

private:
    friend class BatchAnswer;

    /// Steps in which no answer joins or leaves.
    struct Stretch {
        Instant from{};
        Duration stepTime = 1ns;
        Step steps = 0;

        [[nodiscard]] Instant endOf(Step step) const { return from + stepTime * step; }
    };
    struct SlowStep {
        Step step;
        Duration time;
    };

    [[nodiscard]] std::size_t running() const { return m_prefilling.size() + m_decoding.size(); }
    [[nodiscard]] bool hasFreeSlot() const
    {
        return std::cmp_less(running(), m_settings.maxActive.value_or(INT_MAX));
    }
    [[nodiscard]] Step stepsIntoStretch() const
    {
        return std::clamp<Step>((m_clock.now() - m_stretch.from) / m_stretch.stepTime, 0, m_stretch.steps);
    }
    [[nodiscard]] Instant nextStepEnd() const
    {
        return m_stretch.endOf(std::min(stepsIntoStretch() + 1, m_stretch.steps));
    }
    [[nodiscard]] Duration longestStepAfter(Step step) const
    {
        const auto found = std::ranges::upper_bound(m_slowSteps, step, {}, &SlowStep::step);
        return std::max(found == m_slowSteps.end() ? 0s : found->time,
                        stepsIntoStretch() > 0 ? m_stretch.stepTime : 0s);
    }

    void noteChange();
    void beginStretch(Instant at);
    void endStretch();

    const MockModel m_settings;
    Clock& m_clock;
    std::list<BatchAnswer*> m_waiting;
    std::list<BatchAnswer*> m_prefilling;
    std::multimap<Step, BatchAnswer*> m_decoding; // by the step that gives the last token
    Step m_step = 0;                              // at the start of the stretch
    Stretch m_stretch;
    std::vector<SlowStep> m_slowSteps; // each is longer than all that came after it
    Timer m_timer;
};

class BatchAnswer final : public Generation {
public:
    BatchAnswer(BatchEngine& engine, const GenerationJob& job, Timer& wake)
        : m_engine(engine), m_wake(wake), m_tokens(job.tokens), m_toPrefill(job.uncachedTokens),
          m_arrival(engine.m_clock, [this] { arrive(); })
    {
        m_arrival.startIn(job.ttft);
    }

    ~BatchAnswer() override
    {
        if (m_phase == Phase::Waiting)
            m_engine.m_waiting.erase(m_place);
        else if (m_phase == Phase::Prefilling)
            m_engine.m_prefilling.erase(m_place);
        else if (m_phase == Phase::Decoding)
            m_engine.m_decoding.erase(m_entry);
        if (m_phase == Phase::Prefilling || m_phase == Phase::Decoding)
            m_engine.noteChange();
    }
    Q_DISABLE_COPY_MOVE(BatchAnswer)

    [[nodiscard]] bool hasStarted() const override { return true; }
    [[nodiscard]] int tokensMade() const override
    {
        if (m_phase == Phase::Decoding)
            return static_cast<int>(m_engine.m_step + m_engine.stepsIntoStretch() - m_firstStep + 1);
        return m_phase == Phase::Done ? m_tokens : 0;
    }
    [[nodiscard]] Instant lastTokenAt() const override
    {
        return m_phase == Phase::Done ? m_doneAt : m_engine.m_stretch.endOf(m_engine.stepsIntoStretch());
    }
    [[nodiscard]] Duration longestGap() const override
    {
        return m_phase == Phase::Done ? m_longestGap : m_engine.longestStepAfter(m_firstStep);
    }
    void wakeAtToken(int token) override
    {
        m_wanted = 0;
        if (tokensMade() >= token)
            m_wake.startIn(0s);
        else if (m_phase == Phase::Decoding && token < m_tokens)
            m_wake.startAt(m_engine.nextStepEnd());
        else
            m_wanted = token;
    }

    void admit()
    {
        m_engine.m_prefilling.splice(m_engine.m_prefilling.end(), m_engine.m_waiting, m_place);
        m_phase = Phase::Prefilling;
    }

    /// Returns how much of `room` it takes.
    int prefill(int room)
    {
        const int taken = std::min(m_toPrefill, room);
        m_toPrefill -= taken;
        return taken;
    }

    void decodeIfPrefilled()
    {
        if (m_toPrefill > 0)
            return;
        m_engine.m_prefilling.erase(m_place);
        m_phase = Phase::Decoding;
        m_firstStep = m_engine.m_step;
        m_entry = m_engine.m_decoding.emplace(m_firstStep + m_tokens - 1, this);
        if (m_wanted > 0 && m_wanted < m_tokens)
            wake();
    }

    void finish(Instant at)
    {
        m_engine.m_decoding.erase(m_entry);
        m_longestGap = longestGap();
        m_phase = Phase::Done;
        m_doneAt = at;
        if (m_wanted > 0)
            wake();
    }

private:
    enum class Phase { Arriving, Waiting, Prefilling, Decoding, Done };

    void arrive()
    {
        m_phase = Phase::Waiting;
        m_place = m_engine.m_waiting.insert(m_engine.m_waiting.end(), this);
        if (m_engine.hasFreeSlot())
            m_engine.noteChange();
    }

    void wake()
    {
        m_wanted = 0;
        m_wake.startIn(0s);
    }

    BatchEngine& m_engine;
    Timer& m_wake;
    int m_tokens;
    int m_toPrefill;
    int m_wanted = 0; // the token that its owner waits for
    Phase m_phase = Phase::Arriving;
    std::list<BatchAnswer*>::iterator m_place;
    std::multimap<Step, BatchAnswer*>::iterator m_entry;
    Step m_firstStep = 0;
    Instant m_doneAt{};
    Duration m_longestGap{};
    Timer m_arrival;
};

std::unique_ptr<Generation> BatchEngine::generate(const GenerationJob& job, Timer& wake)
{
    return std::make_unique<BatchAnswer>(*this, job, wake);
}

/// The batch is made up again when the step under way ends.
void BatchEngine::noteChange()
{
    if (!m_timer.isRunning()) {
        beginStretch(m_clock.now());
        return;
    }
    m_stretch.steps = std::min(stepsIntoStretch() + 1, m_stretch.steps);
    m_timer.startAt(m_stretch.endOf(m_stretch.steps));
}

void BatchEngine::beginStretch(Instant at)
{
    while (!m_waiting.empty() && hasFreeSlot())
        m_waiting.front()->admit();
    if (running() == 0) {
        m_slowSteps.clear();
        return;
    }
    int prefilled = 0;
    for (BatchAnswer* answer : m_prefilling)
        prefilled += answer->prefill(m_settings.prefillChunk - prefilled);
    const Duration stepTime = m_settings.tokenGap +
                              scaled(m_settings.gapPerStream, static_cast<double>(running())) +
                              timeForTokens(m_settings.prefillPer1k, prefilled);
    m_stretch = {at, std::max<Duration>(stepTime, 1ns),
                 m_prefilling.empty() ? m_decoding.begin()->first - m_step : 1};
    m_stretch.steps = std::clamp<Step>(kForever / m_stretch.stepTime, 1, m_stretch.steps);
    m_timer.startAt(m_stretch.endOf(m_stretch.steps));
}

void BatchEngine::endStretch()
{
    const Instant at = m_stretch.endOf(m_stretch.steps);
    m_step += std::exchange(m_stretch.steps, 0);
    while (!m_slowSteps.empty() && m_slowSteps.back().time <= m_stretch.stepTime)
        m_slowSteps.pop_back();
    m_slowSteps.push_back({m_step, m_stretch.stepTime});
    for (auto next = m_prefilling.begin(); next != m_prefilling.end();) {
        BatchAnswer* answer = *next++;
        answer->decodeIfPrefilled();
    }
    while (!m_decoding.empty() && m_decoding.begin()->first <= m_step)
        m_decoding.begin()->second->finish(at);
    beginStretch(at);
}

} // namespace

std::unique_ptr<Engine> makeBatchEngine(const MockModel& settings, Clock& clock)
{
    return std::make_unique<BatchEngine>(settings, clock);
}

} // namespace bw
