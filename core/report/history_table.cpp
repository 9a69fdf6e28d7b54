#include "core/report/history_table.h"

#include "core/base/failure.h"
#include "core/metrics/figures.h"
#include "core/report/display.h"
#include "core/report/terms.h"
#include "core/scenario/reader.h"
#include "core/scenario/toml_layout.h"
#include "core/scenario/writer.h"

#include <ranges>

namespace bw {

namespace {

QString stateText(const StoredRun& run)
{
    static constexpr PerEnum<StopReason, const char*> kStates{{Tr::later("completed"), Tr::later("interrupted"),
                                                               Tr::later("spend cap"), Tr::later("refused"),
                                                               Tr::later("overrun")}};
    if (!run.problem.isEmpty())
        return Tr::tr("unreadable");
    return run.info.stopReason ? Tr::tr(kStates[*run.info.stopReason]) : Tr::tr("running");
}

QString kindText(const RunInfo& info)
{
    static constexpr PerEnum<RunKind, const char*> kKinds{{Tr::later("load test"), Tr::later("gateway"),
                                                           Tr::later("watch"), Tr::later("playground"),
                                                           Tr::later("imported log")}};
    return info.simulated ? Tr::tr("simulated") : Tr::tr(kKinds[info.kind]);
}

using Settings = QMap<QString, QJsonValue>;

/// Read and written again, so that a run of an earlier version has every key.
std::optional<Settings> settingsOf(const QString& scenarioText)
{
    try {
        return flatSettings(readScenario(parseToml(scenarioText, {}).tree));
    } catch (const BadInput&) {
        return std::nullopt;
    }
}

QString changeText(const QString& key, const QJsonValue& before, const QJsonValue& after)
{
    constexpr qsizetype kLongestValue = 32;
    const auto spelt = [](const QJsonValue& value) {
        const QString text = value.isNull()     ? "–"
                             : value.isString() ? value.toString().simplified()
                                                : spellValue(value);
        return text.size() > kLongestValue ? text.left(kLongestValue) + u'…' : text;
    };
    return QString("%1 %2 → %3").arg(key, spelt(before), spelt(after));
}

QString changesBetween(const Settings& before, const Settings& after)
{
    constexpr qsizetype kMostListed = 3;
    QStringList keys = before.keys() + after.keys();
    keys.removeDuplicates();
    keys.removeIf([&](const QString& key) { return before.value(key) == after.value(key); });
    // These bring many other changes with them.
    std::ranges::stable_partition(keys, [](const QString& key) {
        return key.endsWith("preset") || key.endsWith(".label") || key.endsWith(".url");
    });
    QStringList changes;
    for (const QString& key : keys.mid(0, kMostListed))
        changes << changeText(key, before.value(key), after.value(key));
    if (keys.size() > kMostListed)
        changes << Tr::tr("%1 more").arg(keys.size() - kMostListed);
    return keys.isEmpty() ? Tr::tr("nothing") : changes.join("; ");
}

/// For each run, what it changed from the last one of its name and kind.
QStringList changesOf(const std::vector<StoredRun>& runs)
{
    QStringList changes;
    QHash<QString, std::optional<Settings>> settings; // by text, which reruns share
    QHash<QString, QString> lastText;
    for (const StoredRun& run : runs | std::views::reverse) {
        const QString earlier = std::exchange(lastText[kindText(run.info) + run.info.name], run.scenarioText);
        changes.prepend(QString());
        if (earlier.isEmpty() || !run.problem.isEmpty())
            continue;
        for (const QString& text : {earlier, run.scenarioText}) {
            if (!settings.contains(text))
                settings[text] = settingsOf(text);
        }
        if (const auto before = settings[earlier], after = settings[run.scenarioText]; before && after)
            changes.first() = changesBetween(*before, *after);
    }
    return changes;
}

} // namespace

TextTable historyTable(const std::vector<StoredRun>& runs)
{
    TextTable table{{{Tr::tr("Run"), false},
                     {Tr::tr("Started"), false},
                     {Tr::tr("Name"), false},
                     {Tr::tr("Kind"), false},
                     {Tr::tr("State"), false},
                     {Tr::tr("Length")},
                     {Tr::tr("Requests")},
                     {Tr::tr("Success")},
                     {"p99"},
                     {Tr::tr("Cost")},
                     {Tr::tr("Size")},
                     {Tr::tr("Changed"), false,
                      Tr::tr("The settings that differ from those of the last run with this name.")}}};
    const QStringList changes = changesOf(runs);
    for (const StoredRun& run : runs) {
        table.rows.append({run.info.id,
                           run.info.simulated || run.info.hasWallClock()
                               ? run.info.startedAt.toLocalTime().toString("yyyy-MM-dd HH:mm")
                               : "–",
                           termOf(run.info.name), run.problem.isEmpty() ? kindText(run.info) : "", stateText(run),
                           display::clockTime(toSeconds(run.info.elapsed)), display::count(run.requests),
                           display::percent(run.successRate), display::millis(run.p99Ms),
                           display::money(run.cost, run.currency), display::bytes(run.bytes),
                           changes[table.rows.size()]});
    }
    return table;
}

QJsonArray historyJson(const std::vector<StoredRun>& runs)
{
    QJsonArray all;
    for (const StoredRun& run : runs) {
        const RunInfo& info = run.info;
        all.append(QJsonObject{{"run", info.id},
                               {"name", info.name},
                               {"kind", textOf(info.kind)},
                               {"simulated", info.simulated},
                               {"started_at", info.startedAt.toUTC().toString(Qt::ISODateWithMs)},
                               {"stop_reason", info.stopReason ? textOf(*info.stopReason) : QJsonValue()},
                               {"duration_s", toSeconds(info.elapsed)},
                               {"requests", static_cast<qint64>(run.requests)},
                               {"success_rate", jsonNumber(run.successRate)},
                               {"p99_ms", jsonNumber(run.p99Ms)},
                               {"cost", jsonNumber(run.cost)},
                               {"currency", run.currency},
                               {"bytes", run.bytes},
                               {"problem", run.problem.isEmpty() ? QJsonValue() : run.problem}});
    }
    return all;
}

} // namespace bw
