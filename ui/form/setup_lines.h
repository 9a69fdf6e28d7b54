#pragma once

#include "ui/form/setup_sections.h"

namespace bw {

/// A part of the scenario in a line or a few.
QStringList linesOn(Section section, const Scenario& scenario);

} // namespace bw
