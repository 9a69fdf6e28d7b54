#pragma once

#include "core/base/failure.h"
#include "core/scenario/tree.h"

#include <functional>
#include <vector>

namespace bw {

/// What an editor needs to know of a key's values.
enum class KeyKind { Flag, Number, Span, Text, LongText, File, Choice, Size, Pairs, Rows };

enum class Prominence { Basic, Advanced, FileOnly };

struct KeyInfo {
    KeyPath path; // within the table that the key belongs to
    KeyKind kind;
    const char* label; // these two are translated when shown
    const char* help;
    Prominence prominence;
    QStringList choices;
};

/// One setting of an `Owner`. The parser, the writer, the form and the docs all work from tables of these.
template <class Owner>
struct Key : KeyInfo {
    /// Throws BadInput, with a key that starts below this one.
    std::function<void(Owner&, const QJsonValue&)> read;
    /// Undefined when the setting is unset.
    std::function<QJsonValue(const Owner&)> write;
};

template <class Owner>
using KeyTable = std::vector<Key<Owner>>;

template <class Owner>
std::vector<KeyInfo> infosOf(const KeyTable<Owner>& keys)
{
    return {keys.begin(), keys.end()};
}

/// Refuses a key of `table` that is not one of `known`, or on the way to one.
void refuseUnknownKeys(const QJsonValue& table, const KeyPath& at, const std::vector<KeyPath>& known);

/// Lays the keys found in `table` over `owner`, and refuses unknown ones. `readElsewhere` are left to the caller.
template <class Owner>
void readKeys(const KeyTable<Owner>& keys, const QJsonValue& table, const KeyPath& at,
              std::type_identity_t<Owner>& owner, std::vector<KeyPath> readElsewhere = {})
{
    if (table.isUndefined())
        return;
    for (const auto& key : keys)
        readElsewhere.push_back(key.path);
    refuseUnknownKeys(table, at, readElsewhere);
    for (const auto& key : keys) {
        if (const QJsonValue value = valueAt(table, key.path); !value.isUndefined())
            readingAt(at + key.path, [&] { key.read(owner, value); });
    }
}

/// Calls `readItem` with each table of an array of tables, and its path.
void readRows(const QJsonValue& rows, const KeyPath& at,
              const std::function<void(const QJsonValue&, const KeyPath&)>& readItem);

template <class Owner>
QJsonObject writeKeys(const KeyTable<Owner>& keys, const std::type_identity_t<Owner>& owner)
{
    QJsonObject table;
    for (const auto& key : keys)
        setValueAt(table, key.path, key.write(owner));
    return table;
}

} // namespace bw
