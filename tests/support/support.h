#pragma once

#include "core/base/platform.h"
#include "core/run/live_run.h"
#include "core/scenario/scenario_file.h"
#include "tests/support/file_readers.h"

#include <QTest>

#include <rapidcheck.h>

// So that a failed comparison shows its values.
namespace bw {

template <class Enum>
    requires std::is_enum_v<Enum> && requires { namesOf(Enum{}); }
char* toString(const Enum& value)
{
    return QTest::toString(textOf(value));
}

} // namespace bw

template <>
inline char* QTest::toString(const bw::Duration& span)
{
    return QTest::toString(bw::spellDuration(span));
}

namespace bw::test {

/// A scratch folder for the whole program, which also holds its stored runs and settings.
QString scratch(const QString& name = {});
/// Writes a scratch file and returns its path.
QString fileWith(const QString& name, const QByteArray& content);
/// A path under ../shared; empty if it is not there.
QString sharedFile(const QString& name);

Scenario scenarioOf(const QString& toml);
/// The message of the Failure that it throws; empty if it throws none.
QString failureOf(const std::function<void()>& action);

using CsvRow = QMap<QString, QString>;
QList<CsvRow> readCsv(const QString& path);
double sumOf(const QList<CsvRow>& rows, const QString& column);
QJsonObject readJson(const QString& path);

/// Keeps every record.
struct Records final : RecordSink {
    void add(const AttemptRecord& attempt) override { attempts.push_back(attempt); }
    void add(const RequestRecord& request) override { requests.push_back(request); }
    void add(const EventRecord& event) override { events.push_back(event); }

    /// "0 a first overloaded; 1000 a retry ok", with the time sent in whole milliseconds.
    [[nodiscard]] QString log(const Scenario& scenario) const;
    [[nodiscard]] qsizetype count(Outcome outcome) const
    {
        return std::ranges::count(requests, outcome, &RequestRecord::outcome);
    }
    [[nodiscard]] qsizetype count(AttemptKind kind) const
    {
        return std::ranges::count(attempts, kind, &AttemptRecord::kind);
    }
    [[nodiscard]] qsizetype count(ErrorClass error) const
    {
        return std::ranges::count(attempts, error, &AttemptRecord::error);
    }
    [[nodiscard]] qsizetype count(EventKind kind) const
    {
        return std::ranges::count(events, kind, &EventRecord::kind);
    }

    std::vector<AttemptRecord> attempts;
    std::vector<RequestRecord> requests;
    std::vector<EventRecord> events;
};

struct Ran {
    SnapshotPtr snapshot;
    QString file;
    Records records;
};

/// A load test in virtual time, or on real sockets; stored, and read back.
Ran simulated(const QString& toml);
Ran live(const QString& toml, const PastedKeys& keys = {});

/// Empty if it is so; else what was found.
QString unlessNear(double value, double expected, double tolerance);
QString unlessHas(const QString& text, const QString& part);

/// Processes events until `getValue` has returned one value for `quietPeriod`. Returns false after a 30 s timeout.
/// For checking that something has stopped, which no event announces.
[[nodiscard]] bool waitUntilStable(const std::function<qint64()>& getValue, Duration quietPeriod = 300ms);

void prepare();

} // namespace bw::test

#define QVERIFY_NEAR(value, expected, tolerance) QCOMPARE(bw::test::unlessNear(value, expected, tolerance), "")
#define QVERIFY_HAS(text, part) QCOMPARE(bw::test::unlessHas(text, part), "")
#define NEED_SHARED(variable, name)                                                                                \
    const QString variable = bw::test::sharedFile(name);                                                           \
    if ((variable).isEmpty())                                                                                      \
    QSKIP("../shared is not there")

#define BREAKWATER_TEST_MAIN(Application, Test)                                                                    \
    int main(int argc, char** argv)                                                                                \
    {                                                                                                              \
        bw::test::prepare();                                                                                       \
        const Application application(argc, argv);                                                                 \
        Test test;                                                                                                 \
        return QTest::qExec(&test, argc, argv);                                                                    \
    }
