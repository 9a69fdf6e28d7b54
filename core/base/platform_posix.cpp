#include "core/base/platform.h"

#include <QDir>
#include <QSocketNotifier>

#include <fcntl.h>
#include <netinet/in.h>
#include <netinet/tcp.h>
#include <sys/resource.h>
#include <sys/socket.h>
#include <sys/stat.h>
#include <sys/uio.h>
#include <unistd.h>

#include <array>
#include <cerrno>
#include <csignal>
#include <ctime>
#include <system_error>
#include <utility>

namespace bw::platform {
namespace {

std::array<int, 2> interruptPipe{-1, -1};

Duration readClock(clockid_t clock)
{
    timespec time{};
    clock_gettime(clock, &time);
    return std::chrono::seconds(time.tv_sec) + Duration(time.tv_nsec);
}

void noteSignal(int number)
{
    Signal signal = Signal::Interrupt;
    if (number != SIGINT)
        signal = number == SIGHUP ? Signal::Reload : Signal::Terminate;
    [[maybe_unused]] const auto written = write(interruptPipe[1], &signal, 1);
}

void catchSignal(int number, unsigned flags = 0)
{
    struct sigaction handling{};
    handling.sa_handler = noteSignal;
    handling.sa_flags = static_cast<int>(flags | SA_RESTART);
    sigaction(number, &handling, nullptr);
}

void listenForSignals(QObject* context, std::function<void(Signal)> action)
{
    if (pipe(interruptPipe.data()) != 0)
        return;
    auto* notifier = new QSocketNotifier(interruptPipe[0], QSocketNotifier::Read, context);
    QObject::connect(notifier, &QSocketNotifier::activated, context,
                     [from = interruptPipe[0], action = std::move(action)] {
                         if (Signal signal{}; read(from, &signal, 1) == 1)
                             action(signal);
                     });
    catchSignal(SIGINT, SA_RESETHAND);
    // Supervisors such as `timeout` send this one to the process and again to its group.
    catchSignal(SIGTERM);
    // A write to a closed pipe then only fails. Child processes would inherit SIG_IGN, but not a handler.
    std::signal(SIGPIPE, [](int /*signal*/) {});
}

std::terminate_handler usualTermination = nullptr;

[[noreturn]] void exitForLackOfMemory()
{
    constexpr std::string_view kMessage =
        "Breakwater ran out of memory. What it had stored is in the history. Try a smaller load or file.\n";
    [[maybe_unused]] const auto written = write(STDERR_FILENO, kMessage.data(), kMessage.size());
    _exit(1);
}

/// Qt's containers throw for themselves, and a thread that cannot have a stack is a system error.
[[noreturn]] void onTerminate()
{
    try {
        if (const std::exception_ptr thrown = std::current_exception())
            std::rethrow_exception(thrown);
    } catch (const std::bad_alloc&) {
        exitForLackOfMemory();
    } catch (const std::system_error& error) {
        if (error.code() == std::errc::resource_unavailable_try_again)
            exitForLackOfMemory();
        usualTermination();
    } catch (...) {
        usualTermination();
    }
    std::abort();
}

} // namespace

void prepareProcess()
{
    std::set_new_handler(exitForLackOfMemory);
    usualTermination = std::set_terminate(onTerminate);
    std::signal(SIGXFSZ, SIG_IGN); // a write past a limit on file size then fails, as on a full disk
    // GLib's event loop walks every socket several times for each event. The main thread keeps it, since the
    // keyring answers through it.
    qputenv("QT_NO_THREADED_GLIB", "1");
    rlimit limit{};
    if (getrlimit(RLIMIT_NOFILE, &limit) != 0)
        return;
    limit.rlim_cur = limit.rlim_max;
    setrlimit(RLIMIT_NOFILE, &limit);
    // Each doubling of the descriptor table stalls a threaded process for tens of milliseconds: grow it now.
    const int highest = static_cast<int>(std::min<rlim_t>(limit.rlim_cur, 1U << 16U)) - 1;
    if (const int spare = fcntl(STDERR_FILENO, F_DUPFD, highest); spare >= 0)
        close(spare);
}

bool lastErrorWasOutOfPorts()
{
    return errno == EADDRNOTAVAIL;
}

bool descriptorsAreNearlyGone(int promised)
{
    // Counted one by one, since a free descriptor may lie below many that are taken.
    constexpr int kKeptInHand = 24;
    int next = 0;
    for (int found = 0; found < kKeptInHand; ++found) {
        const int spare = fcntl(STDERR_FILENO, F_DUPFD_CLOEXEC, next);
        if (spare < 0)
            return errno != EBADF;
        close(spare);
        next = spare + 1;
    }
    rlimit limit{};
    return getrlimit(RLIMIT_NOFILE, &limit) == 0 && static_cast<rlim_t>(next) + promised >= limit.rlim_cur;
}

void lowerThreadPriority()
{
#ifdef Q_OS_LINUX // elsewhere this would lower the whole process
    constexpr int kNicest = 19;
    setpriority(PRIO_PROCESS, gettid(), kNicest);
#endif
}

Duration threadCpuTime()
{
    return readClock(CLOCK_THREAD_CPUTIME_ID);
}

Duration timeAsleep()
{
#ifdef CLOCK_BOOTTIME
    return readClock(CLOCK_BOOTTIME) - readClock(CLOCK_MONOTONIC);
#else
    return {};
#endif
}

bool errorStreamIsTerminal()
{
    return isatty(STDERR_FILENO) != 0;
}

bool areStandardStreamsShared()
{
    struct stat output{};
    struct stat error{};
    return fstat(STDOUT_FILENO, &output) == 0 && fstat(STDERR_FILENO, &error) == 0 &&
           output.st_dev == error.st_dev && output.st_ino == error.st_ino;
}

bool hasDisplay()
{
#ifdef Q_OS_MACOS
    return true;
#else
    return !(qgetenv("DISPLAY") + qgetenv("WAYLAND_DISPLAY") + qgetenv("QT_QPA_PLATFORM")).isEmpty();
#endif
}

void onInterrupt(QObject* context, std::function<void()> action)
{
    listenForSignals(context, [action = std::move(action), isFirst = true](Signal /*signal*/) mutable {
        if (std::exchange(isFirst, false))
            action();
    });
}

void onSignals(QObject* context, std::function<void(Signal)> action)
{
    listenForSignals(context, std::move(action));
    catchSignal(SIGHUP);
}

void leadProcessGroup()
{
    setpgid(0, 0);
}

void killProcessGroup(qint64 leader)
{
    if (leader > 1)
        kill(-static_cast<pid_t>(leader), SIGKILL);
}

void killProcessesWithEnvironmentEntry(const QByteArray& entry)
{
    for (const QString& name : QDir("/proc").entryList({"[1-9]*"}, QDir::Dirs)) {
        QFile environment("/proc/" + name + "/environ");
        const pid_t processId = name.toInt();
        if (processId > 1 && environment.open(QIODevice::ReadOnly) &&
            environment.readAll().split('\0').contains(entry))
            kill(processId, SIGKILL);
    }
}

qintptr duplicate(qintptr socket)
{
    return fcntl(static_cast<int>(socket), F_DUPFD_CLOEXEC, 0);
}

void sendWithoutDelay(qintptr socket)
{
    const int on = 1;
    setsockopt(static_cast<int>(socket), IPPROTO_TCP, TCP_NODELAY, &on, sizeof on);
}

void closeSocket(qintptr socket)
{
    close(static_cast<int>(socket));
}

namespace {

std::expected<std::size_t, std::error_code> bytesOrError(ssize_t result)
{
    if (result >= 0)
        return result;
    if (errno == EAGAIN || errno == EINTR)
        return 0;
    return std::unexpected(std::error_code(errno, std::generic_category()));
}

} // namespace

std::expected<std::size_t, std::error_code> receive(qintptr socket, std::span<char> into)
{
    const ssize_t size = recv(static_cast<int>(socket), into.data(), into.size(), MSG_DONTWAIT);
    return size == 0 ? std::unexpected(std::error_code()) : bytesOrError(size);
}

std::expected<std::size_t, std::error_code> send(qintptr socket, std::string_view first, std::string_view second)
{
    std::array<iovec, 2> parts{
        {{const_cast<char*>(first.data()), first.size()}, {const_cast<char*>(second.data()), second.size()}}};
    msghdr message{};
    message.msg_iov = parts.data();
    message.msg_iovlen = second.empty() ? 1 : 2;
    return bytesOrError(sendmsg(static_cast<int>(socket), &message, MSG_DONTWAIT | MSG_NOSIGNAL));
}

void resetOnClose(qintptr socket)
{
    const linger abrupt{1, 0};
    setsockopt(static_cast<int>(socket), SOL_SOCKET, SO_LINGER, &abrupt, sizeof abrupt);
}

} // namespace bw::platform
