#pragma once

#include "ui/form/setup_sections.h"
#include "ui/state/workspace.h"
#include "ui/widgets/basics.h"
#include "ui/window/page_rail.h"

#include <QMainWindow>
#include <QStackedWidget>

namespace bw {

class RunBar;
class ScenarioMenu;
class SetupPane;
class SetupSummary;

class MainWindow : public QMainWindow {
    Q_OBJECT

public:
    explicit MainWindow(Workspace& workspace);

    /// From the settings. Call it before making a window.
    static void applyPreferences(const QSettings& settings);

    void openScenario(const QString& path);
    void start();

signals:
    /// The window must be made again to show it.
    void languageChanged();

protected:
    bool focusNextPrevChild(bool next) override;
    void closeEvent(QCloseEvent* event) override;
    void dragEnterEvent(QDragEnterEvent* event) override;
    void dropEvent(QDropEvent* event) override;

private:
    QWidget* makePage(Page page);
    void showPage(Page page);
    void bringForward(QWidget* content);
    /// In place of the page.
    void showSection(Section section);
    void reveal(const KeyPath& key);
    void showRun(const QString& file);
    void loadScenario(const ScenarioFile& file, bool startsAtOnce);
    void makeMenus();
    template <class Enum>
    void addPreference(QMenu* menu, const char* key, const QStringList& titles,
                       const std::function<void()>& changed);
    void connectSetup();
    void connectSessions();
    void offerToResume();
    void announce(const AlertMessage& alert);
    void updateAlertNotice();
    void updateTitle();
    void exportReports();
    [[nodiscard]] bool staysInTray() const;
    void quit();

    Workspace& m_workspace;
    ScenarioMenu* m_scenarioMenu;
    QPushButton* m_scenarioButton = makeButton({}, "scenario");
    PageRail* m_rail;
    RunBar* m_bar;
    QFrame* m_barFrame;
    SetupSummary* m_summary;
    SetupPane* m_setup;
    Notice* m_alertNotice = new Notice;
    Notice* m_notice = new Notice;
    QStackedWidget* m_stack = new QStackedWidget;
    PerEnum<Page, QWidget*> m_pages{}; // each is made when it is first shown
    Page m_page = Page::Test;
    std::optional<Section> m_section;
    QStringList m_firing;
    bool m_isQuitting = false;
    BackgroundJob m_exporting{this};
};

} // namespace bw
