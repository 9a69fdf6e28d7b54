#pragma once

#include "core/metrics/snapshot.h"
#include "core/net/http_server.h"

namespace bw {

inline constexpr std::string_view kPrometheusContentType = "text/plain; version=0.0.4; charset=utf-8";

/// A run's totals in Prometheus's text format.
std::string prometheusText(const Snapshot& snapshot);

/// For a server that has nothing else. `newest` gives null until there is something to show.
HttpServer::Handler metricsHandler(std::function<SnapshotPtr()> newest);

} // namespace bw
