#include "ui/pages/lab_page.h"

#include "ui/pages/lab_tools.h"

namespace bw {

LabPage::LabPage(Workspace& workspace)
    : m_tools{makeCompareTool(workspace), makeTuneTool(workspace), makeSweepTool(workspace)},
      m_drill(new DrillTool(workspace))
{
    setObjectName("labTabs");
    addTab(m_tools[0], Tr::tr("Compare"));
    addTab(m_tools[1], Tr::tr("Tune"));
    addTab(m_tools[2], Tr::tr("Capacity"));
    addTab(makeConfigExport(workspace.editor), Tr::tr("Export config"));
    addTab(m_drill, Tr::tr("Fire drill"));
}

} // namespace bw
