#pragma once

#include "core/report/tables.h"
#include "core/scenario/tree.h"

/// The form's own names for the scenario's keys, so that a message points at something on the screen.
namespace bw {

/// The tables under [policy], each with its title.
QList<std::pair<const char*, QString>> policyParts();

/// "Policy › Breakers › Open for". Empty for a key that the form does not have.
QString titleOf(const KeyPath& key);

/// For a table whose first column holds keys: their titles go before them.
TextTable withKeyTitles(TextTable table);

} // namespace bw
