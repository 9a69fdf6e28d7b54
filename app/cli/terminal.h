#pragma once

#include "core/report/summary.h"
#include "core/store/run_reader.h"

#include <QJsonDocument>

namespace bw::cli {

/// Results go to standard output.
void print(const QString& text);
void printJson(const QJsonDocument& json);
/// Everything else goes to standard error.
void tell(const QString& line);
void tellEach(const QStringList& lines);
/// For a service: from now on, no function here blocks on a full pipe.
void makeOutputAsynchronous();
/// Call it before exiting. If some of the results could not be written, it says so and returns false.
bool flushOutput();
/// Replaces the line of progress, on a terminal only. Empty text clears it.
void showProgress(const QString& text);

/// Runs the job off this thread, with a percentage as progress. Ctrl-C makes its ProgressFn return false.
void runInterruptibly(const QString& title, const std::function<void(const ProgressFn&)>& job);

/// Writes reports if a folder was named. A failure is told, and outranks success or a failed threshold.
ExitCode afterWriting(ExitCode code, const std::string& folder, const std::function<void(const QString&)>& write);

} // namespace bw::cli
