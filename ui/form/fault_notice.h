#pragma once

#include "ui/state/scenario_editor.h"
#include "ui/widgets/basics.h"

namespace bw {

/// What went wrong. A fault in a field names it as the form does; one that only the file can show gives its line.
QString explain(const Failure& failure, const ScenarioFile& file);

/// Says so, and offers to go to the field if one is at fault.
void report(const Failure& failure, ScenarioEditor& editor, Notice& notice);

} // namespace bw
