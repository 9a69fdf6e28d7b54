#pragma once

#include "core/report/tables.h"
#include "core/store/history.h"

#include <QJsonArray>

namespace bw {

TextTable historyTable(const std::vector<StoredRun>& runs);
QJsonArray historyJson(const std::vector<StoredRun>& runs);

} // namespace bw
