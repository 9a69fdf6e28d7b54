#pragma once

#include "ui/pages/drill_tool.h"
#include "ui/pages/lab_tool.h"

#include <QTabWidget>

namespace bw {

/// Compare, tune, sweep, and take the policy home.
class LabPage : public QTabWidget {
public:
    explicit LabPage(Workspace& workspace);

    [[nodiscard]] bool isBusy() const
    {
        return m_drill->isBusy() || std::ranges::any_of(m_tools, &LabTool::isBusy);
    }

    [[nodiscard]] bool holdsWork() const { return isBusy() || std::ranges::any_of(m_tools, &LabTool::hasResults); }

private:
    QList<LabTool*> m_tools;
    DrillTool* m_drill;
};

} // namespace bw
