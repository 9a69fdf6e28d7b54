#include "tests/support/support.h"

#include "core/base/text_file.h"
#include "core/input/record_files.h"
#include "core/load/load_test.h"
#include "core/run/run_to_end.h"
#include "core/store/run_reader.h"

#include <QJsonDocument>
#include <QTemporaryDir>

namespace bw::test {
namespace {

Ran readBack(const SnapshotPtr& snapshot, const QString& file)
{
    Ran ran{snapshot, file, {}};
    RunReader(file).replay({.sink = &ran.records});
    return ran;
}

} // namespace

QString scratch(const QString& name)
{
    static const QTemporaryDir folder;
    return name.isEmpty() ? folder.path() : folder.filePath(name);
}

void prepare()
{
    platform::prepareProcess();
    qputenv("BREAKWATER_DATA", scratch("data").toUtf8());
    qputenv("XDG_CONFIG_HOME", scratch("config").toUtf8());
    qputenv("XDG_RUNTIME_DIR", scratch().toUtf8());
    qputenv("QT_QPA_PLATFORM", "offscreen");
    qputenv("LANGUAGE", "en");
    if (!qEnvironmentVariableIsSet("BREAKWATER_PRIVATE_BUS"))
        qputenv("DBUS_SESSION_BUS_ADDRESS", "disabled:");
    if (!qEnvironmentVariableIsSet("RC_PARAMS"))
        qputenv("RC_PARAMS", "seed=1");
}

QString fileWith(const QString& name, const QByteArray& content)
{
    saveFile(scratch(name), content);
    return scratch(name);
}

QString sharedFile(const QString& name)
{
    const QString path = BREAKWATER_SOURCE "/../shared/" + name;
    return QFile::exists(path) ? path : QString();
}

Scenario scenarioOf(const QString& toml)
{
    return ScenarioFile{TomlDocument(toml)}.read();
}

QString failureOf(const std::function<void()>& action)
{
    try {
        action();
        return {};
    } catch (const Failure& failure) {
        return failure.message();
    }
}

QList<CsvRow> readCsv(const QString& path)
{
    TextFile file(path);
    QStringList header;
    QList<CsvRow> rows;
    forEachCsvRow(file, {}, [&](std::span<const std::string> cells, std::int64_t line) {
        if (line > 1)
            rows.emplace_back();
        for (std::size_t index = 0; index < cells.size(); ++index) {
            if (line == 1)
                header << QString::fromStdString(cells[index]);
            else
                rows.last().insert(header.value(static_cast<qsizetype>(index)),
                                   QString::fromStdString(cells[index]));
        }
    });
    return rows;
}

double sumOf(const QList<CsvRow>& rows, const QString& column)
{
    double sum = 0;
    for (const CsvRow& row : rows)
        sum += row[column].toDouble();
    return sum;
}

QJsonObject readJson(const QString& path)
{
    return QJsonDocument::fromJson(readFile(path)).object();
}

QString Records::log(const Scenario& scenario) const
{
    std::vector<AttemptRecord> bySending = attempts;
    std::ranges::stable_sort(bySending, {}, &AttemptRecord::sent);
    QStringList lines;
    for (const AttemptRecord& attempt : bySending) {
        lines << QStringList{QString::number(attempt.sent.time_since_epoch() / 1ms),
                             scenario.models[attempt.model].label, textOf(attempt.kind),
                             attempt.error == ErrorClass::None ? "ok" : textOf(attempt.error)}
                     .join(' ');
    }
    return lines.join("; ");
}

Ran simulated(const QString& toml)
{
    const Storage storage = Storage::in(scratch("simulated"));
    return readBack(simulateLoad(Plan::simulated(scenarioOf(toml)), {storage}), storage.file);
}

Ran live(const QString& toml, const PastedKeys& keys)
{
    const Storage storage = Storage::inHistory();
    return readBack(
        runToEnd({{Plan::live(scenarioOf(toml), keys), {.driver = loadTest(), .storage = storage}}}, {}).front(),
        storage.file);
}

bool waitUntilStable(const std::function<qint64()>& getValue, Duration quietPeriod)
{
    qint64 previousValue = getValue();
    QDeadlineTimer quietDeadline(quietPeriod);
    const auto isStable = [&] {
        if (const qint64 value = getValue(); std::exchange(previousValue, value) != value)
            quietDeadline.setRemainingTime(quietPeriod);
        return quietDeadline.hasExpired();
    };
    return QTest::qWaitFor(isStable, 30'000);
}

QString unlessNear(double value, double expected, double tolerance)
{
    return std::abs(value - expected) <= tolerance ? "" : QString("%1 is not near %2").arg(value).arg(expected);
}

QString unlessHas(const QString& text, const QString& part)
{
    return text.contains(part) ? "" : "No \"" + part + "\" in: " + text;
}

} // namespace bw::test
