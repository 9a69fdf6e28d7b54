#pragma once

#include "core/base/time.h"

#include <QObject>

#include <expected>
#include <functional>
#include <span>
#include <string_view>
#include <system_error>

class QAbstractEventDispatcher;

/// Every call that differs between operating systems.
namespace bw::platform {

/// Call before the application object exists: raises the descriptor limit, picks the fastest event loop, and has
/// the program say so and exit with 1 when it runs out of memory.
void prepareProcess();

/// An event loop for a thread that carries thousands of sockets, which then owns it. Null if Qt's own must do.
QAbstractEventDispatcher* newSocketDispatcher();

/// True when the socket call that has just failed found no free local port.
bool lastErrorWasOutOfPorts();
/// True when only the few descriptors that storing and reporting need are left, once those promised are taken.
bool descriptorsAreNearlyGone(int promised = 0);

/// Makes the calling thread, and those that it starts, give way to all others.
void lowerThreadPriority();
Duration threadCpuTime();
/// How long the machine has slept since it started, which the steady clock leaves out.
Duration timeAsleep();

bool errorStreamIsTerminal();
/// Whether standard output and standard error are the same terminal, pipe or file.
bool areStandardStreamsShared();
bool hasDisplay();

/// Runs the action on the context's thread at the first Ctrl-C or termination request. A second one ends the
/// process.
void onInterrupt(QObject* context, std::function<void()> action);

enum class Signal : char { Interrupt, Terminate, Reload };
/// In place of onInterrupt(), for a service: each Ctrl-C, termination request and SIGHUP.
void onSignals(QObject* context, std::function<void(Signal)> action);

/// Call it in a child process before it runs its program.
void leadProcessGroup();
void killProcessGroup(qint64 leader);
/// Reaches descendants that have left their process group. `entry` is NAME=VALUE. It needs Linux's /proc.
void killProcessesWithEnvironmentEntry(const QByteArray& entry);

/// Another descriptor for the same socket; negative if there is none left.
qintptr duplicate(qintptr socket);
void sendWithoutDelay(qintptr socket);
void closeSocket(qintptr socket);

/// These never wait. They give the bytes moved, which may be none, or why the connection is over: no error if the
/// peer closed it.
std::expected<std::size_t, std::error_code> receive(qintptr socket, std::span<char> into);
std::expected<std::size_t, std::error_code> send(qintptr socket, std::string_view first, std::string_view second);

/// Makes the next close of this socket reset the connection.
void resetOnClose(qintptr socket);

} // namespace bw::platform
