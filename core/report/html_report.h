#pragma once

#include "core/report/request_story.h"

namespace bw {

/// One page that needs no network and no script.
QByteArray htmlReport(const Snapshot& snapshot, const std::vector<RequestStory>& slowest,
                      const QString& scenarioText);

} // namespace bw
