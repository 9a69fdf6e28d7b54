#pragma once

#include "core/store/history.h"

namespace bw {

/// The file that a shard leaves beside its reports.
inline constexpr const char* kShardFile = "run.sqlite";

/// Joins the records in the shards' report folders into one stored run, and returns its file.
/// Throws BadInput unless they are all the shards of one test.
QString mergeShards(const QStringList& folders, const History& history);

} // namespace bw
