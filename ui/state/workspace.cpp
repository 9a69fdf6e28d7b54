#include "ui/state/workspace.h"

#include "core/base/text_file.h"
#include "core/store/history.h"

#include <QFile>

namespace bw {

namespace {

QString scenarioPathOf(const MonitorSession& monitor)
{
    return History().besideRuns("last-" + textOf(monitor.kind()) + ".toml");
}

} // namespace

Workspace::Workspace() : m_draftPath(History().besideRuns("last-scenario.toml"))
{
    try {
        restoreScenario();
    } catch (const Failure& failure) {
        restoreProblem = failure.message();
    }
    m_autosave.setSingleShot(true);
    m_autosave.setInterval(2s);
    m_autosave.callOnTimeout([this] { rememberScenario(); });
    QObject::connect(&editor, &ScenarioEditor::changed, &m_autosave, qOverload<>(&QTimer::start));
    for (MonitorSession* monitor : {&watch, &gateway}) {
        const QString key = "last/" + textOf(monitor->kind());
        if (settings.value(key).toBool())
            m_interrupted << monitor;
        settings.remove(key);
        QObject::connect(monitor, &MonitorSession::updated, &session, &RunSession::follow);
        QObject::connect(monitor, &MonitorSession::stateChanged, &m_autosave, [this, monitor, key] {
            settings.setValue(key, monitor->isRunning());
            m_interrupted.clear();
        });
    }
}

Workspace::~Workspace()
{
    if (m_autosave.isActive())
        rememberScenario();
}

void Workspace::restoreScenario()
{
    const QString path = settings.value("last/path").toString();
    if (!settings.value("last/hasDraft").toBool()) {
        if (!path.isEmpty())
            editor.load(ScenarioFile::open(path));
        return;
    }
    const ScenarioFile draft{ScenarioFile::open(m_draftPath).document, path};
    if (settings.value("last/isDemo").toBool()) {
        editor.replace(draft);
        return;
    }
    const bool isModified = settings.value("last/isModified").toBool();
    editor.loadEdited(draft, isModified ? QString() : draft.document.text());
}

bool Workspace::rememberScenario()
{
    m_autosave.stop();
    const ScenarioFile& file = editor.file();
    const bool needsDraft = editor.isModified() || (file.path.isEmpty() && !editor.isDemo());
    bool isWhole = true;
    try {
        if (needsDraft) {
            const QString text = file.withSecretsMasked().document.text();
            saveFile(m_draftPath, text.toUtf8());
            isWhole = text == file.document.text();
        } else {
            QFile::remove(m_draftPath);
        }
    } catch (const Failure&) {
        return false;
    }
    // Saving a masked draft must not overwrite the secrets in the user's own file.
    settings.setValue("last/path", isWhole ? file.path : QString());
    settings.setValue("last/hasDraft", needsDraft);
    settings.setValue("last/isDemo", editor.isDemo());
    settings.setValue("last/isModified", editor.isModified());
    return isWhole;
}

void Workspace::forgetEdits()
{
    m_autosave.stop();
    QFile::remove(m_draftPath);
    settings.setValue("last/path", editor.file().path);
    settings.setValue("last/hasDraft", false);
}

void Workspace::start(MonitorSession& monitor, ScenarioEditor& source)
{
    const Scenario& scenario = source.validScenario();
    const PastedKeys keys = source.keysToSend();
    saveFile(scenarioPathOf(monitor), source.file().withSecretsMasked().document.text().toUtf8());
    settings.setValue("last/" + textOf(monitor.kind()) + "Path", source.file().path);
    monitor.start(scenario, keys, freeMetricsPort());
}

void Workspace::resumeMonitors()
{
    for (MonitorSession* monitor : QList(m_interrupted)) {
        const QString path = settings.value("last/" + textOf(monitor->kind()) + "Path").toString();
        ScenarioFile file{ScenarioFile::open(scenarioPathOf(*monitor)).document, path};
        const auto isIt = [&](const ScenarioFile& other) {
            return other.withSecretsMasked().document.tree() == file.document.tree();
        };
        // The open scenario has any pasted key, and the user's own file has the secrets that are masked here.
        if (isIt(editor.file())) {
            start(*monitor);
            continue;
        }
        if (QFile::exists(path) && isIt(ScenarioFile::open(path)))
            file = ScenarioFile::open(path);
        ScenarioEditor earlier(&providers);
        earlier.load(file);
        start(*monitor, earlier);
    }
}

std::optional<quint16> Workspace::freeMetricsPort() const
{
    return session.servesMetrics() || watch.servesMetrics() || gateway.servesMetrics() ? std::nullopt : metricsPort;
}

} // namespace bw
