#include "app/cli/terminal.h"

#include "app/cli/output_queue.h"
#include "core/base/failure.h"
#include "core/base/platform.h"

#include <QEventLoop>
#include <QThread>
#include <QTimer>

#include <atomic>
#include <cstdio>

namespace bw::cli {
namespace {

OutputQueue* stdoutQueue = nullptr;
OutputQueue* stderrQueue = nullptr;

void write(std::FILE* stream, const QString& text)
{
    const QByteArray bytes = text.toUtf8();
    if (OutputQueue* queue = stream == stdout ? stdoutQueue : stderrQueue) {
        queue->enqueue(bytes);
        return;
    }
    std::fwrite(bytes.constData(), 1, bytes.size(), stream);
    std::fflush(stream);
}

/// Names and cells from files must not reach the terminal as commands.
QString inert(QString text)
{
    const auto isControl = [](QChar letter) {
        return letter.category() == QChar::Other_Control && letter != u'\n' && letter != u'\t';
    };
    std::ranges::replace_if(text, isControl, QChar(QChar::ReplacementCharacter));
    return text;
}

} // namespace

void print(const QString& text)
{
    showProgress({});
    write(stdout, inert(text));
}

void printJson(const QJsonDocument& json)
{
    print(QString::fromUtf8(json.toJson()));
}

void tell(const QString& line)
{
    showProgress({});
    write(stderr, inert(line) + '\n');
}

void tellEach(const QStringList& lines)
{
    for (const QString& line : lines)
        tell(line);
}

void makeOutputAsynchronous()
{
    stdoutQueue = OutputQueue::create(stdout);
    // On a terminal the progress line must stay in order with standard output, so both share a queue.
    stderrQueue = platform::areStandardStreamsShared() ? stdoutQueue : OutputQueue::create(stderr);
}

bool flushOutput()
{
    const bool isWritten =
        stdoutQueue ? stdoutQueue->flush() : std::fflush(stdout) == 0 && std::ferror(stdout) == 0;
    if (!isWritten)
        tell("The output could not be written.");
    if (stderrQueue)
        stderrQueue->flush();
    return isWritten;
}

void showProgress(const QString& text)
{
    static bool isShown = false;
    if (platform::errorStreamIsTerminal() && (std::exchange(isShown, !text.isEmpty()) || isShown))
        write(stderr, "\r\x1b[K" + text);
}

void runInterruptibly(const QString& title, const std::function<void(const ProgressFn&)>& job)
{
    std::atomic<double> done = 0;
    std::atomic_bool interrupted = false;
    std::exception_ptr thrown;
    const std::unique_ptr<QThread> worker(QThread::create([&] {
        try {
            job([&](double share) {
                done = share;
                return !interrupted;
            });
        } catch (...) {
            thrown = std::current_exception();
        }
    }));
    QEventLoop loop;
    platform::onInterrupt(&loop, [&] { interrupted = true; });
    QTimer refresh;
    refresh.callOnTimeout([&] { showProgress(QString("%1 %2%").arg(title).arg(static_cast<int>(done * 100))); });
    refresh.start(250ms);
    QObject::connect(worker.get(), &QThread::finished, &loop, &QEventLoop::quit);
    worker->start();
    loop.exec();
    worker->wait();
    showProgress({});
    if (thrown)
        std::rethrow_exception(thrown);
}

ExitCode afterWriting(ExitCode code, const std::string& folder, const std::function<void(const QString&)>& write)
{
    if (folder.empty())
        return code;
    try {
        write(QString::fromStdString(folder));
        tell("Reports are in " + QString::fromStdString(folder));
        return code;
    } catch (const Failure& failure) {
        tell(failure.message());
        return code == ExitCode::Interrupted || code == ExitCode::SpendCap ? code : ExitCode::CouldNot;
    }
}

} // namespace bw::cli
