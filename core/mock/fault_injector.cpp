#include "core/mock/fault_injector.h"

namespace bw {
namespace {

/// A slow fault holds an attempt back for (slowdown − 1) times this, as if its first token took that much longer.
constexpr Duration kTypicalTtft = 500ms;

Scenario withoutFaults(Scenario scenario)
{
    scenario.incidents.clear();
    for (Model& model : scenario.models)
        model.mock = {.ttft = kTypicalTtft, .spread = 0};
    return scenario;
}

class StruckExchange final : public Exchange, private ExchangeListener {
public:
    StruckExchange(const MockPlan& plan, Transport& real, Clock& clock, const Dispatch& dispatch,
                   ExchangeListener& listener)
        : m_plan(plan), m_transport(real), m_dispatch(dispatch), m_listener(listener),
          m_timer(clock, [this] { advance(); })
    {
        m_unsent.progress.connected = true;
        if (!plan.is(FaultKind::Hang))
            m_timer.startIn(plan.generates() ? plan.ttft - kTypicalTtft : plan.delay);
    }

    Answer& answer() override { return m_real ? m_real->answer() : m_unsent; }
    void abandon(Problem why) override
    {
        m_timer.stop();
        if (m_real)
            m_real->abandon(std::move(why));
        else
            m_unsent.problem = std::move(why);
    }
    void setPaused(bool paused) override
    {
        if (m_real)
            m_real->setPaused(paused);
    }

private:
    void advance()
    {
        if (m_plan.generates() && !m_real) {
            m_real = m_transport.send(m_dispatch, *this);
            m_real->answer().progress.connected = true; // its connect timeout would count the time it was held
            return;
        }
        abandon({ErrorClass::Cancelled});
        m_unsent.status = m_plan.refusal();
        onEnd();
    }

    void onOutput() override
    {
        if (m_plan.fault && !m_timer.isRunning())
            m_timer.startIn(0s);
        m_listener.onOutput();
    }

    void onEnd() override
    {
        m_timer.stop();
        if (m_plan.fault) {
            answer().problem = problemOf(m_plan);
            answer().problem.message = "Injected fault: " + m_plan.fault->name().toStdString() + '.';
        }
        m_listener.onEnd();
    }

    MockPlan m_plan;
    Transport& m_transport;
    Dispatch m_dispatch;
    ExchangeListener& m_listener;
    Answer m_unsent;
    std::unique_ptr<Exchange> m_real;
    Timer m_timer;
};

} // namespace

FaultInjector::FaultInjector(const Scenario& scenario, Transport& real, Clock& clock)
    : m_real(real), m_clock(clock), m_faults(withoutFaults(scenario), clock)
{
    for (const Model& model : scenario.models)
        m_isReal.push_back(!model.endpoint.isMock());
}

void FaultInjector::inject(const Incident& incident)
{
    m_faults.inject(incident);
    m_quietFrom = std::max(m_quietFrom, Instant{incident.at + incident.duration});
}

std::unique_ptr<Exchange> FaultInjector::send(const Dispatch& dispatch, ExchangeListener& listener)
{
    if (m_quietFrom > Instant() && m_isReal[dispatch.model] && m_clock.now() < m_quietFrom) {
        const MockPlan plan = m_faults.decide({dispatch.model, dispatch.request, dispatch.attemptOnModel});
        if (plan.fault || plan.ttft > kTypicalTtft)
            return std::make_unique<StruckExchange>(plan, m_real, m_clock, dispatch, listener);
    }
    return m_real.send(dispatch, listener);
}

} // namespace bw
