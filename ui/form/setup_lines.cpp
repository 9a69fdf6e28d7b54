#include "ui/form/setup_lines.h"

#include "core/report/display.h"
#include "core/report/terms.h"
#include "core/scenario/codecs.h"
#include "core/scenario/keys.h"
#include "ui/form/field.h"
#include "ui/form/threshold_editor.h"

#include <QFileInfo>

namespace bw {

namespace {

constexpr qsizetype kMostLines = 4;

QStringList shortened(QStringList lines)
{
    if (lines.size() > kMostLines)
        lines = lines.first(kMostLines - 1) << Tr::tr("%1 more").arg(lines.size() - kMostLines + 1);
    return lines;
}

QString loadLine(const Load& load)
{
    QStringList parts;
    if (load.rate)
        parts << textOfValue(*load.rate) + "/s";
    else if (load.users)
        parts << Tr::tr("%1 users").arg(*load.users);
    else
        parts << (load.stages.empty() ? QFileInfo(load.trace.path).fileName() : Tr::tr("Ramps"));
    if (load.duration)
        parts << spellDuration(*load.duration);
    if (load.requests)
        parts << Tr::tr("%1 requests").arg(display::count(*load.requests));
    return parts.join(" · ");
}

QString sizeText(const TokenSize& size)
{
    if (size.mean)
        return "≈" + display::number(size.mean, 0);
    return size.min == size.max ? display::count(size.min)
                                : display::count(size.min) + "–" + display::count(size.max);
}

QString promptLine(const Prompt& prompt)
{
    if (!prompt.file.isEmpty())
        return QFileInfo(prompt.file).fileName();
    if (!prompt.text.isEmpty())
        return prompt.text.left(80).simplified();
    return Tr::tr("%1 tokens in, %2 out").arg(sizeText(prompt.input), sizeText(prompt.output));
}

QStringList policyLines(const Scenario& scenario)
{
    const Policy& policy = scenario.policy;
    const Policy preset = presetPolicy(policy.preset, {scenario.prompt.stream});
    QStringList lines{termOf(textOf(policy.preset)) + " · " +
                      Tr::tr("%1 retries").arg(policy.eachModel.retry.maxRetries)};
    if (const auto changes = std::ranges::count_if(
            keys::policy(), [&](const auto& key) { return key.write(policy) != key.write(preset); });
        changes > 0)
        lines << Tr::tr("Settings changed: %1").arg(changes);
    return lines;
}

QStringList thresholdLines(const Scenario& scenario)
{
    QStringList lines;
    for (const Threshold& threshold : scenario.thresholds) {
        const bool isShare = codec::Thresholds::isShare(threshold.path);
        const QString limit = threshold.isRelative             ? threshold.rule().section(' ', 1)
                              : threshold.path.contains("_ms") ? display::millis(threshold.limit)
                              : isShare                        ? textOfValue(100 * threshold.limit) + '%'
                                                               : textOfValue(threshold.limit);
        lines << QStringList{titleOfFigure(threshold.path),
                             textOf(threshold.comparison).replace("<=", "≤").replace(">=", "≥"), limit}
                     .join(' ');
    }
    return lines;
}

QStringList incidentLines(const Scenario& scenario)
{
    QStringList lines;
    for (const Incident& incident : scenario.incidents)
        lines << Tr::tr("%1 at %2 on %3")
                     .arg(termOf(incident.fault.name()), display::clockTime(toSeconds(incident.at)),
                          incident.model.isEmpty() ? Tr::tr("all") : incident.model);
    return lines;
}

QStringList allLinesOn(Section section, const Scenario& scenario)
{
    switch (section) {
    case Section::Models:
        return scenario.labels();
    case Section::Load:
        return {loadLine(scenario.load)};
    case Section::Prompt:
        if (!scenario.hasSessions())
            return {promptLine(scenario.prompt)};
        return {promptLine(scenario.prompt),
                scenario.prompt.file.isEmpty()
                    ? Tr::tr("Sessions of %1 turns").arg(sizeText(*scenario.sessions.turns))
                    : Tr::tr("Sessions")};
    case Section::Policy:
        return policyLines(scenario);
    case Section::Thresholds:
        return thresholdLines(scenario);
    case Section::Trouble:
        return incidentLines(scenario);
    case Section::Monitoring:
        return {Tr::tr("Probe every %1").arg(spellDuration(scenario.monitoring.probeEvery)) + " · " +
                Tr::tr("Alerts: %1").arg(scenario.monitoring.alerts.size())};
    case Section::General:
        break;
    }
    return {scenario.currency};
}

} // namespace

QStringList linesOn(Section section, const Scenario& scenario)
{
    const QStringList lines = shortened(allLinesOn(section, scenario));
    return lines.isEmpty() ? QStringList{Tr::tr("None")} : lines;
}

} // namespace bw
