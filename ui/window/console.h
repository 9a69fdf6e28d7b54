#pragma once

#include "ui/window/main_window.h"

namespace bw {

/// The desktop program: a workspace, and a window onto it in the chosen language.
class Console : public QObject {
public:
    Console() { makeWindow(); }

    Workspace& workspace() { return m_workspace; }
    MainWindow& window() { return *m_window; }

private:
    void makeWindow()
    {
        MainWindow::applyPreferences(m_workspace.settings);
        m_workspace.editor.edit([](ScenarioFile&) {}); // so that its messages are in this language
        auto next = std::make_unique<MainWindow>(m_workspace);
        connect(next.get(), &MainWindow::languageChanged, this, &Console::makeWindow, Qt::QueuedConnection);
        next->show();
        m_window = std::move(next);
    }

    Workspace m_workspace;
    std::unique_ptr<MainWindow> m_window;
};

} // namespace bw
