#include "core/mock/generation.h"

#include <climits>
#include <list>

namespace bw {
namespace {

class PacedEngine final : public Engine {
public:
    PacedEngine(const MockModel& settings, Clock& clock)
        : m_clock(clock), m_tokenGap(settings.tokenGap), m_slots(settings.maxActive.value_or(INT_MAX))
    {
    }

    std::unique_ptr<Generation> generate(const GenerationJob& job, Timer& wake) override
    {
        return std::make_unique<Answer>(*this, job, wake);
    }
    [[nodiscard]] std::size_t load() const override { return m_active + m_waiting.size(); }

private:
    class Answer final : public Generation {
    public:
        Answer(PacedEngine& engine, const GenerationJob& job, Timer& wake)
            : m_engine(engine), m_job(job), m_wake(wake)
        {
            if (engine.m_active < engine.m_slots)
                start();
            else
                m_place = engine.m_waiting.insert(engine.m_waiting.end(), this);
        }

        ~Answer() override
        {
            if (!hasStarted()) {
                m_engine.m_waiting.erase(m_place);
                return;
            }
            --m_engine.m_active;
            if (m_engine.m_waiting.empty())
                return;
            Answer* next = m_engine.m_waiting.front();
            m_engine.m_waiting.pop_front();
            next->start();
            next->m_wake.startIn(0s);
        }
        Q_DISABLE_COPY_MOVE(Answer)

        [[nodiscard]] bool hasStarted() const override { return m_firstTokenAt != kNever; }
        [[nodiscard]] int tokensMade() const override
        {
            const Duration sinceFirst = m_engine.m_clock.now() - m_firstTokenAt;
            if (sinceFirst < 0s)
                return 0;
            if (m_engine.m_tokenGap == 0s)
                return m_job.tokens;
            return static_cast<int>(std::min<std::int64_t>(sinceFirst / m_engine.m_tokenGap + 1, m_job.tokens));
        }
        [[nodiscard]] Instant lastTokenAt() const override { return timeOf(tokensMade()); }
        [[nodiscard]] Duration longestGap() const override { return tokensMade() > 1 ? m_engine.m_tokenGap : 0s; }
        void wakeAtToken(int token) override { m_wake.startAt(timeOf(token)); }

    private:
        void start()
        {
            ++m_engine.m_active;
            m_firstTokenAt = m_engine.m_clock.now() + m_job.ttft;
        }
        [[nodiscard]] Instant timeOf(int token) const
        {
            return m_firstTokenAt + m_engine.m_tokenGap * std::max(token - 1, 0);
        }

        PacedEngine& m_engine;
        GenerationJob m_job;
        Timer& m_wake;
        Instant m_firstTokenAt = kNever;
        std::list<Answer*>::iterator m_place;
    };

    Clock& m_clock;
    Duration m_tokenGap;
    std::size_t m_slots;
    std::size_t m_active = 0;
    std::list<Answer*> m_waiting;
};

} // namespace

std::unique_ptr<Engine> makePacedEngine(const MockModel& settings, Clock& clock)
{
    return std::make_unique<PacedEngine>(settings, clock);
}

} // namespace bw
