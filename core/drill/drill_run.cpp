#include "core/drill/drill_run.h"

#include "core/base/failure.h"
#include "core/base/platform.h"
#include "core/net/secret_fields.h"
#include "core/scenario/reader.h"

#include <algorithm>

namespace bw {

namespace {

constexpr Duration kWatchEvery = 20ms;
constexpr qsizetype kOutputKept = 2000;
constexpr auto kDrillIdVariable = "BREAKWATER_DRILL_ID";

/// Quick, steady answers, long enough to be cut in half.
const Scenario& mockScenario()
{
    static const Scenario scenario = [] {
        Scenario plain = readScenario({});
        plain.models.front().mock = {.ttft = 30ms, .tokenGap = 2ms, .spread = 0, .answerTokens = TokenSize{40, 40}};
        return plain;
    }();
    return scenario;
}

} // namespace

QStringList DrillOptions::findReplacedVariables() const
{
    const QProcessEnvironment variables = QProcessEnvironment::systemEnvironment();
    QStringList names = variables.keys();
    names.removeIf([&](const QString& name) {
        return keptVariables.contains(name) || !isCredentialVariable(name, variables.value(name));
    });
    names.sort();
    return names;
}

DrillRun::DrillRun(DrillOptions options, Callbacks callbacks)
    : m_options(std::move(options)), m_callbacks(std::move(callbacks)), m_mock(mockScenario(), m_clock, true),
      m_control(m_mock.openControl(mockScenario())), m_port(m_mock.listen(m_options.port)),
      m_next(m_clock, [this] { begin(); }), m_watch(m_clock, [this] { watch(); })
{
    m_control.hashesPrompts = true;
    // The healthy drill always comes first: without it, a program that always fails would pass most others.
    for (const Drill drill : allOf<Drill>()) {
        if (drill == Drill::Healthy || m_options.only.empty() || std::ranges::contains(m_options.only, drill))
            m_left.push_back(drill);
    }
    m_next.startIn(0s);
}

DrillRun::~DrillRun()
{
    endProgram();
}

void DrillRun::begin()
{
    if (m_left.empty()) {
        m_callbacks.onEnd({});
        return;
    }
    m_control.reset();
    if (const auto incident = incidentOf(m_left.front()))
        m_mock.inject(*incident);
    m_output.clear();
    m_began = m_clock.now();
    if (!m_options.command.isEmpty())
        startProgram();
}

QProcessEnvironment DrillRun::environment() const
{
    QProcessEnvironment variables = QProcessEnvironment::systemEnvironment();
    for (const QString& name :
         m_options.findReplacedVariables() + QStringList{"OPENAI_API_KEY", "ANTHROPIC_API_KEY"}) {
        if (!m_options.keptVariables.contains(name))
            variables.insert(name, "drill-dummy-key");
    }
    for (const char* name : {"OPENAI_BASE_URL", "OPENAI_API_BASE"})
        variables.insert(name, address() + "/v1");
    for (const char* name : {"ANTHROPIC_BASE_URL", "ANTHROPIC_API_BASE"})
        variables.insert(name, address());
    variables.remove("ANTHROPIC_AUTH_TOKEN");
    variables.insert(kDrillIdVariable, m_id);
    const QString exempt = variables.value("no_proxy", variables.value("NO_PROXY"));
    for (const char* name : {"no_proxy", "NO_PROXY"})
        variables.insert(name,
                         exempt == "*" ? exempt : (exempt.split(',', Qt::SkipEmptyParts) << "127.0.0.1").join(','));
    return variables;
}

void DrillRun::startProgram()
{
    m_program = std::make_unique<QProcess>();
    m_program->setProcessEnvironment(environment());
    m_program->setWorkingDirectory(m_options.folder);
    m_program->setProcessChannelMode(QProcess::MergedChannels);
    m_program->setStandardInputFile(QProcess::nullDevice());
    m_program->setChildProcessModifier(platform::leadProcessGroup);
    QObject::connect(m_program.get(), &QProcess::readyRead,
                     [this] { m_output = (m_output + m_program->readAll()).right(kOutputKept); });
    m_program->start(m_options.command.first(), m_options.command.mid(1));
    if (m_program->waitForStarted()) {
        m_processGroup = m_program->processId();
        m_watch.startIn(kWatchEvery);
        return;
    }
    m_began.reset();
    m_callbacks.onEnd(Tr::tr("Cannot start %1: %2.").arg(m_options.command.first(), m_program->errorString()));
}

void DrillRun::endProgram()
{
    // Whatever it has started would call the mock during the next drill.
    platform::killProcessGroup(std::exchange(m_processGroup, 0));
    if (!m_program)
        return;
    platform::killProcessesWithEnvironmentEntry(QByteArray(kDrillIdVariable) + '=' + m_id.toLatin1());
    m_program->waitForFinished();
    m_program.reset();
}

void DrillRun::watch()
{
    // A timeout as long as the patience passes, and then there is as long again to retry.
    Instant since = *m_began;
    if (m_left.front() == Drill::Hang && m_control.log().count() > 0)
        since = m_control.log().calls().front().ended.value_or(since);
    if (m_program->state() == QProcess::NotRunning && m_program->exitStatus() == QProcess::CrashExit)
        conclude(Ending::Crashed);
    else if (m_program->state() == QProcess::NotRunning)
        conclude(m_program->exitCode() == 0 ? Ending::Answered : Ending::ReportedError);
    else if (m_clock.now() - since > m_usualTime + scaled(m_options.patience, 1.1))
        conclude(Ending::StillWaiting);
    else
        m_watch.startIn(kWatchEvery);
}

std::optional<DrillObservation> DrillRun::current() const
{
    if (!m_began)
        return std::nullopt;
    DrillObservation seen{.drill = m_left.front(),
                          .calls = m_control.log().calls(),
                          .callCount = m_control.log().count(),
                          .output = QString::fromUtf8(m_output).trimmed()};
    const Duration start = (seen.calls.empty() ? *m_began : seen.calls.front().at).time_since_epoch();
    seen.took = m_clock.now().time_since_epoch() - start;
    for (MockCall& call : seen.calls) {
        call.at -= start;
        call.ended = call.ended.transform([&](Instant ended) { return ended - start; });
    }
    return seen;
}

void DrillRun::conclude(Ending ending)
{
    auto seen = current();
    if (!seen)
        return;
    seen->ending = ending;
    m_watch.stop();
    endProgram();
    const DrillResult result = grade(*seen, m_usualCalls);
    m_left.pop_front();
    if (result.drill == Drill::Healthy) {
        m_usualCalls = result.calls;
        m_usualTime = m_clock.now() - *m_began;
        if (!result.passed)
            m_left.clear();
    }
    m_began.reset();
    m_next.startIn(0s);
    const bool wasAskedFor = m_options.only.empty() || std::ranges::contains(m_options.only, result.drill);
    if (wasAskedFor || !result.passed)
        m_callbacks.onResult(result);
}

} // namespace bw
