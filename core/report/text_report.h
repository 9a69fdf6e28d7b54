#pragma once

#include "core/report/tables.h"

namespace bw {

/// Aligned columns for a terminal, indented by two.
QString textOf(const TextTable& table);

/// One to a line, each after a mark of its severity.
QString textOf(const std::vector<Finding>& findings);

/// A run's result for a terminal.
QString textReport(const Snapshot& snapshot);

/// One line, for while it runs.
QString progressLine(const Snapshot& snapshot);

} // namespace bw
