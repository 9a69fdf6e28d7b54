#pragma once

#include "core/report/tables.h"

namespace bw {

/// Empty unless a caller of the gateway has a name.
TextTable callersTable(const Snapshot& snapshot);
/// Writes nothing for such a run either. Throws Failure.
void writeCallers(const QString& path, const Snapshot& snapshot);

} // namespace bw
