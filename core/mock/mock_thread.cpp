#include "core/mock/mock_thread.h"

#include <fmt/compile.h>

namespace bw {

MockThread::MockThread(const Scenario& scenario)
{
    m_thread.call([&] {
        try {
            m_port = m_server.emplace(scenario, m_clock.emplace()).listen();
        } catch (const Failure&) {
            m_server.reset();
            m_clock.reset();
            throw;
        }
    });
}

MockThread::~MockThread()
{
    m_thread.call([this] {
        m_server.reset();
        m_clock.reset();
    });
}

void MockThread::restartAt(SteadyTime start)
{
    m_thread.post([this, start] { m_clock->restartAt(start); });
}

void MockThread::inject(const Incident& incident)
{
    m_thread.call([&] { m_server->inject(incident); });
}

void addMockHeader(QNetworkRequest& request, const Dispatch& dispatch)
{
    const int expected = dispatch.chat.body->isPassedOn() ? 0 : dispatch.chat.expectedOutput;
    const std::string value = fmt::format(FMT_COMPILE("{} {} {} {} {}"), dispatch.model, dispatch.request,
                                          dispatch.attemptOnModel, expected, dispatch.key);
    request.setRawHeader(kMockHeader, QByteArray::fromStdString(value));
}

} // namespace bw
