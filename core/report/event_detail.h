#pragma once

#include "core/client/records.h"
#include "core/scenario/scenario.h"

namespace bw {

/// In English, for events.csv, the log and webhooks.
QString plainDetail(const Scenario& scenario, const EventRecord& event);
/// In the reader's language.
QString detailText(const Scenario& scenario, const EventRecord& event);

/// The value or the limit of a rule, in its unit.
QString alertValueText(const Scenario& scenario, const AlertRule& rule, std::optional<double> value);

} // namespace bw
