#pragma once

#include "core/client/records.h"

#include <QMap>
#include <QString>

namespace bw {

/// Reads a server's Prometheus page. `names` come before those that vLLM, SGLang and llama.cpp use.
ServerSample readMetricsPage(const QByteArray& page, const QMap<QString, QString>& names);

} // namespace bw
