#pragma once

#include "ui/state/workspace.h"

#include <QMenu>

namespace bw {

/// New, open, examples, recent files and save. No edit is dropped without asking.
class ScenarioMenu : public QMenu {
    Q_OBJECT

public:
    ScenarioMenu(Workspace& workspace, QWidget* window);

    /// Offers to save any edits. False if the user cancels.
    bool mayDiscard();
    void open(const QString& path);

signals:
    void failed(const QString& message);

private:
    bool save(bool asksForPath);
    void remember(const QString& path);
    void fillRecent();

    Workspace& m_workspace;
    QMenu* m_recent;
};

} // namespace bw
