#pragma once

#include "core/client/records.h"

#include <span>

namespace bw {

class Database;

/// A request that has no ending, as cut, with the sums of its attempts. `known` is all else that was noted of it.
RequestRecord cutRequestOf(std::span<const AttemptRecord> attempts, const std::optional<RequestRecord>& known = {});

/// Whether the file's program was killed with requests under way.
bool hasUnfinishedRequests(Database& database);

/// From now on this connection finds, among the requests and attempts, those that a killed program left under way,
/// as cut at `end`. The file does not change.
void includeUnfinished(Database& database, Instant end);

} // namespace bw
