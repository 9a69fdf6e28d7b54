#pragma once

#include "ui/pages/lab_tool.h"

namespace bw {

/// The Lab's tabs.
LabTool* makeCompareTool(Workspace& workspace);
LabTool* makeTuneTool(Workspace& workspace);
LabTool* makeSweepTool(Workspace& workspace);
QWidget* makeConfigExport(const ScenarioEditor& editor);

} // namespace bw
