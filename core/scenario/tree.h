#pragma once

#include <QJsonArray>
#include <QJsonObject>
#include <QStringList>

/// Settings as a plain tree of values, between TOML text and the typed Scenario.
namespace bw {

/// Table keys and array indexes, from the root down.
using KeyPath = QStringList;

/// Undefined if there is nothing at that path.
QJsonValue valueAt(const QJsonValue& tree, const KeyPath& path);

/// Makes the tables on the way. An undefined value removes the key; an index just past the end appends.
void setValueAt(QJsonObject& tree, const KeyPath& path, const QJsonValue& value);

/// `over` laid on `base`, table by table.
QJsonObject overlaid(QJsonObject base, const QJsonObject& over);

/// Every value that is not a table, under its dotted path.
QMap<QString, QJsonValue> flattened(const QJsonObject& tree);

/// A value as TOML writes it on one line.
QString spellValue(const QJsonValue& value);

} // namespace bw
