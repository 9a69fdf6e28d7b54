#include "ui/window/scenario_menu.h"

#include "core/report/terms.h"
#include "ui/widgets/basics.h"

#include <QFileDialog>

namespace bw {
namespace {

constexpr qsizetype kMostRecent = 8;

QString fileFilter()
{
    return Tr::tr("Scenarios (*.toml)");
}

} // namespace

ScenarioMenu::ScenarioMenu(Workspace& workspace, QWidget* window)
    : QMenu(Tr::tr("&File"), window), m_workspace(workspace)
{
    addAction(Tr::tr("&New"), QKeySequence::New, this, [this] {
        if (mayDiscard())
            m_workspace.editor.load(ScenarioFile::firstTry("https://api.openai.com/v1"));
    });
    addAction(Tr::tr("&Open…"), QKeySequence::Open, this, [this] {
        const QString path = QFileDialog::getOpenFileName(parentWidget(), Tr::tr("Open a scenario"),
                                                          m_workspace.editor.file().path, fileFilter());
        if (!path.isEmpty())
            open(path);
    });
    m_recent = addMenu(Tr::tr("&Recent"));
    connect(this, &QMenu::aboutToShow, this, &ScenarioMenu::fillRecent);
    QMenu* examples = addMenu(Tr::tr("&Examples"));
    for (const QString& name : ScenarioFile::exampleNames()) {
        examples
            ->addAction(termOf(ScenarioFile::example(name).document.tree()["name"].toString()), this,
                        [this, name] {
                            if (!mayDiscard())
                                return;
                            if (name == ScenarioFile::exampleNames().first())
                                m_workspace.editor.loadDemo();
                            else
                                m_workspace.editor.load(ScenarioFile::example(name));
                        })
            ->setObjectName("example." + name);
    }
    addSeparator();
    addAction(Tr::tr("&Save"), QKeySequence::Save, this,
              [this] { save(m_workspace.editor.file().path.isEmpty()); });
    addAction(Tr::tr("Save &as…"), Qt::CTRL | Qt::SHIFT | Qt::Key_S, this, [this] { save(true); });
}

bool ScenarioMenu::mayDiscard()
{
    if (!m_workspace.editor.isModified())
        return true;
    const auto answer = ask(parentWidget(), Tr::tr("Save the changes to this scenario?"),
                            QMessageBox::Save | QMessageBox::Discard | QMessageBox::Cancel);
    return answer == QMessageBox::Discard ||
           (answer == QMessageBox::Save && save(m_workspace.editor.file().path.isEmpty()));
}

void ScenarioMenu::open(const QString& path)
{
    try {
        const ScenarioFile file = ScenarioFile::open(QFileInfo(path).absoluteFilePath());
        if (!mayDiscard())
            return;
        // Saving may just have changed this very file.
        m_workspace.editor.load(file.path == m_workspace.editor.file().path ? ScenarioFile::open(file.path) : file);
        remember(file.path);
    } catch (const Failure& failure) {
        emit failed(failure.message());
    }
}

bool ScenarioMenu::save(bool asksForPath)
{
    QString path = m_workspace.editor.file().path;
    if (asksForPath) {
        QFileDialog dialog(parentWidget(), Tr::tr("Save the scenario"), path.isEmpty() ? "my-scenario.toml" : path,
                           fileFilter());
        dialog.setAcceptMode(QFileDialog::AcceptSave);
        dialog.setDefaultSuffix("toml");
        if (dialog.exec() != QDialog::Accepted)
            return false;
        path = dialog.selectedFiles().first();
    }
    try {
        m_workspace.editor.saveAs(path);
        remember(path);
        return true;
    } catch (const Failure& failure) {
        emit failed(failure.message());
        return false;
    }
}

void ScenarioMenu::remember(const QString& path)
{
    QStringList recent = QStringList{path} + m_workspace.settings.value("recent").toStringList();
    recent.removeDuplicates();
    m_workspace.settings.setValue("recent", recent.mid(0, kMostRecent));
}

void ScenarioMenu::fillRecent()
{
    m_recent->clear();
    for (const QString& path : m_workspace.settings.value("recent").toStringList())
        m_recent->addAction(withoutMnemonics(path), this, [this, path] { open(path); });
    m_recent->setEnabled(!m_recent->isEmpty());
}

} // namespace bw
