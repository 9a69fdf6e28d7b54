// Qt's own event loop asks the kernel about every socket on every turn. With a thousand slow streams that is most
// of the work, so on Linux the threads that carry them wait on epoll.
#include "core/base/platform.h"

#include <QAbstractEventDispatcher>
#include <QCoreApplication>
#include <QSocketNotifier>

#include <poll.h>
#include <sys/epoll.h>
#include <sys/eventfd.h>
#include <unistd.h>

#include <atomic>
#include <climits>
#include <map>
#include <set>

namespace bw::platform {
namespace {

using Steady = std::chrono::steady_clock;

/// The timers of a thread's objects.
class Timers {
public:
    struct Entry {
        QAbstractEventDispatcher::TimerInfo info;
        QObject* owner;
        Steady::time_point due;
    };

    void add(const QAbstractEventDispatcher::TimerInfo& info, QObject* owner)
    {
        const auto due = Steady::now() + std::chrono::milliseconds(info.interval);
        m_byId.insert({info.timerId, {info, owner, due}});
        m_byTime.emplace(due, info.timerId);
    }

    bool remove(int id)
    {
        const auto node = m_byId.extract(id);
        return node && m_byTime.erase({node.mapped().due, id}) > 0;
    }

    [[nodiscard]] const std::map<int, Entry>& all() const { return m_byId; }
    [[nodiscard]] Steady::time_point next() const
    {
        return m_byTime.empty() ? Steady::time_point::max() : m_byTime.begin()->first;
    }

    /// Each at most once, since one that is set again is due later than `now`.
    bool fireDue()
    {
        const auto now = Steady::now();
        const bool anyIsDue = next() < now;
        while (next() < now) {
            const Entry timer = m_byId.at(m_byTime.begin()->second);
            remove(timer.info.timerId);
            add(timer.info, timer.owner);
            QTimerEvent event(timer.info.timerId);
            QCoreApplication::sendEvent(timer.owner, &event);
        }
        return anyIsDue;
    }

private:
    std::map<int, Entry> m_byId;
    std::set<std::pair<Steady::time_point, int>> m_byTime;
};

class EpollDispatcher final : public QAbstractEventDispatcher {
public:
    EpollDispatcher()
    {
        epoll_event wanted{EPOLLIN, {.fd = m_wakeUp}};
        epoll_ctl(m_epoll, EPOLL_CTL_ADD, m_wakeUp, &wanted);
    }
    ~EpollDispatcher() override
    {
        close(m_wakeUp);
        close(m_epoll);
    }
    Q_DISABLE_COPY_MOVE(EpollDispatcher)

    [[nodiscard]] bool isValid() const { return m_epoll >= 0 && m_wakeUp >= 0; }

    bool processEvents(QEventLoop::ProcessEventsFlags flags) override
    {
        m_isInterrupted = false;
        QCoreApplication::sendPostedEvents();
        if (m_isInterrupted)
            return false;
        for (const int descriptor : m_changed)
            tellKernel(descriptor);
        m_changed.clear();
        if (flags.testFlag(QEventLoop::WaitForMoreEvents))
            waitUntil(m_timers.next());
        const bool servedAny = serveReady();
        return m_timers.fireDue() || servedAny;
    }

    // Qt turns a notifier on and off around most writes, so the kernel hears only of what holds at the next wait.
    void registerSocketNotifier(QSocketNotifier* notifier) override
    {
        const auto descriptor = static_cast<int>(notifier->socket());
        m_watches.resize(std::max<std::size_t>(m_watches.size(), descriptor + 1));
        m_watches[descriptor].notifiers[notifier->type()] = notifier;
        m_changed.push_back(descriptor);
    }

    void unregisterSocketNotifier(QSocketNotifier* notifier) override
    {
        const auto descriptor = static_cast<int>(notifier->socket());
        if (descriptor >= std::ssize(m_watches) || m_watches[descriptor].notifiers[notifier->type()] != notifier)
            return;
        m_watches[descriptor].notifiers[notifier->type()] = nullptr;
        if (m_watches[descriptor].wanted() == 0)
            tellKernel(descriptor); // now, since it may be closed and its number used again
        else
            m_changed.push_back(descriptor);
    }

    void registerTimer(int id, qint64 interval, Qt::TimerType type, QObject* owner) override
    {
        m_timers.add({id, static_cast<int>(std::min<qint64>(interval, INT_MAX)), type}, owner);
    }

    bool unregisterTimer(int id) override { return m_timers.remove(id); }

    bool unregisterTimers(QObject* owner) override
    {
        const QList<TimerInfo> timers = registeredTimers(owner);
        for (const TimerInfo& timer : timers)
            m_timers.remove(timer.timerId);
        return !timers.isEmpty();
    }

    QList<TimerInfo> registeredTimers(QObject* owner) const override
    {
        QList<TimerInfo> timers;
        for (const auto& [id, timer] : m_timers.all()) {
            if (timer.owner == owner)
                timers << timer.info;
        }
        return timers;
    }

    int remainingTime(int id) override
    {
        const auto timer = m_timers.all().find(id);
        return timer == m_timers.all().end()
                   ? -1
                   : std::max(static_cast<int>((timer->second.due - Steady::now()) / 1ms), 0);
    }

    void wakeUp() override
    {
        if (!m_isWoken.exchange(true))
            eventfd_write(m_wakeUp, 1);
    }

    void interrupt() override
    {
        m_isInterrupted = true;
        wakeUp();
    }

private:
    /// By QSocketNotifier::Type: read, write, exception.
    static constexpr std::array<std::uint32_t, 3> kEvents{EPOLLIN, EPOLLOUT, EPOLLPRI};

    struct Watch {
        std::array<QSocketNotifier*, kEvents.size()> notifiers{};
        std::uint32_t told = 0;

        [[nodiscard]] std::uint32_t wanted() const
        {
            std::uint32_t events = 0;
            for (std::size_t type = 0; type < kEvents.size(); ++type)
                events |= notifiers[type] ? kEvents[type] : 0;
            return events;
        }
    };

    void tellKernel(int descriptor)
    {
        Watch& watch = m_watches[descriptor];
        epoll_event wanted{watch.wanted(), {.fd = descriptor}};
        if (wanted.events != watch.told)
            epoll_ctl(m_epoll,
                      wanted.events == 0 ? EPOLL_CTL_DEL
                      : watch.told == 0  ? EPOLL_CTL_ADD
                                         : EPOLL_CTL_MOD,
                      descriptor, &wanted);
        watch.told = wanted.events;
    }

    /// epoll_wait itself would round the time up to a millisecond.
    void waitUntil(Steady::time_point end) const
    {
        const Duration wait = std::min<Duration>(end - Steady::now(), 1h);
        const timespec limit{wait / 1s, (wait % 1s).count()};
        pollfd ready{m_epoll, POLLIN, 0};
        if (wait > 0s)
            ppoll(&ready, 1, &limit, nullptr);
    }

    /// All that are ready, before any timer: the lag that a timer measures must be the lag that a stream suffers.
    bool serveReady()
    {
        std::vector<epoll_event> ready = std::move(m_spare); // a handler may run a loop of its own
        ready.resize(m_watches.size() + 1);
        const int count = std::max(epoll_wait(m_epoll, ready.data(), static_cast<int>(ready.size()), 0), 0);
        for (int index = 0; index < count; ++index)
            serve(ready[index].data.fd, ready[index].events);
        m_spare = std::move(ready);
        return count > 0;
    }

    void serve(int descriptor, std::uint32_t events)
    {
        if (descriptor == m_wakeUp) {
            eventfd_t count = 0;
            eventfd_read(m_wakeUp, &count);
            m_isWoken = false;
            return;
        }
        for (std::size_t type = 0; type < kEvents.size(); ++type) {
            // An earlier handler may have closed it. A new socket of the same number is not known to the kernel
            // yet.
            const Watch& watch = m_watches[descriptor];
            if (watch.notifiers[type] && (watch.told & kEvents[type]) != 0 &&
                (events & (kEvents[type] | EPOLLERR | EPOLLHUP)) != 0) {
                QEvent event(QEvent::SockAct);
                QCoreApplication::sendEvent(watch.notifiers[type], &event);
            }
        }
    }

    int m_epoll = epoll_create1(EPOLL_CLOEXEC);
    int m_wakeUp = eventfd(0, EFD_CLOEXEC | EFD_NONBLOCK);
    std::atomic_bool m_isWoken = false;
    std::atomic_bool m_isInterrupted = false;
    std::vector<Watch> m_watches; // by descriptor
    std::vector<int> m_changed;
    std::vector<epoll_event> m_spare;
    Timers m_timers;
};

} // namespace

QAbstractEventDispatcher* newSocketDispatcher()
{
    auto dispatcher = std::make_unique<EpollDispatcher>();
    return dispatcher->isValid() ? dispatcher.release() : nullptr;
}

} // namespace bw::platform
