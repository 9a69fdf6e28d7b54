// The part of MainWindow that makes its menus and applies the preferences in them.

#include "ui/look/language.h"
#include "ui/look/theme.h"
#include "ui/pages/history_page.h"
#include "ui/pages/lab_page.h"
#include "ui/pages/playground_page.h"
#include "ui/window/main_window.h"
#include "ui/window/manual_window.h"
#include "ui/window/run_bar.h"
#include "ui/window/scenario_menu.h"

#include <QActionGroup>
#include <QFileDialog>
#include <QMenuBar>

namespace bw {

namespace {

template <class Enum>
Enum preference(const QSettings& settings, const char* key)
{
    return enumNamed<Enum>(settings.value(key).toString().toStdString()).value_or(Enum::System);
}

} // namespace

void MainWindow::applyPreferences(const QSettings& settings)
{
    applyLanguage(preference<Language>(settings, "language"));
    Theme::apply(preference<Appearance>(settings, "theme"));
}

template <class Enum>
void MainWindow::addPreference(QMenu* menu, const char* key, const QStringList& titles,
                               const std::function<void()>& changed)
{
    auto* group = new QActionGroup(menu);
    for (const Enum value : allOf<Enum>()) {
        QAction* action = menu->addAction(titles[static_cast<int>(value)], this, [this, key, value, changed] {
            m_workspace.settings.setValue(key, textOf(value));
            changed();
        });
        action->setObjectName(key + ('.' + textOf(value)));
        action->setCheckable(true);
        action->setChecked(preference<Enum>(m_workspace.settings, key) == value);
        group->addAction(action);
    }
}

void MainWindow::makeMenus()
{
    QMenu* file = menuBar()->addMenu(m_scenarioMenu->title());
    file->addActions(m_scenarioMenu->actions());
    connect(file, &QMenu::aboutToShow, m_scenarioMenu, &QMenu::aboutToShow);
    file->addSeparator();
    file->addAction(Tr::tr("&Calibrate from a request log…"), this, [this] {
        const QString path = QFileDialog::getOpenFileName(this, Tr::tr("Open a request log"));
        if (path.isEmpty())
            return;
        showPage(Page::History);
        static_cast<HistoryPage*>(m_pages[Page::History])->calibrateFromLog(path);
    });
    file->addAction(Tr::tr("&Import a request log as a run…"), this, [this] {
        showPage(Page::History);
        static_cast<HistoryPage*>(m_pages[Page::History])->importLog();
    });
    const auto addButtonAction = [this](QMenu* menu, const QString& text, const QKeySequence& keys,
                                        QPushButton* button, const std::function<void()>& act) {
        QAction* action = menu->addAction(text, keys, this, act);
        action->setEnabled(button->isEnabled());
        connect(&m_workspace.session, &RunSession::stateChanged, action,
                [action, button] { action->setEnabled(button->isEnabled()); });
    };
    addButtonAction(file, Tr::tr("E&xport reports…"), Qt::CTRL | Qt::Key_E, m_bar->exports,
                    [this] { exportReports(); });
    file->addSeparator();
    file->addAction(Tr::tr("&Quit"), Qt::CTRL | Qt::Key_Q, this, &MainWindow::quit);

    QMenu* run = menuBar()->addMenu(Tr::tr("&Run"));
    addButtonAction(run, Tr::tr("Start"), Qt::Key_F5, m_bar->start, [this] { start(); });
    addButtonAction(run, Tr::tr("Stop"), Qt::SHIFT | Qt::Key_F5, m_bar->stop,
                    [this] { m_workspace.session.stop(); });

    QMenu* view = menuBar()->addMenu(Tr::tr("&View"));
    for (const Page page : allOf<Page>())
        view->addAction(titleOf(page), QKeySequence(QString("Ctrl+%1").arg(static_cast<int>(page) + 1)), this,
                        [this, page] { showPage(page); });
    view->addSeparator();
    view->addAction(Tr::tr("Zoom back"), QKeySequence::Back, &m_workspace.session, &RunSession::zoomBack);
    view->addAction(Tr::tr("Show or hide the summary"), Qt::CTRL | Qt::Key_B, this, [this] {
        m_workspace.settings.setValue("layout/summaryHidden",
                                      !m_workspace.settings.value("layout/summaryHidden").toBool());
        showPage(m_page);
    });
    view->addSeparator();
    addPreference<Appearance>(view->addMenu(Tr::tr("Theme")), "theme",
                              {Tr::tr("As the system"), Tr::tr("Light"), Tr::tr("Dark")},
                              [this] { Theme::apply(preference<Appearance>(m_workspace.settings, "theme")); });
    addPreference<Language>(
        view->addMenu("Language / 语言"), "language", {Tr::tr("As the system"), "English", "简体中文"}, [this] {
            const auto change = [this] {
                m_workspace.settings.setValue("layout/window", saveGeometry());
                emit languageChanged();
            };
            if ((m_pages[Page::Lab] && static_cast<LabPage*>(m_pages[Page::Lab])->holdsWork()) ||
                (m_pages[Page::Playground] && static_cast<PlaygroundPage*>(m_pages[Page::Playground])->holdsWork()))
                // In both languages, since the reader may know only the one just chosen.
                m_notice->tell("The language will change at the next start. Changing it now clears the Lab and the "
                               "Playground.\n"
                               "语言将在下次启动时切换。立即切换会清空实验室和调试台。",
                               "Change now / 立即切换", change);
            else
                change();
        });

    QMenu* help = menuBar()->addMenu(Tr::tr("&Help"));
    help->addAction(Tr::tr("Manual"), Qt::Key_F1, this, [this] { showManual(this); });
    help->addAction(Tr::tr("About Breakwater"), this, [this] {
        ask(this,
            "Breakwater " BREAKWATER_VERSION "\n\n" +
                Tr::tr("Load tests, resilience and cost for products that depend on LLM APIs. It uses Qt Charts, "
                       "under the GPL-3.0."),
            QMessageBox::Ok);
    });
}

} // namespace bw
