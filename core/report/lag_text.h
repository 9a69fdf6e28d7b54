#pragma once

#include "core/metrics/snapshot.h"

namespace bw {

/// Why the client did not keep up, in a sentence. Empty if it did.
QString lagText(const Snapshot& snapshot);

} // namespace bw
